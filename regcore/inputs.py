"""Checks on plain arguments. Each error names the argument, the cause and a way out."""

import math
from collections.abc import Iterator, KeysView, ValuesView
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def is_missing(value: Any) -> bool:
    try:
        return value is None or bool(value != value)
    except TypeError:  # pandas' NA is neither true nor false
        return True


def as_array(values: Any, name: str) -> Array:
    """`values` as an array in which numbers stay numbers, even beside text."""
    if values is None or isinstance(values, set | frozenset):
        found = "None" if values is None else "a set, which has no order"
        raise ValueError(f"{name} must be a list, an array or a column, but it is {found}.")
    if hasattr(values, "recordmask") and np.ma.is_masked(values):  # numpy.ma is slow to import
        values = np.where(values.mask, None, values.data)
    values = list(values) if isinstance(values, Iterator | KeysView | ValuesView) else values
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"The rows of {name} do not all have the same length.") from None
    if array.dtype.kind == "V":
        raise ValueError(f"{name} is a structured array. Pass pandas.DataFrame({name}) instead.")
    if array.dtype.kind == "c":
        raise ValueError(f"{name} holds complex numbers. Only real numbers can be fitted.")
    return np.asarray(values, dtype=object) if array.dtype.kind in "US" else array


def require_finite(values: Array, name: str, row_numbers: Array | None = None) -> Array:
    if np.isfinite(values).all():
        return values
    place = np.isfinite(values).argmin()
    where = f"in row {place if row_numbers is None else row_numbers[place]} (counting from 0)"
    if np.isinf(values[place]):
        raise ValueError(f"{name} is infinite {where}. Mend that row.")
    raise ValueError(
        f"{name} has a missing value (NaN) {where}. Fill it in or leave the row out; "
        "fit(..., drop_missing=True) leaves out every such row."
    )


def vector(values: Any, name: str, *, gaps: bool = False) -> Array:
    """One finite number for each row. A single column counts; `gaps` lets NaN through."""
    array = as_array(values, name)
    if array.ndim > 2 or array.ndim == 2 and array.shape[1] != 1:
        raise ValueError(f"{name} must be one column of numbers, but has shape {array.shape}.")
    array = array.reshape(-1)
    if array.size == 0:
        raise ValueError(f"{name} is empty: it has no rows.")
    if array.dtype.kind not in "biuf":
        array = np.array([_number(value, name, row) for row, value in enumerate(array)])
    array = array.astype(float, copy=False)
    return array if gaps else require_finite(array, name)


def _number(value: Any, name: str, row: int) -> float:
    if is_missing(value):
        return math.nan
    if isinstance(value, str | np.datetime64 | np.timedelta64) or not hasattr(value, "__float__"):
        found = "the text " if isinstance(value, str) else ""
        raise ValueError(f"{name} must hold numbers, but row {row} holds {found}{value!r}.")
    return float(value)


def paired(
    values: Any, name: str, other: Any, other_name: str, rows: int, *, gaps: bool = False
) -> Array:
    """`values` as a vector that lines up, row for row, with the `rows` rows of `other`."""
    array = vector(values, name, gaps=gaps)
    if len(array) != rows:
        raise ValueError(
            f"{other_name} has {rows} rows but {name} has {len(array)}. "
            "They must have the same length."
        )
    if hasattr(values, "iloc") and hasattr(other, "iloc"):
        ours, theirs = values.index, other.index
        if not ours.equals(theirs) and ours.isin(theirs).all() and theirs.isin(ours).all():
            raise ValueError(
                f"{other_name} and {name} have the same row labels in a different order. Sort both "
                f"alike, or pass {name}.to_numpy() to pair the rows as they stand."
            )
    return array


def number(value: Any, name: str, *, positive: bool = False) -> float:
    """A finite number that is not negative."""
    value = value.item() if isinstance(value, np.ndarray) and value.ndim == 0 else value
    if not isinstance(value, Real) or not math.isfinite(value):
        raise ValueError(f"{name} must be a single finite number, not {value!r}.")
    if value < 0 or positive and value == 0:
        wanted = "positive" if positive else "zero or positive, not negative"
        raise ValueError(f"{name} is {value}, but it must be {wanted}.")
    return float(value)


def penalties(lams: Any) -> Array:
    """The values of λ to try."""
    lams = vector(lams, "lams")
    number(lams.min(), "The smallest of lams")
    whole_number(len(lams), "The number of lams", 1, 100_000)
    return lams


def whole_number(value: Any, name: str, low: int, high: int) -> int:
    if not isinstance(value, Real) or value % 1 != 0:
        raise ValueError(f"{name} must be a whole number, not {value!r}.")
    count = int(float(value))
    if count < low:
        raise ValueError(f"{name} is {count:,}, but it must be at least {low}.")
    if count > high:
        raise ValueError(f"{name} is {count:,}, which is past the limit of {high:,}.")
    return count
