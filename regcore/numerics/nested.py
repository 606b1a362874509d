"""Cross-validate every degree at once: the QR factors of the highest hold those of the rest."""

import numpy as np

from ..bases import Basis
from ..families import Polynomial
from ..inputs import Array
from ..table import Table
from .newton import Newton
from .summary import summarize

MAX_CONDITION = 1e5


def nested_errors(table: Table, y: Array, bases: list[Basis], folds: list[Array]) -> Array | None:
    """Each basis's squared error over all folds, if they are polynomials that this suits.

    All rows help to choose the Newton polynomials. That leaks nothing, since any choice makes
    the same curves.
    """
    degrees = [basis.degree for basis in bases if type(basis) is Polynomial]
    labels = {label for basis in bases for label in basis.columns(table)}
    if len(degrees) < len(bases) or len(labels) > 1 or not 1 < len(folds) <= 100:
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
    training = np.linalg.qr(np.array(others), mode="r")
    square, target = training[:, :-1, :-1], training[:, None, :-1, -1]
    if not np.diagonal(square, axis1=1, axis2=2).all():
        return None
    inverse = np.linalg.inv(square)
    if not np.abs(inverse * np.linalg.norm(square, axis=1)[..., None]).max() < MAX_CONDITION:
        return None
    # Column d of the running sum is the fit of degree d.
    misses = held_out[:, :, :-1] @ np.cumsum(inverse * target, axis=2) - held_out[:, :, -1:]
    return np.sum(misses**2, axis=(0, 1))[degrees, None]
