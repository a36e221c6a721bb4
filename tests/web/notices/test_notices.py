"""Notices, through a stand-in push service and in feeds."""

import asyncio
import html
import logging
import re
from datetime import UTC, datetime, timedelta
from xml.etree import ElementTree

import pytest
from py_vapid import Vapid

from rollbook.core.refusal import Refusal
from rollbook.features.notices.finding import listeners_behind
from rollbook.features.notices.model import Device, Notice
from rollbook.store.campaigns import Campaign
from rollbook.store.codec import load
from rollbook.store.tokens import digest
from rollbook.web.notices import notifier, push
from tests.support.push_service import HANG, claims_in, push_service
from tests.support.serving import eventually, serving

FIGHTER = "attack=0 defense=0 stamina=50"


@pytest.fixture
def service(monkeypatch):
    with push_service() as service:
        monkeypatch.setattr(push, "SERVICES", re.compile(re.escape(service.url)))
        monkeypatch.setattr(notifier, "TICK", 0.02)
        service.turns, behind = [], listeners_behind
        monkeypatch.setattr(
            notifier, "listeners_behind", lambda lobby: service.turns.append(1) or behind(lobby)
        )
        yield service


def seated(served, service):
    served.now = datetime.now(UTC)
    served.terminal(
        "new Ossus rules=force", *(f"add {n} {FIGHTER}" for n in ("Kira", "Ash", "Vorn"))
    )
    ana = served.guest("Ana role=player plays=Kira,Ash")
    ana.post("/notices", press="on", **service.subscription("ana")).raise_for_status()
    served.terminal('scene "Docks & <Co>"')
    return ana


@pytest.fixture
def ana(service, served):
    return seated(served, service)


def after(served, service, **time):
    """What arrives by that much later. The notifier has some turns before and after."""
    before = len(service.received)
    for step in (timedelta(), timedelta(**time)):
        served.now += step
        turns = len(service.turns) + 15
        eventually(lambda turns=turns: len(service.turns) > turns)
    return service.received[before:]


def test_moves_close_together_are_one_notice_that_opens_the_scene(service, served, ana):
    served.terminal("fight Kira,Ash vs Vorn")
    assert after(served, service, seconds=5) == []
    (notice,) = after(served, service, seconds=20)
    assert notice["title"] == "Your move in Docks & <Co> · Ossus"
    assert set(notice["body"].split("\n")) == {"Kira declares round 1.", "Ash declares round 1."}
    assert notice["url"] == f"{ana.table}/s/2#moves"
    assert notice["sender"] == ana.get("/notices/devices").json()["key"]
    assert notice["headers"]["Urgency"] == "high"
    served.terminal("roll d6", "rename Ash Ashe")
    assert after(served, service, hours=5) == []


def test_a_move_that_was_answered_or_seen_meanwhile_is_not_sent(service, served, ana):
    served.terminal("fight Kira vs Vorn")
    assert after(served, service, seconds=5) == []
    ana.api("declare Kira")
    assert after(served, service, minutes=5) == []
    served.terminal("declare Vorn dice=1,20", "stop Kira", "fight Ash vs Vorn")
    ana.post("/p/" + re.findall(r'data-post="(\d+)"', ana.get("/s/2").text)[-1])
    assert after(served, service, minutes=5) == []


def test_a_move_that_no_new_post_told_of_is_sent(service, served, ana):
    served.terminal("add Tam attack=0 defense=0", "fight Tam vs Vorn")
    ana.post("/p/" + re.findall(r'data-post="(\d+)"', ana.get("/s/2").text)[-1])
    assert after(served, service, minutes=5) == []
    served.terminal("seat Ana plays=Tam")
    assert [n["body"] for n in after(served, service, minutes=5)] == ["Tam declares round 1."]


def test_a_gm_is_told_of_a_request(service, served, ana):
    served.terminal("table approval=yes")
    served.guest("Cy role=gm").post("/notices", press="on", **service.subscription("cy"))
    ana.api("set Kira str=9")
    assert [notice["to"] for notice in after(served, service, minutes=1)] == ["cy"]


