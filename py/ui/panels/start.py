"""The start screen's lists: battles to continue, and scenarios. It loads no ruleset."""

from typing import Any

from ...engine.events import plural
from ...engine.ruleset import RULESETS
from ..markup import Html, button, fragment, h

Data = dict[str, Any]
_RECENT = 3


def start_screen(scenarios: list[Data], battles: list[Data]) -> Html:
    """`battles` are the stored ones, the latest first."""
    older = battles[_RECENT:]
    return fragment(
        h("div.buttons.begin", _new_buttons(), button("Ship library", {"do": "shelf.open"})),
        battles and [h("h2", "Continue"), h("div.tiles", map(_battle, battles[:_RECENT]))],
        older
        and h(
            "details", h("summary", plural(len(older), "older battle")), h("div.tiles", map(_battle, older))
        ),
        h("h2", "Scenarios"),
        h("div.tiles", map(_scenario, scenarios)),
        h(
            "p.open",
            button("Open a file", None, data_page="pick"),
            " or drop a scenario or a save on this page.",
        ),
    )


def _new_buttons() -> list[Html]:
    labels = {
        key: f"New battle: {name}" if RULESETS.keys() - {key} else "New battle"
        for key, name in RULESETS.items()
    }
    return [
        button(label, None, kind="primary", data_page="create", value=key) for key, label in labels.items()
    ]


def _battle(battle: Data) -> Html:
    state = "Finished" if battle["over"] else f"Round {battle['round']}" if battle["round"] else "Set-up"
    content = [h("b", battle["title"]), h("span.facts", f"{state} · {battle['when']}")]
    return button(content, None, kind="tile stored", data_page="battle", value=battle["id"])


def _scenario(scenario: Data) -> Html:
    rules = str(scenario["ruleset"])
    facts = f"{plural(scenario['ships'], 'ship')} · {RULESETS.get(rules, rules)}"
    content = [h("b", str(scenario["title"])), h("span", str(scenario["summary"])), h("span.facts", facts)]
    return button(content, None, kind="tile", data_page="scenario", value=scenario["name"])
