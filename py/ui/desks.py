"""Parts of the page that keep their own state, and load only when they are first used.

The message "shelf.search" goes to the desk that `shelf/desk.py` opens.
"""

from collections.abc import Mapping
from importlib import import_module
from typing import Any, Protocol

from .saves.keeper import Keeper
from .session import Message, Notice, Session
from .view import View

Reply = dict[str, Any]
DESKS = ("shelf", "pictures", "saves", "copilot", "balance", "replay", "printing")


class Host(Protocol):
    session: Session | None
    keeper: Keeper

    def view(self) -> View | None: ...

    def tell(self, notice: Notice | None) -> None: ...


class Desk(Protocol):
    def handle(self, message: Message) -> Reply | None:
        """What it returns is added to the reply."""

    def regions(self) -> Mapping[str, str]:
        """The HTML of its own elements, by id. It is asked after every message, so it has to be cheap."""


def open_desk(name: str, host: Host) -> Desk:
    package = DESKS[DESKS.index(name)]
    desk: Desk = import_module(f".{package}.desk", __package__).open_desk(host)
    return desk
