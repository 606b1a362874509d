"""Each mistake gets an error that names the argument and the cause."""

import itertools
from functools import partial

import numpy as np
import pandas as pd
import pytest

import regcore as rc

pytestmark = pytest.mark.filterwarnings("error")
x, y = [0.0, 1, 2, 3], [1.0, 3, 4, 7]
frame = pd.DataFrame({"a": x, "kind": list("ppqq")})
dates = np.arange("2024-01-01", "2024-01-05", dtype="datetime64[D]")
descend = partial(rc.gradient_descent, learning_rate=0.01, steps=3)
SOLVERS = {
    "fit": rc.fit,
    "normal_equations": rc.normal_equations,
    "gradient_descent": descend,
    "max_learning_rate": rc.max_learning_rate,
    "lasso": lambda x, y, lam=1, **more: rc.lasso(x, y, lam=lam, **more),
    "ridge_path": lambda x, y, lam=1, **more: rc.ridge_path(x, y, [lam], **more),
    "cross_validate": lambda x, y, lam=0, basis=None: rc.cross_validate(
        x, y, [basis], lams=lam, folds=2
    ),
    "fit_chunks": lambda x, y, **more: rc.fit_chunks([(x, y)], **more),
}


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"y": y[:3]}, "x has 4 rows but y has 3"),
        ({"x": [], "y": []}, "no rows"),
        ({"y": [1, 3, np.nan, 7]}, "y has a missing value.*row 2"),
        ({"y": np.ma.masked_equal(y, 4)}, "y has a missing value.*row 2"),
        ({"x": [0, None, 2, 3]}, "x has a missing value.*row 1"),
        ({"x": np.c_[x, [0, 0, 1, np.inf]]}, "'x2' of x is infinite in row 3"),
        ({"x": [0, 1, "two", 3]}, "x must hold numbers.*row 2.*'two'"),
        ({"y": list("1234")}, "y must hold numbers.*text '1'"),
        ({"y": np.c_[y, y]}, "y must be one column"),
        ({"y": None}, "y must be a list.*None"),
        ({"x": set(x)}, "x must be a list.*no order"),
        ({"x": np.ones((4, 2, 2))}, "x must be a column or a table"),
        ({"x": [[1, 2], [3], [4], [5]]}, "rows of x"),
        ({"x": [{}] * 4}, "x must have one number"),
        ({"x": np.multiply(x, 1j)}, "x holds complex"),
        ({"x": frame[["a", "a"]]}, "two columns called 'a'"),
        ({"x": frame.assign(a=["1", "2", "n/a", "4"])}, "'a' of x must hold numbers.*row 2"),
        ({"x": frame, "y": pd.Series(y)[::-1]}, "different order"),
        ({"lam": -1}, "lam.*negative"),
        ({"lam": np.nan}, "lam"),
        ({"basis": 3}, "basis must be a basis"),
        ({"basis": rc.Columns("b")}, "no column 'b'"),
        ({"basis": rc.Family(lambda x, p: np.log(x), [0])}, "f\\(x; 0\\) is -inf in row 0"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_solver_checks_its_input(solver, change, message):
    with pytest.raises(ValueError, match=message):
        SOLVERS[solver](**{"x": x, "y": y, **change})


MISTAKES = {
    "sample_weight in row 1.*negative": lambda: rc.fit(x, y, sample_weight=[1, -1, 1, 1]),
    "No rows are left": lambda: rc.fit(x, y, sample_weight=[0] * 4),
    "infinite in row 2": lambda: rc.fit([np.nan, 1, np.inf, 3], y, drop_missing=True),
    "y is infinite in row 1": lambda: rc.fit(x, [np.nan, np.inf, 1, 2], drop_missing=True),
    "intercept must be True or False": lambda: rc.fit(x, y, intercept="no"),
    "nothing to fit": lambda: rc.fit(x, y, rc.Polynomial(0), intercept=False),
    "weights are too large": lambda: rc.fit(np.multiply(x, 1e-200), y, rc.Polynomial(2)),
    "different text in every row": lambda: rc.fit({"id": list("abcdefghij")}, range(10)),
    "2 column.*fitted with 1": lambda: rc.fit(x, y).predict([[1, 2]]),
    "lacks the column 'kind'": lambda: rc.fit(frame, y).predict(frame[["a"]]),
    "category 'r'.*not seen": lambda: rc.fit(frame, y).predict({"a": 1, "kind": "r"}),
    "must hold dates": lambda: rc.fit(dates, y).predict(5),
    "must hold numbers, as it did": lambda: rc.fit(x, y).predict(dates),
    "powers overflow": lambda: rc.fit(x, y, rc.Polynomial(3)).predict(1e200),
    "degree must be a whole number": lambda: rc.Polynomial(2.5),
    "either count": lambda: rc.Gaussian(3, centers=[1]),
    "width is 0": lambda: rc.Gaussian(3, width=0),
    "edges must be": lambda: rc.Bins(edges=[2, 1]),
    "one number for each x": lambda: rc.fit(x, y, rc.Family(lambda x, p: None, [1])),
    "real numbers": lambda: rc.fit(x, y, rc.Family(lambda x, p: x * 1j, [1])),
    "learning_rate is 0": lambda: descend(x, y, learning_rate=0),
    "momentum is 1": lambda: descend(x, y, momentum=1),
    "start must be 2 numbers": lambda: descend(x, y, start=[1]),
    "folds is 10.*only 4 rows": lambda: rc.cross_validate(x, y, None),
    "one fold.*category 'q'": lambda: rc.cross_validate({"k": list("pppq")}, y, None, folds=4),
    "add up to 1": lambda: rc.split(10, (0.5, 0.2)),
    "y is the same in every row": lambda: rc.r2([2, 2], [1, 2]),
    "see all the rows first": lambda: rc.fit_chunks([(x, y)], rc.Standardized()),
    "chunk 1.*row 0": lambda: rc.fit_chunks([(x, y), ([np.nan], [1])]),
    "pairs": lambda: rc.fit_chunks((np.array(x), np.array(y))),
    "same basis": lambda: sum(
        rc.summarize_block(x, y, rc.Gaussian(centers=[1], width=width)) for width in (1, 2)
    ),
    "lam=0": lambda: rc.uncertainty(rc.fit(x, y, lam=1), x, y),
    "not the fit of this": lambda: rc.uncertainty(rc.line(0, 1), x, y),
    "through every row": lambda: rc.uncertainty(rc.fit(x, y, rc.Polynomial(3)), x, y),
    "level is 95": lambda: rc.uncertainty(rc.fit(x, y), x, y).confidence(1, 95),
    "degree is 1,000,000.*limit of 100": lambda: rc.Polynomial(10**6),
    "count.*limit of 10,000": lambda: rc.Gaussian(10**9),
    "params.*limit of 10,000": lambda: rc.Family(np.power, itertools.count()),
    "steps.*limit of 10,000,000": lambda: descend(x, y, steps=10**9),
    "crossed.*limit of 10,000": lambda: rc.fit(x, y, rc.Bins(200) * rc.Bins(200)),
    "categories.*limit of 1,000": lambda: rc.Indicators().learn(range(2000)),
    "Rows times features.*limit": lambda: rc.fit(range(200_000), range(200_000), rc.Bins(6000)),
    "high powers.*limit is 150": lambda: rc.fit(x, y, rc.Polynomial(50) * rc.Polynomial(50)),
    "far from zero": lambda: rc.fit(np.add(x, 1.7e12), y, rc.Polynomial(100)),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_other_mistakes_and_limits(message):
    with pytest.raises(ValueError, match=message):
        MISTAKES[message]()
