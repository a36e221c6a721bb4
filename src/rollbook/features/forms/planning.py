"""What a verb's form offers one seat: its fields, their choices, and what they start as."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from msgspec.structs import asdict, replace

from rollbook.core.book import Prefill, Side
from rollbook.core.command import Command, SheetCommand
from rollbook.core.hints import Hint
from rollbook.core.names import fold
from rollbook.core.records import Character, Data
from rollbook.core.refusal import Refusal
from rollbook.core.report import Roll
from rollbook.core.slots import Pairs, Slot, Word, slots
from rollbook.core.task_verbs import Call, TaskCommand, open_traits
from rollbook.core.tasks import TITLE, Task, known_tasks, titled
from rollbook.core.values import CHARACTER, CHARACTERS, SUM, Pick, lists_characters
from rollbook.features.forms.model import FieldPlan, FormPlan, Opening
from rollbook.features.house_rules.verbs import Rule
from rollbook.features.scenes.cast import cast_of
from rollbook.features.scenes.verbs import SetScene
from rollbook.features.seats.storage import Seats
from rollbook.features.seats.verbs import Reseat
from rollbook.features.settings.verbs import Configure
from rollbook.language.parser import revisable
from rollbook.referee.character_lookup import ALL_COPIES
from rollbook.referee.context import SeatContext
from rollbook.referee.correction_verbs import Amend
from rollbook.referee.corrections import amendable, command_of
from rollbook.referee.settings import settings_at

MOST_TRAITS = 30  # that the form for a task offers; any other can be typed
MOST_UNNARROWED = 12  # characters in a campaign whose forms offer them all


def plan_form(
    ctx: SeatContext, kind: type[Command], sheet: Character | None, opening: Opening
) -> FormPlan:
    offered = [s for s in slots(ctx.book.house_rules if kind is Rule else kind) if _asked(ctx, s)]
    subject = sheet.name if sheet else opening.subject * (kind in (Reseat, SetScene))
    fixed: Data = {offered.pop(0).field: subject} if subject else {}
    own, like = ctx.book.prefills.get(kind), ctx.by_gm and opening.given.get("like")
    shown = ctx.namesake(ctx.book.sheet, like) if like else sheet  # whose values it starts with
    prefill = (
        own(ctx, sheet) if own and sheet else Prefill(_starts(ctx, kind, shown, opening.subject))
    )
    if issubclass(kind, TaskCommand):
        sheet = Character("", dict.fromkeys(sorted(open_traits(ctx)[:MOST_TRAITS], key=fold), 0))
        offered.sort(key=lambda slot: slot.spec.value not in (TITLE, SUM))
    if task := _task_given(ctx, kind, opening):
        fixed |= {slot.field: task.title for slot in slots(kind) if slot.spec.value is TITLE}
        offered = [s for s in offered if s.field not in fixed and s.key not in kind.set_by_task]
        prefill = _for_task(kind, task, prefill)
    elif kind is Call:
        prefill = replace(prefill, only={"task": _open_tasks(ctx)})
    elif issubclass(kind, TaskCommand):  # or it could overwrite a task of another scene
        fixed["new"] = True
    given = {s.key: s.read([opening.given[s.key]]) for s in offered if opening.given.get(s.key)}
    prefill = replace(prefill, starts={**prefill.starts, **given})
    asks_for_names = any(
        s.spec.value is CHARACTER or lists_characters(s.spec.value) for s in offered
    )
    names, narrowed = _names(ctx, opening) if asks_for_names else ([], False)
    fields = [
        _field(kind, slot, sheet, prefill, names)
        for slot in offered
        if prefill.only.get(slot.key, True)
    ]
    # A key that is given with no value is one that the form was opened to fill in.
    fields = [replace(f, up_front=True) if f.slot.key in opening.given else f for f in fields]
    edits = issubclass(kind, SheetCommand | Rule | Configure | Reseat | SetScene)
    traits: dict[str, int | None] | None = None
    if issubclass(kind, SheetCommand):
        traits = dict.fromkeys(ctx.book.sheet.usual_stats) | (shown.traits if shown else {})
    elif sheet and any(isinstance(slot.spec, Pairs) for slot in slots(kind)):
        traits = dict.fromkeys(sheet.traits)
    return FormPlan(
        kind, fields, fixed, _bare(sheet), edits, traits, prefill.note, prefill.resets, narrowed
    )


def _task_given(ctx: SeatContext, kind: type[Command], opening: Opening) -> Task | None:
    """The task from whose place in a mission plan a form is opened."""
    title = next((opening.given.get(s.key) for s in slots(kind) if s.spec.value is TITLE), None)
    return titled(ctx, ctx.book.task, title) if title and ctx.book.task else None


def _for_task(kind: type[Command], task: Task, prefill: Prefill) -> Prefill:
    if issubclass(kind, TaskCommand):
        return Prefill(task.data() | {"state": None})
    own = " Pick traits only to roll something else." * kind.is_personal()
    return replace(prefill, note=f"{task.title}: {task.terms}.{own}")


def _open_tasks(ctx: SeatContext) -> list[str]:
    tasks = known_tasks(ctx, ctx.book.task) if ctx.book.task else []
    if titles := [task.title for task in tasks if task.state == "open"]:
        return titles
    raise Refusal("illegal", "No task is open. Set one first.", Hint("task"))


def plan_amendment(ctx: SeatContext, number: int, name: str) -> FormPlan:
    """Sums start as they were rolled. Most other fields start blank, and so stay as they were."""
    chain = amendable(ctx, number)
    command = command_of(ctx, chain[0])
    sides = ctx.book.sides(command, chain[-1].result) or {"": Side(type(command))}
    name = name if name in sides else next(iter(sides))
    side, sheet = sides[name], ctx.namesake(ctx.book.sheet, name or command.actor or "")
    settled = {*side.settled, *(side.kind.set_by_task if "task" in chain[-1].result else ())}
    offered = [slot for slot in slots(side.kind) if revisable(slot) and slot.key not in settled]
    offered += [slot for slot in slots(side.opener or Command) if slot.key in side.kind.inherits]
    rolls = [block for block in chain[-1].report.blocks if isinstance(block, Roll)]
    sums = {
        slot.key: _sum_in(rolls, sheet, side.actions.get(slot.key, "rolls"))
        for slot in offered
        if sheet and slot.spec.value is SUM
    }
    names = _names(ctx, Opening(scene=ctx.scene_of(number)))[0]
    starts = Prefill({slot.key: None for slot in offered} | sums | dict(side.starts))
    fields = [_field(side.kind, slot, sheet, starts, names) for slot in offered]
    fixed = {"entry": number, "who": name or None}
    return FormPlan(Amend, fields, fixed, _bare(sheet), True, sides=list(filter(None, sides)))


def _names(ctx: SeatContext, opening: Opening) -> tuple[list[str], bool]:
    """In a large campaign, only the scene's cast and the seat's own, unless all are asked for."""
    known = (name for name in ctx.store.log.names() if ctx.secrecy.knows(name))
    if opening.scene is None or not [*islice(known, MOST_UNNARROWED, MOST_UNNARROWED + 1)]:
        return ctx.secrecy.characters.names(), False
    cast = cast_of(ctx, ctx.store.scenes.numbered(opening.scene))
    return list(dict.fromkeys([*(sheet.name for sheet in cast), *ctx.secrecy.own_in_play()])), True


def _bare(sheet: Character | None) -> Character | None:
    return sheet and Character(sheet.name, sheet.traits)


def _asked(ctx: SeatContext, slot: Slot) -> bool:
    if isinstance(slot.spec, Pairs) or slot.spec.typed_only:
        return False
    if slot.spec.for_gm:
        return ctx.by_gm
    if slot.spec.value is TITLE and not slot.required:  # a task is rolled from its mission plan
        return False
    for_players = {"hidden": False, "also": False, "dice": settings_at(ctx).player_dice}
    return ctx.by_gm or for_players.get(slot.key, True)


def _starts(
    ctx: SeatContext, kind: type[Command], sheet: Character | None, subject: str
) -> Mapping[str, object]:
    book, now = ctx.book, dict[str, object]()
    if kind in (Rule, Configure):
        now = asdict(settings_at(ctx) if kind is Configure else ctx.rules(book.house_rules))
    elif issubclass(kind, SheetCommand):
        now = book.as_written(sheet or book.sheet("")) | {"name": None}
        # A new sheet's numbers start blank, since a house rule may fill in what is left out.
        now = now if sheet else {key: value for key, value in now.items() if value != 0}
    elif kind is Reseat:
        now = next((asdict(s) for s in ctx.store.rows(Seats).taken() if s.person == subject), {})
    elif kind is SetScene and subject:
        scene = ctx.store.scenes.titled(subject)
        now = asdict(scene) | {"cast": tuple(filter(ctx.secrecy.knows, scene.named))}
    elif subject and any(slot.spec.value is CHARACTERS for slot in slots(kind)[:1]):
        now = {slots(kind)[0].field: (subject,)}
    keys = {slot.field: slot.key for slot in slots(book.house_rules if kind is Rule else kind)}
    return {keys[name]: value for name, value in now.items() if name in keys}


def _field(
    kind: type[Command], slot: Slot, sheet: Character | None, prefill: Prefill, names: list[str]
) -> FieldPlan:
    value, default = (
        slot.spec.value,
        slot.spec.start if slot.required else slot.spec.start or slot.default,
    )
    start = prefill.starts.get(slot.key, default)
    if value is CHARACTER or lists_characters(value):
        others = [n for n in names if slot.spec.reflexive or not sheet or n != sheet.name]
        chosen = start if isinstance(start, tuple) else filter(None, [start])
        offered = dict.fromkeys([*(prefill.only.get(slot.key) or others), *map(str, chosen)])
        picks = [Pick(name, name) for name in offered]
        picks += _squads(offered) if lists_characters(value) else []
    elif slot.key in prefill.only and value is TITLE:
        picks = [Pick(title, title) for title in prefill.only[slot.key]]
    else:
        picks = value.picks(sheet) if sheet or not value.from_sheet else []
    up_front = slot.required or isinstance(slot.spec, Word) or slot.key in kind.menu.up_front
    # What is played must be on show, so a field that starts with something is not folded away.
    unusual = start not in (default, None, "", ()) and not issubclass(kind, SheetCommand)
    # Whoever copies a sheet is likely to want several.
    up_front |= slot.spec.for_gm and bool(prefill.starts.get("like"))
    if slot.key in prefill.no_blank:
        slot = replace(slot, spec=replace(slot.spec, blank=""))
    return FieldPlan(slot, start, picks, up_front or unusual or kind is Rule)


def _squads(names: Iterable[str]) -> list[Pick]:
    parts = (name.rpartition(" ") for name in names)
    stems = Counter(stem for stem, _, number in parts if stem and number.isdecimal())
    return [Pick(stem + ALL_COPIES, f"Every {stem}") for stem, n in stems.items() if n > 1]


def _sum_in(rolls: Sequence[Roll], sheet: Character, action: str) -> str | None:
    """The traits and bare numbers of one of a character's rolls."""
    for roll in rolls:
        if roll.who == sheet.name and roll.action.startswith(action):
            return " ".join(
                f"{'+' if term.value == sheet.traits[term.label] else '-'} {term.label}"
                if term.label
                else f"{term.value:+}"
                for term in roll.terms
                if not term.label or term.label in sheet.traits
            )
    return None
