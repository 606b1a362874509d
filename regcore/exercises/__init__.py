"""Exercises that can say what went wrong.

Lessons use check, hint, solution, summary and yours. A teacher writes new exercises in
lessons/lessonNN.py as Code, Choice, Number or Goal.
"""

from regcore.exercises.coding import Code
from regcore.exercises.kinds import Choice, Goal, Number
from regcore.exercises.student import check, hint, solution, summary, yours

__all__ = ["Choice", "Code", "Goal", "Number", "check", "hint", "solution", "summary", "yours"]
