"""Showing, saving, loading and changing a campaign's own rules."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath

from msgspec import to_builtins
from msgspec.structs import asdict, replace

from rollbook.books.own.changing.effects import SheetEffect
from rollbook.books.own.changing.encounters import take_encounters
from rollbook.books.own.changing.renames import read_renames
from rollbook.core.apart_keys import origin_in
from rollbook.core.records import Change, Character, RulesText, key_of
from rollbook.core.refusal import Refusal
from rollbook.core.report import EVERYONE, Answer, Block, Line, Report, Roll
from rollbook.features.campaigns.owner import FileOwner
from rollbook.features.own_rules.changing import Plan, planned, present_rules, preview, rules_at
from rollbook.features.own_rules.model import BOOK_ID, Preview, digest_of
from rollbook.features.own_rules.reading import read_rules_file
from rollbook.features.own_rules.verbs import ChangeRules, LoadRules, Rulebook, SaveRules
from rollbook.language.decoding import split_lines
from rollbook.referee.context import SeatContext
from rollbook.referee.judging import JudgingContext, sum_up
from rollbook.store import files

_MOST_TOLD = 20  # effects on sheets, in an entry or a refusal


def show(ctx: SeatContext, command: Rulebook) -> Answer:
    if ctx.store.campaign.book != BOOK_ID:
        note = Line("This campaign plays that rulebook, and has no rules of its own.")
        return Answer(Report(ctx.book.title, (note,)), {"text": None, "version": None})
    rules = rules_at(ctx)
    lines = tuple(Line(line) for line in split_lines(rules.text) if line.strip())
    return Answer(Report(ctx.book.title, lines), asdict(rules))


def save(owner: FileOwner, command: SaveRules, public: bool) -> Answer:
    session = owner.session()
    with session.database.transaction(write=False):
        rules = present_rules(session)
    with files.writing(command.file, overwrite=command.overwrite, spare=owner.path) as draft:
        draft.write_bytes(rules.text.encode())
    hint = LoadRules(command.file).hint("Once you have changed it")
    report = Report(f"The rules are in {command.file}", (Line("", "aside", hints=(hint,)),))
    return Answer(report, {"file": command.file, "version": rules.version})


def load(owner: FileOwner, command: LoadRules, public: bool) -> Answer:
    session = owner.session()
    text = read_rules_file(command.file)
    renames = read_renames(command.rename)
    with session.database.transaction(write=False):
        version = present_rules(session).version
        shown = preview(session, text, renames)
    # An answer that will be posted must not tell of hidden sheets, or that there are any.
    effects = _in_the_open(shown.effects) if public else shown.effects
    code = shown.digest if shown.effects or public else ""
    go_on = replace(command, preview=False, accept=code).hint("To make the change")
    if command.preview:
        title = f"What {PurePath(command.file).name} would change"
        lines = [*map(Line, shown.changes), *map(Line, _sentences(effects, len(effects)))]
        report = Report(title, (*lines, Line("Nothing has changed yet.", "aside", hints=(go_on,))))
        return Answer(report, to_builtins(Preview(shown.changes, effects, shown.digest)))
    if shown.effects and command.accept != shown.digest:
        told = " ".join(_sentences(effects, _MOST_TOLD))
        see_all = replace(command, preview=True, accept="").hint("To see it all")
        cause = f"These rules bear on the sheets, so nothing has changed yet. {told}"
        raise Refusal("waiting", cause.strip(), go_on, see_all)
    return session.submit(ChangeRules(text, version, renames, command.accept), public=public)


def change(ctx: JudgingContext, command: ChangeRules) -> None:
    plan = _agreed(ctx, command)
    ctx.put(RulesText(command.text))
    ctx.play_under(command.text)
    # A sheet is taken even if it stays as it is. So no undo of an earlier entry can
    # put back values under names that the rules no longer have.
    for sheet in plan.sheets:
        ctx.put(sheet)
    effects = _in_the_open(plan.preview.effects)
    ctx.title = f"New rules: {ctx.book.title}"
    for sentence in [*plan.preview.changes, *_sentences(effects, _MOST_TOLD)]:
        ctx.tell(Line(sentence, about=EVERYONE))
    ctx.result = {
        "version": digest_of(command.text),
        "changes": plan.preview.changes,
        "effects": to_builtins(effects),
    }
    cast = _move_play_on(ctx, plan)
    for apart in ctx.store.scenes_apart():
        for name in _change_apart(ctx, apart, plan, command.text):
            if all(sheet.name != name for sheet in cast):
                cast.append(ctx.character(ctx.book.sheet, name))
    ctx.rests_on = ctx.reads()
    sum_up(ctx, cast)


def _change_apart(ctx: JudgingContext, apart: int, plan: Plan, text: str) -> list[str]:
    """Do the same to a scene apart's copies, and return those whom the entry then tells of."""
    there = JudgingContext(ctx.viewpoint.in_time(apart))
    there.dice = ctx.dice
    there.play_under(text)
    records = ctx.store.records_apart(apart)
    for key, copy in records.own_records(key_of(Character, "")):
        origin = records.origin(key)
        assert origin is not None
        if plan.sheets:
            there.put(plan.carry(records.get(key) or copy))
            after = to_builtins(plan.carry(origin))
            ctx.elsewhere.append(Change(origin_in(apart, key), origin, after))
    touched = _move_play_on(there, plan)
    ctx.elsewhere += there.changes()
    ctx.read_elsewhere |= there.reads()
    if ctx.store.scenes.is_private(apart):
        return []
    ctx.tell(*there.blocks)
    return [sheet.name for sheet in touched]


