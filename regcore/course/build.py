"""Build each lesson's notebook from its Jupytext source."""

import hashlib
import html
import json
import os
import re
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import jupytext
import nbformat
from nbformat import NotebookNode

from regcore.course.execute import execute, output_faults
from regcore.course.files import CourseError
from regcore.course.slides import mark_slides

_METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "file_extension": ".py", "pygments_lexer": "ipython3"},
}


def sources(folder: Path, names: Sequence[str] = ()) -> list[Path]:
    """The sources in folder/source: all of them, or those named as 4, 04_name or a path."""
    found = sorted((folder / "source").glob("[0-9][0-9]_*.py"))
    if not found:
        raise CourseError(f"there are no lesson sources (NN_name.py) in {folder / 'source'}")
    chosen = []
    for name in names:
        matches = [path for path in found if Path(name).stem.zfill(2) in (path.stem, path.stem[:2])]
        if not matches:
            choices = ", ".join(path.stem for path in found)
            raise CourseError(f"there is no lesson {name!r}. The lessons are {choices}.")
        chosen += matches
    return chosen or found


def notebook_path(source: Path) -> Path:
    return source.parents[1] / f"{source.stem}.ipynb"


def read_source(source: Path) -> NotebookNode:
    """The lesson as a notebook with no outputs. A cell keeps its id until its text changes."""
    notebook = jupytext.reads(source.read_text(encoding="utf-8-sig"), fmt="py:percent")
    notebook.nbformat_minor = 5
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        seen[cell.source] += 1
        cell.id = _digest([cell.source, seen[cell.source]])
        for layout in ("lines_to_next_cell", "lines_to_end_of_cell_marker", "cell_marker"):
            cell.metadata.pop(layout, None)
    return notebook


def fingerprint(notebook: NotebookNode) -> str:
    """A digest of what an author writes. Running the cells and saving does not change it."""
    cells = [cell for cell in notebook.cells if cell.source.strip()]
    return _digest([(c.cell_type, c.source, c.metadata.get("tags", [])) for c in cells])


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:12]


def render(notebook: NotebookNode) -> str:
    """The text of the finished file, with slide marks and nothing about this machine."""
    notebook.metadata = nbformat.from_dict(_METADATA)
    _describe_figures(notebook)
    mark_slides(notebook)
    notebook.metadata["regcore"] = {"cells": fingerprint(notebook), "outputs": _outputs(notebook)}
    return nbformat.writes(notebook) + "\n"


def _describe_figures(notebook: NotebookNode) -> None:
    """Give each figure its cell's alt text. In the code it would be clutter, and a spoiler."""
    for cell in notebook.cells:
        for output in cell.get("outputs", []) if "alt" in cell.metadata else []:
            page = output.get("data", {}).get("text/html", "")
            if old := re.match(r'<img alt="[^"]*"', page):
                alt = html.escape(cell.metadata["alt"])
                output.data["text/html"] = f'<img alt="{alt}"{page[old.end() :]}'


def _outputs(notebook: NotebookNode) -> str:
    outputs = [cell.outputs for cell in notebook.cells if cell.cell_type == "code"]
    return _digest(json.dumps(outputs, sort_keys=True))


def _read_unedited(target: Path, wanted: NotebookNode) -> NotebookNode | None:
    """The notebook now at target, unless replacing it would lose someone's edits."""
    if not target.exists():
        return None
    try:
        saved = nbformat.read(target, as_version=4)
        if fingerprint(saved) in (
            saved.metadata.get("regcore", {}).get("cells"),
            fingerprint(wanted),
        ):
            return saved
    except (ValueError, AttributeError, nbformat.ValidationError):
        pass
    raise CourseError(
        f"{target.name} was edited directly, so it was left alone. Move the edits into "
        f"source/{target.stem}.py, or delete the notebook to discard them, and build again."
    )


def _reuse_outputs(saved: NotebookNode, notebook: NotebookNode) -> bool:
    """Carry the last build's outputs over, if the code is the same and they are untouched."""
    old, new = ([c for c in nb.cells if c.cell_type == "code"] for nb in (saved, notebook))
    untouched = saved.metadata.get("regcore", {}).get("outputs") == _outputs(saved)
    if not untouched or [c.source for c in old] != [c.source for c in new]:
        return False
    for before, after in zip(old, new, strict=True):
        after.outputs, after.execution_count = before.outputs, before.execution_count
    return True


def build_lesson(source: Path, *, again: bool = False, timeout: int = 120) -> bool:
    """Bring one notebook up to date with its source, and say whether the file changed."""
    target, notebook = notebook_path(source), read_source(source)
    saved = _read_unedited(target, notebook)
    if again or saved is None or not _reuse_outputs(saved, notebook):
        execute(notebook, timeout)
        if faults := output_faults(notebook):
            raise CourseError("\n".join(faults))
        _read_unedited(target, notebook)  # Someone may have saved an edit while the cells ran.
    content = render(notebook).encode()
    if target.exists() and target.read_bytes() == content:
        return False
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    draft.write_bytes(content)
    draft.replace(target)
    return True


def build_lessons(folder: Path, names: Sequence[str], *, again: bool, timeout: int) -> bool:
    """Build each lesson, reporting as it goes, and say whether all of them succeeded."""
    succeeded = True
    for source in sources(folder, names):
        try:
            changed = build_lesson(source, again=again, timeout=timeout)
        except CourseError as error:
            print(f"{source.stem}: not built. {error}", file=sys.stderr, flush=True)
            succeeded = False
        else:
            size = notebook_path(source).stat().st_size // 1000
            print(f"{source.stem}: {'built' if changed else 'unchanged'} ({size} kB)", flush=True)
    return succeeded
