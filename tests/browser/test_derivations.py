"""Derivations in real JupyterLab: typeset, revealed line by line, and readable when untrusted."""

import nbformat
import pytest
from playwright.sync_api import expect

from regcore.course.execute import execute

SHOW = "from regcore import derivations\nderivations.show('gradient', part=1)"
LINES = "mjx-container[display]:visible"
REASONS = ".jp-RenderedMarkdown p > span:visible"


@pytest.mark.binder
def test_each_reason_comes_before_its_line(lab):
    tab = lab.open(lab.write(SHOW))
    tab.run_all()
    page = tab.page
    expect(page.locator(LINES)).to_have_count(4, timeout=60_000)
    for button, reasons, lines in [("Step by step", 1, 0), ("Next line", 2, 1), ("Show all", 4, 4)]:
        page.get_by_role("button", name=button).click()
        expect(page.locator(REASONS)).to_have_count(reasons)
        expect(page.locator(LINES)).to_have_count(lines)
    assert not tab.errors


def test_an_untrusted_notebook_shows_every_line_and_no_dead_buttons(lab):
    path = lab.write(SHOW)
    notebook = nbformat.read(path, as_version=4)
    execute(notebook, timeout=90)
    nbformat.write(notebook, path)
    page = lab.open(path).page
    expect(page.locator(LINES)).to_have_count(4, timeout=60_000)
    expect(page.locator(".jp-OutputArea button:visible", has_text="Step")).to_have_count(0)
    assert "rc-reveal" not in page.locator(".jp-OutputArea").inner_text()
