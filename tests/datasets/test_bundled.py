import subprocess
import sys
from importlib.resources import files

import numpy as np
import pytest

from regcore import datasets

ROWS = {
    "penguins": 333,
    "co2": 2225,
    "longley": 16,
    "engel": 235,
    "auto_mpg": 392,
    "stopping_distance": 50,
    "anscombe": 44,
}


@pytest.mark.parametrize("name", ROWS)
def test_each_set_is_complete_fresh_and_credited(name):
    table = getattr(datasets, name)()
    assert list(table.index) == list(range(ROWS[name]))
    assert table.notna().all(axis=None)
    credits = (files("regcore.datasets") / "data" / "README.md").read_text(encoding="utf-8")
    section = credits.split(f"## {name}.csv")[1].split("##")[0]
    assert all(word in section for word in ["Creator", "Terms", *(f"`{c}`" for c in table)])
    table.iloc[0] = table.iloc[1]
    assert not getattr(datasets, name)().equals(table)


def test_gaps_can_be_kept():
    assert datasets.penguins(gaps=True).isna().any(axis=1).sum() == 11
    assert datasets.co2(gaps=True)["co2_ppm"].isna().sum() == 59


def test_penguin_slopes_change_sign_within_species():
    def slope(table):
        return np.polyfit(table["bill_length_mm"], table["bill_depth_mm"], 1)[0]

    measured = datasets.penguins(gaps=True).dropna(subset="bill_depth_mm")
    for table, pooled in [(measured, -0.085), (datasets.penguins(), -0.082)]:
        assert round(slope(table), 3) == pooled
        assert all(0.18 <= round(slope(one), 2) <= 0.22 for _, one in table.groupby("species"))


def test_co2_is_a_trend_and_a_season():
    co2 = datasets.co2()
    assert co2["year"][0] == pytest.approx(1958 + (31 + 28 + 28) / 365, abs=1e-9)  # 29 March
    t, y = co2["year"] - 1980, co2["co2_ppm"]
    waves = [f(2 * np.pi * k * t) for k in (1, 2) for f in (np.cos, np.sin)]
    X = np.column_stack([t**0, t, t**2, *waves])
    rmse = [np.sqrt(np.linalg.lstsq(X[:, :k], y)[1][0] / len(y)) for k in (2, 3, 7)]
    assert np.round(rmse, 2).tolist() == [2.76, 2.21, 0.80]


def test_longley_gives_the_bias_that_nist_certifies():
    table = datasets.longley()
    y = table.pop("employed_thousands")
    bias = np.linalg.lstsq(np.column_stack([np.ones(16), table]), y)[0][0]
    assert bias == pytest.approx(-3482258.63459582, rel=1e-7)


def test_engel_spreads_out_as_income_grows():
    x, y = datasets.engel().to_numpy().T
    misses = np.polyval(np.polyfit(x, y, 1), x) - y
    assert misses[x > np.median(x)].std() > 2 * misses[x < np.median(x)].std()


@pytest.mark.parametrize(("degree", "expected"), [(1, 24.2), (2, 19.2)])
def test_auto_mpg_leave_one_out(degree, expected):
    x, y = datasets.auto_mpg()[["power_hp", "economy_mpg"]].to_numpy().T
    Q = np.linalg.qr(np.vander(x, degree + 1)).Q
    misses = (Q @ (Q.T @ y) - y) / (1 - np.sum(Q**2, axis=1))
    assert round(np.mean(misses**2), 1) == expected


def test_a_line_stops_a_resting_car_behind_itself():
    assert round(np.polyfit(*datasets.stopping_distance().to_numpy().T, 1)[1], 1) == -17.6


def test_anscombe_has_one_line():
    lines = [np.polyfit(one["x"], one["y"], 1) for _, one in datasets.anscombe().groupby("set")]
    assert np.round(lines, 2).tolist() == [[0.5, 3.0]] * 4


def test_simulated_data_needs_no_pandas():
    code = "import sys, regcore.datasets as d; d.sample(); sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_reader_is_exported():
    assert datasets.read_table(b"a,b\n1,2\n3,4\n")["b"].tolist() == [2, 4]
    assert issubclass(datasets.TableError, ValueError)
