"""What every form is held to, with scripts off. Each check yields the faults that it finds."""

import re
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

from tests.support.crawling import Offer

# A box for a number refuses the first, and one for a name or a reason the second.
_BAD_TEXTS = ("(many", "long " * 1000)
_PROBES = 3  # fields that are changed, before a form is taken to edit nothing


def pressed_twice(offer):
    offer.rewind()
    offer.press()
    once = offer.visitor.site.rows()
    offer.press()
    twice = offer.visitor.site.rows()
    if changed := [table for table in once if once[table] != twice[table]]:
        yield f"a second press changed {', '.join(changed)}"


def sent_with_enter(offer):
    """Enter presses the first button. That does nothing, or what the form is plainly for."""
    form = offer.form
    if not any(field.is_box and field.kind != "textarea" for field in offer.fields):
        return
    site = offer.visitor.site
    first = form.pressed_by_enter
    if first is None:
        return
    offer.rewind()
    before = site.counts()
    page = offer.visitor.press(form, first, offer.filling)
    if site.dice_rolled:
        yield "Enter in a box rolls dice"
    elif site.counts() == before:
        if not (page.is_refusal or page.reply.is_redirect) and first.has_attr("hidden"):
            yield from _lost_changes(offer, page, offer.filling, "Enter", may_be_gone=True)
    elif offer.is_primary and _request(form, first) != _request(form, offer.button):
        yield "Enter in a box does something else than the main button"


def _request(form, button):
    return form.address(button), form.body(button, {})


def with_each_switch(offer):
    """A switch that is offered can be used."""
    for field in offer.fields:
        is_switch = field.kind == "checkbox" and field.choices[0] == "yes"
        if not is_switch:
            continue
        offer.rewind()
        page = offer.press({field.key: None if field.start else "yes"})
        if page.is_refusal:
            yield f"{field.name} is offered, and refused: {page.cause}"


def refused_and_corrected(offer, tried):
    """Put bad text in each box that has not been `tried` already. Many verbs share some boxes."""
    for field in _one_of_each(offer.fields):
        box = (offer.form_kind, field.name, field.label)
        if not field.is_box or box in tried:
            continue
        tried.add(box)
        for text in _BAD_TEXTS:
            offer.rewind()
            page = offer.press({field.key: text})
            if page.is_refusal:
                yield from _check_refusal(offer, field, text, page)
                break


def _check_refusal(offer, field, text, page):
    what = f"bad text in {field.name}"
    again = _found_again(offer, page)
    if again is None and any(_holds(form, field.key, text) for form in page.forms):
        return  # it has gone back to an earlier step, whose form has the text
    typed = offer.filling | {field.key: text}
    if lost := list(_lost_changes(offer, page, typed, what)):
        yield from lost
        return
    if not _stands_beside(page.alert, again.form.fields[field.key], again):
        yield f"the refusal of {what} does not stand beside it: {page.cause[:80]}"
    files = {key: value for key, value in offer.filling.items() if isinstance(value, bytes)}
    corrected = again.press(files | {field.key: offer.filling.get(field.key, field.start)})
    if corrected.is_refusal:
        yield f"after {what}, the corrected form is refused: {corrected.cause}"


def _stands_beside(alert, field, offer):
    """No other field lies between the two, and the refusal is in the form or next to it."""
    if alert is None:
        return False
    if field.kind == "textarea" and alert.find_next("form") is offer.form.tag:
        return True  # a post is refused as a whole, just above the composer
    others = [each.tag for each in offer.fields if each.name != field.name and each.is_box]
    for around in alert.parents:
        inside = {id(tag) for tag in around.descendants}
        if id(field.tag) in inside:
            is_whole_page = around.name in ("main", "body")
            if is_whole_page and alert.find_next("form") is not offer.form.tag:
                return False
            is_a_row = around.name == "fieldset" or around.find("fieldset", recursive=False)
            return bool(is_a_row) or not any(id(tag) in inside for tag in others)
    return False


def left_open_while_play_goes_on(offer):
    """It is accepted, or else it keeps what was typed and is accepted when it is sent again."""
    if not offer.fields or offer.form.method == "GET":
        return
    offer.rewind()
    offer.visitor.table.play_on()
    page = offer.press()
    if not page.is_refusal:
        return
    if reloaded(offer) is None:
        return  # it is no longer offered
    what = f"a refusal ({page.cause[:60]})"
    if lost := list(_lost_changes(offer, page, offer.filling, what)):
        yield from lost
        return
    resent = _found_again(offer, page).press()
    if resent.is_refusal:
        yield f"once play has gone on, it is refused again and again: {resent.cause}"