def _agreed(ctx: JudgingContext, command: ChangeRules) -> Plan:
    """The plan for a change, if its sender has seen both the present rules and its effects."""
    present = rules_at(ctx)
    if command.version != present.version:
        cause = "The rules were changed after you opened them, so your change was not made."
        raise Refusal("stale", f"{cause} Look at them again.")
    plan = planned(ctx, command.text, command.renames)
    if command.text == present.text and not command.renames:
        raise Refusal("illegal", "Those are the present rules, so there is nothing to change.")
    if plan.preview.effects and command.accept != plan.preview.digest:
        if command.accept:
            cause = "What these rules would do to the sheets is no longer what you were shown."
            raise Refusal("stale", f"{cause} Look at the preview again.")
        raise Refusal("waiting", "These rules bear on the sheets. Accept their preview first.")
    return plan


def _move_play_on(ctx: JudgingContext, plan: Plan) -> list[Character]:
    """Let the new rules move each encounter on, and return those whom that touched.

    A sheet that was only carried over is left out, since the entry would tell that it exists.
    """
    carried = {sheet.name: to_builtins(sheet) for sheet in ctx.in_hand(ctx.book.sheet)}
    take_encounters(ctx, plan.old_sheet, plan.successors)
    ctx.book.follow_up(ctx)
    rollers = _rollers(ctx.blocks)
    touched = []
    for sheet in ctx.in_hand(ctx.book.sheet):
        if sheet.name in carried:
            has_changed = to_builtins(sheet) != carried[sheet.name]
        else:
            has_changed = ctx.changed(sheet)
        if has_changed or sheet.name in rollers:
            touched.append(sheet)
    return touched


def _rollers(blocks: Sequence[Block]) -> set[str]:
    return {block.who for block in blocks if isinstance(block, Roll)}


def _in_the_open(effects: list[SheetEffect]) -> list[SheetEffect]:
    return [effect for effect in effects if not effect.hidden]


def _sentences(effects: list[SheetEffect], most: int) -> Iterator[str]:
    for effect in effects[:most]:
        yield f"{effect.character}: {effect}."
    if len(effects) > most:
        yield f"And {len(effects) - most} more like these."
