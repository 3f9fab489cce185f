"""A D6 battle, played in the browser as a GM would."""

from playwright.sync_api import expect

from support.clicking import LIVE, answer_cards, checkpoint, press
from support.page import click_square, fix_the_dice, ready


def attack(page):
    button = page.locator(f"#bar [data-key=a]{LIVE}")
    if not button.count():
        return False
    button.first.click()
    while page.locator(f"#menu .offer{LIVE}").count():
        page.locator(f"#menu .offer{LIVE}").first.click()
    return True


def close_in(page):
    """Fly toward the nearest enemy. False if the craft can't, or can't get there."""
    button = page.locator(f"#bar [data-key=f]{LIVE}")
    if not button.count():
        return False
    battle = checkpoint(page)
    ships = {ship["id"]: ship for ship in battle["ships"] if ship["status"] == "active"}
    me = ships[battle["acting"].split("/")[0]]
    offsets = [
        complex(*one["at"]) - complex(*me["at"]) for one in ships.values() if one["side"] != me["side"]
    ]
    way = min(offsets, key=abs)
    goal = complex(*me["at"]) + way * (1 - 2.5 / abs(way))
    press(page, "#tools", "Fit")
    button.first.click()
    click_square(page, goal.real + 0.5, goal.imag + 0.5)
    if page.locator("#bar").get_by_role("button", name="Waypoint").count():
        press(page, "#bar", "Cancel")
        return False
    return True


def test_picket_duty_is_played_to_its_end_by_clicks(page, site_url):
    fix_the_dice(page)
    page.goto(site_url)
    ready(page)
    press(page, "#choices", "Picket duty")
    press(page, "#bar", "Start")
    for _ in range(200):
        answer_cards(page)
        if page.locator(".outcome").count():
            break
        if not (attack(page) or close_in(page)):
            page.locator("#bar [data-key=n]").first.click()
    expect(page.locator(".outcome h2")).to_contain_text("Victory")
    assert "destroyed" in [ship["status"] for ship in checkpoint(page)["ships"]]
