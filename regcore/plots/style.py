"""One look for every figure: each quantity keeps its colour, backed by a marker or line shape."""

from typing import Any

# The Okabe-Ito colours, which stay distinct under the common kinds of colour blindness.
BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY, GREY, INK = "#CC79A7", "#56B4E9", "#808080", "#222222"

Look = dict[str, Any]  # keyword arguments for Axes.plot

TRAINING: Look = {"color": BLUE, "marker": "o", "markersize": 4.5}
VALIDATION: Look = {"color": ORANGE, "marker": "s", "markersize": 4.5}
TEST: Look = {"color": GREEN, "marker": "^", "markersize": 5}
MODEL: Look = {"color": RED, "linewidth": 2.4}
TRUTH: Look = {"color": INK, "linewidth": 1.3, "linestyle": "--"}
RESIDUAL: Look = {"color": PURPLE, "linewidth": 1.2}
FEATURE: Look = {"color": GREY, "linewidth": 0.9}
