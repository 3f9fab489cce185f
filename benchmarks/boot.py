"""The first and the second start, against the boot of Pyodide as it is published."""

import gzip
import shutil
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from playwright.sync_api import BrowserContext, Page

from rangeband.cli.site.runtime import node_modules

from .clicks import open_page
from .harness import Bench, Result

BARE_PAGE = """<!doctype html>
<html data-state="loading"><script type="module">
import { loadPyodide } from "./pyodide.mjs";
(await loadPyodide()).runPython("1 + 1");
document.documentElement.dataset.state = "ready";
</script></html>"""

# Timed inside the page, from the start of navigation.
STOPWATCH = """window.started = new Promise((resolve, reject) => {
  new MutationObserver(() => {
    const state = document.documentElement.dataset.state;
    if (state === "ready") resolve(performance.now());
    if (state === "failed") reject(new Error("The page failed to start."));
  }).observe(document, { subtree: true, attributeFilter: ["data-state"] });
  setTimeout(() => reject(new Error("The page was not ready in a minute.")), 60000);
});"""
_REQUESTED_BY = """(time) => ["navigation", "resource"]
  .flatMap((type) => performance.getEntriesByType(type))
  .filter((entry) => entry.startTime < time).map((entry) => entry.name)"""


def measure(bench: Bench) -> Iterator[Result]:
    _write_bare_pyodide(bench.folder / "bare")
    bare_url = f"{bench.url}bare/"
    with bench.profile_on_disk() as context:
        page = context.new_page()
        open_page(page, f"{bench.url}?scenario=convoy")
        page.wait_for_selector("html[data-offline=ready] #saved[data-state=saved]", state="attached")
        battle_url = page.url
        page.close()
        cold, second, bare = bench.medians(
            lambda: _cold_start(bench, bench.url),
            lambda: _second_start(context, battle_url),
            lambda: _cold_start(bench, bare_url),
        )
    yield Result("Cold start to ready", cold, "bare Pyodide", bare, 0.7)
    yield Result("Second start, to the saved battle", second, "bare Pyodide", bare, 0.4)
    ours, theirs = _megabytes(bench, bench.url), _megabytes(bench, bare_url)
    yield Result("Compressed bytes before ready", ours, "bare Pyodide", theirs, 1.4, "MB")


def _write_bare_pyodide(folder: Path) -> None:
    shutil.copytree(node_modules() / "pyodide", folder)
    (folder / "index.html").write_text(BARE_PAGE, encoding="utf-8")


def _time_to_ready(page: Page, url: str) -> float:
    page.add_init_script(STOPWATCH)
    page.goto(url)
    return float(page.evaluate("window.started"))


def _cold_start(bench: Bench, url: str) -> float:
    with bench.fresh_page() as page:
        return _time_to_ready(page, url)


def _second_start(context: BrowserContext, url: str) -> float:
    """In a new tab, since a reload would keep the compiled WebAssembly in memory."""
    with context.new_page() as page:
        time = _time_to_ready(page, url)
        if page.get_attribute("html", "data-screen") != "battle":
            raise RuntimeError("The saved battle did not open.")
        return time


def _megabytes(bench: Bench, url: str) -> float:
    """Every file that a first visit asks for before it is ready, gzipped."""
    with bench.fresh_page() as page:
        requested = page.evaluate(_REQUESTED_BY, _time_to_ready(page, url))
    paths = (bench.folder / unquote(one.removeprefix(bench.url)) for one in requested if bench.url in one)
    files = (path / "index.html" if path.is_dir() else path for path in paths)
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1e6
