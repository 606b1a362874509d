"""Finish what coordinate descent only approaches: with the signs known, the lasso is linear."""

import numpy as np

from ..inputs import Array
from .rank import inverse_root


def settle(features: Array, y: Array, w: Array, lams: Array) -> None:
    """Move the non-zero weights to their best values. One that reaches zero on the way stays."""
    while len(active := np.flatnonzero(w)):
        chosen = features[:, active]
        root = inverse_root(chosen, 1e-26)  # dependent columns then give a long step, not an error
        for _ in range(2):
            now = w[active]
            pull = (y - chosen @ now) @ chosen - np.sign(now) * lams[active] / 2
            step = root @ (pull @ root)
            crossing = np.flatnonzero(np.sign(now + step) != np.sign(now))
            if len(crossing):
                shares = -now[crossing] / step[crossing]
                w[active] += shares.min() * step
                w[active[crossing[shares.argmin()]]] = 0.0
                break
            w[active] += step
        else:
            return
