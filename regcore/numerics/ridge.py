"""The small problem that a summary leaves: make |A u − z|² + λ |u|² least."""

from collections.abc import Iterator
from decimal import Decimal

import numpy as np

from ..inputs import Array
from ..table import EPSILON
from .blocks import lengths
from .design import Design
from .rank import inverse_root, row_space
from .summary import Summary
from .two_float import to_decimals


class System:
    def __init__(self, design: Design, summary: Summary) -> None:
        self.design, self.summary = design, summary
        raw = summary.shifted(np.zeros_like(summary.shift))
        self.total_weight = raw[0, 0] ** 2
        # The free bias makes the fit pass through the means, which takes up the first row.
        self.offset = summary.triangle[0, 1:] / raw[0, 0]
        self.means = summary.shift + self.offset if design.intercept else 0 * self.offset
        matrix, self.target = raw[design.intercept :, :-1], raw[design.intercept :, -1]
        arithmetic = 8 * EPSILON * np.sqrt(matrix.shape[1]) * lengths(summary.triangle[:, :-1])
        noise = arithmetic + np.append(0, design.rounding() * lengths(raw[:, 1:-1]))
        noise[1:] += design.blur * abs(raw[0, 0])
        self.mixing = design.mixing()
        if self.mixing is None:
            self.columns, noise = matrix[:, 1:], noise[1:]
        else:
            to_v = self.mixing[0][design.intercept :]
            self.columns = matrix[:, design.intercept :] @ to_v
            noise = lengths(noise[design.intercept :, None] * to_v)
        self.directions, self.matrix, self._root = row_space(self.columns, noise)
        self.rank = self.matrix.shape[1] + design.intercept

    def lift(self, reduced: Array) -> Array:
        return reduced if self.directions is None else self.directions @ reduced

    def root(self, lam: float) -> Array:
        return inverse_root(self.matrix, lam) if lam else self._root

    def solve(self, lam: float) -> tuple[Array, Array]:
        """u, and W such that W Wᵀ inverts the normal equations."""
        root, reduced = self.root(lam), np.zeros(self.matrix.shape[1])
        whitened = self.matrix @ root
        for _ in range(3):  # the inverse is not exact, so solve again for what is left over
            left = self.target - self.matrix @ reduced
            reduced = reduced + root @ (left @ whitened - (lam * reduced) @ root)
        return self.lift(reduced), self.lift(root)

    def spectra(self, lams: Array) -> Iterator[tuple[Array, Array, Array, Array]]:
        """Directions P that make both AᵀA and the penalty diagonal, so any λ is a division.

        Yields the places in `lams` that it serves, P, the lengths of A P's columns, and A P.
        One P is accurate over ten powers of ten in λ, whatever the units of the columns.
        """
        todo = np.ones(len(lams), dtype=bool)
        while todo.any():
            anchor = lams[todo].max() / 100
            served = todo & (lams >= anchor * 1e-8) & ((lams > 0) | (anchor == 0))
            root = self.root(anchor)
            _, sizes, turn = np.linalg.svd(self.matrix @ root, full_matrices=False)
            directions, flat = root @ turn.T, sizes > 0.7
            # Where the data swamp the penalty the sizes all round to 1: let the penalty decide.
            turn = np.linalg.svd(directions[:, flat], full_matrices=False)[2]
            directions[:, flat] = directions[:, flat] @ turn.T
            image = self.matrix @ directions
            yield np.flatnonzero(served), self.lift(directions), lengths(image), image
            todo &= ~served

    def on_columns(self, u: Array) -> Array:
        """The weights on Z for each column of u."""
        return u if self.mixing is None else self.mixing[0][1:] @ u

    def centered(self, values: Array, u: Array) -> Array:
        """Rows of Z times the weights u, measured from the point that the fit passes through."""
        if not self.design.intercept:
            return values @ self.on_columns(u) + (
                0 if self.mixing is None else self.mixing[0][0] @ u
            )
        v = self.on_columns(u)
        return (values - self.summary.shift[:-1]) @ v - self.offset[:-1] @ v

    def reported(self, u: Array) -> Array:
        """How the bias (first) and the raw weights move with each column of u."""
        constant, weights = (
            (0, u) if self.mixing is None else (self.mixing[0][0] @ u, self.mixing[1] @ u)
        )
        bias = -(self.means[:-1] @ self.on_columns(u) + constant) * self.design.intercept
        return np.vstack([bias, weights])

    def exact_means(self) -> Array:
        """The means of [1 Z y] in decimals, or zeros if there is no bias."""
        means = to_decimals(self.summary.shift) + to_decimals(self.offset)
        return np.append(Decimal(1), means) * self.design.intercept
