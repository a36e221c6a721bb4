"""What a book makes of the labelled values in a file: each is sure, or is kept and asked about."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from rollbook.core.book import Book
from rollbook.core.names import LONGEST_NAME, fold, tidy
from rollbook.core.readings import UNREAD, UNSAVED, Candidate, Field, Meaning, Reading
from rollbook.core.refusal import Refusal
from rollbook.core.traits import trait_key
from rollbook.core.values import SWITCH, ListOf, Number, Switch, Value
from rollbook.core.vocabulary import MEASURES, PARTICLES
from rollbook.importing import find_sheets
from rollbook.importing.labels import LONGEST_ROW, sense, words_of
from rollbook.importing.numbers import is_blank, looks_numeric, number_in
from rollbook.importing.pairs import MOST_WORDS
from rollbook.importing.pieces import Piece, cells_of, labelled

_SWITCHED = {"true": "yes", "y": "yes", "1": "yes", "false": "no", "n": "no", "0": "no"}
_FULL = re.compile(r"(?i)(?<![a-z])(?:max|maximum|full)(?![a-z])")
_QUALIFIERS = MEASURES | {"with", "when", "in", "total", "left"}
_DATE = re.compile(r"\d{4}-0?(\d\d?)-0?(\d\d?)")


def read_sheets(content: bytes, name: str, book: Book) -> Reading:
    with words_of(book):
        found = [sheet for sheet in find_sheets(content, name, book) if sheet]
        candidates = [_candidate(sheet, book) for sheet in found if sheet[0].role != "skipped"]
    skipped = tuple(
        Field(first.place, first.text) for first, *_ in found if first.role == "skipped"
    )
    if not any(
        candidate.name or any(map(_could_count, candidate.fields)) for candidate in candidates
    ):
        left = f" Left out: {skipped[-1].place}." if skipped else ""
        raise Refusal(
            "malformed",
            f'There is no character in {name}. A sheet needs a line such as "Name: Kira", and a '
            f"roster a Name column with a row under it.{left}",
        )
    return Reading(tuple(candidates), skipped)


def _could_count(field: Field) -> bool:
    return any(each.kind in ("name", "trait", "key") for each in (field.meaning, *field.others))


def _candidate(sheet: list[Piece], book: Book) -> Candidate:
    fields = [field for piece in sheet for field in _fields(piece, book)]
    return Candidate((*_without_clashes(fields, book), *_effects(fields)))


def _effects(fields: list[Field]) -> Iterator[Field]:
    """A list holds only names, so a line that says what its entries do is a note as well."""
    for field in fields:
        label = field.meaning.label
        if field.meaning.kind == "key" and sense(label).is_list and re.search(r"\d", field.text):
            text = labelled(field.text)[1] if sense(labelled(field.text)[0]).is_list else field.text
            if re.search(r"\d", text):
                note = Meaning("note", f"About the {label}", text)
                yield Field(field.place, text, note, column=field.column and note.label)


def _fields(piece: Piece, book: Book) -> Iterator[Field]:
    field = Field(piece.place, piece.text, column=piece.column)
    if piece.under:
        yield _within(piece, field, book)
    elif piece.role in ("heading", "blank") or (
        piece.role == "title" and piece.label in book.sheet.stats
    ):
        yield replace(field, meaning=Meaning("nothing", piece.label, piece.value))
    elif piece.role == "name":
        yield from _name(piece, field, book)
    elif piece.role in ("trait", "note"):
        yield replace(field, meaning=Meaning(piece.role, piece.label, piece.value))
    elif piece.role == "row":
        note, why = Meaning("note", piece.label, piece.value), "these may not be traits"
        yield replace(field, meaning=note, others=_as_traits(piece), doubt=why)
    elif piece.pairs:
        yield from _pairs(piece, book)
    elif piece.role in ("field", "rated") and piece.label != UNREAD:
        yield _valued(field, piece.label, piece.value, book, rated=piece.role == "rated")
    else:
        yield _unread(replace(field, text=piece.text.removeprefix(f"{UNREAD}: ")), piece)


def _name(piece: Piece, field: Field, book: Book) -> Iterator[Field]:
    field = replace(field, meaning=Meaning("name", "", tidy(piece.value)))
    if piece.doubt or is_blank(piece.value):
        label, value = labelled(piece.text)
        note = Meaning("note", label or UNREAD, value or piece.text)
        yield replace(field.doubted(piece.doubt or "it is no name"), meaning=note)
        return
    yield field
    if piece.label:  # what followed the name
        rest = Meaning("note", "About the name", piece.label.lstrip("-–—.,;/| "))
        whole = Meaning("name", "", f"{piece.value} {piece.label}")
        yield Field(piece.place, piece.label, rest, (whole,), "it may be part of the name")
    yield from _pairs(piece, book)


def _pairs(piece: Piece, book: Book) -> Iterator[Field]:
    for pair in piece.pairs:
        field = Field(piece.place, pair.text)
        if not pair.label:
            yield _unread(field, piece)
            continue
        field = _valued(field, pair.label, pair.value, book, rated=True)
        sure = not piece.doubt or field.meaning.kind not in ("trait", "key")
        yield field if sure or field.meaning.label == "hidden" else field.doubted(piece.doubt)


def _within(piece: Piece, field: Field, book: Book) -> Field:
    """A line of a list, or of a note such as a biography."""
    if (head := sense(piece.under)).is_list:
        return _entries(field, head.bare, book.sheet_keys[head.bare], piece.text)
    others = _as_traits(piece)
    likely = others and (len(others[0].label.split()) < 3 or piece.label or "+" in piece.text)
    doubt = f"it is under {piece.under}" if likely or piece.role == "name" else ""
    others += (Meaning("name", "", piece.value),) * (piece.role == "name")
    note = Meaning("note", piece.under, piece.text)
    return replace(field, meaning=note, others=others, doubt=doubt)


def _as_traits(piece: Piece) -> tuple[Meaning, ...]:
    numbers = ((pair.label, number_in(pair.value)) for pair in piece.pairs if pair.label)
    return tuple(Meaning("trait", label, str(n)) for label, n in numbers if n is not None)


def _unread(field: Field, piece: Piece) -> Field:
    others: tuple[Meaning, ...] = ()
    if dashed := re.fullmatch(r"([^\W\d_][^\d,;:]{0,40})[-–](\d{1,2})", field.text):
        others = tuple(Meaning("trait", dashed[1].strip(), sign + dashed[2]) for sign in ("", "-"))
    elif piece.role == "title":
        names = dict.fromkeys((re.split(r"\s[-–—|]\s|[,(]", piece.text)[0].strip(), piece.text))
        others = tuple(Meaning("name", "", name) for name in names)
    doubt = "the dash may be a minus sign" if dashed else "it is no label and value"
    return replace(field, meaning=Meaning("note", UNREAD, field.text), others=others, doubt=doubt)


def _valued(field: Field, written: str, text: str, book: Book, *, rated: bool) -> Field:
    """A label and its value, as a key, a trait or a note."""
    label, key = (
        book.vocabulary.label(_trait_name(written)),
        book.vocabulary.label(sense(written).bare),
    )
    note = replace(field, meaning=Meaning("note", label, text))
    if key == "hidden":
        return _hidden(field, text)
    if is_blank(text):
        return replace(field, meaning=Meaning("nothing", label))
    if text == UNSAVED:
        return replace(note, doubt="open the workbook in a spreadsheet program, and save it")
    if len(text) > LONGEST_ROW:
        return note
    taken = _as_key(note, key, book.sheet_keys.get(key)) or _as_trait(note, rated)
    stem, *aside = re.split(r" ?\(|: ", fold(written), maxsplit=1)
    said = set(re.findall(r"[a-z]+|\d", "".join(aside))) - (
        {"max", "base"} if key in book.sheet_keys else set()
    )
    qualified = sense(stem).is_number and any(w in _QUALIFIERS or w.isdigit() for w in said)
    measured = taken.meaning.kind == "key" and rated and key in MEASURES and not field.column
    if taken.meaning.kind in ("key", "trait") and (qualified or measured):
        return taken.doubted("it may not be the sheet's own value", written)
    return taken


def _hidden(field: Field, text: str) -> Field:
    """To misread it would put a secret on show, so what is neither yes nor no cannot be saved."""
    if is_blank(text) and fold(text) not in ("?", "tbd"):
        return field
    taken = replace(field, meaning=Meaning("key", "hidden", _SWITCHED.get(fold(text), text)))
    if _takes(SWITCH, taken.meaning.value):
        return taken
    answers = tuple(Meaning("key", "hidden", answer) for answer in ("yes", "no"))
    return replace(taken, others=answers, doubt="it is neither yes nor no")


def _as_key(note: Field, key: str, kind: Value[Any] | None) -> Field | None:
    text = note.meaning.value
    if isinstance(kind, Number):
        number = number_in(text, grouped=True)
        if number is not None and (number < 0 or not _takes(kind, str(number))):
            return replace(note, doubt="it looks like a wound, and not the full value")
        return _numbered(note, Meaning("key", key), number)
    if isinstance(kind, ListOf):
        return _entries(note, key, kind, text)
    value = _SWITCHED.get(fold(text), text) if isinstance(kind, Switch) else text
    return (
        replace(note, meaning=Meaning("key", key, value)) if kind and _takes(kind, value) else None
    )


def _as_trait(note: Field, rated: bool) -> Field:
    label, text = note.meaning.label, note.meaning.value
    if sense(label).is_note:
        return note
    if not (rated or looks_numeric(text) or sense(label).is_number):
        return _numbered(note, Meaning("trait", label), None) if _is_counted(label, text) else note
    number = number_in(text, grouped=not re.fullmatch(r"\d,000", text))  # or three decimal places
    taken = _numbered(note, Meaning("trait", label), number)
    if taken.doubt or sense(label).is_trait:
        return taken
    if (number or 0) >= 1000:
        return taken.doubted("it may be a year, a count or a price")
    return taken if _is_one_name(label) else taken.doubted("its label may be no trait's")


def _is_counted(label: str, text: str) -> bool:
    return not sense(label).is_story and bool(re.search(r"(?<![\w-])[-+]?\d|[●•★]", text))


def _numbered(note: Field, meaning: Meaning, number: int | None) -> Field:
    text = note.meaning.value
    if number is not None:
        return replace(note, meaning=replace(meaning, value=str(number)))
    date = _DATE.fullmatch(text)
    figures = date.groups() if date else re.findall(r"(?:(?<!\w)-)?\d{1,9}", fold(text))[:4]
    others = tuple(replace(meaning, value=figure) for figure in dict.fromkeys(figures))
    doubt = "it can be read in two ways" if looks_numeric(text) else "it is not a whole number"
    return replace(note, others=others, doubt="a spreadsheet made it a date" if date else doubt)


def _takes(kind: Value[Any], text: str) -> bool:
    try:
        kind.read(text)
    except Refusal:
        return False
    return True


def _entries(field: Field, key: str, kind: Value[Any], text: str) -> Field:
    """A list with commas, and without what its entries do: "Brave (+2 Will)"."""
    text = text if "\n" in text else ", ".join(cells_of(text))
    text = re.sub(
        r" ?\([^()\d]*+\d[^()]*\)|(?::| [-–—] ).*(?=\n)| [-+−]\d[^,;\n]*", "", text + "\n"
    )
    entries = [
        tidy(entry) for entry in re.split(r"\.?[,;\n](?: ?and )?", text) if not is_blank(entry)
    ]
    taken = replace(
        field, meaning=Meaning("key" if entries else "nothing", key, ", ".join(entries))
    )
    odd = any(
        e.split()[MOST_WORDS:] or fold(e).startswith("none ") or e.count("(") != e.count(")")
        for e in entries
    )
    if odd or not _takes(kind, taken.meaning.value):
        taken = taken.doubted("it may not be a list of names")
        return replace(taken, meaning=Meaning("note", UNREAD, field.text))
    return taken


def _trait_name(label: str) -> str:
    """Without what only explains a well-known name: "Strength (STR)", "School II (Crane)"."""
    name, aside = [*re.split(r" ?[()]|: ", label), ""][:2]
    if (sense(name).is_stat or sense(name).is_style) and not sense(aside).is_rating:
        same = not sense(aside).is_trait or fold(name)[:3] == fold(aside)[:3]
        return name if same or sense(name).is_style else label
    return aside if sense(aside).is_style else label


def _is_one_name(label: str) -> bool:
    """Not two labels that have run together, a column of working, or a scrap of something else."""
    outside = re.sub(r" ?\([^()]*\)", "", label)
    parts, (family, colon, _) = outside.replace("/", " ").split(), outside.partition(":")
    if not parts or len(label) > LONGEST_NAME or not label[0].isalpha() or "+" in label:
        return False
    if re.search(r"\s[-–—]\s|[-−–‑‐]$|[=?!|()\[\]{}<>\"]|\.\.|\b\d", outside):
        return False
    if colon:
        return not sense(family).is_known or sense(family).is_family
    if {"x", "n/a", "none"} & set(fold(outside).split()[1:-1]):  # a blank, and the next label
        return False
    sentence = parts[3:] and sum(part.islower() and part not in PARTICLES for part in parts)
    joined = parts[1:] and sense(parts[0]).is_trait and sense(parts[-1]).is_trait
    return not (sentence or joined or sense(label).is_measure)


def _without_clashes(fields: list[Field], book: Book) -> list[Field]:
    """Of two values for one thing neither is sure, unless just one is called its maximum."""
    given: dict[tuple[str, str], list[int]] = {}
    for at, field in enumerate(fields):
        kind, label = field.meaning.kind, field.meaning.label
        if kind == "trait" or (kind == "key" and label != "hidden" and not sense(label).is_list):
            given.setdefault((kind, trait_key(label, book.sheet.stats)), []).append(at)
    for places in given.values():
        full = [
            at for at in places if places[1:] and _FULL.search(fields[at].column or fields[at].text)
        ]
        if len({fields[at].meaning.value for at in places}) > 1:
            for at in set(places) - set(full if len(full) == 1 else ()):
                fields[at] = fields[at].doubted("it is given twice, with different values")
    return fields
