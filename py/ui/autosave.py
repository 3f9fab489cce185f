"""A session as small parts for the browser's storage, of which a command rewrites only a few."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..engine.battle import Battle
from ..engine.data.writer import to_data
from ..engine.errors import RangebandError
from ..engine.flow import read_command
from ..engine.journal import Entry
from ..engine.ships import Ship
from ..formats.files import read_data
from ..formats.save import save_data
from .session import Session
from .stage import restaged

Data = dict[str, Any]


class Autosave:
    """Remembers what storage holds of one session. A new one takes it to hold nothing."""

    def __init__(self) -> None:
        self._entries: list[Entry] = []
        self._ships: Mapping[str, Ship] = {}
        self._battle: Battle | None = None
        self._place: object = None

    def caught_up(self, session: Session) -> None:
        """Take it that storage holds the session as it is."""
        journal, kept = session.journal, self._kept(session)
        self._entries[kept:] = journal.entries[kept:]
        self._battle, self._ships = journal.battle, journal.battle.ships
        self._place = (journal.cursor, session.staged)

    def write(self, session: Session) -> Data | None:
        """What to store in one transaction, if anything. With `start`, it replaces all earlier parts."""
        journal, battle, kept = session.journal, session.journal.battle, self._kept(session)
        same_entries = kept == len(self._entries) == len(journal.entries)
        if battle is self._battle and same_entries and self._place == (journal.cursor, session.staged):
            return None
        write: Data = {
            "id": session.id,
            "first": kept,
            "entries": journal.entries[kept:],
            "ships": [
                *([key, to_data(s)] for key, s in battle.ships.items() if s is not self._ships.get(key)),
                *([key, None] for key in self._ships if key not in battle.ships),
            ],
            "head": {
                "title": battle.title,
                "round": battle.round,
                "over": battle.outcome is not None,
                "cursor": journal.cursor,
                "staged": to_data(session.staged, brief=True),
                "order": list(battle.ships),
                "checkpoint": to_data(replace(battle, ships={})),
            },
        }
        if self._battle is None:
            whole = save_data(journal)
            write["start"] = {key: whole[key] for key in ("format", "version", "start")}
        self.caught_up(session)
        return write

    def _kept(self, session: Session) -> int:
        """How many of the stored entries are still in the journal."""
        entries = session.journal.entries
        kept = min(len(self._entries), len(entries))
        while kept and self._entries[kept - 1] is not entries[kept - 1]:
            kept -= 1
        return kept


def restored(battle_id: str, stored: Data) -> Session:
    """The session whose parts these are."""
    head, ships = stored["head"], dict(stored["ships"])
    checkpoint = {**head["checkpoint"], "ships": [ships.get(key) for key in head["order"]]}
    save = {
        **(stored["start"] or {}),
        "journal": stored["entries"],
        "cursor": head["cursor"],
        "checkpoint": checkpoint,
    }
    journal = read_data(save, f"The autosave of {head['title']}").journal
    if journal is None:
        raise RangebandError("The autosave holds no battle.")
    try:
        staged = [read_command(journal.battle, data) for data in head["staged"]]
    except RangebandError:
        staged = []  # A roll that was only set up is no reason to refuse the battle.
    return Session(battle_id, journal, stage=restaged(journal.battle, staged))
