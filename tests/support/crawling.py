"""Finding every button that a person is offered, by following links and pressing what is found."""

import re
from collections import Counter, deque
from functools import cached_property
from urllib.parse import parse_qsl, urlsplit

import httpx

from rollbook.web.common.form_links import GIVEN
from tests.support.html_forms import Page, words_of
from tests.support.pictures import plain

_ALIKE = 2  # how many links are followed that differ only in their names and numbers
_MOST_TRIES = 40  # at filling in one form
_DICE_LINE = "Rolled 1d20 : 2, total 2"  # a pasted page with one is offered a form to teach it


class Visitor:
    """One person's browser, with scripts off."""

    def __init__(self, name, table, client):
        self.name = name
        self.is_gm = name == "GM"
        # The other players are there for the moves that only they have.
        self.tries_every_scene = name in ("GM", "Ana")
        self.table = table
        self.site = table.site
        self.client = client
        self.posted_to = set()
        self.dead_ends = []  # links that were refused
        client.follow_redirects = False
        self.open(table.links[name])

    def open(self, url):
        return Page(self.client.get(url, follow_redirects=True))

    def press(self, form, button, changes):
        """Send a form. A redirect is not followed, since most checks never look at its page."""
        address = form.address(button)
        pairs = form.body(button, changes)
        if form.method == "GET":
            return Page(self.client.get(address, params=pairs, follow_redirects=True))
        self.posted_to.add(urlsplit(address).path)
        texts = {}
        files = {}
        for name, value in pairs:
            if isinstance(value, bytes):
                files[name] = ("upload", value)
            else:
                texts.setdefault(name, []).append(value)
        reply = self.client.post(address, data=texts, files=files or None)
        assert reply.status_code < 500, f"{address} failed"
        return Page(reply)

    def follow(self, page):
        return self.open(page.reply.next_request.url) if page.reply.is_redirect else page

    def moment(self):
        return self.site.moment(), httpx.Cookies(self.client.cookies)

    def rewind(self, moment):
        content, cookies = moment
        self.site.rewind(content)
        self.client.cookies = httpx.Cookies(cookies)


