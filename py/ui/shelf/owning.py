"""Messages that change the GM's own entries, or hand them out as files."""

import json
from collections.abc import Callable, Iterable
from dataclasses import replace

from ...engine import limits
from ...engine.data.records import Json
from ...engine.events import plural
from ...engine.ships import Ship
from ...formats.ids import IdMaker
from ...formats.ship_file import ship_file_data
from ..desks import Reply
from ..session import Message
from .entries import Entry, entry_of
from .state import Shelf
from .stock import new_key


def _begin_editing(shelf: Shelf, entry: Entry) -> None:
    shelf.show(entry.section)
    shelf.stock.change({entry.key: entry})
    _edit(shelf, {"key": entry.key})


def _new(shelf: Shelf, _message: Message) -> None:
    value = shelf.campaign.new_person() if shelf.tab == "crews" else shelf.campaign.new_model()
    _begin_editing(shelf, entry_of(new_key(), shelf.tab, shelf.ruleset, value))


def _copy(shelf: Shelf, message: Message) -> None:
    if entry := shelf.find(message["key"]):
        value = replace(entry.value, name=f"{entry.name[: limits.NAME_CHARACTERS - 7]} (copy)")
        _begin_editing(shelf, entry_of(new_key(), entry.section, entry.ruleset, value))


def _edit(shelf: Shelf, message: Message) -> None:
    shelf.page, shelf.editing = "edit", message["key"]


def _delete(shelf: Shelf, message: Message) -> None:
    if entry := shelf.stock.entries.get(message["key"]):
        shelf.stock.change({entry.key: None}, undo_as=f"Deleted {entry.name}.")


def _undo(shelf: Shelf, _message: Message) -> None:
    shelf.stock.undo()


def keep_new(shelf: Shelf, entries: Iterable[Entry]) -> None:
    """What the library already holds isn't kept twice."""
    offered = list(entries)
    fresh = [one for one in offered if not shelf.stock.holds(one)]
    keys = [new_key() for _ in fresh]
    shelf.stock.change({key: replace(one, key=key) for key, one in zip(keys, fresh, strict=True)})
    kept = fresh[0].name if len(fresh) == 1 else plural(len(fresh), "entry/entries")
    known = len(offered) - len(fresh)
    shelf.said = f"Kept {kept} in your library." * bool(fresh) + f" {known:,} already there." * bool(known)


def _keep(shelf: Shelf, _message: Message) -> None:
    """Copy the selected ship's model."""
    if ship := shelf.selected:
        shelf.show("models")
        model = replace(ship.model, name=ship.model.name or ship.name)
        keep_new(shelf, [entry_of("", "models", shelf.ruleset, model)])
        shelf.picks["source"] = "mine"


def _keep_crew(shelf: Shelf, _message: Message) -> None:
    if ship := shelf.selected:
        people = map(shelf.campaign.ashore, shelf.campaign.aboard(ship))
        keep_new(shelf, (entry_of("", "crews", shelf.ruleset, one) for one in people))


def _store(shelf: Shelf, _message: Message) -> None:
    if shelf.preview:
        keep_new(shelf, shelf.preview.taken)


def keep_party(shelf: Shelf, message: Message) -> None:
    """Keep one `ship`, or all the players'. Each takes the place of the party's ship of the same name."""
    if (battle := shelf.battle) is None:
        return
    ships = [
        ship
        for ship in battle.ships.values()
        if (ship.id == message["ship"] if "ship" in message else battle.sides[ship.side].players)
    ]
    party = [one for one in shelf.section("ships") if shelf.playable(one)]
    older = {one.name: one.key for one in party}
    keys = [older.pop(ship.name, "") or new_key() for ship in ships]
    changes = {
        key: entry_of(key, "ships", battle.ruleset, shelf.campaign.carried(ship))
        for key, ship in zip(keys, ships, strict=True)
    }
    replaced = [one.name for one in party if one.key in changes and one.data != changes[one.key].data]
    shelf.stock.change(changes, undo_as=f"Replaced {', '.join(replaced)}." if replaced else "")
    shelf.show("ships")
    kept = ships[0].name if len(ships) == 1 else plural(len(ships), "ship")
    shelf.said = f"Kept {kept} for the next battle." if ships else "The players have no ship in this battle."


def _mend(shelf: Shelf, message: Message) -> None:
    _service(shelf, message["key"], shelf.campaign.mended, "Repaired")


def _restock(shelf: Shelf, message: Message) -> None:
    _service(shelf, message["key"], shelf.campaign.restocked, "Restocked")


def _service(shelf: Shelf, key: str, work: Callable[[Ship], Ship], done: str) -> None:
    if (entry := shelf.stock.entries.get(key)) and shelf.playable(entry):
        serviced = entry_of(key, "ships", entry.ruleset, work(entry.value))
        shelf.stock.change({key: serviced}, undo_as=f"{done} {entry.name}.")


def _file(name: str, data: Json) -> Reply:
    return {
        "download": {"name": f"{name}.json", "text": json.dumps(data, indent=2, ensure_ascii=False) + "\n"}
    }


def _export(shelf: Shelf, message: Message) -> Reply:
    name = message.get("ruleset", shelf.ruleset)
    entries = [(one.section, one.data) for one in shelf.stock.entries.values() if one.ruleset == name]
    if damaged := sum(bool(one.damage) for one in shelf.stock.entries.values()):
        shelf.said = f"The file leaves out {plural(damaged, 'damaged entry/damaged entries')}."
    return _file(IdMaker(set()).id_for(f"my {name} ships", ""), ship_file_data(name, entries))


def _download(shelf: Shelf, message: Message) -> Reply | None:
    if (entry := shelf.find(message["key"])) is None:
        return None
    data = entry.data if entry.damage else ship_file_data(entry.ruleset, [(entry.section, entry.data)])
    return _file(IdMaker(set()).id_for(entry.name, "entry"), data)


def _csv(shelf: Shelf, _message: Message) -> Reply:
    from ...formats.exports import models_csv  # Few need it, and it slows the drawer's start.

    models = [one.value for one in shelf.section("models") if one.mine and shelf.playable(one)]
    return {"download": {"name": "my-ships.csv", "text": models_csv(models)}}


MESSAGES: dict[str, Callable[[Shelf, Message], Reply | None]] = {
    "new": _new,
    "copy": _copy,
    "edit": _edit,
    "delete": _delete,
    "undo": _undo,
    "keep": _keep,
    "keep_crew": _keep_crew,
    "store": _store,
    "mend": _mend,
    "restock": _restock,
    "export": _export,
    "download": _download,
    "csv": _csv,
}
