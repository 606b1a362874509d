import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import Lasso

import regcore as rc
from regcore.lasso import soft_threshold

pytestmark = pytest.mark.filterwarnings("error")


def problem(kind, seed):
    random = np.random.default_rng(seed)
    x = random.normal(size=(15, 60) if kind == "wide" else (3_000 if kind == "tall" else 40, 8))
    y = 5 + x[:, :3] @ [3, -2, 1] + random.normal(size=len(x))
    return {
        "alike": x[:, :1] + 0.001 * x,
        "repeated": np.c_[x, x[:, :2], x[:, 0] + x[:, 1], np.full(len(x), 0.1)],
        "units": x * 10.0 ** np.arange(-4, 4) if kind == "units" else x,
        "dummies": np.c_[x, np.eye(4)[np.arange(len(x)) % 4]],
        "powers": np.tanh(x[:, :1]) ** np.arange(1, 13),
    }.get(kind, x), y


@pytest.mark.parametrize("share", [1.01, 0.3, 1e-2, 1e-6])
@pytest.mark.parametrize(
    "kind", ["plain", "tall", "wide", "alike", "repeated", "units", "dummies", "powers"]
)
def test_no_weight_can_be_improved(kind, share):
    for seed, intercept in enumerate([True, False, True]):
        x, y = problem(kind, seed)
        shares = np.linspace(1, 1 + seed, len(y))
        lam = share * 2 * np.abs(shares * (y - intercept * np.average(y, weights=shares)) @ x).max()
        model = rc.lasso(x, y, lam=lam, intercept=intercept, sample_weight=shares)
        misses = shares * (y - model.predict(x))
        pull, moving = 2 * misses @ x / lam, model.weights != 0
        assert pull[moving] == approx(np.sign(model.weights[moving]), abs=1e-6)
        assert np.all(np.abs(pull) < 1 + 1e-6)
        assert moving.any() == (share < 1)
        assert misses.sum() == approx(0, abs=1e-7) if intercept else model.bias == 0


@pytest.mark.parametrize("kind", ["plain", "tall", "wide"])
def test_lam_is_twice_the_rows_times_scikit_learns_alpha(kind):
    x, y = problem(kind, 0)
    peer = Lasso(0.2, tol=1e-13, max_iter=100_000).fit(x, y)
    model = rc.lasso(x, y, lam=2 * len(y) * 0.2)
    assert model.weights == approx(peer.coef_, abs=1e-9)
    assert np.array_equal(model.weights == 0, peer.coef_ == 0)


def test_timestamps_change_only_the_bias():
    x, y = np.arange(10.0) * 60, np.arange(10.0) ** 2
    shifted, plain = rc.lasso(x + 1.7e12, y, lam=900), rc.lasso(x, y, lam=900)
    assert shifted.predict(x + 1.7e12) == approx(plain.predict(x), abs=1e-9)


def test_soft_threshold():
    assert [soft_threshold(value, 2) for value in (-5, -1, 2, 3)] == [-3, 0, 0, 1]
