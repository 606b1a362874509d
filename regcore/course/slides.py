"""Divide a lesson into slides, so that its source needs almost no marks of its own."""

from nbformat import NotebookNode

from regcore.course.execute import WIDGET_VIEW
from regcore.course.files import CourseError

# A fragment joins the slide at the next key press, so a question is seen before its answer.
_TAGS = {"slide": "slide", "stay": "fragment", "skip": "skip"}


def mark_slides(notebook: NotebookNode) -> None:
    """Text and widgets start a slide and other code joins one, unless a tag says otherwise."""
    started = False
    for cell in notebook.cells:
        kind = _slide_type(cell)
        if kind != "skip" and not started:
            kind, started = "slide", True
        cell.metadata["slideshow"] = {"slide_type": kind}


def _slide_type(cell: NotebookNode) -> str:
    tags = [tag for tag in _TAGS if tag in cell.metadata.get("tags", [])]
    if len(tags) > 1:
        first_line = cell.source.partition("\n")[0]
        raise CourseError(f"the cell {first_line!r} is tagged {' and '.join(tags)}. Keep one.")
    if tags:
        return _TAGS[tags[0]]
    has_widget = any(WIDGET_VIEW in output.get("data", {}) for output in cell.get("outputs", []))
    return "slide" if cell.cell_type == "markdown" or has_widget else "fragment"
