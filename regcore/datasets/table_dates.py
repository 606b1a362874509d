"""Dates and times in their common spellings."""

import datetime
import re
from functools import cache

import numpy as np
import pandas as pd
from babel.dates import get_day_names, get_month_names

from regcore.datasets.table_column import Column, tidy
from regcore.datasets.table_options import DATE_ORDERS, TableError

LANGUAGES = ("nl", "pt", "it", "es", "fr", "de", "en_GB", "en")
MONTHS = {"mrz": 3} | {
    name.casefold().rstrip("."): number
    for language in LANGUAGES
    for context in ("format", "stand-alone")
    for width in ("wide", "abbreviated")
    for number, name in get_month_names(width, context, language).items()  # type: ignore[arg-type]
}
WEEKDAYS = "|".join(f"{day[:3]}(?:{day[3:]})?" for day in get_day_names(locale="en").values())
FILLER = re.compile(rf"^(?:{WEEKDAYS})\b\W*|(?<=\d)(?:st|nd|rd|th|er)\b|\b(?:of|de) ", re.I)
DAY = re.compile(r"(\d+|[^\W\d]+)([-/., ]+)(\d+|[^\W\d]+)(?:[-/., ]+(\d+))?\.?")
TIME = re.compile(r"(\d{1,4}):([0-5]\d)(?::([0-5]\d))?([.,]\d+)? ?(?:([ap])\.?m\.?)?", re.I)
STAMP = re.compile(
    r"(.+?)(?:(?:T|,?\s+)(\d\d?:\d\d[\d:.,]*(?:\s?[AaPp]\.?[Mm]\.?)?) ?"
    r"(Z|UTC|GMT|[-+]\d\d(?::?\d\d)?)?)?",
    re.DOTALL,
)
ISO = re.compile(r"(?:\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?\n)*+")
SHORT_MONTH = re.compile(r"[^\W\d]+\.?[- ]\d\d")  # Jan-24, as Excel saves a month
UNSURE_YEARS = range(40, 69)  # 55 may be a year of birth or the end of a mortgage


def readings(day: str, first_year: int = 1969) -> dict[str, datetime.date]:
    """What `day` means in each order of day, month and year that gives a real date."""
    found = DAY.fullmatch(FILLER.sub("", tidy(day)).casefold())
    if not found:
        return {}
    first, between, second, third = found.groups()
    if third is None:  # a month alone stands for its first day
        year, month = (first, second) if len(first) == 4 and first.isdecimal() else (second, first)
        if SHORT_MONTH.fullmatch(day):
            return readings(f"1 {day}", first_year) if first in MONTHS else {}
        if len(year) != 4 or len(month) < 2 or (month.isdecimal() and between not in "-/"):
            return {}
        first, second, third = year, month, "1"
    elif between == " " and (first + second).isdecimal():
        return {}
    dates = {}
    for order in DATE_ORDERS:
        part = dict(zip(order, (first, second, third), strict=True))
        if len(part["Y"]) in (2, 4) and len(part["D"]) <= 2:
            try:
                number = int(part["Y"])
                number = number if len(part["Y"]) == 4 else first_year + (number - first_year) % 100
                dates[order] = datetime.date(
                    number, MONTHS.get(part["M"]) or int(part["M"]), int(part["D"])
                )
            except (ValueError, OverflowError):
                continue
    # A year or a month's name fixes the order by itself, and says nothing of other dates.
    if dates and (len(first) == 4 or not (first + second).isdecimal()):
        return dict.fromkeys(DATE_ORDERS, next(iter(dates.values())))
    return dates


def seconds(time: str) -> float:
    """Seconds since midnight, or NaN."""
    if not (found := TIME.fullmatch(" ".join(time.split()))):
        return np.nan
    hours, minutes, rest, fraction, half = found.groups("")
    hour = int(hours) % 12 + 12 * (half.lower() == "p") if half else int(hours)
    part = float("0" + fraction.replace(",", ".")) * (1 if rest else 60)
    return 3600 * hour + 60 * int(minutes) + int(rest or 0) + part


def is_date(value: object) -> bool:
    """Whether it is written like a date, even an impossible one."""
    if not isinstance(value, str) or not 0 < len(value) < 60:
        return False
    day = _parts(value)[0]
    return bool(readings(day) or re.fullmatch(r"\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{4}", day))


def is_time(value: object) -> bool:
    return isinstance(value, str) and not np.isnan(seconds(value))


def _parts(value: str) -> tuple[str, ...]:
    """Day, time and time zone."""
    return found.groups("") if (found := STAMP.fullmatch(value)) else (value, "", "")


