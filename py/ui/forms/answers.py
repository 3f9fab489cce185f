"""From a form's values to records."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from ...engine.battle import Battle
from ...engine.commands import Command
from ...engine.data.records import Json
from ...engine.data.shapes import Shape, fields_of
from ...engine.flow import reader_for
from ...engine.ruleset import rules_of


def answered(battle: Battle, command: Command[Any], asked: Sequence[str], values: Json) -> Command[Any]:
    """A command with the asked fields filled in. `values` are the form's [path, value] pairs."""
    tree: dict[str, Json] = {}
    for path, value in values:
        branch = tree
        for key in path[:-1]:
            branch = branch.setdefault(key, {})
        branch[path[-1]] = value
    kind: type = type(command)
    fields, reader = fields_of(kind), reader_for(rules_of(battle))
    shapes = {name: fields[name].shape for name in asked if name in tree}
    return replace(
        command,
        **{
            name: reader.value(shape, _listed(shape, tree[name]), fields[name].label)
            for name, shape in shapes.items()
        },
    )


def _listed(shape: Shape, data: Json) -> Json:
    """A form gives the entries of a list by their indexes; a reader wants a list."""
    if not isinstance(data, dict):
        return data
    if shape.kind == "optional":
        return _listed(shape.items[0], data)
    if shape.kind == "record":
        return {key: _listed(fields_of(shape.cls)[key].shape, item) for key, item in data.items()}
    items = {key: _listed(shape.items[-1], item) for key, item in data.items()}
    return items if shape.kind == "map" else list(items.values())


def blank(shape: Shape, battle: Battle) -> Json:
    """The least that reads as a value of this shape."""
    spec = shape.spec
    if shape.kind == "record":
        fields = fields_of(shape.cls).values()
        return {field.name: blank(field.shape, battle) for field in fields if field.required}
    if shape.kind == "tuple":
        return [blank(item, battle) for item in shape.items]
    if shape.kind in ("list", "keyed"):
        return [blank(shape.items[0], battle) for _ in range(spec.low)]
    if shape.kind == "text":
        return next(iter(named(spec.names, battle) or ["New"]))
    first = next(iter(shape.choices), None)
    return {"int": max(spec.low, 0), "bool": False, "choice": first, "map": {}}.get(shape.kind)


def named(kind: str, battle: Battle) -> dict[str, str] | None:
    """The name of each side or ship by its id, or None for text that is no such id."""
    kinds: dict[str, Mapping[str, Any]] = {"side": battle.sides, "ship": battle.ships}
    return {key: thing.name for key, thing in kinds[kind].items()} if kind in kinds else None


def new_id(stem: str, entries: Iterable[Any]) -> str:
    taken = set(entries) if isinstance(entries, Mapping) else {entry.id for entry in entries}
    return next(key for n in count(len(taken) + 1) if (key := f"{stem}-{n}") not in taken)
