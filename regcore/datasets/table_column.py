"""One column's distinct values, with enough beside them to point at a line."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from regcore.datasets.table_cells import as_text, shorten
from regcore.datasets.table_options import Options, TableError

# "None" is not here: it is as often a category, or a count of nought.
MISSING = re.compile(
    r"|n[/.]?a\.?|nan|nat|null|<na>|\?+|[-–—−]+|\*+|\.+|…"
    r"|#(?:n/a|nv|div/0!|value!|num!|ref!|name\?|null!)",
    re.IGNORECASE,
)
MAX_CATEGORIES = 100  # with more, a column holds names or remarks, whose spelling is free
FULL_WIDTH = {code + 0xFEE0: code for code in range(33, 127)}
LOOK_ALIKES = str.maketrans("\xa0\u202f", "  ", "\0\ufeff\u200b") | FULL_WIDTH


class Column:
    """Each distinct value is read once: `values[codes]` are the cells, and -1 is a gap."""

    def __init__(self, name: str, cells: np.ndarray, lines: np.ndarray, options: Options) -> None:
        self.name, self.lines, self.options = name, lines, options
        self.kind = options.kinds.get(name)
        self.codes, self.values = pd.factorize(cells)
        self.written = np.array([type(value) is str for value in self.values], dtype=bool)

        own = {as_text(mark).casefold() for mark in options.missing_in(name)}
        self._drop(self.values == "")
        if own:
            self._drop([as_text(value).casefold() in own for value in self.values])
        self.marks: list[str] = []
        if self.kind != "text":
            gaps = np.zeros(len(self.values), dtype=bool)
            gaps[self.written] = list(map(bool, map(MISSING.fullmatch, self.values[self.written])))
            self.marks = list(self.values[gaps])
            self._drop(gaps)

    def _drop(self, gaps: Any) -> None:
        keep = ~np.asarray(gaps, dtype=bool)
        self.codes = np.append(np.where(keep, keep.cumsum() - 1, -1), -1)[self.codes]
        self.values, self.written = self.values[keep], self.written[keep]

    def spread(self, values: Any) -> Any:
        """One result for each distinct value becomes one for each row."""
        return pd.api.extensions.take(values, self.codes, allow_fill=True)

    def text(self) -> pd.Series:
        words = [tidy(as_text(value)) for value in self.values]
        text = pd.Series(self.spread(np.array(words, dtype=object)), dtype="str")
        if self.kind == "text" or (self.kind is None and len(words) > MAX_CATEGORIES):
            return text
        usual: dict[str, str] = {}
        spellings = text.value_counts().index
        merged = {word: usual.setdefault(word.casefold().rstrip("."), word) for word in spellings}
        for value, word in zip(self.values, words, strict=True):
            if merged[word] != word and self.kind is None:
                raise TableError(
                    f"{self.quote(value)}, and {shorten(merged[word])} elsewhere.",
                    {
                        "If they are the same": self.as_kind("category"),
                        "If they differ": self.as_kind("text"),
                    },
                )
        return text.map(merged)

    def lines_of(self, values: Iterable[object]) -> np.ndarray:
        found = pd.Index(self.values, dtype=object).isin(list(values))
        return self.lines[np.append(found, False)[self.codes]]

    def quote(self, value: object) -> str:
        line = self.lines_of([value])[0]
        return f"Column {self.name!r} has {shorten(as_text(value))} on line {line}"

    def as_kind(self, kind: str) -> dict[str, Any]:
        return self.options.with_kind(self.name, kind)

    def stray(self, strays: Sequence[object], problem: str) -> TableError:
        """The error for values that do not belong with the rest."""
        lines, choices = self.lines_of(strays), {}
        more = f" (and {len(lines) - 1:,} more like it)" if len(lines) > 1 else ""
        if len(strays) <= 20:
            marks = [as_text(value) for value in strays]
            choices["To count it as missing"] = self.options.with_missing(self.name, marks)
        if len(lines) <= 5:
            choices["To leave out the whole line"] = self.options.with_skip(*lines)
        if lines[0] in self.lines[1:30] and lines[0] - 1 not in self.lines:
            choices["If that line holds the column names"] = {"header": int(lines[0])}
        choices["To keep the column as text"] = self.as_kind("text")
        return TableError(f"{self.quote(strays[0])}{more}, {problem}.", choices)


def tidy(text: str) -> str:
    """Text that looks the same is the same, however its accents and spaces were stored."""
    return unicodedata.normalize("NFC", text).translate(LOOK_ALIKES).strip()
