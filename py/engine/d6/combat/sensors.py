"""A sweep of the sensors: one roll, for every craft that the mode covers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, ClassVar

from ....map.arcs import ARCS, Arc
from ....map.squares import Rect, distance
from ... import limits
from ...commands import Offer, Prompt, menu
from ...data.records import Count, Spec, record
from ...errors import RefusedError
from ...terrain import crossed
from ..actions import Action, skill_refusal, works
from ..codes import code, level
from ..fight import Fight, FightPlay, Seat
from ..sheet import Craft
from ..terms import Against, Result, Term, at_level
from ..throws import Throw
from . import effective, tables
from .ranges import arcs_of, sensors_of
from .state import SensorMode

Coordinate = Annotated[int, Spec("For focus: the centre of the area, from 0.", 0, limits.MAP_SQUARES)]
_LISTED = 4


def numbers(fight: Fight, ship: Craft, mode: SensorMode, other: Craft) -> tuple[int, int]:
    """The totals that detect and identify a craft. What adds to the roll is taken off them."""
    detect, identify = (level(index).number for index in tables.SENSOR_LEVELS[mode])
    behind = any(patch.traits.blocks_fire for patch in crossed(fight.terrain.values(), ship.rect, other.rect))
    among = any(
        patch.kind == "asteroids" and any(rect.overlaps(other.rect) for rect in patch.rects)
        for patch in fight.terrain.values()
    )
    harder = max(tables.STEALTH[other.systems.stealth], tables.STEALTH["masked"] * behind)
    harder += tables.AMONG_ASTEROIDS * among - tables.CAPITAL_SIGNATURE * other.model.is_capital
    jammer = tables.JAMMER * other.systems.jamming
    return detect + harder - jammer, identify + harder + jammer


@record
class SensorRoll(Throw):
    tag: ClassVar = "sensor_roll"
    rule: ClassVar = "d6#sensors"
    mode: SensorMode = "scan"
    arc: Arc = "fore"
    x: Count = 0
    y: Count = 0

    def title(self, fight: Fight) -> str:
        where = {"search": f", {tables.ARC_NAMES[self.arc]} arc", "focus": f" on {self.x}, {self.y}"}
        return f"Sensors: {self.mode}{where.get(self.mode, '')}"

    def skill(self, fight: Fight) -> str:
        return "sensors"

    def gear(self, fight: Fight) -> Sequence[Term]:
        bonus = code(sensors_of(fight.seat(self.who).ship)[self.mode].dice)
        return [Term(f"{self.mode.capitalize()} mode", bonus)] if bonus else []

    def against(self, fight: Fight) -> Against:
        return at_level(tables.SENSOR_LEVELS[self.mode][0], "To detect")

    def outcomes(self, fight: Fight) -> Sequence[tuple[str, int | None]]:
        detect, identify = (level(index).number for index in tables.SENSOR_LEVELS[self.mode])
        return (("Nothing", None), ("Detects", 0), ("Identifies", identify - detect))

    def covered(self, fight: Fight) -> list[Craft]:
        ship = fight.seat(self.who).ship
        origin = Rect(self.x, self.y, 1, 1) if self.mode == "focus" else ship.rect
        reach = sensors_of(ship)[self.mode].range
        return [
            other
            for other in fight.on_map()
            if other.side != ship.side
            and distance(origin, other.rect, fight.options.diagonals) <= reach
            and (self.mode != "search" or self.arc in arcs_of(ship, other))
        ]

    def described(self, fight: Fight, prompt: Prompt) -> Prompt:
        ship = fight.seat(self.who).ship
        seen = [
            one for one in self.covered(fight) if not one.hidden and one.id not in ship.systems.identified
        ]
        lines = [
            f"{one.name}: {numbers(fight, ship, self.mode, one)[1]} to identify." for one in seen[:_LISTED]
        ]
        lines.append("The odds are for a craft in the open that isn't hiding.")
        focus = f"sensors:{self.arc}" if self.mode == "search" else "sensors"
        return prompt._replace(focus=focus, lines=(*prompt.lines, *lines))

    def stale(self, battle: Fight) -> bool:
        return super().stale(battle) or self.mode not in sensors_of(battle.seat(self.who).ship)

    def resolve(self, play: FightPlay, result: Result) -> None:
        fight, seat = play.battle, play.battle.seat(self.who)
        ship, known = seat.ship, list(seat.ship.systems.identified)
        total = self.against(fight).fixed + result.margin
        found = [
            (other, total >= identify)
            for other in self.covered(fight)
            for detect, identify in [numbers(fight, ship, self.mode, other)]
            if total >= detect
        ]
        play.report("swept", **self.facts(fight, result), mode=self.mode, contacts=len(found))
        for other, identified in found:
            seen = play.change(other, hidden=False) if other.hidden and not ship.hidden else other
            if other.hidden:
                play.report("detected", ship=ship, target=seen, squares=fight.distance(ship, other))
            if identified and other.id not in known:
                known.append(other.id)
                state = "undamaged" if other.damage.level == "none" else f"with {other.damage.level} damage"
                what = other.model.name or other.model.type
                play.report("identified", ship=ship, target=seen, what=what, state=state)
        play.change(ship, systems=replace(ship.systems, identified=tuple(known)))


@record
class Sweep(Action):
    tag: ClassVar = "sensor_sweep"
    mode: SensorMode = "scan"
    arc: Annotated[Arc, Spec("For search: the arc that it covers.")] = "fore"
    x: Coordinate = 0
    y: Coordinate = 0

    def objection(self, fight: Fight, seat: Seat) -> str | None:
        ship, fitted = seat.ship, sensors_of(seat.ship)
        if self.mode not in fitted:
            raise RefusedError(f"{ship.name}'s sensors have no {self.mode} mode.")
        if not works(seat, "sensors"):
            return f"{seat.name} isn't at the sensors."
        if ship.systems.swept:
            return "Sensors roll once a round."
        reach = (fitted.get("search") or fitted[self.mode]).range
        if (
            self.mode == "focus"
            and distance(ship.rect, Rect(self.x, self.y, 1, 1), fight.options.diagonals) > reach
        ):
            return f"The focus has to be within search range, which is {reach}."
        return effective.systems_refusal(ship) or skill_refusal(fight, seat, "sensors")

    def perform(self, play: FightPlay, seat: Seat) -> None:
        play.change(seat.ship, systems=replace(seat.ship.systems, swept=True))
        play.push(SensorRoll(who=seat.key, mode=self.mode, arc=self.arc, x=self.x, y=self.y))


def _sweeps(fight: Fight, ship: Craft) -> Iterator[Offer]:
    for mode, sensor in sensors_of(ship).items():
        name = f"{mode.capitalize()} {sensor.range}/{code(sensor.dice)}"
        if mode == "search":
            for arc in ARCS:
                yield Sweep(mode=mode, arc=arc).offered(fight, f"{name}, {tables.ARC_NAMES[arc]}")
        elif mode == "focus":
            for other in fight.enemies(ship)[:_LISTED]:
                yield Sweep(mode=mode, x=other.at[0], y=other.at[1]).offered(fight, f"{name} on {other.name}")
            here = Sweep(mode=mode, x=ship.at[0], y=ship.at[1])
            yield here.offered(fight, f"{name} on a square", ask=("x", "y"))
        else:
            yield Sweep(mode=mode).offered(fight, name)


def sensor_offer(fight: Fight, seat: Seat) -> Offer:
    return menu(
        "Sensors",
        list(_sweeps(fight, seat.ship)),
        "It has no sensors.",
        help="An action: find hidden craft, and identify what is there.",
        place="more" if seat.is_pilot else "main",
        heading="Systems" * seat.is_pilot,
        does=Sweep.tag,
        rule="d6#sensors",
    )
