"""A GM at the editor, with scripts off. Only boxes and buttons that a page has can be used."""

from rollbook.books.own.rules.loading import load_rules
from rollbook.referee.seat import OWNER
from tests.support.html_forms import Page, words_of


class Sheet:
    """One open page."""

    def __init__(self, client, reply):
        self.client = client
        self.page = Page(reply)
        self.status = reply.status_code
        self.changes = {}

    @property
    def form(self):
        return max(self.page.forms, key=lambda form: len(form.fields))

    @property
    def words(self):
        return words_of(self.page.soup.main)

    def _field(self, name):
        return next(field for field in self.form.fields.values() if field.name == name)

    def __getitem__(self, name):
        return self._field(name).start

    def fault(self, name):
        return words_of(self.page.soup.find(id=f"fault-{name}"))

    def fill(self, boxes=None, **more):
        """A list is given the words of one of its options, and a switch True or False."""
        for name, text in ((boxes or {}) | more).items():
            field = self._field(name)
            assert field.can_be_changed, name
            if field.kind == "select":
                options = field.tag.find_all("option")
                [text] = [each["value"] for each in options if words_of(each) == text]
            elif field.kind == "checkbox":
                text = "yes" if text else None
            self.changes[field.key] = text
        return self

    def row(self, prefix, **boxes):
        return self.fill({f"{prefix}.{key}": text for key, text in boxes.items()})

    def press(self, label):
        """The button with these words, this label or this value."""
        form = self.form
        button = next(
            each
            for each in form.buttons
            if label
            in (words_of(each).removeprefix("+ "), each.get("aria-label"), each.get("value"))
        )
        pairs = form.body(button, self.changes)
        texts = {name: value for name, value in pairs if isinstance(value, str)}
        files = {name: ("ours.toml", value) for name, value in pairs if isinstance(value, bytes)}
        reply = self.client.post(form.address(button), data=texts, files=files or None)
        assert reply.status_code < 500
        return Sheet(self.client, reply)

    def save(self):
        page = self.press("Save")
        if page.page.asks_to_go_ahead:
            page = page.press("Go ahead")
        assert page.status == 200, page.page.cause
        return page


class Editor:
    def __init__(self, served, name="Ours", **beginning):
        self.served = served
        self.client = served.guest().client
        front = Sheet(self.client, self.client.get(served.host_link))
        self.landing = front.fill(name=name, book="own", **beginning).press("Start it")
        self.table = self.landing.page.url.removesuffix("/rulebook/edit")

    def visit(self, path, **query):
        return Sheet(self.client, self.client.get(self.table + path, params=query))

    def open(self, part, name=""):
        return self.visit(f"/rulebook/edit/{part}", name=name)

    @property
    def text(self):
        return self.client.get(f"{self.table}/rulebook/file").text

    @property
    def file(self):
        return load_rules(self.text).file

    def _in_session(self, work):
        def run(lobby):
            return work(lobby.sit(lobby.at_address(self.table.rpartition("/")[2]), OWNER))

        return self.served.site.write_now(run)

    def play(self, *lines):
        for line in lines:
            answer = self._in_session(
                lambda session, line=line: session.submit(session.parse(line))
            )
        return answer.result

    @property
    def entries(self):
        return self._in_session(lambda session: session.last_entry())
