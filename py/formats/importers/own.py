"""Rangeband's own files: the models of a ship file, a scenario or a save."""

import json

from ...engine import limits
from ...engine.data.reader import inside, shown
from ...engine.data.records import Json
from ...engine.errors import BadDataError
from ...engine.ruleset import ruleset
from .. import library
from ..header import SAVE, SHIPS, VERSIONS, key_for, read_version, ruleset_name, value_of, without
from .found import Found, Imported
from .haul import TOO_MANY_SHIPS, Haul, OverLimitError


def read_own_file(data: dict[str, Json]) -> Imported:
    kind, haul = value_of(data, "format"), Haul()
    if kind not in VERSIONS:
        raise BadDataError(f"expected one of {', '.join(VERSIONS)}; found {shown(kind)}", "format")
    read_version(data, kind, haul.problems)
    body = value_of(data, "checkpoint") if kind == SAVE else data
    rules = ruleset_name(body)
    ruleset(rules)  # Refuses an unknown one.
    if kind == SHIPS:
        for place, model in _listed(body, "models"):
            with haul.entry(place):
                haul.ships.append(_found(model, rules, place))
        return haul.imported("Rangeband ship file")
    _read_ships(body, rules, haul)
    return haul.imported("Rangeband save" if kind == SAVE else "Rangeband scenario")


def bare_model(data: dict[str, Json], place: str) -> Found:
    rules = ruleset_name(data)
    if rules != "d6":
        ruleset(rules)
    return _found(without(data, "ruleset"), rules, place)


def _read_ships(battle: Json, rules: str, haul: Haul) -> None:
    """Each model once, however many ships fly it."""
    seen = set()
    for place, ship in _listed(battle, "ships"):
        with haul.entry(place, value_of(ship, "name")):
            model = value_of(ship, "model")
            if isinstance(model, str):
                model = library.model_data(rules, model, "model")
            found = _found(model, rules, place)
            if (text := json.dumps(model, sort_keys=True)) in seen:
                continue
            seen.add(text)
            if not value_of(model, "name"):
                name = value_of(ship, "name") or value_of(ship, "id")
                named = {**model, key_for(model, "name"): name}
                found = found._replace(
                    data=named, assumed=("The model has no name, so it takes its ship's.",)
                )
            haul.ships.append(found)


def _listed(data: Json, key: str) -> list[tuple[str, Json]]:
    entries = value_of(data, key)
    if not isinstance(entries, (list, dict)):
        raise BadDataError(f"expected a list, found {shown(entries)}", key)
    if len(entries) > limits.SHIPS:
        raise OverLimitError(TOO_MANY_SHIPS)
    if isinstance(entries, dict):
        return [(inside(key, name[:40]), entry) for name, entry in entries.items()]
    return [(f"{key}[{i}]", entry) for i, entry in enumerate(entries)]


def _found(model: Json, rules: str, place: str) -> Found:
    if not isinstance(model, dict):
        raise BadDataError(f"expected a model, found {shown(model)}")
    return Found(model, rules, place)
