"""A page's forms, as a browser without scripts reads them and sends them."""

import re
from functools import cached_property
from html import unescape
from urllib.parse import urljoin

from bs4 import BeautifulSoup

_CONTROLS = ["input", "select", "textarea", "button"]
# A button that sends the same again, agreeing to what was asked or to another scene.
_GO_AHEAD = re.compile(r'<button[^>]*"(_confirmed|\w+:confirmed|(post|alone)(:\d+)+)"')


class Page:
    """A reply, which is parsed only if something asks about its content."""

    def __init__(self, reply):
        self.reply = reply
        self.url = str(reply.url)

    @property
    def is_refusal(self):
        return self.reply.status_code >= 400 and not self.asks_to_go_ahead

    @property
    def asks_to_go_ahead(self):
        return self.reply.status_code >= 400 and bool(_GO_AHEAD.search(self.reply.text))

    @cached_property
    def soup(self):
        is_html = "html" in self.reply.headers.get("content-type", "")
        return BeautifulSoup(self.reply.text if is_html else "", "html.parser")

    @cached_property
    def alert(self):
        return self.soup.find(role="alert")

    @cached_property
    def cause(self):
        """The words of its refusal. Most refusals are never looked at further."""
        found = re.search(r'role="alert"[^>]*>([^<]*)', self.reply.text)
        return unescape(found[1]).strip() if found else f"status {self.reply.status_code}"

    @cached_property
    def forms(self):
        tags = self.soup.find_all("form")
        controls = {id(tag): [] for tag in tags}
        named = {tag.get("id"): tag for tag in tags}
        for control in self.soup.find_all(_CONTROLS):
            if control.has_attr("form"):
                assert control["form"] in named, f"{self.url} has no form for {control}"
                owner = named[control["form"]]
            else:
                owner = control.find_parent("form")
            if owner:
                controls[id(owner)].append(control)
        return [Form(self, tag, controls[id(tag)]) for tag in tags]

    def links(self):
        """The addresses that it links to, and those that its scripts would load."""
        for attribute in ("href", "data-load"):
            for tag in self.soup.body.find_all(attrs={attribute: True}) if self.soup.body else ():
                yield urljoin(self.url, tag[attribute]).partition("#")[0]


class Field:
    """A box, a list, a checkbox or a group of radio buttons."""

    def __init__(self, key, tags):
        self.key = key  # the same on another copy of the page
        self.tags = tags
        self.tag = tags[0]
        self.name = self.tag["name"]
        self.kind = self.tag.get("type", "text") if self.tag.name == "input" else self.tag.name

    @property
    def is_box(self):
        return self.kind not in ("checkbox", "radio", "select", "file", "hidden")

    @property
    def can_be_changed(self):
        return self.kind != "hidden" and not self.tag.has_attr("readonly")

    @cached_property
    def label(self):
        """The first words of its label, or of its group's legend."""
        group = self.tag.find_parent("fieldset", class_="field")
        label = group.legend if group else self.tag.find_parent("label")
        return next(label.stripped_strings, "") if label else ""

    @property
    def is_required(self):
        return self.tag.has_attr("required")

    @property
    def choices(self):
        if self.kind == "select":
            return [_value_of(option) for option in self.tag.find_all("option")]
        values = [tag.get("value", "on") for tag in self.tags]
        return [*values, None] if self.kind == "checkbox" else values

    @property
    def start(self):
        """What it holds before it is touched. None is not sent."""
        if self.kind in ("checkbox", "radio"):
            ticked = [tag.get("value", "on") for tag in self.tags if tag.has_attr("checked")]
            return ticked[-1] if ticked else None
        if self.kind == "select":
            option = self.tag.find("option", selected=True) or self.tag.find("option")
            return _value_of(option) if option else None
        if self.kind == "textarea":
            return self.tag.get_text().removeprefix("\n")
        if self.kind == "file":
            return None
        return self.tag.get("value", "")


class Form:
    def __init__(self, page, tag, controls):
        self.page = page
        self.tag = tag
        self.method = tag.get("method", "get").upper()
        self.pressed_by_enter = next(filter(_is_submit, controls), None)
        if self.pressed_by_enter and _is_disabled(self.pressed_by_enter):
            self.pressed_by_enter = None
        controls = [each for each in controls if not _is_disabled(each)]
        self.buttons = [each for each in controls if _is_submit(each)]
        inputs = [each for each in controls if each.name != "button" and each.get("name")]
        self.fields = _fields_of(inputs)
        self.shown = [field for field in self.fields.values() if field.can_be_changed]

    def address(self, button):
        address = button.get("formaction") or self.tag.get("action", "")
        return urljoin(self.page.url, address).partition("#")[0]

    def body(self, button, changes):
        """The names and values that are sent, once the fields with these keys are changed."""
        pairs = []
        for key, field in self.fields.items():
            value = changes.get(key, field.start)
            if isinstance(value, str):
                value = value.replace("\n", "\r\n")
            if value is not None:
                pairs.append((field.name, value))
        if button.get("name"):
            pairs.append((button["name"], button.get("value", "")))
        return pairs


def words_of(tag):
    return " ".join(tag.get_text().split())


def _fields_of(inputs):
    groups = {}
    for tag in inputs:
        name = tag["name"]
        if tag.get("type") == "radio":
            key = (name, "")
        elif tag.get("type") == "checkbox":
            key = (name, tag.get("value", "on"))
        else:
            key = (name, sum(other == name for other, _ in groups))
        groups.setdefault(key, []).append(tag)
    return {key: Field(key, tags) for key, tags in groups.items()}


def _value_of(option):
    return option.get("value", words_of(option))


def _is_submit(control):
    return control.name == "button" and control.get("type", "submit") == "submit"


def _is_disabled(control):
    fieldsets = [parent for parent in control.parents if parent.name == "fieldset"]
    return any(tag.has_attr("disabled") for tag in [control, *fieldsets])
