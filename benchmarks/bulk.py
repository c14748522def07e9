"""Importing, predicting and installing many photos, beside decoding and encoding them alone.

`python -m benchmarks.bulk --help` lists the options.
"""

import argparse
import os
import subprocess
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

import httpx
import numpy as np
import psutil
from PIL import Image

from benchmarks.photo_sets import IMAGES, photo_sets
from benchmarks.tables import print_table
from learner import PRESETS, Encoder, load_encoder
from learner.models import SIDE
from tests.processes import TUTEE, Server, environment

SET, SMALL, LARGE = "grocery-produce", "small", "12MP"
PHOTOS, SAMPLE = 1000, 100
CAMERA = (4032, 3024)
CORES = os.cpu_count() or 1


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float = 0


def main(photos: int = PHOTOS, preset: str = "default", sizes: tuple[str, ...] = ()) -> None:
    rows, floors = [], []
    for size in sizes or (SMALL, LARGE):
        with tempfile.TemporaryDirectory() as scratch:
            files = make_photos(Path(scratch, "photos"), photos, size)
            loop, pooled = (floor(files[:SAMPLE], preset, workers) for workers in (1, CORES))
            kilobytes = round(np.mean([file.stat().st_size for file in files]) / 1000)
            floors.append([size, kilobytes, 1000 * loop.seconds, 1000 * pooled.seconds])
            # A running server has no start-up to spread, and a thousand would make a 3 GB zip.
            zipped = files[: max(1, photos // 5)] if size == LARGE else files
            for what, count, cost in cases(Path(scratch), len(files), zipped, preset):
                ratios = [cost.seconds / count / each.seconds for each in (loop, pooled)]
                ratios.append(cost.cpu_seconds / count / pooled.cpu_seconds)
                shown = [f"{ratio:.2f}" for ratio in ratios]
                rows.append([what, size, count, cost.seconds, *shown, round(cost.megabytes)])
    headings = ["Photos", "kB each", "In a loop, ms", "On every core, ms"]
    print_table(f"The floor for one photo, `{preset}` preset", headings, floors)
    headings = ["What", "Photos", "Count", "Seconds", "Against the loop", "Against every core"]
    print_table("Whole commands", [*headings, "The same, in CPU time", "Peak MB"], rows)


def make_photos(folder: Path, count: int, size: str) -> list[Path]:
    """Different photos in a folder per class, with the classes in turn."""
    groceries = photo_sets()[SET]
    by_class = [np.flatnonzero(groceries.labels == label) for label in range(groceries.classes)]
    rows = [row for turn in zip_longest(*by_class) for row in turn if row is not None]
    if count > len(rows):
        raise SystemExit(f"{SET} has only {len(rows):,} photos.")
    # A camera's file is mostly grain, and the time to decode it follows its size.
    grain = np.random.default_rng(0).normal(128, 4, (CAMERA[1], CAMERA[0], 1))
    table = Image.fromarray(grain.astype(np.uint8).repeat(3, axis=2))

    def make(row: int) -> Path:
        original = IMAGES / SET / groceries.columns["file"][row]
        file = folder / groceries.columns["label"][row] / f"{row}.jpg"
        file.parent.mkdir(parents=True, exist_ok=True)
        if size == SMALL:
            file.write_bytes(original.read_bytes())
        else:
            photo = table.copy()
            photo.paste(
                Image.open(original).resize((1920, 1920), Image.Resampling.NEAREST), (1056, 552)
            )
            photo.save(file, quality=92)
        return file

    with ThreadPoolExecutor(CORES) as pool:
        return list(pool.map(make, rows[:count]))


def floor(files: list[Path], preset: str, workers: int) -> Cost:
    """For one photo, with the encoder loaded and warm, and nothing kept."""
    encoder = load_encoder(PRESETS[preset].encoder, threads=1 if workers > 1 else None)
    _decode_and_encode(encoder, files[0])
    start, cpu = time.perf_counter(), time.process_time()
    with ThreadPoolExecutor(workers) as pool:
        list(pool.map(partial(_decode_and_encode, encoder), files))
    return Cost(
        (time.perf_counter() - start) / len(files), (time.process_time() - cpu) / len(files)
    )


def _decode_and_encode(encoder: Encoder, file: Path) -> None:
    with Image.open(file) as image:
        image.draft("RGB", (SIDE, SIDE))
        encoder.encode([image])


def cases(
    scratch: Path, count: int, zipped: list[Path], preset: str
) -> Iterator[tuple[str, int, Cost]]:
    folder, options = scratch / "photos", ["--preset", preset, "--data", scratch / "data"]
    # First, because a server's start trains whatever a command would otherwise be timed on.
    yield "A zip sent to a running chat", len(zipped), _sent(scratch, zipped, preset)
    added = f"Added {count:,} photo"
    yield "`tutee import`", count, _run(added, "import", folder, "--chat", "a", *options)
    yield "`tutee predict`", count, _run(f"{count:,} sure", "predict", folder, *options)
    installed = f"{count} photo"
    yield "`tutee gallery add`", count, _run(installed, "gallery", "add", "a", folder, *options)


def _run(wanted: str, *arguments: object) -> Cost:
    with tempfile.TemporaryFile("w+") as output:
        before = os.times()
        command = [*TUTEE, *map(str, arguments)]
        process = subprocess.Popen(command, stdout=output, stderr=output, env=environment())
        seconds, megabytes = _watched(process.pid, process.wait)
        after = os.times()
        output.seek(0)
        _check(wanted, output.read())
    return Cost(seconds, sum(after[2:4]) - sum(before[2:4]), megabytes)


def _sent(scratch: Path, files: list[Path], preset: str) -> Cost:
    """From the first byte of the browser's upload to the reply."""
    archive = scratch / "photos.zip"
    with zipfile.ZipFile(archive, "w") as writing:
        for file in files:
            writing.write(file, file.relative_to(scratch))
    with Server(scratch / "served", ("--preset", preset)) as server, archive.open("rb") as body:
        origin, key = server.link.split("/#key=")
        headers = {"Authorization": f"Bearer {key}"}

        def send() -> None:
            address = f"{origin}/api/import"
            reply = httpx.post(
                address, content=body, headers=headers, trust_env=False, timeout=None
            )
            _check(f"Added {len(files):,} photo", reply.text)

        process = psutil.Process(server.process.pid)
        before = sum(process.cpu_times()[:2])
        seconds, megabytes = _watched(process.pid, send)
        return Cost(seconds, sum(process.cpu_times()[:2]) - before, megabytes)


def _watched(pid: int, job: Callable[[], object]) -> tuple[float, float]:
    """How long the job takes, and the most memory that the process holds meanwhile."""
    process, start, most = psutil.Process(pid), time.perf_counter(), 0
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(job)
        while not wait([running], 0.1).done:
            with suppress(psutil.NoSuchProcess):
                most = max(most, process.memory_info().rss)
        running.result()
    return time.perf_counter() - start, most / 10**6


def _check(wanted: str, output: str) -> None:
    if wanted not in output:
        raise RuntimeError(f"Expected {wanted!r}, and got: {output[-1000:]}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m benchmarks.bulk", description=__doc__)
    parser.add_argument("--photos", type=int, default=PHOTOS)
    parser.add_argument("--preset", choices=PRESETS, default="default")
    parser.add_argument("--sizes", nargs="+", choices=(SMALL, LARGE), default=())
    main(**vars(parser.parse_args()))
