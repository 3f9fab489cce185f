"""Actors of Foundry VTT's StarWarsFFG system: vehicles, and people as crew."""

import html
import re
from collections import Counter

from ...engine.data.reader import shown
from ...engine.data.records import Json
from ...engine.errors import BadDataError
from .drafts import MOUNTS, ZONES, ShipDraft
from .found import Found
from .haul import Haul
from .people import CHARACTERISTICS, PersonDraft
from .text.weapons import count_in
from .values import at, is_true, listed, squashed, words

_PEOPLE = ("character", "minion", "rival", "nemesis")
_OPEN_D6 = (
    "this is from Foundry's OpenD6 system, and only StarWarsFFG actors can be imported. "
    "Paste a D6 ship's stat block instead"
)


def read_actor(actor: dict[str, Json], place: str, haul: Haul) -> None:
    kind, system = _kind(actor), _system(actor)
    has_pips = at(system, "attributes", "agi") or at(system, "maneuverability") or at(system, "move")
    if kind == "starship" or (has_pips and not at(system, "stats")):
        raise BadDataError(_OPEN_D6)
    if kind == "vehicle" and at(system, "stats"):
        haul.ships.append(_vehicle(actor, place))
    elif kind in _PEOPLE and at(system, "characteristics"):
        haul.people.append(_person(actor, place))
    else:
        raise BadDataError(f"this Foundry entry, of type {shown(kind)}, is no StarWarsFFG vehicle or person")


def _kind(document: Json) -> str:
    return squashed(words(at(document, "type")))


def _system(document: Json) -> Json:
    """It was called `data` before Foundry 10."""
    return at(document, "system") or at(document, "data")


def _value(data: Json, key: str, part: str = "value") -> Json:
    found = at(data, key)
    return at(found, part) if isinstance(found, dict) else found


def _vehicle(actor: dict[str, Json], place: str) -> Found:
    ship, system = ShipDraft(at(actor, "name"), place), _system(actor)
    stats = at(system, "stats")
    ship.set_numbers(
        {
            "silhouette": _value(stats, "silhouette"),
            "max_speed": _value(stats, "speed", "max"),
            "handling": _value(stats, "handling"),
            "armor": _value(stats, "armour" if at(stats, "armor") is None else "armor"),
            "hull": _value(stats, "hullTrauma", "max"),
            "strain": _value(stats, "systemStrain", "max"),
        }
    )
    ship.set_defense({zone: _value(at(stats, "shields"), zone) for zone in ZONES})
    ship.set_sensors(_value(stats, "sensorRange"))
    # A new sheet starts with a hyperdrive, so it says nothing of a vehicle that isn't marked as a spaceship.
    in_space = at(system, "spaceShip")
    ship.set_hyperdrive(is_true(in_space) and _value(stats, "hyperdrive"))
    ship.set_type(", ".join(map(words, listed(at(system, "metadata", "tags"), "tags"))))
    if ship.data["type"] == "starship":
        ship.set_hyperdrive(_value(stats, "hyperdrive"))
    items = listed(at(actor, "items"), "items")
    for item in items:
        if _kind(item) == "shipweapon":
            _add_weapon(ship, item)
    ship.leave_out("Attachments and cargo", _names([item for item in items if _kind(item) != "shipweapon"]))
    ship.leave_out("Effects, which may change its numbers", _effects(actor, items))
    crew = listed(at(actor, "flags", "starwarsffg", "crew"), "crew")
    ship.leave_out("Crew, who are actors of their own", (words(at(one, "actor_name")) for one in crew))
    taken = {
        "hull trauma": at(stats, "hullTrauma", "value"),
        "system strain": at(stats, "systemStrain", "value"),
    }
    ship.leave_out("Damage taken", (f"{words(n)} {what}" for what, n in taken.items() if words(n).strip("0")))
    ship.leave_out("Text", ["biography"] if at(system, "biography") else [])
    return ship.found()


