"""Record the README's animation from the real widgets: python -m tests.browser.record"""

import io
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from tests.browser.lab import chromium, serve

TARGET = Path(__file__).parents[2] / "docs" / "images" / "widgets.gif"
SIZE = (880, 436)
ARROW = np.array([(0, 0), (0, 17), (4, 13), (7, 20), (10, 19), (7, 12), (12, 12)])


class Recorder:
    """Works the mouse, and takes a frame once the kernel has answered each move."""

    def __init__(self, tab):
        self.tab, self.page, self.frames, self.durations = tab, tab.page, [], []

    def show(self, code):
        self.tab.python(f"from regcore import widgets; lab = widgets.{code}")
        self.tab.run_all()
        self.page.wait_for_timeout(2000)

    def drag(self, selector, *stops, moves):
        """Press at the first stop, and go through the rest: each is (across, down), 0 to 1."""
        box = self.page.locator(selector).first.bounding_box()
        places = np.multiply(stops, (box["width"], box["height"])) + (box["x"], box["y"])
        self.page.mouse.move(*places[0].tolist())
        self.page.mouse.down()
        self.shoot(places[0], 600)
        for start, end in zip(places, places[1:], strict=False):
            for place in np.linspace(start, end, moves + 1)[1:]:
                self.page.mouse.move(*place.tolist())
                self.shoot(place, 130)
            self.durations[-1] = 900
        self.page.mouse.up()

    def shoot(self, pointer, duration):
        for _ in range(2):
            self.page.wait_for_timeout(60)
            self.tab.python("pass")
        box = self.page.locator(".regcore-widget").bounding_box()
        corner = np.array([box["x"] - 6, box["y"] - 4])
        clip = dict(zip(["x", "y", "width", "height"], [*corner.tolist(), *SIZE], strict=True))
        shot = Image.open(io.BytesIO(self.page.screenshot(clip=clip))).convert("RGB")
        frame = Image.new("RGB", SIZE, "white")
        frame.paste(shot.crop((0, 0, SIZE[0], box["height"] + 4)))
        ImageDraw.Draw(frame).polygon((ARROW + pointer - corner).ravel().tolist(), "black", "white")
        if not self.frames or frame != self.frames[-1]:
            self.frames.append(frame)
            self.durations.append(duration)

    def save(self, path):
        """With one palette for all frames, each stores only what has changed."""
        sampled = np.vstack([np.asarray(frame) for frame in self.frames[::5]])
        palette = Image.fromarray(sampled).quantize(63, Image.Quantize.MAXCOVERAGE, kmeans=1)
        first, *rest = (f.quantize(palette=palette, dither=Image.Dither.NONE) for f in self.frames)
        first.save(path, save_all=True, append_images=rest, duration=self.durations, loop=0)


def main():
    with chromium() as browser, serve(browser) as lab:
        tab = lab.open(lab.write("lab"), width=1052, height=800)
        tab.page.add_style_tag(content=".jp-Cell {box-shadow: none !important}")
        film, slider = Recorder(tab), ".noUi-base"
        film.show("learning_rate()")
        film.drag(".regcore-zone", (0.38, 0.85), (0.12, 0.3), moves=7)
        film.drag(slider, (0.83, 0.5), (0.4, 0.5), (0.87, 0.5), moves=7)
        film.show("basis_count(count=2)")
        film.drag(slider, (0.045, 0.5), (0.48, 0.5), moves=10)
        film.show("regularization()")
        film.drag(slider, (0.33, 0.5), (0.65, 0.5), moves=10)
    TARGET.parent.mkdir(exist_ok=True)
    film.save(TARGET)
    print(f"{TARGET.name}: {len(film.frames)} frames, {TARGET.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
