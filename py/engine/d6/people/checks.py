"""A character's own check: any skill on the sheet, against a number or against someone else."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, ClassVar

from ...commands import Command, Offer, offer, open_step
from ...data.reader import shown
from ...data.records import Spec, record
from ...errors import RefusedError
from ..actions import Action, skill_refusal, skill_terms
from ..codes import LEVELS, MODERATE, code, level
from ..fight import Fight, FightPlay, Seat, SeatKey
from ..skills import ATTRIBUTES, SKILLS, title
from ..terms import Against, Term, at_level
from ..throws import Throw
from .reach import full_name, lazy_menu, listed, others
from .wounds import unable

RULE = "d6#personal-checks"
LevelIndex = Annotated[int, Spec("From 0 for Very Easy.", 0, len(LEVELS) - 1)]


def _known(seat: Seat, skill: str) -> None:
    if skill not in (*ATTRIBUTES, *SKILLS, *seat.crew.skills, *seat.crew.training.advanced):
        raise RefusedError(f"{seat.name} has no skill {shown(skill)}.")


@record
class CheckRoll(Throw):
    """Outside the character's turn: it is no action."""

    tag: ClassVar = "personal_check_roll"
    rule: ClassVar = RULE
    is_action: ClassVar = False
    paces: ClassVar = ("prepared", "rushed")

    ability: str = ""
    narrow: str = ""
    difficulty: LevelIndex = MODERATE
    rival: SeatKey = ""
    rival_skill: str = ""

    def title(self, fight: Fight) -> str:
        return title(self.ability) + (f" against {fight.seat(self.rival).name}" if self.rival else "")

    def skill(self, fight: Fight) -> str:
        return self.ability

    def subject(self, fight: Fight) -> str:
        return self.narrow

    def against(self, fight: Fight) -> Against:
        if not self.rival:
            return at_level(self.difficulty)
        rival = fight.seat(self.rival)
        own, *rest = skill_terms(fight, rival, self.rival_skill, actions=1)
        return Against(terms=(Term(f"{rival.name}'s {own.source.lower()}", own.code), *rest))

    def more_answers(self, fight: Fight) -> Sequence[Offer]:
        seat = fight.seat(self.who)

        def levels() -> Iterator[Offer]:
            for index, (name, number) in enumerate(LEVELS):
                yield Offer(f"{name}, {number}", Oppose(difficulty=index))

        def rivals() -> Iterator[Offer]:
            for rival in listed(one for one in others(fight, seat) if not unable(one)):
                yield lazy_menu(full_name(rival, seat), partial(_rival_skills, rival), "")

        now = "opposed" if self.rival else level(self.difficulty).name
        return [
            lazy_menu(f"Difficulty: {now}", levels, "", rule=RULE),
            lazy_menu("Opposed by", rivals, "Nobody is there to oppose it.", rule=RULE),
        ]

    def stale(self, battle: Fight) -> bool:
        return super().stale(battle) or not self.who or bool(self.rival and not battle.find(self.rival))


@record
class AttemptRoll(CheckRoll):
    tag: ClassVar = "personal_action_roll"
    is_action: ClassVar = True


@record
class Oppose(Command[Fight]):
    """Say what the open check is made against: a level of difficulty, or a rival's skill."""

    tag: ClassVar = "oppose_check"
    timing: ClassVar = "answer"
    difficulty: LevelIndex = MODERATE
    rival: SeatKey = ""
    skill: str = "perception"

    def apply(self, play: FightPlay) -> None:
        step = open_step(play.battle, CheckRoll, "check")
        rival = play.battle.seat(self.rival) if self.rival else None
        if rival:
            _known(rival, self.skill)
        target = rival.ship.id if rival else ""
        play.swap(
            replace(step, difficulty=self.difficulty, rival=self.rival, rival_skill=self.skill, target=target)
        )


@record
class Check(Command[Fight]):
    """A check that the GM calls for, which takes no action."""

    tag: ClassVar = "personal_check"
    timing: ClassVar = "anytime"
    who: SeatKey
    skill: str = "perception"
    specialization: str = ""

    def refusal(self, battle: Fight) -> str | None:
        seat = battle.seat(self.who)
        _known(seat, self.skill)
        return unable(seat)

    def apply(self, play: FightPlay) -> None:
        play.push(CheckRoll(who=self.who, ability=self.skill, narrow=self.specialization))


@record
class Attempt(Action):
    """Use any skill as an action."""

    tag: ClassVar = "personal_action"
    skill: str = "perception"
    specialization: str = ""

    def objection(self, fight: Fight, seat: Seat) -> str | None:
        _known(seat, self.skill)
        return skill_refusal(fight, seat, self.skill, self.specialization)

    def perform(self, play: FightPlay, seat: Seat) -> None:
        play.push(AttemptRoll(who=seat.key, ability=self.skill, narrow=self.specialization))


def _sheet(seat: Seat, make: Callable[[str, str, str], Offer]) -> Iterator[Offer]:
    """An offer for everything that they can roll, made from a label, a skill and a specialization."""
    ship, crew = seat
    own = dict.fromkeys((*crew.skills, *crew.training.advanced))
    for skill in own:
        yield make(f"{title(skill)} {ship.code_of(crew, skill)}", skill, "")._replace(heading="On the sheet")
    for one in crew.specializations:
        if (skill := one.skill.lower().replace(" ", "_")) in SKILLS:
            label = f"{title(skill)}: {one.name} {code(one.code)}"
            yield make(label, skill, one.name)._replace(heading="On the sheet")
    for attribute in ATTRIBUTES:
        for skill in (attribute, *(key for key, under in SKILLS.items() if under == attribute)):
            if skill not in own:
                label = f"{title(skill)} {ship.code_of(crew, skill)}"
                yield make(label, skill, "")._replace(heading=title(attribute))


def _rival_skills(rival: Seat) -> Iterator[Offer]:
    offers = _sheet(
        rival, lambda label, skill, narrow: Offer(label * (not narrow), Oppose(rival=rival.key, skill=skill))
    )
    return (one for one in offers if one.label)


def check_menu(fight: Fight, seat: Seat) -> Offer:
    def make(label: str, skill: str, narrow: str) -> Offer:
        return offer(fight, label, Check(who=seat.key, skill=skill, specialization=narrow))

    if reason := unable(seat):
        return Offer("Check", choices=tuple, refusal=reason)
    help_text = "Any skill, against a number or another character. It takes no action."
    return lazy_menu("Check", partial(_sheet, seat, make), "", help=help_text, rule=RULE)


def attempt_menu(fight: Fight, seat: Seat) -> Offer:
    def make(label: str, skill: str, narrow: str) -> Offer:
        return Attempt(skill=skill, specialization=narrow).offered(fight, label)

    help_text = "Any skill as an action, against a number or another character."
    choices = partial(_sheet, seat, make)
    return lazy_menu("Use a skill", choices, "", place="more", does=Attempt.tag, help=help_text, rule=RULE)
