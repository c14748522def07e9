"""The public photo sets in ../shared/data/images, their vectors, and fair splits of them."""

import csv
import hashlib
import io
import sys
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from PIL import Image
from rich.console import Console
from rich.progress import track

from bot.policy_lab.shelf import Shelf
from learner import PRESETS, Encoder, load_encoder, models_folder
from media import read_photo

IMAGES = Path(__file__).resolve().parents[2] / "shared" / "data" / "images"
# Figures are reported on these seeds alone. Settings and weights come from seeds of 100 and up.
REPORTED_SEEDS = range(20)


@dataclass(frozen=True)
class PhotoSet:
    """A set's index.csv, a column an array."""

    name: str
    columns: dict[str, np.ndarray]

    @cached_property
    def labels(self) -> np.ndarray:
        return np.unique(self.columns["label"], return_inverse=True)[1]

    @property
    def classes(self) -> int:
        return int(self.labels.max()) + 1

    def vectors(self, preset: str) -> np.ndarray:
        return _vectors(self.name, PRESETS[preset].encoder)

    def split(self, random: np.random.Generator, classes: int | None = None) -> "list[Split]":
        """Random classes in random order, each with photos to teach from and photos to test on."""
        labels = self.labels
        chosen = random.permutation(self.classes)[:classes]
        return [self._split(np.flatnonzero(labels == label), random) for label in chosen]

    def _split(self, rows: np.ndarray, random: np.random.Generator) -> "Split":
        if "split" in self.columns:
            tested = self.columns["split"][rows] == "test"
        else:
            # Keep an object's views on one side, unless the class is that one object.
            groups = self.columns["instance"][rows] if "instance" in self.columns else rows
            groups = groups if len(set(groups)) > 1 else rows
            distinct = random.permutation(np.unique(groups))
            tested = np.isin(groups, distinct[: len(distinct) // 2])
        return Split(random.permutation(rows[~tested]), random.permutation(rows[tested]))


@dataclass(frozen=True)
class Split:
    """Row numbers of one class's photos."""

    teach: np.ndarray
    test: np.ndarray


@cache
def photo_sets() -> dict[str, PhotoSet]:
    """Every folder with an index.csv, by name."""
    sets = {}
    for index in sorted(IMAGES.glob("*/index.csv")):
        with index.open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file))
        columns = {column: np.array([row[column] for row in rows]) for column in rows[0]}
        sets[index.parent.name] = PhotoSet(index.parent.name, columns)
    if not sets:
        sys.exit(f"This benchmark needs the photo sets in {IMAGES}.")
    return sets


@cache
def _encoder(name: str) -> Encoder:
    return load_encoder(name)


@cache
def _vectors(name: str, encoder: str) -> np.ndarray:
    files = tuple(photo_sets()[name].columns["file"])
    listing = hashlib.sha256("\n".join(files).encode()).hexdigest()[:8]

    def encode() -> np.ndarray:
        progress = track(files, f"Encoding {name} with {encoder}", console=Console(stderr=True))
        return _encoder(encoder).encode(read_photo(IMAGES / name / f).image for f in progress)

    shelf = Shelf(models_folder().parent / "vectors")
    return shelf.kept(f"{name}-{listing}-{_encoder(encoder).name}", encode)


def phone_jpeg(path: Path) -> bytes:
    """The photo at the size that Telegram delivers."""
    file = io.BytesIO()
    image = Image.open(path).convert("RGB").resize((1280, 960), Image.Resampling.BICUBIC)
    image.save(file, "JPEG", quality=87)
    return file.getvalue()
