"""The manual, reached from the game."""

from playwright.sync_api import expect

from support.clicking import press
from support.page import ready


def test_a_question_mark_opens_the_manual_at_its_rule(page, site_url):
    page.goto(f"{site_url}?scenario=asteroid-run")
    ready(page)
    press(page, "#bar", "Start")
    with page.context.expect_page() as opened:
        page.locator("#card a.rule").click()
    manual = opened.value
    expect(manual.locator(":target")).to_have_text("Destiny")
    expect(manual.locator(":target")).to_be_in_viewport()
    manual.get_by_role("link", name="How to play").click()
    expect(manual.locator("h1")).to_have_text("How to play")
