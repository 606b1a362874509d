"""A fitted function, kept in the form that loses no digits: level + (Z − center) v."""

from dataclasses import dataclass

import numpy as np

from ..inputs import Array
from ..table import Table
from .blocks import blocks, lengths, prepend
from .design import Design
from .offsets import OffsetDesign
from .refine import Solution
from .ridge import System
from .two_float import TOO_LARGE, to_decimals, two_sum


@dataclass(frozen=True, eq=False)
class Predictor:
    design: Design
    level: float
    center: Array
    v: Array
    spread: Array  # the standard deviation of each column of Z

    def __call__(self, table: Table) -> Array:
        values = self.design.values(table)
        if np.all(np.abs(self.center) <= 100 * self.spread):
            return values @ self.v + (self.level - self.center @ self.v)
        pieces = [(values[part] - self.center) @ self.v for part in blocks(values.shape)]
        return np.concatenate(pieces) + self.level


def finish(system: System, solution: Solution) -> tuple[Array, Predictor]:
    """(b, w_1, ..., w_K) and the predictor."""
    with system.design.precision(), np.errstate(all="ignore"):
        summary, means = system.summary, system.exact_means
        v, weights = system.design.spread(solution.u)
        theta = prepend(means[-1] + solution.lift - means[:-1] @ v, weights).astype(float)
        slopes = theta[1:].copy() if weights is solution.u else v[1:].astype(float)
    if not (np.isfinite(theta).all() and np.isfinite(slopes).all()):
        raise ValueError(TOO_LARGE)
    theta[np.abs(theta) < solution.floor] = 0.0
    level = float(v[0])
    if system.design.intercept:  # the centre is the means, rounded
        rounded_away = two_sum(summary.shift[:-1], system.offset[:-1])[1]
        level = float(means[-1]) + float(solution.lift) - rounded_away @ slopes
    center = system.means[:-1]
    if isinstance(design := system.design, OffsetDesign):
        with design.precision():
            center, level = design.origin, float(to_decimals(design.origin) @ weights)
    spread = lengths(summary.triangle[1:, 1:-1]) / system.sizes[0]
    return theta, Predictor(design, level, center, slopes, spread)
