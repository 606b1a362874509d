"""A fitted function, kept in the form that loses no digits: level + (Z − center) v."""

from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from ..inputs import Array
from ..table import Table
from .blocks import blocks, lengths
from .design import Design
from .ridge import System
from .two_float import to_decimals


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
        pieces = [(values[part] - self.center) @ self.v for part in blocks(*values.shape)]
        return np.concatenate(pieces) + self.level


def finish(system: System, u: Array, lift: Decimal = Decimal(0)) -> tuple[float, Array, Predictor]:
    """The bias, the raw weights and the predictor, from u in decimals."""
    summary, means = system.summary, system.exact_means()
    v, weights = system.design.spread(u)
    bias = means[-1] + lift - means[:-1] @ v
    level = bias + v[0] + to_decimals(center := system.means[:-1]) @ v[1:]
    spread = lengths(summary.triangle[1:, 1:-1]) / abs(summary.triangle[0, 0])
    predictor = Predictor(system.design, float(level), center, v[1:].astype(float), spread)
    return float(bias), weights.astype(float), predictor
