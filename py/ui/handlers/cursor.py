"""The map cursor's keys. Each ends as the click or the drag that a mouse would have made."""

from collections.abc import Callable

from ...map.squares import Square
from ..cursor import furthest, is_aiming, middle_of, opening, shown, square_of, steered, under
from ..editor.state import DRAG_TOOLS
from ..scene import places_freely
from ..session import Cursor, Measuring, Message, Moving
from ..view import View
from . import board
from .offers import take

LONG_STEP = 5


def _cursor(view: View) -> Cursor:
    """The cursor, which comes on at the selected ship."""
    session, bounds = view.session, view.battle.map.bounds
    if cursor := shown(session):
        return cursor
    at = square_of(view.selected.rect.centre if view.selected else bounds.centre)
    session.cursor = Cursor(at, passing=is_aiming(session))
    return session.cursor


def _toggle(view: View, message: Message) -> None:
    if shown(view.session):
        view.session.cursor = None
        view.session.edit(box=None)
    else:
        _steer(view, message)


def _steer(view: View, message: Message) -> None:
    """Without `by`, it only shows the cursor."""
    session, cursor, mode = view.session, _cursor(view), view.session.mode
    (dx, dy), steps = message.get("by", (0, 0)), LONG_STEP if message.get("far") else 1
    if isinstance(mode, Moving):
        pointer = session.pointer or opening(view.turn_battle, mode)
        for _ in range(steps if session.pointer and (dx or dy) else 0):
            pointer = steered(view.turn_battle, mode, pointer, (dx, dy))
        session.pointer = pointer
        _put(view, cursor._replace(held=None, ship=""), square_of(pointer))
        return
    if isinstance(mode, Measuring) and not (mode.ends and cursor.held):
        cursor = cursor._replace(held=cursor.at, ship="")
    _put(view, cursor, (cursor.at[0] + dx * steps, cursor.at[1] + dy * steps))


def _put(view: View, cursor: Cursor, at: Square) -> None:
    bounds = view.battle.map.bounds
    cursor = cursor._replace(at=(max(0, min(at[0], bounds.w - 1)), max(0, min(at[1], bounds.h - 1))))
    view.session.cursor = cursor
    if cursor.held:
        board.point(view, _dragged(cursor, cursor.held, "move"))


def _dragged(cursor: Cursor, start: Square, phase: str, *, shift: bool = False) -> Message:
    ends = {"from": middle_of(start), "to": middle_of(cursor.at)}
    return {"do": "drag", "phase": phase, "ship": cursor.ship or None, "shift": shift, **ends}


def _press(view: View, message: Message) -> None:
    """Enter is a click. With `grab`, Space takes hold of what a drag would, or else selects."""
    session, cursor, shift = view.session, _cursor(view), bool(message.get("shift"))
    mode, there, grab = session.mode, under(view, cursor.at), message.get("grab")
    ship, (x, y) = there["ship"], middle_of(cursor.at)
    if isinstance(mode, Moving):
        board.fly(view, mode, session.pointer or (x, y), waypoint=shift or bool(grab) or mode.plotting)
    elif isinstance(mode, Measuring):
        _put(view, cursor._replace(held=cursor.at), cursor.at)
    elif cursor.held:
        session.cursor = cursor._replace(held=None, ship="")
        board.drag(view, _dragged(cursor, cursor.held, "end", shift=shift))
    elif session.tool in DRAG_TOOLS:
        _put(view, cursor._replace(held=cursor.at), cursor.at)
    elif grab and ship and places_freely(view):
        session.cursor = cursor._replace(held=cursor.at, ship=ship)
        board.drag(view, _dragged(session.cursor, cursor.at, "start"))
    elif grab and ship == view.order.ship and view.move_offer:
        take(session, view.move_offer, "turn")
    else:
        button = "context" if grab and not session.tool else "main"
        board.click(view, {"x": x, "y": y, "shift": shift, "button": button, **there})


def _back(view: View, _message: Message) -> None:
    """Let go of what the cursor holds, or else put the cursor away."""
    session, cursor = view.session, _cursor(view)
    session.cursor = cursor._replace(at=cursor.held, held=None, ship="") if cursor.held else None
    session.edit(box=None)


def _cycle(view: View, message: Message) -> None:
    """Go to the next ship: with the ghost, with the cursor, or else with the selection."""
    session, cursor, mode = view.session, shown(view.session), view.session.mode
    ships = [ship for ship in view.drawn if ship.status != "destroyed"]
    now = session.selected
    if isinstance(mode, Moving):
        mover = mode.command.allowance(view.turn_battle).ship
        ships = [ship for ship in ships if ship.on_map and ship.id != mover.id]
        ships.sort(key=lambda ship: (ship.side == mover.side, view.battle.distance(mover, ship)))
        now = cursor.visited if cursor else ""
    elif cursor:
        now = cursor.visited or now
    if not ships:
        return
    ids, by = [ship.id for ship in ships], -1 if message.get("back") else 1
    ship = ships[(ids.index(now) + by) % len(ids) if now in ids else min(by, 0)]
    if isinstance(mode, Moving):
        session.pointer = furthest(view.turn_battle, mode, ship.rect.centre)
        _put(view, _cursor(view)._replace(visited=ship.id), square_of(session.pointer))
    elif cursor:
        _put(view, cursor._replace(visited=ship.id), square_of(ship.rect.centre))
    else:
        session.select([ship.id])


MESSAGES: dict[str, Callable[[View, Message], None]] = {
    "cursor": _toggle,
    "steer": _steer,
    "press": _press,
    "let_go": _back,
    "cycle": _cycle,
}
