"""The light theme: switched, remembered, and followed by other windows."""

from playwright.sync_api import expect

from support.clicking import press
from support.page import duel, open_file, ready

FIRST_THEME = """new MutationObserver((_, observer) => {
  if (!document.body) return;
  window.firstTheme = document.documentElement.dataset.theme;
  observer.disconnect();
}).observe(document, { childList: true, subtree: true });"""
BOARD_IS_LIGHT = """() => {
  const canvas = document.getElementById("board");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  let sum = 0;
  for (let green = 1; green < data.length; green += 400) sum += data[green];
  return sum / (data.length / 400) > 128;
}"""


def test_the_theme_is_remembered_and_reaches_the_board_of_another_window(page, site_url):
    page.goto(site_url)
    ready(page)
    open_file(page, "duel.json", duel())
    expect(page.locator("#bar")).to_be_visible()
    assert not page.evaluate(BOARD_IS_LIGHT)

    other = page.context.new_page()
    other.add_init_script(FIRST_THEME)
    other.goto(site_url)
    ready(other)
    other.get_by_role("switch", name="Light theme", checked=False).click()
    page.wait_for_function(BOARD_IS_LIGHT)
    other.reload(wait_until="domcontentloaded")
    assert other.evaluate("firstTheme") == "light"

    press(page, "#top", "Menu")
    page.get_by_role("switch", name="Light theme", checked=True).click()
    expect(other.locator("html")).to_have_attribute("data-theme", "dark")
    page.wait_for_function(f"!({BOARD_IS_LIGHT})()")


def test_with_no_storage_the_switch_works_and_a_small_window_reaches_the_whole_menu(page, site_url):
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('no'); } })"
    )
    page.set_viewport_size({"width": 800, "height": 420})
    page.goto(site_url)
    ready(page)
    page.get_by_role("switch", name="Light theme").click()
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    open_file(page, "duel.json", duel())
    press(page, "#top", "Menu")
    expect(page.locator("#main-menu")).to_be_in_viewport(ratio=1)
    press(page, "#main-menu", "Start screen")
    expect(page.locator("#choices")).to_be_visible()
