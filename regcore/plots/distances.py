"""Two ways to measure from a point to a line."""

from typing import Unpack

from matplotlib.axes import Axes

from ..inputs import vector
from ..model import Model
from . import style
from .frame import Options
from .plot import Plot


def two_distances(line: Model, x: float, y: float, **options: Unpack[Options]) -> Plot:
    """The vertical and the perpendicular from the point (x, y) to a straight line."""
    x, y = vector([x, y], "The point")
    slope, residual = line.predict(x + 1) - line.predict(x), line.predict(x) - y
    foot = x - slope * residual / (1 + slope**2)
    reach = 1.2 * abs(residual) or 1.0
    ends = [x - reach, x + reach]

    def draw(axes: Axes) -> None:
        axes.plot(ends, line.predict(ends), label="line", **style.MODEL)
        axes.plot([x, x], [y, y + residual], label="vertical", color=style.PURPLE, lw=2.4)
        look: style.Look = {"color": style.GREEN, "lw": 2.4, "dashes": (2, 1)}
        axes.plot([x, foot], [y, line.predict(foot)], label="perpendicular", **look)
        axes.plot(x, y, "o", color=style.BLUE, markersize=9)

    alt = "A point, joined to a line both vertically and at a right angle."
    return Plot(draw, options, xlabel="x", ylabel="y", equal=True, width=480, height=260, alt=alt)
