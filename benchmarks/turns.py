"""A whole turn, from a 1280 px JPEG or a sentence to its committed reply, beside bare VGG-16."""

import asyncio
import io
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from PIL import Image

from benchmarks.chats import scratch_engine
from benchmarks.photo_sets import IMAGES
from bot.engine import Engine
from bot.messages import Address, Attachment, Incoming

CLASSES, SHOTS = 5, 4
QUESTIONS = ["is this a {}?", "what do you know?", "show me a {}", "thanks a lot"]


def phone_jpeg(path: Path) -> bytes:
    """The photo at the size that Telegram delivers."""
    file = io.BytesIO()
    Image.open(path).convert("RGB").resize((1280, 960), Image.Resampling.BICUBIC).save(
        file, "JPEG", quality=87
    )
    return file.getvalue()


def bare_vgg() -> Callable[[], float]:
    """Times one pass of torchvision's VGG-16 on a ready tensor. Weights do not affect it."""
    import torch
    import torchvision

    network, pixels = torchvision.models.vgg16().eval(), torch.rand(1, 3, 224, 224)

    def once() -> float:
        with torch.inference_mode():
            network(pixels)  # So that it starts warm.
            started = time.perf_counter()
            network(pixels)
        return time.perf_counter() - started

    return once


async def measure(engine: Engine, vgg: Callable[[], float]) -> dict[str, dict[str, list[float]]]:
    results = {}
    for folder in sorted(path for path in IMAGES.iterdir() if path.is_dir()):
        times: dict[str, list[float]] = defaultdict(list)
        address = Address("terminal", folder.name, folder.name)
        for shot in range(SHOTS):
            times["vgg"].append(vgg())
            await asyncio.sleep(0.1)  # torch's threads spin for a while.
            for kind in sorted(path for path in folder.iterdir() if path.is_dir())[:CLASSES]:
                photo = (Attachment.of(phone_jpeg(sorted(kind.iterdir())[shot])),)
                caption = "what is this?" if shot == SHOTS - 1 else f"this is a {kind.name}"
                for what, message in (
                    ("photo", Incoming(address, caption, photo)),
                    ("text", Incoming(address, QUESTIONS[shot].format(kind.name))),
                ):
                    started = time.perf_counter()
                    outcome = await engine.handle(message)
                    times[what].append(time.perf_counter() - started)
                    assert outcome.replies[0].act != "refuse"
        results[folder.name] = times
    return results


def main() -> None:
    with scratch_engine() as engine:
        results = asyncio.run(measure(engine, bare_vgg()))
    rows = {
        name: [1000 * statistics.mean(times[what]) for what in ("vgg", "photo", "text")]
        for name, times in results.items()
    }
    rows["**Mean**"] = [statistics.mean(column) for column in zip(*rows.values(), strict=True)]
    print("| Set | VGG-16 pass, ms | Photo turn, ms | Ratio | Text turn, ms | Ratio |")
    print("|---|---|---|---|---|---|")
    for name, (vgg, photo, text) in rows.items():
        cells = f"{vgg:.1f} | {photo:.1f} | {photo / vgg:.2f} | {text:.1f} | {text / vgg:.3f}"
        print(f"| {name} | {cells} |")


if __name__ == "__main__":
    main()