def _add_weapon(ship: ShipDraft, item: Json) -> None:
    system, title = _system(item), words(at(item, "name"))
    quantity = ship.number(_value(system, "quantity"), f"quantity of {shown(title)}") or 1
    count, name = count_in(title) if quantity == 1 else (quantity, title)
    weapon = ship.weapon(name, _value(system, "damage"), _value(system, "crit"), _value(system, "range"))
    weapon["count"] = count
    if count != quantity:
        ship.assumed.append(f"{weapon['name']}: {shown(title)} was taken to mean {count} mounts.")
    ship.set_arcs(weapon, [arc for arc in MOUNTS if is_true(at(system, "firingarc", arc))])
    special = re.sub(r"(?i)<br[ /]*>|</(?:p|li|div)>", ",", words(_value(system, "special")))
    special = re.sub(r"<[^<>]*>|@\w+\[[^][]*\]|[{}]", "", special)
    modifiers = listed(at(system, "itemmodifier"), "itemmodifier")
    # One with no rank must not overwrite the rank that another gives.
    ranked = sorted(map(_quality, modifiers), key=lambda phrase: phrase[-1:].isdigit())
    unranked = [phrase for phrase in ranked if not phrase[-1:].isdigit()]
    special = re.sub(r"&#?\w{2,8};", lambda entity: html.unescape(entity[0]), special)
    ship.set_qualities(weapon, [*unranked, special, *ranked[len(unranked) :]])
    ship.leave_out(f"{weapon['name']}, attachments", _names(at(system, "itemattachment")))
    if re.search(r"(?i)(?<!not )personal[ -]scale", f"{name} {special} {words(at(system, 'description'))}"):
        weapon["scale"] = "personal"
        ship.assumed.append(f"{weapon['name']}: its text was taken to make it personal scale.")


def _quality(modifier: Json) -> str:
    name = re.sub(r"(?i) quality\b", "", words(at(modifier, "name")))
    rank = words(at(_system(modifier), "rank"))
    return f"{name} {rank}" if rank.strip("0") and not name[-1:].isdigit() else name


def _person(actor: dict[str, Json], place: str) -> Found:
    system, minion = _system(actor), _kind(actor) == "minion"
    person = PersonDraft(at(actor, "name"), place, minion=minion)
    person.set_characteristics(
        {name: _value(at(system, "characteristics"), name) for name in CHARACTERISTICS}
    )
    stats = at(system, "stats")
    wounds = _value(system, "unit_wounds") if minion else None
    person.set_thresholds(wounds or _value(stats, "wounds", "max"), _value(stats, "strain", "max"))
    skills = at(system, "skills")
    person.set_skills(
        (words(name), at(skill, "rank"))
        for name, skill in (skills.items() if isinstance(skills, dict) else ())
        if (is_true(at(skill, "groupskill")) if minion else words(at(skill, "rank")).strip("0"))
    )
    items = listed(at(actor, "items"), "items")
    person.set_talents(_talents(items))
    person.leave_out("Items", _names([item for item in items if _kind(item) != "talent"]))
    person.leave_out("Effects, which may change these numbers", _effects(actor, items))
    return person.found()


def _talents(items: list[Json]) -> list[str]:
    """Those held as items, and those learned in a specialization's tree. Ranks add up."""
    ranks: Counter[str] = Counter()
    for item in items:
        tree = at(_system(item), "talents")
        if _kind(item) == "talent":
            current = words(at(_system(item), "ranks", "current"))[:3]
            ranks[words(at(item, "name"))] += max(int(current), 1) if current.isdecimal() else 1
        elif isinstance(tree, dict):
            ranks.update(_names([talent for talent in tree.values() if is_true(at(talent, "islearned"))]))
    return [f"{name} {rank}" if rank > 1 else name for name, rank in ranks.items()]


def _effects(actor: Json, items: list[Json]) -> list[str]:
    def live(owner: Json) -> list[Json]:
        effects = listed(at(owner, "effects"), "effects")
        return [effect for effect in effects if at(effect, "changes") and not at(effect, "disabled")]

    return _names(live(actor)) + _names([item for item in items if live(item)])


def _names(documents: Json) -> list[str]:
    return [words(at(document, "name") or at(document, "label")) for document in listed(documents, "items")]
