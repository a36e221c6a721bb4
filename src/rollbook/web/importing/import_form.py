"""An import's preview as a form: the sheets as they will be saved, given the answers sent back."""

from msgspec import Struct

from rollbook.core.names import look_of, tidy
from rollbook.core.refusal import Refusal
from rollbook.features.importing.phrases import note_labels
from rollbook.features.importing.readings import Candidate, Field, Meaning, Reading
from rollbook.web.importing.import_corrections import (
    Answers,
    Choice,
    column_choice,
    digest_of,
    field_key,
    key_of,
    line_choices,
    with_corrections,
    with_meanings,
)
from rollbook.web.importing.offer_ticks import Block, Doubt, Offers, Pick

MOST_LINES = 400  # past which only the doubts can be corrected one by one
MOST_SHEETS = 30  # past which only those that need an answer are shown
CHANGED = "The campaign has changed since the preview, so nothing was saved. Look at it again."

_ROWS = {
    "trait": "Traits",
    "key": "Also",
    "supply": "Supplies",
    "condition": "Conditions",
    "cost": "Costs",
    "note": "Notes",
}


class Sheet(Struct, frozen=True):
    """A character, as the summary shows them."""

    key: str
    name: str
    own_name: str  # as the file gives it
    place: str
    has_name_box: bool
    titles: list[str]  # offered as the name
    rows: dict[str, str]

    @property
    def is_renamed(self) -> bool:
        return look_of(self.name) != look_of(self.own_name)


class Switch(Struct, frozen=True):
    """A tick that changes who is imported."""

    key: str
    text: str
    place: str
    is_ticked: bool


class Form(Struct, frozen=True):
    """It is small however large the file is, since it is sent from the process that reads."""

    names: list[str]
    sheets: list[Sheet]
    name_offers: list[Switch]
    blocks: list[Block]
    picks: list[Pick]
    doubts: list[Doubt]
    more_doubts: int
    skipped: list[Field]
    more_skipped: int
    columns: list[Choice]
    lines: list[tuple[str, list[Choice]]]  # under each sheet's name
    cast: list[Switch]  # ticked to leave someone out; none for one sheet, or too many to list
    digest: str  # of all that is shown but the names and the ticks


def to_show(answers: Answers, read: Reading) -> tuple[Reading, Form]:
    """Without what is ticked, which the page shows apart so that it can be unticked."""
    answered = _Answered(read, answers)
    return answered.reading, answered.form


def to_save(answers: Answers, digest: str, read: Reading) -> tuple[Reading, None]:
    answered = _Answered(read, answers)
    if answered.form.digest != digest:
        raise Refusal("stale", CHANGED)
    reading = answered.reading
    candidates = tuple(with_meanings(each, answered.taken) for each in reading.candidates)
    return Reading(candidates, reading.skipped), None


