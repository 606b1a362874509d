"""Run a lesson's source in this process, keeping what each cell left behind."""

import ast
import contextlib
import io
import linecache
from dataclasses import dataclass, field

import matplotlib.pyplot as plt
import numpy as np
from IPython.display import display

from regcore.course.build import read_source


@dataclass
class Cell:
    """A code cell just after it ran. cell["x"] is what x then referred to (not a copy)."""

    source: str
    printed: str
    value: object = field(repr=False)  # Of the last line, if that is an expression.
    variables: dict = field(repr=False)

    def __getitem__(self, name):
        return self.variables[name]


@dataclass
class Lesson:
    """lesson["x"] is x at the end of the lesson."""

    cells: list = field(repr=False)
    prose: str = field(repr=False)

    def __getitem__(self, name):
        return self.cells[-1][name]

    def after(self, code):
        """The one cell that contains this code."""
        found = [cell for cell in self.cells if code in cell.source]
        if len(found) != 1:
            raise LookupError(f"{len(found)} cells contain {code!r}; exactly one must")
        return found[0]

    def says(self, words):
        """Whether the prose has these words, wherever its lines break."""
        return " ".join(words.split()) in " ".join(self.prose.split())


def run_lesson(source, scratch):
    notebook = read_source(source)
    variables = {"__name__": "__main__", "display": display}
    plt.switch_backend("agg")
    with contextlib.chdir(scratch), plt.rc_context(), np.printoptions():
        cells = [_run(c.source, variables) for c in notebook.cells if c.cell_type == "code"]
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    return Lesson(cells, prose)


def _run(code, variables):
    name = "<cell: {}>".format(code.partition("\n")[0])
    linecache.cache[name] = len(code), None, code.splitlines(True), name  # as IPython does
    tree = ast.parse(code, name)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(compile(tree, name, "exec"), variables)
        value = last and eval(compile(ast.Expression(last.value), name, "eval"), variables)
    plt.close("all")
    return Cell(code, printed.getvalue(), value, dict(variables))