class Dates:
    """A column of dates. `possible` holds the orders that fit the most of its values."""

    def __init__(self, column: Column) -> None:
        self.column, self.possible = column, set(DATE_ORDERS)
        self.values = [_serial(value) for value in column.values]
        self.is_iso = bool(ISO.fullmatch("\n".join([*self.values, ""])))
        if self.is_iso:
            return
        self.days, self.times, self.zones = zip(*map(_parts, self.values), strict=True)
        year = column.options.first_year or 1969
        self.meanings = {day: readings(day, year) for day in dict.fromkeys(self.days)}
        fits = {order: sum(order in m for m in self.meanings.values()) for order in DATE_ORDERS}
        self.possible = {order for order, count in fits.items() if count == max(fits.values())}
        # 17/02/24 could be a day in 2017, but a short year comes first only with hyphens.
        short = any(re.fullmatch(r"\d\d-\d\d-\d\d", day) for day in self.meanings)
        if len(self.possible) > 1 and not short and column.options.date_order != "YMD":
            self.possible.discard("YMD")
        self.unanimous = max(fits.values()) == sum(map(bool, self.meanings.values()))

    def read(self, order: str | None) -> np.ndarray:
        """The dates, using `order` only where the column does not settle it itself."""
        column = self.column
        if self.is_iso:
            stamps = pd.to_datetime(self.values, format="ISO8601", errors="coerce").to_numpy()
        else:
            stamps = self._days(order) + self._times()
        if np.isnat(stamps).any():
            raise column.stray(list(column.values[np.isnat(stamps)]), "which is not a date")
        return column.spread(stamps.astype("datetime64[us]"))

    def _days(self, order: str | None) -> np.ndarray:
        options = self.column.options
        if not self.unanimous and not options.date_order:
            self._ask_order([o for o in DATE_ORDERS if o != "YMD"], mixed=True)
        if not self.unanimous:
            order = options.date_order
        elif order not in self.possible:
            self._ask_order(sorted(self.possible))
            order = min(self.possible)
        dates = {day: meaning.get(str(order)) for day, meaning in self.meanings.items()}
        for day, date in dates.items():
            unsure = date and date.year % 100 in UNSURE_YEARS and str(date.year) not in day
            if unsure and not options.first_year:
                raise TableError(
                    f"{self._quote(day)}. Which century is that?",
                    {f"For {y} to {y + 99}": {"first_year": y} for y in (1900, 1940, 2000)},
                )
        codes = pd.Index(list(dates)).get_indexer(list(self.days))
        return np.array(list(dates.values()), dtype="datetime64[D]")[codes]

    def _ask_order(self, orders: list[str], mixed: bool = False) -> None:
        """Raise, unless these orders all give the same dates."""
        for day, meaning in self.meanings.items():
            dates = {order: meaning.get(order) for order in orders}
            if len(set(dates.values())) > 1 and (not mixed or None in dates.values()):
                words = {"DMY": "day", "MDY": "month", "YMD": "year"}
                choices = {f"If the {words[o]} comes first": {"date_order": o} for o in orders}
                problem = "but other dates in another order" if mixed else "which is ambiguous"
                raise TableError(
                    f"{self._quote(day)}, {problem}.",
                    choices | {"If these are not dates": self.column.as_kind("text")},
                )

    def _times(self) -> np.ndarray:
        column, zoned = self.column, np.array(self.zones) != ""
        if zoned.any() and (strays := [v for v in column.values[~zoned] if is_date(v)]):
            raise column.stray(strays, "with no time zone, while other values have one")
        if zoned.any():
            column.options.notes.append(f"Column {column.name!r} has time zones: changed to UTC.")
        clock = np.array(list(map(cache(lambda time: seconds(time or "0:00")), self.times)))
        offsets = np.array(list(map(cache(_offset), self.zones)))
        return _durations(np.where(clock <= 86_400, clock - offsets, np.nan))

    def _quote(self, day: str) -> str:
        return self.column.quote(self.column.values[self.days.index(day)])


def read_times(column: Column) -> np.ndarray:
    """Times of day and durations, as time since 0:00."""
    if strays := [value for value in column.values if not is_time(value)]:
        raise column.stray(strays, "which is not a time")
    short = np.array([bool(re.fullmatch(r"\d+:[\d.,]+", value)) for value in column.values], bool)
    unsure = [v for v in column.values[short] if not re.fullmatch(r"([01]\d|2[0-3]):\d\d", v)]
    if unsure and column.kind is None:
        raise TableError(
            f"{column.quote(unsure[0])}, which could be read in several ways.",
            {
                "For hours and minutes": column.as_kind("h:mm"),
                "For minutes and seconds": column.as_kind("m:ss"),
                "If these are not times": column.as_kind("text"),
            },
        )
    if short.any() and column.kind is None:
        column.options.notes.append(f"Column {column.name!r} was read as hours and minutes.")
    lengths = np.array([seconds(value) for value in column.values])
    return column.spread(_durations(lengths / np.where(short & (column.kind == "m:ss"), 60, 1)))


def _durations(lengths: np.ndarray) -> np.ndarray:
    return np.round(lengths * 1e6).astype("timedelta64[us]")


def _offset(zone: str) -> int:
    digits = re.sub(r"\D", "", zone).ljust(4, "0")
    return (-60 if zone.startswith("-") else 60) * (60 * int(digits[:2]) + int(digits[2:]))


def _serial(value: str | float) -> str:
    """Spell out 20240131, and a spreadsheet's count of days such as 45322."""
    text = value if isinstance(value, str) else str(value).removesuffix(".0")
    if len(text) == 8 and text.isdecimal():
        return f"{text[:4]}-{text[4:6]}-{text[6:]}"
    if text[:5].isdecimal() and re.fullmatch(r"\d{5}(\.\d+)?", text):
        since = datetime.timedelta(seconds=round(float(text) * 86_400))
        return str(datetime.datetime(1899, 12, 30) + since)
    return text
