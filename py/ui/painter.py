"""Draws the whole page for a session, and remembers what the page already has."""

from typing import Any

from .copilot.panel import copilot_panel
from .cues import Cueing
from .overlay import overlay
from .panels.bar import action_bar
from .panels.card import card
from .panels.choices import choice_list
from .panels.contacts import contacts, objectives
from .panels.log import Log
from .panels.notices import hint_box, map_tools
from .panels.sheet import sheet
from .panels.ship import ship_panel
from .panels.spoken import spoken
from .panels.top import controls, status
from .scene import scene, spotlight
from .session import Moving, Session
from .view import View

_REGIONS = {
    "status": status,
    "controls": controls,
    "bar": action_bar,
    "menu": choice_list,
    "card": card,
    "sheet": sheet,
    "hint": hint_box,
    "tools": map_tools,
    "ship": ship_panel,
    "objectives": objectives,
    "contacts": contacts,
    "spoken": spoken,
    "copilot": copilot_panel,
}
_UNSENT = object()


class Painter:
    def __init__(self) -> None:
        self._view: View | None = None
        self._log = Log()
        self._cueing = Cueing()
        self._sent: dict[str, Any] = {}

    def view(self, session: Session) -> View:
        if self._view is None or not self._view.is_current(session):
            earlier, self._view = self._view, View(session)
            if earlier:
                self._view.inherit(earlier)
        return self._view

    def battle(self, session: Session) -> dict[str, Any]:
        view = self.view(session)
        _follow_turn(view)
        regions = {name: present(view) for name, present in _REGIONS.items()}
        cues = self._cueing.fresh(view)
        return {
            **({} if cues is None else {"cues": cues}),
            "screen": "battle",
            "battle": session.id,
            "title": view.battle.title,
            "regions": regions | {"log": self._log.recent(view), "news": self._log.news(view)},
            "scene": scene(view),
            "overlay": overlay(view),
            "spotlight": {
                "squares": spotlight(view),
                "panels": [bool(regions[key]) for key in ("card", "sheet")],
            },
            "tracking": isinstance(session.mode, Moving),
        }

    def changed(self, parts: dict[str, Any]) -> dict[str, Any]:
        """Those parts that differ from what was last sent under their names. Cues may repeat."""
        fresh = {name: part for name, part in parts.items() if self._sent.get(name, _UNSENT) != part}
        self._sent |= fresh
        self._sent.pop("cues", None)
        return fresh


def _follow_turn(view: View) -> None:
    """Select the acting ship when a turn starts, and some ship whenever none is selected."""
    session, order, battle = view.session, view.order, view.battle
    turn = (battle.round, order.ship, order.title)
    if turn != session.turn and order.ship:
        session.selected, session.focus = order.ship, ""
    session.turn = turn
    if view.selected is None:
        ships = sorted(battle.on_map(), key=lambda ship: not battle.sides[ship.side].players)
        session.selected, session.focus = order.ship or (ships[0].id if ships else ""), ""
