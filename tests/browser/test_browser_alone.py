"""The parts of the site in a browser alone that can be tested without building it."""

import json
import re
import subprocess
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

import pytest

import rollbook.browser
from rollbook.browser.site import BrowserSite
from rollbook.features.audit.verbs import Verify
from rollbook.features.transfer.exporting import export_campaign, restore_campaign
from rollbook.referee.seat import OWNER
from rollbook.web.scenes.composer_context import MOST_VOICES
from tests.support.helpers import Game, program

ADVICE = Path(rollbook.browser.__file__).with_name("static") / "advice.js"
WEBKIT = "AppleWebKit/605.1.15 (KHTML, like Gecko)"
MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_6 like Mac OS X)"
SAFARI = f"{MAC} {WEBKIT} Version/26.0 Safari/605.1.15"
CHROME = f"{MAC} AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Safari/537.36"
FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:153.0) Gecko/20100101 Firefox/153.0"
STEPS = ("Add to Dock", "Press Share", "choose Allow", "Press Install", "its menu", "in a file")


def advice(function, *arguments):
    module = json.dumps("data:text/javascript," + quote(ADVICE.read_text("utf-8")))
    script = f"import({module}).then((m) => console.log(m.{function}(...{json.dumps(arguments)})))"
    return subprocess.check_output([program("node"), "-e", script], encoding="utf-8")


@pytest.mark.parametrize(
    ("agent", "touches", "offers", "steps"),
    [
        (CHROME, 0, {"canInstall": True, "canKeepAFile": True}, ["Press Install", "in a file"]),
        (CHROME, 0, {}, ["its menu"]),
        (CHROME, 0, {"isInstalled": True, "canKeepAFile": True}, ["in a file"]),
        (FIREFOX, 0, {}, ["choose Allow"]),
        (SAFARI, 0, {}, ["Add to Dock"]),
        (SAFARI, 5, {}, ["Press Share"]),  # an iPad
        (f"{IPHONE} {WEBKIT} FxiOS/153.0 Mobile/15E148 Safari/605.1.15", 5, {}, ["Press Share"]),
        (f"{IPHONE} {WEBKIT} Mobile/15E148", 5, {"isInstalled": True}, []),
    ],
)
def test_a_browser_that_says_no_gets_its_own_steps(agent, touches, offers, steps):
    said = advice("adviceAfterNo", {"userAgent": agent, "maxTouchPoints": touches}, offers)
    assert said.startswith("This browser said no.")
    assert [step for step in STEPS if step in said] == steps


@pytest.mark.parametrize(
    ("agent", "error", "words"),
    [
        (FIREFOX.replace("153", "140"), "TypeError", "needs Firefox 147"),
        (FIREFOX, "SecurityError", "allow cookies and site data"),
        (CHROME, "NotSupportedError", "allow cookies and site data"),
        (FIREFOX, "Error", "Its own words."),
    ],
)
def test_a_browser_that_cannot_start_the_site_is_told_why(agent, error, words):
    fault = {"name": error, "message": "Its own words."}
    assert words in advice("whyItCannotStart", {"userAgent": agent}, fault)


def test_slow_work_reports_progress_so_that_the_worker_can_pause(tmp_path):
    with Game("force") as game:
        game.run("add Kira", "roll d6")
        export_campaign(game.session(), tmp_path / "export.json", whole=True)
    export = (tmp_path / "export.json").read_bytes()
    shares = []
    with closing(BrowserSite(tmp_path / "browser.db", "", shares.append)) as site:
        campaign = site.write_now(
            lambda lobby: restore_campaign(lobby, export, "export.json", None)
        )
        assert shares[-1] == 1
        shares.clear()
        site.write_now(lambda lobby: lobby.sit(campaign, OWNER).submit(Verify()))
        assert shares[-1] == 1


def voices(guest):
    choice = re.search(r'next_voice">(.*?)</select>', guest.get("/s/1").text, re.DOTALL)[1]
    return re.findall(r">([^<]+)</option>", choice)


def test_post_as_lists_characters_who_have_not_been_in_the_scene(served):
    served.terminal("new Ossus rules=force", "add Kira", "add Vorn", "add Tam", "retire Tam")
    served.terminal("add Spy hidden=yes")
    gm = served.guest("Gail role=gm")
    assert voices(gm) == ["The narrator", "Kira", "Vorn", "Out of character"]
    assert voices(served.guest("Ana role=player plays=Kira")) == ["Kira", "Out of character"]

    served.terminal(*(f"add Guard{number}" for number in range(MOST_VOICES + 5)))
    assert len(voices(gm)) == MOST_VOICES + 2
