"""The kernel's half of the widget benchmark: one scene, shown in four ways."""

import json
import statistics
import time

import ipywidgets as ipw
import matplotlib.pyplot as plt
from IPython.display import display
from matplotlib_inline.backend_inline import set_matplotlib_formats

from regcore.plots.card import DPI, styled
from regcore.plots.style import SETTINGS
from regcore.widgets.kit.scene import Scene, add_legend, fix_axes
from tests.widgets.every import extremes, first_slider, make, own_data, send

frames = []  # our kernel's milliseconds, and kB, for each move
requests = []  # to draw ahead


def slider_for(lab):
    """The widget's first slider or, if it has none, one that works its first control."""
    if slider := first_slider(lab):
        return slider
    choices = [c for c in lab.controls.values() if len(extremes(c)) > 1]

    def move(change):
        if zones := lab.picture.zones:
            send(lab, "move", name=zones[0]["name"], at=[0.5, change.new / 40])
        else:
            choices[0].value = extremes(choices[0])[-1 - change.new % 2]

    slider = ipw.IntSlider(10, 0, 40)
    slider.observe(move, "value")
    return slider


def regcore(lab, slider):
    def counted(wanted, draw_ahead=lab._draw_ahead):
        requests.append(wanted)
        draw_ahead(wanted)

    lab._draw_ahead = counted
    return lab if first_slider(lab) else ipw.VBox([slider, lab])


def cold(lab, slider):
    """Ours with nothing drawn ahead, as on a jump, a fast drag, or the move of a point."""

    def timed(state, set_state=slider.set_state):
        start = time.perf_counter()
        set_state(state)
        frames.append((1000 * (time.perf_counter() - start), len(lab.picture.value) / 1000))

    slider.set_state, lab._draw_ahead = timed, lambda wanted: None
    return lab if first_slider(lab) else ipw.VBox([slider, lab])


def interact(lab, slider):
    def draw(value):
        if plt.get_backend() != "inline":  # importing ipympl switches it
            plt.switch_backend("inline")
        figure = plt.figure(figsize=[side / DPI for side in lab.shape.size], dpi=DPI)
        figure.set_layout_engine("constrained")
        panels = lab.shape.add_panels(figure)
        lab.background(*panels)
        fix_axes(panels)
        lab.draw_on(panels)
        add_legend(figure)
        plt.show()

    return ipw.interactive(draw, value=slider)


def ipympl(lab, slider):
    from ipympl.backend_nbagg import Canvas, FigureManager

    with styled():
        scene = Scene(lab.shape, 1, lab.background)
        lab.draw_on(scene.panels)
        scene.paint()
    scene.figure.set_layout_engine("none")
    canvas = Canvas(scene.figure)
    FigureManager(canvas, 0)
    canvas.header_visible = canvas.footer_visible = canvas.toolbar_visible = False

    def draw(change=None):
        scene.wipe()
        lab.draw_on(scene.panels)
        canvas.draw_idle()

    slider.observe(draw, "value")
    draw()
    return ipw.VBox([slider, canvas])


def show(name, contenders, rows, density):
    set_matplotlib_formats("retina" if density > 1 else "png")
    plt.rcParams.update(SETTINGS)
    for contender in contenders:
        lab = make(name, **(own_data(name, rows) if rows else {}))
        if contender not in ("regcore", "cold"):
            lab._draw = dict  # it lends its controls and its scene, and draws nothing
        box = globals()[contender](lab, slider_for(lab))
        display(box.add_class(contender).add_class(name))


def report(moves):
    kernel, size = map(statistics.median, zip(*frames[-moves:], strict=True))
    print(json.dumps({"kernel": kernel, "kB": size}))
