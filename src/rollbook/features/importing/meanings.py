"""What one label and its value mean.

A number is sure only under a known label, with nothing unknown before it on its line. Any other
whole number is offered. A value that can be read in two ways is a doubt.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from rollbook.core.names import LONGEST_NAME, fold, tidy
from rollbook.core.refusal import Refusal
from rollbook.core.traits import trait_key, usable_name
from rollbook.core.value_kinds import NUMBER, SWITCH, Switch, Value
from rollbook.features.importing.known_labels import Known, Label, says_maximum
from rollbook.features.importing.lines import MOST_WORDS, Pair, cells_of
from rollbook.features.importing.markup import LONGEST_ROW
from rollbook.features.importing.numbers import (
    COST,
    TWO_WAYS,
    figures_in,
    is_blank,
    looks_numeric,
    number_in,
    without_remark,
)
from rollbook.features.importing.readings import UNREAD, UNSAVED, Field, Kind, Meaning

_SWITCHED = {"true": "yes", "y": "yes", "1": "yes", "false": "no", "n": "no", "0": "no"}
_DATE = re.compile(r"\d{4}-0?(\d\d?)-0?(\d\d?)")
_NUMERAL = r"\((?:[IVX]+|\d)\)"  # tells namesakes apart
# Where a name ends, and a rank, a nickname or an explanation begins.
_GLOSS = re.compile(
    r"\s+[-–—/|]\s|[—;\t]|\s\s|,? \(?(?i:a\.?k\.?a)\b|, (?![Tt]he )(?=[a-z\d]|\w+ \w)"
    rf"| (?!{_NUMERAL})[(\[](?=[^\s)\]]+(?: |[)\]]\.?$))"
    r"|(?<=\w\w\w)\. (?=\S+ (?!of |the )[a-z])| (?=[Aa]ged? \d|\w+:)"
)
_MORE_THAN_A_NAME = re.compile(rf"[,/&]|(?!{_NUMERAL})[(\[]")
_NO_NAME = re.compile(r"(?i)^[^\w\"“'](?!\w+\W \w)|\bname\b|[:=?]|\w{5}\. |(?:\S+ ){7}")


def read_pair(field: Field, pair: Pair, known: Known) -> list[Field]:
    """`field` says where the pair stands. A cost, or what a blessing does, is a second field."""
    label = known(pair.label)
    if not pair.label:
        return [read_scrap(field, known)]
    if label.is_hidden:
        return [_hidden(field, pair.value)]
    if is_blank(pair.value):
        return [replace(field, meaning=Meaning("nothing", pair.label))]
    note = replace(field, meaning=Meaning("note", pair.label, tidy_lines(pair.value)))
    if pair.value == UNSAVED:
        return [replace(note, doubt="open the workbook in a spreadsheet program, and save it")]
    if len(pair.value) > LONGEST_ROW:
        return [note]
    if label.is_list:
        fields = list(read_entries(field, pair.label, pair.value, known))
    else:
        fields = list(_with_cost(note, pair, known))
    return fields if pair.is_clear else [each.unsure() for each in fields]


def tidy_lines(text: str) -> str:
    return "\n".join(map(tidy, text.split("\n")))


def _with_cost(note: Field, pair: Pair, known: Known) -> Iterator[Field]:
    cost = COST.search(pair.value) if pair.is_rated else None
    if cost is None:
        yield _valued(note, pair, known)
        return
    power = _valued(note, replace(pair, value=COST.sub("", pair.value)), known)
    yield power
    about = replace(note, meaning=Meaning("note", f"Cost of {pair.label}", tidy(cost[0])[1:-1]))
    rating = power.offer or power.meaning
    if known.book.costs and rating.kind == "trait":
        about = replace(about, offer=Meaning("cost", rating.label, cost[1]))
    yield replace(about, text=tidy(cost[0]), column=note.column and about.meaning.label)


def _valued(note: Field, pair: Pair, known: Known) -> Field:
    label = known(pair.label)
    text = tidy(pair.value)
    is_rated = pair.is_rated or looks_numeric(text)
    if label.target and not label.is_number:
        setting = _setting(note, label.target.label, known.keys[label.target.label])
        if setting or not is_rated:
            return setting or note
    elif label.target and (is_rated or not (label.is_everyday or label.is_note)):
        return _known_number(note, text, label, label.target, known)
    elif label.is_note and not (label.is_supply or (label.is_story and looks_numeric(text))):
        return note
    if not (is_rated or text[:1].isdigit()):
        return note
    is_gear = label.is_supply or known(note.block).is_gear
    kind: Kind = "supply" if is_gear else "trait"
    if not _is_usable(pair.label):
        return replace(note, doubt="its label cannot be a trait's name")
    return _numbered(note, text, Meaning(kind, pair.label), is_sure=False)


def _known_number(note: Field, text: str, label: Label, target: Meaning, known: Known) -> Field:
    if target.kind != "key":
        return _numbered(note, text, target, is_sure=not label.is_measure)
    number = number_in(without_remark(text), grouped=True)
    if number is not None and (number < 0 or not _takes(known.keys[target.label], str(number))):
        return replace(note, doubt="it looks like a wound, and not the full value")
    return _numbered(note, text, target, is_sure=not label.is_everyday)


def _numbered(note: Field, text: str, target: Meaning, *, is_sure: bool) -> Field:
    figure = without_remark(text)
    # As a trait's rating, "3,000" is likelier 3 with three decimal places.
    is_decimal = target.kind == "trait" and re.fullmatch(r"\d,000", figure)
    number = number_in(figure, grouped=not is_decimal)
    if number is not None and not _takes(NUMBER, str(number)):
        return replace(note, doubt="it is too large")
    value = "" if number is None else str(number)
    if target.kind == "supply":
        value = _amount(figure, number)
    if not value:
        return _two_readings(note, text, target)
    meaning = replace(target, value=value)
    # Words after a number may take it back, as in "5 (planned)".
    has_remark = number_in(text, grouped=True) is None and figure != text
    if is_sure and not has_remark:
        return replace(note, meaning=meaning)
    return replace(note, meaning=replace(note.meaning, label=target.label), offer=meaning)


def _amount(figure: str, number: int | None) -> str:
    """A supply's value, or nothing if it cannot be one."""
    if stock := re.fullmatch(r"(\d{1,9}) ?/ ?(\d{1,9})", figure):
        return f"{stock[1]}/{stock[2]}" if int(stock[1]) <= int(stock[2]) else ""
    return "" if number is None or number < 0 else str(number)


