"""Draws the whole page for a session, and remembers what the page already has."""

from typing import Any

from .copilot.panel import copilot_panel
from .cues import Cueing, cues
from .markup import fragment, h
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
_OF_THE_PAST = ("status", "controls", "tools", "ship", "objectives", "contacts")
"""The regions that a replay keeps."""
_MOST_SPOKEN = 8
_UNSENT = object()


class Painter:
    def __init__(self) -> None:
        self._view: View | None = None
        self._log, self._past_log = Log(), Log()
        self._cueing = Cueing()
        self._sent: dict[str, Any] = {}

    def view(self, session: Session) -> View:
        if self._view is None or not self._view.is_current(session):
            earlier, self._view = self._view, View(session)
            if earlier:
                self._view.inherit(earlier)
        return self._view

    def battle(self, session: Session) -> dict[str, Any]:
        if session.replay:
            return self._replay(session)
        view = self.view(session)
        _follow_turn(view)
        regions = {name: present(view) for name, present in _REGIONS.items()} | {"replay": fragment()}
        fresh = self._cueing.fresh(view)
        return {
            **({} if fresh is None else {"cues": fresh}),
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

    def _replay(self, session: Session) -> dict[str, Any]:
        from .replay.panel import past_scene, past_spotlight, replay_panel

        reel, log = session.replay, self._past_log
        if reel.session.viewer != session.viewer:
            reel.show_to(session.viewer)
        view, stepped, reel.stepped = reel.view(), reel.stepped, None
        _follow_turn(view)
        regions = {name: present(view) if name in _OF_THE_PAST else "" for name, present in _REGIONS.items()}
        regions["spoken"] = h(
            "div", log.latest(view, view.session.news, _MOST_SPOKEN), id=f"past-{reel.place}"
        )
        return {
            **({} if stepped is None else {"cues": cues(view) if stepped else []}),
            "screen": "battle",
            "battle": session.id,
            "regions": regions
            | {"log": log.recent(view), "news": log.news(view), "replay": replay_panel(reel)},
            "scene": past_scene(view),
            "overlay": None,
            "spotlight": {"squares": past_spotlight(view)},
            "tracking": False,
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
