"""Which combinations of the weights the data determine, to within the rounding of the input."""

from contextlib import suppress

import numpy as np

from ..inputs import Array
from .blocks import length, lengths, upper


def inverse_root(matrix: Array, lam: float = 0.0) -> Array:
    """W with W Wᵀ = (AᵀA + λ)⁻¹, from the QR factors of A with √λ I stacked on it."""
    if lam:
        matrix = np.concatenate([np.sqrt(lam) * np.eye(matrix.shape[1]), matrix])
    if lam or matrix[np.tri(len(matrix), matrix.shape[1], -1, dtype=bool)].any():
        matrix = upper(matrix)
    return np.linalg.inv(matrix[: matrix.shape[1]])


def row_space(matrix: Array, noise: Array) -> tuple[Array | None, Array, Array]:
    """Orthonormal directions S (None for all), A S, and its inverse root.

    The smallest best weights lie along S. `noise` is how far rounding may have moved each column.
    """
    rows, width = matrix.shape
    with np.errstate(all="ignore"), suppress(np.linalg.LinAlgError):
        if rows >= width:
            root = inverse_root(matrix)
            if np.square(root * noise[:, None]).sum() < 1:
                return None, matrix, root
        elif rows:  # wide: if its rows are unlike one another, they are the directions
            lower = np.linalg.cholesky(matrix @ matrix.T)
            root = np.linalg.inv(lower)
            if max(lengths(lower).max() / 100, length(noise), 1e-140) * lengths(root).max() < 1:
                return matrix.T @ root.T, lower, root
    left, right, order = _independent(matrix, noise)
    directions = np.empty((width, len(right)))
    directions[order], triangle = np.linalg.qr(right[:, order].T)
    reduced = left @ triangle.T
    return directions, reduced, inverse_root(reduced)


def _independent(matrix: Array, noise: Array) -> tuple[Array, Array, list[int]]:
    """A = left @ right, by Gram-Schmidt on the longest column left; and the columns in order.

    A column is dropped the moment that only its noise is left. Kept, that noise could pass for
    a real column in smaller units.
    """
    rest, noise = matrix.copy(), noise.copy()
    left, right = [], []
    order: list[int] = []
    while len(order) < min(matrix.shape):
        sizes = lengths(rest)
        spent = sizes <= noise
        if spent.all():
            break
        pivot = int(np.where(spent, 0, sizes).argmax())
        shares = np.where(spent, 0, rest[:, pivot] / sizes[pivot] @ rest / sizes[pivot])
        left.append(rest[:, pivot].copy())
        right.append(shares)
        order.append(pivot)
        rest -= np.outer(left[-1], shares)
        rest[:, pivot] = 0
        noise = np.hypot(noise, shares * noise[pivot])
    rows, width = matrix.shape
    order += sorted(set(range(width)) - set(order))
    return np.reshape(left, (len(left), rows)).T, np.reshape(right, (len(left), width)), order
