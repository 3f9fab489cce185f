"""The panel at the left of the map: a form, the list of keys, or the GM's tools."""

from typing import Any

from ...engine.data.paths import look_up
from ...engine.errors import BadDataError
from ...engine.views import Path
from ..editor.panel import editor_panel
from ..forms.editing import edit_form_for
from ..forms.layouts import ask_form
from ..markup import Child, Html, button, fragment, h
from ..session import Asking
from ..view import View

_KEYS = (
    ("Click a ship", "Attack it, give it the slot, or select it"),
    ("Right-click", "Select a ship"),
    ("Drag", "Pan the map, or move the acting ship"),
    ("Enter", "Roll, or take the first choice"),
    ("1 to 9", "Pick from a list"),
    ("Esc", "Go back"),
    ("R", "Rotate during a move"),
    ("Shift+click", "Add a waypoint, or a ship to the selection"),
    ("M", "Ruler"),
    ("Z", "Fit all ships"),
    ("[ and ]", "Zoom"),
    ("Arrows", "Pan"),
    ("D", "Dice"),
    ("`", "GM tools"),
    ("X, Ctrl+A", "In GM tools: select by box, select all"),
    ("Ctrl+D, O, Delete", "In GM tools: duplicate, hide, delete"),
    ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
    ("Ctrl+S", "Save to a file"),
)


def sheet(view: View) -> Html:
    session, mode = view.session, view.session.mode
    if isinstance(mode, Asking) and mode.source != "step":
        return _panel(mode.offer.label, ask_form(view.battle, mode.offer), {"do": "back"})
    if (editing := session.editing) and _exists(view, editing.path):
        form = edit_form_for(view.battle, editing.path, editing.title, session.flipped)
        return _panel(editing.title, form, {"do": "close"})
    if "keys" in session.flipped:
        keys = h("dl.keys", ((h("dt", key), h("dd", does)) for key, does in _KEYS))
        note = h("p.muted", "Each action's key is on its button.")
        return _panel("Keys", [keys, note], {"do": "flip", "name": "keys"})
    return editor_panel(view) if session.gm_mode else fragment()


def _exists(view: View, path: Path) -> bool:
    try:
        shape, value = look_up(view.battle, path)
    except BadDataError:
        return False
    return value is not None or shape.kind in ("optional", "int")


def _panel(title: str, body: Child, close: dict[str, Any]) -> Html:
    head = h("header", h("h2", title), button("×", close, kind="icon", aria_label="Close"))
    return h("section.panel", head, h("div.body", body), role="dialog", aria_label=title)
