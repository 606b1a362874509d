import csv
import json
import sys

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from regcore.course import grade
from regcore.course.cli import main
from regcore.course.submission import Result

START = "import numpy as np\nfrom regcore.exercises import check, yours"
RIGHT = 'check("bump", lambda x, c, s: np.exp(-0.5 * ((x - c) / s) ** 2))'
WRONG = 'check("bump", lambda x, c, s: x)'
CHOICE = 'check("not_linear", "c")'


def hand_in(path, *cells, saved=None):
    cells = [new_code_cell(cell) for cell in (START, *cells)]
    if saved:
        cells[-1].outputs = [new_output("display_data", {"text/plain": saved})]
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=cells), path)


def read(output):
    with output.open(encoding="utf-8-sig", newline="") as file:
        return {row["notebook"]: row for row in csv.DictReader(file)}


def mark(folder, *options):
    output = folder.parent / "marks.csv"
    assert main(["grade", str(folder), "--output", str(output), *options]) == 0
    return read(output)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """A class of mishaps, marked once: the rows, and the folder's contents before and after."""
    folder = tmp_path_factory.mktemp("homework") / "class"
    hand_in(folder / "Zoë 李" / "04.ipynb", WRONG, RIGHT, CHOICE)
    hand_in(folder / "stale.ipynb", RIGHT, 'check("not_linear", ...)', WRONG, saved="✓ Solved.")
    hand_in(folder / "=1+1.ipynb", 'check("bump", yours("bump"))')
    hand_in(folder / "crash.ipynb", CHOICE, "import os; os._exit(0)", RIGHT)
    hand_in(
        folder / "messy.ipynb",
        "1 / 0",
        "def broken(:",
        "input('Your name? ')",
        "exit()",
        "import asyncio, os\nawait asyncio.sleep(0)\nos.chdir('.')",
        "for name in ['messy.ipynb', 'notes.txt']:\n    open(name, 'w').close()",
        f"%%capture\n{RIGHT}",
        f"%matplotlib inline\n{CHOICE}",
    )
    (folder / "truncated.ipynb").write_text('{"cells": [', encoding="utf-8")
    (folder / "list.ipynb").write_text("[1]", encoding="utf-8")
    (folder / "._stale.ipynb").write_bytes(b"\0\5")
    hand_in(folder / ".ipynb_checkpoints" / "stale-checkpoint.ipynb", RIGHT)
    before = contents(folder)
    return mark(folder), before, contents(folder)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Zoë 李/04.ipynb", ["finished", "0", "2", "solved", "solved"]),
        ("stale.ipynb", ["finished", "0", "0", "not yet", "not attempted"]),
        ("'=1+1.ipynb", ["finished", "0", "0", "not attempted", ""]),
        ("crash.ipynb", ["crashed", "0", "1", "", "solved"]),
        ("messy.ipynb", ["finished", "4", "2", "solved", "solved"]),
        ("truncated.ipynb", ["not a readable notebook", "0", "0", "", ""]),
        ("list.ipynb", ["not a readable notebook", "0", "0", "", ""]),
    ],
)
def test_each_notebook_gets_its_own_row(marked, name, expected):
    columns = ["run", "cells with errors", "solved", "04 bump", "04 not_linear"]
    assert [marked[0][name][column] for column in columns] == expected


def test_checkpoints_are_skipped_and_nothing_is_modified(marked):
    rows, before, after = marked
    assert len(rows) == 7 and before == after


def test_a_loop_is_stopped_with_its_children_and_keeps_its_earlier_marks(tmp_path):
    pids = tmp_path / "pids.json"
    loop = f"""
import json, os, subprocess, sys
sleeper = [sys.executable, "-c", "import time; time.sleep(60)"]
child = subprocess.Popen(sleeper, start_new_session=True)
with open({str(pids)!r}, "w") as file:
    json.dump([os.getpid(), child.pid], file)
while True:
    try:
        print("again")
    except BaseException:
        pass
"""
    hand_in(tmp_path / "class" / "a.ipynb", CHOICE, loop)
    hand_in(tmp_path / "class" / "b.ipynb", RIGHT)
    rows = mark(tmp_path / "class", "--timeout", "8")
    assert [(row["run"], row["solved"]) for row in rows.values()] == [
        ("out of time", "1"),
        ("finished", "1"),
    ]
    assert not any(map(is_running, json.loads(pids.read_text(encoding="utf-8"))))


def test_a_notebook_that_fills_the_memory_is_stopped(tmp_path):
    hand_in(tmp_path / "class" / "a.ipynb", "import time; big = np.ones(4 * 10**7); time.sleep(30)")
    assert mark(tmp_path / "class", "--memory", "0.25")["a.ipynb"]["run"] == "out of memory"


def test_an_interruption_keeps_the_rows_so_far(tmp_path, monkeypatch):
    def run(notebook, *limits):
        if notebook.stem == "b":
            raise KeyboardInterrupt
        return Result("finished", verdicts={"bump": "solved"})

    monkeypatch.setattr(grade, "run_submission", run)
    monkeypatch.chdir(tmp_path)
    for name in "ab":
        hand_in(tmp_path / f"{name}.ipynb")
    assert main(["grade", "."]) == 130
    assert [row["run"] for row in read(tmp_path / "grades.csv").values()] == ["finished", "not run"]


@pytest.mark.parametrize("name", ["=a", "+a", "-a", "@a", "  =a", "＝a"])
def test_formulas_become_text(name):
    assert grade.as_text(name) == "'" + name


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not allow such names")
def test_odd_names_keep_to_one_cell(tmp_path):
    (tmp_path / "class").mkdir()
    for name in ['a,"b";c', "\t=x\ny", "caf\udce9"]:
        (tmp_path / "class" / f"{name}.ipynb").touch()
    assert set(mark(tmp_path / "class")) == {'a,"b";c.ipynb', r"\t=x\ny.ipynb", r"caf\udce9.ipynb"}


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        (["missing"], "not a folder"),
        (["empty"], "no notebooks"),
        ([".", "--output", "a.ipynb"], "already exists"),
        ([".", "--timeout", "0"], "time limit"),
        ([".", "--timeout", "nan"], "time limit"),
        ([".", "--memory", "-1"], "memory limit"),
    ],
)
def test_bad_requests_are_refused_first(tmp_path, monkeypatch, capsys, arguments, phrase):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    hand_in(tmp_path / "a.ipynb")
    before = contents(tmp_path)
    assert main(["grade", *arguments]) == 1
    assert phrase in capsys.readouterr().err and contents(tmp_path) == before
