"""Tables and a book's banner of numbers, written again as `Label: value` on the same lines."""

import re
from itertools import islice
from typing import NamedTuple

from .labels import LABEL, key_of, lowered
from .plain import typed

UNMATCHED = "(unmatched)"
"""Stands for the silhouette in a banner whose numbers don't fit its labels."""

_LONGEST_ROW = 2_000
_MOST_TOKENS = 40
_MOST_BANNERS = 10_000
_BANNER_KEYS = ("silhouette", "speed", "handling", "defense", "armor", "hull", "strain")
_START = re.compile(r"\bsil(?:houette)?\b(?!\.?:)")
_TOKEN = re.compile(
    r"(?:[\s|/,]|:?-{3,80}:?){0,200}+"
    rf"(?:(?P<label>{LABEL})\b\.?+(?![:/]| type)|(?P<number>[+-]?\d{{1,4}}|--?)(?![^\s|/,]))"
)
_NUMBER_LINES = re.compile(r"(?:^[\d \t/|+-]*\n)+\Z", re.MULTILINE)


def as_labels(text: str) -> str:
    return _without_banners(_without_tables(text))


def _cells(line: str) -> list[str]:
    if len(line) > _LONGEST_ROW:
        return []
    cells = line.strip().removeprefix("|").removesuffix("|").split("|") if "|" in line else line.split("\t")
    return [cell.strip() for cell in cells]


def _is_header(cells: list[str], line: str) -> bool:
    keys = {key_of(cell) for cell in cells} - {None}
    if len(keys) * 2 <= len(cells) and re.search(r"\d", line):
        return False
    is_spreadsheet = "|" not in line and "name" in keys and "silhouette" in keys
    return len(keys) > 2 and ("damage" in keys or "name" in keys or "craft" in keys) and not is_spreadsheet


def _without_tables(text: str) -> str:
    lines = text.split("\n")
    header: list[str] = []
    for i, line in enumerate(lines):
        cells = _cells(line) if "|" in line or "\t" in line else []
        if _is_header(cells, line):
            header = cells
            lines[i] = "Weapons:" if "damage" in map(key_of, header) else ""
        elif header and len(cells) > len(header) // 2:
            lines[i] = _row(header, cells) if line.strip("|-: \t") else ""
        elif header and line.strip():
            header = []
    return "\n".join(lines)


def _row(header: list[str], cells: list[str]) -> str:
    keys = [key_of(label) for label in header]
    named = [(key, label, cell) for key, label, cell in zip(keys, header, cells, strict=False) if cell]
    if "critical" in keys:
        stats = (cell if key == "note" else f"{label} {cell}" for key, label, cell in named[1:])
        return f"{cells[0]} ({'; '.join(stats)})"
    if "damage" in keys:
        named[:1] = [("weapon", "Weapon", cells[0])]
    return " | ".join(f"{label}: {cell}" if key else f"Note: {label} {cell}" for key, label, cell in named)


class _Group(NamedTuple):
    """A row of labels, and the row of numbers under it."""

    labels: list[str]
    numbers: list[str]

    def written(self) -> str | None:
        """As `Label: value`, or None if the numbers don't fit."""
        spare = len(self.numbers) - len(self.labels)
        defense = next((label for label in self.labels if key_of(label) == "defense"), "")
        if spare not in ((1, 3) if "/" in defense else (0, 1, 3) if defense else (0,)):
            return None
        numbers = iter(self.numbers)
        widths = {label: 1 + spare if label == defense else 1 for label in self.labels}
        return " | ".join(f"{label}: {'/'.join(islice(numbers, width))}" for label, width in widths.items())


def _without_banners(text: str) -> str:
    lower, parts, done = lowered(typed(text)), [], 0
    for start in islice(_START.finditer(lower), _MOST_BANNERS):
        if start.start() < done:
            continue
        groups, end = _groups(lower, start.start())
        if len(groups) < 2 and len(groups[0].labels) < 2:
            continue
        begin, written = start.start(), _written(groups)
        above = _NUMBER_LINES.search(lower, max(done, begin - 80), begin)
        if above and len(numbers := re.findall(r"[+-]?\d+|-", above[0])) > 1 and re.search(r"\d", above[0]):
            begin, written = above.start(), _written([_Group([], numbers), *groups])
        if begin == start.start() and all(len(group.labels) < 2 for group in groups):
            continue
        if written is None and not any(group.numbers for group in groups):
            continue
        parts += [
            text[done:begin],
            written or f"Silhouette: {UNMATCHED}",
            "\n" * text.count("\n", begin, end),
        ]
        done = end
    return "".join(parts) + text[done:]


def _groups(lower: str, at: int) -> tuple[list[_Group], int]:
    groups, seen = [_Group([], [])], set()
    for _ in range(_MOST_TOKENS):
        token = _TOKEN.match(lower, at)
        if token is None:
            break
        if token["label"]:
            key = key_of(token["label"])
            if key not in _BANNER_KEYS or key in seen:
                break
            seen.add(key)
            if groups[-1].numbers:
                groups.append(_Group([], []))
            groups[-1].labels.append(" ".join(token["label"].split()).title())
        elif "\n" in token[0] and "defense" not in map(key_of, groups[-1].labels) and groups[-1].written():
            break
        else:
            groups[-1].numbers.append(token["number"])
        at = token.end()
    return groups, at


def _written(groups: list[_Group]) -> str | None:
    rows = [row for group in groups if (row := group.written())]
    if len(rows) == len(groups):
        return " | ".join(rows)
    labels = [label for group in groups for label in group.labels]
    return _Group(labels, [number for group in groups for number in group.numbers]).written()
