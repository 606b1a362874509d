"""Data to fit: real sets that come with the course, simulated ones, and your own files."""

from typing import TYPE_CHECKING, Any

from .bundled import anscombe, auto_mpg, co2, engel, longley, penguins, stopping_distance
from .synthetic import sample, wave

if TYPE_CHECKING:
    from .table import read_table

__all__ = [
    "anscombe",
    "auto_mpg",
    "co2",
    "engel",
    "longley",
    "penguins",
    "read_table",
    "sample",
    "stopping_distance",
    "wave",
]


def __getattr__(name: str) -> Any:
    if name != "read_table":
        raise AttributeError(f"regcore.datasets has no {name!r}. It has {', '.join(__all__)}.")
    from .table import read_table  # it needs pandas, which is slow to import

    return read_table


def __dir__() -> list[str]:
    return __all__
