"""Every form and button of each book, found by crawling a campaign in the thick of play.

A new form needs no test of its own. If it is offered only in a state that `busy_tables` lacks,
the test says that its verb or its route was not reached, and that state belongs there.
"""

import gc
import re
from functools import partial

import pytest

from rollbook.core.sheet_verbs import ShowSheet
from rollbook.web import rate_limit
from rollbook.web.common.form_links import has_form
from rollbook.web.forms.form import Form
from rollbook.web.own_rules.parts import PARTS
from rollbook.web.routes import routes_for_a_server, routes_for_everywhere
from tests.support import form_checks
from tests.support.busy_tables import BusyTable
from tests.support.crawling import Visitor, crawl
from tests.support.form_checks_in_browser import Tab
from tests.support.helpers import BOOKS, OWN
from tests.support.rewinding import RewindingSite
from tests.support.serving import serving

# The ends of the routes that scripts post to by themselves, and no form does.
FOR_SCRIPTS = ("/draft", "/odds", "/notices/devices")
FOR_PROGRAMS = ("/api/commands", "/api/rules", "/api/rules/preview")  # they take JSON
# What only a book with rounds has.
WHOLE_ROUND = "/whole"
BOOKS_WITH_ROUNDS = ["force"]
# What only a campaign with its own rules has.
RULES_EDITOR = ("/rulebook/edit/{part:str}", "/rulebook/load")


@pytest.fixture
def served(tmp_path, monkeypatch):
    monkeypatch.setattr(rate_limit, "REQUESTS_A_MINUTE", 1_000_000)
    # The crawl keeps hundreds of parsed pages, and each collection would visit them all.
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000)
    with serving(tmp_path / "served.db", RewindingSite) as served:
        yield served
    gc.set_threshold(*thresholds)


@pytest.fixture
def verbs_sent(monkeypatch):
    """The verbs whose forms are sent, from whatever page."""
    verbs = set()
    build = Form.command

    def note_and_build(form):
        verbs.add(form.kind.verb())
        return build(form)

    monkeypatch.setattr(Form, "command", note_and_build)
    return verbs


@pytest.mark.parametrize("book", [*BOOKS, OWN])
def test_every_form_does_what_it_shows(book, served, verbs_sent):
    table = BusyTable(served, book)
    visitors = [Visitor(name, table, served.guest().client) for name in table.links]
    offers = crawl(visitors, [table.url, f"{served.url}/", table.apply_url])

    faults = [f"no form was found for {verb}" for verb in verbs_with_forms(table) - verbs_sent]
    faults += [f"no form was found for {route}" for route in routes_missed(book, visitors)]
    for visitor in visitors:
        faults += [f"a link is refused: {link}" for link in visitor.dead_ends]
    faults += faults_of_forms([offer for offer in offers if not edits_rules(offer)])
    assert not faults, "\n".join(["", *faults])


def test_every_form_of_the_rules_editor_does_so(served):
    """These have many boxes, and are checked apart so that neither test is too long."""
    table = BusyTable(served, OWN)
    visitor = Visitor("GM", table, served.guest().client)
    editor = f"{table.url}/rulebook/edit"
    offers = crawl([visitor], [editor], key=lambda offer: edits_rules(offer) and offer.kind)
    offers = list(filter(edits_rules, offers))
    pages = {offer.kind[0].rpartition("/")[2] for offer in offers if offer.is_primary}
    assert pages == {*PARTS, "load"}
    faults = faults_of_forms(offers)
    assert not faults, "\n".join(["", *faults])


def edits_rules(offer):
    return "/rulebook/" in offer.form.page.url


def faults_of_forms(offers):
    faults = []
    for offer in offers:
        if offer.filling is None:
            faults.append(f"{offer}: it is offered, and refused: {offer.refusal}")

    buttons = one_of_each_kind(offers)
    faults += faults_in(buttons, form_checks.pressed_twice)
    forms = [offer for offer in buttons if not offer.is_a_lesser_button]
    for check in (
        form_checks.sent_with_enter,
        form_checks.with_each_switch,
        form_checks.left_open_while_play_goes_on,
        form_checks.left_open_while_it_is_edited,
        partial(form_checks.refused_and_corrected, tried=set()),
    ):
        faults += faults_in(forms, check)
    return faults


def test_every_kind_of_form_does_so_in_a_browser(served, chromium):
    """The scripts know no book and no seat, so the GM of one book is enough."""
    table = BusyTable(served, BOOKS_WITH_ROUNDS[0])
    visitor = Visitor("GM", table, served.guest().client)
    offers = crawl([visitor], [table.url, f"{served.url}/"], key=lambda offer: offer.broad_kind)
    forms = {}
    for offer in sorted(offers, key=lambda offer: not offer.is_primary):
        is_for_scripts_too = not offer.form.tag.find_parent("noscript")
        if offer.is_accepted and offer.form.method == "POST" and is_for_scripts_too:
            forms.setdefault(offer.form_kind, offer)

    with chromium.new_context(viewport={"width": 390, "height": 740}) as context:
        tab = Tab(context, background=(*FOR_SCRIPTS, "/read"))
        faults = faults_in(forms.values(), tab.faults_of)
    assert not faults, "\n".join(["", *faults])
    assert tab.checked >= 15


def faults_in(offers, check):
    return [f"{offer}: {fault}" for offer in offers for fault in check(offer)]


def one_of_each_kind(offers):
    """A player's is taken if there is one, since a player is allowed less."""
    kinds = {}
    for offer in sorted(offers, key=lambda offer: offer.visitor.is_gm):
        if offer.is_accepted:
            kinds.setdefault((offer.kind, offer.is_prefilled), offer)
    return list(kinds.values())


def verbs_with_forms(table):
    """A sheet is shown by a page, with nothing to fill in."""
    kinds = [kind for kind in table.verbs().values() if not issubclass(kind, ShowSheet)]
    return {kind.verb() for kind in kinds if has_form(kind)}


def routes_missed(book, visitors):
    reached = {path for visitor in visitors for path in visitor.posted_to}
    formless = (*FOR_SCRIPTS, *FOR_PROGRAMS)
    if book not in BOOKS_WITH_ROUNDS:
        formless += (WHOLE_ROUND,)
    if book != OWN:
        formless += RULES_EDITOR
    for route in routes_for_everywhere() + routes_for_a_server():
        if "POST" not in getattr(route, "http_methods", ()):
            continue
        for path in route.paths:
            pattern = re.compile(re.sub(r"\{.*?\}", "[^/]+", path))
            if not path.endswith(formless) and not any(map(pattern.fullmatch, reached)):
                yield path
