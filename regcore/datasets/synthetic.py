"""Simulated data, for which the truth is known."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..inputs import Array, number, vector, whole_number

MAX_ROWS = 100_000_000


def wave(x: Any) -> Any:
    """sin x: over 0 to 6, one gentle rise and fall that no polynomial matches exactly."""
    return np.sin(x)


def sample(
    truth: Callable[[Any], Any] = wave,
    n_rows: int = 100,
    *,
    low: float = 0.0,
    high: float = 6.0,
    noise: float = 0.3,
    seed: int = 0,
) -> tuple[Array, Array]:
    """x drawn evenly at random from `low` to `high`, and y = truth(x) + Gaussian noise.

    The noise has mean 0 and standard deviation `noise`. The rows come in no order. With one seed,
    asking for more rows keeps the first ones, and changing `noise` only rescales the noise.
    """
    n_rows = whole_number(n_rows, "n_rows", 1, MAX_ROWS)
    noise = number(noise, "noise")
    low, high = vector([low, high], "[low, high]")
    if low >= high:
        raise ValueError(f"low is {low:g} and high is {high:g}, but low must be the smaller.")
    for_x, for_noise = np.random.default_rng(whole_number(seed, "seed", 0, 2**64)).spawn(2)
    x = for_x.uniform(low, high, n_rows)
    y = evaluated(truth, x, "truth")
    if not np.isfinite(y).all():
        raise ValueError(f"truth has no finite value at x = {x[~np.isfinite(y)][0]:g}.")
    return x, y + noise * for_noise.standard_normal(n_rows)


def evaluated(f: Any, x: Array, name: str) -> Array:
    """f at each x, whether f was written for arrays or for one number at a time."""
    if not callable(f):
        raise ValueError(f"{name} must be a model or a function of x, such as lambda x: 2 * x.")
    with np.errstate(all="ignore"):
        try:
            values = f(x.copy())
        except (TypeError, ValueError):  # it uses `if` or math.sin
            values = [f(one) for one in x]
    if values is None or np.size(values) not in (1, len(x)):
        raise ValueError(f"{name} must return one number for each x.")
    return np.broadcast_to(vector(values, name, gaps=True), len(x))
