"""From a folder of photos per class, or a table of labelled texts, to vectors and labels."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from bot.config import Config
from bot.errors import TuteeError
from bot.messages import printable
from bot.policy_lab.columns import name_of, read_columns
from bot.policy_lab.embedding import cache_folder, photo_embedder, text_embedder
from bot.policy_lab.runs import new_learner
from learner.knowledge import SAME_PHOTO
from media import (
    GalleryError,
    PhotoError,
    Progress,
    find_classes,
    no_progress,
    readable,
    work_through,
)
from policies.comparison import sample
from policies.imitation.problems import Labelled

ITEMS = 5_000
MAX_FILES, MAX_CLASSES = 200_000, 500
_EXAMPLES, _BLOCK = 3, 1_000

T = TypeVar("T")
Note = Callable[[str], None]


@dataclass(frozen=True)
class Dataset:
    vectors: np.ndarray
    labels: np.ndarray  # places in `classes`
    classes: list[str]
    #: Whose encoder made the vectors. None for texts.
    preset: str | None

    @property
    def kind(self) -> str:
        return "photos" if self.preset else "texts"


def read_labelled(
    path: Path,
    config: Config,
    *,
    text_column: str | None = None,
    label_column: str | None = None,
    progress: Progress = no_progress,
    note: Note = lambda message: None,
) -> Labelled:
    """The data as a policy is trained on it. See `read_dataset`."""
    columns = (text_column, label_column)
    found = read_dataset(path, config, columns, progress=progress, note=note)
    return Labelled(found.vectors, found.labels, partial(new_learner, found.preset, found.vectors))


def read_dataset(
    path: Path,
    config: Config,
    columns: tuple[str | None, str | None] = (None, None),
    items: int = ITEMS,
    progress: Progress = no_progress,
    note: Note = lambda message: None,
) -> Dataset:
    """At most `items` distinct items. `note` is told of whatever is left out, and why."""

    def tell(message: str) -> None:
        note(printable(readable(message)))

    found: Sequence[tuple[Any, str]]
    results: Iterable[np.ndarray | PhotoError]
    if photos := path.is_dir():
        if any(columns):
            raise TuteeError(f"{path} is a folder, so it has no columns to choose from.")
        found = _sampled(_photos(path, tell), path, items, tell)
        embed = photo_embedder(config, cache_folder(), len(found))
        results = (result for _, result in work_through(embed, [file for file, _ in found]))
    else:
        found = _sampled(_texts(path, columns, tell), path, items, tell)
        results = map(text_embedder(cache_folder()), [text for text, _ in found])
    rows, usable, unreadable = [], [], []
    for done, ((item, name), result) in enumerate(zip(found, results, strict=True), 1):
        if isinstance(result, PhotoError):
            unreadable.append(f"{item} ({result})")
        else:
            rows.append(result)
            usable.append((str(item), name))
        progress(done, len(found))
    _report(tell, "Left out, as unreadable", unreadable)
    vectors = np.array(rows, np.float32)
    kept = _distinct(vectors, usable, tell)
    classes, labels = _numbered([usable[row][1] for row in kept], path)
    lonely = [name for name, count in zip(classes, np.bincount(labels), strict=True) if count == 1]
    _report(tell, "Classes of one item, which can be taught but not tested", lonely)
    return Dataset(vectors[kept], labels, classes, config.preset if photos else None)


def _photos(folder: Path, note: Note) -> list[tuple[Path, str]]:
    try:
        found = find_classes(folder, MAX_FILES)
    except GalleryError as error:
        raise TuteeError(str(error)) from error
    _report(note, "Left out", [f"{each.path} ({each.reason})" for each in found.skipped])
    return [(path, name) for name, paths in found.classes.items() for path in paths]


def _texts(path: Path, columns: tuple[str | None, str | None], note: Note) -> list[tuple[str, str]]:
    texts, labels = read_columns(path, *columns)
    note(f"Texts are in column “{name_of(texts)}” and labels in column “{name_of(labels)}”.")
    rows = list(zip(texts.cells, labels.cells, strict=True))
    halves = [(text or label)[:40] for text, label in rows if bool(text) != bool(label)]
    _report(note, "Left out, for want of a text or a label", halves)
    spellings = {_folded(label): label for _, label in reversed(rows) if label}
    respelt = sorted(set(labels.cells) - {"", *spellings.values()})
    _report(note, "Labels joined to others that are spelt almost alike", respelt)
    # In order, so that sorting the file's rows changes no result.
    return sorted((text, spellings[_folded(label)]) for text, label in rows if text and label)


def _folded(label: str) -> str:
    """The same for "Greet." and "greet", and for "1.0" and "1"."""
    return re.sub(r"(?<=\w)\.0*$", "", unicodedata.normalize("NFKC", label).casefold())


def _sampled(found: list[tuple[T, str]], path: Path, most: int, note: Note) -> list[tuple[T, str]]:
    """Chosen before anything is encoded, and the same each time."""
    _, labels = _numbered([name for _, name in found], path)
    if len(found) > most:
        note(f"Using a sample of {most:,} of the {len(found):,} items, from every class.")
    return [found[row] for row in sample(labels, most, np.random.default_rng(0), least=2)]


def _numbered(names: list[str], path: Path) -> tuple[list[str], np.ndarray]:
    counts = Counter(names)
    if len(counts) > MAX_CLASSES:
        raise TuteeError(f"{path} has {len(counts):,} classes, and the limit is {MAX_CLASSES}.")
    if sum(count > 1 for count in counts.values()) < 2:
        raise TuteeError(
            f"{path} needs at least two classes with two different, readable items each. "
            f"Classes found: {len(counts)}; items: {len(names)}."
        )
    place = {name: at for at, name in enumerate(counts)}
    return list(counts), np.array([place[name] for name in names])


def _distinct(vectors: np.ndarray, items: list[tuple[str, str]], note: Note) -> list[int]:
    """The rows to keep, so that nothing is tested on a copy of what was taught."""
    groups: dict[int, list[int]] = {}
    for start in range(0, len(vectors), _BLOCK):
        same = vectors[start : start + _BLOCK] @ vectors[: start + _BLOCK].T > SAME_PHOTO
        np.fill_diagonal(same[:, start:], True)
        for row, first in enumerate(same.argmax(axis=1).tolist(), start):
            groups.setdefault(first, []).append(row)
    kept, copies, disputed = [], [], []
    for rows in groups.values():
        if len({items[row][1] for row in rows}) > 1:
            disputed += rows
        else:
            kept.append(rows[0])
            copies += rows[1:]
    _report(note, "Left out, as copies of other items", [items[row][0] for row in copies])
    _report(note, "Left out, as copies with different labels", [items[row][0] for row in disputed])
    return kept


def _report(note: Note, what: str, items: list[str]) -> None:
    if items:
        shown = "; ".join(item[:200] for item in items[:_EXAMPLES])
        note(f"{what} ({len(items):,}): {shown}{'; …' * (len(items) > _EXAMPLES)}")
