"""Correct a solution against the rows: solve again for the gradient that it leaves."""

from decimal import Decimal

import numpy as np

from ..inputs import Array
from ..problem import Problem
from ..table import EPSILON
from . import two_float
from .blocks import blocks, length, lengths
from .ridge import System
from .two_float import from_decimals, to_decimals

TOLERANCE = 2e-13  # the relative error that a weight may keep
ALWAYS_EXACT = 20_000  # cells: below this, two-float arithmetic costs next to nothing


def refine(system: System, problem: Problem, values: Array, lam: float) -> tuple[Array, Decimal]:
    """u, and how far the fit passes above the means, both in decimals."""
    u, root = system.solve(lam)
    sizes = lengths(system.columns)
    reported = system.reported(root)
    reach, magnified = lengths(reported.T), root.T * sizes
    condition = length(lengths(magnified))
    contraction = min(4 * EPSILON * condition ** (1 + system.summary.squared), 0.5)
    scale = length(sizes * u) + length(system.target)
    misfit = length(system.target - system.columns @ u)
    solution = np.abs(
        system.reported(u[:, None])[:, 0] + np.eye(1, len(reach))[0] * system.means[-1]
    )
    noise = misfit / np.sqrt(len(values))

    if values.size > ALWAYS_EXACT:
        # A weight that is smaller than noise alone would make it is measured against that.
        own = np.append(np.sqrt(system.total_weight), sizes)
        allowed = np.maximum(solution, noise / own if system.mixing is None else 0) * TOLERANCE
        twice = lengths((reported @ magnified).T)
        first_error = 2 * EPSILON * twice * scale
        plain_error = EPSILON * (reach * scale / np.sqrt(len(values)) + twice * noise)
        if np.all(first_error <= allowed):
            return to_decimals(u), Decimal(0)
        if np.all(plain_error + contraction * first_error * system.summary.squared <= allowed):
            level, gradient = _plain_gradient(system, problem, values, u)
            step = root @ ((gradient - lam * u) @ root)
            return to_decimals(u) + to_decimals(step), Decimal(level / system.total_weight)

    exact, lift, means = to_decimals(u), Decimal(0), system.exact_means()
    units = two_float.power_above(np.maximum(values.max(axis=0), -values.min(axis=0)))
    previous = np.inf
    for _ in range(8):
        v, _ = system.design.spread(exact)
        v[0] += means[-1] + lift - means[:-1] @ v
        gradient = _exact_gradient(system, problem, values, units, v)
        slope = system.design.gather(gradient - gradient[0] * means[:-1]) - Decimal(lam) * exact
        unit = to_decimals(np.maximum(sizes, np.sqrt(lam) or 1e-300))  # the slope may overflow
        step = (slope / unit).astype(float) @ (root * unit.astype(float)[:, None])
        if not (size := length(step)) < previous:
            break
        exact = exact + to_decimals(root @ step)
        lift += gradient[0] * means[0] / Decimal(system.total_weight)
        target = TOLERANCE if values.size > ALWAYS_EXACT else EPSILON
        if np.all(
            contraction * size * reach <= target * np.maximum(solution, EPSILON * reach * scale)
        ):
            break
        previous = size / 2
    return exact, lift


def _plain_gradient(
    system: System, problem: Problem, values: Array, u: Array
) -> tuple[float, Array]:
    """The sum of y − ŷ, and its sum against each column that u multiplies."""
    shift, weights, intercept = system.summary.shift, problem.table.weights, problem.intercept
    v = system.on_columns(u)
    level = (
        shift[-1] - system.means[-1] + (system.centered(shift[None, :-1], u[:, None]) * -1).item()
    )
    level = shift[-1] - level if not intercept else system.offset[-1] - system.offset[:-1] @ v
    total, gradient = 0.0, np.zeros(len(v))
    for part in blocks(*values.shape):
        block = values[part] - shift[:-1] if shift[:-1].any() else values[part]
        misses = problem.y[part] - shift[-1] * intercept - level - block @ v
        if weights is not None:
            misses *= weights[part]
        total += misses.sum()
        gradient += misses @ block
    gradient += total * (-system.offset[:-1] if intercept else shift[:-1])
    if system.mixing is not None:
        gradient = np.append(total * (not intercept), gradient) @ system.mixing[0]
    return total * intercept, gradient


def _exact_gradient(
    system: System, problem: Problem, values: Array, units: Array, v: Array
) -> Array:
    """The sum of y − ŷ against each column of [1 Z], to about 28 digits."""
    units = np.append(1.0, units)
    scaled = from_decimals(v * to_decimals(units))
    parts = blocks(len(values), 1, cells=min(max(40_000 // len(v), 256), two_float.MAX_TERMS))
    buffer = np.empty((3, len(v), len(values[parts[0]])))
    weights, top = problem.table.weights, two_float.power_above(np.abs(problem.y).max())
    total, total_low = np.zeros((2, len(v)))
    for part in parts:
        high, low = system.design.exact_values(problem.table, values, part)
        slices = buffer[:, :, : len(high)]
        slices[2, 0] = 1.0
        np.multiply(high.T, 1 / units[1:, None], out=slices[2, 1:])
        two_float.slice_in_place(slices)
        if low is not None:
            slices[2, 1:] += low.T / units[1:, None]
        fitted, fitted_low = two_float.dot(scaled, slices)
        misses, lost = two_float.two_sum(problem.y[part], -fitted)
        pair = two_float.two_sum(misses / top, (lost - fitted_low) / top)
        if weights is not None:
            pair = two_float.multiply(pair, (weights[part], 0.0))
        piece, piece_low = two_float.dot(pair, slices.transpose(0, 2, 1))
        total, lost = two_float.two_sum(total, piece)
        total_low += lost + piece_low
    return (to_decimals(total) + to_decimals(total_low)) * to_decimals(units) * Decimal(float(top))
