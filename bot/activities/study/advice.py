"""What an experimenter should hear about a design that has no mistakes."""

from collections.abc import Iterator, Mapping
from contextlib import closing
from pathlib import Path

from bot.activities.study.assignment import cells
from bot.activities.study.design import Design
from bot.activities.study.learned import about_changes
from bot.activities.study.opening import design_of
from bot.config import Config
from bot.store import studies
from bot.store.database import Store

#: Above this accuracy, an arm has no room to beat another.
CEILING = 0.95


def about_design(design: Design) -> Iterator[str]:
    block = sum(map(len, cells(design)))
    if extra := design.participants % block:
        even = [n for n in (design.participants - extra, design.participants - extra + block) if n]
        yield (
            f"{design.participants} participants do not divide evenly among the {block}"
            f" combinations of order, arm and class set. Take {' or '.join(map(str, even))}."
        )
    if design.design == "within" and 0 < len(design.class_sets) < len(design.arms):
        yield "There are fewer class sets than arms, so people will teach the same set again."
    if len(design.arms) > 1 and len({arm.json(exclude={"name"}) for arm in design.arms}) == 1:
        yield "The arms differ in nothing but their names."


def about_forecasts(design: Design, accuracy: Mapping[str, float]) -> Iterator[str]:
    if min(accuracy.values()) >= CEILING:
        yield (
            f"The gallery {design.gallery} is too easy: every arm will score about 100%, so no"
            " difference in accuracy can show. Use a harder gallery, the paper preset, more"
            " classes or a smaller learning.budget."
        )


def about_opened(config: Config, design: Design, folder: Path = Path()) -> Iterator[str]:
    if not config.database.exists():
        return
    with closing(Store(config.database)) as store:
        study = studies.named(store.db, design.name, "live")
        if study is None:
            return
        yield from about_changes(design, folder, studies.policies(store.db, study.id))
    if changed := design.differences(design_of(study)):
        yield (
            f"The study {design.name} has been opened, and this file now differs from it in:"
            f" {', '.join(changed)}. Participants get the design as it was opened. To run this"
            " one, give it a new name."
        )
