"""Find the table among the titles, notes and totals round it."""

import re
from typing import Any

import numpy as np
import pandas as pd

from regcore.datasets.table_cells import SEPARATORS, Grid, as_text
from regcore.datasets.table_column import MISSING, tidy
from regcore.datasets.table_dates import is_date, is_time
from regcore.datasets.table_numbers import is_number
from regcore.datasets.table_options import Options, TableError

HEAD = 200  # rows in which to look for the names, comments aside
COMMENT = re.compile(r"#(?!n/a| of |\w{0,8}$|\S+[!?]$)|//|```|sep=", re.IGNORECASE)
NOTE = re.compile(r"(sources?|notes?|quelle|fuente)\s?:|©|\*+ ?\w", re.IGNORECASE)
SUBTOTALS = ["Total", "TOTAL", "total", "Subtotal", "SUBTOTAL", "subtotal"]
TOTAL = re.compile(
    r"((grand|sub) ?)?(total[es]?|totaal|sum|summe|gesamt|somme|suma|mean|average|avg|median"
    r"|mittelwert|moyenne|std ?dev|sd)( ?\(.*\))?[ :]*",
    re.IGNORECASE,
)


def find_table(grid: Grid, options: Options) -> tuple[list[str], Grid]:
    """The column names, and the rows of data under them."""
    row = _find_header(grid, options) if options.header is None else _row_at(grid, options.header)
    if row > 0:
        options.notes.append(f"Left out what stands above the names on line {grid.lines[row]}.")
    body = _without_footer(grid[row + 1 :], options)
    if not len(body.lines):
        raise TableError(f"{grid.quote(max(row, 0))} has no rows of data below it.")
    if options.names is not None:
        names = [str(name) for name in options.names]
    elif row < 0:
        names = [""] * int(_reach(body.cells != "").max())
    else:
        names = [as_text(cell) for cell in grid.cells[row, : grid.fields[row]]]
        names[0] = names[0].removeprefix("# ") if _is_comment(grid, row) else names[0]
    names = [" ".join(tidy(name).split()) for name in names]
    if len(names) > body.cells.shape[1]:
        raise TableError(f"names has {len(names)} names, for {body.cells.shape[1]} columns.")
    used = _check_widths(names, body, options)
    body = Grid(body.cells[:, used], body.lines, body.fields, body.separator)
    if len(used) == 1:
        _note_blanks(grid[max(row, 0) :], body.lines[-1], options)
    return _distinct([names[k] for k in used]), body


def _note_blanks(grid: Grid, last: int, options: Options) -> None:
    """In a single column, a gap and an empty line look the same."""
    blank = np.setdiff1d(np.arange(grid.lines[0], last), [*grid.lines, *options.skip])
    if len(blank):
        options.notes.append(
            f"Left out empty lines, which may be gaps: {len(blank):,}, from line {blank[0]} on."
        )


def _row_at(grid: Grid, line: int) -> int:
    if line and line not in grid.lines:
        raise TableError(f"header={int(line)}, but no row starts on that line. Lines count from 1.")
    return int(np.searchsorted(grid.lines, line)) if line else -1


def _reach(filled: np.ndarray) -> np.ndarray:
    """How far along each row its last filled cell is."""
    return filled.shape[1] - filled[:, ::-1].argmax(axis=1)


def _is_comment(grid: Grid, row: int) -> bool:
    return bool(COMMENT.match(as_text(grid.cells[row, 0])))


def _sort_of(cell: object) -> str:
    if isinstance(cell, str) and MISSING.fullmatch(cell):
        return "gap"
    return "value" if is_number(cell) or is_date(cell) or is_time(cell) else "word"


