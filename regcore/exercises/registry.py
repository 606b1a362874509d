"""Find exercises. A lesson's file is imported only when one of its exercises is needed."""

import difflib
import functools
import importlib
import re
from pathlib import Path

from regcore.exercises.kinds import Exercise

FOLDER = Path(__file__).with_name("lessons")


def lesson_files() -> dict[int, Path]:
    return {int(path.stem[-2:]): path for path in sorted(FOLDER.glob("lesson[0-9][0-9].py"))}


def exercises_of(lesson: int) -> list[Exercise]:
    if lesson not in lesson_files():
        raise ValueError(f"Lesson {lesson} has no exercises. These do: {list(lesson_files())}.")
    return importlib.import_module(f"regcore.exercises.lessons.lesson{lesson:02}").EXERCISES


def _declared_names() -> list[tuple[str, int]]:
    """Each name and its lesson, read from the text so that no other lesson's code is run."""
    declaration = re.compile(r"""\b(?:Code|Choice|Number|Goal)\(\s*(?:name=)?["'](\w+)["']""")
    return [
        (name, lesson)
        for lesson, path in lesson_files().items()
        for name in declaration.findall(path.read_text(encoding="utf-8", errors="replace"))
    ]


@functools.cache
def _locate(name: str) -> tuple[int, Exercise]:
    declared = _declared_names()
    homes = [lesson for other, lesson in declared if other == name]
    if len(homes) > 1:
        raise ValueError(f"The name {name!r} is used more than once, in lessons {homes}.")
    for lesson in homes:
        for exercise in exercises_of(lesson):
            if exercise.name == name:
                return lesson, exercise
    close = difflib.get_close_matches(name, [other for other, _ in declared if other != name], 1)
    suggestion = f" Did you mean {close[0]!r}?" if close else ""
    raise ValueError(f"There is no exercise named {name!r}.{suggestion}")


def locate(name: str) -> tuple[int, Exercise]:
    """The exercise of that name, after the number of its lesson."""
    if not isinstance(name, str):
        raise TypeError('The name of the exercise comes first, in quotes: check("name", answer).')
    return _locate(name)
