"""From a click to the repainted page: Python, the DOM, layout and the board, against three frames."""

import json
import statistics
from typing import Any

from playwright.sync_api import Page

from .harness import Bench

THREE_FRAMES = 50
CLICKS = 120

# Presses the first of these buttons that exists, and returns the milliseconds until all is drawn.
_TIMED_CLICK = """async (selectors) => {
  const button = selectors.map((selector) => document.querySelector(selector)).find(Boolean);
  if (!button) return null;
  const start = performance.now();
  button.click();
  for (let i = 0; i < 10; i++) await 0;
  document.getElementById("board").board.flush();
  document.body.offsetHeight;
  const time = performance.now() - start;
  await new Promise((resolve) => setTimeout(resolve, 40));
  return time;
}"""
_PLAY = [
    "#menu .default",
    "#card .panel:not(.outcome) .primary",
    "#card .lines button",
    "#bar [data-key=a]:not([aria-disabled])",
    "#bar [data-key='1']",
    "#bar [data-key=n]",
    "#bar .usual",
]


def click(page: Page, *selectors: str) -> float | None:
    time: float | None = page.evaluate(_TIMED_CLICK, list(selectors))
    return time


def played(page: Page, clicks: int) -> list[float]:
    """The times of taking slots, attacking whenever possible, rolling and ending turns."""
    return [time for _ in range(clicks) if (time := click(page, *_PLAY)) is not None]


def open_page(page: Page, url: str, scenario: dict[str, Any] | None = None) -> None:
    page.goto(url)
    page.wait_for_selector("html[data-state=ready]")
    if scenario:
        data = json.dumps(scenario).encode()
        page.set_input_files("#file", {"name": "battle.json", "mimeType": "application/json", "buffer": data})
    page.wait_for_selector("#bar .offer")


def _line(what: str, times: list[float]) -> str:
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    details = f"median {median:.0f} ms, 95th percentile {slow:.0f} ms, {len(times)} clicks"
    return f"{what}: {median / THREE_FRAMES:.2f}x three frames ({details}; goal 1x or less)"


def in_the_convoy_fight(bench: Bench) -> str:
    with bench.fresh_page() as page:
        open_page(page, f"{bench.url}?scenario=convoy")
        return _line("Click to repaint in the convoy fight", played(page, CLICKS))


def fighter(number: int, side: str, at: tuple[int, int], defense: int = 1) -> dict[str, Any]:
    weapon = {"damage": 6, "critical": 3, "range": "short", "qualities": {"accurate": 3}}
    model = {"silhouette": 3, "max_speed": 5, "armor": 3, "hull": 500, "weapons": [weapon]}
    crew = {"id": "pilot", "characteristics": {"agility": 5}, "skills": {"gunnery": 3}}
    shields = {"defense": {"fore": defense, "aft": defense}}
    return {
        "id": f"ship-{number}",
        "side": side,
        "at": at,
        "speed": 3,
        "model": model | shields,
        "crew": [crew],
    }


def scenario_of(ships: list[dict[str, Any]]) -> dict[str, Any]:
    return {
        "format": "rangeband-scenario",
        "version": 1,
        "map": {"width": 120, "height": 120},
        "sides": [{"id": "blue", "players": True}, {"id": "red"}],
        "ships": ships,
    }


def big_preview(bench: Bench) -> str:
    """5 skill, 3 boost, 2 difficulty and 4 setback dice. Each sample has a new page, so no odds are cached."""
    scenario = scenario_of([fighter(1, "blue", (10, 10), defense=4), fighter(2, "red", (13, 10), defense=4)])
    times = []
    for _ in range(max(bench.runs, 2)):
        with bench.fresh_page() as page:
            open_page(page, bench.url, scenario)
            for selector in ("#bar .usual", "#card .primary", "#bar [data-key=a]"):
                click(page, selector)
            times.append(click(page, "#menu .default") or 0)
            if page.locator("#card .pool svg").count() != 14:
                raise RuntimeError("The card doesn't show a pool of 14 dice.")
    return _line("Attack preview of a 14-die pool", times)
