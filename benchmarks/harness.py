"""What every measure shares: the site, a browser, and fair timing."""

import contextlib
import statistics
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser, BrowserContext, Page

from tests.support.browser import VIEWPORT, chromium_on_path

HEADING = "| what | measured | baseline | ratio | goal |\n|---|---|---|---|---|"


@dataclass(frozen=True)
class Bench:
    """A built site at `url`, whose `folder` a measure may add files to."""

    browser: Browser
    folder: Path
    url: str
    runs: int

    @contextlib.contextmanager
    def fresh_page(self) -> Iterator[Page]:
        """A blank page with nothing cached or saved, and no offline copy being stored meanwhile."""
        with self.browser.new_context(viewport=VIEWPORT, service_workers="block") as context:
            yield context.new_page()

    @contextlib.contextmanager
    def profile_on_disk(self) -> Iterator[BrowserContext]:
        """A new profile like a user's. Unlike a private one, it keeps compiled code between visits."""
        launch = self.browser.browser_type.launch_persistent_context
        with (
            tempfile.TemporaryDirectory() as folder,
            launch(folder, executable_path=chromium_on_path(), viewport=VIEWPORT) as context,
        ):
            yield context

    def medians(self, *samplers: Callable[[], float], repeat: int = 1) -> list[float]:
        """Each sampler's median of `repeat` samples a run. They take turns, so a busy spell slows all."""
        for sample in samplers:
            sample()  # A warm-up, not counted.
        rounds = [[sample() for sample in samplers] for _ in range(self.runs * repeat)]
        return [statistics.median(column) for column in zip(*rounds, strict=True)]


class Result(NamedTuple):
    what: str
    ours: float
    baseline_name: str
    baseline: float
    goal: float
    """The highest ratio wanted."""
    unit: str = "ms"
    at_least: bool = False
    """The goal is the lowest ratio wanted instead."""

    def __str__(self) -> str:
        """A row of the table."""
        ratio = self.ours / self.baseline
        missed = ratio < self.goal if self.at_least else ratio > self.goal
        cells = (
            self.what,
            self._amount(self.ours),
            f"{self.baseline_name}: {self._amount(self.baseline)}",
            f"{ratio:.2f}x" if ratio >= 0.1 else f"{ratio:.3f}x ({1 / ratio:.0f}x faster)",
            f"{self.goal:g}x{' or more' * self.at_least}{', missed' * missed}",
        )
        return f"| {' | '.join(cells)} |"

    def _amount(self, value: float) -> str:
        return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f} {self.unit}"
