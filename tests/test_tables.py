import datetime

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx

import regcore as rc

pytestmark = pytest.mark.filterwarnings("error")
random = np.random.default_rng(0)
days = random.permutation(400)[:24]
frame = pd.DataFrame(
    {
        "mass": random.normal(50, 9, 24),
        "count": pd.array(random.integers(0, 9, 24), dtype="Int64"),
        "kind": list("abc") * 8,
        "size": pd.Categorical(["small", "large"] * 12, ["unused", "small", "large"]),
        "wet": pd.array(random.uniform(size=24) < 0.5, dtype="boolean"),
        "when": pd.Timestamp("2024-01-01") + pd.to_timedelta(days, "D"),
    }
)
y = pd.Series(0.01 * days + random.normal(size=24))
model = rc.fit(frame, y)


def test_every_kind_of_column_agrees_with_statsmodels():
    plain = frame.astype({"count": float, "wet": float}).assign(y=y, days=days)
    peer = smf.ols("y ~ kind + mass + count + I(1.0 * (size == 'large')) + wet + days", plain).fit()
    names = ["mass", "count", "δ(kind = b)", "δ(kind = c)", "δ(size = large)", "wet", "when"]
    assert model.names == names
    assert model.weights == approx(peer.params.to_numpy()[[3, 4, 1, 2, 5, 6, 7]])
    assert model.predict(frame) == approx(peer.fittedvalues.to_numpy())
    assert "(days from 2024-" in model.equation()


def test_columns_are_matched_by_name():
    right, backwards = model.predict(frame), frame.iloc[:, ::-1]
    assert model.predict(backwards.assign(notes=[[]] * 24)) == approx(right)
    assert model.predict(backwards[frame.kind == "c"]) == approx(right[2::3])
    for row in backwards.iloc[5], backwards.iloc[5].to_dict(), frame.iloc[5].tolist():
        assert model.predict(row) == approx(right[5])


def test_a_row_with_no_name_of_its_own_is_matched_by_name():
    numeric = frame[["mass", "count"]].astype(float)
    plane = rc.fit(numeric, y)
    assert plane.predict(numeric.mean()[::-1]) == approx(y.mean())


def test_a_model_of_one_column_takes_that_column_alone():
    curve = rc.fit(frame, y, rc.Polynomial(2).on("mass"))
    assert curve.names == ["mass", "mass²"]
    assert curve.predict(frame["mass"].tolist()) == approx(curve.predict(frame))


def test_with_no_bias_each_category_has_a_weight():
    means = rc.fit(frame["kind"], y, intercept=False).weights
    assert means == approx(y.groupby(frame["kind"]).mean().to_numpy())


@pytest.mark.parametrize(
    "when",
    [
        frame.when,
        frame.when.astype("datetime64[ns]"),
        frame.when.dt.date,
        frame.when.dt.tz_localize("Asia/Tokyo"),
        frame.when.to_numpy().astype("datetime64[D]"),
        frame.when - frame.when.min(),
        [datetime.timedelta(days=int(count)) for count in days],
    ],
)
def test_dates_and_durations_count_in_days(when):
    assert rc.fit(when, y).weights == approx(rc.fit(days, y).weights)
    right = rc.fit(days, y, rc.Polynomial(9)).predict(days)
    assert rc.fit(when, y, rc.Polynomial(9)).predict(when) == approx(right)


@pytest.mark.parametrize("label", frame.columns)
def test_a_gap_is_an_error_unless_dropped_and_counted(label):
    gappy, gappy_y = frame.copy(), y.mask(y.index == 20)
    gappy.loc[3, label] = None
    with pytest.raises(ValueError, match=f"'{label}'.*missing.*row 3"):
        rc.fit(gappy, y)
    right = rc.fit(frame.drop([3, 20]), y.drop([3, 20]))
    for found in (
        rc.fit(gappy, gappy_y, drop_missing=True),
        rc.lasso(gappy, gappy_y, lam=1e-9, drop_missing=True),
        rc.ridge_path(gappy, gappy_y, [0], drop_missing=True).best,
        rc.cross_validate(gappy, gappy_y, None, drop_missing=True).best,
    ):
        assert found.dropped == 2 and "missing values: 2" in repr(found)
        assert found.weights == approx(right.weights)
    assert rc.fit(gappy.assign(t=days), y, rc.Columns("t"), drop_missing=True).dropped == 0


def test_chunks_of_a_table_are_matched_by_name():
    basis = rc.Columns("mass", "when") + rc.Indicators("kind", categories="abc")
    chunks = [(frame[:1], y[:1]), (frame.iloc[1:, ::-1], y[1:])]
    assert rc.fit_chunks(chunks, basis).weights == approx(rc.fit(frame, y, basis).weights)


def test_numbered_columns_do_not_read_as_numbers():
    assert rc.fit(pd.DataFrame(np.c_[days, days**2]), y).names == ["x[0]", "x[1]"]