def test_nothing_goes_to_someone_who_is_looking(service, served, ana):
    with ana.client.stream("GET", f"{ana.table}/live?scene=1") as stream:
        next(lines := stream.iter_lines())
        served.terminal("fight Kira vs Vorn")
        assert after(served, service, minutes=5) == []
        del lines
    eventually(lambda: service.received)


def test_a_deadline_that_is_near_and_posts_if_they_are_wanted(service, served, ana):
    served.terminal("table deadline=48h", "fight Kira vs Vorn")
    assert len(after(served, service, hours=35)) == 1
    after(served, service, hours=2)
    (near,) = after(served, service, minutes=1)
    assert near["title"].startswith("A deadline is near")
    gm = served.guest("Cy role=gm")
    ana.post("/notices", press="posts")
    gm.write("Elsewhere.", at="/s/1")
    gm.write(lines="roll d6 secret=yes\nnote Kira Ship Gull", at="/s/2").raise_for_status()
    assert after(served, service, minutes=1) == []
    gm.write("Thunder.", at="/s/2")
    assert [n["body"] for n in after(served, service, minutes=1)] == ["Cy posted."]


@pytest.mark.parametrize("status", [307, 429, 500])
def test_a_refusal_is_tried_again_later(service, served, ana, status):
    service.answers.append(status)
    served.terminal("fight Kira vs Vorn")
    counts = [len(after(served, service, seconds=seconds)) for seconds in (21, 1, 60, 9_000)]
    assert counts == [1, 0, 1, 0]


def test_a_hang_holds_up_no_other_and_is_not_sent_again(service, served, ana):
    ana.post("/notices", press="on", **service.subscription("tablet"))
    service.answers.append(HANG)
    served.terminal("fight Kira vs Vorn")
    assert {notice["to"] for notice in after(served, service, minutes=1)} == {"ana", "tablet"}
    service.closing.set()
    assert after(served, service, hours=9) == []


@pytest.mark.parametrize("ending", [410, "revoke Ana", "invite Ana role=player"])
def test_a_subscription_ends(service, served, ana, ending):
    service.answers.append(410 if ending == 410 else 201)
    served.terminal("fight Kira vs Vorn")
    assert len(after(served, service, minutes=1)) == 1
    served.terminal(*[ending] * (ending != 410), "stop Kira", "fight Ash vs Vorn")
    assert after(served, service, minutes=9) == []


def state(guest):
    (device,) = guest.get("/notices/devices").json()["devices"].values()
    return device["state"]


def ask_for_a_test(guest, service):
    guest.post("/notices", press="test", endpoint=f"{service.url}/ana").raise_for_status()


def test_a_test_notice_goes_at_once_and_only_to_the_device_that_asked(service, served, ana):
    ana.post("/notices", press="on", **service.subscription("tablet"))
    with ana.client.stream("GET", f"{ana.table}/live?scene=1") as stream:
        next(lines := stream.iter_lines())
        for count in (1, 2):
            ask_for_a_test(ana, service)
            eventually(lambda count=count: len(service.received) == count)
        del lines
    assert after(served, service, hours=1) == []
    first, second = service.received
    assert (first["to"], first["title"]) == ("ana", "A test notice · Ossus")
    assert first["headers"]["Authorization"] == second["headers"]["Authorization"]
    other_seat = served.guest("Cy role=gm")
    refused = other_seat.post("/notices", press="test", endpoint=f"{service.url}/ana")
    assert "Turn them on first" in refused.text


