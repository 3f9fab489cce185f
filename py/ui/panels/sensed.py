"""Which ships are on the players' sensors. Trying every pair after each click is too slow for a fleet."""

from collections.abc import Mapping
from typing import NamedTuple

from ...engine.battle import Battle
from ...engine.ships import Ship
from ..view import View


class Sensed(NamedTuple):
    battle: Battle
    by: Mapping[str, str | None]
    """For each of the other sides' ships, one that senses it. With no players' ship, each senses itself."""

    @property
    def ships(self) -> frozenset[str]:
        return frozenset(key for key, watcher in self.by.items() if watcher)


def sensed(view: View, earlier: Sensed | None) -> Sensed:
    """Only pairs in which a ship has changed since `earlier` are tried again."""
    battle = view.battle
    if earlier and earlier.battle is battle:
        return earlier
    watchers = [ship for ship in battle.on_map() if battle.sides[ship.side].players]
    others = [ship for ship in battle.on_map() if not (battle.sides[ship.side].players or ship.hidden)]
    if not watchers:
        return Sensed(battle, {ship.id: ship.id for ship in others})
    same = _unchanged(battle, earlier.battle) if earlier else set()
    known = {key: by for key, by in earlier.by.items() if key in same and by != key} if earlier else {}
    fresh = [ship for ship in watchers if ship.id not in same]

    def watcher_of(ship: Ship) -> str | None:
        was = known.get(ship.id)
        if was in same:
            return was
        tried = fresh if ship.id in known and was is None else watchers
        return next((one.id for one in tried if view.rules.contact(battle, one, ship).sensed), None)

    return Sensed(battle, {ship.id: watcher_of(ship) for ship in others})


def _unchanged(battle: Battle, earlier: Battle) -> set[str]:
    if (battle.options, battle.map, battle.sides) != (earlier.options, earlier.map, earlier.sides):
        return set()
    return {key for key, ship in battle.ships.items() if earlier.ships.get(key) is ship}
