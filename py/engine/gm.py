"""The GM's word, as commands: logged and undone like any other."""

from dataclasses import replace
from typing import Annotated, Any, ClassVar

from ..map.squares import Facing, Square
from .battle import Battle, Outcome
from .commands import Command
from .data.paths import look_up, put
from .data.reader import Reader, shown
from .data.records import Json, ShipId, SideId, Spec, record
from .data.writer import to_data
from .errors import RefusedError
from .layout import given_room, placed, present_scale, rescaled
from .play import Play
from .ruleset import rules_of
from .setup import refitted

_NOT_FOR_EDITING = ("ruleset", "steps", "scale")


@record
class GmCommand(Command[Any]):
    timing: ClassVar = "anytime"


@record
class Set(GmCommand):
    """Set any value. Null removes an entry of a list or mapping, a ship included."""

    tag: ClassVar = "set"
    path: Annotated[tuple[str, ...], Spec(low=1, high=16)]
    value: Json = None

    def apply(self, play: Play[Battle]) -> None:
        before = play.battle
        if self.path[0] in _NOT_FOR_EDITING:
            raise RefusedError(f"A battle's {self.path[0]} can't be set by hand.")
        edited = put(before, self.path, self.value, Reader(rules_of(before).kinds))
        play.battle = refitted(edited, before)
        self._report(play, before)

    def _report(self, play: Play[Battle], before: Battle) -> None:
        old = look_up(before, self.path)[1]
        of_ship = self.path[0] == "ships" and len(self.path) > 1
        ship = (play.battle.ships.get(self.path[1]) or before.ships.get(self.path[1])) if of_ship else None
        rest = self.path[2:] if ship else self.path
        if ship and not rest:
            play.report("removed" if self.value is None else "replaced" if old else "added", ship=ship)
        elif ship and rest == ("hidden",):
            play.report("hidden" if ship.hidden else "revealed", ship=ship)
        else:
            skipped = len(self.path) - len(rest)
            names = [_name_at(before, self.path[: depth + 1]) for depth in range(skipped, len(self.path))]
            what = " ".join(name for name in names if name != "model")
            facts: dict[str, Json] = {"ship": ship} if ship else {}
            if self.value is None or isinstance(self.value, (list, dict)):
                play.report("edited", what=what, **facts)
            else:
                was = "" if old is None else shown(to_data(old))
                play.report(
                    "set", secret="notes" in rest, what=what, value=shown(self.value), was=was, **facts
                )


def _name_at(battle: Battle, path: tuple[str, ...]) -> str:
    """A step of a path in words: an entry of a list goes by its own name."""
    name = getattr(look_up(battle, path)[1], "name", "") if path[-1].isdigit() else ""
    return name or path[-1].replace("_", " ")


@record
class Place(GmCommand):
    """Put a ship anywhere. If the squares are taken, it gets the nearest free ones."""

    tag: ClassVar = "place"
    ship: ShipId
    at: Square | None = None
    facing: Facing | None = None

    def apply(self, play: Play[Battle]) -> None:
        ship = play.battle.ship(self.ship)
        turned = ship.footprint.turned_to(self.facing or ship.facing)
        ship = replace(placed(ship, turned.moved_to(self.at) if self.at else turned), trail=())
        if ship.status == "gone":
            ship = replace(ship, status="active", left_by=())
        play.battle = given_room(play.battle.with_ships(ship), [ship.id])
        x, y = play.battle.ships[ship.id].at
        play.report("placed", ship=ship, x=x, y=y, facing=ship.facing)


@record
class Rescale(GmCommand):
    """Size the footprints anew for the ships that are left."""

    tag: ClassVar = "rescale"

    def apply(self, play: Play[Battle]) -> None:
        play.battle = rescaled(play.battle, present_scale(play.battle))
        play.report("rescaled")


@record
class EndBattle(GmCommand):
    tag: ClassVar = "end_battle"
    winner: Annotated[SideId | None, Spec("With none, it is a draw.")] = None

    def apply(self, play: Play[Battle]) -> None:
        if self.winner is not None and self.winner not in play.battle.sides:
            raise RefusedError(f"There is no side {shown(self.winner)}.")
        play.set(steps=(), outcome=Outcome(winner=self.winner, reason="The GM has called it.", declared=True))
        report_outcome(play)


@record
class PlayOn(GmCommand):
    """Go on past the outcome, until the GM ends the battle."""

    tag: ClassVar = "play_on"

    def apply(self, play: Play[Battle]) -> None:
        play.set(outcome=None, open_ended=True)
        play.report("play_on")


@record
class Note(GmCommand):
    tag: ClassVar = "note"
    text: Annotated[str, Spec(long=True)] = ""
    secret: Annotated[bool, Spec("For the GM alone.")] = False

    def apply(self, play: Play[Battle]) -> None:
        play.report("note", secret=self.secret, text=self.text)


def report_outcome(play: Play[Battle]) -> None:
    if outcome := play.battle.outcome:
        side = play.battle.sides[outcome.winner].name if outcome.winner else ""
        play.report("won" if side else "drawn", side=side, reason=outcome.reason)


GM_COMMANDS = (Set, Place, Rescale, EndBattle, PlayOn, Note)
