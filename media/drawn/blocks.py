"""Painted toy blocks. Each is the solid between two rings, so its faces never overlap."""

import math
from dataclasses import dataclass
from random import Random

import numpy as np
from PIL import Image, ImageDraw

from media.drawn.scene import Scene, circle, paint

_ROUND = 120


@dataclass(frozen=True)
class Block:
    hue: float
    corners: int
    #: The radii of its base and of its top.
    base: float
    top: float
    height: float


BLOCKS = {
    "red cube": Block(0.005, 4, 1.15, 1.15, 1.63),
    "blue cylinder": Block(0.59, _ROUND, 0.78, 0.78, 2.0),
    "green pyramid": Block(0.36, 4, 1.35, 0.0, 2.2),
    "orange cone": Block(0.07, _ROUND, 0.98, 0.0, 2.4),
    "yellow hexagon": Block(0.135, 6, 1.25, 1.25, 0.9),
    "purple wedge": Block(0.76, 3, 1.35, 1.35, 1.1),
}


def draw_block(block: Block, rng: Random) -> Image.Image:
    scene = Scene.random(rng, turn=math.pi, tilt=(0.3, 0.62))
    colour = paint(block.hue + rng.uniform(-0.01, 0.01), rng.uniform(0.5, 0.57), 0.72)
    image = scene.backdrop(rng, block.base * math.cos(math.pi / block.corners) ** 0.6)
    pen = ImageDraw.Draw(image)
    worn = []
    for face in _faces(block):
        normal = scene.view @ np.cross(face[2] - face[0], face[1] - face[0])
        if normal[2] <= 0:
            continue
        lit = scene.shade(colour[None], normal[None] / np.linalg.norm(normal))[0]
        outline = scene.project(face)
        pen.polygon(outline, tuple(lit.tolist()))
        if block.corners != _ROUND or len(face) == _ROUND:
            worn.append((outline, tuple((lit * 0.8 + 51).astype(int).tolist())))
    for outline, lighter in worn:
        pen.line([*outline, outline[0]], lighter, 4, "curve")
    return image


def _faces(block: Block) -> list[np.ndarray]:
    low, high = circle(block.base, 0, block.corners), circle(block.top, block.height, block.corners)
    sides = [np.array([low[i - 1], low[i], high[i], high[i - 1]]) for i in range(block.corners)]
    return [*sides, high] if block.top else sides
