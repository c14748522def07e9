"""Files of trained policies whose behaviour is known."""

import numpy as np

from policies.imitation.scorer import SHAPES, Scorer


def write_policy(file, love_of_doubt):
    """One that prefers the most doubtful photo, or, if this is negative, the least."""
    layers = [np.zeros(shape) for shape in SHAPES]
    layers[0][0, 0] = layers[1][0, 0] = 1  # Doubt is the first feature.
    layers[2][0, 0] = 1000 * love_of_doubt
    file.parent.mkdir(parents=True, exist_ok=True)
    Scorer(layers).save(file)
    return file
