"""Read a table from a file as people really save it, or say why that cannot be done."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import BinaryIO

import pandas as pd

from regcore.datasets.table_cells import MAX_BYTES, read_cells, refuse_past, shorten
from regcore.datasets.table_layout import check_last_row, find_table
from regcore.datasets.table_options import Options, TableError
from regcore.datasets.table_types import read_columns

__all__ = ["TableError", "read_table"]

Source = str | os.PathLike[str] | bytes | bytearray | memoryview | BinaryIO


def read_table(
    source: Source,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    header: int | None = None,
    names: Sequence[str] | None = None,
    skip: Sequence[int] = (),
    footer: int | None = None,
    pad: bool = False,
    decimal: str | None = None,
    date_order: str | None = None,
    first_year: int | None = None,
    missing: Sequence[str | float] | Mapping[str, Sequence[str | float]] = (),
    kinds: Mapping[str, str] | None = None,
) -> pd.DataFrame:
    """A CSV, TSV or xlsx file of up to 200 MB as a DataFrame of numbers, dates and text.

    `source` is a path, the file's bytes, or a file opened with "rb". Start with that alone.
    If the file could mean two things, a `TableError` says which argument settles it:

    sheet       the name of a workbook's sheet
    encoding    such as "cp1250", for text that is not UTF-8, UTF-16 or Windows-1252
    separator   the character between values
    header      the line that holds the names, counting from 1, or 0 if none does
    names       names to use in place of the file's
    skip        lines to leave out
    footer      how many rows at the end to leave out, such as totals
    pad         True to fill the end of a short row with missing values
    decimal     "." or ",", for numbers such as 1,234
    date_order  "DMY", "MDY" or "YMD", for dates such as 01/02/2024
    first_year  the earliest year that two digits can stand for
    missing     more marks for a missing value: a list, or {column: list}
    kinds       {column: "number", "text", "category", "date", "h:mm" or "m:ss"}

    The result's `attrs["notes"]` lists what was left out or converted.
    """
    options = Options(
        sheet, encoding, separator, header, names, skip, footer, pad,
        decimal, date_order, first_year, missing, kinds or {},
    )  # fmt: skip
    columns, body = find_table(read_cells(_bytes_of(source), options), options)
    for name in [*options.kinds, *(missing if isinstance(missing, Mapping) else ())]:
        if name not in columns:
            raise TableError(f"There is no column {name!r}. The columns are {columns}.")
    table = read_columns(columns, body, options)
    if footer is None:
        check_last_row(table, body)
    table.attrs["notes"] = options.notes
    return table


def _bytes_of(source: Source) -> bytes:
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        if not os.path.isfile(path):
            raise FileNotFoundError(
                f"There is no file {shorten(str(source))}. Paths start from {Path.cwd()}."
            )
        refuse_past(MAX_BYTES, path.stat().st_size, "bytes")
        return path.read_bytes()
    data = source.read(MAX_BYTES + 1) if hasattr(source, "read") else source
    if not isinstance(data, bytes | bytearray | memoryview):
        raise TypeError(
            "read_table takes a path, bytes or a file opened with 'rb', not "
            f"{type(source).__name__}. For an upload widget, pass upload.value[0].content."
        )
    refuse_past(MAX_BYTES, memoryview(data).nbytes, "bytes")
    return bytes(data)
