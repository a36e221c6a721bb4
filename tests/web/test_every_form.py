"""Every form and button of each book, found by crawling a campaign in the thick of play.

A new form needs no test of its own. If it is offered only in a state that `busy_tables` lacks,
the test says that its verb or its route was not reached, and that state belongs there.
"""

import gc
import re
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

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
# The editor's forms have many boxes, so they are crawled apart from the rest of their campaign.
EDITOR = "editor"
SCRIPTED = "scripted"  # one form of each kind, for a browser
SHARES = 3  # tests, among which those are divided so that none is too long
CRAWLS = [
    pytest.param(name, marks=pytest.mark.xdist_group(f"forms-{name}"))
    for name in (*BOOKS, OWN, EDITOR)
]


class Crawl(NamedTuple):
    offers: list
    faults: list  # what it could not find or follow


@contextmanager
def serving_a_crawl(folder):
    # The crawl keeps hundreds of parsed pages, and each collection would visit them all.
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000)
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(rate_limit, "REQUESTS_A_MINUTE", 1_000_000)
            with serving(folder / "served.db", RewindingSite) as served:
                yield served
    finally:
        gc.set_threshold(*thresholds)


@pytest.fixture(scope="module", params=CRAWLS)
def crawled(request, tmp_path_factory):
    """Tests can share a crawl, since each check rewinds to the moment when its form was found."""
    with serving_a_crawl(tmp_path_factory.mktemp("crawled")) as served:
        if request.param == EDITOR:
            yield crawl_the_editor(served)
        elif request.param == SCRIPTED:
            yield crawl_for_scripts(served)
        else:
            yield crawl_a_campaign(served, request.param)


@contextmanager
def noting_verbs():
    """Gives the verbs whose forms are sent, from whatever page."""
    verbs = set()
    build = Form.command

    def note_and_build(form):
        verbs.add(form.kind.verb())
        return build(form)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Form, "command", note_and_build)
        yield verbs


def crawl_a_campaign(served, book):
    table = BusyTable(served, book)
    visitors = [Visitor(name, table, served.guest().client) for name in table.links]
    with noting_verbs() as verbs_sent:
        offers = crawl(visitors, [table.url, f"{served.url}/", table.apply_url])

    faults = [f"no form was found for {verb}" for verb in verbs_with_forms(table) - verbs_sent]
    faults += [f"no form was found for {route}" for route in routes_missed(book, visitors)]
    for visitor in visitors:
        faults += [f"a link is refused: {link}" for link in visitor.dead_ends]
    return Crawl([offer for offer in offers if not edits_rules(offer)], faults)


def crawl_the_editor(served):
    table = BusyTable(served, OWN)
    visitor = Visitor("GM", table, served.guest().client)
    editor = f"{table.url}/rulebook/edit"
    offers = crawl([visitor], [editor], key=lambda offer: edits_rules(offer) and offer.kind)
    offers = list(filter(edits_rules, offers))
    pages = {offer.kind[0].rpartition("/")[2] for offer in offers if offer.is_primary}
    assert pages == {*PARTS, "load"}
    return Crawl(offers, [])


def crawl_for_scripts(served):
    """The scripts know no book and no seat, so the GM of one book is enough."""
    table = BusyTable(served, BOOKS_WITH_ROUNDS[0])
    visitor = Visitor("GM", table, served.guest().client)
    offers = crawl([visitor], [table.url, f"{served.url}/"], key=lambda offer: offer.broad_kind)
    forms = {}
    for offer in sorted(offers, key=lambda offer: not offer.is_primary):
        is_for_scripts_too = not offer.form.tag.find_parent("noscript")
        if offer.is_accepted and offer.form.method == "POST" and is_for_scripts_too:
            forms.setdefault(offer.form_kind, offer)
    return Crawl(list(forms.values()), [])


def edits_rules(offer):
    return "/rulebook/" in offer.form.page.url


def test_every_form_is_found_and_accepted(crawled):
    faults = list(crawled.faults)
    for offer in crawled.offers:
        if offer.filling is None:
            faults.append(f"{offer}: it is offered, and refused: {offer.refusal}")
    assert not faults, "\n".join(["", *faults])


def test_a_second_press_changes_nothing_more(crawled):
    faults = faults_in(one_of_each_kind(crawled.offers), form_checks.pressed_twice)
    assert not faults, "\n".join(["", *faults])


@pytest.mark.parametrize(
    "check",
    [
        form_checks.sent_with_enter,
        form_checks.with_each_switch,
        form_checks.left_open_while_play_goes_on,
        form_checks.left_open_while_it_is_edited,
    ],
)
def test_every_form_does_what_it_shows(crawled, check):
    faults = faults_in(main_buttons(crawled.offers), check)
    assert not faults, "\n".join(["", *faults])


def test_every_refused_form_can_be_corrected(crawled):
    check = partial(form_checks.refused_and_corrected, tried=set())
    faults = faults_in(main_buttons(crawled.offers), check)
    assert not faults, "\n".join(["", *faults])


@pytest.mark.usefixtures("cached_static_files")
@pytest.mark.parametrize("share", range(SHARES))
@pytest.mark.parametrize("crawled", [SCRIPTED], indirect=True)
def test_every_kind_of_form_does_so_in_a_browser(crawled, share, chromium):
    with chromium.new_context(viewport={"width": 390, "height": 740}) as context:
        tab = Tab(context, background=(*FOR_SCRIPTS, "/read"))
        faults = faults_in(crawled.offers[share::SHARES], tab.faults_of)
    assert not faults, "\n".join(["", *faults])
    assert tab.checked >= 15 / SHARES


def faults_in(offers, check):
    return [f"{offer}: {fault}" for offer in offers for fault in check(offer)]


def one_of_each_kind(offers):
    """A player's is taken if there is one, since a player is allowed less."""
    kinds = {}
    for offer in sorted(offers, key=lambda offer: offer.visitor.is_gm):
        if offer.is_accepted:
            kinds.setdefault((offer.kind, offer.is_prefilled), offer)
    return list(kinds.values())


def main_buttons(offers):
    return [offer for offer in one_of_each_kind(offers) if not offer.is_a_lesser_button]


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
