"""Many λ at once: along each direction of a spectrum, the penalty keeps a share of the fit."""

from dataclasses import replace

import numpy as np

from ..inputs import Array
from ..problem import Problem
from ..progress import progress
from .blocks import blocks, lengths
from .design import choose_design
from .ridge import System
from .summary import summarize

Spectra = list[tuple[Array, Array, Array, Array]]
DOUBTFUL = 1e-6  # a row with 1 − h below this is refitted, as the division would lose its digits


def _curvatures(directions: Array, sizes: Array, lams: Array) -> Array:
    return sizes[:, None] ** 2 + np.outer(lengths(directions), np.sqrt(lams)) ** 2


def path_weights(system: System, spectra: Spectra, lams: Array) -> Array:
    """u, with a column for each λ."""
    u = np.zeros((system.columns.shape[1], len(lams)))
    for served, directions, sizes, image in spectra:
        pull = system.target @ image
        u[:, served] = directions @ (pull[:, None] / _curvatures(directions, sizes, lams[served]))
    return u


def predictions(system: System, values: Array, lams: Array) -> Array:
    """ŷ for these rows of Z, with a column for each λ."""
    u = (
        path_weights(system, list(system.spectra(lams)), lams)
        if lams[1:].size
        else system.solve(lams[0])[0][:, None]
    )
    return system.means[-1] + system.centered(values, u)


def squared_misses(
    system: System, spectra: Spectra, problem: Problem, values: Array, lams: Array
) -> Array:
    """Σ weight · (the miss on a row by the fit without it)², for each λ."""
    weights = np.ones(len(values)) if problem.table.weights is None else problem.table.weights
    y = problem.y - system.summary.shift[-1] - system.offset[-1] if problem.intercept else problem.y
    free = 1 - problem.intercept * weights / system.total_weight
    totals, doubtful = np.zeros(len(lams)), {}
    for served, directions, sizes, image in spectra:
        inverse = 1 / _curvatures(directions, sizes, lams[served])
        amounts = (system.target @ image)[:, None] * inverse
        for part in blocks(len(values), len(served), least=512):
            along = system.centered(values[part], directions)
            weight = weights[part, None]
            if system.rank == len(values) and sizes.min(initial=1) > 1e-4:
                # The fit can pass through every row, so both ŷ − y and 1 − h are all penalty.
                reach = lengths(directions) / sizes
                shares = (reach / reach.max())[:, None] ** 2 * inverse
                misses = along @ (shares * (system.target @ image)[:, None])
                slack = weight * along**2 @ shares
                unsure = slack < DOUBTFUL**2 * shares.max(axis=0) * sizes.min() ** 2
            else:
                misses = y[part, None] - along @ amounts
                slack = free[part, None] - weight * along**2 @ inverse
                unsure = slack < DOUBTFUL
            if unsure.any():
                slack[unsure] = np.inf
                for row in np.flatnonzero(unsure.any(axis=1)):
                    doubtful.setdefault(part.start + row, []).extend(served[unsure[row]])
            misses /= slack
            misses *= misses
            totals[served] += weights[part] @ misses
    for row, places in progress(doubtful.items(), "Rows refitted"):
        others = np.arange(len(values)) != row
        rest = replace(problem, table=problem.table.take(others), y=problem.y[others])
        design = choose_design(rest.basis, rest.table, rest.intercept)
        summary = summarize(design.values(rest.table), rest.y, rest.table.weights)
        left_out = design.values(problem.table.take([row]))
        predicted = predictions(System(design, summary), left_out, lams[places])[0]
        totals[places] += weights[row] * (predicted - problem.y[row]) ** 2
    return totals
