"""Real Chromium and real Firefox, behind the few things that a person does in a tab.

Playwright cannot drive a stock Firefox, so that one is spoken to in its own Marionette protocol.
"""

import json
import os
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import sync_playwright

from tests.support.helpers import program
from tests.support.serving import eventually

WIDTH = 500  # no Firefox window is narrower
HEIGHT = 740
_LEFT_CLICK = {"button": "left", "clickCount": 1}

# Chromium heeds only one such list, so this one takes the place of Playwright's.
_UNWANTED_CHROMIUM_FEATURES = (
    # For each window these start processes that no test uses, which doubles what a page costs.
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
    # These ask other hosts for things.
    "AimEnabled",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PreconnectToSearch",
    # Playwright cannot drive a page reliably with these.
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "PaintHolding",
    "SuppressFullscreenFromUnfocusedView",
    "TcpPortRandomizationWin",
    "ThirdPartyStoragePartitioning",
)
# A test is over before optimizing Pyodide's WebAssembly would have paid for itself.
_QUICK_WASM = "--js-flags=--no-wasm-dynamic-tiering --no-wasm-tier-up"
_FIREFOX_PREFERENCES = {
    "marionette.port": 0,  # any that is free
    # These prepare processes and pages that no test uses.
    "browser.newtab.preload": False,
    "browser.newtabpage.enabled": False,
    "browser.pagethumbnails.capturing_disabled": True,
    "dom.ipc.processPrelaunch.enabled": False,
    # Nobody watches, and without a graphics card each frame is dear.
    "layout.frame_rate": 20,
}


class MarionetteError(Exception):
    pass


BROWSER_ERRORS = (PlaywrightError, MarionetteError)


class ChromiumTab:
    def __init__(self, context):
        self._page = context.new_page()
        self._input = context.new_cdp_session(self._page)

    def go(self, url):
        self._page.goto(url)

    def run(self, function, *arguments):
        return self._page.evaluate(f"(given) => ({function})(...given)", arguments)

    def tap(self, x, y, again_after=None):
        began = time.time()
        for delay in [0] if again_after is None else [0, again_after / 1000]:
            time.sleep(max(0, began + delay - time.time()))
            for kind in ("mousePressed", "mouseReleased"):
                # Each says when it was made, however long a busy machine takes to deliver it.
                event = {"type": kind, "x": x, "y": y, "timestamp": began + delay}
                self._input.send("Input.dispatchMouseEvent", event | _LEFT_CLICK)

    def keys(self, text):
        self._page.keyboard.insert_text(text)

    def close(self):
        self._page.close()


class FirefoxTab:
    def __init__(self, marionette):
        self._marionette = marionette
        marionette.send("SwitchToWindow", handle=marionette.send("GetWindowHandles")[0])
        self._handle = marionette.send("NewWindow", type="tab")["handle"]

    def _send(self, command, **parameters):
        self._marionette.send("SwitchToWindow", handle=self._handle)
        return self._marionette.send(command, **parameters)

    def go(self, url):
        self._send("Navigate", url=url)

    def run(self, function, *arguments):
        script = f"return ({function})(...arguments)"
        return self._send("ExecuteScript", script=script, args=arguments)["value"]

    def tap(self, x, y, again_after=None):
        click = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}, *click]
        if again_after is not None:
            steps += [{"type": "pause", "duration": again_after}, *click]
        self._send("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def keys(self, text):
        (focused,) = self.run("() => document.activeElement").values()
        self._send("ElementSendKeys", id=focused, text=text)

    def close(self):
        self._send("CloseWindow")


class _Marionette:
    """Each message is its length, a colon, and JSON."""

    def __init__(self, stream):
        self._stream = stream
        self._receive()  # its greeting

    def send(self, command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        if error:
            raise MarionetteError(f"{command}: {error['message']}")
        return result

    def _receive(self):
        length = b"".join(iter(lambda: self._stream.read(1) or b":", b":"))
        return json.loads(self._stream.read(int(length)))


@contextmanager
def running_chromium():
    """Gives Playwright's browser."""
    path = program("chromium")
    unwanted = "--disable-features=" + ",".join(_UNWANTED_CHROMIUM_FEATURES)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=[unwanted, _QUICK_WASM])
        yield browser
        browser.close()


@contextmanager
def chromium():
    """Gives a function that opens a tab."""
    with running_chromium() as browser:
        context = browser.new_context(viewport={"width": WIDTH, "height": HEIGHT})
        yield lambda: ChromiumTab(context)


@contextmanager
def firefox():
    """Gives a function that opens a tab."""
    path = program("firefox-esr")
    with TemporaryDirectory() as profile:
        preferences = [
            f'user_pref("{name}", {json.dumps(value)});'
            for name, value in _FIREFOX_PREFERENCES.items()
        ]
        Path(profile, "user.js").write_text("\n".join(preferences))
        process = subprocess.Popen(
            [path, "--headless", "--marionette", "--no-remote", "--profile", profile],
            env=os.environ | {"HOME": profile},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            chosen = Path(profile, "MarionetteActivePort")
            port = int(eventually(lambda: chosen.exists() and chosen.read_text(), seconds=60))
            link = socket.create_connection(("127.0.0.1", port), timeout=60)
            with link, link.makefile("rwb") as stream:
                marionette = _Marionette(stream)
                marionette.send("NewSession")
                marionette.send("SetWindowRect", width=WIDTH, height=HEIGHT + 100)
                yield lambda: FirefoxTab(marionette)
        finally:
            process.terminate()
            process.wait()
