"""Find the table in a sheet: its separator, its headings, and whether it runs down or across."""

import contextlib
import re
from itertools import islice, zip_longest

from ....engine.errors import BadDataError
from ..found import Imported
from ..haul import Haul, OverLimitError
from ..values import is_blank, squashed, words
from .columns import meaning
from .crew import is_crew_heading, person_from_row
from .rows import MOST_CELLS, SEPARATORS, Row, rows_of, without_padding
from .ships import is_ship_heading, ship_from_row

_CHARACTERS_SNIFFED = 50_000
_ROWS_SNIFFED = 100
_TOTALS = ("total", "totals", "sum", "average", "grandtotal")


def read_sheet(text: str, *, named: bool) -> Imported | None:
    """None if the text is no table of ships or people. With `named`, only a table with names counts."""
    for separator in SEPARATORS:
        start: list[Row] = []
        with contextlib.suppress(OverLimitError):
            start += islice(rows_of(text[:_CHARACTERS_SNIFFED], separator), _ROWS_SNIFFED)
        if any(_is_heading(row.cells, named=named) for row in start):
            return _read(list(rows_of(without_padding(text), separator)), Haul())
        labels = _labels_column(start, named=named)
        if labels is not None:
            return _read_across(list(rows_of(without_padding(text), separator)), labels)
    return None


def _is_heading(cells: list[str], *, named: bool = False) -> bool:
    if named and not {"name", "model"} & set(map(meaning, cells)):
        return False
    return is_ship_heading(cells) or is_crew_heading(cells)


def _labels_column(rows: list[Row], *, named: bool) -> int | None:
    """In a table with a column for each entry, which column holds the headings."""
    wide = [row.cells for row in rows if len(row.cells) > 1]
    for index in range(3):
        if _is_heading([cells[index] for cells in wide if len(cells) > index + 1], named=named):
            return index
    return None


def _read_across(rows: list[Row], labels: int) -> Imported:
    haul = Haul()
    haul.problems += (f"{row.place}: {row.fault}" for row in rows if row.fault)
    if len(rows) * max(len(row.cells) for row in rows) > MOST_CELLS:
        raise OverLimitError(f"the table has more cells than the limit of {MOST_CELLS:,}")
    columns = list(enumerate(zip_longest(*(row.cells for row in rows), fillvalue=""), 1))[labels:]
    return _read([Row(f"column {n}", list(cells)) for n, cells in columns if "".join(cells).strip()], haul)


def _read(rows: list[Row], haul: Haul) -> Imported:
    """A sheet may hold several tables, each under its own headings."""
    headings: list[str] = []
    section = ""
    entries: list[tuple[list[str], list[Row], str]] = []
    for row in rows:
        filled = [i for i, cell in enumerate(row.cells) if not is_blank(cell.strip(":-"))]
        if _is_heading(row.cells):
            headings = _with_name(row.cells)
        elif not headings or not filled:
            continue
        elif _are_subheadings(row.cells):
            pairs = zip_longest(headings, row.cells, fillvalue="")
            headings = [lower if lower.strip() else upper for upper, lower in pairs]
        elif entries and entries[-1][0] is headings and _is_more_weapons(headings, filled):
            entries[-1][1].append(row)
        elif len(filled) == 1 and not row.fault:
            section = words(row.cells[filled[0]])
        else:
            entries.append((headings, [row], section))
    for entry in entries:
        _read_entry(*entry, haul)
    if not entries:
        raise BadDataError("the table has headings, but no ship or person under them")
    return haul.imported("Spreadsheet")


def _with_name(headings: list[str]) -> list[str]:
    """Where nothing else names the entries, their model does, or a first column with no heading."""
    keys = list(map(meaning, headings))
    if "name" in keys:
        return headings
    first = next(i for i, heading in enumerate(headings) if heading.strip())
    index = keys.index("model") if "model" in keys else first - 1
    if index < 0 and keys[0] in ("", "class"):
        index = 0
    return ["Name" if i == index else heading for i, heading in enumerate(headings)]


def _are_subheadings(cells: list[str]) -> bool:
    """As "Fore" and "Aft" are, in a row under "Defense"."""
    keys = [meaning(cell) for cell in cells if cell.strip()]
    return len(keys) > 1 and all(keys)


def _is_more_weapons(headings: list[str], filled: list[int]) -> bool:
    keys = [meaning(headings[i]) if i < len(headings) else "" for i in filled]
    return all(key == "weapons" or "." in key for key in keys)


def _read_entry(headings: list[str], rows: list[Row], section: str, haul: Haul) -> None:
    row = rows[0]
    named = {
        meaning(heading): cell for heading, cell in reversed(list(zip(headings, row.cells, strict=False)))
    }
    others = [cell for key, cell in named.items() if key != "name"]
    with haul.entry(row.place, words(named.get("name"))):
        if fault := next((each.fault for each in rows if each.fault), None):
            raise BadDataError(fault)
        if squashed(named.get("name", "")) in _TOTALS and not re.search(r"[^\W\d]", "".join(others)):
            raise BadDataError("this looks like a row of totals, so it is skipped")
        if is_ship_heading(headings):
            haul.ships.append(ship_from_row(headings, rows, section))
        else:
            haul.people.append(person_from_row(headings, row))
