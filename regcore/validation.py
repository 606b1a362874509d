"""Judge a model on rows that it was not fitted to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .bases import Basis, Columns, require_basis
from .fit import REFINABLE, reduce, solve
from .inputs import Array, penalties, vector, whole_number
from .model import Model
from .numerics.leave_one_out import predictions
from .numerics.nested import nested_errors
from .problem import prepare, rows
from .progress import progress
from .table import Table


def split(n_rows: int, shares: Sequence[float] = (0.8, 0.2), *, seed: int = 0) -> list[Array]:
    """The row numbers, shuffled and dealt into parts with these shares of the rows."""
    n_rows, parts = whole_number(n_rows, "n_rows", 2, 10**9), vector(shares, "shares")
    if parts.min() <= 0 or abs(parts.sum() - 1) > 1e-9:
        raise ValueError(f"shares must be positive and add up to 1, such as (0.8, 0.2): {shares}.")
    cuts = np.round(np.cumsum(parts[:-1]) * n_rows).astype(int)
    found = np.split(np.random.default_rng(seed).permutation(n_rows), cuts)
    if min(map(len, found)) == 0:
        raise ValueError(f"n_rows is {n_rows}: too few to give a row to each of shares {shares}.")
    return found


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation:
    mse: Array  # one for each basis; with a list of lams, a row for each basis
    best: Model
    best_basis: Basis | None
    folds: list[Array]  # the rows held out each time

    def __repr__(self) -> str:
        winner = f"{self.best_basis or 'the plain columns'} at λ = {self.best.lam:.3g}"
        return f"The best is {winner}, with a cross-validated MSE of {self.mse.min():.4g}"


def cross_validate(
    x: Any,
    y: Any,
    bases: Iterable[Basis | None] | Basis | None,
    *,
    lams: Any = 0.0,
    folds: int = 10,
    seed: int = 0,
    intercept: bool = True,
    sample_weight: Any = None,
    drop_missing: bool = False,
) -> CrossValidation:
    """Predict each fold from the others, for every basis and λ; refit the winner on all rows."""
    candidates = list(bases) if isinstance(bases, Iterable) else [bases]
    whole_number(len(candidates), "The number of bases", 1, 10_000)
    checked = [require_basis(basis or Columns()) for basis in candidates]
    table, y, dropped = rows(x, y, sample_weight, checked if drop_missing else None)
    for basis in checked[:1] if len(table.labels) == 1 else checked:
        for label in basis.columns(table):
            table.column(label)  # so that an error names the row as the caller numbers it
    if whole_number(folds, "folds", 2, 10**9) > len(y):
        raise ValueError(f"folds is {folds}, but x has only {len(y)} rows. Use fewer folds.")
    held_out, grid = (
        np.array_split(np.random.default_rng(seed).permutation(len(y)), folds),
        penalties(lams),
    )

    errors = nested_errors(table, y, checked, held_out) if intercept and not grid.any() else None
    if errors is None:
        errors = np.zeros((len(candidates), len(grid)))
        for fold in progress(held_out, "Folds"):
            errors += _fold_errors(table, y, fold, candidates, grid, intercept)
    total = len(y) if table.weights is None else table.weights.sum()
    mse = np.broadcast_to(errors, (len(candidates), len(grid))) / total

    winner, place = np.unravel_index(np.argmin(mse), mse.shape)
    problem = replace(prepare(table, y, candidates[winner], intercept), dropped=dropped)
    best = solve(problem, *reduce(problem, REFINABLE), float(grid[place]))
    return CrossValidation(mse if np.ndim(lams) else mse[:, 0], best, candidates[winner], held_out)


def _fold_errors(
    table: Table, y: Array, fold: Array, bases: list[Basis | None], lams: Array, intercept: bool
) -> Array:
    """The squared error on one fold, with everything learnt afresh from the other rows."""
    others = np.delete(np.arange(len(y)), fold)
    training, unseen = table.take(others), table.take(fold)
    weights = np.ones(len(fold)) if unseen.weights is None else unseen.weights
    errors = []
    for basis in bases:
        problem = prepare(training, y[others], basis, intercept)
        system, _ = reduce(problem)
        try:
            values = system.design.values(problem.basis.read(unseen))
        except ValueError as error:
            raise ValueError(
                f"In one fold: {error} A category with very few rows cannot be cross-validated: "
                "merge it with another, or list them all in rc.Indicators(categories=...)."
            ) from None
        errors.append(weights @ (predictions(system, values, lams) - y[fold, None]) ** 2)
    return np.array(errors)
