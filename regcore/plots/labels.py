"""Words and numbers as a figure shows them."""

from typing import Any

import numpy as np
from matplotlib.axis import Axis
from matplotlib.ticker import FixedLocator, LogLocator, MaxNLocator, NullLocator

from ..features import SUPERSCRIPTS

UNITS = {unit: unit for unit in "mm cm m km g kg lb ft s mph mpg hp ppm usd francs".split()}  # noqa: SIM905
UNITS |= {"thousands": "thousands", "years": "years", "days": "days", "usd": "$", "in3": "in³"}
WORDS = {"co2": "CO₂", "gnp": "GNP"}


def axis_label(name: Any) -> str:
    """A column's name as words, with its unit in brackets: speed_mph gives speed (mph)."""
    words = [WORDS.get(word, word) for word in str(name).split("_")]
    if len(words) > 1 and words[-1] in UNITS:
        start = -2 if len(words) > 2 and words[-2] == "million" else -1
        words[start:] = ["(" + " ".join([*words[start:-1], UNITS[words[-1]]]) + ")"]
    return " ".join(words)


def name_of(values: Any, otherwise: str) -> str:
    """The axis label for a Series, or for a table of one column."""
    name = values.columns[0] if hasattr(values, "columns") else getattr(values, "name", None)
    return axis_label(name) if isinstance(name, str) else otherwise


def short(value: float, digits: int = 3) -> str:
    """A number to so many significant digits, with a power of ten only where it is needed."""
    if value == 0 or not np.isfinite(value):
        return {"inf": "∞", "-inf": "−∞", "nan": "–"}.get(str(float(value)), "0")
    if 1e-4 <= abs(value) < 1e7:
        text = f"{value:,.0f}" if abs(value) >= 10**digits else f"{float(f'{value:.{digits}g}'):,}"
        return text.removesuffix(".0").replace("-", "−")
    front, power = f"{value:.{digits - 1}e}".split("e")
    power = str(int(power)).replace("-", "⁻").translate(SUPERSCRIPTS)
    return f"{float(front):g}×10{power}".replace("-", "−").removeprefix("1×")


def log_ticks(axis: Axis, most: int = 7) -> None:
    """Label a log axis whose limits are set. Matplotlib's own labels need its slow maths engine."""
    low, high = sorted(axis.get_view_interval())
    for locator in LogLocator(numticks=most), LogLocator(subs=(1, 2, 5)), MaxNLocator(4):
        ticks = [tick for tick in locator.tick_values(low, high) if low <= tick <= high]
        if len(ticks) >= 3 or high / low > 1000:
            break
    axis.set_major_locator(FixedLocator(ticks))
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(lambda value, _: short(value, 6))