def _find_header(grid: Grid, options: Options) -> int:
    """The names are the fullest row of words that stands over columns of numbers or dates."""
    top = range(min(len(grid.lines), 10 * HEAD))
    plain = [row for row in top if not _is_comment(grid, row)]
    rows = np.array((plain or list(top))[:HEAD])
    cells = grid.cells[rows, :HEAD]
    sorts = np.vectorize(_sort_of, otypes=["U5"])(cells)
    filled, reach = (cells != "").sum(axis=1), _reach(cells != "")
    lower = slice(len(rows) // 2, None)
    usual = np.sort(reach[lower])[len(reach[lower]) // 2]
    counts = [(sorts[lower] == sort).sum(axis=0) for sort in ("value", "word")]
    measured = (counts[0] > 0) & (counts[0] >= counts[1])
    words, values = ((sorts[:, measured] == sort).sum(axis=1) for sort in ("word", "value"))

    lone = (filled == 1) & (reach < usual)
    title = lone | np.array([as_text(cell).endswith(":") for cell in cells[:, 0]]) & (filled <= 2)
    title &= ~((words == filled) & (filled == usual))
    if not measured.any():
        return _header_of_words(grid, int(rows[np.argmax(~title & (2 * filled > usual))]))
    wordy = ~title & ((words > 0) & (words >= values) | _years(cells[:, measured]))
    start = int(np.argmax(np.append(~title & ~wordy & (values > 0) & (reach >= usual), True)))
    found = np.flatnonzero(wordy[:start])
    if not len(found):
        first = int(rows[min(start, len(rows) - 1)])
        if first and (not _is_comment(grid, first - 1) or grid.fields[first - 1] == usual):
            return _only_row_above(grid, first)
        raise _no_header(grid, first, rows[wordy][:3])

    # A title split at its commas may be longer than the names, but then it overhangs the data.
    overhang = reach[found] > grid.fields[rows[lower]].max()
    row_labels = (cells[found, 0] == "") & (filled[found] == usual - 1)  # these need no name
    merit = np.where(overhang, 0, filled[found] + row_labels) - (values[found] > 0) / 2
    best = found[merit == merit.max()]
    last = best[-1]
    after_gap = last > 0 and grid.lines[rows[last]] - grid.lines[rows[last] - 1] > 1
    if after_gap and words[last] >= min(2, usual):
        best = best[-1:]
    if values[last] and not after_gap:  # it may be the first row of data, with a stray word
        best = found[(found <= last) & (filled[found] >= filled[last] - 1)]
    if ((sorts[: best[0]] == "value").sum(axis=1) > 1).sum() > 1:
        raise TableError(
            f"{grid.quote(rows[last])} seems to start a second table. Save each in its own file.",
            {"To leave out all that is above it": {"header": int(grid.lines[rows[last]])}},
        )
    if len(best) > 1:
        raise _two_headers(grid, rows[best[0]], rows[last], options)
    return int(rows[last])


def _header_of_words(grid: Grid, row: int) -> int:
    """With no numbers to go by, a name that comes again in its own column is likely a value."""
    names = grid.cells[row]
    if ((grid.cells[row + 1 :] == names) & (names != "")).any():
        raise _no_header(grid, row, np.array([], dtype=int))
    return row


def _two_headers(grid: Grid, upper: int, lower: int, options: Options) -> TableError:
    first, second = int(grid.lines[upper]), int(grid.lines[lower])
    use_first = {"header": first}
    return TableError(
        f"{grid.quote(upper)} could hold the column names. {grid.quote(lower)} could too.",
        {
            f"If line {first} does, with units below": use_first | options.with_skip(second),
            f"If line {first} does, with data below": use_first,
            f"If line {second} does": {"header": second},
        },
    )


def _years(cells: np.ndarray) -> np.ndarray:
    """Rows such as 2021, 2022, 2023 are names, where the other rows are not like that."""

    def rising_years(row: np.ndarray) -> bool:
        years = [as_text(cell) for cell in row]
        shaped = len(years) > 1 and all(re.fullmatch(r"(19|20)\d\d", year) for year in years)
        return shaped and years == sorted(set(years))

    rising = np.array([rising_years(row) for row in cells])
    return rising & (rising.sum() == 1)


def _only_row_above(grid: Grid, first: int) -> int:
    """One word over several columns is a title, or a header that is short of names."""
    touching = grid.lines[first] - grid.lines[first - 1] == 1
    if touching and (grid.fields[first - 1] < grid.fields[first] or _is_comment(grid, first - 1)):
        return first - 1
    raise _no_header(grid, first, np.array([first - 1]))


def _no_header(grid: Grid, first: int, others: np.ndarray) -> TableError:
    line = int(grid.lines[first])
    above: dict[str, Any] = {"skip": list(range(1, line))} if first else {}
    return TableError(
        f"{grid.quote(first)} looks like data, not column names.",
        {"If the file has no names": {"header": 0} | above}
        | {f"If line {n} holds them": {"header": int(n)} for n in (line, *grid.lines[others])},
    )


def _without_footer(body: Grid, options: Options) -> Grid:
    """Leave out comments and closing notes, and ask about totals."""
    keep = np.ones(len(body.lines), dtype=bool)
    wide = len(keep) > 0 and np.median(body.fields) > 1
    for row in np.flatnonzero(body.fields < np.median(body.fields) if wide else ~keep).tolist():
        keep[row] = not _is_comment(body, row)
    if wide and re.fullmatch(r"[-–—=]+", "".join(map(as_text, body.cells[0]))):
        keep[0] = False  # the names are underlined
    for row in range(len(keep) - 1, 0, -1):
        if keep[row] and not _is_note(body, row, bool(wide)):
            break
        keep[row] = False
    if not keep.all():
        lines = body.lines[~keep]
        which = "a note on line" if len(lines) == 1 else f"{len(lines):,} notes, on lines"
        listed = ", ".join(map(str, lines[:20])) + ", …" * (len(lines) > 20)
        options.notes.append(f"Left out {which} {listed}.")
        body = body[keep]
    if options.footer is not None:
        return body[: max(len(body.lines) - options.footer, 0)]
    totals = np.flatnonzero(pd.Index(body.cells[:, 0], dtype=object).isin(SUBTOTALS))
    if 0 < len(totals) <= 50 and totals[0] < len(body.lines) - 1:  # more would be a category
        raise _summary(body, totals[0], options.with_skip(*body.lines[totals]))
    count = 0
    while count < len(body.lines) - 1 and _is_total(body, len(body.lines) - 1 - count):
        count += 1
    if count:
        raise _summary(body, -count, {"footer": count})
    return body


def _is_note(body: Grid, row: int, wide: bool) -> bool:
    first, *rest = (cell for cell in body.cells[row] if cell != "")
    if _sort_of(first) != "word" or any(_sort_of(cell) == "value" for cell in rest[1:]):
        return False
    if NOTE.match(first) or _is_comment(body, row):
        like_first_row = NOTE.match(as_text(body.cells[0, 0])) or _is_comment(body, 0)
        return not like_first_row and not (rest and first[0] in "*#" and first[1:2] != " ")
    apart = body.lines[row] - body.lines[row - 1] > 1
    return wide and not rest and (apart or ":" in first or len(first.split()) > 3)


def _is_total(body: Grid, row: int) -> bool:
    for k, cell in enumerate(body.cells[row]):
        if cell != "":  # the first thing in the row, and not a category that is also used above
            return bool(TOTAL.fullmatch(as_text(cell))) and (
                cell not in body.cells[:row, k] or "total" in cell.lower()
            )
    return False


def _summary(body: Grid, row: int, leave_out: dict[str, Any]) -> TableError:
    return TableError(
        f"{body.quote(row)} looks like a summary of other rows.",
        {"To leave it out": leave_out, "To keep it as data": {"footer": 0}},
    )


def check_last_row(table: pd.DataFrame, body: Grid) -> None:
    """A row of totals need not say that it is one."""
    numbers = table.select_dtypes("number", exclude="timedelta").to_numpy(float)
    last, sums = numbers[-1], np.nansum(numbers[:-1], axis=0)
    given = ~np.isnan(last) & (last != 0)
    varied = (np.nan_to_num(numbers[:-1, given]) != 0).sum(axis=0) >= 3
    if given.any() and varied.all() and np.allclose(last[given], sums[given], rtol=1e-9, atol=0):
        raise _summary(body, -1, {"footer": 1})


def _check_widths(names: list[str], body: Grid, options: Options) -> list[int]:
    """The columns in use, once every row is known to line up with the names."""
    filled = body.cells != ""
    reach = _reach(filled)
    named = max((k + 1 for k, name in enumerate(names) if name), default=len(names))
    long = (body.fields > len(names)) & (reach > named)
    short = (body.fields < named) & (not options.pad)
    wrong = long if long.any() else short
    if not wrong.any():
        return [k for k, name in enumerate(names) if name or filled[:, k].any()]

    row, choices = int(wrong.argmax()), dict[str, dict[str, Any]]()
    if body.separator == "," and (named == 1 or (body.fields == 1).all()):
        choices["If it is one column, with commas in its values"] = {"separator": ";"}
    if wrong.sum() <= 5 and not wrong.all():
        choices["To leave such lines out"] = options.with_skip(*body.lines[wrong])
    if long.any():
        extra = [f"unnamed {k + 1}" for k in range(reach.max() - named)]
        if long.all():
            choices["If the first column has no name"] = {"names": extra + names[:named]}
        choices["If the last has no name"] = {"names": names[:named] + extra, "pad": True}
    else:
        choices["If the missing values are the last ones"] = {"pad": True}
    for mark in sorted(set(SEPARATORS) & set("".join(body.cells[row].astype(str))) - {","}):
        choices[f"If {mark!r} separates the columns"] = {"separator": mark}
    hint = f" A value that contains {body.separator!r} needs quotes round it." * bool(long.any())
    count = reach[row] if long.any() else body.fields[row]
    raise TableError(
        f"{body.quote(row)} has {count} value{'s' * int(count != 1)}, but the header has "
        f"{named} name{'s' * (named != 1)}.{hint}",
        choices,
    )


def _distinct(names: list[str]) -> list[str]:
    """Blank names become 'column 3', and a second 'x' becomes 'x (2)'."""
    result: dict[str, None] = {}
    written = set(names)
    for position, name in enumerate(names, 1):
        new = stem = name or f"column {position}"
        copy = 1
        while new in result or (new != name and new in written):
            copy += 1
            new = f"{stem} ({copy})"
        result[new] = None
    return list(result)
