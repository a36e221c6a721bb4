"""A device's notices in real Chromium, whose own push service is replaced by a stand-in's keys."""

import json
import re

import pytest

from rollbook.store.tokens import digest
from rollbook.web.notices import notifier, push
from tests.support.push_service import push_service
from tests.support.serving import eventually

# It hands out the given subscriptions in turn. `kept` outlives a page, as a subscription does.
PUSH_MANAGER = """(subscriptions, kept) => {
    const present = () => ({
        ...subscriptions[kept.made - 1],
        toJSON: () => subscriptions[kept.made - 1],
        unsubscribe: async () => delete kept.subscribed,
    });
    PushManager.prototype.getSubscription = async () => (kept.subscribed ? present() : null);
    PushManager.prototype.subscribe = async () => {
        if (!kept.subscribed) kept.made = Number(kept.made ?? 0) + 1;
        kept.subscribed = true;
        return present();
    };
}"""
REGISTRATION = "(await navigator.serviceWorker.getRegistration('/static/'))"


@pytest.fixture
def service(monkeypatch):
    with push_service() as service:
        monkeypatch.setattr(push, "SERVICES", re.compile(re.escape(service.url)))
        monkeypatch.setattr(notifier, "TICK", 0.05)
        yield service


@pytest.fixture
def ana(service, served, arrive):
    """She has notices on at two tables, and is on the second one's page of notices."""
    links = []
    for name in ("Ossus", "Tython"):
        token = served.terminal(f"new {name} rules=force", "invite Ana role=player")["token"]
        links.append(f"{served.url}/join/{token}")
    ana = arrive(links[0])
    ana.context.grant_permissions(["notifications"])
    ana.subscriptions = []
    for name in ("first", "second", "third"):
        keys = service.subscription(name)
        ana.subscriptions.append({"endpoint": keys.pop("endpoint"), "keys": keys})
    ana.context.add_init_script(f"({PUSH_MANAGER})({json.dumps(ana.subscriptions)}, localStorage)")
    ana.tables = []
    for link in links:
        ana.page.goto(link)
        ana.tables.append(ana.page.url.partition("/s/")[0])
        ana.follow("Notices")
        ana.press("Turn on notices")
        ana.sees("Notices are on.")
    return ana


def both_tables_have(person, service, name):
    for table in person.tables:
        devices = person.context.request.get(f"{table}/notices/devices").json()["devices"]
        if list(devices) != [digest(f"{service.url}/{name}")]:
            return False
    return True


def test_a_failing_device_says_so_and_can_start_afresh(ana, service):
    service.answers.append(403)
    ana.press("Send a test notice")
    ana.sees("Notices are not reaching this device.")
    assert "Notices are on" not in ana.page.inner_text("main")
    ana.press("Turn them off")
    ana.press("Turn on notices")
    ana.sees("Notices are on.")
    assert both_tables_have(ana, service, "second")


def test_a_visit_renews_a_lost_or_ended_subscription_for_every_seat(ana, service):
    ana.page.goto(ana.tables[0])
    ana.page.evaluate("delete localStorage.subscribed")
    ana.page.reload()
    eventually(lambda: both_tables_have(ana, service, "second"))
    service.answers.append(410)
    ana.follow("Notices")
    ana.press("Send a test notice")
    eventually(lambda: both_tables_have(ana, service, "third"))


def test_the_worker_renews_with_no_page_open(ana, service):
    ana.page.goto(f"{ana.tables[0]}/notices/devices")  # it runs no script
    (worker,) = ana.context.service_workers
    worker.evaluate(f"({PUSH_MANAGER})({json.dumps(ana.subscriptions)}, {{made: 1}})")
    worker.evaluate("dispatchEvent(new ExtendableEvent('pushsubscriptionchange'))")
    eventually(lambda: both_tables_have(ana, service, "second"))


def test_reading_a_scene_closes_its_notices_and_no_others(ana, served):
    here, there = (table.removeprefix(served.url) for table in ana.tables)
    others = [f"{here}/s/12#moves", f"{there}/s/1#moves"]
    show = f"async (url) => {REGISTRATION}.showNotification('A notice', {{data: url}})"
    shown = f"async () => (await {REGISTRATION}.getNotifications()).map((each) => each.data)"
    for url in (f"{here}/s/1#moves", f"{here}/s/1", *others):
        ana.page.evaluate(show, url)
    eventually(lambda: len(ana.page.evaluate(shown)) == 4)
    ana.page.goto(f"{ana.tables[0]}/s/1")
    eventually(lambda: sorted(ana.page.evaluate(shown)) == sorted(others))
