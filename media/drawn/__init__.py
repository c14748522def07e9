"""Drawn pictures, so that Tutee can be tried, tested and studied with no photos at hand."""

from random import Random

from PIL import Image

from media.drawn.blocks import BLOCKS, draw_block
from media.drawn.creatures import CREATURES, draw_creature
from media.drawn.lookalikes import FACES, draw_face

__all__ = ["BLOCKS", "CLASSES", "CREATURES", "GALLERIES", "draw"]

CLASSES = (*BLOCKS, *CREATURES)
#: The built-in galleries, with how many pictures each class has.
GALLERIES = {"toys": dict.fromkeys(CLASSES, 12), "lookalikes": dict.fromkeys(FACES, 30)}


def draw(class_name: str, seed: int) -> Image.Image:
    """A class of `GALLERIES`, in the pose, light and surroundings that `seed` picks."""
    rng = Random(f"{class_name} {seed}")
    if class_name in BLOCKS:
        return draw_block(BLOCKS[class_name], rng).reduce(2)
    if class_name in CREATURES:
        return draw_creature(CREATURES[class_name], rng).reduce(2)
    if class_name in FACES:
        return draw_face(class_name, rng).reduce(2)
    known = ", ".join((*CLASSES, *FACES))
    raise ValueError(f"Cannot draw {class_name!r}; the classes are {known}.")