class Offer:
    """A button, as one person found it at one moment."""

    def __init__(self, visitor, moment, form, button):
        self.visitor = visitor
        self.moment = moment
        self.form = form
        self.button = button
        self.label = button.get("aria-label") or words_of(button)
        self.filling = None  # the changes with which it is accepted
        self.asks_first = False  # whether it leads to a Go ahead, which is an offer of its own
        self.refusal = ""  # the first that it met
        self._tries = 0

    def __str__(self):
        address = self.form.page.url.removeprefix(self.visitor.table.url)
        return f"{self.visitor.name}, {address or '/'}, “{self.label}”"

    def rewind(self):
        self.visitor.rewind(self.moment)

    def press(self, changes=None):
        return self.visitor.press(self.form, self.button, self.filling | (changes or {}))

    @property
    def is_accepted(self):
        return self.filling is not None and not self.asks_first

    @property
    def sends_fields(self):
        """A button that skips validation, such as Cancel, does not act on what is filled in."""
        return not self.button.has_attr("formnovalidate")

    @property
    def is_primary(self):
        return "primary" in self.button.get("class", ())

    @cached_property
    def fields(self):
        """Those that the button acts on. The composer's own lie outside its panel."""
        if not (self.sends_fields or self.is_primary):
            return []
        panel = _panel_around(self.button)
        return [field for field in self.form.shown if _panel_around(field.tag) is panel]

    @cached_property
    def verb(self):
        """The verb whose form it sends, if it is such a form."""
        address = urlsplit(self.form.address(self.button))
        named = re.search(r"/do/([\w-]+)", address.path)
        in_panel = dict(parse_qsl(address.query)).get("do", "")
        if not self.sends_fields:
            return ""
        return named[1] if named else in_panel

    @cached_property
    def kind(self):
        """What buttons that do the same job share, whoever and whatever they are for."""
        path = _shape_of(urlsplit(self.form.address(self.button)).path)
        move = self.form.fields.get(("move", 0))
        value = self.button.get("value", "")
        # A page of the rules' editor is one form, however many rows it has.
        fields_vary = self.verb or ("_opened", 0) in self.form.fields
        return (
            path,
            self.verb,
            _shape_of_line(move.start) if move else "",
            self.button.get("name", ""),
            _shape_of_value(value),
            frozenset() if fields_vary else frozenset(field.name for field in self.fields),
        )

    @property
    def is_an_action(self):
        kind = self.visitor.table.verbs().get(self.verb)
        return bool(kind) and kind.logged and kind.is_personal() and not kind.bookkeeping

    @property
    def form_kind(self):
        """What forms share if a script treats them alike, whatever their verbs and fields."""
        page = _shape_of(urlsplit(self.form.page.url).path)
        is_a_move = ("move", 0) in self.form.fields
        has_a_box = any(field.is_box for field in self.fields)
        paths = re.sub(r"/do/[\w-]+", "/do", f"{page} {self.kind[0]}")
        return paths, bool(self.verb), is_a_move, has_a_box

    @property
    def broad_kind(self):
        return self.form_kind, self.is_primary, self.kind[4].partition(" ")[0]

    @property
    def is_a_lesser_button(self):
        """Such a button sends the same command as its verb's main one."""
        has_a_main_one = any("primary" in each.get("class", ()) for each in self.form.buttons)
        return bool(self.verb) and has_a_main_one and not self.is_primary

    @property
    def place(self):
        """A scene has a state of its own, so a button is pressed once in each."""
        if self.is_a_lesser_button:
            return None
        scene = re.search(r"/s/(\d+)$", urlsplit(self.form.page.url).path)
        if scene:
            number = scene[1] if self.visitor.tries_every_scene else ""
            return self.visitor.name, number, self.is_prefilled
        return self.visitor.is_gm, self.is_prefilled

    @property
    def is_prefilled(self):
        """Whether a verb's form was opened for something that exists, such as a task to change."""
        given = parse_qsl(urlsplit(self.form.address(self.button)).query)
        return bool(self.verb) and any(key.startswith(GIVEN) for key, _ in given)

    def fill_in(self):
        """Look for changes with which it is accepted, and return the reply to those.

        It starts with what must be filled in, and then mends one refusal after another.
        """
        changes = {}
        for field in self.fields:
            is_unanswered = field.kind == "radio" and field.start is None
            if is_unanswered or (field.is_required and not field.start):
                changes[field.key] = self.values_for(field)[0]
        return self._mend(self._try(changes), changes)

    def _mend(self, page, changes):
        """Add changes until the form is accepted, and return that reply, or else None."""
        if not page.is_refusal:
            self.filling = changes
            self.asks_first = page.asks_to_go_ahead
            return page
        self.refusal = self.refusal or page.cause
        for field, value in self._guesses(page, changes):
            if self._tries > _MOST_TRIES:
                break
            guess = changes | {field.key: value}
            reply = self._try(guess)
            has_moved_on = _is_named(field, page) and not _is_named(field, reply)
            if reply.is_refusal and not has_moved_on:
                continue
            if accepted := self._mend(reply, guess):
                return accepted
        return None

    def _try(self, changes):
        self._tries += 1
        self.rewind()
        return self.visitor.press(self.form, self.button, changes)

    def _guesses(self, refused, changes):
        """Changes to try: first in the fields that the refusal names, then in all by turns."""
        guesses = []
        alike = Counter()
        for field in self.fields:
            is_unnamed = not _is_named(field, refused)
            held = changes.get(field.key, field.start)
            for value in self.values_for(field):
                is_taken = field.kind == "checkbox" and value in changes.values()
                if value != held and not is_taken:
                    guesses.append(((is_unnamed, alike[field.name]), field, value))
                    alike[field.name] += 1
        guesses.sort(key=lambda guess: guess[0])
        return [(field, value) for _, field, value in guesses]

    def values_for(self, field):
        """What a person might put in a field, starting with what the page itself suggests."""
        if field.kind == "file" and ".toml" in field.tag.get("accept", ""):
            return [b'title = "Other rules"']
        if field.kind == "file" and "image/" in field.tag.get("accept", ""):
            return [plain()]
        if field.kind == "file":
            return [self.visitor.client.get(f"{self.visitor.table.url}/export").content]
        if field.kind == "date":
            return [str(self.visitor.site.write_now(lambda lobby: lobby.runtime.clock().date()))]
        if not field.is_box:
            return [choice for choice in field.choices if choice != field.start]
        suggested = []
        if field.tag.has_attr("data-longest-page"):
            suggested.append(f"{field.tag['placeholder']}\n{_DICE_LINE}")
        if field.kind == "textarea" and "\n" in field.tag.get("placeholder", ""):
            suggested.append(field.tag["placeholder"])
        if field.tag.get("size"):
            return ["2", "12", "+1"]
        table = self.visitor.table
        known = self.form.page.soup.find("datalist", id=field.tag.get("list", "none"))
        if known:
            suggested += [option["value"] for option in known.find_all("option")][:2]
        usual = ["Zed", "2", "+1", "2d6", "24h", table.campaign.name, table.links["Ana"]]
        return [value for value in suggested + usual if value != field.start]


