"""One open battle: its journal, and what the person at the page is in the middle of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..engine import flow
from ..engine.battle import Battle
from ..engine.commands import Command, Offer
from ..engine.gm import GM_COMMANDS
from ..engine.journal import Journal
from ..engine.movement import Move
from ..engine.views import Path
from ..engine.visibility import Viewer
from ..map.squares import Facing, Point, Square
from .stage import Stage, awaits_roll, restaged

LOG_LINES = 50

Message = dict[str, Any]


class Notice(NamedTuple):
    text: str
    lines: tuple[str, ...] = ()
    overrule: Callable[[], None] | None = None
    """Does what was refused."""
    serious: bool = False
    """It stays until dismissed."""
    offers_save: bool = False


class Menu(NamedTuple):
    """An open list of choices."""

    title: str
    choices: Sequence[Offer]
    source: str
    """The list of offers that it was opened from; see `View.offers`."""
    anchor: str = ""
    """The id of the button that opened it."""
    overrule: bool = False
    parent: "Menu | None" = None
    rule: str = ""


class Moving(NamedTuple):
    label: str
    command: Move[Any]
    waypoints: tuple[Square, ...] = ()
    facing: Facing | None = None
    """With none, it follows the way that the ship travels."""
    plotting: bool = False
    """A click adds a waypoint."""
    dragged: bool = False


class Measuring(NamedTuple):
    ends: tuple[Point, Point] | None = None


class Asking(NamedTuple):
    """A form for the fields that an offer leaves to the user."""

    offer: Offer
    source: str


class Editing(NamedTuple):
    """A form in which each change sets a value of the battle."""

    title: str
    path: Path


@dataclass
class Session:
    """Apart from the journal, each field holds an immutable value, so a copy of the fields is a snapshot."""

    id: str
    journal: Journal
    stage: Stage | None = None
    viewer: Viewer = "gm"
    selected: str = ""
    focus: str = ""
    """What the selected ship's rings show."""
    turn: object = None
    """The turn that the selection last followed."""
    mode: Menu | Moving | Measuring | Asking | None = None
    pointer: Point | None = None
    editing: Editing | None = None
    flipped: frozenset[str] = frozenset()
    """The switches and folds that aren't as they start."""
    log_lines: int = LOG_LINES
    news: range = range(0)
    """The entries that the latest command added."""
    notice: Notice | None = None

    @property
    def battle(self) -> Battle:
        return self.stage.battle if self.stage else self.journal.battle

    @property
    def staged(self) -> tuple[Command[Any], ...]:
        return self.stage.commands if self.stage else ()

    @property
    def gm_mode(self) -> bool:
        return "gm" in self.flipped

    def flip(self, name: str) -> None:
        self.flipped ^= {name}

    def run(self, command: Command[Any], *, typed: bool = False) -> None:
        """Carry out a command, or stage it if it only sets up a roll. `typed` dice count as a roll."""
        before = self.journal.battle if command.timing == "turn" else self.battle
        earlier = () if command.timing == "turn" else self.staged
        result = flow.apply(before, command)
        opens_step = len(result.battle.steps) > len(before.steps) and not isinstance(command, GM_COMMANDS)
        if command.timing == "anytime" and not (result.dice or opens_step):
            self._commit(command)
            self.stage = restaged(self.journal.battle, earlier)
        elif not (result.dice or typed) and awaits_roll(result.battle):
            self.stage = Stage((*earlier, command), result.battle)
        else:
            self._commit(*earlier, command)
            self.stage = None
        self.mode = None

    def adjust(self, command: Command[Any]) -> None:
        """Stage a change to the open roll."""
        result = flow.apply(self.battle, command)
        if not result.dice and awaits_roll(result.battle):
            self.stage = Stage((*self.staged, command), result.battle)
        else:
            self.run(command)

    def switch(self, command: Command[Any]) -> None:
        """Stage another form of the staged command, with the adjustments that still apply."""
        flow.apply(self.journal.battle, command)
        if stage := restaged(self.journal.battle, (command, *self.staged[1:])):
            self.stage = stage
        else:
            self.stage = None
            self.run(command)

    def undo(self) -> None:
        if not self.stage:
            self.journal.undo()
        self.stage, self.mode, self.news = None, None, range(0)

    def redo(self) -> None:
        self.journal.redo()
        self.stage, self.mode, self.news = None, None, range(0)

    def _commit(self, *commands: Command[Any]) -> None:
        first = self.journal.cursor
        self.journal.do(*commands)
        self.news = range(first, self.journal.cursor)
