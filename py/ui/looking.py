"""What changes in the shared tab while the players are looking, beyond what the view leaves out."""

from typing import Any

from .handlers import editing
from .session import Message, Notice, Session
from .view import View

GM_DESKS = ("shelf", "pictures", "balance")
"""Nothing of these is shown."""
NOT_NOW = Notice("That is for the GM, and the players are looking. Press 0 when they aren't.")
_GM_MESSAGES = frozenset(
    {*editing.MESSAGES, "shelf.open", "shelf.party", "shelf.import", "pictures.admit", "saves.link"}
)


def is_for_the_gm(message: Message) -> bool:
    return message["do"] in _GM_MESSAGES or (message["do"] == "flip" and message["name"] == "gm")


def show_to(session: Session, *, players: bool) -> None:
    """Change the viewer, and close whatever the other one had open."""
    if players == (session.viewer == "players"):
        return
    session.viewer = "players" if players else "gm"
    session.mode = session.editing = session.notice = None
    if session.gm_mode:
        session.flip("gm")


def discreet_notice(view: View, notice: Notice | None) -> Notice | None:
    """A notice's lines quote files, and a refusal may give a stranger's numbers as its reason."""
    if notice is None or view.veil is None:
        return notice
    if notice.overrule and view.veil.is_theirs(view.battle):
        return notice._replace(text="It can't do that now.", lines=())
    return notice._replace(text=view.veil.names.masked(notice.text), lines=())


def discreet_cues(view: View, cues: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The damage that gets through to a stranger would tell its armor."""
    return [
        cue | {"text": "Hit"} if not view.knows(cue["ship"]) and cue.get("text", "").startswith("−") else cue
        for cue in cues
    ]
