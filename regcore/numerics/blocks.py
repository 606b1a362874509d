"""Work through rows in pieces that stay in the processor's cache, without overflow."""

import numpy as np

from ..inputs import Array


def blocks(rows: int, width: int, cells: int = 40_000, least: int = 256) -> list[slice]:
    size = max(cells // max(width, 1), least)
    return [slice(start, start + size) for start in range(0, rows, size)]


def lengths(matrix: Array) -> Array:
    """The length of each column, even where its squares would overflow or vanish."""
    found = np.sqrt(np.einsum("ij,ij->j", matrix, matrix))
    if found.size and not 1e-140 < found.min() <= found.max() < 1e140:
        size = np.abs(matrix).max(axis=0, initial=1e-300)
        found = size * np.sqrt(np.square(matrix / size).sum(axis=0))
    return found


def length(vector: Array) -> float:
    return float(np.hypot.reduce(vector, initial=0.0))
