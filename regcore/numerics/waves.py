"""Cosines and sines of many angles. numpy can work out several tangents at once, but not these."""

import numpy as np

from ..inputs import Array
from .blocks import AVX512


def wave_at(wave: np.ufunc, angle: Array) -> Array:
    """By the half-angle formulae, where those are quicker."""
    if not AVX512 or len(angle) < 2_000:
        return wave(angle)
    t = np.tan(angle / 2)
    return (2 * t if wave is np.sin else (1 - t) * (1 + t)) / (1 + t * t)
