"""The log, newest first, and the latest command's lines for the map."""

from ...engine.errors import BadDataError
from ...engine.events import Event, Span
from ...engine.journal import Entry
from ...engine.visibility import heard_by
from ...engine.wording import words
from ..markup import Html, button, classes, fragment, h
from ..view import View

_MOST_NEWS = 4


class Log:
    """Keeps each entry's lines once they are worded."""

    def __init__(self) -> None:
        self._lines: dict[int, tuple[Entry, list[Html]]] = {}
        self._audience: object = None

    def recent(self, view: View) -> Html:
        session, index = view.session, view.session.journal.cursor
        unseen = session.battle.ships.keys() - view.battle.ships.keys()
        audience = (session.id, session.viewer, unseen, list(view.battle.sides))
        if audience != self._audience:
            self._lines, self._audience = {}, audience
        entries, shown = [], 0
        while index > 0 and shown < session.log_lines:
            index -= 1
            if lines := self._entry(view, index):
                entries.append(h("li", lines, id=f"entry-{index}"))
                shown += len(lines)
        return fragment(
            h("h3", "Log"),
            h("ol", entries) if entries else h("p.muted", view.battle.summary or "Nothing has happened yet."),
            index > 0 and button("Show earlier", {"do": "earlier"}, kind="small"),
        )

    def news(self, view: View) -> Html:
        news = view.session.news
        lines = [line for index in news for line in self._entry(view, index)]
        return h("div", lines[-_MOST_NEWS:], id=f"news-{news.stop}") if lines else fragment()

    def _entry(self, view: View, index: int) -> list[Html]:
        journal = view.session.journal
        entry, lines = self._lines.get(index, (None, []))
        if entry is not journal.entries[index]:
            try:
                lines = [_line(view, event) for event in journal.report(index) if _known(view, event)]
            except BadDataError as error:
                lines = [h("p.muted", f"This entry is damaged: {error}.")]
            self._lines[index] = journal.entries[index], lines
        return lines


def _known(view: View, event: Event) -> bool:
    """Whether the viewer may read it. A ship that has since been hidden takes its lines with it."""
    everyone, seen = view.session.battle.ships, view.battle.ships
    unseen = any(key in everyone and key not in seen for key in event.ships.values())
    return heard_by(event, view.session.viewer) and not unseen


def _line(view: View, event: Event) -> Html:
    secret = event.audience == "gm"
    return h(
        "p",
        secret and h("span.badge", "GM only"),
        (_span(view, span) for span in words(view.battle, event)),
        kind=classes(divider=event.kind == "round"),
    )


def _span(view: View, span: Span) -> str:
    if span.style == "name":
        ship = view.battle.ships.get(span.ship)
        return h("b", span.text, kind=ship and f"side-{view.side(ship.side)}")
    return h("span.muted", span.text) if span.style == "detail" else span.text
