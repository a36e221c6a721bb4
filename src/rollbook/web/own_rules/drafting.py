"""From a page's boxes to the whole of the new rules. That can be slow, so it is a job."""

import json

from msgspec import Struct, field

from rollbook.books.own.formulas.text import key_of
from rollbook.books.own.rules.checked import Rules
from rollbook.books.own.rules.loading import load_rules
from rollbook.books.own.rules.mistakes import BadRules
from rollbook.books.own.rules.writing import to_data, to_toml
from rollbook.features.own_rules.changing import present_rules, taken_verbs
from rollbook.referee.session import Session
from rollbook.web.own_rules.boxes import Boxes
from rollbook.web.own_rules.explaining import explain
from rollbook.web.own_rules.fields import Data
from rollbook.web.own_rules.merging import is_same, merged
from rollbook.web.own_rules.parts import PARTS, Part
from rollbook.web.own_rules.renaming import (
    name_of,
    renamed_rows,
    with_new_key,
    with_new_names,
    with_new_words,
)
from rollbook.web.own_rules.typed import WAS, Typed

_CHANGED_MEANWHILE = (
    "This was changed after you opened it, so nothing has been saved. The page now has those "
    "changes together with yours. Look it over, and press the button again."
)
_GONE_MEANWHILE = (
    "This was renamed or removed after you opened it, so nothing has been saved. "
    "Save it again to add it as a new one."
)


class Draft(Struct):
    """One of the editor's pages, and what would come of saving it."""

    key: str  # of its part
    name: str  # as it is saved. A new one has none.
    opened: Typed
    typed: Typed
    faults: dict[str, str] = field(default_factory=dict)  # by the name of a box
    elsewhere: list[str] = field(default_factory=list)  # what it would break on other pages
    stale: str = ""  # why it must be looked over again
    text: str = ""  # the new rules, if there are any
    version: str = ""  # of the rules that those replace
    renames: dict[str, str] = field(default_factory=dict)

    @property
    def part(self) -> Part:
        return PARTS[self.key]

    @property
    def renames_on_sheets(self) -> dict[str, str]:
        return {} if self.key in ("values", "tables", "follow_ups") else self.renames


def for_saving(session: Session, draft: Draft) -> Draft:
    """A draft with no text and nothing against it is saved already, as after a double tap."""
    rules = _present(session, draft)
    file = to_data(rules.file)
    part = draft.part
    if _is_saved(draft, file):
        return draft
    if draft.name and not part.has(file, draft.name):
        draft.name = ""
        draft.stale = _GONE_MEANWHILE
        return draft
    is_new = part.noun and not draft.name
    if not is_new and _catch_up(draft, file):
        return draft
    boxes = Boxes(draft.typed, draft.faults)
    new_file = _edited(draft, rules, boxes)
    if not draft.faults:
        _check(session, draft, new_file, boxes)
    return draft


def for_removing(session: Session, draft: Draft) -> Draft:
    file = to_data(_present(session, draft).file)
    if draft.name in draft.part.names(file) and not _catch_up(draft, file):
        del file[draft.key][draft.name]
        _check(session, draft, file, Boxes(draft.typed))
    return draft


def _present(session: Session, draft: Draft) -> Rules:
    present = present_rules(session)
    draft.version = present.version
    return load_rules(present.text)


def _is_saved(draft: Draft, file: Data) -> bool:
    part = draft.part
    name = part.name_in(draft.typed)
    old_name_remains = draft.name != name and draft.name in part.names(file)
    if not part.has(file, name) or old_name_remains:
        return False
    boxes = Boxes(draft.typed)
    mine = part.put({}, boxes, name)
    saved = part.put({}, Boxes(part.show(file, name)), name)
    # They are compared as text, since the order of their keys matters.
    return not boxes.faults and json.dumps(mine) == json.dumps(saved)


def _catch_up(draft: Draft, file: Data) -> bool:
    """Take in what was saved since the page was opened, and say whether anything was."""
    saved = draft.part.show(file, draft.name)
    if not is_same(saved, draft.opened):
        draft.typed = merged(draft.opened, draft.typed, saved)
        draft.stale = _CHANGED_MEANWHILE
    draft.opened = saved
    return bool(draft.stale)


def _edited(draft: Draft, rules: Rules, boxes: Boxes) -> Data:
    part = draft.part
    name = part.name_in(draft.typed)
    file = to_data(rules.file)
    others = {key_of(other) for other in part.names(file) if other != draft.name}
    if key_of(name) in others:
        boxes.refuse("name", f"Another {part.noun} has this name already.")
    elif part.noun and not name:
        boxes.refuse("name", f"Give the {part.noun} a name.")
    edited = part.put(file, boxes, name)
    if draft.faults:
        return edited
    file = _with_renames(draft, rules, boxes)
    if not draft.renames or draft.faults:
        return part.put(file, boxes, name)
    boxes.typed = _following_renames(draft, part.show(file, name))
    return part.put(file, boxes, name)


def _with_renames(draft: Draft, rules: Rules, boxes: Boxes) -> Data:
    """The present rules, with the new names that the page gives. These are noted in the draft."""
    key = draft.key
    file = to_data(rules.file)
    name = draft.part.name_in(draft.typed)
    rows = {}
    if draft.name and name != draft.name:
        rows = {draft.name: boxes}
    elif key in ("stats", "values", "conditions"):
        rows = renamed_rows(boxes, key, file.get(key, {}))
    if rows and draft.part.has_chart:
        draft.renames[draft.name] = name
        return with_new_key(file, key, draft.name, name)
    draft.renames |= {old: name_of(row) for old, row in rows.items()}
    rules = with_new_names(rules, rows)
    if key != "choices" or not draft.name:
        return to_data(rules.file)
    word_rows = renamed_rows(boxes, "words", file[key][draft.name])
    words = {old: name_of(row) for old, row in word_rows.items()}
    draft.renames |= {f"{draft.name}.{old}": new for old, new in words.items()}
    return with_new_words(rules, name, words)


def _following_renames(draft: Draft, renamed: Typed) -> Typed:
    """The page's own formulas take the new names too, unless they have been typed afresh."""
    for key, rows in renamed.lists.items():
        for row, opened in zip(rows, draft.opened.rows(key), strict=True):
            row.texts[WAS] = opened.text(WAS)
    return merged(draft.opened, draft.typed, renamed)


def _check(session: Session, draft: Draft, file: Data, boxes: Boxes) -> None:
    try:
        draft.text = to_toml(load_rules(file, taken_verbs(session)).file)
    except BadRules as refusal:
        draft.elsewhere = explain(refusal.mistakes, boxes)
