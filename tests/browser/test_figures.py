import nbformat
import pytest
from IPython.core.formatters import DisplayFormatter

from regcore import plots

AWKWARD = "From $5 to $6 <b>"


def test_an_untrusted_notebook_shows_a_figure_with_its_alt_text_and_a_table(lab):
    shown = [plots.data([1, 2], [3, 4], alt=AWKWARD), plots.table({"cost": [AWKWARD], "n": [1.5]})]
    new = nbformat.v4
    outputs = [new.new_output("display_data", DisplayFormatter().format(one)[0]) for one in shown]
    tab = lab.open(lab.write(new.new_code_cell(outputs=outputs), new.new_markdown_cell("$x$")))
    tab.page.wait_for_selector(".jp-MarkdownOutput mjx-container")
    image = tab.page.get_by_alt_text(AWKWARD)
    assert image.evaluate("img => [img.naturalWidth, img.width, img.height]") == [1520, 760, 300]
    assert tab.page.locator(".jp-OutputArea td").all_inner_texts() == [AWKWARD, "1.50"]


@pytest.mark.binder
def test_a_live_figure_takes_its_alt_text_from_the_cell(lab):
    path = lab.write("from regcore import plots\nplots.data([1, 2], [3, 4])")
    notebook = nbformat.read(path, as_version=4)
    notebook.cells[0].metadata["alt"] = "Two dots"
    nbformat.write(notebook, path)
    tab = lab.open(path)
    tab.run_all()
    assert tab.page.locator(".jp-OutputArea img").get_attribute("alt") == "Two dots"