def test_a_device_that_fails_says_so_until_a_notice_arrives(service, served, ana, caplog):
    assert state(ana) == "Notices are on."
    service.answers.extend([403, 403])
    service.reply = b'{"reason":"BadJwtToken","path":"/ana"}'
    served.terminal("fight Kira vs Vorn")
    for _ in range(2):
        assert len(after(served, service, minutes=1)) == 1
    eventually(lambda: "2 tries" in state(ana))
    assert state(ana).startswith(
        "Notices are not reaching this device. "
        "The last 2 tries failed: its push service answered with error 403 (BadJwtToken)."
    )
    line = "A notice for seat 1 of 'Ossus' failed: 127.0.0.1 answered with error 403 (BadJwtToken)."
    assert caplog.record_tuples == [(notifier.__name__, logging.WARNING, line)] * 2
    ask_for_a_test(ana, service)
    eventually(lambda: len(service.received) == 4)
    assert service.received[-1]["body"] == "Kira declares round 1."
    assert state(ana) == "Notices are on."


def test_a_service_that_does_not_answer_is_a_failure_too(service, served, ana):
    service.answers.append(HANG)
    service.closing.set()
    ask_for_a_test(ana, service)
    eventually(lambda: "The last try failed: its push service did not answer." in state(ana))


def test_failures_that_format_2_counted_are_kept():
    assert load('{"endpoint":"a","p256dh":"b","auth":"c","refusals":3}', Device).failures == 3


def test_nothing_goes_for_as_long_as_the_service_asks(service, served, ana):
    service.answers.append(429)
    service.retry_after = "3600"
    served.terminal("fight Kira vs Vorn")
    assert len(after(served, service, minutes=1)) == 1
    eventually(lambda: "to wait for 60 minutes" in state(ana))
    ask_for_a_test(ana, service)
    assert after(served, service, minutes=59) == []
    assert len(service.received) == 1
    served.now += timedelta(minutes=2)
    eventually(lambda: len(service.received) == 3)


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        ("120", 120),
        ("Thu, 01 Jan 2026 00:10:00 GMT", 600),
        ("Thu Jan  1 00:10:00 2026", 600),
        ("Wed, 31 Dec 2025 00:00:00 GMT", 0),
        ("9" * 400, 3 * 86_400),
        ("-5", 0),
        ("soon", 0),
        ("", 0),
    ],
)
def test_retry_after_is_seconds_or_a_date(header, seconds):
    now = datetime(2026, 1, 1, tzinfo=UTC).timestamp()
    assert push.wait_asked(header, now) == timedelta(seconds=seconds)


def test_a_token_is_used_for_hours_and_always_ends_well_within_a_day():
    key = Vapid()
    key.generate_keys()
    now = start = 1_800_000_000
    sender = push.Sender(key, "https://table.example.org:8443", lambda: now)
    tokens = {}
    for hour in (*range(30), -40):  # at the end, the clock is put back
        now = start + hour * 3_600
        for service in ("https://one.example", "https://two.example"):
            token = tokens[hour, service] = sender.authorization(service)
            assert claims_in(token)["aud"] == service
            assert 3_600 < claims_in(token)["exp"] - now < 23 * 3_600
    assert tokens[0, service] == tokens[1, service]
    assert claims_in(token)["sub"] == "https://table.example.org"
    asyncio.run(sender.close())


def test_a_topic_is_shared_by_the_moves_of_one_scene_and_names_nothing(service, served, ana):
    for lines in (
        ["fight Kira vs Vorn"],
        ["stop Kira", "fight Ash vs Vorn"],
        ["stop Ash", "scene Roof", "fight Kira vs Vorn"],
    ):
        served.terminal(*lines)
        assert len(after(served, service, minutes=1)) == 1
    first, again, elsewhere = (notice["headers"]["Topic"] for notice in service.received)
    assert first == again != elsewhere
    assert ana.table.removeprefix("/c/") not in first


def test_a_move_is_not_replaced_by_a_post_or_by_word_of_another_scene():
    campaign = Campaign(1, "Ossus", "force", "slug")

    def tag(*about):
        now = datetime.now(UTC)
        notices = [Notice(1, now, key, "", "", scene, 0) for key, scene in about]
        return notifier.message_of(campaign, notices).tag

    assert tag(("move", 1)) != tag(("", 1))
    assert tag(("move", 1)) != tag(("move", 1), ("move", 2))
    assert tag(("move", 1)) == tag(("move", 1), ("", 2))


