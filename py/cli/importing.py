"""`rangeband import`: read ships and people from other tools' files."""

import argparse
import json
from pathlib import Path

from ..engine import limits
from ..engine.data.reader import Reader
from ..engine.data.records import Json
from ..engine.errors import BadDataError
from ..engine.events import plural
from ..formats.files import file_bytes, read_text
from ..formats.header import DEFAULT_RULESET
from ..formats.importers.found import Found, Imported
from ..formats.importers.haul import NoShipsError
from ..formats.ship_file import Section, ship_file_data
from . import Subparsers
from .terminal import BAD_INPUT, complain, say, say_json, warn
from .writing import write_whole

_LABELS = {"max_speed": "speed", "sensor_range": "sensors"}
_UNSHOWN = ("id", "name", "description", "weapons")
_ZERO_SHOWN = ("silhouette", "max_speed", "handling", "armor", "hull", "damage")


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("import", help="read ships from other tools' files and stat blocks")
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_argument("--json", action="store_true", help="print the list of models as JSON")
    parser.add_argument(
        "--save", metavar="OUT", type=Path, help="write a ship file, or CSV if OUT ends in .csv"
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from ..formats.importers.read import import_bytes

    path: Path = arguments.file
    try:
        imported = import_bytes(file_bytes(path), str(path))
    except NoShipsError:
        if arguments.json:
            say_json([])
        raise
    warn(f"{path}: {problem}" for problem in imported.problems)
    if arguments.save and imported.ships:
        _save(imported, arguments.save, path)
    if arguments.json:
        warn(f"{path}: {_name(ship)}: {note}" for ship in imported.ships for note in _notes(ship))
        say_json([_listed(ship) for ship in imported.ships])
    else:
        _preview(imported, path)
    if not imported.ships:
        complain(f"{path}: it holds {plural(len(imported.people), 'person/people')}, but no ship")
    return 0 if imported.ships else BAD_INPUT


def _listed(ship: Found) -> dict[str, Json]:
    return ship.data if ship.ruleset == DEFAULT_RULESET else {"ruleset": ship.ruleset, **ship.data}


def _name(found: Found) -> str:
    return str(found.data.get("name") or "(no name)")


def _notes(found: Found) -> list[str]:
    return [f"Assumed: {note}" for note in found.assumed] + [f"Left out: {note}" for note in found.left_out]


def _preview(imported: Imported, path: Path) -> None:
    counts = plural(len(imported.ships), "ship"), plural(len(imported.people), "person/people")
    say(f"{path}: {imported.format}, {' and '.join(counts)}")
    for found in imported.ships + imported.people:
        say()
        say(_name(found) + f" ({found.place})" * bool(found.place))
        say(f"  Read: {_described(found.data)}")
        for weapon in found.data.get("weapons") or ():
            say(f"  Weapon: {weapon.get('name')}: {_described(weapon)}" if isinstance(weapon, dict) else "")
        for note in _notes(found):
            say(f"  {note}")


def _described(data: dict[str, Json], *, every: bool = False) -> str:
    parts = []
    for key, value in data.items():
        label = _LABELS.get(key, key.replace("_", " "))
        if key in _UNSHOWN or not (value or every or key in _ZERO_SHOWN) or (key, value) == ("count", 1):
            continue
        if isinstance(value, dict):
            parts.append(f"{label} ({_described(value, every=True)})")
        elif isinstance(value, list):
            parts.append(f"{label} {'/'.join(map(str, value))}")
        else:
            parts.append(label if value is True else f"{label} {value}")
    return ", ".join(parts)


def _save(imported: Imported, out: Path, source: Path) -> None:
    if out.exists() and out.samefile(source):
        raise BadDataError("this would replace the file that is imported. Choose another name", file=str(out))
    rulesets = {ship.ruleset for ship in imported.ships}
    if len(rulesets) > 1:
        raise BadDataError(
            "a file holds one ruleset's ships. Import each ruleset's on their own", file=str(out)
        )
    rules, as_csv = rulesets.pop(), out.suffix.lower() == ".csv"
    if as_csv and rules != DEFAULT_RULESET:
        raise BadDataError("only narrative-dice ships can be saved as CSV", file=str(out))
    people = () if as_csv or rules != DEFAULT_RULESET else imported.people
    write_whole(out, _csv(imported, out) if as_csv else _ship_file(rules, imported.ships, people, out))
    if imported.people and not people:
        warn([f"{out}: it holds only the ships, and not the people"])


def _csv(imported: Imported, out: Path) -> str:
    from ..engine.narrative.model import Model
    from ..formats.exports import models_csv

    # Excel needs the mark to read UTF-8.
    text = "\ufeff" + models_csv(Reader().read(Model, ship.data) for ship in imported.ships)
    if len(text.encode()) > limits.DATA_BYTES:
        raise BadDataError(
            f"it would be larger than the limit of {limits.DATA_BYTES // 10**6} MB", file=str(out)
        )
    return text


def _ship_file(rules: str, ships: tuple[Found, ...], people: tuple[Found, ...], out: Path) -> str:
    entries: list[tuple[Section, Json]] = [("models", ship.data) for ship in ships]
    entries += (("crews", person.data) for person in people)
    text = json.dumps(ship_file_data(rules, entries), indent=1, ensure_ascii=False) + "\n"
    read_text(text, str(out))  # Refuses what Rangeband wouldn't open again.
    return text
