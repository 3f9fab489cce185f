"""A fire aboard, started and put out in the browser."""

from playwright.sync_api import expect

from support.clicking import checkpoint, press
from support.page import duel, fix_the_dice, open_file, ready


def test_the_crew_put_out_a_fire(page, site_url):
    scenario = duel()
    scenario["ships"][0]["crew"] = [
        {"id": "kes", "name": "Kes", "d20": {"intelligence": 2}},
        {"id": "oda", "name": "Oda", "d20": {"spacehound": True}},
    ]
    fix_the_dice(page)
    page.goto(site_url)
    ready(page)
    open_file(page, "duel.json", scenario)
    press(page, "#bar", "Start")
    press(page, "#card", "Roll")
    begin_turn_of_kes(page)
    press(page, "#controls", "GM tools")
    press(page, "#sheet", "Start a fire")
    answer(page, "10")
    press(page, "#controls", "GM tools")
    for dc in (10, 5):
        begin_turn_of_kes(page)
        expect(page.locator("#ship")).to_contain_text(f"On fire, DC {dc}")
        press(page, "#bar", "Fight the fire")
        expect(page.locator("#card")).to_contain_text("d20+8")
        press(page, "#card", "Use my dice")
        answer(page, "2")
    expect(page.locator("#log")).to_contain_text("The fire aboard Talon is out.")
    assert checkpoint(page)["ships"][0].get("fire") is None


def answer(page, number):
    page.locator("form.ask input").first.fill(number)
    press(page, "form.ask", "OK")


def begin_turn_of_kes(page):
    for _ in range(6):
        if "Kes" in page.locator("#bar .who").inner_text():
            return
        press(page, "#bar", "End turn" if page.locator("#bar [data-key=n]").count() else "Kes")
    raise AssertionError("Kes never gets a turn.")
