"""Messages that change what is shown, and never the battle."""

from collections.abc import Callable

from ..session import LOG_LINES, Menu, Message, Moving
from ..view import View

_LAYERS = ("keys", "gm")


def _back(view: View, _message: Message) -> None:
    """Leave the innermost thing that is open."""
    session, mode = view.session, view.session.mode
    if isinstance(mode, Menu):
        session.mode = mode.parent
    elif isinstance(mode, Moving) and mode.waypoints:
        session.mode = mode._replace(waypoints=mode.waypoints[:-1])
    elif mode:
        session.mode = None
    elif session.editing:
        session.editing = None
    elif session.tool:
        session.edit(tool="", box=None)
    elif session.gm_mode and session.editor.picked:
        session.edit(picked=())
    elif len(session.selection) > 1:
        session.group = ()
    elif session.stage:
        session.stage = None
    elif layer := next((name for name in _LAYERS if name in session.flipped), None):
        session.flip(layer)


def _cancel(view: View, _message: Message) -> None:
    view.session.mode = view.session.stage = None


def _close(view: View, _message: Message) -> None:
    view.session.editing = None


def _flip(view: View, message: Message) -> None:
    view.session.flip(message["name"])
    if message["name"] in _LAYERS:
        view.session.editing = None


def _focus(view: View, message: Message) -> None:
    session = view.session
    session.focus = "" if session.focus == message["focus"] else message["focus"]


def _earlier(view: View, _message: Message) -> None:
    view.session.log_lines += 4 * LOG_LINES


MESSAGES: dict[str, Callable[[View, Message], None]] = {
    "back": _back,
    "cancel": _cancel,
    "close": _close,
    "flip": _flip,
    "focus": _focus,
    "earlier": _earlier,
}
