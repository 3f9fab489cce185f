"""The main flow in Firefox, driven by WebDriver BiDi, as Playwright needs a Firefox of its own."""

import base64
import itertools
import json
import shutil
import subprocess
import time

import pytest
from websockets.sync.client import connect

from support.browser import VIEWPORT, hosted
from support.page import duel, fix_the_dice

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
PATIENCE = 60
ESCAPE = "\ue00c"
# Firefox asks nothing of the network.
PREFERENCES = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.update.enabled": False,
    "browser.startup.page": 0,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
}

pytestmark = pytest.mark.skipif(not FIREFOX, reason="Firefox is not installed.")


def until(find, what):
    end = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < end, f"Gave up waiting for {what}"
        time.sleep(0.1)
    return found


class Tab:
    def __init__(self, socket, pictures):
        self._socket, self._pictures, self._ids = socket, pictures, itertools.count()
        self.errors = []
        self._call("session.new", capabilities={})
        self._call("session.subscribe", events=["log.entryAdded"])
        self._context = self._call("browsingContext.getTree")["contexts"][0]["context"]
        self._call("browsingContext.setViewport", context=self._context, viewport=VIEWPORT)

    def _call(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(PATIENCE)))["type"] == "event":
            if reply["params"]["level"] == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def value(self, script):
        text, target = f"JSON.stringify(({script}) ?? null)", {"context": self._context}
        reply = self._call("script.evaluate", expression=text, target=target, awaitPromise=False)
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def add_init_script(self, script):
        self._call("script.addPreloadScript", functionDeclaration=f"() => {{ {script} }}")

    def go(self, url):
        self._call("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def see(self, selector, text=""):
        """Wait for a visible element with this text, and give its middle."""
        script = f"""[...document.querySelectorAll({json.dumps(selector)})]
          .filter((one) => one.checkVisibility() && one.textContent.includes({json.dumps(text)}))
          .slice(0, 1).map((one) => (one.scrollIntoView({{ block: "nearest" }}), one.getBoundingClientRect()))
          .map((box) => [box.x + box.width / 2, box.y + box.height / 2])[0]"""
        try:
            return until(lambda: self.value(script), f"{selector} {text}")
        except AssertionError:
            self.photograph("failure")
            raise

    def _act(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self._call("input.performActions", context=self._context, actions=[source])

    def click(self, at, button=0, to=None):
        moves = [{"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in (at, to or at)]
        down, up = ({"type": kind, "button": button} for kind in ("pointerDown", "pointerUp"))
        self._act("pointer", [moves[0], down, *(moves[1:] if to else []), up])

    def press(self, region, text):
        self.click(self.see(f"{region} button", text))

    def type(self, keys):
        self._act("key", [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")])

    def square(self, x, y):
        return self.value(f"document.getElementById('board').board.toScreen({x + 0.5}, {y + 0.5})")

    def text(self, selector):
        return self.value(f"document.querySelector({json.dumps(selector)}).textContent")

    def photograph(self, name):
        """For a person to look at, in pytest's temporary folder."""
        data = self._call("browsingContext.captureScreenshot", context=self._context)["data"]
        (self._pictures / f"{name}.png").write_bytes(base64.b64decode(data))


@pytest.fixture
def tab(tmp_path):
    profile = tmp_path / "profile"
    profile.mkdir()
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [FIREFOX, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    announced = profile / "WebDriverBiDiServer.json"
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as firefox:
        try:
            server = json.loads(until(lambda: announced.exists() and announced.read_text(), "Firefox"))
            with connect(f"ws://127.0.0.1:{server['ws_port']}/session", proxy=None, max_size=None) as socket:
                yield Tab(socket, tmp_path)
        finally:
            firefox.terminate()


def test_a_battle_is_edited_played_and_resumed_offline(tab, site_folder, tmp_path):
    site = shutil.copytree(site_folder, tmp_path / "site")
    (site / "scenarios/duel.json").write_text(json.dumps(duel()))
    fix_the_dice(tab)
    with hosted(site) as url:
        tab.go(url)
        tab.see("#offline", "Ready for offline use")
        tab.photograph("start")
        tab.press("#choices", "Convoy")
        tab.see("#bar button", "Start")
        tab.photograph("convoy")
        tab.go(f"{url}?scenario=duel")
        tab.press("#bar", "Edit the battle")

    tab.press("#tools", "Fit")
    tab.click(tab.square(10, 10))
    tab.see("#sheet input")
    tab.photograph("editor")
    tab.click(tab.square(10, 10), to=tab.square(9, 10))
    tab.press("#top", "GM tools")
    tab.press("#bar", "Start")
    tab.press("#card", "Roll")
    tab.see("#status", "Round 1")
    if "Talon" not in tab.text("#bar .who"):
        tab.press("#bar", "End turn")
    tab.see("#bar .who", "Talon")

    tab.type("f")
    tab.click(tab.square(11, 10))
    tab.see("#log", "2 squares")
    tab.click(tab.square(13, 10))
    tab.see("#card .pool")
    tab.photograph("attack")
    tab.click(tab.see("#card .primary"))
    while tab.value("Boolean(document.querySelector('#card .panel:not(.outcome) .primary'))"):
        tab.click(tab.see("#card .primary"))
    tab.see("#log", "Twin lasers")

    tab.click(tab.square(13, 10), button=2)
    tab.see("#ship h2", "Wasp")
    tab.press("#bar", "More")
    tab.see("#bar .list")
    tab.photograph("more")
    tab.type(ESCAPE)
    tab.press("#top", "Menu")
    tab.see("#main-menu button", "Save to a file")
    tab.photograph("main-menu")
    tab.press("#main-menu", "Options")
    tab.see("input")
    tab.photograph("options")

    tab.see("#saved[data-state=saved]")
    log = tab.text("#log")
    tab.go(tab.value("location.href"))
    tab.see("html[data-state=ready] #log", "Twin lasers")
    assert tab.text("#log") == log
    assert tab.errors == []
