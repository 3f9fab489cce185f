"""The page's one entry point."""

import re
from binascii import a2b_base64
from collections.abc import Callable
from contextlib import suppress

from ..engine import limits
from ..engine.errors import RangebandError
from ..formats.files import holds_battle, read_bytes
from ..formats.save import save_text
from .autosave import Autosave, restored
from .desks import Desk, Reply, open_desk
from .handlers import board, editing, offers, panels
from .overlay import overlay
from .painter import Painter
from .panels.notices import notice_box
from .panels.start import start_screen
from .session import Message, Notice, Session
from .view import View

_IN_BATTLE = {**offers.MESSAGES, **board.MESSAGES, **editing.MESSAGES, **panels.MESSAGES}
_FAULT = "Something went wrong inside Rangeband. The battle is as it was before."


class App:
    """A message is `{"do": name, ...}`. A reply holds only what the page has to change:

    - `regions`: the new HTML of each element, by id;
    - `screen` and `battle`: "start" or "battle", and the id of the open battle;
    - `scene` and `overlay`, for the board, and `spotlight`: squares to bring into view;
    - `images`: data URLs by id, each sent once;
    - `tracking`: whether the board should report the pointer;
    - `store`: an autosave to write; `download`: a file for the user.
    """

    def __init__(self) -> None:
        self.session: Session | None = None
        self._painter = Painter()
        self._autosave = Autosave()
        self._notice: Notice | None = None
        """A notice that isn't about play, and stays until it is dismissed."""
        self._images: dict[str, str] = {}
        """Those that the page has."""
        self._desks: dict[str, Desk] = {}
        self._messages: dict[str, Callable[[Message], Reply | None]] = {
            "start": self._start,
            "admit": self._admit,
            "new": self._new,
            "open": self._open,
            "resume": self._resume,
            "resave": self._resave,
            "problem": self._problem,
            "dismiss": self._dismiss,
        }

    def handle(self, message: Message) -> Reply:
        """Never raises. If anything goes wrong, the battle stays as it was and the reply says why."""
        put_back = self._snapshot()
        try:
            if self.session and board.only_points(message):
                view = self._painter.view(self.session)
                board.point(view, message)
                return self._painter.changed({"overlay": overlay(view)})
            if message["do"] == "save":  # It must work even if the battle can't be drawn.
                return self._save()
            return self._painted(self._act(message))
        except RangebandError as error:
            put_back()
            self._notice = Notice(str(error), serious=True)
        except Exception as error:
            put_back()
            self._notice = Notice(_FAULT, _details(error), serious=True, offers_save=bool(self.session))
        with suppress(Exception):
            return self._painted({"failed": True})
        self._painter = Painter()
        return {"failed": True, "regions": {"notice": notice_box(self._notice)}}

    def _act(self, message: Message) -> Reply:
        name, session = message["do"], self.session
        if "." in name:
            return self._desk(name.partition(".")[0]).handle(message) or {}
        if name in self._messages:
            return self._messages[name](message) or {}
        if session is None:
            return {}
        session.notice, earlier = None, session.notice
        if name == "overrule":
            offers.overrule(session, earlier)
        else:
            with offers.refusals_shown(session):
                _IN_BATTLE[name](self._painter.view(session), message)
        return {}

    def _desk(self, name: str) -> Desk:
        if name not in self._desks:
            self._desks[name] = open_desk(name, self)
        return self._desks[name]

    def view(self) -> View | None:
        return self._painter.view(self.session) if self.session else None

    def tell(self, notice: Notice | None) -> None:
        self._notice = notice

    def _painted(self, reply: Reply) -> Reply:
        session = self.session
        parts = self._painter.battle(session) if session else {"screen": "start", "battle": None}
        regions = parts.pop("regions", {}) | reply.pop("regions", {})
        for desk in self._desks.values():
            regions |= desk.regions()
        regions["notice"] = notice_box((session and session.notice) or self._notice)
        if session and (write := self._autosave.write(session)):
            reply["store"] = write
        if session and (images := self._unsent_images(session)):
            reply["images"] = images
        return self._painter.changed(parts) | {"regions": self._painter.changed(regions)} | reply

    def _unsent_images(self, session: Session) -> dict[str, str]:
        fresh = {key: url for key, url in session.journal.images.items() if self._images.get(key) != url}
        self._images |= fresh
        return fresh

    def _snapshot(self) -> Callable[[], None]:
        session, autosave = self.session, self._autosave
        if session:
            journal, fields = session.journal, dict(vars(session))
            battle, cursor, undone = journal.battle, journal.cursor, journal.entries[journal.cursor :]

        def put_back() -> None:
            self.session, self._autosave = session, autosave
            if session:
                vars(session).update(fields)
                journal.battle, journal.cursor, journal.entries[cursor:] = battle, cursor, undone

        return put_back

    def _start(self, message: Message) -> Reply:
        self.session = None
        return {"regions": {"choices": start_screen(message["scenarios"], message["battles"])}}

    def _admit(self, message: Message) -> None:
        """Refuse a file by its size, before the page reads it."""
        if message["size"] > limits.SAVE_BYTES:
            most = limits.SAVE_BYTES // 1_000_000
            raise RangebandError(f"{message['name']}: the file is larger than the limit of {most} MB.")

    def _new(self, message: Message) -> None:
        from .editor.new import new_session

        self.session = new_session(message["id"], message["seed"], message["ruleset"])
        self._autosave, self._notice = Autosave(), None

    def _open(self, message: Message) -> Reply | None:
        name, data = message["name"], a2b_base64(message["bytes"])
        loaded = read_bytes(data, name, seed=message["seed"]) if holds_battle(data) else None
        if loaded is None or loaded.journal is None:
            return self._act({"do": "shelf.import", "name": name, "bytes": message["bytes"]})
        self.session, self._autosave = Session(message["id"], loaded.journal), Autosave()
        warned = Notice(f"{name} is open, with warnings.", tuple(loaded.warnings), serious=True)
        self._notice = warned if loaded.warnings else None
        return None

    def _resume(self, message: Message) -> None:
        self.session, self._autosave = restored(message["id"], message["stored"]), Autosave()
        self._autosave.caught_up(self.session)
        self._notice = None

    def _save(self) -> Reply:
        if not self.session:
            return {}
        journal = self.session.journal
        name = "-".join(re.findall(r"\w+", journal.battle.title.lower()))[:60] or "battle"
        return {"download": {"name": f"{name}-round-{journal.battle.round}.json", "text": save_text(journal)}}

    def _resave(self, message: Message) -> None:
        """Storage doesn't hold what we thought: write all of the battle, under a new or the same id."""
        if self.session and self.session.id == message["of"]:
            self.session.id, self._autosave = message["id"], Autosave()

    def _problem(self, message: Message) -> None:
        self._notice = Notice(message["text"], serious=True, offers_save=message.get("save", False))

    def _dismiss(self, _message: Message) -> None:
        if self.session and self.session.notice:
            self.session.notice = None
        else:
            self._notice = None


def _details(error: Exception) -> tuple[str, ...]:
    """What a bug report needs: the error, and where it was raised."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    place = f" ({trace.tb_frame.f_globals['__name__']}, line {trace.tb_lineno})" if trace else ""
    return (f"{type(error).__name__}: {error}{place}",)
