"""Clay creatures that share a body and a range of colours, and differ in the details."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Literal

import numpy as np
from PIL import Image

from media.drawn.scene import CANVAS, Scene, Triple, paint

_WHITE = np.array([255, 252, 244], np.float32)
_DARK = np.array([34, 28, 44], np.float32)
_HEART = np.array([0, 1.05, 0], np.float32)


@dataclass(frozen=True)
class Creature:
    hue: float
    eyes: int
    crown: Literal["antennae", "horns", "ears"]
    coat: Literal["spots", "stripes", "belly"]


# Any two differ in at least two of the last three.
CREATURES = {
    "mibble": Creature(0.45, 2, "antennae", "spots"),
    "norp": Creature(0.47, 1, "horns", "spots"),
    "quib": Creature(0.49, 2, "ears", "belly"),
    "snerl": Creature(0.46, 3, "horns", "stripes"),
    "tolo": Creature(0.50, 1, "antennae", "stripes"),
    "vump": Creature(0.48, 3, "ears", "spots"),
}


@dataclass(frozen=True)
class _Ball:
    centre: np.ndarray
    radius: float
    colour: np.ndarray


def draw_creature(creature: Creature, rng: Random) -> Image.Image:
    scene = Scene.random(rng, turn=0.6, tilt=(0.1, 0.32))
    skin = paint(creature.hue + rng.uniform(-0.025, 0.025), rng.uniform(0.5, 0.58), 0.5)
    pixels = np.array(scene.backdrop(rng, 0.85))
    # The depth, normal and colour of the nearest surface at each pixel, lit once at the end.
    depth = np.full((CANVAS, CANVAS), -np.inf, np.float32)
    surface = np.empty((CANVAS, CANVAS, 6), np.float32)
    _cast(_Ball(_HEART, 0.95, skin), scene, depth, surface)
    body = np.isfinite(depth)
    surface[body, 3:] = _coat(creature, surface[body, :3] @ scene.view, skin, rng)
    for ball in (*_limbs(skin, rng), *_eyes(creature, rng), *_crown(creature, skin, rng)):
        _cast(ball, scene, depth, surface)
    covered = np.isfinite(depth)
    seen = surface[covered]
    pixels[covered] = scene.shade(seen[:, 3:], seen[:, :3])
    return Image.fromarray(pixels)


def _cast(ball: _Ball, scene: Scene, depth: np.ndarray, surface: np.ndarray) -> None:
    ((x, y),) = scene.project(ball.centre[None])
    reach = ball.radius * scene.scale
    rows, columns = (
        slice(max(0, int(middle - reach)), max(0, min(CANVAS, int(middle + reach) + 2)))
        for middle in (y, x)
    )
    down, across = np.ogrid[rows, columns]
    up, right = ((y - down) / reach).astype(np.float32), ((across - x) / reach).astype(np.float32)
    out = np.sqrt((1 - up**2 - right**2).clip(0))
    height = float(scene.view[2] @ ball.centre) + ball.radius * out
    nearer = (out > 0) & (height > depth[rows, columns])
    np.copyto(depth[rows, columns], height, where=nearer)
    for channel, value in enumerate((right, up, out, *ball.colour)):
        np.copyto(surface[rows, columns, channel], value, where=nearer)


def _coat(creature: Creature, points: np.ndarray, skin: np.ndarray, rng: Random) -> np.ndarray:
    """The colour at each of the body's `points`, which lie on a unit sphere."""
    x, y, z = points.T
    colours = np.tile(skin, (len(points), 1))
    face = points @ _towards(0, 0.15) > 0.8
    if creature.coat == "belly":
        colours[points @ _towards(0, -0.75) > 0.85] = (255, 240, 205)
    elif creature.coat == "stripes":
        colours[(np.sin(y * 15 + rng.uniform(0, 6)) > 0.25) & ~face] = skin * 0.55
    else:
        # The golden angle spreads the spots evenly.
        start = rng.uniform(0, 6)
        spots = np.array([_towards(start + 2.4 * i, math.asin(i / 19 - 0.98)) for i in range(38)])
        spots = spots[spots @ _towards(0, 0.15) < 0.78]
        colours[(points @ spots.T).max(1) > 0.989] = (255, 214, 102)
    width, opening = rng.uniform(0.2, 0.3), rng.uniform(0.05, 0.17)
    lip = -0.17 + 0.06 * (x / width) ** 2
    colours[(z > 0) & (y < lip) & (y > lip - opening * (1 - (x / width) ** 2))] = (84, 28, 48)
    return colours


def _limbs(skin: np.ndarray, rng: Random) -> Iterator[_Ball]:
    for side in (-1, 1):
        yield from _stalk((side * 0.4, 0.22, 0.1), (side * 0.48, 0.2, 0.5), 0.22, 0.2, skin * 0.8)
        hand = (side * 1.25, rng.uniform(0.55, 1.45), 0.25)
        yield from _stalk((side * 0.85, 0.95, 0.1), hand, 0.13, 0.15, skin)


def _eyes(creature: Creature, rng: Random) -> Iterator[_Ball]:
    size = {1: 0.36, 2: 0.24, 3: 0.19}[creature.eyes]
    gaze = _towards(rng.uniform(-0.4, 0.4), rng.uniform(-0.1, 0.3))
    for eye in range(creature.eyes):
        across = (eye - (creature.eyes - 1) / 2) * size * 2.4
        centre = _HEART + _towards(across, 0.38 - 0.2 * abs(across)) * (0.95 - size * 0.4)
        yield _Ball(centre, size, _WHITE)
        yield _Ball(centre + gaze * size * 0.56, size * 0.56, _DARK)


def _crown(creature: Creature, skin: np.ndarray, rng: Random) -> Iterator[_Ball]:
    for side in (-1, 1):
        lean = rng.uniform(-0.1, 0.14)
        if creature.crown == "antennae":
            tip = (side * (0.55 + lean), 2.55, 0.1)
            yield from _stalk((side * 0.28, 1.9, 0), tip, 0.05, 0.04, skin * 0.7)
            yield _Ball(np.array(tip), 0.15, paint(0.98, 0.65, 0.85))
        elif creature.crown == "horns":
            tip = (side * (0.85 + lean / 2), 2.4, 0.1)
            yield from _stalk((side * 0.5, 1.75, 0.05), tip, 0.21, 0.03, paint(0.11, 0.86, 0.7))
        else:
            centre = np.array([side * (0.72 + lean / 2), 1.92, 0])
            yield _Ball(centre, 0.38, skin)
            yield _Ball(centre + np.array([side * 0.02, 0.02, 0.15]), 0.28, paint(0.97, 0.8, 0.7))


def _stalk(
    start: Triple, end: Triple, thick: float, thin: float, colour: np.ndarray
) -> Iterator[_Ball]:
    steps = int(5 * math.dist(start, end) / (thick + thin) * 2)
    centres, radii = np.linspace(start, end, steps), np.linspace(thick, thin, steps)
    for centre, radius in zip(centres, radii, strict=True):
        yield _Ball(centre, radius, colour)


def _towards(around: float, up: float) -> np.ndarray:
    level = math.cos(up)
    return np.array([math.sin(around) * level, math.sin(up), math.cos(around) * level], np.float32)
