"""The GM's edits."""

from collections.abc import Callable

from ...engine.data.paths import look_up
from ...engine.gm import Set
from ..forms.answers import blank, new_id
from ..session import Editing, Message
from ..view import View


def _edit(view: View, message: Message) -> None:
    view.session.editing = Editing(message["title"], tuple(message["path"]))


def _set(view: View, message: Message) -> None:
    view.session.run(Set(path=tuple(message["path"]), value=message["value"]))


def _add(view: View, message: Message) -> None:
    """Give a list, a mapping or an empty optional a new entry, and unfold it."""
    session, path = view.session, tuple(message["path"])
    shape, entries = look_up(session.battle, path)
    item = shape.items[-1]
    value = blank(item, session.battle)
    if shape.kind == "map":
        if not message["value"]:
            return
        path, value = (*path, message["value"]), max(value, 1) if item.kind == "int" else value
    elif shape.kind != "optional":
        if isinstance(value, dict) and "id" in value:
            value["id"] = new_id(path[-1], entries)
        path = (*path, value["id"] if shape.kind == "keyed" else str(len(entries)))
    session.run(Set(path=path, value=value))
    session.flipped |= {"/".join(path)}


MESSAGES: dict[str, Callable[[View, Message], None]] = {"edit": _edit, "set": _set, "add": _add}
