"""Cross-validate a basis that learns nothing: summarise each fold once, and merge the summaries.

All rows help to choose a polynomial's safe columns. That leaks nothing, since any choice makes the
same curves. But it may suit the training rows badly, and then the caller starts afresh.
"""

from collections.abc import Iterator

import numpy as np

from ..bases import Basis
from ..families import Polynomial
from ..inputs import Array
from ..problem import Problem
from ..progress import progress
from ..table import Table
from .blocks import upper
from .choice import choose_design
from .newton import Newton
from .polynomial_design import PolynomialDesign
from .ridge import System
from .spectrum import predictions
from .summary import Summary, merge, summarize

MAX_CONDITION = 1e5


def shared_errors(problem: Problem, folds: list[Array], lams: Array) -> Array | None:
    """The squared error over all folds, for each λ."""
    design = choose_design(problem.basis, problem.table, problem.intercept)
    values, weights = design.values(problem.table), problem.table.weights
    summaries = [
        summarize(values[fold], problem.y[fold], None if weights is None else weights[fold])
        for fold in folds
    ]
    errors, weights = np.zeros(len(lams)), problem.table.row_weights()
    for fold, training in zip(progress(folds, "Folds"), _all_but_each(summaries, []), strict=True):
        if isinstance(design, PolynomialDesign) and _safe_inverse(training.shifted()) is None:
            return None
        predicted = predictions(System(design, training), values[fold], lams)
        errors += weights[fold] @ (predicted - problem.y[fold, None]) ** 2
    return errors


def _all_but_each(summaries: list[Summary], outside: list[Summary]) -> Iterator[Summary]:
    """For each summary, all the others merged. Halving needs only two merges for each."""
    if len(summaries) == 1:
        yield from outside
        return
    first, second = summaries[: len(summaries) // 2], summaries[len(summaries) // 2 :]
    yield from _all_but_each(first, [merge(*outside, *second)])
    yield from _all_but_each(second, [merge(*outside, *first)])


def _safe_inverse(triangles: Array) -> Array | None:
    """The inverse of each triangle without its column for y, if all are well conditioned."""
    width = triangles.shape[-1] - 1
    square = triangles[..., :width, :width]
    if square.shape[-2] < width or not np.diagonal(square, axis1=-2, axis2=-1).all():
        return None
    with np.errstate(all="ignore"):
        inverse = np.linalg.inv(square)
        condition = np.abs(inverse * np.linalg.norm(square, axis=-2)[..., None]).max()
    return inverse if condition < MAX_CONDITION else None


def nested_errors(table: Table, y: Array, bases: list[Basis], folds: list[Array]) -> Array | None:
    """Every degree at once, at λ = 0: the QR factors of the highest hold those of the rest."""
    degrees = [basis.degree for basis in bases if type(basis) is Polynomial]
    labels = {label for basis in bases for label in basis.columns(table)}
    if len(degrees) < len(bases) or len(labels) > 1 or len(folds) > 100:
        return None
    x, width = table.numbers(*labels), max(degrees) + 1
    newton = Newton.through(x, width - 1)
    if newton.distinct < width:
        return None
    held_out = np.zeros((len(folds), width + 1, width + 1))
    origin = np.append(np.zeros(width - 1), y.mean())
    for triangle, fold in zip(held_out, folds, strict=True):
        weights = None if table.weights is None else table.weights[fold]
        found = summarize(newton(x[fold])[1:].T, y[fold], weights, 300).shifted(origin)
        triangle[: len(found)] = found
    others = [np.delete(held_out, k, axis=0).reshape(-1, width + 1) for k in range(len(folds))]
    training = upper(np.array(others))
    if (inverse := _safe_inverse(training)) is None:
        return None
    # Column d of the running sum is the fit of degree d.
    fits = np.cumsum(inverse * training[:, None, :-1, -1], axis=2)
    misses = held_out[:, :, :-1] @ fits - held_out[:, :, -1:]
    return np.sum(misses**2, axis=(0, 1))[degrees]
