"""The solver to trust. It makes L = Σ (ŷ − y)² + λ Σ w² least; numerics/ says how."""

import warnings
from decimal import Decimal
from typing import Any

import numpy as np

from .bases import Basis
from .inputs import Array, number
from .model import Model, RankWarning
from .numerics.blocks import lengths
from .numerics.design import choose_design
from .numerics.predictor import finish
from .numerics.refine import refine
from .numerics.ridge import System
from .numerics.summary import summarize
from .problem import Problem, prepare

REFINABLE = 1e5  # up to this condition number, refining wins back what the sums lose


def fit(
    x: Any,
    y: Any,
    basis: Basis | None = None,
    *,
    lam: float = 0.0,
    intercept: bool = True,
    sample_weight: Any = None,
    drop_missing: bool = False,
) -> Model:
    """The least-squares model, with a ridge penalty `lam` on the weights but not the bias."""
    lam = number(lam, "lam")
    problem = prepare(x, y, basis, intercept, sample_weight, drop_missing)
    return solve(problem, *reduce(problem, REFINABLE), lam)


def reduce(problem: Problem, condition: float = 30) -> tuple[System, Array]:
    """The rows shrunk to a small system, and the safe columns that it was made from."""
    design = choose_design(problem.basis, problem.table, problem.intercept)
    values = design.values(problem.table)
    return System(design, summarize(values, problem.y, problem.table.weights, condition)), values


def solve(problem: Problem, system: System, values: Array, lam: float) -> Model:
    with system.design.precision(), np.errstate(all="ignore"):
        return conclude(system, lam, *refine(system, problem, values, lam), problem.dropped)


def conclude(system: System, lam: float, u: Array, lift: Decimal, dropped: int = 0) -> Model:
    design = system.design
    bias, weights, predictor = finish(system, u, lift)
    if not np.isfinite(predictor.v).all():
        raise ValueError("The weights are too large for a computer's numbers. Rescale x or y.")
    if lam == 0 and (cause := undetermined(system)):
        advice = "Of the equally good fits, this one has the smallest weights."
        warnings.warn(f"{cause} {advice}", RankWarning, stacklevel=4)
    return Model(
        bias, weights, design.basis, system.rank, lam, design.intercept, dropped, predictor
    )


def undetermined(system: System) -> str:
    """Why the data do not determine every weight, or nothing if they do."""
    basis, rows = system.design.basis, system.summary.rows
    wanted = len(basis) + system.design.intercept
    if system.rank == wanted:
        return ""
    start = f"The data determine only {system.rank} of the {wanted} parameters:"
    if rows < wanted:
        return f"{start} there are fewer rows ({rows}) than parameters."
    # A feature is in no dependency if its own direction lies wholly among the determined ones.
    determined = lengths(system.reported(system.lift(np.eye(system.matrix.shape[1])))[1:].T)
    constant = determined < 1e-8
    involved = constant if constant.any() and system.mixing is None else determined < 1 - 1e-12
    names = [name for name, tied in zip(basis.names, involved, strict=True) if tied] or basis.names
    listed = ", ".join(names[:6]) + (", …" if len(names) > 6 else "")
    if involved is constant:
        return f"{start} each of these features is constant, the same in every row: {listed}."
    return (
        f"{start} these features are dependent, so that one can be made from the others"
        f"{' and the bias' * system.design.intercept}: {listed}."
    )
