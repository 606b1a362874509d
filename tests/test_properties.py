"""What must hold of every fit, tried on seeded random problems."""

import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import regcore as rc
from tests import exact

pytestmark = pytest.mark.filterwarnings("error", "ignore::regcore.RankWarning")
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=40)
randoms = st.integers(0, 2**32).map(np.random.default_rng)
lams = st.sampled_from([0.0, 1e-12, 0.01, 7.0, 1e9])


@seeded
@given(randoms, st.integers(1, 9), st.integers(1, 6), lams, st.booleans())
def test_small_whole_numbers_against_exact_arithmetic(random, rows, width, lam, intercept):
    x, y = random.integers(-2, 3, (rows, width)), random.integers(-9, 9, rows)
    model, right = rc.fit(x, y, lam=lam, intercept=intercept), exact.ExactFit(x, y, lam, intercept)
    assert exact.theta(model) == approx(right.theta, abs=1e-12)
    assert model.rank == exact.ExactFit(x, y, 0, intercept).rank


@seeded
@given(randoms, st.integers(4, 9), st.sampled_from([1e-9, 1.0, 1e6]))
def test_hard_polynomials_have_every_digit(random, degree, noise):
    x = random.uniform(-9, -3, 40)
    y = np.polyval(np.ones(degree + 1), x) + random.normal(0, noise, 40)
    right = exact.ExactFit(exact.powers(x, degree), y).theta
    assert exact.digits(exact.theta(rc.fit(x, y, rc.Polynomial(degree))), right) > 12.5


@seeded
@given(randoms, st.sampled_from([None, rc.Polynomial(3), rc.Gaussian(3)]))
def test_row_order_and_units_change_no_prediction(random, basis):
    x, y, order = random.normal(size=(30, 3)), random.normal(size=30), random.permutation(30)
    units = 10 ** random.uniform(-20, 20, 3)
    changed = rc.fit(x[order] * units, y[order], basis).predict(x * units)
    assert changed == approx(rc.fit(x, y, basis).predict(x), abs=1e-10)


@seeded
@given(randoms, st.integers(3, 30), st.sampled_from([0, 2000, 1.7e9]))
def test_loss_never_rises_along_nested_bases(random, rows, start):
    x, y = start + random.uniform(0, 20, rows), random.normal(size=rows)
    losses = [rc.loss(rc.fit(x, y, rc.Polynomial(degree)), x, y) for degree in range(0, 16, 3)]
    assert np.diff(losses).max() < 1e-10


@seeded
@given(randoms, st.integers(3, 30), st.sampled_from([0, 2000]))
def test_the_weights_never_grow_with_lam(random, rows, start):
    x, y = start + random.uniform(0, 2, rows), random.normal(size=rows)
    path = rc.ridge_path(x, y, [0, *np.geomspace(1e-20, 1e20, 41)], rc.Polynomial(6))
    norms = np.linalg.norm(path.weights, axis=1)
    assert np.all(norms[1:] <= norms[:-1] * (1 + 1e-9))


@seeded
@given(randoms, lams, st.sampled_from([None, rc.Polynomial(4), rc.Standardized(rc.Gaussian(4))]))
def test_whole_sample_weights_are_repeated_rows(random, lam, basis):
    x, y, copies = random.normal(size=25), random.normal(size=25), random.integers(0, 4, 25)
    repeated = rc.fit(np.repeat(x, copies), np.repeat(y, copies), basis, lam=lam)
    weighted = rc.fit(x, y, basis, lam=lam, sample_weight=copies)
    assert exact.theta(weighted) == approx(exact.theta(repeated), rel=1e-9)


MODELS = {
    "fit": lambda x, y, w, basis: rc.fit(x, y, basis, sample_weight=w),
    "textbook": lambda x, y, w, basis: rc.normal_equations(x, y, basis),
    "lasso": lambda x, y, w, basis: rc.lasso(x, y, basis, lam=0.1, sample_weight=w),
    "path": lambda x, y, w, basis: rc.ridge_path(x, y, w[:9], basis).best,
    "folds": lambda x, y, w, basis: rc.cross_validate(x, y, basis, lams=w[:3], folds=2).best,
    "chunks": lambda x, y, w, basis: rc.fit_chunks([(x, y, w)], basis and basis.learn(x)),
    "descent": lambda x, y, w, basis: (
        rc.gradient_descent(x, y, basis, learning_rate=1e-6, steps=5, batch_size=4).model
    ),
}


@pytest.mark.parametrize("rows", [30, 11_000])
@pytest.mark.parametrize("basis", [None, rc.Polynomial(2) + rc.Standardized(rc.Fourier(1))])
@pytest.mark.parametrize("solver", MODELS)
def test_inputs_are_left_alone_and_models_pickle_without_them(solver, basis, rows):
    random = np.random.default_rng(0)
    inputs = random.normal(size=(rows, 2)), random.normal(size=rows), random.uniform(1, 2, rows)
    for array in inputs:
        array.flags.writeable = False
    model = MODELS[solver](*inputs, basis)
    stored = pickle.dumps(model)
    assert len(stored) < 20_000
    assert np.array_equal(pickle.loads(stored).predict(inputs[0]), model.predict(inputs[0]))
