import numpy as np
import pytest
from pytest import approx

import regcore as rc

x, years = np.arange(10.0), np.arange(2000, 2021)


def test_predict_answers_in_the_shape_it_was_asked():
    line, plane = rc.fit(x, 1 + 2 * x), rc.fit(np.c_[x, x**2], x + x**2)
    for found, right in (line.predict(3), 7), (line(np.float32(3)), 7), (plane.predict([1, 5]), 6):
        assert type(found) is float and found == approx(right)
    assert line.predict([3]).tolist() == [7]
    assert line.predict([[3], [4]]).tolist() == line.predict(range(3, 5)).tolist() == [7, 9]
    assert plane.predict([[1, 5]]).shape == (1,)


@pytest.mark.parametrize(
    ("model", "text"),
    [
        (rc.line(-1.5, -2), "ŷ = −1.5 − 2 x"),
        (rc.fit(x, 2 * x, intercept=False), "ŷ = 2 x"),
        (rc.fit(x, 1 + 2 * x, rc.Polynomial(3)), "ŷ = 1 + 2 x + 0 x² + 0 x³"),
        (rc.fit(1.7e9 + 60 * x, 5 + 30 * x), "ŷ = 155 + 0.5 (x − 1700000300)"),
        (
            rc.fit(years, (years - 2010) ** 3 + 7, rc.Polynomial(3)),
            "ŷ = 7 + 0 (x − 2010) + 0 (x − 2010)² + 1 (x − 2010)³",
        ),
    ],
)
def test_the_equation(model, text):
    assert model.equation() == repr(model) == text


def test_a_long_equation_is_cut_short_unless_asked_for():
    model = rc.fit(x, x, rc.Gaussian(40), lam=1)
    assert repr(model).endswith("… (17 more)")
    assert model.equation().count("gaussian") == 40


def test_column_names_stay_text_in_html():
    page = rc.fit({"<b>$a$</b>": x}, x)._repr_html_()
    assert "&lt;b&gt;<span>$</span>a<span>$</span>" in page


def test_the_weights_cannot_be_changed_behind_the_models_back():
    with pytest.raises(ValueError, match="read-only"):
        rc.fit(x, x).weights[0] = 5
