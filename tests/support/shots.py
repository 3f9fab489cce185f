"""The shortest proof that a copy of the game plays."""

from playwright.sync_api import expect

from support.clicking import answer_cards, attack, press


def fire_in_the_duel(page):
    """From the start of the duel to the end of its first attack."""
    press(page, "#bar", "Start")
    press(page, "#card", "Roll")
    expect(page.locator("#status")).to_contain_text("Round 1")
    if "Talon" not in page.locator("#bar .who").inner_text():
        press(page, "#bar", "End turn")
    assert attack(page)
    press(page, "#card", "Roll")
    answer_cards(page)
    expect(page.locator("#log")).to_contain_text("Twin lasers")
