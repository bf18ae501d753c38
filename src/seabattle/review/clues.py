"""What a shot is worth where a miss tells something too."""

import numpy as np
from numpy.typing import NDArray

_TINY = 1e-12


def worth(chances: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each cell, its chance of a hit plus roughly the bits that its answer would tell.

    A chart has no joint chances. So a clue's variance is Hájek's estimate for a total of fixed
    size, and its entropy that of an even spread with the same variance.
    """
    doubt = chances * (1 - chances)
    total = doubt.sum()
    if total < _TINY:
        return chances
    in_line = doubt.sum(axis=0) + doubt.sum(axis=1)[:, None] - 2 * doubt
    elsewhere = np.maximum(total - in_line - doubt, 0)
    variance = in_line * elsewhere / max(total - (doubt**2).sum() / total, _TINY)
    clue_bits = np.log2(1 + 12 * variance) / 2
    hit_bits = -sum(p * np.log2(np.maximum(p, _TINY)) for p in (chances, 1 - chances))
    return np.asarray(chances + hit_bits + (1 - chances) * clue_bits)
