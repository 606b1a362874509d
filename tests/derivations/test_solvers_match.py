"""Each derivation's last line, evaluated on random data, is what its solver computes."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import regcore as rc
from regcore.gradient_descent import gradient
from regcore.normal_equations import sums
from tests.derivations.checker.proof import evaluate

ROWS, FEATURES, LAM, RATE = 7, 2, 1.7, 0.01
SIZE = {"rows": ROWS, "features": FEATURES}
BASIS = rc.Family(lambda x, k: np.sin(k * x), [1, 2])


@pytest.fixture(params=range(2))
def case(request):
    """x, y and some weights (the bias first), and the same under their names in LaTeX."""
    random = np.random.default_rng(request.param)
    x, y, w = random.normal(size=ROWS), random.normal(size=ROWS), random.normal(size=FEATURES + 1)
    data = {"x_i": x, "y_i": y, "f_k": lambda k, x: np.sin(k * x) if k else 1.0}
    return x, y, w, data | {"w_k": w, r"\lambda": LAM, r"\eta": RATE}


def weights_of(model):
    return {"b": model.bias, "w_k": [model.bias, *model.weights]}


def sums_of(x, y):
    return sums(np.column_stack([np.ones(ROWS), np.sin(x), np.sin(2 * x)]), y)


def assert_same(actual, expected):
    assert_allclose(actual, expected, rtol=1e-9, atol=1e-11, equal_nan=False)


def test_the_formulas_for_a_line_give_the_fitted_line(case):
    x, y, _, data = case
    model = rc.normal_equations(x, y)
    _, right = evaluate("line_normal_equations", data | {"w": model.weights[0]}, rows=ROWS)
    assert_same(right, [model.weights[0], model.bias])


@pytest.mark.parametrize("solver", [rc.normal_equations, rc.fit])
def test_the_fitted_weights_satisfy_the_normal_equations(case, solver):
    x, y, _, data = case
    data |= weights_of(solver(x, y, BASIS))
    assert_same(*evaluate("normal_equations", data, **SIZE))
    assert_same(*evaluate("sums_to_matrices", data, **SIZE))


def test_the_double_loop_computes_both_sides_for_any_weights(case):
    x, y, w, data = case
    A, c = sums_of(x, y)
    assert_same(evaluate("normal_equations", data | {"b": w[0]}, **SIZE), [A @ w, c])


@pytest.mark.parametrize("solver", [rc.normal_equations, rc.fit])
def test_the_ridge_weights_satisfy_its_equations_and_plain_ones_do_not(case, solver):
    x, y, _, data = case
    assert_same(*evaluate("ridge", data | weights_of(solver(x, y, BASIS, lam=LAM)), **SIZE))
    left, right = evaluate("ridge", data | weights_of(solver(x, y, BASIS)), **SIZE)
    assert np.abs(left - right).max() > 0.01


def test_moving_from_the_fit_raises_the_loss(case):
    x, y, d, data = case
    model = rc.normal_equations(x, y, BASIS)
    [moved], [fitted] = evaluate("convexity", data | weights_of(model) | {"d_k": d}, **SIZE)
    assert_same(fitted, rc.loss(model, x, y))
    assert moved > fitted


def test_a_step_on_a_line(case):
    x, y, (b, w, _), data = case
    run = rc.gradient_descent(x, y, learning_rate=RATE, steps=1, start=[b, w])
    assert_same(evaluate("line_gradient", data | {"b": b, "w": w}, rows=ROWS)[1], run.path[1])


def test_the_gradient(case):
    x, y, w, data = case
    assert_same(evaluate("gradient", data, **SIZE)[1], gradient(w, *sums_of(x, y), np.zeros(3)))


def test_a_step_for_any_features(case):
    x, y, w, data = case
    run = rc.gradient_descent(x, y, BASIS, learning_rate=RATE, steps=1, start=w)
    assert_same(evaluate("descent_step", data, **SIZE)[1], run.path[1])


def test_a_step_with_weight_decay(case):
    x, y, w, data = case
    run = rc.gradient_descent(x, y, BASIS, learning_rate=RATE, steps=1, start=w, lam=LAM)
    assert_same(evaluate("weight_decay", data, **SIZE, label="bias")[1], run.path[1, :1])
    assert_same(evaluate("weight_decay", data, **SIZE)[1], run.path[1, 1:])


def test_the_limit_for_one_weight(case):
    x, y, _, data = case
    _, (_, limit) = evaluate("stable_rate_one_weight", data, rows=ROWS)
    assert_same(limit, rc.max_learning_rate(x, y, intercept=False))


def test_the_largest_eigenvalue_divides_settling_from_diverging(case):
    x, y, w, _ = case
    largest = np.linalg.eigvals(sums_of(x, y)[0]).real.max()
    _, [limit] = evaluate("stable_rate", {r"\mu_{\max}": largest})
    assert_same(limit, rc.max_learning_rate(x, y, BASIS))
    below, above = (
        rc.gradient_descent(x, y, BASIS, learning_rate=share * limit, steps=3000, start=w)
        for share in (0.99, 1.01)
    )
    assert_same(below.losses[-1], rc.loss(rc.fit(x, y, BASIS), x, y))
    assert above.losses[-1] > 1e6 * above.losses[0]
