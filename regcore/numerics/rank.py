"""Which combinations of the weights the data determine, to within the rounding of the input."""

import numpy as np

from ..inputs import Array
from .blocks import lengths


def inverse_root(matrix: Array, lam: float = 0.0) -> Array:
    """W with W Wᵀ = (AᵀA + λ)⁻¹, from the QR factors of A with √λ I stacked under it."""
    if lam:
        matrix = np.vstack([np.sqrt(lam) * np.eye(matrix.shape[1]), matrix])
    if lam or np.tril(matrix, -1).any():
        matrix = np.linalg.qr(matrix, mode="r")
    return np.linalg.inv(matrix[: matrix.shape[1]])


def row_space(matrix: Array, noise: Array) -> tuple[Array | None, Array, Array]:
    """Orthonormal directions S (None for all), A S, and its inverse root.

    The smallest best weights lie along S. `noise` is how far rounding may have moved each column.
    """
    rows, width = matrix.shape
    with np.errstate(all="ignore"):
        if rows >= width:
            try:
                root = inverse_root(matrix)
                if np.square(root * noise[:, None]).sum() < 1:
                    return None, matrix, root
            except np.linalg.LinAlgError:
                pass
        elif rows and np.isfinite(sums := matrix @ matrix.T).all():
            squares, vectors = np.linalg.eigh(sums)
            if squares[0] > max(1e-4 * squares[-1], noise @ noise, 1e-280):
                sizes = np.sqrt(squares)
                return matrix.T @ (vectors / sizes), vectors * sizes, np.diag(1 / sizes)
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
    left, right, order = [], [], []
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
