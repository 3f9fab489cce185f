"""Test this fight, played by Pyodide: in a worker, and in the page where no worker can start."""

import json
import re

from playwright.sync_api import expect

from rangeband.cli.main import main
from support.browser import VIEWPORT
from support.page import duel, open_file, ready

PATIENCE = 60_000


def begin(page):
    open_file(page, "duel.json", duel())
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("button", name="Test this fight").click()
    drawer = page.locator("#balance")
    drawer.get_by_label("Seed").fill("12")
    drawer.get_by_role("button", name="1,000", exact=True).click()
    drawer.get_by_role("button", name="Run 1,000 fights").click()
    return drawer


def cancel_and_compare(drawer, folder, capsys):
    """Once a few runs are in, cancel, and give the command line as many."""
    facts = drawer.locator("#balance-facts")
    expect(facts).to_have_text(re.compile(r"So far: ([5-9]|\d\d+) runs"), timeout=PATIENCE)
    drawer.get_by_role("button", name="Cancel").click()
    expect(facts).to_have_text(re.compile(r"^\d+ runs from the start, seed 12$"))
    runs = facts.text_content().split()[0]
    (folder / "duel.json").write_text(json.dumps(duel()))
    main(["simulate", str(folder / "duel.json"), "--runs", runs, "--seed=12", "--jobs=1", "--json"])
    result = json.loads(capsys.readouterr().out)
    counts = [*result["wins"].values(), result["draws"], *result["survived"].values()]
    expect(drawer.locator(".count")).to_have_text([f"{count} of {runs}" for count in counts])


def test_workers_count_as_the_command_line_does_while_the_gm_plays_on(page, site_url, tmp_path, capsys):
    page.goto(site_url)
    ready(page)
    with page.expect_worker() as started:
        drawer = begin(page)
    page.get_by_role("button", name="Start the battle").click()
    page.keyboard.press("Enter")
    expect(drawer).to_contain_text("The battle has changed since this test.")
    expect(drawer.locator("#balance-count")).to_contain_text("of 1,000", timeout=PATIENCE)
    expect(drawer).not_to_contain_text("plays the runs itself")
    with started.value.expect_event("close", timeout=PATIENCE):
        cancel_and_compare(drawer, tmp_path, capsys)
    page.keyboard.press("Escape")
    expect(drawer).to_be_empty()


def test_the_single_file_gives_the_same_counts_with_no_worker(browser, site_folder, tmp_path, capsys):
    with browser.new_context(viewport=VIEWPORT, offline=True) as context:
        page = context.new_page()
        page.goto((site_folder / "rangeband.html").as_uri())
        ready(page)
        drawer = begin(page)
        expect(drawer).to_contain_text("The page plays the runs itself")
        cancel_and_compare(drawer, tmp_path, capsys)
        assert page.workers == []
