"""Run the measures and print a line for each."""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

from tests.support.browser import build_site, chromium, hosted

from . import boot, clicks
from .harness import Bench

MEASURES: dict[str, Callable[[Bench], str]] = {
    "boot": boot.measure,
    "clicks": clicks.in_the_convoy_fight,
    "preview": clicks.big_preview,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", choices=MEASURES, help="run one measure")
    parser.add_argument("--runs", type=int, default=5, help="samples of each time (default: %(default)s)")
    arguments = parser.parse_args()
    if arguments.runs < 1:
        parser.error("--runs must be 1 or more")
    with tempfile.TemporaryDirectory() as scratch:
        site = build_site(Path(scratch))
        with hosted(site) as url, chromium() as browser:
            print(f"Chromium {browser.version}, medians of {arguments.runs} runs")
            for name in [arguments.only] if arguments.only else MEASURES:
                print(MEASURES[name](Bench(browser, site, url, arguments.runs)), flush=True)


if __name__ == "__main__":
    main()
