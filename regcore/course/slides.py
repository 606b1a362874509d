"""Divide a lesson into slides, so that its source needs almost no marks of its own."""

from nbformat import NotebookNode

from regcore.course.execute import WIDGET_VIEW
from regcore.course.files import CourseError

# A fragment joins the slide at the next key press, so a question is seen before its answer.
_TAGS = {"slide": "slide", "stay": "fragment", "skip": "skip"}

# jp-Deck is the class that jupyterlab-slideshow gives a notebook while it is being presented.
_LOOK = {
    "--jp-content-font-size1": "22px",
    "--jp-content-font-size3": "26px",
    "--jp-content-font-size4": "32px",
    "--jp-content-font-size5": "42px",
    "--jp-content-line-height": "1.4",
    "--jp-code-font-size": "17px",
    "& .jp-Cell.jp-deck-mod-onscreen": {"padding": "3px 30px"},
    "& .jp-Collapser, & .jp-OutputArea-promptOverlay": {"display": "none"},
    "& .jp-Cell:has(.rc-reveal) .jp-Cell-inputWrapper": {"display": "none"},  # a derivation's call
    "& .jp-RenderedHTMLCommon table": {"font-size": "18px"},
    "& .jp-RenderedMarkdown pre": {"margin": "0.3em 0", "& code": {"font-size": "17px"}},
    "& .jp-RenderedMarkdown > :last-child": {"margin-bottom": "0.3em"},
    "& .jp-OutputArea-output > img": {"display": "block", "margin": "0 auto"},
    "& .regcore-widget": {"max-width": "none", "--jp-widgets-font-size": "17px"},
    "& .regcore-status": {"font-size": "20px"},
}


def mark_slides(notebook: NotebookNode) -> None:
    """Text, widgets and derivations start a slide and other code joins one, unless tagged."""
    started = False
    for cell in notebook.cells:
        kind = _slide_type(cell)
        if kind != "skip" and not started:
            kind, started = "slide", True
        cell.metadata["slideshow"] = {"slide_type": kind}
    # Kept in the notebook, the look needs no settings on the machine that presents it.
    notebook.metadata["@deathbeds/jupyterlab-fonts"] = {"styles": {":root": {"&.jp-Deck": _LOOK}}}


def _slide_type(cell: NotebookNode) -> str:
    tags = [tag for tag in _TAGS if tag in cell.metadata.get("tags", [])]
    if len(tags) > 1:
        first_line = cell.source.partition("\n")[0]
        raise CourseError(f"the cell {first_line!r} is tagged {' and '.join(tags)}. Keep one.")
    if tags:
        return _TAGS[tags[0]]
    shown = [output.get("data", {}) for output in cell.get("outputs", [])]
    fills_slide = any(WIDGET_VIEW in data or is_derivation(data) for data in shown)
    return "slide" if cell.cell_type == "markdown" or fills_slide else "fragment"


def is_derivation(data: dict[str, str]) -> bool:
    return data.get("text/plain", "").startswith("Derivation: ")
