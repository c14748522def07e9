from functools import cache

import pytest

from learner import load_encoder
from media import draw


@pytest.fixture(scope="session")
def encoder():
    return load_encoder("dinov2")


@pytest.fixture(scope="session")
def seen(encoder):
    """The `light` vector of a drawn picture."""
    return cache(lambda name, seed: encoder.encode([draw(name, seed)])[0])
