"""A ship's card and its token: every number, with where it comes from."""

from ..bands import Band, band_limits
from ..commands import Card, Offer, Row, Section
from ..events import plural
from ..gm import Set
from ..views import Figure, Link, Token, Track
from .components import COMPONENTS, Fitting
from .crew import SKILLS, TALENTS, Crew
from .critical_table import entry_of
from .dogfight import held_dice
from .effects import SCOPES, Effect, Kind
from .fight import Fight, Seat
from .glyphs import change_text
from .gunnery import ammo_left, weapon_state
from .model import QUALITIES, UNRATED
from .pools import DIFFICULTIES
from .ranges import limits_of, move_of, sensor_sweeps
from .sheet import Craft
from .timing import lasting

_MEANINGS: dict[Kind, tuple[str, str]] = {
    "evading": ("Harder to hit, and its own shots are harder too.", "evasive-maneuvers"),
    "on_target": ("Its shots are better, and so are shots at it.", "stay-on-target"),
    "advantage": ("Its gunners pick the zone on that ship.", "gain-the-advantage"),
    "aim": ("Boost dice on the next attack. Any other maneuver or action spoils it.", "maneuvers"),
    "aim_part": ("The next hit may disable a component in place of its damage.", "maneuvers"),
    "immobilized": ("No maneuvers.", "conditions"),
    "staggered": ("No actions.", "conditions"),
    "defense": ("A change to defense in one zone.", "crew-actions"),
    "top_speed": ("A change to top speed.", "talents"),
    "off_course": ("The pilot has no maneuvers, and must regain control.", "critical-hits"),
    "fire": ("The rounds of work that it takes to put out.", "critical-hits"),
    "air": ("The rounds until the air is gone.", "critical-hits"),
    "breaking_up": ("It is destroyed when this runs out.", "critical-hits"),
    "tractor": ("It can't move until its pilot breaks free.", "weapon-qualities"),
    "blanket": ("Small craft that attack these arcs have their difficulty upgraded.", "big-ships"),
    "jammed": ("Using comms takes a Computers check of this difficulty.", "crew-actions"),
    "scanning": ("Sensors see one band further in this arc.", "sensors"),
    "scanned": ("The enemy knows its weapons and thresholds.", "crew-actions"),
    "course": ("Fewer setback dice from terrain.", "crew-actions"),
    "sure_footed": ("No terrain checks.", "terrain"),
    "punishing": ("Each of its hits adds 1 system strain.", "crew-actions"),
    "eluding": ("That ship can't attack this one.", "talents"),
    "landed": ("It lifts off when it speeds up.", "maneuvers"),
}
_CHIPS: dict[Kind, str] = {
    "tractor": "HELD",
    "fire": "FIRE",
    "off_course": "SPIN",
    "breaking_up": "DOOMED",
    "aim": "AIM",
}
_BAD: tuple[Kind, ...] = (*_CHIPS, "component", "air", "jammed", "immobilized", "staggered")


def token(fight: Fight, ship: Craft) -> Token:
    chips = [
        f"{letters}{'' if fight.printed else held_dice(ship, kind)}"
        for kind, letters in _STANCES
        if ship.having(kind)
    ]
    chips += dict.fromkeys(_CHIPS[effect.kind] for effect in ship.effects if effect.kind in _CHIPS)
    if ship.criticals:
        chips.append(f"CRIT {len(ship.criticals)}")
    health, strain = (
        _left(ship.hull_trauma, ship.hull_threshold),
        _left(ship.system_strain, ship.strain_threshold),
    )
    return Token(ship.members, health, strain, tuple(chips) if ship.on_map else ())


_STANCES: tuple[tuple[Kind, str], ...] = (("evading", "EV"), ("on_target", "ST"))


def _left(used: int, threshold: int) -> float:
    return max(1 - used / threshold, 0) if threshold else float(not used)


def links(fight: Fight) -> list[Link]:
    found = []
    for ship in fight.on_map():
        for effect in ship.effects:
            if effect.kind == "advantage" and effect.target in fight.ships:
                found.append(Link(ship.id, effect.target, "advantage", "advantage"))
            elif effect.kind == "tractor" and effect.target in fight.ships:
                found.append(Link(effect.target, ship.id, "tractor", "tractor"))
    return found


