"""The difference between two battles, as `{entity: [before, after]}` in JSON form.

An entity is a field of the battle ("round"), one entry of a keyed field ("ships/talon"), the order
of a keyed field ("ships"), or a ship's model ("models/talon"), which rarely changes and is large.
"""

from dataclasses import replace
from typing import Any

from .battle import Battle
from .data.reader import shown
from .data.records import Json
from .data.shapes import fields_of
from .data.writer import to_data
from .errors import BadDataError
from .flow import reader_for
from .play import B
from .ruleset import rules_of

Patch = dict[str, list[Json]]
BEFORE, AFTER = 0, 1


def difference(before: Battle, after: Battle) -> Patch:
    patch: Patch = {}
    for name, field in fields_of(type(after)).items():
        old, new = getattr(before, name), getattr(after, name)
        if old is new:
            continue
        if field.shape.kind != "keyed":
            _note(patch, name, old, new)
            continue
        _note(patch, name, list(old), list(new))
        for key in {**old, **new}:
            pair = old.get(key), new.get(key)
            if pair[0] is not pair[1] and name == "ships":
                _note(patch, f"ships/{key}", *(ship and replace(ship, model=None) for ship in pair))
                _note(patch, f"models/{key}", *(ship and ship.model for ship in pair))
            elif pair[0] is not pair[1]:
                _note(patch, f"{name}/{key}", *pair)
    return patch


def _note(patch: Patch, entity: str, old: Any, new: Any) -> None:
    if old != new:
        patch[entity] = [to_data(old), to_data(new)]


def patched(battle: B, patch: Patch, side: int) -> B:
    """The battle with the `BEFORE` or `AFTER` side of a patch put in. No rule is run."""
    reader, fields = reader_for(rules_of(battle)), fields_of(type(battle))
    values = {entity: pair[side] for entity, pair in _with_whole_ships(battle, patch, side).items()}
    changes: dict[str, Any] = {}
    for entity in sorted(values, key=lambda entity: "/" not in entity):
        name, slash, key = entity.partition("/")
        data, field = values[entity], fields.get(name)
        if field is None or (slash and field.shape.kind != "keyed"):
            raise BadDataError(f"{shown(entity)} is no part of a battle")
        if field.shape.kind != "keyed":
            changes[name] = reader.value(field.shape, data, entity)
            continue
        entries = changes.setdefault(name, dict(getattr(battle, name)))
        if not slash:
            if not isinstance(data, list) or sorted(map(str, data)) != sorted(entries):
                raise BadDataError("the list of ids doesn't match the entries", entity)
            changes[name] = {str(key): entries[str(key)] for key in data}
        elif data is None:
            entries.pop(key, None)
        else:
            entries[key] = reader.value(field.shape.items[0], data, entity)
            if entries[key].id != key:
                raise BadDataError("the id doesn't match", entity)
    return replace(battle, **changes)


def _with_whole_ships(battle: Battle, patch: Patch, side: int) -> Patch:
    """Join each ship that the patch touches with its model again."""
    whole = {entity: pair for entity, pair in patch.items() if not entity.startswith("models/")}
    for key in {entity.partition("/")[2] for entity in patch if entity.startswith(("ships/", "models/"))}:
        present = to_data(battle.ships.get(key))
        ship = patch[f"ships/{key}"][side] if f"ships/{key}" in patch else present
        model = patch[f"models/{key}"][side] if f"models/{key}" in patch else present and present["model"]
        whole[f"ships/{key}"] = [{**ship, "model": model} if isinstance(ship, dict) else ship] * 2
    return whole
