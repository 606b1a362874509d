"""Whatever is passed as x, held as columns of floats with their names."""

import datetime
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from .inputs import Array, as_array, is_missing, require_finite, vector

EPSILON = float(np.finfo(float).eps)
DAY, EPOCH = np.timedelta64(1, "D"), np.datetime64("1970-01-01")
TIMES = [
    ((datetime.date, np.datetime64), "M8[us]"),
    ((datetime.timedelta, np.timedelta64), "m8[us]"),
]


@dataclass(frozen=True, eq=False)
class Table:
    values: Array  # a date is its days since 1970; a category is its place in `levels`
    labels: list[Hashable]
    named: bool  # did the caller choose the labels?
    rounding: Array  # the relative error with which each column was stored
    levels: dict[Hashable, list[Any]] = field(default_factory=dict)
    dates: frozenset[Hashable] = frozenset()
    declared: frozenset[Hashable] = frozenset()  # columns that the caller marked as categories
    weights: Array | None = None
    row_numbers: Array | None = None  # the caller's own, once some rows have been left out

    def __len__(self) -> int:
        return len(self.values)

    @cached_property
    def positions(self) -> dict[Hashable, int]:
        return {label: position for position, label in enumerate(self.labels)}

    def take(self, rows: Any) -> "Table":
        weights = None if self.weights is None else self.weights[rows]
        numbers = np.arange(len(self)) if self.row_numbers is None else self.row_numbers
        return replace(self, values=self.values[rows], weights=weights, row_numbers=numbers[rows])

    def row_number(self, place: Any) -> int:
        return place if self.row_numbers is None else self.row_numbers[place]

    def row_weights(self) -> Array:
        return np.ones(len(self)) if self.weights is None else self.weights

    def label(self, column: Hashable) -> Hashable:
        """The label of a column given by name or by position."""
        if column in self.positions:
            return column
        if isinstance(column, int | np.integer) and 0 <= column < len(self.labels):
            return self.labels[column]
        raise ValueError(f"x has no column {column!r}. Its columns are {self.labels[:20]}.")

    def describe(self, label: Hashable) -> str:
        return "x" if self.labels == ["x"] else f"Column {label!r} of x"

    def column(self, label: Hashable) -> Array:
        values = np.ascontiguousarray(self.values[:, self.positions[label]])
        return require_finite(values, self.describe(label), self.row_numbers)

    def numbers(self, label: Hashable) -> Array:
        if label in self.levels:
            cells = [self.levels[label][int(code)] for code in self.column(label)]
            row = next((row for row, cell in enumerate(cells) if not looks_numeric(cell)), None)
            if row is None:
                return vector(cells, self.describe(label))  # which refuses "3" for 3
            raise ValueError(
                f"{self.describe(label)} must hold numbers, but row {self.row_number(row)} holds "
                f"the text {cells[row]!r}. Mend it or, if these are categories, use rc.Indicators."
            )
        return self.column(label)

    def matrix(self) -> Array:
        """Every column as numbers, with no copy."""
        flat = self.values.ravel(order="K")
        with np.errstate(all="ignore"):
            clean = not self.levels and np.isfinite(flat @ flat)  # one quick pass
        if clean:
            return self.values
        return np.array([self.numbers(label) for label in self.labels]).T

    def categories(self, label: Hashable) -> list[Any]:
        present = np.unique(self.column(label)).tolist()
        return [self.levels[label][int(i)] for i in present] if label in self.levels else present

    def equals(self, label: Hashable, category: Any) -> Array:
        if label in self.levels:
            levels = self.levels[label]
            category = levels.index(category) if category in levels else -1
        return self.column(label) == category


def looks_numeric(value: Any) -> bool:
    try:
        float(value.replace(",", "") if isinstance(value, str) else value)
    except (TypeError, ValueError):
        return False
    return True


def as_table(x: Any) -> Table:
    """Read a number, list, array, dict of columns, Series or DataFrame."""
    if isinstance(x, Table):
        return x
    if isinstance(x, dict):
        table = _from_columns(list(x), list(x.values()), named=True)
    elif hasattr(x, "columns"):
        labels, types = list(x.columns), list(x.dtypes)
        if len(set(labels)) < len(labels):
            twice = next(label for label in labels if labels.count(label) > 1)
            raise ValueError(f"x has two columns called {twice!r}. Rename or drop one.")
        if all(isinstance(kind, np.dtype) and kind.kind in "biuf" for kind in types):
            rounding = np.array([_rounding(kind) for kind in types])
            table = Table(np.asarray(x.to_numpy(float)), labels, True, rounding)
        else:
            table = _from_columns(labels, [x[label] for label in labels], named=True)
    elif hasattr(x, "dtype") and hasattr(x, "name"):
        table = _from_columns(["x" if x.name is None else x.name], [x], named=x.name is not None)
    else:
        table = _from_array(as_array(x, "x"))
    if table.values.size == 0:
        raise ValueError(f"x is empty: it has no {'columns' if len(table) else 'rows'}.")
    return table


