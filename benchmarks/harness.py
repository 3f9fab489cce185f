"""What every measure shares: the site, a browser, and fair timing."""

import contextlib
import statistics
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Page

from tests.support.browser import VIEWPORT


@dataclass(frozen=True)
class Bench:
    """A built site at `url`, whose `folder` a measure may add files to."""

    browser: Browser
    folder: Path
    url: str
    runs: int

    @contextlib.contextmanager
    def fresh_page(self) -> Iterator[Page]:
        """A blank page with nothing cached or saved."""
        with self.browser.new_context(viewport=VIEWPORT) as context:
            yield context.new_page()

    def medians(self, *samplers: Callable[[], float]) -> list[float]:
        """Each sampler's median. They take turns, so that a busy spell slows them alike."""
        for sample in samplers:
            sample()  # A warm-up, not counted.
        rounds = [[sample() for sample in samplers] for _ in range(self.runs)]
        return [statistics.median(column) for column in zip(*rounds, strict=True)]


def ratio_line(what: str, ours: float, baseline_name: str, baseline: float, goal: float) -> str:
    """A result, from two times in milliseconds and the highest ratio wanted."""
    times = f"{ours:.0f} ms against {baseline:.0f} ms"
    return f"{what}: {ours / baseline:.2f}x {baseline_name} ({times}; goal {goal}x or less)"
