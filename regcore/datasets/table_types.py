"""Decide what each column holds, letting one column settle a doubt in another."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from regcore.datasets.table_cells import SEPARATORS, Grid, as_text
from regcore.datasets.table_column import Column
from regcore.datasets.table_dates import SHORT_MONTH, Dates, is_date, is_time, read_times
from regcore.datasets.table_numbers import Numbers, is_number
from regcore.datasets.table_options import Options, TableError

SAMPLE = 200
DATE_NAME = re.compile(
    r"(?<![a-z])(date(time)?|day|when|timestamp|datum|fecha)(?![a-z])", re.IGNORECASE
)
DATE_NUMBER = re.compile(r"[2-5]\d{4}(\.\d+)?|(19|20)\d\d[01]\d[0-3]\d")


def read_columns(names: list[str], body: Grid, options: Options) -> pd.DataFrame:
    columns = [Column(name, body.cells[:, k], body.lines, options) for k, name in enumerate(names)]
    kinds = {column: column.kind or _kind(column) for column in columns}
    for column in columns:
        if kinds[column] == "text" and not column.kind:
            _check_separator(column, body.separator, alone=len(columns) == 1)
            _check_marks(column)
    numbers = {column: Numbers(column) for column in columns if kinds[column] == "number"}
    dates = {column: Dates(column) for column in columns if kinds[column] == "date"}
    decimal = options.decimal or _agreed(each.possible for each in numbers.values())
    order = options.date_order or _agreed(each.possible for each in dates.values())
    plain_csv = body.separator == "," and all("." in each.possible for each in numbers.values())

    def read(column: Column) -> Any:
        if column in numbers:
            # Between commas, and with no decimal comma in sight, 1.234 is what it seems.
            usual = "." if plain_csv and "," not in numbers[column].text else None
            return numbers[column].read(decimal or usual)
        if column in dates:
            return dates[column].read(order)
        return column.text() if kinds[column] in ("text", "category") else read_times(column)

    return pd.DataFrame({column.name: read(column) for column in columns})


def _agreed(possibilities: Iterable[set[str]]) -> str | None:
    """The one answer given by all the columns that are sure."""
    answers = {answer for possible in possibilities if len(possible) == 1 for answer in possible}
    return answers.pop() if len(answers) == 1 else None


def _spaced(values: np.ndarray) -> np.ndarray:
    return values[:: len(values) // SAMPLE + 1]


def _kind(column: Column) -> str:
    """Whatever half the rows, or half the distinct values, look like."""
    if not len(column.values):
        return "number"
    samples = [_spaced(column.values), column.values[_spaced(column.codes[column.codes >= 0])]]
    shares = {
        kind: max(np.mean([test(value) for value in sample]) for sample in samples)
        for kind, test in [("date", is_date), ("number", is_number), ("time", is_time)]
    }
    kind = max(shares, key=shares.__getitem__)
    if shares[kind] < 0.5:
        return "text"
    if kind == "date" and (months := [v for v in samples[0] if SHORT_MONTH.fullmatch(as_text(v))]):
        raise TableError(
            f"{column.quote(months[0])}. Is the number a year or a day?",
            {"If a year": column.as_kind("date"), "To keep it as text": column.as_kind("text")},
        )
    if kind != "number":
        return kind
    if DATE_NAME.search(column.name) and all(DATE_NUMBER.fullmatch(as_text(v)) for v in samples[0]):
        raise TableError(
            f"{column.quote(column.values[0])}, which may be a date written as a number.",
            {"If it is a date": column.as_kind("date"), "If not": column.as_kind("number")},
        )
    return "text" if _holds_identifiers(column) else "number"


def _holds_identifiers(column: Column) -> bool:
    """Codes such as 00123, or a card's 16 digits, would be damaged as numbers."""
    text = "\n" + "\n".join(column.values[column.written]) + "\n"
    padded = re.search(r"\n(0\d+)\n", text)
    if not padded and not re.fullmatch(r"(?:\n\d{16,}+)++\n", text):
        return False
    if len({len(as_text(value)) for value in column.values}) == 1:
        column.options.notes.append(f"Column {column.name!r} looks like codes: kept as text.")
        return True
    if padded:
        raise TableError(
            f"{column.quote(padded[1])}, with a leading zero.",
            {"If it is a code": column.as_kind("text"), "If a number": column.as_kind("number")},
        )
    return False


def _check_marks(column: Column) -> None:
    """NA among country codes may be Namibia, Na among elements sodium, and - beside + a sign."""
    company = {"NA": r"[A-Z]{2}", "Na": r"[A-Z][a-z]?", "-": r"\++|0|\+/-"}
    for mark in company.keys() & column.marks:
        if all(re.fullmatch(company[mark], as_text(value)) for value in column.values):
            raise TableError(
                f"Column {column.name!r} has {mark!r} among values such as {column.values[0]!r}.",
                {
                    "If it marks a missing value": column.options.with_missing(column.name, [mark]),
                    "If it is a value like the others": column.as_kind("text"),
                },
            )


def _check_separator(column: Column, used: str | None, alone: bool) -> None:
    """Several columns read as one would pass for a column of categories."""
    for mark in SEPARATORS + " " if alone else ";\t":
        rows = [as_text(value).split(mark) for value in _spaced(column.values)]
        named = mark in column.name or (mark == "\t" and " " in column.name)
        if used and named and all(len(row) > 1 and any(map(is_number, row)) for row in rows):
            split = {"To split them": {"separator": mark}} if mark != used else {}
            hint = "" if split else " Remove the quotes round it in the file."
            raise TableError(
                f"{column.quote(column.values[0])}, which looks like several values.{hint}",
                split | {"To keep them": column.as_kind("text")},
            )
