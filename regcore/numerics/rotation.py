"""Carry the penalty on raw weights over to safe columns: w = Q u, for a rotation Q.

The features are Z M, for safe columns Z. M is far too ill-conditioned for floats, so M = L Qᵀ is
found in decimals. Then the predictions are Z L u, and Σ w² = Σ u². The columns of L differ hugely
in size, as if in odd units, but not in any way that costs digits.
"""

from decimal import Decimal, getcontext

import numpy as np

from ..inputs import Array
from .terms import Sum

SMALLEST, LARGEST = Decimal("1e-250"), Decimal("1e250")


def linked(features: list[Sum], free: set) -> list[list[int]]:
    """The features in groups that share no terms, other than the `free` ones."""
    group_of: dict = {}
    groups = [[k] for k in range(len(features))]
    for k, feature in enumerate(features):
        for term in feature.keys() - free:
            ours, theirs = groups[k], groups[group_of.setdefault(term, k)]
            if ours is not theirs:
                theirs += ours
                for member in ours:
                    groups[member] = theirs
    return [sorted(group) for k, group in enumerate(groups) if group[0] == k]


def rotate(matrix: Array, counted: Array) -> tuple[Array, Array]:
    """L and Q, by Gram-Schmidt on the `counted` rows of M, always taking the longest next."""
    rest = matrix[counted]
    squares = (rest * rest).sum(axis=1)
    negligible = squares * Decimal(10) ** (50 - 2 * getcontext().prec)
    left, lower = np.flatnonzero(counted), []
    directions: list[Array] = []
    while len(directions) < matrix.shape[1] and (alive := squares > negligible).any():
        rest, negligible, left = rest[alive], negligible[alive], left[alive]
        size = squares[alive].max().sqrt()
        direction = rest[squares[alive].argmax()] * (1 / size)
        column = np.full(len(matrix), Decimal(0))
        column[left], column[~counted] = rest @ direction, matrix[~counted] @ direction
        rest = rest - np.outer(column[left], direction)
        squares = (rest * rest).sum(axis=1)
        stretch = min(max(size, SMALLEST), LARGEST) / size  # stay within the range of floats
        lower.append(column * stretch)
        directions.append(direction * stretch)
    rows, width = matrix.shape
    return np.reshape(lower, (-1, rows)).T, np.reshape(directions, (-1, width)).T
