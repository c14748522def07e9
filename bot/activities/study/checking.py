"""Whether a design can run on this machine's galleries."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from bot.activities.study.design import Design
from bot.activities.study.learned import file_mistakes
from bot.activities.study.mistakes import find_mistakes
from bot.activities.study.reading import read_design
from bot.config import Config
from bot.errors import TuteeError
from bot.yaml_files import Mistake, spell, suggest
from media import list_galleries

#: One to teach with and one to test on.
MIN_PHOTOS_A_CLASS = 2
#: A study keeps its own copy of each, with a vector for each preset.
MAX_PHOTOS = 10_000


def read_runnable(config: Config, file: Path) -> Design:
    """The design in a file. Mistakes of its gallery and its policies' files are named too."""
    return read_design(
        file, lambda read: [*gallery_mistakes(config, read), *file_mistakes(read, file.parent)]
    )


def require_sound(config: Config, design: Design) -> None:
    """Raise a TuteeError that names every mistake, if there is any."""
    mistakes = [*find_mistakes(design), *gallery_mistakes(config, design)]
    if mistakes:
        raise TuteeError("\n".join(f"{spell(place)}: {text}" for place, text in mistakes))


def gallery_mistakes(config: Config, design: Design) -> Iterator[Mistake]:
    if design.own_photos:
        return
    galleries = {gallery.name: gallery for gallery in list_galleries(config.galleries)}
    if design.gallery not in galleries:
        yield Mistake(
            ("gallery",),
            f"There is no gallery {design.gallery!r} in {config.data}."
            f" {suggest(design.gallery, galleries)} `tutee gallery add` installs one.",
        )
        return
    counts = galleries[design.gallery].counts
    for index, names in enumerate(design.class_sets):
        for position, name in enumerate(names):
            if name not in counts:
                text = f"{design.gallery} has no class {name!r}. {suggest(name, counts)}"
                yield Mistake(("class_sets", index, position), text)
    if sum(counts.values()) > MAX_PHOTOS:
        yield Mistake(("gallery",), f"A study's gallery has at most {MAX_PHOTOS:,} photos.")
    if design.is_lesson:
        yield from _too_few_for_lessons(design, counts)
        return
    if len(counts) < design.learning.classes:
        yield Mistake(("learning", "classes"), f"{design.gallery} has only {len(counts)} classes.")
    offered = [[name for name in names if name in counts] for names in design.class_sets]
    used = {name for names in offered for name in names} if offered else set(counts)
    if scarce := sorted(name for name in used if counts[name] < MIN_PHOTOS_A_CLASS):
        text = f"A class needs {MIN_PHOTOS_A_CLASS} photos or more. Too few: {', '.join(scarce)}."
        yield Mistake(("gallery",), text)
    # A participant may choose the smallest classes, and must still be able to spend the budget.
    classes = design.learning.classes
    sizes = [sorted(counts[name] for name in names) for names in offered or [list(counts)]]
    fewest = min((sum(size[:classes]) for size in sizes if len(size) >= classes), default=None)
    if fewest is not None and (design.learning.budget or 0) > fewest:
        text = f"The classes that a participant teaches may have only {fewest} photos in all."
        yield Mistake(("learning", "budget"), text)


def _too_few_for_lessons(design: Design, counts: Mapping[str, int]) -> Iterator[Mistake]:
    for names in design.class_sets:
        if not names or not counts.keys() >= set(names):
            continue
        tested, smallest = design.testing.photos or 0, min(names, key=counts.__getitem__)
        # A lesson sets at least a third of the smallest class aside for the test, in each class.
        aside = max(tested, counts[smallest] // 3 * len(names))
        left = sum(counts[name] for name in names) - aside
        if tested // len(names) >= counts[smallest]:
            text = f"{smallest} has {counts[smallest]} photos, and the test would take them all."
            yield Mistake(("testing", "photos"), text)
        elif left < (design.learning.photos or 0):
            text = f"Beside those kept for the test, {', '.join(names)} have only {left} photos."
            yield Mistake(("learning", "photos"), text)
