"""Estimates of the round-off in the bias and in each weight, which decide how hard to refine."""

from functools import cached_property

import numpy as np

from ..inputs import Array
from ..table import EPSILON
from .blocks import length, lengths, prepend
from .polynomial_design import PolynomialDesign
from .ridge import System

TOLERANCE = 2e-13  # the relative error that a weight may keep


class Doubt:
    def __init__(self, system: System, values: Array, u: Array, root: Array) -> None:
        self.system, self.values, self.u = system, values, u
        self.mixed = isinstance(system.design, PolynomialDesign)
        self.sizes = lengths(system.columns)
        self.scale = length(self.sizes * u) + length(system.target)  # of what rounding acts on
        self.moves, self.magnified = system.reported(root), root.T * self.sizes
        self.reach = lengths(self.moves.T)  # how far each moves when y moves by 1
        condition = length(lengths(self.magnified))
        # The share of the error that one pass leaves.
        self.shrink = min(4 * EPSILON * condition ** (1 + system.summary.squared), 0.5)
        found = system.reported(u)
        found[0] += system.means[-1]
        self.found = np.abs(found)

    @cached_property
    def misfit(self) -> float:
        return length(self.system.target - self.system.columns @ self.u)

    @cached_property
    def sway(self) -> Array:
        """How far each moves when the sums, with the columns scaled to length 1, move by 1."""
        if len(self.u) > 2 * len(self.magnified):  # wide, so that the product would be huge
            return self.reach * lengths(self.magnified.T).max(initial=0)
        return lengths((self.moves @ self.magnified).T)

    def allowed(self) -> Array:
        """A weight that is smaller than noise alone would make it is measured against that."""
        if self.mixed:
            return TOLERANCE * self.found
        noise = self.misfit / self.system.summary.rows**0.5
        return TOLERANCE * np.fmax(self.found, noise / prepend(self.system.sizes[0], self.sizes))

    def unrefined(self) -> Array:
        copies = min(len(self.values), 30_000) * self._averaged**2  # of each row, in one long sum
        return 4 * EPSILON * self.sway * self.scale * max(copies, 1) ** 0.5

    def after_plain_passes(self, scale: float, misfit: float) -> Array:
        """For passes whose products have this scale, and leave misses of this length."""
        rounded = self.reach * scale * (1.0 if self.mixed else self._averaged)
        return EPSILON * (rounded + self.sway * misfit * self._averaged)

    @cached_property
    def _averaged(self) -> float:
        """The rounding of different rows averages out. That of equal rows does not."""
        sample = self.values[:: len(self.values) // 1024 + 1] @ self.system.design.to_v(self.u)[1]
        repeats = np.count_nonzero(np.diff(np.sort(sample)) == 0)
        different = (len(sample) - repeats) * len(sample) / (2 * repeats) if repeats else np.inf
        return min(len(self.values), different) ** -0.5
