"""Points and curves in the course's looks."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from ..inputs import Array
from . import style
from .style import Look

ROLES = {"training": style.TRAINING, "validation": style.VALIDATION, "test": style.TEST}


class Curve(Line2D):
    """A line that may leave the frame. An arrowhead shows where."""


def looks(labels: Iterable[str], colors: list[str] = style.COLORS) -> list[Look]:
    """A distinct look for each label. One that starts "training", say, keeps its usual colour."""
    roles = [label.lower().partition(" ")[0] for label in labels]
    fixed = {role: look for role, look in ROLES.items() if roles.count(role) == 1}
    free = [color for color in colors if all(color != look["color"] for look in fixed.values())]
    found, used = [], 0
    for index, role in enumerate(roles):
        dashes, marker = style.DASHES[index % len(style.DASHES)], style.MARKERS[index % 8]
        look = {"color": free[used % len(free)], "linestyle": dashes, "marker": marker}
        found.append(look | {"linewidth": 2.2, "markersize": 4.5} | fixed.get(role, {}))
        used += role not in fixed
    return found


def faint(count: int, color: str = style.RED) -> Look:
    """The look of one among many curves."""
    return {"color": color, "linewidth": 1, "alpha": float(np.clip(8 / count, 0.16, 0.7))}


def dots(axes: Axes, x: Array, y: Array, look: Look, label: str = "", crowd: int = 0) -> None:
    """Points, which shrink as the crowd of them grows."""
    size = float(np.interp(np.log10(crowd or len(x)), [1.3, 2, 2.6, 3.4], [6, 4.5, 3.6, 1.6]))
    shown: Any = look | {"linestyle": "", "markersize": size, "markeredgewidth": 0}
    axes.plot(x, y, label=label, **shown)


def curve(axes: Axes, x: Array, y: Array, look: Look, label: str = "", fits: bool = True) -> None:
    """A curve. The frame grows to hold it only if it `fits`."""
    line = Curve(x, y, label=label, **look)
    (axes.add_line if fits else axes.add_artist)(line)


def mark_exits(axes: Axes) -> None:
    """Put an arrowhead wherever a curve crosses the top or bottom of the finished frame."""
    (left, right), (low, high) = axes.get_xlim(), axes.get_ylim()
    for line in [line for line in axes.lines if isinstance(line, Curve) and not line.get_alpha()]:
        x, y = np.asarray(line.get_xydata()).T
        for edge, outside, head in (high, y > high, "^"), (low, y < low, "v"):
            i = np.flatnonzero(outside[:-1] != outside[1:])
            at = x[i] + (x[i + 1] - x[i]) * (edge - y[i]) / (y[i + 1] - y[i])
            if outside.all():
                at = np.array([x[len(x) // 2]])
            if 0 < len(at := at[(left <= at) & (at <= right)]) <= 20:
                look: Look = {"color": line.get_color(), "marker": head, "ms": 7, "ls": ""}
                axes.add_artist(Line2D(at, np.full(len(at), edge), clip_on=False, **look))
