"""Putting imported sheets into a campaign, as one entry."""

from rollbook.core.hints import Hint
from rollbook.core.names import distinct, exactly, fold, look_of, quote, tidy
from rollbook.core.records import Notes
from rollbook.core.refusal import Refusal
from rollbook.core.sheets import changed_rows, rows_and_notes
from rollbook.core.value_kinds import NAME
from rollbook.core.wording import listed
from rollbook.features.importing import memory
from rollbook.features.importing.applying import write
from rollbook.features.importing.logged_values import Past
from rollbook.features.importing.merging import Merge
from rollbook.features.importing.readings import MOST_CHARACTERS, RENAMED, Candidate
from rollbook.features.importing.reporting import Outcome, report
from rollbook.features.importing.secrets import require_no_secret
from rollbook.features.importing.values import (
    HIDDEN,
    Values,
    in_file,
    in_notes,
    of_kind,
    on_sheet,
    require_room,
)
from rollbook.features.importing.verbs import ImportSheets
from rollbook.referee.judging import JudgingContext


def import_sheets(ctx: JudgingContext, command: ImportSheets) -> None:
    _require_names(command)
    candidates = command.reading.candidates
    past = Past(ctx.store)
    outcomes = []
    for candidate in candidates:
        outcomes.append(_save(ctx, command.source, candidate, past))
        ctx.blocks.clear()
        ctx.progress(len(outcomes) / len(candidates))
    # The report tells of sheets that did not change too, and any of those may be hidden.
    ctx.cast = [outcome.name for outcome in outcomes]
    report(ctx, command, outcomes)


def _save(ctx: JudgingContext, source: str, candidate: Candidate, past: Past) -> Outcome:
    book = ctx.book
    known = ctx.namesake(book.sheet, tidy(candidate.name))
    name = known.name if known else tidy(candidate.name)
    record = ctx.find(Notes, fold(name)) or Notes(name)
    # The sheet may have been given its name only after it was reviewed.
    candidate = memory.corrected_as_before(candidate, record)
    for field in candidate.fields:
        if field.corrected:  # It was typed in the preview, after the file was checked.
            require_no_secret(str(field.meaning), field.place)
    values = in_file(book, candidate)
    outcome = Outcome(name, candidate, is_new=known is None)
    # The GM's approval of a request gives its player no more rights.
    is_from_gm = ctx.by_gm and ctx.player is None
    for_gm = {} if is_from_gm else _for_the_gm(values)

    before = []
    if known:
        before = rows_and_notes(ctx, known)
        outcome.held = on_sheet(book, known) | in_notes(book, record.notes)
        merge = Merge(known, outcome.held, memory.said_before(record, source, candidate), past)
        news, outcome.stale = merge.split(values)
        for label in merge.outdated_notes(candidate, values):
            del record.notes[label]
    else:
        news = dict(values)
        if HIDDEN in for_gm and not values[HIDDEN].content:
            del news[HIDDEN]  # A new character is in plain view anyway.
    if HIDDEN in for_gm and HIDDEN in news:
        raise Refusal("forbidden", f"{candidate.place}: only the GM hides or reveals a sheet.")
    outcome.saved = _without(news, for_gm)
    outcome.for_gm = [value for subject, value in news.items() if subject in for_gm]

    try:
        sheet = write(ctx, name, known, outcome.saved)
    except Refusal as refusal:
        raise refusal.at(f"{candidate.place}, {name}") from None
    _write_notes(record, outcome.saved)
    memory.remember(record, source, candidate, _without(values, for_gm))
    ctx.put(record)
    if known:
        outcome.changes = changed_rows(before, rows_and_notes(ctx, sheet))
    return outcome


def _for_the_gm(values: Values) -> Values:
    """Those that a player could not set by typing."""
    return {
        subject: value
        for subject, value in values.items()
        if subject == HIDDEN or value.kind == "condition"
    }


def _without(values: Values, unwanted: Values) -> Values:
    return {subject: value for subject, value in values.items() if subject not in unwanted}


def _write_notes(record: Notes, values: Values) -> None:
    earlier = list(record.notes)
    for label, text in of_kind("note", values).items():
        record.notes[exactly(label, earlier) or label] = text
        require_room(record.name, record.notes)


def _require_names(command: ImportSheets) -> None:
    if not 0 < len(command.reading.candidates) <= MOST_CHARACTERS:
        raise Refusal("limit", f"A file has from 1 to {MOST_CHARACTERS:,} characters.")
    first: dict[str, Candidate] = {}
    for candidate in command.reading.candidates:
        _require_one_name(candidate, command.typed_as or quote(command.source))
        twin = first.setdefault(look_of(candidate.name), candidate)
        if twin is not candidate:
            raise Refusal(
                "ambiguous",
                f"{candidate.place}: {candidate.name} is there twice, "
                f"first at {twin.place.lower()}. Leave one out, or give it another name.",
            )


def _require_one_name(candidate: Candidate, typed_as: str) -> None:
    if not candidate.name:
        raise _nameless(candidate, typed_as)
    names = [field for field in candidate.fields if field.meaning.kind == "name"]
    if len(names) > 1:
        cause = f"{candidate.place}: {candidate.name} has two names. Choose one."
        raise Refusal("ambiguous", cause)
    try:
        NAME.read(tidy(candidate.name))
    except Refusal as refusal:
        raise refusal.at(candidate.place) from None


def _nameless(candidate: Candidate, typed_as: str) -> Refusal:
    readings = (each for field in candidate.fields for each in (field.offer, *field.others))
    likely = distinct(each.value for each in readings if each and each.kind == "name")
    cause = f"{candidate.place}: whose sheet is this?"
    if likely:
        cause += f" It may be {listed(likely, 'or', most=4)}."
    for field in candidate.fields:
        if field.doubt == RENAMED:
            cause += f" {field.text} is in doubt, since {RENAMED}."
    has_a_name_line = any(field.meaning.label == "Name" for field in candidate.fields)
    if likely or has_a_name_line:
        cause += " Choose the name in the preview."
    else:
        cause += ' Put "Name: ..." above it.'
    hint = Hint("import", f"{typed_as} name=NAME", "Or, on the terminal")
    return Refusal("ambiguous", cause, hint)
