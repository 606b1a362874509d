"""Widgets under a real pointer and keyboard, and in each state that a notebook can be in."""

import json
import shutil

import nbconvert
import nbformat
import pytest
from playwright.sync_api import expect

from regcore.course.execute import execute
from tests.browser.lab import PATIENCE

pytestmark = pytest.mark.binder
expect.set_options(timeout=PATIENCE * 500)

IMPORTS = "from regcore import widgets\nfrom regcore.widgets import kit\n"
BASIS_COUNT = IMPORTS + "lab = widgets.basis_count()\nlab"
POINTS = """
lab = kit.Explorer(points=kit.Points([2, 5, 8], [2, 5, 2]))
lab.start(
    lambda panel: panel.set(xlim=(0, 10), ylim=(0, 10)),
    lambda panel, points: " ".join(f"{x:.0f},{y:.0f}" for x, y in zip(*points)),
)"""
# What the eye would get at each repaint: is there a picture, and how tall is the widget?
WATCH = """widget => {
    window.seen = new Set();
    const look = () => {
        seen.add(`${widget.querySelector("img").naturalWidth > 0} ${widget.offsetHeight}`);
        requestAnimationFrame(look);
    };
    look();
}"""
SHARP = """() => {
    const image = document.querySelector(".regcore-frame");
    return image && Math.abs(image.naturalWidth - image.clientWidth * devicePixelRatio) <= 1;
}"""


def live(lab, code, **window):
    tab = lab.open(lab.write(code), **window)
    tab.run_all()
    tab.page.wait_for_function(SHARP)
    return tab


def assert_one_picture(page, *, alive):
    pictures = page.locator(".jp-OutputArea img:visible")
    expect(page.locator(".regcore-frame")).to_have_count(int(alive))
    expect(pictures).to_have_count(1)
    expect(pictures).not_to_have_js_property("naturalWidth", 0)
    words = page.locator(".jp-OutputArea").first.inner_text()
    assert words.count("Gaussian bumps") == 1 and ("Run the cell" in words) != alive
    for leak in "model not found", "Loading widget", "display: none", "interactive picture":
        assert leak not in words


def place(zone, across, up):
    box = zone.bounding_box()
    return box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]


def test_a_fast_drag_ends_on_the_right_picture_with_no_flicker_or_jump(lab):
    tab = live(lab, BASIS_COUNT, density=2)
    page, frame = tab.page, tab.page.locator(".regcore-frame")
    assert_one_picture(page, alive=True)
    before = frame.screenshot()
    page.locator(".regcore-widget").evaluate(WATCH)
    page.locator(".noUi-handle").hover()
    page.mouse.down()
    for across in 0, 1.2:
        page.mouse.move(*place(page.locator(".noUi-base"), across, 0.5), steps=25)
    page.mouse.up()
    expect(frame).to_have_attribute(
        "alt", tab.python("print(widgets.basis_count(count=24).sentence)")
    )
    assert tab.python("print(len(lab.model.weights))") == "24"
    assert frame.screenshot() != before
    page.get_by_role("button", name="Reset").click()
    expect(page.locator(".regcore-sentence")).to_contain_text("With 7 ")
    frame.evaluate("image => image.decode()")
    assert frame.screenshot() == before
    seen = page.evaluate("[...seen]")
    assert len(seen) == 1 and seen[0].startswith("true") and tab.errors == []


def test_points_answer_the_pointer_and_the_keyboard(lab):
    page = live(lab, IMPORTS + POINTS).page
    zone, sentence = page.locator(".regcore-zone"), expect(page.locator(".regcore-sentence"))
    page.mouse.move(*place(zone, 0.5, 0.5))
    page.mouse.down()
    page.mouse.move(*place(zone, 0.6, 0.9), steps=20)
    page.mouse.up()
    sentence.to_have_text("2,2 6,9 8,2")
    page.mouse.click(*place(zone, 0.1, 0.7))
    sentence.to_have_text("2,2 6,9 8,2 1,7")
    page.wait_for_timeout(700)  # a double-click that has just added a point does not remove it
    page.mouse.dblclick(*place(zone, 0.2, 0.2))
    sentence.to_have_text("6,9 8,2 1,7")

    page.get_by_role("button", name="Reset").press("Enter")
    sentence.to_have_text("2,2 5,5 8,2")
    for key in ["Tab", "n", "Shift+ArrowUp", *["ArrowLeft"] * 5]:
        page.keyboard.press(key)
    sentence.to_have_text("2,2 4,6 8,2")
    page.keyboard.press("Delete")
    sentence.to_have_text("2,2 8,2")
    for key in "+", "Shift+ArrowDown":
        page.keyboard.press(key)
    sentence.to_have_text("2,2 8,2 5,4")


