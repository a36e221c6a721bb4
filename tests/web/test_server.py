"""The server over HTTP: getting in, staying safe, and every form."""

import html
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import httpx
import pytest
from bs4 import BeautifulSoup

from rollbook.books import open_book
from rollbook.web import rate_limit
from rollbook.web.common.page_requests import LARGEST_REQUEST
from tests.support.helpers import BOOKS
from tests.support.import_preview import Preview
from tests.support.serving import eventually, serving

KIRA = "add Kira str=3 light=10 attack=str defense=str"


@pytest.fixture
def ana(served):
    served.terminal("new Ossus rules=force", KIRA, "add Vorn attack=0 defense=0")
    return served.guest("Ana role=player plays=Kira")


def entries(served):
    return len(served.terminal("log")["entries"])


def test_a_link_is_traded_for_a_cookie_that_ends_with_the_seat(served, ana):
    reply = served.guest().client.get(f"/join/{ana.token}", follow_redirects=False)
    assert ana.token not in reply.headers["location"]
    assert "HttpOnly" in reply.headers["set-cookie"]
    assert served.guest().client.get(ana.table).status_code == 403
    served.terminal("revoke Ana")
    assert (ana.get().status_code, ana.api("status").status_code) == (403, 401)


def test_a_seat_opens_one_campaign_and_only_the_host_makes_more(served, ana):
    served.terminal("new Other rules=force")
    other = served.guest("Ben role=gm")
    ana.client.cookies.set("seat-" + other.table[3:], ana.token)
    assert ana.client.get(other.table).status_code == 403
    assert "Other" not in ana.client.get("/").text
    assert ana.client.post("/new", data=ana.load() | {"sample": "force"}).status_code == 403


def test_forgeries_are_refused(served, ana):
    page = ana.load()
    assert ana.write(page=page | {"_csrf_token": "0" * 128}, lines="roll d6").status_code == 403
    foreign = {"Sec-Fetch-Site": "same-site"}
    data = page | {"draft.lines": "roll d6", "press": "post"}
    assert ana.client.post(ana.table + "/s/1", data=data, headers=foreign).status_code == 403
    assert ana.client.get("/", headers={"Host": "rebound.example"}).status_code == 400
    assert ana.client.post("/api/commands", json={"line": "roll d6"}).status_code == 401
    assert entries(served) == 2
    headers = ana.client.get("/nowhere").headers
    assert headers["content-security-policy"].startswith("default-src 'none'")
    assert headers["referrer-policy"] == "no-referrer"


def test_users_text_stays_text(served, ana):
    prose = (
        "<script>x</script> [a](javascript:x) ![b](http://far.example/b.png) [c](https://c.example)"
    )
    page = ana.write(prose=prose, lines='add "<img src=x>"\nroll d6 for="</textarea><i>"').text
    assert not re.search(
        r'<script>x|href="javascript|<img src=x|<img src="http|</textarea><i>', page
    )
    assert '<a href="https://c.example" rel="nofollow noreferrer">' in page


def test_a_repeat_never_rolls_twice(served, ana):
    page = ana.load()
    with ThreadPoolExecutor(4) as tabs:
        list(tabs.map(lambda _: ana.write(page=page, lines="check Kira str dc=12"), range(4)))
        replies = list(
            tabs.map(lambda _: ana.api("roll d100", **{"Idempotency-Key": "k"}), range(4))
        )
    assert entries(served) == 4
    assert len({reply.text for reply in replies}) == 1
    assert ana.api("roll d6", **{"Idempotency-Key": "k"}).status_code == 409
    other = served.guest("Ben role=player")
    assert other.api("roll d100", **{"Idempotency-Key": "k"}).json()["entry"] == 5


def test_a_refusal_keeps_what_was_typed(served, ana):
    page = ana.load()
    served.terminal("adjust Kira stamina=-1")
    for lines, says in [("check Kira str dc=5", "Something has happened"), ("chek", "no verb")]:
        reply = ana.write(page=page, prose="A long & careful post", lines=lines)
        assert reply.is_client_error
        assert all(text in reply.text for text in (says, "A long &amp; careful post", lines))


