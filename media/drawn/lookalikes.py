"""Cartoon animal faces, in any colour and at any tilt.

People go by the ears and the snout. An encoder is also swayed by the paint, the tilt and the
cloth underneath, which say nothing of the class, so it needs several examples of each.
"""

import math
from collections.abc import Callable
from random import Random

from PIL import Image, ImageDraw

from media.drawn.scene import CANVAS, paint

Colour = tuple[int, ...]
Point = tuple[float, float]

_DARK, _WHITE = (38, 30, 42), (255, 252, 244)
_PINK, _AMBER = (240, 150, 165), (245, 170, 40)


class _Brush:
    """Paints in the face's own axes: the head has radius 1, and y is up.

    Whatever is painted off centre is painted on both sides.
    """

    def __init__(self, image: Image.Image, rng: Random) -> None:
        self._pen = ImageDraw.Draw(image)
        self._centre = [CANVAS * rng.uniform(0.45, 0.55), CANVAS * rng.uniform(0.55, 0.62)]
        self._scale = CANVAS * rng.uniform(0.21, 0.255)
        self._tilt = rng.uniform(-0.55, 0.55)
        self._width = rng.uniform(0.92, 1.1)
        hue, saturation = rng.random(), rng.uniform(0.3, 0.7)
        self.fur = _colour(hue, rng.uniform(0.45, 0.66), saturation)
        self.pale = _colour(hue, 0.87, saturation)

    def shape(self, points: list[Point], colour: Colour) -> None:
        for side in (-1, 1):
            self._pen.polygon(self._placed(points, side), colour)
        self.line([*points, *points[:2]], 0.03)

    def oval(self, x: float, y: float, wide: float, tall: float, colour: Colour) -> None:
        turns = [step * math.tau / 48 for step in range(48)]
        self.shape([(x + wide * math.cos(t), y + tall * math.sin(t)) for t in turns], colour)

    def line(self, points: list[Point], width: float = 0.045) -> None:
        for side in (-1, 1):
            self._pen.line(self._placed(points, side), _DARK, round(width * self._scale), "curve")

    def head(self) -> None:
        self.oval(0, 0, 1, 0.92, self.fur)

    def eyes(self, x: float = 0.38, y: float = 0.2, size: float = 0.17) -> None:
        self.oval(x, y, size, size, _WHITE)
        self.oval(x, y, size * 0.5, size * 0.5, _DARK)

    def mouth(self, y: float) -> None:
        self.line([(0, y), (0, y - 0.16), (0.12, y - 0.24), (0.26, y - 0.17)])

    def whiskers(self) -> None:
        for drop in (-0.16, 0, 0.16):
            self.line([(0.42, -0.28 + drop / 3), (1.25, -0.28 + drop * 1.4)], 0.03)

    def _placed(self, points: list[Point], side: int) -> list[Point]:
        turn = self._scale * complex(math.cos(self._tilt), math.sin(self._tilt))
        placed = (complex(side * x * self._width, -y) * turn for x, y in points)
        return [(self._centre[0] + z.real, self._centre[1] + z.imag) for z in placed]


def _cat(brush: _Brush) -> None:
    brush.shape([(0.2, 0.8), (0.88, 1.42), (0.95, 0.25)], brush.fur)
    brush.shape([(0.45, 0.75), (0.78, 1.12), (0.82, 0.5)], _PINK)
    brush.head()
    brush.eyes()
    brush.shape([(-0.12, -0.1), (0.12, -0.1), (0, -0.26)], _PINK)
    brush.mouth(-0.26)
    brush.whiskers()


def _rabbit(brush: _Brush) -> None:
    brush.oval(0.38, 1.3, 0.25, 0.78, brush.fur)
    brush.oval(0.38, 1.3, 0.11, 0.58, _PINK)
    brush.head()
    brush.eyes()
    brush.shape([(0, -0.42), (0.14, -0.48), (0.14, -0.74), (0, -0.74)], _WHITE)
    brush.oval(0, -0.16, 0.12, 0.09, _PINK)
    brush.mouth(-0.25)