def left_open_while_it_is_edited(offer):
    """Another tab changes each field that it can. This one must then put none of them back."""
    fields = [field for field in _one_of_each(offer.fields) if field.kind != "file"]
    if offer.form.method == "GET" or not any(field.start for field in fields):
        return
    offer.rewind()
    edits = _edit_in_another_tab(offer, fields)
    if not edits:
        return
    own = {}
    if len(edits) > 1:  # the last edit is taken back, and made from this tab
        last = edits.pop()
        offer.visitor.rewind(last.before)
        own[last.key] = last.value
    page = offer.visitor.press(offer.form, offer.button, own)
    # An action that is sent again, after a warning, rightly plays all that it shows.
    if page.is_refusal and not offer.is_an_action and (again := _found_again(offer, page)):
        again.press()
    now = reloaded(offer)
    for key, value, _ in edits:
        if now and key in now.form.fields and now.form.fields[key].start != value:
            yield f"untouched, it put {key[0]} back after another tab had changed it"


class _Edit(NamedTuple):
    key: tuple
    value: str | None
    before: tuple  # the moment before it was made


def _edit_in_another_tab(offer, fields):
    edits = []
    for number, field in enumerate(fields):
        if number >= _PROBES and not edits:
            break
        before = offer.visitor.moment()
        if edited := _edit(offer, field.key):
            offer = edited
            edits.append(_Edit(field.key, edited.form.fields[field.key].start, before))
    return edits


def _edit(offer, key):
    """Change one field. If the form then opens with the new value, return that form."""
    field = offer.form.fields.get(key)
    if field is None:
        return None
    before = offer.visitor.moment()
    for value in offer.values_for(field)[:3]:
        page = offer.visitor.press(offer.form, offer.button, {key: value})
        if page.is_refusal:
            continue
        fresh = reloaded(offer)
        shown = fresh and fresh.form.fields.get(key)
        if shown and shown.start == value:
            return fresh
        break
    offer.visitor.rewind(before)
    return None


def reloaded(offer):
    """The same button on a fresh copy of its page, whose address cites no old entry or draft."""
    address = urlsplit(offer.form.page.url)
    query = parse_qsl(address.query, keep_blank_values=True)
    fresh = [(key, value) for key, value in query if key not in ("_seen", "_place", "draft")]
    page = offer.visitor.open(address._replace(query=urlencode(fresh)).geturl())
    return _found_again(offer, page)


def _found_again(offer, page):
    """The same button on another page, with nothing filled in."""
    found = []
    for form in page.forms:
        for button in form.buttons:
            if not button.has_attr("hidden") and _is_same_button(button, offer.button):
                found.append(Offer(offer.visitor, offer.moment, form, button))
    alike = [each for each in found if each.kind[:5] == offer.kind[:5]]
    if not alike:
        return None
    again = max(alike, key=lambda each: _likeness(each, offer))
    again.filling = {}
    return again


def _is_same_button(one, other):
    return one.get("name") == other.get("name") and one.get("value") == other.get("value")


def _likeness(one, other):
    held = {(key, field.start) for key, field in one.form.fields.items()}
    shared = [key for key, field in other.form.fields.items() if (key, field.start) in held]
    return one.label == other.label, len(shared)


def _lost_changes(offer, page, changes, what, may_be_gone=False):
    again = _found_again(offer, page)
    if again is None:
        if not may_be_gone:
            yield f"after {what}, the form is gone"
        return
    for key, value in changes.items():
        if isinstance(value, bytes):
            continue  # no page can choose a file again
        if not _holds(again.form, key, value):
            yield f"after {what}, {key[0]} has lost what was put in it"


def _holds(form, key, value):
    return key in form.fields and _plain(form.fields[key].start) == _plain(value)


def _plain(value):
    return (value or "").split()


def _one_of_each(fields):
    """The same box in each row of a list, such as outcomes.2.name, counts once."""
    first = {}
    for field in fields:
        first.setdefault(re.sub(r"\.\d+\.", ".", field.name), field)
    return list(first.values())
