"""Finish what coordinate descent only approaches: with the signs known, the lasso is linear."""

import numpy as np

from ..inputs import Array
from .blocks import length
from .rank import inverse_root
from .summary import cholesky


def settle(features: Array, y: Array, w: Array, lams: Array) -> None:
    """Move the non-zero weights to their best values. One that reaches zero on the way stays."""
    while len(active := np.flatnonzero(w)):
        chosen, now = features[:, active], w[active]
        settled = _walk(chosen, y, now, lams[active])
        w[active] = now
        if settled:
            return


def _walk(features: Array, y: Array, w: Array, lams: Array) -> bool:
    """Step towards the best weights. Stop early if the equations must be solved afresh."""
    root, full_steps = _root(features), 0
    while full_steps < 2:  # the second corrects the first
        pull = (y - features @ w) @ features - np.sign(w) * lams / 2
        step = root @ (pull @ root)
        crossing = np.flatnonzero(np.sign(w + step) != np.sign(w))
        if len(crossing) == 0:
            w += step
            full_steps += 1
            continue
        shares = -w[crossing] / step[crossing]
        w += shares.min() * step
        w[stopped := crossing[shares.argmin()]] = 0.0
        if (size := length(root[stopped])) > 1e3:
            return False
        root -= np.outer(root @ root[stopped], root[stopped] / size**2)  # hold that weight still
        root[w == 0], full_steps = 0.0, 0
    return True


def _root(features: Array) -> Array:
    """W such that W Wᵀ inverts the sums of these columns, which have length 1."""
    factor = cholesky(features.T @ features)
    if factor is not None and np.abs(root := np.linalg.inv(factor)).max() < 1e3:
        return root
    return inverse_root(features, 1e-26)  # dependent columns then give a long step, not an error
