"""A choice of several options, all in view at once."""

from pathlib import Path

import anywidget
import ipywidgets as ipw
import traitlets

STYLE = """
.regcore-ticks { display: flex; flex-wrap: wrap; gap: 4px 12px; margin: 4px 2px; max-height: 7em;
  overflow: auto; font-size: 13px; color: var(--jp-widgets-label-color); }
.regcore-ticks label { display: flex; align-items: center; gap: 3px; cursor: pointer; }
.regcore-ticks input { margin: 0; }
"""


class Ticks(anywidget.AnyWidget, ipw.SelectMultiple):  # type: ignore[misc]
    """A SelectMultiple drawn as tick boxes, which need no Ctrl key."""

    _esm = traitlets.Unicode(Path(__file__).with_suffix(".js").read_text("utf-8")).tag(sync=True)
    _css = traitlets.Unicode(STYLE).tag(sync=True)
