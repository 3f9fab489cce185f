"""Which ships a side knows of."""

from collections.abc import Collection

from .battle import Battle
from .ruleset import rules_of
from .ships import Ship


def in_sight(battle: Battle, sides: Collection[str], also: Collection[str] = ()) -> set[str]:
    """The ids of these sides' ships, and of the others that they can see.

    Nobody sees another side's hidden ship or reinforcement. Under `sensors_limit_sight`, another side's ship
    that is still on the map also has to be a contact, or in `also`, or a station that their objective names.
    """
    own = [ship for ship in battle.ships.values() if ship.side in sides]
    watchers = [ship for ship in own if ship.on_map]
    blind = battle.options.sensors_limit_sight and bool(watchers) and not battle.outcome
    also = {*also, *_charted(battle, sides)}
    return {ship.id for ship in own} | {
        ship.id
        for ship in battle.ships.values()
        if ship.side not in sides
        and not (ship.hidden or ship.status == "reserve")
        and (not (blind and ship.on_map) or ship.id in also or _is_contact(battle, ship, watchers))
    }


def _charted(battle: Battle, sides: Collection[str]) -> list[str]:
    named = (battle.ships.get(key) for one in battle.objectives if one.side in sides for key in one.ships)
    return [ship.id for ship in named if ship and ship.model.type == "station"]


def slipped_away(battle: Battle, sides: Collection[str]) -> set[str]:
    """The other sides' ships that have left the battle at a place that these sides can't see."""
    watchers = [ship for ship in battle.on_map() if ship.side in sides]
    if not (battle.options.sensors_limit_sight and watchers) or battle.outcome:
        return set()
    gone = (ship for ship in battle.ships.values() if ship.status == "gone" and ship.side not in sides)
    return {ship.id for ship in gone if not _is_contact(battle, ship, watchers)}


def _is_contact(battle: Battle, ship: Ship, watchers: list[Ship]) -> bool:
    """On someone's sensors, under their guns, or with them under its own."""
    contact = rules_of(battle).contact
    for watcher in sorted(watchers, key=lambda watcher: battle.distance(watcher, ship)):
        ours = contact(battle, watcher, ship)
        if ours.sensed or ours.can_fire or contact(battle, ship, watcher).can_fire:
            return True
    return False
