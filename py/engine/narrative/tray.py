"""The dice tray: any check that has no button of its own."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, ClassVar

from ..commands import Command, Offer, Prompt, Switch
from ..data.records import Spec, record
from .checks import Check, Purse
from .crew import SKILLS, Skill
from .fight import Fight, FightPlay, SeatKey
from .odds import Odds
from .pools import AVERAGE, DIFFICULTIES, Term, difficulty_term
from .spends import LISTED


@record
class FreeCheck(Check):
    tag: ClassVar = "check"
    rule: ClassVar = "the-dice-tray"
    is_action: ClassVar = False
    difficulty: int

    def title(self, fight: Fight) -> str:
        return f"{self.skill.title()} check" if self.skill and self.who else "Dice tray"

    def own_terms(self, fight: Fight) -> list[Term]:
        return [difficulty_term(self.difficulty)]

    def described(self, fight: Fight, prompt: Prompt, odds: Odds | None) -> Prompt:
        return prompt._replace(text="It costs no action.", steppers_open=not self.who)

    def resolve(self, play: FightPlay, purse: Purse) -> Purse:
        if self.who:
            return self.announce(play, purse)
        play.report("rolled", secret=self.secret, symbols=purse.symbols, pool=str(self.pool(play.battle)))
        return purse


@record
class Tray(Command[Fight]):
    tag: ClassVar = "check"
    timing: ClassVar = "anytime"
    who: Annotated[SeatKey, Spec("With nobody, the pool is built by hand.")] = ""
    skill: Skill = "perception"
    difficulty: Annotated[int, Spec(low=0, high=20)] = AVERAGE
    secret: Annotated[bool, Spec("Only the GM sees the result.")] = False

    def apply(self, play: FightPlay) -> None:
        who = play.battle.seat(self.who).key if self.who else ""
        play.push(
            FreeCheck(
                who=who, skill=self.skill if who else None, difficulty=self.difficulty, secret=self.secret
            )
        )

    def switches(self, battle: Fight) -> Sequence[Switch]:
        acting = battle.turns[-1].who if battle.turns else ""
        seats = sorted(
            battle.seats(), key=lambda seat: (seat.key not in (acting, self.who), not battle.is_player(seat))
        )
        people = {"": "Just dice"} | {
            seat.key: seat.name for seat in sorted(seats[:LISTED], key=lambda seat: seat.key)
        }
        switches = [
            Switch(
                "Who",
                [Offer(name, replace(self, who=key), chosen=key == self.who) for key, name in people.items()],
            ),
            Switch(
                "Skill", [Offer(s.title(), replace(self, skill=s), chosen=s == self.skill) for s in SKILLS]
            ),
            Switch(
                "Difficulty",
                [
                    Offer(name, replace(self, difficulty=n), chosen=n == self.difficulty)
                    for n, name in enumerate(DIFFICULTIES)
                ],
            ),
            Switch(
                "Seen by",
                [
                    Offer(name, replace(self, secret=s), chosen=s == self.secret)
                    for name, s in (("All", False), ("GM", True))
                ],
            ),
        ]
        return [switch for switch in switches if self.who or switch.label != "Skill"]
