"""Each lesson's time from top to bottom, and its kernel's peak memory.

python tests/benchmarks/lessons.py [04 ...] [--repeats 3]
"""

import argparse
import re
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import nbformat
import psutil

from regcore.course.execute import execute
from regcore.course.files import lessons


def memory_of_children():
    """Bytes held by the kernel and any workers that it has started."""
    now, peaks = 0, [0]
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error, OSError):
            now += child.memory_info().rss
            # Linux keeps a high-water mark, which catches a spike between two samples.
            status = Path(f"/proc/{child.pid}/status").read_text(encoding="utf-8")
            peaks += [1024 * int(size) for size in re.findall(r"VmHWM:\s*(\d+)", status)]
    return max(now, *peaks)


def run(notebook):
    """Seconds, with the kernel's start, and peak bytes."""
    # A last pause lets a sample see what the last cell did.
    pause = 0.2
    cells = [*notebook.cells, nbformat.v4.new_code_cell(f"__import__('time').sleep({pause})")]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata=notebook.metadata)
    start, peak = time.perf_counter(), 0
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(execute, notebook, 300)
        while not wait([running], timeout=0.05).done:
            peak = max(peak, memory_of_children())
        running.result()
    return time.perf_counter() - start - pause, peak


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("numbers", nargs="*", help="default: every lesson")
    parser.add_argument("--repeats", type=int, default=1, help="the best time of so many runs")
    parser.add_argument("--folder", type=Path, help="where the lessons are")
    args = parser.parse_args()
    wanted = {number.zfill(2) for number in args.numbers}
    paths = [path for path in lessons(args.folder) if not wanted or path.name[:2] in wanted]
    if len(paths) < max(len(wanted), 1):
        parser.error("there is no such lesson")
    notebooks = {"an empty notebook": nbformat.v4.new_notebook()}
    notebooks |= {path.stem: nbformat.read(path, as_version=4) for path in paths}
    print("| lesson | seconds | peak memory (MB) |\n|---|--:|--:|")
    for name, notebook in notebooks.items():
        seconds, peaks = zip(*(run(notebook) for _ in range(args.repeats)), strict=True)
        print(f"| {name} | {min(seconds):.1f} | {max(peaks) / 1e6:.0f} |", flush=True)


if __name__ == "__main__":
    main()
