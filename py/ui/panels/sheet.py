"""The panel at the left of the map: a form, the list of keys, or the GM's tools."""

from typing import Any

from ...engine.data.paths import look_up
from ...engine.errors import BadDataError
from ...engine.views import Path
from ..forms.layouts import ask_form, edit_form
from ..markup import Child, Html, button, fragment, h, keycap
from ..session import Asking
from ..view import View
from .parts import offer_list

_KEYS = (
    ("Click a ship", "Attack it, give it the slot, or select it"),
    ("Right-click", "Select a ship"),
    ("Drag", "Pan the map, or move the acting ship"),
    ("Enter", "Roll, or take the first choice"),
    ("1 to 9", "Pick from a list"),
    ("Esc", "Go back"),
    ("R", "Rotate during a move"),
    ("Shift+click", "Add a waypoint"),
    ("M", "Ruler"),
    ("Z", "Fit all ships"),
    ("[ and ]", "Zoom"),
    ("Arrows", "Pan"),
    ("D", "Dice"),
    ("`", "GM tools"),
    ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
    ("Ctrl+S", "Save to a file"),
)


def sheet(view: View) -> Html:
    session, mode = view.session, view.session.mode
    if isinstance(mode, Asking) and mode.source != "step":
        return _panel(mode.offer.label, ask_form(view.battle, mode.offer), {"do": "back"})
    if (editing := session.editing) and _exists(view, editing.path):
        return _panel(editing.title, edit_form(view, editing.path, editing.title), {"do": "close"})
    if "keys" in session.flipped:
        keys = h("dl.keys", ((h("dt", key), h("dd", does)) for key, does in _KEYS))
        note = h("p.muted", "Each action's key is on its button.")
        return _panel("Keys", [keys, note], {"do": "flip", "name": "keys"})
    if session.gm_mode:
        return _panel("GM tools", _tools(view), {"do": "flip", "name": "gm"}, "narrow")
    return fragment()


def _exists(view: View, path: Path) -> bool:
    try:
        shape, value = look_up(view.battle, path)
    except BadDataError:
        return False
    return value is not None or shape.kind in ("optional", "int")


def _panel(title: str, body: Child, close: dict[str, Any], kind: str = "") -> Html:
    head = h("header", h("h2", title), button("×", close, kind="icon", aria_label="Close"))
    return h("section.panel", head, h("div.body", body), role="dialog", aria_label=title, kind=kind)


def _tools(view: View) -> Child:
    ship, watched = view.selected, view.session.viewer == "players"
    return [
        h("p.muted", "Drag any ship to place it. Click a figure to set it."),
        ship is not None
        and [
            h("h3", ship.name),
            button("Edit ship", {"do": "edit", "path": ("ships", ship.id), "title": ship.name}, kind="line"),
            button([h("span.label", "Rotate"), keycap("r")], {"do": "rotate"}, key="r", kind="line"),
            offer_list(view, "ship-tools", enumerate(view.offers("ship-tools"))),
        ],
        h("h3", "Battle"),
        button("Battle options", {"do": "edit", "path": (), "title": "Battle options"}, kind="line"),
        button(
            "Players' view",
            {"do": "viewer"},
            kind="line",
            aria_pressed=watched,
            tip="Show only what the players may know.",
        ),
        offer_list(view, "tools", enumerate(view.offers("tools"))),
    ]
