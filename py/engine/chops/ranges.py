"""How far a ship moves and shoots."""

from collections.abc import Mapping

from ...map.arcs import arcs_to
from ..bands import FULL_BSM, Band, band_at, band_limits, move_squares
from ..terrain import crossed
from ..views import Contact, Ranges, Ring, Sweep
from .fight import Fight
from .sheet import Craft, Weapon


def move_of(fight: Fight, ship: Craft) -> int:
    if ship.model.type == "station":
        return 0
    return move_squares(ship.speed, ship.model.speed_multiplier, fight.map.scale)


def limits_of(fight: Fight, ship: Craft, other: Craft | None = None) -> Mapping[Band, int]:
    """The ship's bands. At character scale, those between two vehicles use BSM 100."""
    if fight.map.scale == "planetary":
        return band_limits(ship.silhouette)
    vehicles = other is not None and not (ship.is_person or other.is_person)
    return band_limits(ship.silhouette, bsm=FULL_BSM if vehicles else ship.model.speed_multiplier)


def shot_refusal(fight: Fight, ship: Craft, weapon: Weapon, target: Craft) -> str | None:
    squares, reach = fight.distance(ship, target), limits_of(fight, ship, target)[weapon.range]
    if squares > reach:
        return f"{target.name} is {squares} squares away, and {weapon.name} reaches {reach}."
    arcs = arcs_to(ship.footprint, target.rect)
    if not set(arcs) & set(weapon.covers):
        return f"{target.name} is in the {' and '.join(arcs)} arc. {weapon.name}: {', '.join(weapon.covers)}."
    walls = (p for p in crossed(fight.terrain.values(), ship.rect, target.rect) if p.traits.blocks_fire)
    return next((f"The shot is blocked by {patch.title}." for patch in walls), None)


def focus_of(index: int) -> str:
    return f"weapon:{index}"


def ranges(fight: Fight, ship: Craft, focus: str) -> Ranges:
    limits = limits_of(fight, ship)
    return Ranges(
        tuple(Ring(band, radius) for band, radius in limits.items()),
        tuple(
            Sweep(weapon.covers, limits[weapon.range])
            for index, weapon in enumerate(ship.model.weapons)
            if focus == focus_of(index)
        ),
    )


def contact(fight: Fight, ship: Craft, other: Craft) -> Contact:
    squares = fight.distance(ship, other)
    return Contact(
        squares,
        band_at(squares, limits_of(fight, ship, other)),
        arcs_to(ship.footprint, other.rect),
        any(shot_refusal(fight, ship, weapon, other) is None for weapon in ship.model.weapons),
    )
