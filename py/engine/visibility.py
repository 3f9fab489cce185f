"""What a viewer may know. Presenters are given this, never the whole battle."""

from dataclasses import replace
from typing import Literal

from .events import Event
from .play import B, Play
from .ruleset import rules_of

Viewer = Literal["gm", "players"]


def seen_by(battle: B, viewer: Viewer) -> B:
    """The battle without hidden ships and markers, reinforcements, GM's notes and all that refers to them."""
    if viewer == "gm":
        return battle
    ships = {
        key: replace(ship, notes="") if ship.notes else ship
        for key, ship in battle.ships.items()
        if battle.sides[ship.side].players or not (ship.hidden or ship.status == "reserve")
    }
    objectives = tuple(
        replace(objective, ships=seen)
        for objective in battle.objectives
        if (seen := tuple(key for key in objective.ships if key in ships)) or not objective.ships
    )
    markers = {key: replace(one, notes="") for key, one in battle.markers.items() if not one.hidden}
    play = Play(replace(battle, ships=ships, markers=markers, objectives=objectives, seed=0))
    rules_of(battle).settle(play, battle)
    return play.battle


def heard_by(event: Event, viewer: Viewer) -> bool:
    return viewer == "gm" or event.audience == "all"