def crawl(visitors, starts, key=lambda offer: (offer.kind, offer.place)):
    """One offer for each key. Each has been pressed, and has a filling if it was accepted."""
    offers = {}
    alike = Counter()
    for visitor in visitors:
        start = visitor.moment()
        _Crawl(visitor, offers, alike, key).run(starts, start)
        visitor.rewind(start)
    return list(offers.values())


class _Crawl:
    def __init__(self, visitor, offers, alike, key):
        self.visitor = visitor
        self.key = key
        self.offers = offers
        self.links = deque()
        self.unpressed = deque()
        self.followed = set()
        self.alike = alike
        self.counts = visitor.site.counts()

    def run(self, starts, moment):
        """Links go first, so that a button is found after as few presses as can be."""
        self.links.extend((url, moment) for url in starts)
        while self.links or self.unpressed:
            if self.links:
                self._follow(*self.links.popleft())
            else:
                self._press(self.unpressed.popleft())

    def _follow(self, url, moment):
        self.visitor.rewind(moment)
        page = self.visitor.open(url)
        if page.is_refusal:
            self.visitor.dead_ends.append(f"{self.visitor.name}, {url}: {page.cause}")
        self._read(page)

    def _press(self, offer):
        page = offer.fill_in()
        if page is None:
            return
        is_played = self.visitor.site.counts() != self.counts
        if not (is_played and page.reply.is_redirect):
            self._read(self.visitor.follow(page), with_links=False)

    def _read(self, page, with_links=True):
        moment = self.visitor.moment()
        for form in page.forms:
            for button in form.buttons:
                offer = Offer(self.visitor, moment, form, button)
                key = self.key(offer)
                if not button.has_attr("hidden") and key not in self.offers:
                    self.offers[key] = offer
                    self.unpressed.append(offer)
        for url in page.links() if with_links else ():
            if self._is_worth_following(url):
                self.links.append((url, moment))

    def _is_worth_following(self, url):
        if url in self.followed or not url.startswith(self.visitor.site.url + "/"):
            return False
        self.followed.add(url)
        parts = urlsplit(url)
        query = dict(parse_qsl(parts.query))
        is_a_scene = re.search(r"/s/\d+$", parts.path) and not query
        if is_a_scene:
            return True
        shape = (self.visitor.is_gm, _shape_of(parts.path), frozenset(query), query.get("do"))
        self.alike[shape] += 1
        return self.alike[shape] <= _ALIKE


def _panel_around(tag):
    for parent in tag.parents:
        if parent.name == "section" and "action" in parent.get("class", ()):
            return parent
    return None


def _is_named(field, refused):
    """Whether a refusal has the field's label in it."""
    return bool(field.label) and field.label.lower() in refused.cause.lower()


def _shape_of(path):
    return re.sub(r"^/c/\w+|\d+", "#", path)


def _shape_of_line(line):
    """Its verb, and the names of its options."""
    return " ".join([line.split()[0], *re.findall(r"[\w-]+=", line)])


def _shape_of_value(value):
    """What a button's value says is to be done, without the names and numbers that it is for."""
    action, _, query = value.partition(":")
    given = dict(parse_qsl(query, keep_blank_values=True))
    if "do" not in given:
        return re.sub(r"\d+", "#", action)
    return " ".join([action, given["do"], *sorted(given)])
