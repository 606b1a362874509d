MARKUP = r"$a$ <b>bold</b> ``` \begin{x} & *star* $$"


def test_our_maths_is_typeset_and_the_students_text_is_not(lab):
    tab = lab.open(
        lab.write(
            "from regcore.exercises import check\ncheck('not_linear', 'c')",
            f"def bump(x, center, width):\n    raise ValueError({MARKUP!r})\ncheck('bump', bump)",
        )
    )
    tab.run_all()
    solved, failed = (tab.show_cell(i).locator(".jp-OutputArea-output") for i in range(2))
    solved.locator("mjx-container").first.wait_for()
    failed.locator("pre").wait_for()
    assert solved.count() == 1 and "Solved" in solved.inner_text()
    assert "line 2, in bump:  raise ValueError" in failed.inner_text()
    assert f"ValueError: {MARKUP}" in failed.inner_text()
    assert failed.locator("b, em, mjx-container").count() == 0
