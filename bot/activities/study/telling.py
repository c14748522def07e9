"""What the study says to a participant, as against what their learner says."""

import math
from typing import Any

from bot.activities.study.progress import Bookmark, Standing
from bot.dialogue import Choice, Turn, Utterance
from nlu import Reading

PHOTOS_A_SHEET = 20


def tell(turn: Turn, response: str, *choices: Choice, **values: Any) -> None:
    details = {"study": True} | values.pop("details", {})
    turn.say(f"study_{response}", choices=choices, details=details, **values)


def request(form: str, **data: Any) -> Utterance:
    return Utterance(Reading("study", form=form), data=data)


def button(label: str, form: str, **data: Any) -> Choice:
    return Choice(f"study_{label}", request(form, **data))


def bookmark(turn: Turn) -> Bookmark:
    return turn.stack[0].state


def is_on_telegram(standing: Standing) -> bool:
    """The browser's page has a gallery, a checklist and controls of its own."""
    return standing.participant.channel == "telegram"


def show_phase(turn: Turn, standing: Standing) -> None:
    design, stage = standing.design, standing.step.stage
    text = (design.learning if stage == "learning" else design.testing).instructions
    tell(turn, stage, learner=standing.learner, text=text.strip())
    if stage == "learning" and design.learning.budget:
        turn.add("study_budget", budget=design.learning.budget)
    if not is_on_telegram(standing):
        return
    if stage == "testing":
        show_checklist(turn, standing)
    elif not design.learning.budget:
        tell(turn, "how_to_finish")
    if standing.gallery:
        show_sheet(turn, standing)


def show_sheet(turn: Turn, standing: Standing, onward: int = 0) -> None:
    mark, sheets = bookmark(turn), math.ceil(len(standing.gallery) / PHOTOS_A_SHEET)
    mark.sheet = (mark.sheet + onward) % sheets
    numbers = standing.gallery[mark.sheet * PHOTOS_A_SHEET :][:PHOTOS_A_SHEET]
    tell(
        turn,
        "sheet_learning" if standing.step.stage == "learning" else "sheet_testing",
        *([button("more_photos", "gallery")] if sheets > 1 else []),
        numbers=numbers,
        details={"gallery": standing.study.id},
        sheet=mark.sheet + 1,
        sheets=sheets,
        one=numbers[0],
        several=" ".join(map(str, numbers[:3])),
    )


def show_checklist(turn: Turn, standing: Standing) -> None:
    lines = [
        turn.wording(f"study_check_{kind}", boxes="☑" * done + "☐" * (wanted - done))
        for kind, (done, wanted) in standing.checklist().items()
    ]
    tell(turn, "text", text="\n".join(lines))


def add_code(turn: Turn, code: str | None, link: str | None) -> None:
    if code:
        turn.add("study_code", code=code)
    if link:
        turn.add("study_link", link=link)
