"""Opens the replay, and moves it. While it is open, the battle's own messages come here too."""

from collections.abc import Mapping

from ..desks import Host, Reply
from ..handlers import panels
from ..session import Message, Notice, Session
from .reel import Reel

_LOOKS = ("focus", "earlier")
"""Messages that only change what is shown."""


class ReplayDesk:
    def __init__(self, host: Host) -> None:
        self._host = host

    def handle(self, message: Message) -> Reply | None:
        if (session := self._host.session) is None:
            return None
        verb, reel = message["do"].removeprefix("replay."), session.replay
        session.notice = None
        if reel is None:
            if verb == "open":
                _open(session)
        elif verb in ("open", "back", "close"):
            session.replay = None
        elif verb == "continue":
            _continue(session, reel)
        elif verb in ("go", "step", "round", "play", "tick"):
            _move(reel, verb, message)
        elif not _look(reel, verb, message):
            session.notice = Notice("This is a replay. Leave it (Esc) to change the battle.")
        return {"cues": []} if reel and not session.replay else None

    def regions(self) -> Mapping[str, str]:
        return {}


def open_desk(host: Host) -> ReplayDesk:
    return ReplayDesk(host)


def _open(session: Session) -> None:
    reel = Reel(session)
    if reel.last:
        session.replay, session.mode = reel, None
    else:
        session.notice = Notice("There is nothing to replay yet.")


def _continue(session: Session, reel: Reel) -> None:
    """As so many undos would: Redo still leads back to the present."""
    journal, cursor = session.journal, reel.stops[reel.place]
    if cursor != journal.cursor:
        journal.battle, journal.cursor = reel.battle, cursor
        session.stage, session.editing, session.news = None, None, range(0)
        session.notice = Notice(
            "Play goes on from here. Until you do something new, Redo brings back the rest."
        )
    session.replay = None


def _move(reel: Reel, verb: str, message: Message) -> None:
    playing, reel.playing = reel.playing, False  # It stays paused if an entry is damaged.
    if verb == "go":
        reel.go_to(int(message["place"]))
    elif verb == "step":
        reel.go_to(reel.place + message["by"])
    elif verb == "round":
        reel.go_to(reel.round_beside(message["by"]))
    elif playing == (verb == "tick"):
        reel.go_to(reel.place + 1 if reel.place < reel.last else 0)
        reel.playing = reel.place < reel.last


def _look(reel: Reel, verb: str, message: Message) -> bool:
    """Whether the message only looks around, and so has been answered."""
    if verb in ("click", "select"):
        reel.session.select([message["ship"]] if message.get("ship") else [])
    elif verb in _LOOKS or (verb == "flip" and message["name"].startswith(("section:", "notes", "contacts"))):
        panels.MESSAGES[verb](reel.view(), message)
    else:
        return verb in ("hover", "drag", "copilot.tick")
    return True
