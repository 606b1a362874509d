import subprocess
import sys

import numpy as np
import pytest
from pytest import approx

import regcore as rc

x = np.array([0.0, 1.0, 2.5, 4.0])
column = x[:, None]


def hinge(x, knot):
    return np.maximum(x - knot, 0)


@pytest.mark.parametrize(
    ("basis", "names", "values"),
    [
        (rc.Polynomial(3), ["x", "x²", "x³"], column ** [1, 2, 3]),
        (
            rc.Gaussian(3),
            ["gaussian(x; 0)", "gaussian(x; 2)", "gaussian(x; 4)"],
            np.exp(-((column - [0, 2, 4]) ** 2) / 8),
        ),
        (rc.Sigmoid(centers=[1], width=0.5), ["sigmoid(x; 1)"], 1 / (1 + np.exp(2 - 2 * column))),
        (rc.Bins(2), ["δ(x < 2)", "δ(2 ≤ x)"], np.eye(2)[[0, 0, 1, 1]]),
        (
            rc.Bins(edges=[1, 2.5, 4]),
            ["δ(1 ≤ x < 2.5)", "δ(2.5 ≤ x ≤ 4)"],
            [[0, 0], [1, 0], [0, 1], [0, 1]],
        ),
        (
            rc.Fourier(frequencies=[2]),
            ["cos(2 x)", "sin(2 x)"],
            np.c_[np.cos(2 * x), np.sin(2 * x)],
        ),
        (
            rc.Fourier(1),
            ["cos(0.7854 x)", "sin(0.7854 x)"],
            np.c_[np.cos(np.pi * x / 4), np.sin(np.pi * x / 4)],
        ),
        (rc.Family(hinge, [1, 2]), ["hinge(x; 1)", "hinge(x; 2)"], hinge(column, [1, 2])),
        (rc.Indicators(), ["δ(x = 1)", "δ(x = 2.5)", "δ(x = 4)"], np.eye(4)[:, 1:]),
        (rc.Standardized(), ["z(x)"], (column - x.mean()) / x.std()),
        (rc.Columns() + rc.Family(hinge, [1]), ["x", "hinge(x; 1)"], np.c_[x, hinge(x, 1)]),
        (rc.Polynomial(2) * rc.Columns(), ["x·x", "x²·x"], column ** [2, 3]),
    ],
    ids=lambda value: repr(value) if isinstance(value, rc.Basis) else "",
)
def test_features_and_their_names(basis, names, values):
    learnt = basis.learn(x)
    assert learnt.names == names
    assert learnt(x) == approx(np.array(values))
    assert learnt(x[2:3]) == approx(np.array(values)[2:3])  # nothing is learnt from new rows


def test_a_family_cannot_change_the_callers_x():
    given = x.copy()
    rc.Family(lambda x, p: np.add(x, p, out=x), [1, 2]).learn(given)(given)
    assert np.array_equal(given, x)


def test_a_full_quadratic_in_many_columns():
    random = np.random.default_rng(0)
    table = random.normal(size=(200, 13))
    y = table[:, 0] * table[:, 5] + table[:, 7] ** 2
    model = rc.fit(table, y, rc.Columns() + rc.Columns() * rc.Columns(), lam=1e-12)
    assert model.predict(table) == approx(y, abs=1e-9)


def test_the_mathematics_needs_only_numpy():
    heavy = {"pandas", "scipy", "matplotlib", "ipywidgets", "sympy", "sklearn", "dask"}
    code = f"import sys, regcore; print(set(sys.modules) & {heavy})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
