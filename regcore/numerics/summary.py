"""Any number of rows shrunk to a triangle R with the same sums: RᵀR = BᵀB, for B = [1 Z y]."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..inputs import Array
from .blocks import blocks, lengths


@dataclass(frozen=True, eq=False)
class Summary:
    triangle: Array
    shift: Array  # taken from the columns of [Z y] first, so that years and timestamps keep digits
    rows: int
    squared: bool = False  # made from the sums, which squares the condition number

    def shifted(self, shift: Array) -> Array:
        """The triangle for another shift. Only the row that holds the means changes."""
        triangle = self.triangle.copy()
        triangle[0, 1:] += triangle[0, 0] * (self.shift - shift)
        return triangle

    def changed(self, change: Array) -> "Summary":
        """The summary of the columns [1 Z] @ change."""
        triangle = self.shifted(shift := np.append(0 * self.shift[:-1], self.shift[-1]))
        triangle[:, :-1] = triangle[:, :-1] @ change
        return Summary(triangle, shift, self.rows)

    def merge(self, other: "Summary") -> "Summary":
        heavier = max(self, other, key=lambda summary: abs(summary.triangle[0, 0]))
        stacked = np.vstack([self.shifted(heavier.shift), other.shifted(heavier.shift)])
        return Summary(np.linalg.qr(stacked, mode="r"), heavier.shift, self.rows + other.rows)


def summarize(values: Array, y: Array, weights: Array | None, condition: float = 30) -> Summary:
    """By the sums if the columns' condition number is below `condition`, otherwise by QR."""
    rows, width = values.shape
    step = max(rows // 64, 1)
    sample = np.column_stack([values[::step], y[::step]])
    typical = sample[0] + (sample - sample[0]).mean(axis=0)  # exact for a constant column
    shift = typical if weights is None else np.append(weights @ values, weights @ y) / weights.sum()
    if rows > 2 * width and rows * width > 5000:
        if np.all(np.abs(shift[:-1]) < 2 * np.abs(sample - shift)[:, :-1].mean(axis=0)):
            shift[:-1] = 0  # near enough to zero already, which saves a copy
        with np.errstate(all="ignore"):
            triangle = _from_sums(values, y, weights, shift, condition)
        if triangle is not None:
            return Summary(triangle, shift, rows, squared=True)
    pieces = _pieces(values, y, weights, shift, blocks(rows, width, least=32 * width))
    triangles = [np.linalg.qr(piece, mode="r") for piece in pieces]
    if len(triangles) > 1:
        triangles = [np.linalg.qr(np.vstack(triangles), mode="r")]
    return Summary(triangles[0], shift, rows)


def _pieces(
    values: Array, y: Array, weights: Array | None, shift: Array, parts: list[slice]
) -> Iterator[Array]:
    """Blocks of B, shifted and weighted. Each overwrites the one before."""
    shape = len(y[parts[0]]), values.shape[1] + 2
    buffer = np.empty(shape, order="F" if values.flags.f_contiguous else "C")
    for part in parts:
        piece = buffer[: len(y[part])]
        piece[:, 0], piece[:, -1] = 1.0, y[part] - shift[-1]
        np.subtract(values[part], shift[:-1], out=piece[:, 1:-1])
        if weights is not None:
            piece *= np.sqrt(weights[part, None])
        yield piece


def _from_sums(
    values: Array, y: Array, weights: Array | None, shift: Array, condition: float
) -> Array | None:
    """The Cholesky factor of BᵀB, unless too many digits would be lost."""
    parts = blocks(*values.shape, least=2048)
    sums = np.zeros((len(shift) + 1, len(shift) + 1))
    if weights is None and not shift[:-1].any():
        ends = np.ones((2, len(y[parts[0]])))
        for part in parts:
            block, edge = values[part], ends[:, : len(y[part])]
            edge[1] = y[part] - shift[-1]
            sums[1:-1, 1:-1] += block.T @ block
            sums[:: len(shift), 1:-1] += edge @ block
            sums[:: len(shift), :: len(shift)] += edge @ edge.T
        sums[1:-1, 0] = sums[0, 1:-1]
    else:
        for piece in _pieces(values, y, weights, shift, parts):
            sums += piece.T @ piece
    size = np.sqrt(np.diag(sums))
    if not 1e-140 < size.min() <= size.max() < 1e140:
        return None
    try:
        lower = np.linalg.cholesky(sums[:-1, :-1])
    except np.linalg.LinAlgError:
        return None
    inverse = np.linalg.inv(lower.T)
    if not lengths(inverse.T * size[:-1]).max() < condition:
        return None
    triangle = np.zeros_like(sums)
    triangle[:-1, :-1], triangle[:-1, -1] = lower.T, sums[-1, :-1] @ inverse
    triangle[-1, -1] = np.sqrt(max(sums[-1, -1] - np.sum(triangle[:-1, -1] ** 2), 0))
    return triangle
