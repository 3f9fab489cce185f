"""Scenarios: a battle as a person writes it, without anything that the engine keeps."""

import re

from ..engine import limits
from ..engine.battle import Battle
from ..engine.data.reader import shown
from ..engine.data.records import Json
from ..engine.data.writer import to_data
from ..engine.errors import BadDataError
from ..engine.flow import reader_for
from ..engine.journal import Journal
from ..engine.ruleset import ruleset
from ..engine.setup import prepared
from . import library
from .header import SCENARIO, header, key_for, read_version, ruleset_name, value_of, without
from .ids import with_ids
from .loaded import DEFAULT_ORDER, Loaded
from .save import with_images


def read_scenario(data: dict[str, Json], seed: int = 0) -> Loaded:
    warnings: list[str] = []
    read_version(data, SCENARIO, warnings)
    name = ruleset_name(data)
    rules = ruleset(name)
    reader = reader_for(rules, internal=False)
    written_order = value_of(data, "order")
    order = DEFAULT_ORDER if written_order is None else reader.read(int, written_order, "order")
    ships = value_of(data, "ships")
    try:
        body = _with_models({**without(data, "order", "ruleset", "images"), "ruleset": name}, name)
        battle = prepared(reader.read(rules.battle_type, with_ids(rules.battle_type, body)), seed)
    except BadDataError as error:
        raise BadDataError(error.cause, _naming_ship(error.place, ships)) from None
    warnings += (_naming_ship(warning, ships) for warning in reader.warnings)
    journal = with_images(Journal(battle), value_of(data, "images"), warnings)
    return Loaded("scenario", journal, tuple(warnings), name, order=order)


def scenario_data(battle: Battle) -> dict[str, Json]:
    """The scenario of a battle that is being set up. Models are written out, and defaults left out."""
    return {**header(SCENARIO), "ruleset": battle.ruleset, **to_data(battle, brief=True, internal=False)}


def _with_models(body: dict[str, Json], ruleset_name: str) -> dict[str, Json]:
    """The data with each library id replaced by its model."""
    ships = value_of(body, "ships")
    if not isinstance(ships, list) or len(ships) > limits.SHIPS:
        return body
    resolved = [
        {**ship, key_for(ship, "model"): library.model_data(ruleset_name, model, f"ships[{i}].model")}
        if isinstance(model := value_of(ship, "model"), str)
        else ship
        for i, ship in enumerate(ships)
    ]
    return {**body, key_for(body, "ships"): resolved}


def _naming_ship(text: str, ships: Json) -> str:
    """Follow a leading place such as `ships[7].speed` with the ship's name, so that nobody has to count."""
    match = re.match(r"ships\[(\d+)\][^:]*", text)
    ship = ships[int(match[1])] if match else None
    name = value_of(ship, "name") or value_of(ship, "id")
    return (
        f"{match[0]} (ship {shown(name)}){text[match.end() :]}" if match and isinstance(name, str) else text
    )
