"""Text to rows of cells, whatever separates them."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from ....engine import limits
from ..haul import MOST_ENTRIES, OverLimitError

SEPARATORS = (",", ";", "\t", "|")
MOST_COLUMNS = 2_000
MOST_CELLS = 2_000_000


class Row(NamedTuple):
    place: str
    cells: list[str]
    fault: str = ""


def rows_of(text: str, separator: str) -> Iterator[Row]:
    """The rows that hold anything. A quote that is never closed spoils only its own line."""
    if text.count(separator) > MOST_CELLS:
        raise OverLimitError(f"the table has more cells than the limit of {MOST_CELLS:,}")
    csv.field_size_limit(max(csv.field_size_limit(), limits.DATA_BYTES))
    stream, line, filled = io.StringIO(text, newline=""), 1, 0
    while blank := re.compile(r"[\r\n]*+").match(text, stream.tell()):
        if blank.end() >= len(text):
            return
        start = stream.seek(blank.end())
        line += _breaks_in(blank[0])
        cells, fault = _row(stream, separator)
        if len(cells) > MOST_COLUMNS and any(cells[MOST_COLUMNS:]):
            raise OverLimitError(f"the table has more columns than the limit of {MOST_COLUMNS:,}")
        filled += 1
        if filled > MOST_ENTRIES:
            raise OverLimitError(f"the table has more rows than the limit of {MOST_ENTRIES:,}")
        if "".join(cells).strip():
            yield Row(f"line {line}", [_unwrapped(cell) for cell in cells[:MOST_COLUMNS]], fault)
        line += _breaks_in(text[start : stream.tell()])


def without_padding(text: str) -> str:
    """Without the empty rows that spreadsheets add at the end."""
    end = len(text.rstrip(",;\t\r\n "))
    stop = re.compile(r"[\r\n]").search(text, end)
    return text[: stop.start()] if stop else text


def _row(stream: io.StringIO, separator: str) -> tuple[list[str], str]:
    start = stream.tell()
    try:
        return next(csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=True)), ""
    except csv.Error:
        stream.seek(start)
    # Spaces after a closing quote, or a cell that merely begins with a quoted word.
    line = stream.readline().rstrip("\r\n")
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return cells, "a quote is never closed, or the file is cut off" if line.count('"') % 2 else ""


def _breaks_in(text: str) -> int:
    return text.count("\n") + text.count("\r") - text.count("\r\n")


def _unwrapped(cell: str) -> str:
    """Some programs write ="04" to keep a value as text."""
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') and len(cell) > 2 else cell
