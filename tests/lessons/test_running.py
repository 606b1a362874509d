from pathlib import Path

import pytest

from tests.lessons.running import run_lesson

SOURCE = """# %% [markdown]
# The answer is
# about six.

# %%
x = 2
print("x is", x)
x * 3

# %%
x = 5
open("litter.txt", "w").close()
"""


def test_a_run_keeps_each_cell_apart_and_works_in_its_scratch_folder(tmp_path):
    source = tmp_path / "01_demo.py"
    source.write_text(SOURCE, encoding="utf-8")
    lesson = run_lesson(source, tmp_path)

    first = lesson.after("x = 2")
    assert (first["x"], first.value, first.printed, lesson["x"]) == (2, 6, "x is 2\n", 5)
    assert lesson.says("is about six") and not lesson.says("is about seven")
    assert (tmp_path / "litter.txt").exists() and Path.cwd() != tmp_path
    with pytest.raises(LookupError, match="2 cells"):
        lesson.after("x =")