def test_a_renewed_subscription_is_sent_what_the_ended_one_missed(service, served, ana):
    service.answers.append(410)
    served.terminal("fight Kira vs Vorn")
    assert len(after(served, service, minutes=1)) == 1
    eventually(lambda: state(ana).startswith("Notices have stopped"))
    old = digest(f"{service.url}/ana")
    ana.post("/notices/devices", old=old, **service.subscription("new")).raise_for_status()
    eventually(lambda: len(service.received) == 2)
    assert service.received[1]["to"] == "new"
    assert service.received[1]["body"] == "Kira declares round 1."
    assert state(ana) == "Notices are on."


def test_renewal_turns_nothing_on_and_takes_only_known_services(service, served, ana):
    old = digest(f"{service.url}/ana")
    new = service.subscription("new")
    other_seat = served.guest("Cy role=gm")
    other_seat.post("/notices/devices", old=old, **new).raise_for_status()
    assert other_seat.get("/notices/devices").json()["devices"] == {}
    unknown = new | {"endpoint": f"{served.url}/new"}
    assert ana.post("/notices/devices", old=old, **unknown).status_code == 403
    assert list(ana.get("/notices/devices").json()["devices"]) == [old]
    ana.post("/notices", press="off", endpoint=f"{service.url}/ana")
    ana.post("/notices/devices", old=old, **new).raise_for_status()
    assert ana.get("/notices/devices").json()["devices"] == {}


def test_a_notice_is_sent_once_across_restarts(service, tmp_path):
    with serving(tmp_path / "game.db") as served:
        seated(served, service)
        served.terminal("fight Kira vs Vorn")
        assert after(served, service, seconds=1) == []
    for hours in (1, 2):
        with serving(tmp_path / "game.db") as served:
            served.now = datetime.now(UTC)
            after(served, service, hours=hours)
        assert len(service.received) == 1


def test_only_the_browsers_push_services_are_accepted():
    with push_service() as service:
        keys = service.subscription("ana")
    for host in (
        "fcm.googleapis.com",
        "jmt17.google.com",
        "updates.push.services.mozilla.com",
        "web.push.apple.com",
        "wns2-par02p.notify.windows.com",
    ):
        assert push.checked(Device(**keys | {"endpoint": f"https://{host}/a?b=c"}))
    for change in (
        {"endpoint": "http://fcm.googleapis.com/a"},
        {"endpoint": "https://fcm.googleapis.com.example/a"},
        {"endpoint": "https://fcm.googleapis.com@a.example/"},
        {"endpoint": "https://a.example/.push.apple.com/a"},
        {"endpoint": "https://fcm.googleapis.com:8/a"},
        {"endpoint": "https://fcm.googleapis.com/a", "p256dh": "AAAA"},
    ):
        with pytest.raises(Refusal):
            push.checked(Device(**keys | change))


def test_a_feed_only_reads_and_ends_with_its_seat(service, served, ana):
    old = ana.api("feed").json()["result"]["link"]
    link = html.unescape(
        re.search(r'http[^"<]+/feed/[\w-]+', ana.post("/notices", press="feed").text)[0]
    )
    served.terminal("fight Kira vs Vorn")
    after(served, service, seconds=1)
    reader = served.guest().client
    (entry,) = ElementTree.fromstring(reader.get(link).content).findall("{*}entry")
    assert entry.findtext("{*}title") == "Your move in Docks & <Co>"
    assert entry.find("{*}link").get("href") == f"{served.url}{ana.table}/s/2#moves"
    assert reader.get(link.replace("/feed/", "/join/")).status_code == 403
    assert reader.get(old).status_code == 404
    served.terminal("revoke Ana")
    assert reader.get(link).status_code == 404
