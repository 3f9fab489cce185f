"""The passing of time: derangements, stuns, and the wait for a medic."""

from typing import Annotated, ClassVar

from ..commands import Command
from ..data.records import Spec, record
from .fight import Fight, FightPlay, change_crew, tell

ROUND_SECONDS = 6
RESCUE_SECONDS = 30
QUARTER_HOUR = 15 * 60
HOUR = 60 * 60


def duration(seconds: int) -> str:
    return f"{seconds} s" if seconds < 2 * 60 else f"{round(seconds / 60)} min"


def pass_time(play: FightPlay, seconds: int) -> None:
    for seat in list(play.battle.seats()):
        crew = seat.crew
        timers = ("state_seconds", "deranged_seconds", "calm_seconds")
        if running := {name: max(left - seconds, 0) for name in timers if (left := getattr(crew, name))}:
            change_crew(play, seat.key, **running)
        if 0 < crew.deranged_seconds <= seconds:
            tell(play, "derangement_passed", seat)
        if crew.state_seconds > seconds:
            continue
        if crew.state == "dying":
            change_crew(play, seat.key, state="dead")
            tell(play, "died", seat, why="Help didn't come within 30 seconds.")
        elif crew.state in ("stunned", "recovering"):
            change_crew(play, seat.key, state="able", wounds_lost=min(crew.wounds_lost, crew.wounds - 1))
            tell(play, "woke", seat)


@record
class PassTime(Command[Fight]):
    tag: ClassVar = "pass_time"
    timing: ClassVar = "anytime"
    minutes: Annotated[int, Spec("Stuns and derangements wear off, and the dying die.", 1, 1440)] = 15

    def apply(self, play: FightPlay) -> None:
        play.report("time_passed", minutes=self.minutes)
        pass_time(play, 60 * self.minutes)
