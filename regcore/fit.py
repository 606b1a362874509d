"""The solver to trust. It makes L = Σ (ŷ − y)² + λ Σ w² least; numerics/ says how."""

from typing import Any

from .bases import Basis
from .inputs import number
from .model import Model, RankWarning, warn
from .numerics.predictor import finish
from .numerics.refine import Solution, refine
from .numerics.ridge import System, reduce
from .numerics.shortcuts import solve_wide
from .numerics.summary import REFINABLE
from .problem import Problem, prepare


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
    return solve(prepare(x, y, basis, intercept, sample_weight, drop_missing), lam)


def solve(problem: Problem, lam: float) -> Model:
    """Shrink the rows to a small system, solve it, and correct the answer against the rows."""
    if wide := solve_wide(problem, lam):
        return conclude(wide[0], lam, wide[1], problem.dropped)
    system, values = reduce(problem, REFINABLE, lam)
    return conclude(system, lam, refine(system, problem, values, lam), problem.dropped)


def conclude(system: System, lam: float, solution: Solution, dropped: int = 0) -> Model:
    theta, predictor = finish(system, solution)
    if lam == 0 and (cause := undetermined(system)):
        warn(f"{cause} Of the equally good fits, this one has the smallest weights.", RankWarning)
    basis, intercept = system.design.basis, system.design.intercept
    return Model(float(theta[0]), theta[1:], basis, system.rank, lam, intercept, dropped, predictor)


def undetermined(system: System) -> str:
    """Why the data do not determine every weight, or nothing if they do."""
    basis, intercept, rows = system.design.basis, system.design.intercept, system.summary.rows
    if system.rank == (wanted := len(basis) + intercept):
        return ""
    start = f"The data determine only {system.rank} of the {wanted} parameters:"
    if rows < wanted:
        return f"{start} there are fewer rows ({rows}) than parameters."
    constant, dependent = system.culprits()
    names = [name for name, tied in zip(basis.names, dependent, strict=True) if tied] or basis.names
    listed = ", ".join(names[:6]) + (", …" if len(names) > 6 else "")
    if constant:
        return f"{start} each of these features is constant, the same in every row: {listed}."
    return (
        f"{start} these features are dependent, so that one can be made from the others"
        f"{' and the bias' * intercept}: {listed}."
    )
