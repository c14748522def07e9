"""A study's file: writing a new one, and reading one with every mistake named."""

import re
import secrets
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import get_args

import yaml

from bot.activities.study.design import MAX_LABEL, OWN_PHOTOS, Design, Kind, Moment
from bot.activities.study.mistakes import find_mistakes
from bot.activities.study.parsing import Mistake, Parser, explain, spell
from bot.errors import TuteeError
from learner import PRESETS
from media.drawn import GALLERIES
from policies import POLICIES
from policies.teaching import STRATEGIES

TEMPLATE = Path(__file__).with_name("template.yml")
LESSON_TEMPLATE = TEMPLATE.with_name("lesson_template.yml")
MAX_BYTES = 500_000
# Nothing that could be misread when copied by hand.
_CODE_LETTERS = "ACDEFHJKMNPRTUVWXY34679"


def write_template(path: Path, kind: Kind = "teaching") -> None:
    """Write a paper's protocol, named after the file and with codes of its own."""
    name = re.sub(r"\W+", "-", path.stem)[:MAX_LABEL].strip("-") or "study"
    text = (LESSON_TEMPLATE if kind == "lesson" else TEMPLATE).read_text("utf-8")
    for key, value in {"name": name, "completion_code": _code(), "decline_code": _code()}.items():
        text = re.sub(rf"(?m)^( *{key}:) .*", rf'\1 "{value}"', text, count=1)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError as error:
        raise TuteeError(f"{error.filename} exists already. Choose another name.") from error
    except OSError as error:
        raise TuteeError(f"Cannot write {path}: {error.strerror}.") from error


def read_design(
    path: Path, also: Callable[[Design], Iterable[Mistake]] = lambda design: ()
) -> Design:
    """The design in a file. `also` finds further mistakes, to be named with the rest."""
    parser = _load(path)
    design = _respell(parser.parse(Design))
    mistakes = parser.mistakes + [
        mistake
        for mistake in (*find_mistakes(design), *also(design))
        if not any(mistake.place[: len(blank)] == blank for blank in parser.blanks)
    ]
    if mistakes:
        lines = [
            f"{path}, line {parser.line(place)}: {f'{spell(place)}: ' if place else ''}{text}"
            for place, text in sorted(mistakes, key=lambda mistake: parser.line(mistake.place))
        ]
        heading = [f"The study has {len(lines)} mistakes."] if len(lines) > 1 else []
        raise TuteeError("\n".join(heading + lines))
    return design


def _load(path: Path) -> Parser:
    try:
        with path.open("rb") as file:
            source = file.read(MAX_BYTES + 1)
        if len(source) > MAX_BYTES:
            raise TuteeError(
                f"{path} is too large. A study's file has at most {MAX_BYTES:,} bytes."
            )
        return Parser(source)
    except OSError as error:
        raise TuteeError(f"Cannot read {path}: {error.strerror}.") from error
    except yaml.MarkedYAMLError as error:
        # An open quote or bracket is noticed long after the line that needs mending.
        opened = re.search("quoted|flow|simple key", error.context or "")
        mark = error.context_mark if opened else error.problem_mark
        raise TuteeError(
            f"{path}, line {mark.line + 1 if mark else 1}: {explain(error)}"
        ) from error
    except yaml.reader.ReaderError as error:
        raise TuteeError(
            f"{path} is not plain text in UTF-8 (see character {error.position + 1})."
            " Save it again from a text editor, with UTF-8 as the encoding."
        ) from error
    except (RecursionError, ValueError, OverflowError) as error:
        raise TuteeError(f"{path} cannot be read as YAML: {error}.") from error


def _respell(design: Design) -> Design:
    """Write each name of something known in that thing's own letter case."""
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
            "questionnaires": design.questionnaires.copy(update=questions),
            "gallery": _as(design.gallery, [OWN_PHOTOS, *GALLERIES]),
            "primary_outcome": _as(design.primary_outcome, outcomes),
        }
    )


def _as(word: str, known: Collection[str]) -> str:
    return next((name for name in known if name.casefold() == word.casefold()), word)


def _code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(8))