def test_a_stale_sheet_form_undoes_nothing(served, ana):
    form = ana.load("/do/set?who=Kira")
    form |= {key[:-3] + "typed": value for key, value in form.items() if key.endswith(".was")}
    form |= {"living.picked": "yes", "arms.typed": "", "arms.picked": "lethal", "dark.typed": "7"}
    served.terminal("adjust Kira health=-2 light=+5", "set Kira disarmed=yes")
    assert ana.post("/do/set?who=Kira", form).status_code == 200
    sheet = served.terminal("sheet Kira")
    assert (sheet["health"], sheet["light"], sheet["disarmed"], sheet["dark"]) == (-2, 15, True, 7)


def test_only_its_author_rewrites_a_post(served, ana):
    number = ana.write(prose="First draft").url.params["to"]
    ben, gm = served.guest("Ben role=player"), served.guest("Cy role=gm")
    for guest in (ben, gm):
        assert guest.post(f"/posts/{number}", prose="Forged", was="First draft").status_code == 403
    assert "Second" in ana.post(f"/posts/{number}", prose="Second", was="First draft").text
    assert "Second" not in gm.post(f"/posts/{number}", erase="yes").text


def test_erased_prose_stays_erased(served, ana):
    number = ana.write(prose="An insult").url.params["to"]
    form = ana.load(f"/posts/{number}")
    served.guest("Cy role=gm").post(f"/posts/{number}", erase="yes")
    assert ana.post(f"/posts/{number}", form, prose="An insult!").status_code == 409
    assert "An insult" not in ana.get("/s/1").text


def test_what_is_copied_is_what_a_spectator_sees(served, ana):
    page = ana.write(lines="roll d6 secret=yes for=treason").text
    entry = ana.get(re.findall(r'(/log/\d+)">More about entry', page)[-1]).text
    copies = re.findall(r'aria-label="Text to copy">(.*?)</textarea>', entry, re.DOTALL)
    assert "treason" in entry
    assert "A secret roll" in copies[-1]
    assert not any("treason" in copy for copy in copies)


def test_a_seat_form_changes_only_what_was_changed_on_it(served, ana):
    gm = served.guest("Cy role=gm")
    form = gm.load("/do/seat?who=Ana") | {"person.typed": "Ana", "role.picked": "player"}
    ana.api("add Ash")
    gm.post("/do/seat?who=Ana", form | {"plays.picked": ["Vorn"]}).raise_for_status()
    assert served.terminal("seats")["seats"][0]["plays"] == ["Ash", "Vorn"]
    form = gm.load("/do/seat?who=Ana") | {"person.typed": "Ana", "role.picked": "player"}
    gm.post("/do/seat?who=Ana", form).raise_for_status()
    assert ana.api("post Ash").status_code == 403


def test_a_restored_copy_answers_for_its_own_receipts(served, ana):
    def receipt(guest):
        return re.search(r'href="([^"]+/r/3-\w+)"', guest.get("/log/3").text)[1]

    served.terminal("roll d6", "export a.json", "restore a.json name=Copy", "undo")
    original, copy = receipt(ana), receipt(served.guest("Ben role=player"))
    assert "This result stands" in ana.client.get(original).text
    assert "since undone by #4" in ana.client.get(copy).text
    assert "stands in only one" in ana.client.get(copy[:-8]).text


def test_a_thread_is_paged(served, ana):
    served.terminal(*(f"roll d6 for=r{n}x" for n in range(30)))
    first = ana.get("/s/1?from=1").text
    later = ana.client.get(html.unescape(re.search(r'"([^"]+)">Later posts', first)[1])).text
    lines = BeautifulSoup(first + later, "html.parser").select("summary q")
    assert [line.text for line in lines] == [f"r{n}x" for n in range(30)]
    assert "Earlier posts" in later


def test_a_receipt_shows_a_discarded_roll_and_nothing_else(served, ana):
    ana.write(prose="Private prose", lines="check Kira 30 dc=5 for=first")
    served.terminal("check Vorn 30 dc=5", "check Kira 30 dc=5 for=second", "undo")
    link = re.search(r'href="([^"]+/r/5-\w+)"', ana.get("/log/5").text)[1]
    receipt = served.guest().client.get(link).text
    assert all(text in receipt for text in ("first", "second", "since undone by #6"))
    assert not any(text in receipt for text in ("Vorn", "Private prose", "Ossus", ana.table))
    assert served.guest().client.get(link.replace("/r/5-", "/r/4-")).status_code == 404


