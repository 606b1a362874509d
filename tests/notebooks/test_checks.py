"""The checks on the lessons catch what they claim to."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from tests.notebooks import checks


def save(path, *cells):
    path.parent.mkdir(exist_ok=True)
    nbformat.write(new_notebook(cells=list(cells)), path)
    return path


@pytest.mark.parametrize(
    "text",
    [
        r"$\operatorname{var} x$",
        r"$$\newcommand{\y}{y}$$",
        r"\(x\)",
        r"\begin{align} x \end{align}",
        "it costs $5",
        "$ x $",
        "$$\nx\n\ny\n$$",
    ],
)
def test_unsafe_maths_is_caught(text):
    assert checks.unsafe_maths(new_notebook(cells=[new_markdown_cell(text)]))


def test_safe_maths_passes():
    text = (
        "$x$, \\$5, `$` and\n\n$$\n\\begin{aligned} a \\\\[2pt] \\left(b\\right)\\end{aligned}\n$$"
    )
    assert checks.unsafe_maths(new_notebook(cells=[new_markdown_cell(text)])) == []


def test_broken_links_are_caught(tmp_path):
    (tmp_path / "outside.md").touch()
    text = (
        "# Why squares?\n[a](a.ipynb#Why-squares?) [b](https://example.org) $[x](y)$ `[x](y)`\n"
        "[c](gone.ipynb) [d](../outside.md) [e](#Why-cubes)"
    )
    path = save(tmp_path / "copy" / "a.ipynb", new_markdown_cell(text))
    assert checks.broken_links(path, path.parent) == [
        "gone.ipynb: no such file",
        "../outside.md: no such file",
        "#Why-cubes: no such heading",
    ]


@pytest.mark.parametrize(("alt", "faults"), [("", 3), ("A line", 0)])
def test_missing_alt_text_is_caught(tmp_path, alt, faults):
    outputs = [
        new_output("display_data", {"image/png": ""}, metadata={"image/png": {"alt": alt}}),
        new_output("display_data", {"text/html": f'<img src="a.png" alt="{alt}">'}),
    ]
    cells = new_markdown_cell(f"![{alt}](a.png)"), new_code_cell("plot()", outputs=outputs)
    assert len(checks.pictures_without_alt_text(save(tmp_path / "a.ipynb", *cells))) == faults


def test_nbval_notices_changed_text_but_not_pictures_or_cells_that_opt_out(tmp_path):
    def cell(saved, **metadata):
        outputs = [new_output("stream", text=saved)]
        return new_code_cell("print(2)", outputs=outputs, execution_count=1, metadata=metadata)

    cells = cell("2\n"), cell("3\n"), cell("3\n", tags=["nbval-ignore-output"])
    picture = new_code_cell("print('base64,AAAA')", execution_count=1)
    picture.outputs = [new_output("stream", text="base64,BBBB\n")]
    result = checks.nbval(save(tmp_path / "saved" / "a.ipynb", *cells, picture), tmp_path)
    assert result.returncode == 1
    assert "1 failed, 3 passed" in result.stdout
