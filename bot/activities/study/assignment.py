"""Which arms a participant meets, in which order, and with which classes.

A study has numbered places. Each block of places holds every cell of the design once, in an order
that the seed fixes, and a newcomer takes the lowest free place. So whoever drops out is replaced
by someone in the same cell.
"""

from random import Random
from typing import NamedTuple

from bot.activities.study.design import Design


class Sitting(NamedTuple):
    arm: str
    #: An index into the design's class sets. None for a free choice.
    class_set: int | None


Cell = tuple[Sitting, ...]


def cells(design: Design) -> list[list[Cell]]:
    """Every cell, in groups that each hold every order once."""
    names, sets = [arm.name for arm in design.arms], len(design.class_sets)
    orders = _orders(len(names)) if design.design == "within" else [[n] for n in range(len(names))]
    return [
        [
            tuple(
                Sitting(names[arm], (first + position) % sets if sets else None)
                for position, arm in enumerate(order)
            )
            for order in orders
        ]
        for first in range(sets or 1)
    ]


def cell_at(design: Design, place: int) -> Cell:
    """Groups stay whole within a block, so that the arms are even before the block is full."""
    groups = cells(design)
    block, index = divmod(place, len(groups) * len(groups[0]))
    rng = Random(f"{design.seed} {block}")
    rng.shuffle(groups)
    return [cell for group in groups for cell in rng.sample(group, len(group))][index]


def _orders(arms: int) -> list[list[int]]:
    """A Williams square: each arm takes each position, and follows each other, equally often."""
    first = [(step + 1) // 2 if step % 2 else -step // 2 for step in range(arms)]
    square = [[(arm + shift) % arms for arm in first] for shift in range(arms)]
    return square + [order[::-1] for order in square] if arms % 2 and arms > 1 else square
