"""A figure whose background is drawn once, with only the moving parts painted over it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import LogFormatter

from regcore.plots.card import DPI, encode, new_figure
from regcore.plots.labels import log_ticks

WIDE, NARROW = 900, 440  # the two widths that are laid out, in browser pixels
PADDING: dict[str, Any] = {
    "w_pad": 0.08,
    "h_pad": 0.05,
    "wspace": 0.04,
    "rect": (0, 0, 0.995, 0.99),
}


@dataclass(frozen=True)
class Shape:
    """The panels' relative widths and their height. In a narrow window they are stacked."""

    widths: Sequence[float]
    height: int
    narrow: bool = False

    @property
    def size(self) -> tuple[int, int]:
        return (NARROW, round(70 + 220 * sum(self.heights))) if self.narrow else (WIDE, self.height)

    @property
    def heights(self) -> list[float]:
        return [(width / max(self.widths)) ** 0.5 for width in self.widths]

    def add_panels(self, figure: Figure) -> list[Axes]:
        count = len(self.widths)
        if self.narrow:
            return list(figure.subplots(count, 1, squeeze=False, height_ratios=self.heights).flat)
        return list(figure.subplots(1, count, squeeze=False, width_ratios=self.widths).flat)


class Scene:
    """Use it inside `styled()`."""

    def __init__(self, shape: Shape, density: float, background: Callable[..., Any]) -> None:
        self.figure = new_figure(*shape.size, density, layout=ConstrainedLayoutEngine(**PADDING))
        self.panels = shape.add_panels(self.figure)
        background(*self.panels)
        fix_axes(self.panels)
        self._fixed = {artist for panel in self.panels for artist in panel.get_children()}
        self._saved: Any = None
        self._saved_for: Any = None

    def set_density(self, density: float) -> None:
        self.figure.set_dpi(DPI * density)
        self._saved_for = None

    def moving(self) -> list[Artist]:
        return [a for panel in self.panels for a in panel.get_children() if a not in self._fixed]

    def wipe(self) -> None:
        for artist in self.moving():
            artist.remove()
        for panel in self.panels:
            panel.containers[:] = [c for c in panel.containers if self._fixed & {*c.get_children()}]

    def paint(self) -> bytes:
        """The PNG of the background, with whatever has been added to the panels since."""
        canvas: Any = self.figure.canvas
        moving = sorted(self.moving(), key=Artist.get_zorder)
        if (surroundings := self._surroundings()) != self._saved_for:
            add_legend(self.figure)
            for panel in self.panels:  # so that the layout does not depend on earlier frames
                panel.set_subplotspec(panel.get_subplotspec())  # type: ignore[arg-type]
            for artist in moving:
                artist.set(animated=True, in_layout=False)
            canvas.draw()
            self._saved, self._saved_for = canvas.copy_from_bbox(self.figure.bbox), surroundings
        canvas.restore_region(self._saved)
        for artist in moving:
            self.figure.draw_artist(artist)
        return encode(self.figure, effort=1)

    def _surroundings(self) -> list[Any]:
        """If an update changes any of these, the saved background is out of date."""
        return [
            (p.get_xlim(), p.get_ylim(), p.get_xscale(), p.get_yscale())
            + (p.get_xlabel(), p.get_ylabel(), p.get_title("left"))
            + (p.get_legend_handles_labels()[1],)
            for p in self.panels
        ]


def fix_axes(panels: list[Axes]) -> None:
    """Keep the limits as they are from now on, and label any log axes."""
    for panel in panels:
        panel.set(xlim=panel.get_xlim(), ylim=panel.get_ylim())
        for axis in panel.xaxis, panel.yaxis:
            if isinstance(axis.get_major_formatter(), LogFormatter):
                log_ticks(axis, most=6)


def add_legend(figure: Figure) -> None:
    """One legend for all that has a label, outside the panels so that nothing paints over it."""
    entries: dict[str, Any] = {}
    for panel in figure.axes:
        for handle, label in zip(*panel.get_legend_handles_labels(), strict=True):
            entries.setdefault(label, handle)
    figure.legends.clear()
    for columns in range(len(entries), 0, -1):
        legend = figure.legend(
            entries.values(),
            entries.keys(),
            loc="outside lower center",
            ncols=columns,
            handlelength=1.5,
            handletextpad=0.5,
            columnspacing=1.4,
            borderpad=0,
        )
        if columns == 1 or legend.get_window_extent().width < 0.98 * figure.bbox.width:
            return
        legend.remove()