def test_descent_starts_at_a_click_and_plays_and_steps(lab):
    tab = live(lab, IMPORTS + "lab = widgets.learning_rate(rate=0.00123, step=55)\nlab")
    page, sentence = tab.page, expect(tab.page.locator(".regcore-sentence"))
    page.get_by_role("button", name="+1").click()
    sentence.to_contain_text("after 56 steps")
    page.locator(".widget-play button").first.click()
    sentence.to_contain_text("after 60 steps")
    sentence.to_contain_text("Descending: 0.00123 is below")
    page.mouse.click(*place(page.locator(".regcore-zone"), 0.5, 0.5))
    sentence.to_contain_text("Arrived")
    bottom = page.locator(".regcore-status").bounding_box()
    assert bottom["y"] + bottom["height"] < 690, "it must fit a projector, below its code"

    page.set_viewport_size({"width": 480, "height": 900})
    page.wait_for_function("document.querySelector('.regcore-frame').clientHeight > 600")
    widget = page.locator(".regcore-widget")
    assert widget.evaluate("box => box.scrollWidth <= box.clientWidth + 1")


def test_running_a_cell_again_closes_what_it_made_before(lab):
    tab = live(lab, BASIS_COUNT)
    count = "import ipywidgets; print(len(ipywidgets.widgets.widget._instances))"
    before = tab.python(count)
    for _ in range(3):
        tab.run_all()
    assert tab.python(count) == before
    assert_one_picture(tab.page, alive=True)
    tab.command("docmanager:save")
    tab.page.reload()  # the kernel lives on, and so does the widget
    assert_one_picture(tab.page, alive=True)
    tab.wait_until_idle()
    tab.python("lab.close()")
    assert_one_picture(tab.page, alive=False)


def test_a_fresh_untrusted_clone_shows_the_still_until_it_is_run(lab):
    path = lab.write(BASIS_COUNT)
    notebook = nbformat.read(path, as_version=4)
    execute(notebook, PATIENCE)
    nbformat.write(notebook, path)
    tab = lab.open(path)
    assert tab.page.evaluate("jupyterapp.shell.currentWidget.model.cells.get(0).trusted") is False
    assert_one_picture(tab.page, alive=False)
    tab.run_all()
    assert_one_picture(tab.page, alive=True)


def test_a_saved_notebook_shows_the_still_on_a_new_kernel_and_when_exported(lab, tmp_path):
    path = lab.write(BASIS_COUNT)
    tab = lab.open(path)
    tab.run_all()
    assert_one_picture(tab.page, alive=True)
    tab.command("docmanager:save")
    lab.close_tabs()
    assert "widgets" not in json.loads(path.read_text(encoding="utf-8"))["metadata"]

    tab = lab.open(path)
    expect(tab.page.get_by_text("model not found")).to_be_attached()  # there, but out of sight
    assert_one_picture(tab.page, alive=False)
    tab.run_all()
    assert_one_picture(tab.page, alive=True)

    exported = tmp_path / "exported.html"
    page, _ = nbconvert.HTMLExporter().from_filename(shutil.copy(path, tmp_path))
    exported.write_text(page, encoding="utf-8")
    tab.page.route("https://**", lambda route: route.abort())
    tab.page.goto(exported.as_uri())
    assert_one_picture(tab.page, alive=False)


def test_a_nearby_position_shows_without_the_kernel_and_never_stale(lab):
    tab = live(lab, BASIS_COUNT)
    page, sentence = tab.page, expect(tab.page.locator(".regcore-sentence"))
    tab.python(
        "sent, send = [], lab.picture.send\nlab.picture.send = lambda *a: sent.append(send(*a))"
    )
    handle = page.locator(".noUi-handle")
    handle.focus()
    while tab.python("print(len(sent))") == "0":
        page.wait_for_timeout(100)
    tab.python("lab._busy = True")  # the kernel now draws nothing for a move
    handle.press("ArrowRight")
    sentence.to_contain_text("With 8 Gaussian")
    assert "With 7 Gaussian" in tab.python("print(lab.sentence)")

    tab.python("lab._busy = False\nlab.set(family='Bins')")
    sentence.to_contain_text("With 8 bins")
    tab.python("lab._draw_ahead = lambda wanted: None\nlab._busy = True")
    handle.press("ArrowLeft")
    page.wait_for_timeout(300)
    sentence.to_contain_text(" bins")