def card(fight: Fight, ship: Craft) -> Card:
    flown = (
        f"flown by {ship.pilot.name}"
        if ship.pilot and ship.pilot.name != "Pilot" and not ship.is_person
        else ""
    )
    flight = f"{ship.members} of {ship.count} left" if ship.count > 1 else ""
    state = (
        f"arrives in round {ship.arrives}"
        if ship.status == "reserve"
        else ship.status * (ship.status != "active")
    )
    subtitle = " · ".join(
        filter(None, (ship.model.name, fight.sides[ship.side].name, flight or flown, state))
    )
    sections = (
        Section("Critical hits", tuple(_critical_rows(ship))),
        Section("Weapons", tuple(_weapon_row(fight, ship, i) for i in range(len(ship.model.weapons)))),
        Section(
            "Crew", tuple(_crew_row(fight, ship, i, crew) for i, crew in enumerate(ship.crew)), ship.is_flight
        ),
        Section("Bands and sensors", _distance_rows(fight, ship), folded=True),
    )
    badges = [_badge(fight, ship, index, effect) for index, effect in enumerate(ship.effects)]
    badges += [
        Row(
            f"{gift.name}: {change_text(gift.dice)}",
            "next ally's ship check",
            tone="good",
            rule="spending-the-symbols",
        )
        for gift in fight.gifts
        if gift.side == ship.side
    ]
    badges += [
        Row(
            f"{missile.weapon.name} inbound",
            f"end of round {missile.round}",
            tone="bad",
            rule="weapon-qualities",
        )
        for missile in fight.missiles
        if missile.target == ship.id
    ]
    rows = () if ship.is_person else (_defense_row(ship),)
    return Card(
        subtitle,
        _figures(fight, ship),
        _tracks(ship),
        rows,
        tuple(badges),
        tuple(s for s in sections if s.rows),
    )


def _figures(fight: Fight, ship: Craft) -> tuple[Figure, ...]:
    here, size = ("ships", ship.id), ship.footprint
    move = f"A move covers {plural(move_of(fight, ship), 'square')}: speed {ship.speed} × 3 × BSM {ship.model.speed_multiplier}"
    move += (
        " / 100" * (fight.map.scale == "planetary") + ", with the pilot's ranks" * fight.options.skill_bonuses
    )
    return (
        Figure(
            str(ship.silhouette),
            "silhouette",
            f"Bands are this × 1, 3, 6, 12 and 20. On this map it takes {size.length} × {size.width} squares.",
            path=(*here, "model", "silhouette"),
        ),
        Figure(f"{ship.speed} / {ship.top_speed}", "speed", f"{move}.", path=(*here, "speed")),
        Figure(
            f"{ship.handling:+}" if ship.handling else "0",
            "handling",
            "A boost on Piloting for each point above 0, or a setback for each below.",
            path=(*here, "model", "handling"),
        ),
        Figure(
            str(ship.armor),
            "soak" if ship.is_person else "armor",
            "Taken off the damage of each hit.",
            path=(*here, "model", "armor"),
        ),
    )


def _tracks(ship: Craft) -> tuple[Track, ...]:
    here, noun = ("ships", ship.id), "wounds" if ship.is_person else "trauma"
    past = "Past the threshold it is out of the fight; equal is not enough."
    if ship.is_flight:
        past = f"One falls each time the total passes another {ship.model.hull}. Strain counts too."
    text = f"{ship.hull_trauma} {noun}, threshold {ship.hull_threshold}"
    hull = Track(
        "Wounds" if ship.is_person else "Hull",
        ship.hull_trauma,
        ship.hull_threshold,
        text,
        "hull",
        past,
        (*here, "hull_trauma"),
    )
    if ship.is_flight or ship.is_person:
        return (hull,)
    text = f"{ship.system_strain} strain, threshold {ship.strain_threshold}"
    past = "Past the threshold, engines, weapons and shields shut off."
    return hull, Track(
        "Systems", ship.system_strain, ship.strain_threshold, text, "strain", past, (*here, "system_strain")
    )


def _defense_row(ship: Craft) -> Row:
    built = ", ".join(f"{zone} {ship.model.defense.at(zone)}" for zone in ship.zones)
    return Row(
        "Defense",
        " · ".join(f"{zone} {ship.defense(zone)}" for zone in ship.zones),
        f"Setback dice on attacks that hit each zone, at most 4. As built: {built}.",
        path=("ships", ship.id, "model", "defense"),
        rule="attacks",
    )


def _badge(fight: Fight, ship: Craft, index: int, effect: Effect) -> Row:
    label, (meaning, rule) = effect.name, _MEANINGS.get(effect.kind, ("", "conditions"))
    if effect.kind in ("evading", "on_target"):
        label += "" if fight.printed else f" {held_dice(ship, effect.kind)}"
    elif effect.kind == "advantage":
        label += f" over {fight.ships[effect.target].name}" if effect.target in fight.ships else ""
        label += f", {plural(effect.amount, 'upgrade')}" * bool(effect.amount and not fight.printed)
    elif effect.kind == "dice":
        label, meaning = (
            ": ".join(filter(None, (label, change_text(effect.dice)))),
            f"On {SCOPES[effect.applies]}.",
        )
    elif effect.part:
        meaning, rule = COMPONENTS[effect.part].while_off, "components"
    elif effect.kind != "scanned":
        amount = f"{effect.amount:+}" if effect.kind in ("defense", "top_speed") else str(effect.amount or "")
        label = " ".join(filter(None, (label, amount, ", ".join(effect.zones))))
    holder = next((crew.name for crew in ship.crew if crew.id == effect.holder and len(ship.crew) > 1), "")
    end = Offer("End", Set(path=("ships", ship.id, "effects", str(index))), help="The GM ends it now.")
    harmful = effect.kind in _BAD and effect.kind != "aim"
    label = f"{holder}: {label}" if holder else label
    return Row(
        label, lasting(fight, ship, effect), meaning, "bad" if harmful else "plain", offers=(end,), rule=rule
    )


