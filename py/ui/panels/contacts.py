"""The objectives, and the other ships as the selected one sees them."""

from ...engine.objectives import standing
from ...engine.ships import Ship
from ..markup import Html, button, fragment, h
from ..overlay import both_bands
from ..view import View

NEAREST = 10


def objectives(view: View) -> Html:
    battle = view.battle
    rows = [
        h(
            "div.objective",
            h("span.mark", now.text, kind=f"side-{view.side(now.side)}"),
            h("span.detail", now.progress if now.state == "open" else now.state, kind=now.state),
            tip=f"For {battle.sides[now.side].name}: {now.progress}.",
        )
        for now in (standing(battle, objective) for objective in battle.objectives)
    ]
    return fragment(rows and h("h3", "Objectives"), rows)


def contacts(view: View) -> Html:
    ship, battle = view.selected, view.battle
    if ship is None or len(battle.ships) == 1:
        return fragment()
    others = [other for other in battle.ships.values() if other.id != ship.id]
    others.sort(key=lambda other: (not other.on_map, battle.distance(ship, other)))
    everyone = "contacts" in view.session.flipped
    label = "Show the nearest" if everyone else f"Show all {len(others)}"
    return fragment(
        h("h3", "Contacts", h("span", "squares · your band / theirs")),
        (_contact(view, ship, other) for other in (others if everyone else others[:NEAREST])),
        len(others) > NEAREST and button(label, {"do": "flip", "name": "contacts"}, kind="small"),
    )


def _contact(view: View, ship: Ship, other: Ship) -> Html:
    battle, tip, marks = view.battle, "", None
    detail = f"arrives in round {other.arrives}" if other.status == "reserve" else str(other.status)
    if ship.on_map and other.on_map:
        ours, theirs = view.rules.contact(battle, ship, other), view.rules.contact(battle, other, ship)
        hostile = ship.side != other.side
        detail = f"{ours.distance} · {both_bands(ours.band, theirs.band)}"
        sentences = (
            f"{(ours.band or 'out of range').capitalize()} for {ship.name} ({', '.join(ours.arcs)}).",
            f"{(theirs.band or 'out of range').capitalize()} for {other.name} ({', '.join(theirs.arcs)}).",
            f"{ship.name} can fire on it." if hostile and ours.can_fire else "",
            f"It can fire on {ship.name}." if hostile and theirs.can_fire else "",
            "" if ours.sensed else f"It is beyond {ship.name}'s sensors.",
        )
        tip = " ".join(filter(None, sentences))
        marks = hostile and [
            not ours.sensed and h("i.unsensed", role="img", aria_label="beyond sensors"),
            ours.can_fire and h("i.sights"),
            theirs.can_fire and h("i.threat", "!"),
        ]
    craft = view.rules.token(battle, other).craft
    name = [other.name, craft > 1 and f" ×{craft}", other.hidden and " (hidden)"]
    return button(
        [h("span.mark", name, kind=f"side-{view.side(other.side)}"), h("span.detail", marks, detail)],
        {"do": "select", "ship": other.id},
        kind="bare contact" if other.on_map else "bare contact away",
        tip=tip,
    )
