"""Walk downhill: w ← w − η ∂L/∂w, with the bias as w_0."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from .bases import Basis
from .inputs import Array, number, vector, whole_number
from .model import Model
from .numerics.summary import summarize
from .problem import Problem, prepare
from .progress import progress

MAX_STORED = 100_000_000  # numbers in the path: 800 MB
MAX_FEATURES = 5_000
MAX_STEPS = 10_000_000
LOST = 1e200  # a run stops when its loss has grown this large
Gradient = Callable[[Array], Array]


@dataclass(frozen=True, eq=False, repr=False)
class Descent:
    model: Model
    path: Array  # row t is (b, w_1, ..., w_K) after t steps
    losses: Array
    diverged: bool

    def __repr__(self) -> str:
        outcome = "diverged: the loss went" if self.diverged else "took the loss"
        first, last = self.losses[0], self.losses[-1]
        return f"{len(self.path) - 1:,} steps {outcome} from {first:.4g} to {last:.4g}"


def gradient(w: Array, A: Array, c: Array, penalty: Array) -> Array:
    """∂L/∂w_j = 2 (Σ_k A_jk w_k − c_j) + 2 λ w_j. The penalty is λ, but 0 for the bias."""
    return 2 * (A @ w - c + penalty * w)


def descend(w: Array, slope: Gradient, learning_rate: float, momentum: float) -> Iterator[Array]:
    """Step after step. Every weight moves at once, by the slope at the old weights."""
    step = np.zeros_like(w)
    while True:
        downhill = -learning_rate * slope(w)
        step = downhill + momentum * step if momentum else downhill
        w = w + step
        yield w


def gradient_descent(
    x: Any,
    y: Any,
    basis: Basis | None = None,
    *,
    learning_rate: float,
    steps: int,
    lam: float = 0.0,
    start: Any = None,
    intercept: bool = True,
    batch_size: int | None = None,
    momentum: float = 0.0,
    seed: int = 0,
) -> Descent:
    """Descend from `start` (zeros by default) and keep the whole path.

    With `batch_size`, each step estimates the whole gradient from so many shuffled rows.
    """
    rate, lam = number(learning_rate, "learning_rate", positive=True), number(lam, "lam")
    if (momentum := number(momentum, "momentum")) >= 1:
        raise ValueError(f"momentum is {momentum}, but it must be less than 1.")
    problem = prepare(x, y, basis, intercept)
    width = len(problem.basis) + 1
    steps = whole_number(steps, "steps", 0, min(MAX_STEPS, MAX_STORED // width))
    features, penalty = _features(problem, lam)
    start, rows = _start(start, width, intercept), len(features)
    batch = rows if batch_size is None else whole_number(batch_size, "batch_size", 1, 10**12)
    if batch >= rows >= width:
        A, c = features.T @ features, features.T @ problem.y  # the sums, computed once
        slope: Gradient = lambda w: gradient(w, A, c, penalty)  # noqa: E731
    else:
        slope = _batch_gradient(features, problem.y, penalty, min(batch, rows), seed)

    walk = descend(start, slope, rate, momentum)
    path, losses = _record(start, walk, steps, _loss(features, problem.y, penalty))
    if batch >= rows:
        unstable = rate > (1 + momentum) * _limit(features, penalty)
    else:  # noisy steps have no sharp limit: ask if the run ended far worse than no model
        unstable = losses[-1] > 10 * max(losses[0], problem.y @ problem.y)
    with_bias = path if intercept else np.insert(path, 0, 0.0, axis=1)
    diverged = bool(unstable or len(path) <= steps)
    return Descent(Model.of(problem, path[-1], lam), with_bias, losses, diverged)


def max_learning_rate(
    x: Any, y: Any, basis: Basis | None = None, *, lam: float = 0.0, intercept: bool = True
) -> float:
    """Descent converges at any rate below this one, and diverges above it."""
    return _limit(*_features(prepare(x, y, basis, intercept), number(lam, "lam")))


def _limit(features: Array, penalty: Array) -> float:
    """2 over the largest curvature of the loss, in any direction."""
    curvatures = np.linalg.eigvalsh(2 * (features.T @ features + np.diag(penalty)))
    return float(2 / curvatures[-1]) if curvatures[-1] > 0 else np.inf


def _features(problem: Problem, lam: float) -> tuple[Array, Array]:
    whole_number(len(problem.basis), "The number of features", 0, MAX_FEATURES)
    features = problem.with_ones()
    if max(features.max(), -features.min(), np.abs(problem.y).max()) > 1e90:
        raise ValueError("The features or y are too large to descend on. Use rc.Standardized.")
    penalty = np.full(features.shape[1], lam)
    penalty[: problem.intercept] = 0
    return features, penalty


def _start(start: Any, width: int, intercept: bool) -> Array:
    start = np.zeros(width) if start is None else vector(start, "start")
    if len(start) != width or start[0] and not intercept:
        bias = "the bias" if intercept else "0 for the bias"
        raise ValueError(f"start must be {width} numbers: {bias}, then a weight for each feature.")
    if np.abs(start).max() > 1e50:
        raise ValueError("start is too large: its numbers must be within the limit of 1e50.")
    return start if intercept else start[1:]


def _record(start: Array, walk: Iterator[Array], steps: int, loss: Gradient) -> tuple[Array, Array]:
    """The path and its losses, cut short if the loss runs away."""
    path, losses = np.empty((steps + 1, len(start))), np.empty(steps + 1)
    with np.errstate(all="ignore"):
        path[0], losses[:1] = start, loss(start[None])
        for first in progress(range(1, steps + 1, 1000), "Thousands of steps"):
            stretch = slice(first, first + 1000)
            path[stretch] = [next(walk) for _ in range(len(path[stretch]))]
            losses[stretch] = loss(path[stretch])
            if (lost := ~(losses[stretch] < LOST)).any():
                return path[: first + lost.argmax()], losses[: first + lost.argmax()]
    return path, losses


def _batch_gradient(features: Array, y: Array, penalty: Array, size: int, seed: int) -> Gradient:
    def batches() -> Iterator[Array]:
        random = np.random.default_rng(seed)
        while True:  # a short last batch would make a wild step, so it waits for the next shuffle
            yield from random.permutation(len(y))[: len(y) // size * size].reshape(-1, size)

    def slope(w: Array) -> Array:
        rows = next(order)
        chosen = features[rows]
        return 2 * (len(y) / size * ((chosen @ w - y[rows]) @ chosen) + penalty * w)

    order = batches()
    return slope


def _loss(features: Array, y: Array, penalty: Array) -> Gradient:
    """The loss at each row of a path, from a summary of the data rather than all its rows."""
    triangle = summarize(features, y, None).shifted()

    def loss_at(path: Array) -> Array:
        misses = path @ triangle[:, 1:-1].T - triangle[:, -1]
        return np.sum(misses**2, axis=1) + path**2 @ penalty

    return loss_at
