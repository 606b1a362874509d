"""Real data that comes with the course. data/README.md gives its creators, terms and units."""

from importlib.resources import files
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pandas import DataFrame


def penguins(*, gaps: bool = False) -> "DataFrame":
    """333 penguins of three species (Gorman and Palmer Station LTER; CC0).

    `gaps=True` keeps 11 more whose sex is missing; two of those have no measurements either.
    """
    return _read("penguins", gaps)


def co2(*, gaps: bool = False) -> "DataFrame":
    """2,225 weekly means of CO₂ at Mauna Loa, 1958 to 2001 (Keeling and Whorf; public domain).

    `year` is the date as a decimal. `gaps=True` keeps the 59 weeks with no reading.
    """
    table = _read("co2", gaps, dates=["date"])
    date = table["date"].dt
    table.insert(1, "year", date.year + (date.day_of_year - 1) / (365 + date.is_leap_year))
    return table


def longley() -> "DataFrame":
    """The US economy from 1947 to 1962, in nearly dependent columns (Longley; public domain)."""
    return _read("longley")


def engel() -> "DataFrame":
    """Yearly income and spending on food of 235 Belgian households (Engel; public domain)."""
    return _read("engel")


def auto_mpg() -> "DataFrame":
    """Fuel economy of 392 cars, 1970 to 1982 (StatLib and Quinlan, through UCI; CC BY 4.0)."""
    return _read("auto_mpg")


def stopping_distance() -> "DataFrame":
    """Speed and stopping distance of 50 cars in the 1920s (Ezekiel; no licence stated)."""
    return _read("stopping_distance")


def anscombe() -> "DataFrame":
    """Four invented sets of 11 points that share one best line (Anscombe; no licence stated)."""
    return _read("anscombe")


def _read(name: str, gaps: bool = False, dates: list[str] | None = None) -> "DataFrame":
    import pandas as pd  # slow to import, and simulated data does without it

    with (files("regcore.datasets") / "data" / f"{name}.csv").open("rb") as file:
        table = pd.read_csv(file, parse_dates=dates)
    return table if gaps else table.dropna(ignore_index=True)
