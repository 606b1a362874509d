"""Quick ways to draw many things as one artist, and to put numbers into a sentence."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from regcore.plots.style import INK


def curves(panel: Axes, x: Any, columns: Any, **look: Any) -> None:
    """One curve for each column of `columns`, all against `x`."""
    rows = np.transpose(columns)
    _strokes(panel, np.broadcast_to(x, rows.shape), rows, look)


def segments(panel: Axes, x0: Any, y0: Any, x1: Any, y1: Any, **look: Any) -> None:
    """Lines from each (x0, y0) to its (x1, y1): residuals, or bars if the line is wide."""
    x0, y0, x1, y1 = np.broadcast_arrays(x0, y0, x1, y1)
    look = {"solid_capstyle": "butt", **look}
    _strokes(panel, np.column_stack([x0, x1]), np.column_stack([y0, y1]), look)


def _strokes(panel: Axes, xs: Any, ys: Any, look: dict[str, Any]) -> None:
    lift = np.full((len(xs), 1), np.nan)  # a NaN lifts the pen
    panel.plot(np.hstack([xs, lift]).ravel(), np.hstack([ys, lift]).ravel(), **look)


def note(panel: Axes, text: str, x: float = 0.03, y: float = 0.97, **look: Any) -> None:
    """A few words at a fraction of the panel's width and height: the top left, by default."""
    align = {"ha": "left" if x < 0.5 else "right", "va": "bottom" if y < 0.5 else "top"}
    panel.text(x, y, text, transform=panel.transAxes, **{"color": INK, **align, **look})


def plural(count: int, noun: str) -> str:
    """1 step, 2 steps."""
    return f"{count:,} {noun}{'s' * (count != 1)}"
