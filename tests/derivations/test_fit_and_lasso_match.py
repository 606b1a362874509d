"""The last lines of lessons 10 and 11, on numbers, against the solvers and against peers."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import regcore as rc
from regcore.lasso import sweep
from tests.derivations.checker.proof import evaluate

X, Y = np.random.default_rng(0).normal(size=(2, 5))


def test_the_slopes_variance_is_its_standard_error_squared():
    errors = rc.uncertainty(rc.fit(X, Y), X, Y)
    _, right = evaluate("slope_variance", {"x_i": X, r"\sigma": errors.noise}, rows=5)
    assert_allclose(right, errors.weight_errors**2)


def test_the_fit_with_sample_weights_is_the_likeliest():
    sigma = np.arange(1.0, 6)
    best = rc.fit(X, Y, sample_weight=1 / sigma**2).predict(X)

    def log_likelihood(predicted):
        data = {r"\hat y_i": predicted, "y_i": Y, r"\sigma_i": sigma}
        return evaluate("uneven_noise", data, rows=5)[1][0]

    for nudge in 0.01, -0.01, 0.01 * X, -0.01 * X:
        assert log_likelihood(best + nudge) < log_likelihood(best)


@pytest.mark.parametrize(("sign", "lam"), [(1, 0.2), (-1, 0.2), (1, 50.0)])
def test_the_soft_threshold_is_a_sweep_and_the_lowest_point(sign, lam):
    y, w = sign * (X + Y), np.zeros(1)
    sweep(X[:, None], y, w, np.array([lam]), [0])
    _, right = evaluate("soft_threshold", {"A": X @ X, "c": X @ y, r"\lambda": lam})
    assert_allclose(right, w)
    tries = np.linspace(-5, 5, 10_001)
    losses = np.sum((np.outer(tries, X) - y) ** 2, axis=1) + lam * np.abs(tries)
    assert_allclose(w, tries[losses.argmin()], atol=1e-3)
