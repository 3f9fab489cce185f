"""Small things that float over the map: a message, a tutorial hint and the map's own buttons."""

from ..markup import Html, button, classes, fragment, h
from ..session import Measuring, Notice
from ..view import View, hint_name


def notice_box(notice: Notice | None) -> Html:
    if notice is None:
        return fragment()
    return h(
        "div.panel",
        h(
            "div.message",
            h("p", notice.text),
            notice.lines and h("ul", (h("li", line) for line in notice.lines)),
        ),
        notice.overrule is not None
        and button("Do it anyway", {"do": "overrule"}, tip="The GM overrules, and the log says so."),
        notice.offers_save and button("Save to a file", {"do": "save"}),
        button("×", {"do": "dismiss"}, kind="icon", aria_label="Dismiss"),
        kind=classes(serious=notice.serious),
    )


def hint_box(view: View) -> Html:
    if (hint := view.hint) is None:
        return fragment()
    close = button("×", {"do": "flip", "name": hint_name(hint)}, kind="icon", aria_label="Dismiss the hint")
    return h("div.panel", h("p", hint.text), close, role="note")


def map_tools(view: View) -> Html:
    measuring = isinstance(view.session.mode, Measuring)
    return fragment(
        button("−", None, key="[", data_page="zoomOut", aria_label="Zoom out", tip="Zoom out ([)"),
        button("+", None, key="]", data_page="zoomIn", aria_label="Zoom in", tip="Zoom in (])"),
        button("Fit", None, key="z", data_page="fit", tip="Show all ships (Z)"),
        button("Ruler", {"do": "ruler"}, key="m", aria_pressed=measuring, tip="Measure (M)"),
        button("Ping", None, data_page="ping", aria_pressed=False, tip="Point at a place (Alt+click or .)"),
    )
