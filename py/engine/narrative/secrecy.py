"""What the players aren't told of a stranger. The dice of a pool lie on the table, so those they see."""

import re
from collections.abc import Collection
from dataclasses import replace

from ..commands import Offer, Prompt, Row
from ..events import Event
from ..secrecy import Scan, Secrecy
from .attack import Attack
from .fight import Fight
from .sheet import Craft

_WHO = "{ship}[ ({who})]"
_SOMEONE = "/"
"""In the place of an unseen crew member's key."""
_THEIR_SHEET = re.compile(r"They: (\w+ defense|Adversary)|Opposed: |Massive|.*\bAdversary\b")
_SUMS = re.compile(r"\b(soak|armor) \d")
_ONLY_UNSEEN = ": hit whatever is beside it"
_DAMAGE_READ = 2


class NarrativeSecrecy(Secrecy[Fight]):
    signs = ("EV", "ST", "HELD", "FIRE", "SPIN", "CRIT")
    open_details = (
        *("initiative", "flew", "advantage", "advantage_failed", "hit", "missed", "tractored", "checked"),
        *("craft_lost", "struck", "struck_wide", "chase_roll"),
    )
    rewording = {  # noqa: RUF012
        "hit": ("target", _WHO + " hits {target}[ {zone}].| {weapon}: {symbols}"),
        "hit_again": ("target", _WHO + " also hits {target}[ {zone}]."),
        "blast": ("target", "The blast catches {target}."),
        "more_damage": ("target", "{target} takes more {noun}."),
        "flak": ("ship", "{ship} flies into {target}'s barrage."),
        "struck": ("target", _WHO + " hits {victim}.| {weapon}: {symbols}"),
        "sped_up": ("ship", "{ship} speeds up."),
        "slowed": ("ship", "{ship} slows."),
        "punched_it": ("ship", "{ship} punches it."),
        "evading": ("ship", "{ship} evades."),
        "on_target": ("ship", "{ship} stays on target."),
        "angled": ("ship", "{ship} angles its shields."),
        "checked": ("ship", _WHO + ", {what}: {verdict}.| {symbols}"),
        "burned": ("ship", _WHO + " is burned."),
        "fire_harm": ("ship", "{ship} burns."),
        **dict.fromkeys(("paid", "high_g", "condition", "suffocating", "damage_read"), ("ship", "")),
    }

    def forgetting(self, battle: Fight) -> Fight:
        def known(key: str) -> str:
            return key if not key or battle.find(key) else _SOMEONE

        ours = {key for key, side in battle.sides.items() if side.players}
        return replace(
            battle,
            slots=tuple(replace(s, roller=known(s.roller), taken_by=known(s.taken_by)) for s in battle.slots),
            acted=tuple(filter(battle.find, battle.acted)),
            gifts=tuple(
                replace(gift, giver=known(gift.giver))
                for gift in battle.gifts
                if gift.side in ours or battle.find(gift.giver)
            ),
        )

    def scan(self, battle: Fight, ship: Craft) -> Scan:
        if not (scans := ship.having("scanned")):
            return Scan()
        read = any(effect.amount >= _DAMAGE_READ for effect in scans)
        tracks = (
            ("Hull", f"{ship.hull_trauma} trauma, ", ship.hull_threshold),
            ("Systems", f"{ship.system_strain} strain, ", ship.strain_threshold),
        )
        rows = [Row(name, f"{used * read}threshold {most}") for name, used, most in tracks]
        rows += [Row(weapon.name, f"dmg {weapon.damage} · {weapon.range}") for weapon in ship.model.weapons]
        return Scan(rows, read)

    def prompt(self, battle: Fight, prompt: Prompt, strangers: Collection[str], *, theirs: bool) -> Prompt:
        lines = [line.replace(_ONLY_UNSEEN, "") for line in prompt.lines]
        for key in (key for key in strangers if lines and key in battle.ships):
            name = battle.ships[key].name
            harm = re.compile(rf"(The barrage deals )?\d+ [\w ]*?to {re.escape(name)}\.")
            lines = [f"{name} is hit." if harm.fullmatch(line) else line for line in lines]
        if theirs:
            ours = [ship.name for key, ship in battle.ships.items() if key not in strangers]
            lines = [
                one
                for one in lines
                if not re.search(r"\d", one) or one.endswith(tuple(map("to {}.".format, ours)))
            ]
        return prompt._replace(
            text="" if _SUMS.search(prompt.text) else prompt.text,
            rows=() if theirs else tuple(row for row in prompt.rows if not _THEIR_SHEET.match(row.source)),
            figures=prompt.figures[:1],
            spread=(),
            lines=tuple(lines),
        )

    def offer(self, battle: Fight, offer: Offer, strangers: Collection[str]) -> Offer:
        shot = offer.command
        if isinstance(shot, Attack) and shot.zone and shot.target in strangers:
            zone = shot.zone.capitalize()
            return offer._replace(label=re.sub(rf"^{zone} \d+$", zone, offer.label))
        return offer

    def event(self, event: Event, roles: Collection[str]) -> Event:
        what = event.data.get("what")
        if event.kind == "spent" and isinstance(what, str):
            return replace(event, data={**event.data, "what": what.replace(_ONLY_UNSEEN, "")})
        return event


SECRECY = NarrativeSecrecy()
