"""The camera, the lamp and the table that every toy is photographed on."""

import colorsys
import math
from dataclasses import dataclass
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

SIDE = 384
# Drawn at twice the size and then reduced, which smooths the edges.
CANVAS = 2 * SIDE

Triple = tuple[float, float, float]


@dataclass(frozen=True)
class Scene:
    """A toy stands at the origin with y up and faces +z. The camera looks down its own -z."""

    #: From the toy's axes to the camera's.
    view: np.ndarray
    #: Towards the lamp, in the camera's axes.
    lamp: np.ndarray
    tint: np.ndarray
    #: Where the origin falls on the canvas, and the pixels to a unit.
    foot: tuple[float, float]
    scale: float

    @classmethod
    def random(cls, rng: Random, turn: float, tilt: tuple[float, float]) -> "Scene":
        """`turn` bounds the toy's rotation, and `tilt` the camera's height, in radians."""
        view = rotation(2, rng.uniform(-0.07, 0.07)) @ rotation(0, rng.uniform(*tilt))
        lamp = np.array([rng.uniform(-0.9, 0.9), rng.uniform(0.6, 1.1), 0.8], np.float32)
        warmth = rng.uniform(-0.05, 0.06)
        return cls(
            view=view @ rotation(1, rng.uniform(-turn, turn)),
            lamp=lamp / np.linalg.norm(lamp),
            tint=np.array([1 + warmth, 1, 1 - warmth], np.float32) * rng.uniform(0.9, 1.08),
            foot=(CANVAS * rng.uniform(0.44, 0.56), CANVAS * rng.uniform(0.72, 0.8)),
            scale=CANVAS * rng.uniform(0.2, 0.255),
        )

    def project(self, points: np.ndarray) -> list[tuple[float, float]]:
        seen = points @ self.view.T * self.scale
        return [(self.foot[0] + x, self.foot[1] - y) for x, y, _ in seen]

    def shade(self, colours: np.ndarray, normals: np.ndarray) -> np.ndarray:
        """Light surfaces, given (n, 3) colours up to 255 and normals in the camera's axes."""
        halfway = self.lamp + np.array([0, 0, 1], np.float32)
        gloss = (normals @ (halfway / np.linalg.norm(halfway))).clip(0) ** 40
        light = 0.5 + 0.1 * normals[:, 1] + 0.52 * (normals @ self.lamp).clip(0)
        lit = colours * self.tint * light[:, None] + 55 * gloss[:, None]
        return lit.clip(0, 255).astype(np.uint8)

    def backdrop(self, rng: Random, radius: float) -> Image.Image:
        """A wall and a table, with the shadow of a toy that covers `radius`."""
        wall, table = (_pale(rng, rng.uniform(*span)) for span in ((0.8, 0.93), (0.62, 0.85)))
        image = Image.new("RGB", (SIDE, SIDE), wall)
        pen = ImageDraw.Draw(image)
        edge, slope = SIDE * rng.uniform(0.25, 0.5), rng.uniform(-14, 14)
        pen.polygon([(0, edge - slope), (SIDE, edge + slope), (SIDE, SIDE), (0, SIDE)], table)
        if rng.random() < 0.5:
            seam, gap = tuple(int(part * 0.9) for part in table), rng.randint(50, 90)
            for x in range(rng.randrange(gap), SIDE, gap):
                top = edge + slope * (2 * x / SIDE - 1)
                pen.line([(x, top), (x + (x - SIDE / 2) * 0.9, SIDE)], seam, 2)
        image = image.filter(ImageFilter.BoxBlur(1.5))
        image.paste((30, 26, 36), mask=self._shadow(radius))
        return image.resize((CANVAS, CANVAS), Image.Resampling.NEAREST)

    def _shadow(self, radius: float) -> Image.Image:
        mask = Image.linear_gradient("L").resize((SIDE, SIDE)).point(lambda value: value // 9)
        pen = ImageDraw.Draw(mask)
        for spread, drift, darkness in ((1.25, 0.4, 60), (1.0, 0.1, 125)):
            ring = self.project(circle(radius * spread, 0, 24))
            shift = -float(self.lamp[0]) * drift * self.scale
            pen.polygon([((x + shift) / 2, y / 2) for x, y in ring], darkness)
        return mask.filter(ImageFilter.GaussianBlur(8))


def rotation(axis: int, angle: float) -> np.ndarray:
    first, second = (axis + 1) % 3, (axis + 2) % 3
    matrix = np.eye(3, dtype=np.float32)
    matrix[first, first] = matrix[second, second] = math.cos(angle)
    matrix[second, first], matrix[first, second] = math.sin(angle), -math.sin(angle)
    return matrix


def circle(radius: float, height: float, corners: int) -> np.ndarray:
    angles = np.linspace(0, 2 * np.pi, corners, endpoint=False)
    return np.stack([radius * np.cos(angles), np.full(corners, height), radius * np.sin(angles)], 1)


def paint(hue: float, lightness: float, saturation: float) -> np.ndarray:
    return 255 * np.array(colorsys.hls_to_rgb(hue % 1, lightness, saturation), np.float32)


def _pale(rng: Random, lightness: float) -> tuple[int, ...]:
    hue = rng.choice((0.08, 0.1, 0.12, 0.3, 0.55, 0.6, 0.95))
    return tuple(int(part) for part in paint(hue, lightness, rng.uniform(0.08, 0.35)))
