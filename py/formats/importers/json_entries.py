"""JSON from any tool: one entry, a list of them, or one on each line. Each is known by its keys."""

import re
from collections.abc import Iterator
from itertools import islice

from ...engine.data.reader import shown
from ...engine.data.records import Json
from ...engine.errors import BadDataError
from ..header import value_of
from ..json_text import check_nesting, parsed
from .found import Imported
from .haul import MOST_ENTRIES, TOO_MANY_ENTRIES, Haul, OverLimitError
from .values import at

_MOST_PARTS = 1_000_000
_WRAPPERS = ("actors", "vehicles", "adversaries", "ships", "models", "entries", "data")
_UNKNOWN = "this is not a Foundry StarWarsFFG actor, an SW Adversaries entry or a Rangeband model"


def read_json(text: str) -> Imported:
    haul = Haul()
    if _is_one_a_line(text):
        entries = _lines(text, haul)
    else:
        data = _whole(text)
        if str(value_of(data, "format")).startswith("rangeband"):
            from .own import read_own_file

            return read_own_file(data)
        entries = _entries(data)
    formats: dict[str, None] = {}
    for place, entry in entries:
        with haul.entry(place, at(entry, "name")):
            formats[_read_entry(entry, place, haul)] = None
    return haul.imported(" and ".join(formats))


def _whole(text: str) -> Json:
    if text.count("{") + text.count("[") > _MOST_PARTS and "rangeband-save" not in text:
        check_nesting(text)
        raise OverLimitError(f"the JSON has more objects and lists than the limit of {_MOST_PARTS:,}")
    return parsed(text)


def _is_one_a_line(text: str) -> bool:
    starts = [line.strip() for line in text[:2_000_000].strip().split("\n", 20)[:20] if line.strip()][:2]
    return (
        len(starts) == 2
        and all(line[:2] == '{"' for line in starts)
        and "}" in (starts[0][-1], starts[1][-1])
    )


def _lines(text: str, haul: Haul) -> list[tuple[str, Json]]:
    """A Foundry compendium is a log: a later line replaces or deletes the entry with its id."""
    lines = list(islice(re.finditer(r"\S.*", text), MOST_ENTRIES + 1))
    if len(lines) > MOST_ENTRIES:
        raise OverLimitError(TOO_MANY_ENTRIES)
    entries: dict[str | int, tuple[str, Json]] = {}
    number, counted = 1, 0
    for line in lines:
        number, counted = number + text.count("\n", counted, line.start()), line.start()
        try:
            entry = parsed(line[0], first_line=number)
        except BadDataError as error:
            haul.problems.append(str(error) if error.place.startswith("line ") else f"line {number}: {error}")
            continue
        key = entry["_id"] if isinstance(at(entry, "_id"), str) else number
        if at(entry, "$$deleted"):
            entries.pop(key, None)
        elif not at(entry, "$$indexCreated"):
            entries[key] = f"line {number}", entry
    return list(entries.values())


def _entries(data: Json) -> list[tuple[str, Json]]:
    if isinstance(data, dict) and not _is_entry(data):
        data = next((at(data, key) for key in _WRAPPERS if isinstance(at(data, key), list)), data)
    if not isinstance(data, list):
        return [("", data)]
    if len(data) > MOST_ENTRIES:
        raise OverLimitError(TOO_MANY_ENTRIES)
    return list(_numbered(data))


def _numbered(entries: list[Json]) -> Iterator[tuple[str, Json]]:
    return ((f"entry {number}", entry) for number, entry in enumerate(entries, 1))


def _is_entry(data: dict[str, Json]) -> bool:
    return any(at(data, key) is not None for key in ("type", "characteristics", "silhouette"))


def _read_entry(entry: Json, place: str, haul: Haul) -> str:
    """Gives the name of its format."""
    if not isinstance(entry, dict):
        raise BadDataError(f"expected a ship or a person, found {shown(entry)}")
    if isinstance(at(entry, "system") or at(entry, "data"), dict):
        from .foundry import read_actor

        read_actor(entry, place, haul)
        return "Foundry StarWarsFFG"
    if isinstance(at(entry, "characteristics"), dict):
        from .adversaries import read_entry

        read_entry(entry, place, haul)
        return "SW Adversaries"
    if at(entry, "ruleset") is None and at(entry, "silhouette") is None and at(entry, "sil") is None:
        raise BadDataError(_UNKNOWN)
    if at(entry, "ruleset") is None and (at(entry, "hull") is None or isinstance(at(entry, "weapons"), str)):
        from .sheets.ships import is_ship_record, ship_from_record

        if is_ship_record(entry):
            haul.ships.append(ship_from_record(entry, place))
            return "Ship list"
    from .own import bare_model

    haul.ships.append(bare_model(entry, place))
    return "Rangeband models"
