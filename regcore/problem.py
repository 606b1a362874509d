"""The first step of every solver: check the rows and learn the features."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .bases import Basis, Columns, require_basis
from .features import Features
from .inputs import Array, number, paired
from .table import Table, as_table


@dataclass(frozen=True, eq=False)
class Problem:
    table: Table
    y: Array
    basis: Features
    intercept: bool
    dropped: int = 0

    def with_ones(self) -> Array:
        """The features, after a column of ones whose weight is the bias."""
        values = self.basis.values(self.table)
        return np.column_stack([np.ones(len(values)), values]) if self.intercept else values


def rows(
    x: Any, y: Any, sample_weight: Any = None, complete_in: list[Basis] | None = None
) -> tuple[Table, Array, int]:
    """x and y checked, and the number of rows left out for a gap in a column of `complete_in`."""
    table = as_table(x)
    y = paired(y, "y", x, "x", len(table), gaps=complete_in is not None)
    keep, dropped = None, 0
    if complete_in is not None:
        used = [table.positions[label] for basis in complete_in for label in basis.columns(table)]
        keep = ~(np.isnan(y) | np.isnan(table.values[:, used]).any(axis=1))
        dropped = int(np.sum(~keep))
        paired(np.where(keep, y, 0), "y", x, "x", len(table))  # infinity is not a gap
    if sample_weight is not None:
        weights = paired(sample_weight, "sample_weight", x, "x", len(table))
        number(weights.min(), f"sample_weight in row {weights.argmin()}")
        table = replace(table, weights=weights)
        keep = weights > 0 if keep is None else keep & (weights > 0)
    if keep is None or keep.all():
        return table, y, 0
    if not keep.any():
        raise ValueError("No rows are left: each has a missing value or a sample_weight of zero.")
    return table.take(keep), y[keep], dropped


def learn(table: Table, basis: Basis | Features | None, intercept: bool) -> Features:
    if isinstance(basis, Features):
        return basis
    if basis is not None:
        return require_basis(basis).learn(table)
    # With no bias to stand in for it, the first category needs its own feature.
    return Features(table, Columns().features(table, intercept) if table.levels else None)


def prepare(
    x: Any,
    y: Any,
    basis: Basis | Features | None,
    intercept: bool,
    sample_weight: Any = None,
    drop_missing: bool = False,
) -> Problem:
    complete_in = None
    if drop_missing:
        learnt = isinstance(basis, Features)
        complete_in = [Columns(*basis.columns) if learnt else require_basis(basis or Columns())]  # type: ignore[union-attr]
    table, y, dropped = rows(x, y, sample_weight, complete_in)
    features = learn(table, basis, intercept)
    if not len(features) and not intercept:
        raise ValueError("There is nothing to fit: basis has no features, and intercept is False.")
    table = replace(features.read(table), weights=table.weights) if basis is not None else table
    return Problem(table, y, features, bool(intercept), dropped)
