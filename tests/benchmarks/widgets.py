"""From slider move to new pixels, in real JupyterLab: python -m tests.benchmarks.widgets

Each widget is timed beside the same scene under `interact` (a new figure for each move, shown as
Jupyter shows any figure) and under ipympl (one figure, laid out once). They take turns, a step at
a time. Ours is timed twice: as it is, and cold, with no frames drawn ahead.
"""

import argparse
import asyncio
import json
import math
import os
import platform
import statistics
import threading
from contextlib import contextmanager, suppress
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from regcore import widgets
from tests.browser.lab import chromium, serve

CONDITIONS = {
    "local": {},
    "dense": {"density": 2},
    "remote": {"round_trip": 0.1},
    "large": {"rows": 100_000},
}
CORE = ["basis_count", "learning_rate", "regularization"]
ASKED = "print(len(rivals.requests))"
CELL = "from tests.benchmarks import widget_rivals as rivals\nrivals.show(*job)"

# Press an arrow key on the slider, and wait for the first repaint that has a new picture in it.
MOVE = """async contender => {
    const box = document.querySelector(`.${contender}`);
    const handle = box.querySelector(".noUi-handle");
    const repaint = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    const original = CanvasRenderingContext2D.prototype.drawImage;
    let watcher;
    const arrived = new Promise(done => {
        const before = box.querySelector("img")?.src;
        watcher = new MutationObserver(() => {
            const image = box.querySelector("img");
            if (!image || image.src === before) return;
            image.complete ? done(true) : image.addEventListener("load", () => done(true));
        });
        watcher.observe(box, {subtree: true, childList: true, attributeFilter: ["src"]});
        CanvasRenderingContext2D.prototype.drawImage = function (...args) {
            if (contender === "ipympl") done(true);
            return original.apply(this, args);
        };
        setTimeout(done, 5000, false);
    });
    const read = name => +handle.getAttribute(`aria-value${name}`);
    const [low, now, high] = ["min", "now", "max"].map(read);
    if (!box.key || now === low || now === high) {
        box.key = high - now > now - low ? "ArrowRight" : "ArrowLeft";
    }
    box.scrollIntoView();
    await new Promise(done => setTimeout(done, 100));
    const start = performance.now();
    handle.dispatchEvent(new KeyboardEvent("keydown", {key: box.key, bubbles: true}));
    const changed = await arrived;
    await repaint();
    watcher.disconnect();
    CanvasRenderingContext2D.prototype.drawImage = original;
    return changed ? performance.now() - start : null;
}"""


@contextmanager
def slow_link(port, round_trip):
    """A port on loopback that reaches `port` with this many seconds added to each round trip."""
    loop = asyncio.new_event_loop()

    async def relay(reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(1 << 20):
                loop.call_later(
                    round_trip / 2, lambda d=data: writer.is_closing() or writer.write(d)
                )
        loop.call_later(round_trip / 2, writer.close)

    async def connect(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(relay(reader, far_writer), relay(far_reader, writer))

    threading.Thread(target=loop.run_forever, daemon=True).start()
    starting = asyncio.start_server(connect, "127.0.0.1", 0)
    server = asyncio.run_coroutine_threadsafe(starting, loop).result()
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        loop.call_soon_threadsafe(server.close)


def measure(tab, name, contenders, moves, density=1, rows=None, round_trip=0):
    """Median milliseconds for each contender, with our kernel's milliseconds and kB a frame."""

    def settle():
        """Wait until ours has stopped drawing ahead, which would slow the others."""
        counts = [None, tab.python(ASKED)]
        while counts[-1] != counts[-2]:
            tab.page.wait_for_timeout(120)
            counts.append(tab.python(ASKED))

    tab.python(f"job = {name, contenders, rows, density}")
    tab.run_all()
    for contender in contenders:
        tab.page.wait_for_selector(f".{contender}.{name} :is(img[src], canvas)")
    for _ in range(3):  # each asks for a first frame of its own size
        settle()
    times = {contender: [] for contender in contenders}
    for move in range(moves + 1):
        for contender in contenders:
            taken = tab.page.evaluate(MOVE, contender)
            settle()
            if move and taken:  # the first move warms up
                times[contender].append(taken)
    medians = {contender: statistics.median(t) for contender, t in times.items() if t}
    return medians | json.loads(tab.python(f"rivals.report({moves})"))


def row(condition, name, found):
    ours = [found[key] for key in ("regcore", "cold") if key in found]
    cells = [f"{found.get(key, math.nan):.0f}" for key in ("regcore", "cold", "kernel", "kB")]
    for rival in "interact", "ipympl":
        ratios = ", ".join(f"{found.get(rival, math.nan) / time:.1f}×" for time in ours)
        cells += [f"{found[rival]:.0f} ({ratios})" if rival in found else ""]
    return "| " + " | ".join([condition, name, *cells]) + " |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=widgets.__all__, default=widgets.__all__)
    parser.add_argument("--conditions", nargs="+", choices=CONDITIONS, default=list(CONDITIONS))
    parser.add_argument("--moves", type=int, default=5, help="timed moves for each figure")
    parser.add_argument(
        "--rivals",
        choices=["none", "some", "all"],
        default="some",
        help="some: for every widget when local, and for the three core widgets otherwise",
    )
    args = parser.parse_args()
    rivals = ["interact", "ipympl"]
    if not find_spec("ipympl"):
        print(f"Leaving out {rivals.pop()}, which is not installed.")
    os.environ["PYTHONPATH"] = str(Path(__file__).parents[2])  # for the kernel
    with chromium() as browser, serve(browser) as lab:
        print(f"{os.cpu_count()} cores, {platform.system()} {platform.machine()},", end=" ")
        print(f"JupyterLab {version('jupyterlab')}, Chromium {browser.version}\n")
        print("| condition | widget | ms | cold ms | kernel ms | kB | interact ms | ipympl ms |")
        print("|---|---|--:|--:|--:|--:|--:|--:|")
        for condition in args.conditions:
            how = CONDITIONS[condition]
            with slow_link(lab.port, how.get("round_trip", 0)) as slow_port:
                port = slow_port if "round_trip" in how else None
                tab = lab.open(lab.write(CELL), density=how.get("density", 1), port=port)
                for name in args.only:
                    usual = args.rivals == "some" and (condition == "local" or name in CORE)
                    contenders = ["regcore", "cold", *rivals * (usual or args.rivals == "all")]
                    found = measure(tab, name, contenders, args.moves, **how)
                    print(row(condition, name, found), flush=True)
                lab.close_tabs()


if __name__ == "__main__":
    main()
