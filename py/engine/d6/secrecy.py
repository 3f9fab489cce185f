"""What the players aren't told of a stranger. They hear its totals, and never its die codes."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import takewhile

from .. import flow
from ..commands import Offer, Prompt, Row
from ..events import Event
from ..secrecy import Scan, Secrecy
from ..views import DiceRow
from .fight import Fight, Seat
from .sheet import Craft
from .throws import Throw

_WHO = "{ship}[ ({who})]"
_OWN_FIGURES = ("on average", "rolled", "against")
"""These follow from the roller's own dice, or have been rolled in the open."""
_FIXED_FIGURES = ("to hit", "success")
"""Against a plain number, these do too."""


class D6Secrecy(Secrecy[Fight]):
    signs = ("Adrift", "Held", "Ion", "Spinning", "DODGE", "DOWN", "FIRE")
    rewording = {  # noqa: RUF012
        "craft_attacked": ("any", _WHO + " {verb} {target} with {weapon}.| {total} against {against}.{own}"),
        "craft_damaged": ("target", "{target}: {level}.| {source}, {total} against {against}."),
        "volley_led": ("ship", _WHO + " commands a volley."),
        "shields_raised": ("ship", _WHO + " raises shields."),
        "slowed": ("ship", "{ship} slows."),
        "burned": ("ship", _WHO + " is burned."),
        "fire_harm": ("ship", "{ship} burns."),
        **dict.fromkeys(("points_spent", "point_given", "combined", "swept", "identified"), ("ship", "")),
        **dict.fromkeys(
            ("improved", "trains", "attribute_rises", "attribute_stays", "awarded"), ("ship", "")
        ),
    }
    open_details = ("craft_destroyed", "craft_disabled", "spun")

    def forgetting(self, battle: Fight) -> Fight:
        ships = [
            replace(ship, systems=replace(ship.systems, identified=known))
            for ship in battle.ships.values()
            if (known := tuple(key for key in ship.systems.identified if key in battle.ships))
            != ship.systems.identified
        ]
        return battle.with_ships(*ships) if ships else battle

    def scan(self, battle: Fight, ship: Craft) -> Scan:
        ours = (one for one in battle.ships.values() if battle.sides[one.side].players)
        if not any(ship.id in one.systems.identified for one in ours):
            return Scan()
        rows = (Row("Type", ship.model.name or ship.model.type), Row("Damage", ship.damage.level))
        return Scan(rows, damage=True)

    def prompt(self, battle: Fight, prompt: Prompt, strangers: Collection[str], *, theirs: bool) -> Prompt:
        if theirs:
            rolled = tuple(figure for figure in prompt.figures if figure.label in _OWN_FIGURES[1:])
            return prompt._replace(
                text="", rows=(), pool=(), figures=rolled, spread=(), lines=(), steppers=()
            )
        own = tuple(takewhile(lambda row: not _is_opposing(row), prompt.rows))
        step = battle.steps[-1]
        reacting = isinstance(step, Throw) and step.is_reaction
        fixed = len(own) == len(prompt.rows) and (reacting or prompt.ship not in strangers)
        labels = _OWN_FIGURES + _FIXED_FIGURES * fixed
        return prompt._replace(
            text=prompt.text if fixed else "",
            rows=(*own, *(row for row in prompt.rows[len(own) :] if row.source == "Pool")),
            figures=tuple(figure for figure in prompt.figures if figure.label in labels),
            spread=(),
            lines=(),
        )

    def offer(self, battle: Fight, offer: Offer, strangers: Collection[str]) -> Offer | None:
        """An arc is offered with its shields, and points under what each person has left."""
        if battle.steps and battle.steps[-1].tag == "arc_choice":
            prompt = flow.prompt(battle)
            theirs = prompt is not None and prompt.target in strangers
            return offer._replace(label=offer.label.partition(":")[0]) if theirs else offer
        if not offer.heading.endswith(" Force"):
            return offer
        ships = (battle.ships[key] for key in strangers if key in battle.ships)
        names = tuple(f"{Seat(ship, crew).name}: " for ship in ships for crew in ship.crew)
        return None if offer.heading.startswith(names) else offer

    def event(self, event: Event, roles: Collection[str]) -> Event:
        if event.kind == "craft_attacked":
            own = "" if "ship" in roles else str(event.data.get("detail", "")).partition(" Against ")[0]
            return replace(event, data={**event.data, "own": own})
        if event.kind != "craft_damaged":
            return event
        level = re.split(r"[,:;.(]", str(event.data.get("result", "")))[0].strip()
        return replace(event, data={**event.data, "level": level})


def _is_opposing(row: DiceRow) -> bool:
    return row.source.startswith("Against") and any("D" in glyph.name for glyph in row.glyphs)


SECRECY = D6Secrecy()
