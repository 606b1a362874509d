"""Any number of rows shrunk to a triangle R with the same sums: RᵀR = BᵀB, for B = [1 Z y]."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..inputs import Array
from ..table import EPSILON
from .blocks import blocks, gram, length, lengths, upper

FEW_CELLS = 5_000  # up to here, QR is as quick as the sums
REFINABLE = 1e5  # up to this condition number, refining wins back what the sums lose
ROUGH_WIDTH, ROUGH_ROWS = 100, 20_000  # from here, sums in float32 save more than refining costs


@dataclass(frozen=True, eq=False)
class Summary:
    triangle: Array  # in its first column, only the top entry is not zero
    shift: Array  # taken from the columns of [Z y] first, so that years and timestamps keep digits
    rows: int
    squared: bool = False  # made straight from the sums, which squares the condition number
    epsilon: float = EPSILON  # of the arithmetic that made it

    def shifted(self, shift: Array | float = 0.0) -> Array:
        """The triangle for another shift. Only the row that holds the means changes."""
        triangle = self.triangle.copy()
        triangle[0, 1:] += triangle[0, 0] * (self.shift - shift)
        return triangle

    def changed(self, change: Array) -> "Summary":
        """The summary of the columns [1 Z] @ change."""
        triangle = self.shifted(shift := np.append(0 * self.shift[:-1], self.shift[-1]))
        triangle[:, :-1] = triangle[:, :-1] @ change
        return Summary(triangle, shift, self.rows)


def merge(*summaries: Summary) -> Summary:
    """The summary of all their rows: stack the triangles, and take the QR factors again."""
    shift = max(summaries, key=lambda summary: abs(summary.triangle[0, 0])).shift
    stacked = np.concatenate([summary.shifted(shift) for summary in summaries])
    return Summary(_triangle(stacked), shift, sum(summary.rows for summary in summaries))


def summarize(values: Array, y: Array, weights: Array | None, condition: float = 30) -> Summary:
    """Straight from the sums if the columns' condition number is below `condition`."""
    rows, width = values.shape
    sample = np.concatenate([values[:: rows // 64 + 1], y[:: rows // 64 + 1, None]], axis=1)
    if weights is None:
        shift = sample[0] + (sample - sample[0]).sum(axis=0) / len(sample)  # exact if constant
    else:
        shares = weights / weights.sum()
        shift = np.append(shares @ values, shares @ y)
    if rows > 2 * width and rows * width > FEW_CELLS:
        if (np.abs(shift) <= 2 * np.abs(sample - shift).mean(axis=0))[:-1].all():
            shift[:-1] = 0  # near enough to zero already, which saves a copy
        with np.errstate(all="ignore"):
            large = width >= ROUGH_WIDTH and rows >= max(ROUGH_ROWS, 20 * width)
            rough = large and condition == REFINABLE and _roughly(values, y, weights, shift)
            if summary := rough or _from_sums(values, y, weights, shift, condition):
                return summary
    triangles = [_triangle(piece) for piece in _pieces(values, y, weights, shift)]
    return Summary(_triangle(np.vstack(triangles)) if triangles[1:] else triangles[0], shift, rows)


def _triangle(rows: Array) -> Array:
    if 2 * len(rows) > rows.shape[1]:
        return upper(rows)
    # So few rows cannot shrink. One reflection gathers the first column into its top entry.
    mirror = rows[:, 0] / (size := np.copysign(length(rows[:, 0]), rows[0, 0]))
    mirror[0] += 1
    reflected = np.outer(mirror, -mirror @ rows / mirror[0])
    reflected += rows
    reflected[0, 0], reflected[1:, 0] = -size, 0.0
    return reflected


def _parts(values: Array) -> list[slice]:
    return blocks(values.shape, cells=36_000, least=12 * values.shape[1] + 1)


def _pieces(
    values: Array, y: Array, weights: Array | None, shift: Array, kind: type = float
) -> Iterator[Array]:
    """Blocks of B, shifted and weighted. Each overwrites the one before."""
    parts, shifted = _parts(values), shift[:-1].any()
    shape = len(y[parts[0]]), values.shape[1] + 2
    buffer = np.empty(shape, kind, order="F" if values.strides[0] <= values.strides[1] else "C")
    for part in parts:
        piece = buffer[: len(y[part])]
        piece[:, 0], piece[:, -1] = 1.0, y[part] - shift[-1]
        if shifted:
            np.subtract(values[part], shift[:-1], out=piece[:, 1:-1])
        else:
            piece[:, 1:-1] = values[part]
        if weights is not None:
            piece *= np.sqrt(weights[part, None])
        yield piece


def _sums(values: Array, y: Array, weights: Array | None, shift: Array) -> Array:
    """BᵀB."""
    sums = np.zeros((len(shift) + 1, len(shift) + 1))
    if weights is not None or shift[:-1].any() or len(shift) > ROUGH_WIDTH:
        return sum((gram(piece) for piece in _pieces(values, y, weights, shift)), sums)
    parts, ends = _parts(values), slice(None, None, len(shift))
    buffer = np.ones((2, len(y[parts[0]])))
    for part in parts:
        block, edge = values[part], buffer[:, : len(y[part])]
        np.subtract(y[part], shift[-1], out=edge[1])
        sums[1:-1, 1:-1] += gram(block)
        sums[ends, 1:-1] += edge @ block
        sums[ends, -1] += edge @ edge[1]
    sums[0, 0] = len(y)
    sums[:, 0] = sums[0]
    sums[:, -1] = sums[-1]
    return sums


def _from_sums(
    values: Array, y: Array, weights: Array | None, shift: Array, condition: float
) -> Summary | None:
    """R as the Cholesky factor of BᵀB, unless the sums are past the range of floats."""
    sums = _sums(values, y, weights, shift)
    size = np.sqrt(np.diag(sums))
    faint = size[1:-1] < 1e-140
    if not (size.max() < 1e140 and min(size[0], size[-1]) > 1e-140):
        return None
    if faint.any() and (values[:, faint] != shift[:-1][faint]).any():
        return None
    if (factor := cholesky(sums[:-1, :-1])) is not None:
        inverse = np.linalg.inv(factor)
        if lengths(inverse.T * size[:-1]).max() < condition:
            return Summary(_bordered(sums, factor, inverse), shift, len(y), squared=True)
    # Turned by these sums' eigenvectors, the columns are so unlike that their sums lose nothing.
    scale = np.where(size > 0, 1 / size, 0)[:, None]
    turn = np.linalg.eigh(sums * scale * scale.T)[1]
    sums, change = EPSILON**2 * np.eye(len(sums)), turn * scale
    for piece in _pieces(values, y, weights, shift):
        sums += gram(piece @ change)
    factor = cholesky(sums)
    return None if factor is None else Summary(_triangle(factor @ turn.T * size), shift, len(y))


def _bordered(sums: Array, factor: Array, inverse: Array) -> Array:
    """The factor of the sums of [1 Z], with the column for y added."""
    triangle = np.zeros_like(sums)
    triangle[:-1, :-1], triangle[:-1, -1] = factor, sums[-1, :-1] @ inverse
    triangle[-1, -1] = np.sqrt(max(sums[-1, -1] - np.sum(triangle[:-1, -1] ** 2), 0))
    return triangle


def _roughly(values: Array, y: Array, weights: Array | None, shift: Array) -> Summary | None:
    """From sums in float32, if the columns are so unlike that refining will soon mend them."""
    for step in len(y) // (4 * len(shift)), 1:  # a sample first, to give up cheaply
        shares = None if weights is None else weights[::step]
        sums = np.zeros((len(shift) + 1, len(shift) + 1))
        for piece in _pieces(values[::step], y[::step], shares, shift, np.float32):
            sums += piece.T @ piece
        squares = np.diag(sums)
        if not (squares.min() > 1e-20 and squares.max() < 1e30):
            return None
        if cholesky(sums[:-1, :-1] - np.diag(squares[:-1]) / 25) is None:
            return None
    factor = np.linalg.cholesky(sums[:-1, :-1]).T
    triangle = _bordered(sums, factor, np.linalg.inv(factor))
    return Summary(triangle, shift, len(y), squared=True, epsilon=2.0**-23)


def cholesky(sums: Array) -> Array | None:
    """The triangle R with RᵀR = sums, if rounding has left one."""
    try:
        return np.linalg.cholesky(sums).T
    except np.linalg.LinAlgError:
        return None
