"""Files of trained policies whose behaviour is known."""

import numpy as np

from policies.imitation.scorer import SHAPES, Scorer


def write_policy(file, gain):
    """One that expects this gain of every photo, so asks about any or about none."""
    layers = [np.zeros(shape) for shape in SHAPES]
    layers[-1][-1, 1] = gain
    file.parent.mkdir(parents=True, exist_ok=True)
    Scorer(layers).save(file)
    return file
