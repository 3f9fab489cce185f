"""Setting a battle up from the library, as a GM does."""

import pytest
from playwright.sync_api import expect

from support.clicking import LIVE, attack, checkpoint, press
from support.page import duel, fix_the_dice, open_file, ready

STAT_BLOCK = """Magpie light freighter
Silhouette: 4  Speed: 3  Handling: -1
Defense: 1/-/-/1  Armor: 3
Hull Trauma Threshold: 22  System Strain Threshold: 14
Sensor Range: Short
Weapons: Dorsal turret-mounted laser cannon (Fire Arc All; Damage 6; Critical 3; Range [Short])
"""
COUNT_INPUTS = """window.inputs = 0;
for (const type of ["pointerdown", "keydown"])
  addEventListener(type, (event) => (window.inputs += event.key !== "Control"), { capture: true });"""


@pytest.fixture
def start(page, site_url):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    fix_the_dice(page)
    page.add_init_script(COUNT_INPUTS)
    page.goto(site_url)
    ready(page)
    return page


def row(page, name):
    return page.locator("#shelf .row", has_text=name).first


def stored(page, entries):
    """Wait until the browser holds this many of the GM's entries, and return them."""
    return page.evaluate(
        """async (entries) => {
          const { kept } = await import("./js/page/storage.js");
          for (let tries = 0; tries < 200; tries++) {
            const all = Object.values((await kept("shelf")) ?? {});
            if (all.length === entries) return all;
            await new Promise((done) => setTimeout(done, 50));
          }
          throw new Error("The entries were not stored.");
        }""",
        entries,
    )


def test_six_ships_one_pasted_and_a_first_shot_take_at_most_25_inputs(start):
    page = start
    page.evaluate("text => navigator.clipboard.writeText(text)", STAT_BLOCK)
    press(page, "#start", "New battle")
    page.keyboard.press("Control+v")
    expect(page.locator("#shelf")).to_contain_text("Sil 4 · Speed 3 · Armor 3 · Hull 22")
    press(page, "#shelf", "Add to battle")
    press(page, "#shelf", "Back to the library")
    press(page, "#shelf", "More")
    row(page, "Harrier strike fighter").click()
    press(page, "#shelf", "Enemies")
    press(page, "#shelf", "More")
    row(page, "Dunlin target drone").click()
    page.keyboard.press("Escape")
    while not attack(page):
        assert page.evaluate("inputs") < 25
        steps = ("#card .primary", "#bar [data-key=n]", f"#bar .offer{LIVE}", "#bar .primary")
        next(button for step in steps if (button := page.locator(step)).count()).first.click()
    page.locator("#card .primary").click()
    inputs = page.evaluate("inputs")
    ships = checkpoint(page)["ships"]
    assert [ship["side"] for ship in ships] == ["players"] * 3 + ["enemies"] * 3
    assert [ship["name"] for ship in ships if any(gun["busy"] for gun in ship["guns"])] == [
        "Magpie light freighter"
    ]
    assert inputs <= 25


def test_own_entries_survive_a_reload_and_can_be_dragged_onto_the_map(start):
    page = start
    press(page, "#start", "Ship library")
    expect(page.locator("#shelf-search")).to_be_focused()
    page.keyboard.type("harrier strike")
    press(page, "#shelf", "Details of Harrier strike fighter")
    press(page, "#shelf", "Copy and edit")
    page.locator("#shelf").get_by_label("Name", exact=True).fill("<b>Mule</b>")
    page.locator("#shelf").get_by_label("Handling", exact=True).fill("-2")
    page.keyboard.press("Escape")
    expect(row(page, "<b>Mule</b>")).to_be_visible()
    stored(page, 1)
    page.reload()
    ready(page)
    press(page, "#start", "New battle")
    press(page, "#bar", "Add ships")
    board = page.locator("#board")
    row(page, "<b>Mule</b>").drag_to(board, target_position={"x": 200, "y": 300})
    expect(page.locator("#shelf .said")).to_have_text("Added <b>Mule</b> to Players.")
    (ship,) = checkpoint(page)["ships"]
    assert (ship["name"], ship["model"]["handling"]) == ("<b>Mule</b>", -2)


def test_a_partys_damage_reaches_the_next_battle(start):
    page = start
    battle = duel()
    battle["ships"][0] |= {"hull_trauma": 7, "criticals": [{"kind": "engine_damaged"}]}
    open_file(page, "duel.json", battle)
    expect(page.locator("#ship h2")).to_have_text("Talon")
    press(page, "#controls", "GM tools")
    press(page, "#sheet", "Add ships")
    press(page, "#shelf", "Party")
    press(page, "#shelf", "Keep the players' ships")
    stored(page, 1)
    page.goto(page.url.partition("?")[0])
    ready(page)
    press(page, "#start", "Ship library")
    press(page, "#shelf", "Party")
    expect(row(page, "Talon")).to_contain_text("Hull trauma 7 of 10 · 1 critical")
    press(page, "#shelf", "Add all to the battle")
    expect(page.locator("#shelf .said")).to_have_text("Added Talon to Players.")
    (ship,) = checkpoint(page)["ships"]
    assert (ship["hull_trauma"], ship["criticals"][0]["kind"]) == (7, "engine_damaged")


def test_a_library_change_that_storage_refuses_is_reported_and_stays_listed(start):
    page = start
    press(page, "#start", "Ship library")
    page.evaluate(
        "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); }; 0"
    )
    press(page, "#shelf", "New")
    expect(page.locator("#notice")).to_contain_text("didn't store the change to your library")
    press(page, "#shelf", "Close the library")
    press(page, "#notice", "Dismiss")
    press(page, "#start", "Ship library")
    with page.expect_download() as download:
        press(page, "#shelf", "Export")
    assert "New model" in download.value.path().read_text()