def test_limits(served, ana):
    assert "at most 20,000" in ana.write(prose="x" * 20_001).text
    assert "at most 20 commands" in ana.write(lines="roll d6\n" * 21).text
    assert ana.api("x" * 2001).json()["error"]["kind"] == "limit"
    assert ana.api("x" * LARGEST_REQUEST).status_code == 413


def test_the_rate_limit_is_for_each_link(tmp_path, monkeypatch):
    monkeypatch.setattr(rate_limit, "REQUESTS_A_MINUTE", 5)
    with serving(tmp_path / "game.db") as served:
        served.terminal("new Ossus rules=force")
        ana, ben = served.guest("Ana role=player"), served.guest("Ben role=player")
        assert [ana.api("status").status_code for _ in range(6)][-1] == 429
        assert ben.api("status").status_code == 200


def test_a_deadline_that_passed_while_the_server_was_down(tmp_path):
    with serving(tmp_path / "game.db") as served:
        served.terminal("new A rules=force", KIRA, "add Vorn attack=0 defense=0")
        served.terminal("table deadline=48h", "fight Kira vs Vorn")
    with serving(tmp_path / "game.db") as served:
        served.now = datetime.now(UTC) + timedelta(hours=49)
        eventually(lambda: served.terminal("log")["entries"][-1]["by"] == "The deadline")


@pytest.mark.parametrize("book", [*BOOKS, "tinderbox"])
def test_every_verb_has_a_form_that_opens_and_takes_rubbish(served, book):
    served.terminal(f"new A rules={book}", "add Kira str=1", "add Vorn", "roll d6")
    if open_book(book).task:  # or there is nothing to call for
        served.terminal("task Door using=str" + " dc=10" * (book == "force"))
    gm = served.guest("Cy role=gm")
    general = ["roll", "rule", "amend", "invite", "seat", "table"]
    for verb in [*(kind.verb() for kind in open_book(book).handlers), *general]:
        path, query = f"/do/{verb}?who=Kira&entry=3", f"do={verb}&who=Kira"
        keys = re.findall(r'<input[^>]* name="([^"_]+)"', gm.get(path).raise_for_status().text)
        for junk in ("", "x", "9" * 30, "-1"):
            fields = dict.fromkeys(keys, junk) | gm.load(path)
            for sent_to in (path, f"/s/1?{query}", f"/s/1/odds?{query}"):
                reply = gm.post(sent_to, fields, press="post")
                assert reply.status_code < 500, (sent_to, junk)


def test_schemathesis_finds_no_server_error(served, ana, tmp_path):
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{served.url}/api/openapi.json"]
    checks = "not_a_server_error,status_code_conformance,response_schema_conformance"
    options = ["-H", f"Authorization: Bearer {ana.token}", "-c", checks, "-n", "60", "--seed", "1"]
    env = os.environ | {"NO_PROXY": "127.0.0.1"}
    done = subprocess.run(command + options, capture_output=True, text=True, cwd=tmp_path, env=env)
    assert done.returncode == 0, done.stdout
    assert "Tested: 5" in done.stdout


def test_serve_prints_the_hosts_link_logs_no_token_and_stops_cleanly():
    command = [sys.executable, "-m", "rollbook", "serve", "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as serve:
        try:
            link = re.search(
                r"http://127.0.0.1:\S+", serve.stdout.readline() + serve.stdout.readline()
            )[0]
            with httpx.Client(follow_redirects=True, trust_env=False, timeout=20) as client:
                assert "Try a sample" in client.get(link).text
        finally:
            serve.terminate()
        assert (serve.communicate(timeout=20), serve.returncode) == (("", ""), 0)


def test_an_export_is_for_the_gm_and_an_import_for_ones_own_characters(served, ana):
    assert ana.get("/export").status_code == 403
    assert ana.client.post("/restore", data=ana.load()).status_code == 403
    for sheet, status in [
        ("Name: Vorn\nStr: 9", 403),
        ("Name: Ash\nHidden: yes", 403),
        ("Name: Ash\nStr: 2", 200),
    ]:
        assert Preview.of(ana, sheet).press("Save it").reply.status_code == status
    assert served.terminal("seats")["seats"][0]["plays"] == ["Kira", "Ash"]


def test_the_invitation_form_never_replaces_a_seat(served, ana):
    reply = served.guest("Cy role=gm").post(
        "/do/invite", **{"person.typed": "ana", "role.picked": "gm"}
    )
    assert "Ana has a seat" in reply.text
    assert ana.get().status_code == 200