def _from_array(array: Array) -> Table:
    if array.ndim > 2:
        raise ValueError(f"x must be a column or a table, but has shape {array.shape}.")
    array = array.reshape(-1, 1) if array.ndim < 2 else array
    width = array.shape[1]
    labels: list[Hashable] = ["x"] if width == 1 else [f"x{k + 1}" for k in range(width)]
    if array.dtype.kind not in "biuf":
        return _from_columns(labels, list(array.T), named=False)
    rounding = np.full(width, _rounding(array.dtype))
    return Table(array.astype(float, copy=False), labels, False, rounding)


def _from_columns(labels: list[Hashable], columns: list[Any], named: bool) -> Table:
    values, rounding, levels, dates = [], [], {}, set()
    for label, column in zip(labels, columns, strict=True):
        name = "x" if labels == ["x"] else f"Column {label!r} of x"
        cells, found = _cells(column, name)
        if found is not None:
            levels[label] = found
        rounding.append(_rounding(cells.dtype))
        if cells.dtype.kind == "M":
            dates.add(label)
            cells = cells - EPOCH
        values.append(vector(cells / DAY if cells.dtype.kind == "m" else cells, name, gaps=True))
    if len({len(column) for column in values} - {1}) > 1:
        raise ValueError(f"The columns of x differ in length: {[len(v) for v in values]}.")
    matrix = np.array(np.broadcast_arrays(*values)).T
    declared = frozenset(k for k, c in zip(labels, columns, strict=True) if hasattr(c, "cat"))
    return Table(matrix, labels, named, np.array(rounding), levels, frozenset(dates), declared)


def _cells(column: Any, name: str) -> tuple[Array, list[Any] | None]:
    """One column as numbers, dates or durations; or as places in a list of categories."""
    if hasattr(column, "cat"):
        return np.where(column.isna(), np.nan, column.cat.codes), list(column.cat.categories)
    if getattr(getattr(column, "dtype", None), "tz", None):
        return np.asarray(column, dtype="datetime64[us]"), None
    cells = np.atleast_1d(as_array([None] if column is None else column, name))
    if cells.dtype.kind != "O":
        return cells, None
    try:
        distinct = [cell for cell in dict.fromkeys(cells) if not is_missing(cell)]
    except TypeError:
        raise ValueError(f"{name} must have one number, date or word in each row.") from None
    for kinds, dtype in TIMES:
        if distinct and all(isinstance(cell, kinds) for cell in distinct):
            return np.array([None if is_missing(cell) else cell for cell in cells], dtype), None
    if all(hasattr(cell, "__float__") and not isinstance(cell, str) for cell in distinct):
        return cells, None
    codes = {level: code for code, level in enumerate(sorted(distinct, key=str))}
    return np.array([codes.get(cell, np.nan) for cell in cells], float), list(codes)


def _rounding(kind: np.dtype[Any]) -> float:
    return float(np.finfo(kind).eps) if kind.kind == "f" and kind.itemsize < 8 else EPSILON


def conform(x: Any, like: Table, needed: list[Hashable]) -> Table:
    """New rows under the labels of `like`: matched by name if both have names, else in order."""
    if like.named and hasattr(x, "iloc"):
        names = x.columns if x.ndim == 2 else x.index  # a Series may be one row of a DataFrame
        is_row = x.ndim == 1 and (len(needed) > 1 or isinstance(needed[0], str))
        if (is_row or x.ndim == 2 and len(names) > len(needed)) and all(c in names for c in needed):
            x = {label: x[label] for label in needed}
    table = as_table(x)
    if table.named and like.named:
        if absent := [label for label in needed if label not in table.positions]:
            raise ValueError(
                f"x lacks the column {absent[0]!r}, which the model was fitted with. "
                f"Its columns are {table.labels[:20]}."
            )
    else:
        width = len(like.labels)
        labels = like.labels if len(table.labels) == width else needed
        if len(table.labels) == 1 < len(labels) == len(table) and np.ndim(x) == 1:
            return conform([list(x)], like, needed)  # one row, written flat
        if len(table.labels) != (len(labels) if like.named else width):
            raise ValueError(
                f"x has {len(table.labels)} column(s), but the model was fitted with {width}: "
                f"{like.labels[:20]}."
            )
        rename = dict(zip(table.labels, labels, strict=True))
        levels = {rename[label]: found for label, found in table.levels.items()}
        dates = frozenset(rename[label] for label in table.dates)
        table = replace(table, labels=labels, named=like.named, levels=levels, dates=dates)
    for label in (table.dates ^ like.dates).intersection(needed):
        wanted = "dates, such as np.datetime64('2024-03-01')" if label in like.dates else "numbers"
        raise ValueError(f"{table.describe(label)} must hold {wanted}, as it did in the fit.")
    return table
