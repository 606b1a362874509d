"""Work through rows in pieces that stay in the processor's cache, without overflow."""

import math
from functools import lru_cache

import numpy as np

from ..inputs import Array

_INSTRUCTIONS = str(np.show_config("dicts").get("SIMD Extensions", {}).get("found"))
AVX512 = "AVX512" in _INSTRUCTIONS or "X86_V4" in _INSTRUCTIONS


def blocks(shape: tuple[int, ...], cells: int = 40_000, least: int = 256) -> list[slice]:
    """The rows of a table of this shape, about so many cells at a time."""
    size = max(cells // max(shape[1], 1), least)
    return [slice(start, start + size) for start in range(0, shape[0], size)]


@lru_cache(maxsize=8)
def below_diagonal(rows: int, width: int) -> Array:
    return np.tri(rows, width, -1, dtype=bool)


def upper(matrix: Array) -> Array:
    """The R of the QR factors, of one matrix or of a stack."""
    triangle = np.linalg.qr(matrix, mode="raw")[0].mT[..., : matrix.shape[-1], :]
    return np.where(below_diagonal(*triangle.shape[-2:]), 0.0, triangle)


def gram(block: Array) -> Array:
    """blockᵀ block."""
    half = block.shape[1] // 2
    if not (AVX512 and 1 <= half <= 20):
        return block.T @ block
    # With AVX-512, OpenBLAS has a quicker routine for small products, but not for symmetric ones.
    sums = np.empty((block.shape[1], block.shape[1]))
    sums[half:, half - 1 :] = block[:, half:].T @ block[:, half - 1 :]
    sums[:half] = block[:, :half].T @ block
    sums[half:, :half] = sums[:half, half:].T
    return sums


def lengths(matrix: Array) -> Array:
    """The length of each column, even where its squares would overflow or vanish."""
    if matrix.size < 300:
        return np.hypot.reduce(matrix, axis=0, initial=0.0)
    found = np.sqrt(np.einsum("ij,ij->j", matrix, matrix))
    listed = found.tolist()  # for a few numbers, Python's min and max are the quicker
    if not 1e-140 < min(listed) <= max(listed) < 1e140:
        unsure = ~((found > 1e-140) & (found < 1e140)) & matrix.any(axis=0)
        size = np.abs(matrix[:, unsure]).max(axis=0, initial=1e-300)
        found[unsure] = size * np.sqrt(np.square(matrix[:, unsure] / size).sum(axis=0))
    return found


def length(vector: Array) -> float:
    return math.hypot(*vector.tolist()) if len(vector) < 300 else float(lengths(vector[:, None])[0])


def prepend(first: object, rest: Array) -> Array:
    joined = np.empty((len(rest) + 1, *rest.shape[1:]), rest.dtype)
    joined[0], joined[1:] = first, rest
    return joined