def _bear(brush: _Brush) -> None:
    brush.oval(0.7, 0.76, 0.31, 0.31, brush.fur)
    brush.oval(0.7, 0.76, 0.16, 0.16, brush.pale)
    brush.head()
    brush.eyes(size=0.13)
    brush.oval(0, -0.36, 0.44, 0.37, brush.pale)
    brush.oval(0, -0.2, 0.18, 0.12, _DARK)
    brush.mouth(-0.3)


def _mouse(brush: _Brush) -> None:
    brush.oval(0.88, 0.85, 0.62, 0.62, brush.fur)
    brush.oval(0.88, 0.85, 0.44, 0.44, _PINK)
    brush.head()
    brush.eyes(0.28, 0.1)
    brush.oval(0, -0.34, 0.13, 0.12, _DARK)
    brush.mouth(-0.42)
    brush.whiskers()


def _pig(brush: _Brush) -> None:
    brush.head()
    brush.shape([(0.35, 0.9), (1.0, 1.0), (0.92, 0.4)], brush.fur)
    brush.eyes(y=0.28, size=0.14)
    brush.oval(0, -0.28, 0.44, 0.32, _PINK)
    brush.oval(0.17, -0.28, 0.07, 0.12, _DARK)


def _owl(brush: _Brush) -> None:
    brush.shape([(0.3, 0.8), (0.95, 1.08), (0.88, 0.35)], brush.fur)
    brush.head()
    brush.oval(0.42, 0.12, 0.42, 0.42, brush.pale)
    brush.eyes(0.42, 0.12, 0.27)
    brush.shape([(0, -0.05), (0.17, -0.24), (0, -0.66), (-0.17, -0.24)], _AMBER)


def _frog(brush: _Brush) -> None:
    brush.oval(0.52, 0.8, 0.38, 0.38, brush.fur)
    brush.head()
    brush.eyes(0.52, 0.82, 0.26)
    brush.oval(0.12, 0.16, 0.03, 0.03, _DARK)
    brush.line([(0, -0.42), (0.28, -0.38), (0.54, -0.26), (0.76, -0.05)], 0.06)


def _dog(brush: _Brush) -> None:
    brush.head()
    brush.oval(0.98, 0.02, 0.28, 0.7, tuple(part * 6 // 10 for part in brush.fur))
    brush.eyes(0.34)
    brush.oval(0, -0.66, 0.15, 0.24, _PINK)
    brush.oval(0, -0.3, 0.36, 0.28, brush.pale)
    brush.oval(0, -0.16, 0.17, 0.12, _DARK)
    brush.mouth(-0.26)


FACES: dict[str, Callable[[_Brush], None]] = {
    "bear": _bear,
    "cat": _cat,
    "dog": _dog,
    "frog": _frog,
    "mouse": _mouse,
    "owl": _owl,
    "pig": _pig,
    "rabbit": _rabbit,
}


def draw_face(animal: str, rng: Random) -> Image.Image:
    image = _cloth(rng)
    FACES[animal](_Brush(image, rng))
    return image


def _cloth(rng: Random) -> Image.Image:
    """Plain, striped, checked or dotted, and always paler than a face."""
    hue, saturation = rng.random(), rng.uniform(0.15, 0.5)
    image = Image.new("RGB", (CANVAS, CANVAS), _colour(hue, 0.92, saturation))
    pen, ink = ImageDraw.Draw(image), _colour(hue, rng.uniform(0.83, 0.88), saturation)
    weave, gap = rng.choice(("plain", "stripes", "checks", "dots")), rng.randint(70, 140)
    steps = range(-rng.randrange(gap), CANVAS, gap)
    for x in steps:
        if weave in ("stripes", "checks"):
            pen.line([(x, 0), (x, CANVAS)], ink, gap // 4)
        if weave == "checks":
            pen.line([(0, x), (CANVAS, x)], ink, gap // 4)
        if weave == "dots":
            for y in steps:
                pen.circle((x, y), gap / 5, ink)
    return image


def _colour(hue: float, lightness: float, saturation: float) -> Colour:
    return tuple(int(part) for part in paint(hue, lightness, saturation))