def _two_readings(note: Field, text: str, target: Meaning) -> Field:
    date = _DATE.fullmatch(text)
    figures = date.groups() if date else figures_in(text)
    others = tuple(replace(target, value=figure) for figure in dict.fromkeys(figures))
    if date:
        doubt = "a spreadsheet made it a date"
    elif looks_numeric(text):
        doubt = TWO_WAYS
    else:
        doubt = "it is not a whole number"
    # Under the trait's own name, the note goes once a corrected file gives the trait.
    kept = replace(note.meaning, label=target.label)
    return replace(note, meaning=kept, others=others, doubt=doubt)


def _setting(note: Field, key: str, kind: Value[Any]) -> Field | None:
    """A key that takes words. A bare number, as in "Attack: 5", may be something else's."""
    text = tidy(note.meaning.value)
    if isinstance(kind, Switch):
        text = _SWITCHED.get(fold(text), text)
    is_figures = looks_numeric(text)
    if (is_figures and number_in(text) is None) or not _takes(kind, text):
        return None
    setting = replace(note, meaning=Meaning("key", key, text))
    return setting.unsure() if is_figures else setting


def _hidden(field: Field, text: str) -> Field:
    """To misread it would put a secret on show, so what is neither yes nor no cannot be saved."""
    if is_blank(text) and fold(text) not in ("?", "tbd"):
        return field
    answer = _SWITCHED.get(fold(text), text)
    if _takes(SWITCH, answer):
        return replace(field, meaning=Meaning("key", "hidden", SWITCH.write(SWITCH.read(answer))))
    return replace(
        field,
        meaning=Meaning("key", "hidden", answer),
        others=(Meaning("key", "hidden", "yes"), Meaning("key", "hidden", "no")),
        doubt="it is neither yes nor no",
    )


def read_entries(field: Field, label: str, text: str, known: Known) -> Iterator[Field]:
    """A list holds only names, so what its entries do, as in "Brave (+2 Will)", is a note."""
    key = (known(label).target or Meaning()).label
    names = text if "\n" in text else ", ".join(cells_of(text))
    effects = r" ?\([^()\d]*+\d[^()]*\)|(?::| [-–—] ).*(?=\n)| [-+−]\d[^,;\n]*"
    names = re.sub(effects, "", f"{names}\n")
    entries = [tidy(each) for each in re.split(r"\.?[,;\n](?: ?and )?", names)]
    entries = [entry for entry in entries if not is_blank(entry)]
    meaning = Meaning("key", key, ", ".join(entries))
    if not entries:
        yield replace(field, meaning=Meaning("nothing", key))
    elif all(map(_is_an_entry, entries)) and _takes(known.keys[key], meaning.value):
        yield replace(field, meaning=meaning)
    else:
        note = Meaning("note", UNREAD, field.text)
        yield replace(field, meaning=note, others=(meaning,), doubt="it may not be a list of names")
        return
    if re.search(r"\d", text):
        note = Meaning("note", f"About the {key}", tidy_lines(text))
        yield replace(field, text=note.value, meaning=note, column=field.column and note.label)


