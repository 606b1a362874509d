import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx

import regcore as rc

random = np.random.default_rng(0)
x, new_x = random.uniform(0, 3, 25), np.array([-1.0, 1.5, 4.0])
y = np.sin(x) + random.normal(0, 0.2, 25)


@pytest.mark.parametrize("weights", [np.ones(25), np.linspace(0.2, 9, 25)])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("degree", [1, 3])
def test_agrees_with_statsmodels(degree, intercept, weights):
    exponents = np.arange(not intercept, degree + 1)
    features = x[:, None] ** exponents
    model = rc.fit(x, y, rc.Polynomial(degree), intercept=intercept, sample_weight=weights)
    found, peer = (
        rc.uncertainty(model, x, y, sample_weight=weights),
        sm.WLS(y, features, weights).fit(),
    )
    assert np.append(found.bias_error, found.weight_errors)[not intercept :] == approx(peer.bse)
    assert found.noise**2 == approx(peer.scale)
    whitened = sm.OLS(y, features * np.sqrt(weights)[:, None]).fit()
    assert found.leverage == approx(whitened.get_influence().hat_matrix_diag)
    bands = peer.get_prediction(new_x[:, None] ** exponents, weights=2.0)
    assert np.transpose(found.confidence(new_x, 0.9)) == approx(bands.conf_int(False, 0.1))
    assert np.transpose(found.prediction(new_x, sample_weight=2)) == approx(bands.conf_int(True))


def test_bands_do_not_depend_on_the_origin_of_x():
    def band(start):
        t = start + np.round(1000 * x)
        return rc.uncertainty(rc.fit(t, y, rc.Polynomial(7)), t, y).prediction(start + 1500)

    assert band(1.7e12) == approx(band(0), rel=1e-9)


def test_freedom_counts_the_rank():
    with pytest.warns(rc.RankWarning):
        twice = rc.uncertainty(rc.fit(np.c_[x, x], y), np.c_[x, x], y)
    assert twice.degrees_of_freedom == 23
    assert twice.noise == approx(rc.uncertainty(rc.fit(x, y), x, y).noise)
