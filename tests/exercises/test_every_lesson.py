"""Rules for every lesson's exercises. New files are found by themselves: try `-k lesson04`."""

import ast
import importlib
import json
import re

import numpy as np
import pandas as pd
import pytest

import regcore as rc
from regcore.course.files import course_root
from regcore.exercises import Choice, Code, Goal, Number, check, hint, solution
from regcore.exercises.feedback import Status
from regcore.exercises.registry import exercises_of, lesson_files, locate

NOTEBOOKS = course_root() / "notebooks"
SOURCES = {int(path.name[:2]): path for path in NOTEBOOKS.glob("source/[0-9][0-9]_*.py")}
BUILT = {int(path.name[:2]): path for path in NOTEBOOKS.glob("[0-9][0-9]_*.ipynb")}


def each_lesson(numbers):
    return pytest.mark.parametrize("lesson", sorted(numbers), ids="lesson{:02}".format)


def each_exercise(*kinds):
    cases = []
    for lesson in lesson_files():
        try:
            found = exercises_of(lesson)
        except Exception:  # test_names_are_unique_and_findable reports it, for that lesson alone.
            continue
        chosen = [exercise for exercise in found if not kinds or isinstance(exercise, kinds)]
        cases += [pytest.param(e, id=f"lesson{lesson:02}-{e.name}") for e in chosen]
    return pytest.mark.parametrize("exercise", cases)


def answers(lesson):
    return importlib.import_module(f"tests.exercises.answers.lesson{lesson:02}")


def names(lesson):
    return [exercise.name for exercise in exercises_of(lesson)] if lesson in lesson_files() else []


def calls(code, function):
    """The first argument, if any, of each call of the named function."""
    found = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call)]
    found = [node for node in found if getattr(node.func, "id", None) == function]
    found.sort(key=lambda node: node.lineno)
    return [ast.literal_eval(node.args[0]) if node.args else None for node in found]


@each_lesson(lesson_files())
def test_names_are_unique_and_findable(lesson):
    for exercise in exercises_of(lesson):
        assert locate(exercise.name) == (lesson, exercise)


@each_lesson({*lesson_files(), *SOURCES} - {0})
def test_there_are_at_least_four_of_more_than_one_kind(lesson):
    assert len(exercises_of(lesson)) >= 4
    assert len({type(exercise) for exercise in exercises_of(lesson)}) > 1


@each_exercise()
def test_the_solution_passes(exercise):
    feedback = check(exercise.name, exercise.right_answer())
    assert feedback, str(feedback)


@each_exercise(Code, Number, Goal)
def test_the_code_shown_passes_when_pasted_into_a_notebook(exercise):
    notebook = {"np": np, "pd": pd, "rc": rc}
    exec(exercise.worked().text, notebook)
    answer = notebook[exercise.solution.__name__ if isinstance(exercise, Code) else "answer"]
    feedback = exercise.mark(answer)
    assert feedback, str(feedback)


@each_exercise()
def test_a_blank_is_not_attempted(exercise):
    assert check(exercise.name, ...).status is Status.BLANK


@each_exercise()
def test_hints_are_graded_and_the_solution_gives_its_reasoning(exercise, capsys):
    assert not isinstance(exercise.hints, str) and len(set(exercise.hints)) >= 2
    hint(exercise.name)
    assert exercise.hints[1] not in capsys.readouterr().out
    solution(exercise.name)
    assert exercise.why.strip() and "Solution" in capsys.readouterr().out


@each_exercise()
def test_the_maths_will_typeset(exercise):
    messages = getattr(exercise, "mistakes", {}).values()
    for text in [exercise.title, exercise.why, *exercise.hints, *messages]:
        assert not re.search("[\a\b\f\r\t\v]", text), f"this needs to be a raw string: {text!r}"
        assert text.count("$") % 2 == 0 and text.count("`") % 2 == 0, text
        assert "\\operatorname" not in text and "\\newcommand" not in text


@each_exercise(Code, Choice, Number)
def test_each_known_mistake_gets_its_own_message(exercise):
    assert len(exercise.mistakes) >= (2 if isinstance(exercise, Code) else 1)
    assert len(set(exercise.mistakes.values())) == len(exercise.mistakes)
    for mistake, message in exercise.mistakes.items():
        feedback = exercise.mark(mistake)
        assert (feedback.status, feedback.paragraphs[0]) == (Status.WRONG, message)


@each_exercise(Code)
def test_a_pasted_result_cannot_pass(exercise):
    assert len(exercise.trials) >= 3 and all(type(trial) is tuple for trial in exercise.trials)
    for trial in exercise.trials:
        result = exercise.solution(*trial)
        assert not exercise.mark(result)
        assert not exercise.mark(lambda *arguments, result=result: result)


@each_exercise(Code, Goal)
def test_students_answers_are_written_down(exercise):
    written = answers(locate(exercise.name)[0])
    assert written.RIGHT[exercise.name] and written.WRONG[exercise.name]
    assert all(answer is not exercise.solution for answer in written.RIGHT[exercise.name])


@each_lesson(lesson_files())
def test_differently_written_right_answers_pass(lesson):
    for name, variants in answers(lesson).RIGHT.items():
        for answer in variants:
            assert (feedback := check(name, answer)), f"{name}: {feedback}"


@each_lesson(lesson_files())
def test_students_wrong_answers_get_the_reply_meant_for_them(lesson):
    for name, variants in answers(lesson).WRONG.items():
        for answer, phrase in variants:
            feedback = check(name, answer)
            assert feedback.status is Status.WRONG and phrase in str(feedback), name


@each_lesson(SOURCES)
def test_the_lesson_checks_its_own_exercises_in_order_and_sums_up(lesson):
    code = SOURCES[lesson].read_text(encoding="utf-8")
    assert list(dict.fromkeys(calls(code, "check"))) == names(lesson)
    assert calls(code, "summary") == [lesson] * bool(names(lesson))
    assert not calls(code, "hint") and not calls(code, "solution")


@each_lesson(SOURCES)
def test_the_lesson_offers_the_lettered_options_that_are_explained(lesson):
    code = SOURCES[lesson].read_text(encoding="utf-8")
    for exercise in (locate(name)[1] for name in names(lesson)):
        if isinstance(exercise, Choice) and re.fullmatch("[a-h]", exercise.answer):
            question = code.split(f'check("{exercise.name}"')[0].split('check("')[-1]
            offered = set(re.findall(r"(?<![\w}])\(([a-h])\)", question))
            assert offered == {exercise.answer, *exercise.mistakes}, exercise.name


@each_lesson(BUILT)
def test_the_built_notebook_starts_blank_and_gives_nothing_away(lesson):
    for cell in json.loads(BUILT[lesson].read_text(encoding="utf-8"))["cells"]:
        shown = ["".join(o.get("data", {}).get("text/plain", "")) for o in cell.get("outputs", [])]
        assert not any(re.match(r"Hint \d|Solution\.|✗ Not yet|✓ ", text) for text in shown)
        if cell["cell_type"] == "code":
            checks = re.findall(r"^check\(", "".join(cell["source"]), flags=re.MULTILINE)
            assert sum(text.startswith(Status.BLANK.label) for text in shown) == len(checks)
