"""Two shapes for which a summary is a detour: a very wide table, and a path on a small one.

Both work straight from the centred columns C. Each first makes sure that its sums are well
conditioned, and otherwise returns None, which leaves the work to the general method.
"""

import numpy as np

from ..inputs import Array
from ..problem import Problem
from ..table import EPSILON
from .blocks import length, lengths
from .design import Design
from .doubt import HAND_SIZED, SMALL, TOLERANCE
from .refine import Solution
from .ridge import System
from .summary import Summary, cholesky


class Centered(System):
    """C, and as much of a System as is needed to report an answer."""

    def __init__(self, problem: Problem) -> None:
        values, rows = problem.basis.values(problem.table), len(problem.y)
        self.share = np.full(rows, problem.intercept / rows)  # of each row in a mean
        shift = np.concatenate([self.share @ values, [self.share @ problem.y]])
        self.columns, self.target = values - shift[:-1], problem.y - shift[-1]
        # Rounding leaves the first means a little out.
        self.offset = np.concatenate([self.share @ self.columns, [self.share @ self.target]])
        self.columns -= self.offset[:-1]
        self.target -= self.offset[-1]
        self.means, self.deviations = shift + self.offset, lengths(self.columns) / rows**0.5
        self.noise = rows**0.5 * length(
            problem.table.rounding * np.hypot(self.deviations, shift[:-1])
        )
        self.design = Design(problem.basis, problem.intercept)
        self.summary = Summary(np.empty((0, 0)), shift, rows)
        self.rank = min(rows, len(problem.basis) + problem.intercept)


def _simple(problem: Problem) -> bool:
    return problem.basis.plain and problem.table.weights is None


@np.errstate(all="ignore")
def solve_wide(problem: Problem, lam: float) -> tuple[System, Solution] | None:
    """w = Cᵀa, where (C Cᵀ + λ) a = y: one unknown for each row, not for each column."""
    rows, width = len(problem.y), len(problem.basis)
    if width < 2 * rows or rows * width <= SMALL or not _simple(problem):
        return None
    system = Centered(problem)
    columns, y, share = system.columns, system.target, system.share
    sums = columns @ columns.T
    largest = np.abs(sums).sum(axis=0).max()  # no eigenvalue is larger
    sums += share * largest  # centring left one eigenvalue at 0
    least = max(largest / 1e4, 4 * system.noise * system.noise)
    if not 1e-100 < least < 1e100 or cholesky(sums - least * np.eye(rows)) is None:
        return None
    sums.flat[:: rows + 1] += lam
    amounts = np.linalg.solve(sums, y)
    w = amounts @ columns
    left = y - columns @ w - lam * amounts  # solve again for what is left over
    return system, Solution(w + np.linalg.solve(sums, left) @ columns)


@np.errstate(all="ignore")
def small_path(
    problem: Problem, lams: Array
) -> tuple[Array, Array, tuple[System, Solution] | None] | None:
    """(b, w) and the leave-one-out MSE for each λ; and the best w, if it has all its digits."""
    rows, width = len(problem.y), len(problem.basis)
    small = HAND_SIZED < rows * width <= SMALL and rows * len(lams) <= 10 * SMALL
    if not small or rows < 2 * width or not _simple(problem):
        return None
    system = Centered(problem)
    columns, y, deviations = system.columns, system.target, system.deviations.tolist()
    if not 1e-50 < max(deviations) < min(1e50, 30 * min(deviations)):
        return None
    squares, directions = np.linalg.eigh(columns.T @ columns)
    if squares[0] < max(squares[-1] / 1e3, 4 * system.noise * system.noise):
        return None
    along, inverse = columns @ directions, 1 / (squares[:, None] + lams)
    amounts = (y @ along)[:, None] * inverse
    slack = (along * along) @ inverse
    np.subtract(1 - system.share[0], slack, out=slack)  # 1 − h
    if slack.min() < 1e-3:
        return None
    misses = along @ amounts
    misses -= y[:, None]
    misses /= slack
    loo_mse = np.einsum("ij,ij->j", misses, misses) / rows
    weights, best = directions @ amounts, loo_mse.argmin()
    theta = np.concatenate([[system.means[-1] - system.means[:-1] @ weights], weights])

    w, spread = weights[:, best], directions * inverse[:, best] @ directions.T
    left = y - columns @ w
    w = w + spread @ (left @ columns - lams[best] * w)
    size, misfit = squares[-1] ** 0.5, length(left)
    scale = size * length(w) + length(y)  # of what rounding acts on
    error = EPSILON * (scale / squares[0] ** 0.5 + size * misfit / squares[0]) / width**0.5
    bias_error = error * length(system.means[:-1]) + EPSILON * abs(system.means[-1])
    sure = error < TOLERANCE * np.abs(w).min() and bias_error <= TOLERANCE * abs(theta[0, best])
    return theta, loo_mse, (system, Solution(w)) if sure and misfit > 1e-9 * scale else None
