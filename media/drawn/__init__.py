"""Pictures of toys, so that Tutee can be tried, and tested, with no photos at hand."""

from random import Random

from PIL import Image

from media.drawn.blocks import BLOCKS, draw_block
from media.drawn.creatures import CREATURES, draw_creature

__all__ = ["BLOCKS", "CLASSES", "CREATURES", "draw"]

CLASSES = (*BLOCKS, *CREATURES)


def draw(class_name: str, seed: int) -> Image.Image:
    """One of `CLASSES`, in the pose, light and surroundings that `seed` picks."""
    rng = Random(f"{class_name} {seed}")
    if class_name in BLOCKS:
        return draw_block(BLOCKS[class_name], rng).reduce(2)
    if class_name in CREATURES:
        return draw_creature(CREATURES[class_name], rng).reduce(2)
    raise ValueError(f"Cannot draw {class_name!r}; the classes are {', '.join(CLASSES)}.")
