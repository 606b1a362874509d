"""What a caller may say about a file, and the error that asks them to say it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

KINDS = ("number", "text", "category", "date", "h:mm", "m:ss")
DATE_ORDERS = ("DMY", "MDY", "YMD")


class TableError(ValueError):
    """A file that cannot be read, or could be read in more than one way.

    `problem` says what is wrong. `choices` maps each way to settle it, in words, to the
    arguments of `read_table` that do so: add them to those of the call that failed.
    """

    def __init__(self, problem: str, choices: Mapping[str, dict[str, Any]] | None = None) -> None:
        self.problem = problem
        self.choices = dict(choices or {})
        lines = [problem]
        for meaning, arguments in self.choices.items():
            code = ", ".join(f"{name}={value!r}" for name, value in arguments.items())
            lines.append(f"  {meaning}: pass {code}")
        super().__init__("\n".join(lines))


@dataclass(frozen=True)
class Options:
    """The arguments of `read_table`, and its notes on what it left out or changed."""

    sheet: str | None
    encoding: str | None
    separator: str | None
    header: int | None
    names: Sequence[str] | None
    skip: Sequence[int]
    footer: int | None
    pad: bool
    decimal: str | None
    date_order: str | None
    first_year: int | None
    missing: Sequence[str | float] | Mapping[str, Sequence[str | float]]
    kinds: Mapping[str, str]
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        lists = self.missing.values() if isinstance(self.missing, Mapping) else [self.missing]
        for name, fine, wanted in [
            ("separator", self.separator is None or _is_mark(self.separator), "one character"),
            ("header", _is_count(self.header), "a line number, or 0 if there are no names"),
            ("names", self.names is None or _is_list(self.names), "a list of names"),
            ("skip", _is_list(self.skip) and all(map(_is_count, self.skip)), "a list of lines"),
            ("footer", _is_count(self.footer), "a number of rows"),
            ("decimal", self.decimal in (None, ".", ","), "'.' or ','"),
            ("date_order", self.date_order in (None, *DATE_ORDERS), f"one of {DATE_ORDERS}"),
            ("first_year", _is_count(self.first_year), "a year, such as 1930"),
            ("missing", all(map(_is_list, lists)), "a list of marks, or {column: list of marks}"),
            ("kinds", _is_kinds(self.kinds), f"{{column: kind}}, each kind one of {KINDS}"),
        ]:
            if not fine:
                raise TableError(f"{name} must be {wanted}, not {getattr(self, name)!r}.")

    def missing_in(self, column: str) -> Sequence[str | float]:
        return self.missing.get(column, ()) if isinstance(self.missing, Mapping) else self.missing

    def with_missing(self, column: str, marks: Sequence[str]) -> dict[str, Any]:
        both = [*self.missing_in(column), *marks]
        if isinstance(self.missing, Mapping):
            return {"missing": {**self.missing, column: both}}
        return {"missing": both if self.missing else {column: both}}

    def with_kind(self, column: str, kind: str) -> dict[str, Any]:
        return {"kinds": {**self.kinds, column: kind}}

    def with_skip(self, *lines: int) -> dict[str, Any]:
        return {"skip": [*self.skip, *map(int, lines)]}


def _is_mark(value: object) -> bool:
    return isinstance(value, str) and len(value) == 1 and value not in '"\r\n'


def _is_count(value: object) -> bool:
    return value is None or (isinstance(value, int) and value >= 0)


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple | range)


def _is_kinds(value: object) -> bool:
    return isinstance(value, Mapping) and all(kind in KINDS for kind in value.values())