def _is_an_entry(text: str) -> bool:
    is_short = len(text.split()) <= MOST_WORDS
    is_whole = text.count("(") == text.count(")") and not text.startswith("(")
    return is_short and is_whole and not fold(text).startswith("none ")


def read_scrap(field: Field, known: Known) -> Field:
    """Text that is no label and value."""
    note = replace(field, meaning=Meaning("note", UNREAD, field.text))
    if dashed := re.fullmatch(r"([^\W\d_][^\d,;:]{0,40})[-–](\d{1,2})", field.text):
        target = known(dashed[1]).target or Meaning("trait", dashed[1].strip())
        others = (replace(target, value=dashed[2]), replace(target, value=f"-{dashed[2]}"))
        return replace(note, others=others, doubt="the dash may be a minus sign")
    return replace(note, doubt="it is no label and value")


def read_name(field: Field, text: str) -> list[Field]:
    """The value of a label that says Name. What follows the name itself is a note."""
    text = text.strip()
    name = _GLOSS.split(text[:LONGEST_ROW])[0].strip()
    rest = tidy(text[len(name) :])
    name = re.sub(r"(?<=[a-z]{2})(?<!\b[JS]r)\.$", "", tidy(name))
    if is_blank(name) or len(name) > LONGEST_NAME or _NO_NAME.search(name):
        note = Meaning("note", "Name", tidy(text))
        others = (Meaning("name", "", name),) if len(name) <= LONGEST_NAME else ()
        return [replace(field, meaning=note, others=others, doubt="it may be more than a name")]
    named = replace(field, meaning=Meaning("name", "", name))
    may_be_a_caption = name[0].isupper() and re.search(r" [a-z]{4}", name)
    if may_be_a_caption or _MORE_THAN_A_NAME.search(name):
        named = named.unsure()
    if not any(map(str.isalnum, rest)):
        return [named]
    about = Meaning("note", "About the name", rest.lstrip("-–—.,;/| "))
    whole = Meaning("name", "", tidy(text))
    return [named, Field(field.place, rest, about, (whole,), "it may be part of the name")]


def subject_of(field: Field, known: Known) -> tuple[str, str] | None:
    """What a field gives a number to, whether it is sure, offered or in doubt."""
    meaning = field.offer or next(iter(field.others), field.meaning)
    if meaning.kind in ("trait", "supply"):
        return meaning.kind, trait_key(meaning.label, known.book.sheet.stats)
    label = known(meaning.label)
    if meaning.kind == "key" and not (label.is_list or label.is_hidden):
        return meaning.kind, meaning.label
    return None


def once_only(fields: list[Field], known: Known) -> list[Field]:
    """What is given twice is only offered, unless just one of the two is called the maximum.

    A field in the list of an unknown label, such as a cloak's HP, is no second value.
    """
    subjects = [subject_of(field, known) for field in fields]
    counted = [None if _is_in_a_row(f) else s for f, s in zip(fields, subjects, strict=True)]
    given = Counter(counted)
    maximums = Counter(s for f, s in zip(fields, counted, strict=True) if _is_the_maximum(f))
    spellings: dict[tuple[str, str] | None, str] = {}
    settled = []
    for field, subject in zip(fields, subjects, strict=True):
        is_the_maximum = maximums[subject] == 1 and _is_the_maximum(field)
        if subject and given[subject] > 1 and not is_the_maximum:
            field = field.unsure()
        meaning = field.offer or field.meaning
        if subject and meaning.kind != "note":
            label = spellings.setdefault(subject, meaning.label)
            if field.offer:  # Under one spelling, two offers are seen to be for one thing.
                field = replace(field, offer=replace(field.offer, label=label))
        settled.append(field)
    return settled


def _is_in_a_row(field: Field) -> bool:
    return field.meaning.kind == "note" and field.meaning.label == field.block


def _is_the_maximum(field: Field) -> bool:
    return field.meaning.kind == "key" and says_maximum(field.column or field.text)


def _is_usable(label: str) -> bool:
    try:
        usable_name(label)
    except Refusal:
        return False
    return label[0].isalnum()


def _takes(kind: Value[Any], text: str) -> bool:
    try:
        kind.read(text)
    except Refusal:
        return False
    return True
