"""Ridge at many λ from one decomposition, each scored by leaving out one row at a time.

With row i left out, the miss on it is (ŷ_i − y_i) / (1 − h_i), where h_i is its leverage.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .bases import Basis
from .fit import solve
from .inputs import Array, penalties
from .model import Model
from .numerics.leave_one_out import squared_misses
from .numerics.ridge import reduce
from .numerics.spectrum import path_weights, spectra
from .problem import prepare


@dataclass(frozen=True, eq=False, repr=False)
class RidgePath:
    lams: Array
    biases: Array
    weights: Array  # one row for each λ
    loo_mse: Array
    best: Model

    def __repr__(self) -> str:
        best = f"λ = {self.best.lam:.3g}, with a leave-one-out MSE of {self.loo_mse.min():.4g}"
        return f"The best of {len(self.lams)} is {best}"


def ridge_path(
    x: Any,
    y: Any,
    lams: Any,
    basis: Basis | None = None,
    *,
    intercept: bool = True,
    sample_weight: Any = None,
    drop_missing: bool = False,
) -> RidgePath:
    """The weights and the leave-one-out MSE for each λ, with the features held fixed."""
    lams = penalties(lams).copy()
    problem = prepare(x, y, basis, intercept, sample_weight, drop_missing)
    if len(problem.y) < 2:
        raise ValueError("x has one row, and leaving one out needs at least 2.")
    system, values = reduce(problem)
    found = spectra(system, lams)
    reported = system.reported(path_weights(system, found, lams))
    loo_mse = squared_misses(system, found, problem, values, lams) / system.total_weight
    best = solve(problem, float(lams[np.argmin(loo_mse)]), (system, values))
    return RidgePath(lams, reported[0] + system.means[-1], reported[1:].T, loo_mse, best)
