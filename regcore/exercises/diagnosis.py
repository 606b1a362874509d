"""Slips that can be made in any exercise, recognised from the results alone."""

from collections.abc import Sequence, Sized
from typing import Any

import numpy as np

from regcore.exercises.values import numbers, same, shape_in_words


def diagnose(
    results: list[Any],
    expected: list[Any],
    trials: Sequence[tuple[Any, ...]],
    failed: int,
    tolerance: float,
) -> str:
    """The likeliest reason why the results differ from those expected, first at `failed`."""

    def always(changed: list[Any]) -> bool:
        return all(same(a, b, tolerance) for a, b in zip(results, changed, strict=True))

    def scaled(factors: list[float]) -> list[Any]:
        return [_times(value, factor) for value, factor in zip(expected, factors, strict=True)]

    count = len(trials)
    if always(results[:1] * count) and not _constant(expected):
        return (
            "Your function gives the same result whatever it is given. Work the result out from "
            "its arguments, and not from a pasted number or the notebook's own variables."
        )
    if all(isinstance(v, tuple) for v in expected) and always([v[::-1] for v in expected]):
        return "The right values are there, but in the reverse order."
    rows = [max([1, *(len(a) for a in trial if isinstance(a, Sized))]) for trial in trials]
    for factors, message in [
        ([-1.0] * count, "The size is right, but the sign is flipped. Check each subtraction."),
        ([0.5] * count, "Your result is exactly half the right one. Has a 2 gone missing?"),
        ([2.0] * count, "Your result is exactly twice the right one. Look for a stray 2."),
        ([1 / n for n in rows], "Your result is $N$ times too small: a mean in place of a sum?"),
        ([1.0 * n for n in rows], "Your result is $N$ times too large: a sum in place of a mean?"),
    ]:
        if always(scaled(factors)):
            return message
    if fault := _wrong_form(results[failed], expected[failed], rows[failed]):
        return fault
    if failed:
        return "Your function is right for some inputs, but not for this one."
    return "That is not the right result. Try working through this input by hand."


def _constant(values: list[Any]) -> bool:
    return all(same(value, values[0], 1e-9) for value in values)


def _times(value: Any, factor: float) -> Any:
    if (array := numbers(value)) is not None:
        return array * factor
    return [_times(part, factor) for part in value] if isinstance(value, list | tuple) else value


def _wrong_form(result: Any, expected: Any, rows: int) -> str | None:
    theirs, ours = numbers(result), numbers(expected)
    if ours is None:
        if not isinstance(expected, tuple):
            return None
        if not isinstance(result, tuple | list) or len(result) != len(expected):
            return f"Your function should return {len(expected)} things, with commas between."
        pairs = zip(result, expected, strict=True)
        return next(filter(None, (_wrong_form(a, b, rows) for a, b in pairs)), None)
    wanted = shape_in_words(ours.shape)
    if theirs is None:
        return f"Your function should return {wanted}."
    if theirs.shape != ours.shape and not theirs.size == 1 == ours.size:
        sizes = f"Your function returns {shape_in_words(theirs.shape)} in place of {wanted}."
        if theirs.shape == (rows, rows) and ours.ndim < 2:
            return (
                f"{sizes} When a column of shape `(N, 1)` meets an array of shape `(N,)`, numpy "
                r"pairs every entry with every other, giving $N \times N$. Print your shapes."
            )
        return f"{sizes} Rows and columns are swapped." if same(theirs.T, ours, 1e-6) else sizes
    if np.isfinite(ours).all() and not np.isfinite(theirs).all():
        return (
            "Your result holds `nan` or `inf`. Look for a division by zero, the root or "
            "logarithm of a negative number, or a value that grows without limit."
        )
    return None
