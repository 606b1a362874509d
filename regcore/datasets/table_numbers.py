"""Numbers as people write them: 1,234.5 and 1 234,5 and (12) and €3 and 40%."""

import re
import unicodedata
from collections import Counter

import numpy as np

from regcore.datasets.table_column import Column
from regcore.datasets.table_options import TableError

CURRENCY = r"(?:US|R|A|C)?\$|[€£¥₹₩₽₺]|USD|EUR|GBP|CHF|kr\.?|zł"
MEASURE = (  # a lone letter needs a space before it: 1990s and 5m are not measurements
    r"%|°[CF]?|[kmcμn]m[23]?|[kmμ]g|m[lLs]|lbs?|oz|ft|mp[hg]|km/h|m/s|hp|kWh?|ppm|kcal|min|[hk]Pa"
    r"|(?<= )(?:[gshlLJKNVW]|m[23]?|in|days?|years?)"
)
UNIT = re.compile(rf"^([-+(]?) ?({CURRENCY}) ?| ?({CURRENCY}|{MEASURE})(\)?)$")
SAME = str.maketrans("−–’'", "--  ")


def _pattern(decimal: str, thousands: str) -> str:
    # India groups in twos above the thousands: 12,34,567.
    grouped = rf"[1-9]\d{{0,2}}(?:(?:[{thousands}]\d\d)*(?:[{thousands}]\d{{3}})+|(?: \d{{3}})+)"
    return rf"[-+]?(?:(?:\d++|{grouped})(?:[{decimal}]\d*+)?|[{decimal}]\d++)(?:[eE][-+]?\d++)?"


PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
ONE = {mark: re.compile(pattern, re.ASCII) for mark, pattern in PATTERNS.items()}
# A whole column at a time, one value to a line: far faster than a call for each value.
ALL = {mark: re.compile(rf"(?:{pattern}\n)*+", re.ASCII) for mark, pattern in PATTERNS.items()}


def bare(value: str) -> tuple[str, str]:
    """A value's signed digits, and its unit."""
    value, unit = unicodedata.normalize("NFKC", value).translate(SAME), ""
    if found := UNIT.search(value):
        unit = found[2] or found[3]
        value = value.replace(found[0], found[1] or found[4] or "", 1)
    if value.endswith((")", "-")):  # an accountant's minus
        value = re.sub(r"^\((.+)\)$|^(.+)-$", r"-\1\2", value)
    return value.replace("\n", "?"), unit


def decimal_marks(digits: str) -> list[str]:
    return [mark for mark, pattern in ONE.items() if pattern.fullmatch(digits)]


def is_number(value: object) -> bool:
    return not isinstance(value, str) or bool(decimal_marks(bare(value)[0]))


class Numbers:
    """A column of numbers. `possible` holds the decimal marks that fit all its values."""

    def __init__(self, column: Column) -> None:
        self.column, self.unit = column, ""
        self.values = list(column.values[column.written])
        self.text = "\n".join([*self.values, ""])
        self.possible = self._fitting() if self.text.count("\n") == len(self.values) else set()
        if not self.possible:
            self._remove_units()
            self.possible = self._fitting()
        if not self.possible and (strays := [v for v in self.values if not is_number(v)]):
            raise column.stray(strays, "which is not a number")

    def _fitting(self) -> set[str]:
        return {mark for mark, pattern in ALL.items() if pattern.fullmatch(self.text)}

    def _remove_units(self) -> None:
        digits, units = zip(*map(bare, self.values), strict=True)
        self.text = "\n".join([*digits, ""])
        counts = Counter(units) + Counter({"": int((~self.column.written).sum())})
        # A price typed without its sign is still a price, but 5 among percentages is unclear.
        usual = [unit for unit, _ in counts.most_common()]
        if any(re.fullmatch(CURRENCY, unit) for unit in usual):
            usual = [unit for unit in usual if unit]
        self.unit = usual[0]
        strays = [v for v, unit in zip(self.values, units, strict=True) if unit in usual[1:]]
        if self.unit and "" in usual:
            strays += list(self.column.values[~self.column.written])
        if strays and all(map(is_number, self.values)):
            raise self.column.stray(strays, f"while other values have {self.unit or 'no unit'}")

    def read(self, decimal: str | None) -> np.ndarray:
        """The numbers, using `decimal` only where the column does not settle it itself."""
        column, text = self.column, self.text
        if len(self.possible) == 1:
            text = _with_point(text, *self.possible)
        elif self.possible and (decimal or not re.search("[.,]", text)):
            text = _with_point(text, decimal or ".")
        else:
            pairs = zip(self.values, text.splitlines(), strict=True)
            text = "\n".join(self._alone(value, digits) for value, digits in pairs)
        numbers = np.empty(len(column.values))
        numbers[column.written] = list(map(float, text.split()))
        numbers[~column.written] = column.values[~column.written]
        if self.unit == "%":  # by the exponent, as 1.1 / 100 is not quite 0.011
            numbers = np.array([float(f"{number / 100:.15g}") for number in numbers])
        if self.unit:
            change = "divided by 100" if self.unit == "%" else "read without it"
            column.options.notes.append(f"Column {column.name!r} has {self.unit}: {change}.")
        gaps = [mark for mark in column.options.missing_in(column.name) if type(mark) is not str]
        numbers = column.spread(np.where(np.isin(numbers, gaps), np.nan, numbers))
        whole = (np.abs(numbers) < 2**53).all() and (numbers % 1 == 0).all()
        return numbers.astype(np.int64) if whole else numbers

    def _alone(self, value: str, digits: str) -> str:
        readings = {mark: _with_point(digits, mark) for mark in decimal_marks(digits)}
        if len(set(readings.values())) == 1:
            return readings.popitem()[1]
        if self.column.options.decimal:
            return readings[self.column.options.decimal]
        raise TableError(
            f"{self.column.quote(value)}. Does the mark separate thousands or decimals?",
            {f"If it is {number}": {"decimal": mark} for mark, number in readings.items()},
        )


def _with_point(text: str, decimal: str) -> str:
    return text.replace(" ", "").replace("," if decimal == "." else ".", "").replace(",", ".")
