"""A fixed linear map that makes an encoder's cosines say more about what a thing is."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Lens:
    """Removes what all photos share, and damps the axes along which photos of one thing differ.

    Those axes carry pose, light and background. This is whitening by the within-class covariance,
    cut to its largest axes so that it is small to ship and quick to apply.
    """

    centre: np.ndarray  # (dimensions,)
    axes: np.ndarray  # (rank, dimensions), orthonormal
    damping: np.ndarray  # (rank,): the share to remove along each axis

    @classmethod
    def centred_on(cls, vectors: np.ndarray) -> "Lens":
        """A lens that only removes what these vectors share. It needs no names."""
        # A little is left in, or a pile of identical vectors would vanish.
        centre = 0.999 * _unit(np.asarray(vectors, np.float32)).mean(axis=0)
        return cls(centre, np.zeros((0, len(centre)), np.float32), np.zeros(0, np.float32))

    def focus(self, vectors: np.ndarray) -> np.ndarray:
        """Map one vector, or rows of them, to unit vectors."""
        vectors = np.asarray(vectors, np.float32)
        if vectors.shape[-1:] != self.centre.shape:
            raise ValueError(
                f"This preset takes vectors of {len(self.centre)} numbers, not an array of "
                f"{vectors.shape}. Were the photos encoded for another preset?"
            )
        centred = _unit(vectors) - self.centre
        return _unit(centred - (centred @ self.axes.T * self.damping) @ self.axes)


def _unit(vectors: np.ndarray) -> np.ndarray:
    lengths = np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None]
    if not all(0 < length < np.inf for length in lengths.ravel().tolist()):
        raise ValueError("A photo's vector must be finite and not zero.")
    return vectors / lengths
