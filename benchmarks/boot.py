"""A cold start, against the boot of Pyodide as it is published."""

import shutil
from pathlib import Path

from rangeband.cli.site.runtime import node_modules

from .harness import Bench, ratio_line

GOAL = 1.3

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


def measure(bench: Bench) -> str:
    _write_bare_pyodide(bench.folder / "bare")
    ours, bare = bench.medians(
        lambda: _time_to_ready(bench, bench.url), lambda: _time_to_ready(bench, f"{bench.url}bare/")
    )
    return ratio_line("Cold start to ready", ours, "bare Pyodide's boot", bare, GOAL)


def _write_bare_pyodide(folder: Path) -> None:
    shutil.copytree(node_modules() / "pyodide", folder)
    (folder / "index.html").write_text(BARE_PAGE, encoding="utf-8")


def _time_to_ready(bench: Bench, url: str) -> float:
    with bench.fresh_page() as page:
        page.add_init_script(STOPWATCH)
        page.goto(url)
        return float(page.evaluate("window.started"))