class _Answered:
    """Applies the answers in order: columns, lines, who is who, and who is left out."""

    def __init__(self, read: Reading, answers: Answers) -> None:
        self._answers = answers
        self._columns: list[Choice] = []
        self._lines: list[tuple[str, list[Choice]]] = []
        self._name_offers: list[Switch] = []
        self._cast: list[Switch] = []
        self._sheets: list[Sheet] = []

        reading = self._with_columns_corrected(read)
        reading = self._with_lines_corrected(reading)
        reading = self._with_name_offers(reading)
        candidates, left_out = self._leaving_out(list(reading.candidates))
        skipped = (*reading.skipped, *left_out)
        digest = digest_of([_values(candidate) for candidate in candidates], skipped)
        candidates = [self._named(each, is_alone=len(candidates) == 1) for each in candidates]
        offers = Offers(candidates, answers)
        dropped = (f for c in candidates for f in c.fields if _is_dropped(f))
        unsaved = [*skipped, *dropped]

        self.reading = Reading(tuple(candidates), skipped)
        self.taken = offers.taken
        self.form = Form(
            names=[candidate.name for candidate in candidates],
            sheets=self._sheets,
            name_offers=self._name_offers,
            blocks=offers.blocks,
            picks=offers.picks,
            doubts=offers.doubts,
            more_doubts=offers.more_doubts,
            skipped=unsaved[:MOST_SHEETS],
            more_skipped=len(unsaved[MOST_SHEETS:]),
            columns=self._columns,
            lines=self._lines,
            cast=self._cast,
            digest=digest,
        )

    def _with_columns_corrected(self, reading: Reading) -> Reading:
        for heading, cells in reading.columns().items():
            column = column_choice(heading, cells, self._answers)
            self._columns.append(column)
            if column.is_changed:
                reading = reading.with_column(heading, column.meaning.kind, column.meaning.label)
        return reading

    def _with_lines_corrected(self, reading: Reading) -> Reading:
        is_long = sum(len(each.fields) for each in reading.candidates) > MOST_LINES
        only_doubts = is_long or bool(self._columns)
        room = MOST_LINES
        candidates = []
        for candidate in reading.candidates:
            choices = {}
            if room > 0:
                choices = line_choices(candidate, self._answers, only_doubts=only_doubts)
                choices = dict(list(choices.items())[:room])
            if choices:
                room -= len(choices)
                self._lines.append((candidate.name or candidate.place, list(choices.values())))
            candidates.append(with_corrections(candidate, choices))
        return Reading(tuple(candidates), reading.skipped)

    def _with_name_offers(self, reading: Reading) -> Reading:
        """A line may start another character, and a column may hold the names."""
        switches: dict[str, Switch] = {}
        taken = set()
        for _, field in reading.offered():
            if field.offer and field.starts:
                key = f"{field_key(field)}.starts"
                text = f"{field.offer.value} is another character"
                switches[key] = Switch(key, text, field.place, key in self._answers)
            elif field.is_title and field.column:
                key = key_of("names", field.column)
                text = f"{field.column} has the names"
                switches[key] = Switch(key, text, "a column", key in self._answers)
            else:
                continue
            if key in self._answers:
                taken.add(field.id)
        self._name_offers = list(switches.values())[:MOST_LINES]
        return reading.taking(ids=taken) if taken else reading

    def _leaving_out(self, candidates: list[Candidate]) -> tuple[list[Candidate], list[Field]]:
        if not 1 < len(candidates) <= MOST_LINES:
            return candidates, []
        kept = []
        left_out = []
        for candidate in candidates:
            key = f"{_sheet_key(candidate)}.out"
            self._cast.append(Switch(key, candidate.name, candidate.place, key in self._answers))
            if key in self._answers:
                left_out.append(Field(candidate.place, "left out"))
            else:
                kept.append(candidate)
        return kept, left_out

    def _named(self, candidate: Candidate, *, is_alone: bool) -> Candidate:
        """With the name that was tapped or typed for it, and added to the summary."""
        key = _sheet_key(candidate)
        name = self._name_given(key, candidate.name, is_alone=is_alone)
        needs_an_answer = not candidate.name and len(self._sheets) < MOST_LINES
        if len(self._sheets) < MOST_SHEETS or needs_an_answer:
            titles = [f.offer.value for f in candidate.fields if f.offer and f.is_title]
            sheet = Sheet(
                key=key,
                name=name,
                own_name=candidate.name,
                place=candidate.place,
                has_name_box=not self._columns or not candidate.name,
                titles=list(dict.fromkeys(titles))[:4],
                rows=_rows(candidate, name),
            )
            self._sheets.append(sheet)
            if name != candidate.name:
                return candidate.named(name)
        return candidate

    def _name_given(self, key: str, own_name: str, *, is_alone: bool) -> str:
        tapped = self._answers.get("a.save-as" if is_alone else f"{key}.title")
        if tapped:
            return tidy(tapped)
        # A box that was left alone must not undo a correction that gives the sheet its name.
        untouched = self._answers.get(f"{key}.own", "")
        typed = tidy(self._answers.get(key, untouched))
        return own_name if typed == untouched else typed


def _sheet_key(candidate: Candidate) -> str:
    first = candidate.fields[0]
    return key_of("sheet", first.place, first.text)


def _values(candidate: Candidate) -> list[tuple[Meaning, Meaning | None]]:
    return [(field.meaning, field.offer) for field in candidate.fields]


def _is_dropped(field: Field) -> bool:
    return field.meaning.kind == "nothing" and bool(field.meaning.value)


def _rows(candidate: Candidate, name: str) -> dict[str, str]:
    """What is sure, by its kind. Notes are listed by their labels alone."""
    found: dict[str, list[str]] = {kind: [] for kind in _ROWS}
    for field in candidate.fields:
        meaning = field.meaning
        is_unused_title = field.is_title and name not in ("", field.text)
        if meaning.kind in found and (not field.offer or is_unused_title):
            found[meaning.kind].append(meaning.label if meaning.kind == "note" else str(meaning))
    rows = {_ROWS[kind]: ", ".join(dict.fromkeys(each)) for kind, each in found.items() if each}
    if found["note"]:
        rows["Notes"] = note_labels(dict.fromkeys(found["note"]))
    return rows
