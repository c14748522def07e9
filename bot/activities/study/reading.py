"""A study's file: writing a new one, and reading one with every mistake named."""

import re
import secrets
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import get_args

from bot.activities.study.design import MAX_LABEL, OWN_PHOTOS, Design, Kind, Moment
from bot.activities.study.mistakes import find_mistakes
from bot.errors import TuteeError
from bot.files import writing
from bot.yaml_files import Document, Mistake
from learner import PRESETS
from media import readable
from media.drawn import GALLERIES
from policies import POLICIES
from policies.teaching import STRATEGIES

TEMPLATE = Path(__file__).with_name("template.yml")
LESSON_TEMPLATE = TEMPLATE.with_name("lesson_template.yml")
# Nothing that could be misread when copied by hand.
_CODE_LETTERS = "ACDEFHJKMNPRTUVWXY34679"


def write_template(path: Path, kind: Kind = "teaching") -> None:
    """Write a paper's protocol, named after the file and with codes of its own."""
    name = re.sub(r"\W+", "-", path.stem)[:MAX_LABEL].strip("-") or "study"
    text = (LESSON_TEMPLATE if kind == "lesson" else TEMPLATE).read_text("utf-8")
    for key, value in {"name": name, "completion_code": _code(), "decline_code": _code()}.items():
        text = re.sub(rf"(?m)^( *{key}:) .*", rf'\1 "{value}"', text, count=1)
    with writing(path):
        if path.exists():
            raise TuteeError(f"{path} exists already. Choose another name.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)


def read_design(
    path: Path, also: Callable[[Design], Iterable[Mistake]] = lambda design: ()
) -> Design:
    """The design in a file. `also` finds further mistakes, to be named with the rest."""
    document = Document(path)
    design = _respell(document.parse(Design))
    document.refuse_mistakes([*find_mistakes(design), *also(design)])
    return design


def _respell(design: Design) -> Design:
    """Write each name of something known in that thing's own letter case and accents."""
    known: dict[str, Collection[str]] = {
        "policy": POLICIES,
        "strategy": STRATEGIES,
        "preset": PRESETS,
    }
    arms = [
        arm.copy(update={key: _as(getattr(arm, key), names) for key, names in known.items()})
        for arm in design.arms
    ]
    questions = {
        moment: [
            question.copy(update={"expect": _as(question.expect, question.options)})
            if question.expect
            else question
            for question in design.questions(moment)
        ]
        for moment in get_args(Moment)
    }
    outcomes = [*design.measures, *(question.id for question in design.questions("after_arm"))]
    return design.copy(
        update={
            "arms": arms,
            "class_sets": [list(map(readable, names)) for names in design.class_sets],
            "questionnaires": design.questionnaires.copy(update=questions),
            "gallery": _as(design.gallery, [OWN_PHOTOS, *GALLERIES]),
            "primary_outcome": _as(design.primary_outcome, outcomes),
        }
    )


def _as(word: str, known: Collection[str]) -> str:
    return next((name for name in known if name.casefold() == word.casefold()), word)


def _code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(8))