def _critical_rows(ship: Craft) -> list[Row]:
    rows = []
    for index, critical in enumerate(ship.criticals):
        entry = entry_of(critical.kind)
        part = f": {Fitting(critical.part, critical.weapon).name(ship)}" if critical.part else ""
        clear = Offer(
            "Clear", Set(path=("ships", ship.id, "criticals", str(index))), help="The GM removes it."
        )
        text = f"{COMPONENTS[critical.part].while_off if critical.part else entry.text} Later criticals are at +10."
        rows.append(
            Row(
                entry.name + part,
                DIFFICULTIES[entry.severity],
                text,
                "bad",
                offers=(clear,),
                rule="critical-hits",
            )
        )
    return rows


def _weapon_row(fight: Fight, ship: Craft, index: int) -> Row:
    weapon, ammo, state = ship.model.weapons[index], ammo_left(ship, index), weapon_state(fight, ship, index)
    arcs = "all arcs" if len(weapon.covers) == 4 else "/".join(weapon.covers)
    qualities = [
        QUALITIES.get(key, key) + f" {rating}" * (key not in UNRATED)
        for key, rating in weapon.qualities.items()
        if rating
    ]
    label = f"{weapon.count} × " * (weapon.count > 1) + weapon.name + f" ({ammo})" * (ammo is not None)
    numbers = f"dmg {weapon.damage} · crit {weapon.critical or '–'} · {weapon.range} · {arcs}"
    about = [numbers, ", ".join(qualities), "Personal scale" * ship.is_personal(weapon)]
    return Row(
        label,
        state or numbers,
        ". ".join(filter(None, about)) + ".",
        "muted" if state else "plain",
        f"weapon:{index}",
    )


def _crew_row(fight: Fight, ship: Craft, index: int, crew: Crew) -> Row:
    key = Seat(ship, crew).key
    turn = "acting" if fight.turns and fight.turns[-1].who == key else "acted" if key in fight.acted else ""
    state = "escaped" if crew.escaped else turn if ship.can_act(crew) else "out"
    hurt = [f"strain {crew.strain}/{crew.strain_threshold}"] * (not ship.is_flight)
    hurt += [f"wounds {crew.wounds}/{crew.wound_threshold}"] * bool(crew.wounds)
    skills = [f"{name.title()} {ship.ranks(crew, name)}" for name in SKILLS if name in crew.skills]
    talents = [f"{TALENTS.get(name, name)} {ranks}" for name, ranks in crew.talents.items() if ranks]
    guns = [ship.model.weapons[i].name for i in crew.weapons if i < len(ship.model.weapons)]
    about = ", ".join([f"Agility {crew.characteristics.agility}", *skills, *talents])
    return Row(
        crew.name,
        " · ".join(filter(None, (crew.stations[0] if crew.stations else "", *hurt, state))),
        f"{', '.join([*crew.stations, *guns]).capitalize()}. {about}.",
        "muted" if state in ("acted", "out", "escaped") else "plain",
        path=("ships", ship.id, "crew", str(index)),
    )


def _distance_rows(fight: Fight, ship: Craft) -> tuple[Row, ...]:
    def listed(limits: dict[Band, int]) -> str:
        return " · ".join(map(str, limits.values()))

    bands = "The last square of close, short, medium, long and extreme."
    passive = sensor_sweeps(fight, ship, at_vehicle=True)[0]
    rows = [
        Row(
            "Bands", listed(limits_of(fight, ship, at_vehicle=True)), bands, focus="bands", rule="range-bands"
        ),
        Row(
            "Sensors",
            f"{ship.model.sensor_range} · {passive}",
            "Passive, all round.",
            focus="sensors",
            rule="sensors",
        ),
    ]
    bsm = ship.model.speed_multiplier
    personal = (
        f"move {move_of(fight, ship, scale='character')} · {listed(band_limits(ship.silhouette, bsm=bsm))}"
    )
    help_text = f"Planetary figures × BSM {bsm}. {bands}"
    focus = "bands:people" * (fight.map.scale == "character")
    return (*rows, Row("Character scale", personal, help_text, focus=focus, rule="character-scale"))
