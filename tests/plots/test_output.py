"""What reaches the notebook."""

import io
import re
import subprocess
import sys

import matplotlib as mpl
import nbformat
import pytest
from bs4 import BeautifulSoup
from IPython.core.formatters import DisplayFormatter
from nbconvert import HTMLExporter
from PIL import Image

from regcore import datasets, plots
from regcore.course.files import course_root

AWKWARD = 'From $5 to $\\oops <b>"6"</b> & more'


def example():
    return plots.fit(*datasets.sample(), {AWKWARD: datasets.wave}, title=AWKWARD, alt=AWKWARD)


def test_the_picture_is_small_sharp_and_on_white():
    png = example().png
    image = Image.open(io.BytesIO(png))
    assert (image.mode, image.size) == ("P", (1520, 600))
    assert image.convert("RGBA").getpixel((0, 0)) == (255, 255, 255, 255)
    assert len(png) < 30_000


def test_nbconvert_puts_the_alt_text_on_the_image():
    data, _ = DisplayFormatter().format(example())
    assert data["text/plain"] == "<figure>"
    output = nbformat.v4.new_output("display_data", data)
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(outputs=[output])])
    page = HTMLExporter(template_name="basic").from_notebook_node(notebook)[0]
    assert [img["alt"] for img in BeautifulSoup(page, "html.parser").find_all("img")] == [AWKWARD]


def test_the_callers_settings_are_neither_used_nor_changed():
    plain = example().png
    with mpl.rc_context({"font.size": 30, "axes.facecolor": "black", "axes.grid": True}):
        before = dict(mpl.rcParams.copy())
        assert example().png == plain
        assert dict(mpl.rcParams.copy()) == before


def test_drawing_needs_no_pyplot():
    code = "import sys; from regcore import plots; plots.data([1, 2], [3, 4]).png;"
    code += "sys.exit('matplotlib.pyplot' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_saving_never_overwrites(tmp_path):
    figure = example()
    figure.save(tmp_path / "a.png")
    with pytest.raises(FileExistsError):
        plots.data([1], [2]).save(tmp_path / "a.png")
    assert (tmp_path / "a.png").read_bytes() == figure.png


@pytest.mark.parametrize(
    ("results", "text"),
    [
        ({"n": [1, 10], "MSE": [19.248, 190.06]}, " n    MSE\n 1   19.2\n10  190.1"),
        ({"year": [1958.238, 1958.258]}, "   year\n1958.24\n1958.26"),
        ({"λ": [1e-6, 0.1, None]}, "   λ\n10⁻⁶\n 0.1\n   –"),
        ({"slope": -0.08233, "rows": 333}, "slope  −0.0823\nrows       333"),
        ({"line": {"R²": 0.6511}}, "         R²\nline  0.651"),
        (datasets.stopping_distance()[:1], "speed_mph  distance_ft\n        4            2"),
    ],
)
def test_tables_are_rounded_and_lined_up(results, text):
    assert repr(plots.table(results)) == text


def test_a_table_shows_text_as_text_and_its_best_row_in_bold():
    table = plots.table({"model": ["a", AWKWARD], "MSE": [2.0, -1e-9]}, decimals=1, best="MSE")
    page = BeautifulSoup(table._repr_html_(), "html.parser")
    assert [bold.text for bold in page.find_all("b")] == [AWKWARD, "0.0"]


@pytest.mark.filterwarnings("error")
def test_the_manuals_examples_draw():
    manual = (course_root() / "docs" / "plots.md").read_text(encoding="utf-8")
    names, shown = {}, []
    for block in re.findall(r"```python\n(.*?)```", manual, re.DOTALL):
        names["show"] = lambda thing: shown.append(thing._repr_html_())
        exec(re.sub(r"(?m)^((?:plots\.|staircase).*)$", r"show(\1)", block), names)
    assert len(set(shown)) == 9
