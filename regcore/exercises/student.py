"""What a lesson calls, and the record of what has been solved since the kernel started."""

import functools
from collections.abc import Callable
from typing import Any

from regcore.exercises.feedback import Feedback, Status, show
from regcore.exercises.registry import exercises_of, lesson_files, locate

_latest: dict[str, tuple[Status, Any]] = {}
_hints_seen: dict[str, int] = {}
listeners: list[Callable[[str, Status], object]] = []  # `regcore grade` adds one


def _record(name: str, status: Status, answer: Any) -> None:
    _latest[name] = status, answer
    for listener in listeners:
        listener(name, status)


def _status(name: str) -> Status:
    return _latest[name][0] if name in _latest else Status.BLANK


def check(name: str, answer: Any) -> Feedback:
    """Mark an answer and show why it is right or wrong. The result is true if it is right."""
    _, exercise = locate(name)
    if getattr(answer, "stands_in_for", None) is exercise:
        answer = ...
    _record(name, Status.WRONG, answer)  # This stands if an endless loop has to be interrupted.
    feedback = exercise.mark(answer)
    _record(name, feedback.status, answer)
    lead, *rest = feedback.paragraphs
    if feedback.status is Status.BLANK:
        lead = f'{lead} Stuck? Run `hint("{name}")`.'
    show(f"{feedback.status.label}.", str(lead), *rest)
    return feedback


def hint(name: str, number: int | None = None) -> None:
    """Show one more hint each time, from a nudge to nearly the answer; or the first `number`."""
    hints = locate(name)[1].hints
    if number is None:
        number = _hints_seen.get(name, 0) + 1
    if not isinstance(number, int) or number < 1:
        raise ValueError(f"Hints are numbered from 1 to {len(hints)}.")
    _hints_seen[name] = number = min(number, len(hints))
    for count, text in enumerate(hints[:number], start=1):
        onward = []
        if count == len(hints):
            onward = [f'That is the last hint. `solution("{name}")` shows a worked answer.']
        elif count == number:
            onward = ["Run this again for another."]
        show(f"Hint {count} of {len(hints)}.", text, *onward)


def solution(name: str) -> None:
    """Show a worked answer and its reasoning. Reading it does not mark the exercise solved."""
    _, exercise = locate(name)
    show("Solution.", exercise.title, exercise.worked(), exercise.why)


def summary(lesson: int | None = None) -> None:
    """Show what is solved in a lesson: by default, in each one that has been checked."""
    touched = sorted({locate(name)[0] for name in _latest}) or list(lesson_files())
    for number in touched if lesson is None else [int(lesson)]:
        exercises = exercises_of(number)
        solved = sum(_status(exercise.name) is Status.SOLVED for exercise in exercises)
        rows = [f"{_status(e.name).label}: {e.title} (`{e.name}`)" for e in exercises]
        show(f"Lesson {number}:", f"{solved} of {len(exercises)} solved.", "  \n".join(rows))


def yours(name: str) -> Any:
    """Your answer, if it passed its latest check. Until then the course's stands in for it."""
    _, exercise = locate(name)
    if _status(name) is Status.SOLVED:
        show(f"✓ Using your `{name}`.", "")
        return _latest[name][1]
    show(f"○ Using the course's `{name}`.", "Solve it, then run this cell again to use your own.")
    answer = exercise.right_answer()
    if not hasattr(answer, "__code__"):
        return answer

    @functools.wraps(answer)
    def stand_in(*arguments: Any, **keywords: Any) -> Any:
        return answer(*arguments, **keywords)

    stand_in.stands_in_for = exercise  # type: ignore[attr-defined]
    return stand_in
