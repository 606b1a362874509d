"""Where the panels and legends go on the card. Lengths are in the browser's pixels.

Matplotlib's layout engines draw everything several times; measuring the text once is enough.
"""

import math
import textwrap
from collections import defaultdict
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.transforms import blended_transform_factory

from .card import DPI, new_figure
from .frame import annotate, set_ticks
from .marks import mark_exits

if TYPE_CHECKING:
    from .plot import Plot

EDGE, LINE, LETTER = 10, 19, 8.2  # the margin; the height of a line and width of a letter of text
Entries = dict[str, Any]


def compose(plots: list["Plot"], columns: int, width: int, height: int, share: bool) -> Figure:
    figure = new_figure(width, height)
    panels = [figure.add_axes((0, 0, 1, 1)) for _ in plots]
    for plot, axes in zip(plots, panels, strict=True):
        plot.draw(axes)
        annotate(axes, plot.options)
    if share:
        _share_limits(plots, panels)

    entries = [_entries(axes) for axes in panels]
    top, right = EDGE + 2.0, width - EDGE / 2
    if len(plots) == 1 and entries[0]:
        legend = _legend(figure, entries[0], math.ceil(len(entries[0]) * 22 / (height - 30)))
        right -= _size(legend)[0]
        _move(legend, right, top + LINE * ("title" in plots[0].options))
        entries = [{}]
    elif common := _in_common(entries):
        legend = _legend_across(figure, common, width - 2 * EDGE)
        _move(legend, (width - _size(legend)[0]) / 2, EDGE / 2)
        top += _size(legend)[1]
        entries = [{} for _ in plots]

    across, down = right / columns, (height - top) / math.ceil(len(plots) / columns)
    legends = [_legend_across(figure, own, across - 40) if own else None for own in entries]
    lefts = [
        _label(axes, plot, across - 70, down - 60) for plot, axes in zip(plots, panels, strict=True)
    ]
    titles = [textwrap.fill(str(p.options.get("title", "")), int(across / 9.5) - 5) for p in plots]
    title_room = max(_room(title) + 5 if title else 0 for title in titles)
    legend_room = max(_size(legend)[1] if legend else 0 for legend in legends)
    below = 33 + max(_room(axes.get_xlabel()) for axes in panels)
    for index, axes in enumerate(panels):
        row, column = divmod(index, columns)
        left = max(lefts[column::columns])
        x, y = column * across + left, top + row * down
        inner = max(across - left - 16, 20), max(down - title_room - legend_room - below, 20)
        bottom = height - (y + title_room + legend_room + inner[1])
        axes.set_position((x / width, bottom / height, inner[0] / width, inner[1] / height))
        figure.text(x / width, 1 - (y - 2) / height, titles[index], va="top", weight="bold")
        if own := legends[index]:
            _move(own, min(x - 6, (column + 1) * across - _size(own)[0]), y + title_room - 5)
        axes.yaxis.set_label_coords((x - left + EDGE) / width, 0.5, _beside(axes))
        mark_exits(axes)
    return figure


def _share_limits(plots: list["Plot"], panels: list[Axes]) -> None:
    """Axes with the same label get the same limits, so that the panels can be compared."""
    for name in "xy":
        alike = defaultdict(list)
        for plot, axes in zip(plots, panels, strict=True):
            label = plot.options.get(f"{name}label")
            if label and f"{name}lim" not in plot.options:
                axis = getattr(axes, f"{name}axis")
                alike[label, axis.get_scale()].append(axis)
        for group in alike.values():
            ends = [end for axis in group for end in axis.get_view_interval()]
            for axis in group:
                axis.axes.set(**{f"{name}lim": (min(ends), max(ends))})


def _label(axes: Axes, plot: "Plot", width: float, height: float) -> float:
    """Give a panel its ticks and labels, and return the room that they need on its left."""
    set_ticks(axes, width, height, plot.dates)
    xlabel, ylabel = (str(plot.options.get(name, "")) for name in ("xlabel", "ylabel"))
    axes.set_xlabel(textwrap.fill(xlabel, max(int((width + 30) / LETTER), 12)))
    axes.set_ylabel(textwrap.fill(ylabel, max(int((height + 20) / LETTER), 12)), va="top")
    ticks = axes.yaxis.get_major_formatter().format_ticks(list(axes.get_yticks()))
    widest = max((len(line) for tick in ticks for line in tick.splitlines()), default=0)
    return EDGE + _room(axes.get_ylabel()) + 8.6 * widest + 14


def _beside(axes: Axes) -> Any:
    """Coordinates that run across the card and up the panel."""
    return blended_transform_factory(axes.figure.transFigure, axes.transAxes)


def _room(text: str) -> int:
    return LINE * len(text.splitlines())


def _entries(axes: Axes) -> Entries:
    handles, labels = axes.get_legend_handles_labels()
    return {label: handle for handle, label in zip(handles, labels, strict=True) if label}


def _in_common(entries: list[Entries]) -> Entries:
    """One legend for all the panels, if each label has one look and each look one label."""
    pairs = {(label, _look(handle)) for own in entries for label, handle in own.items()}
    merged = {label: handle for own in entries for label, handle in own.items()}
    distinct = len(pairs) == len(merged) == len({look for _, look in pairs})
    return merged if distinct and sum(map(bool, entries)) > 1 else {}


def _look(handle: Any) -> str:
    if isinstance(handle, Line2D):
        return str((handle.get_color(), handle.get_linestyle(), handle.get_marker()))
    return str(handle.get_facecolor()) if hasattr(handle, "get_facecolor") else ""


def _legend(figure: Figure, entries: Entries, columns: int) -> Legend:
    labels = [textwrap.fill(label, 26, max_lines=3, placeholder="…") for label in entries]
    gaps: Any = {"borderaxespad": 0, "labelspacing": 0.35, "columnspacing": 1, "handletextpad": 0.5}
    legend = figure.legend(list(entries.values()), labels, loc="upper left", ncols=columns, **gaps)
    for handle in legend.legend_handles:
        if isinstance(handle, Line2D):  # however small or faint it is in the figure
            handle.set(markersize=max(handle.get_markersize(), 6), alpha=1)
    return legend


def _legend_across(figure: Figure, entries: Entries, width: float) -> Legend:
    """The legend with the fewest rows that is no wider than `width`."""
    rows = 1
    while True:
        columns = math.ceil(len(entries) / rows)
        legend = _legend(figure, entries, columns)
        if columns == 1 or _size(legend)[0] <= width:
            return legend
        legend.remove()
        rows += 1


def _size(legend: Legend) -> Any:
    return np.array(legend.get_window_extent().size) * DPI / legend.figure.dpi


def _move(legend: Legend, left: float, top: float) -> None:
    width, height = np.array(legend.figure.bbox.size) * DPI / legend.figure.dpi
    legend.set_bbox_to_anchor((left / width, 1 - top / height))
