"""What a release left in the browser's storage is all there for a later one."""

import json
from pathlib import Path

from playwright.sync_api import expect

from support.clicking import press
from support.page import ready, saved_file

FROZEN = Path(__file__).parents[1] / "frozen/1"
FILL = """({ version, stores }) => new Promise((resolve, reject) => {
  const request = indexedDB.open(`rangeband:${new URL("..", location.href).pathname}`, version);
  request.onupgradeneeded = () => {
    for (const [name, { keyPath, rows }] of Object.entries(stores)) {
      const store = request.result.createObjectStore(name, { keyPath });
      for (const [key, value] of rows) store.put(value, keyPath ? undefined : key);
    }
  };
  request.onsuccess = () => resolve(request.result.close());
  request.onerror = () => reject(request.error);
})"""


def test_a_stored_battle_and_library_open_whole(page, site_url):
    page.goto(f"{site_url}manual/playing.html")
    page.evaluate(FILL, json.loads((FROZEN / "browser-storage.json").read_text()))
    page.goto(site_url)
    ready(page)
    page.locator(".tile.stored", has_text="Asteroid run").click()
    expect(page.locator("#card")).to_contain_text("Hit: Ventral turret at Scythe flight")
    found, stored = json.loads(saved_file(page)), json.loads((FROZEN / "save.json").read_text())
    for part in ("journal", "cursor", "images"):
        assert found[part] == stored[part]
    press(page, "#top", "Rangeband")
    press(page, "#choices", "Ship library")
    press(page, "#shelf", "Party")
    expect(page.locator("#shelf")).to_contain_text("Hull trauma 2 of 21")
