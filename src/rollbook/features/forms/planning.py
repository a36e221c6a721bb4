"""What a verb's form offers one seat: its fields, their choices, and what they start as."""

from collections.abc import Mapping, Sequence

from msgspec.structs import asdict, replace

from rollbook.core.book import Prefill
from rollbook.core.command import Command, Rolling, SheetCommand
from rollbook.core.hints import Hint
from rollbook.core.names import fold
from rollbook.core.records import Character, Data, GmNotes
from rollbook.core.refusal import Refusal
from rollbook.core.slots import Pairs, Slot, slots
from rollbook.core.task_verbs import Call, TaskCommand, open_traits
from rollbook.core.tasks import TITLE, Task, known_tasks, titled
from rollbook.core.value_kinds import CHARACTERS, SUM
from rollbook.features.forms.fields import asks_for_characters, bare, names_to_offer, plan_field
from rollbook.features.forms.model import FieldPlan, FormPlan, Opening
from rollbook.features.house_rules.verbs import Rule
from rollbook.features.scenes.verbs import SetScene
from rollbook.features.scenes_apart.options import left_off_the_form
from rollbook.features.seats.storage import Seats
from rollbook.features.seats.verbs import Reseat
from rollbook.features.settings.verbs import Configure
from rollbook.features.upkeep.form_values import fixed_by_form, held_values
from rollbook.features.upkeep.verbs import Labelled, SetNote
from rollbook.referee.context import SeatContext
from rollbook.referee.settings import settings_at

MOST_TRAITS = 30  # that the form for a task offers; any other can be typed


def plan_form(
    ctx: SeatContext, kind: type[Command], sheet: Character | None, opening: Opening
) -> FormPlan:
    """The form for a verb. `sheet` is the character whose verb it is, if it is anyone's."""
    offered = [slot for slot in _slots_of(ctx, kind) if _is_asked(ctx, kind, slot, sheet)]
    fixed: Data = {}
    if subject := _subject(kind, sheet, opening):
        subject_slot = offered.pop(0)
        fixed[subject_slot.field] = subject
    left_off = left_off_the_form(ctx, subject) if kind is SetScene else set()
    offered = [slot for slot in offered if slot.key not in left_off]
    held: Data = {}
    if issubclass(kind, Labelled) and sheet:
        fixed |= fixed_by_form(opening.given)
        held = held_values(ctx, kind, sheet, opening.given)
    if held:
        offered = [slot for slot in offered if slot.field != "also"]  # nobody else holds this one
    model = _model_sheet(ctx, sheet, opening)
    books_prefill = ctx.book.prefills.get(kind)
    prefill = books_prefill(ctx, sheet) if books_prefill and sheet else Prefill()
    starts = _starts(ctx, kind, model, opening.subject)
    prefill = replace(prefill, starts={**starts, **held, **prefill.starts})
    prefill = _without_gms_choices(ctx, kind, prefill)

    if issubclass(kind, TaskCommand):
        sheet = _sheet_of_open_traits(ctx)
        offered.sort(key=lambda slot: slot.spec.value not in (TITLE, SUM))
    if task := _task_given(ctx, kind, opening):
        fixed |= {slot.field: task.title for slot in slots(kind) if slot.spec.value is TITLE}
        offered = [s for s in offered if s.field not in fixed and s.key not in kind.set_by_task]
        prefill = _for_task(kind, task, prefill)
    elif kind is Call:
        prefill = replace(prefill, only={"task": _open_tasks(ctx)})
    elif issubclass(kind, TaskCommand):
        fixed["new"] = True  # or it could overwrite a task of another scene
        offered = [slot for slot in offered if slot.field != "retitle"]

    names: list[str] = []
    narrowed = False
    if any(map(asks_for_characters, offered)):
        names, narrowed = names_to_offer(ctx, opening.scene)
        prefill = _without_hidden(ctx, offered, names, prefill)
    fields = _fields(kind, offered, sheet, prefill, names, opening.given)
    if issubclass(kind, Rolling) and ctx.forum_dice():
        fields = _with_faces_first(fields)
    return FormPlan(
        kind=kind,
        fields=fields,
        fixed=fixed,
        sheet=bare(sheet),
        edits=_edits(kind, task),
        restates=bool(held),
        traits=_traits(ctx, kind, sheet, model),
        note=prefill.note,
        resets=prefill.resets,
        has_unshown_choice=prefill.has_unshown_choice,
        narrowed=narrowed,
    )


def _without_gms_choices(ctx: SeatContext, kind: type[Command], prefill: Prefill) -> Prefill:
    if kind is SetNote and not ctx.by_gm:
        return replace(prefill, barred={"private": {GmNotes.privacy}})
    return prefill


def _with_faces_first(fields: list[FieldPlan]) -> list[FieldPlan]:
    """Where the group rolls on its forum, the faces are what the GM has come to enter."""
    faces = []
    others = []
    for field in fields:
        if field.slot.field == "dice":
            spec = replace(field.slot.spec, label="Faces", help="as the forum rolled them")
            faces.append(replace(field, slot=replace(field.slot, spec=spec), up_front=True))
        else:
            others.append(field)
    return faces + others


def _edits(kind: type[Command], task: Task | None) -> bool:
    """Whether the form changes something that exists, and so sends only what differs."""
    if issubclass(kind, TaskCommand):
        return task is not None
    return issubclass(kind, SheetCommand | Rule | Configure | Reseat | SetScene)


def _slots_of(ctx: SeatContext, kind: type[Command]) -> Sequence[Slot]:
    """The form for house rules has a field for each rule of the book."""
    return slots(ctx.book.house_rules if kind is Rule else kind)


def _subject(kind: type[Command], sheet: Character | None, opening: Opening) -> str:
    """The character, seat or scene that the form is about, and so does not ask for."""
    if sheet:
        return sheet.name
    return opening.subject if kind in (Reseat, SetScene) else ""


def _model_sheet(ctx: SeatContext, sheet: Character | None, opening: Opening) -> Character | None:
    """The sheet whose values the form starts with, which the GM may choose by `like`."""
    like = opening.given.get("like")
    if like and ctx.by_gm:
        return ctx.namesake(ctx.book.sheet, like)
    return sheet


def _sheet_of_open_traits(ctx: SeatContext) -> Character:
    """A stand-in sheet, from which the form for a task offers traits."""
    traits = sorted(open_traits(ctx)[:MOST_TRAITS], key=fold)
    return Character("", dict.fromkeys(traits, 0))


def _without_hidden(
    ctx: SeatContext, offered: list[Slot], names: list[str], prefill: Prefill
) -> Prefill:
    """Bar those whose sheets are hidden from the fields in which a player may not name them."""
    hidden = [] if ctx.by_gm else [name for name in names if ctx.hides(name)]
    barred = dict(prefill.barred)
    for slot in offered:
        if hidden and asks_for_characters(slot) and not slot.spec.facing:
            barred[slot.key] = {*barred.get(slot.key, ()), *hidden}
    return replace(prefill, barred=barred)


def _fields(
    kind: type[Command],
    offered: list[Slot],
    sheet: Character | None,
    prefill: Prefill,
    names: list[str],
    given: Mapping[str, str],
) -> list[FieldPlan]:
    starts = dict(prefill.starts)
    for slot in offered:
        if text := given.get(slot.key):
            starts[slot.key] = slot.read([text])
    as_given = replace(prefill, starts=starts)

    fields = []
    for slot in offered:
        has_no_choice_left = slot.key in prefill.only and not prefill.only[slot.key]
        if has_no_choice_left:
            continue
        field = plan_field(kind, slot, sheet, as_given, names)
        is_all_barred = slot.key in prefill.barred and not field.picks
        if is_all_barred and not slot.required:
            continue
        # A key that is given with no value is one that the form was opened to fill in.
        if slot.key in given:
            field = replace(
                field, up_front=True, is_given=True, present=prefill.starts.get(slot.key)
            )
        fields.append(field)
    return fields


def _traits(
    ctx: SeatContext, kind: type[Command], sheet: Character | None, model: Character | None
) -> dict[str, int | None] | None:
    """The traits that have a box each, with what it starts as. None if the verb takes none."""
    if issubclass(kind, SheetCommand):
        ratings = model.traits if model else {}
        return dict.fromkeys(ctx.book.sheet.usual_stats) | ratings
    if sheet and any(isinstance(slot.spec, Pairs) for slot in slots(kind)):
        return dict.fromkeys(sheet.traits)
    return None


def _task_given(ctx: SeatContext, kind: type[Command], opening: Opening) -> Task | None:
    """The task from whose place in a mission plan a form is opened."""
    keys = [slot.key for slot in slots(kind) if slot.spec.value is TITLE]
    title = opening.given.get(keys[0]) if keys else None
    if title and ctx.book.task:
        return titled(ctx, ctx.book.task, title)
    return None


def _for_task(kind: type[Command], task: Task, prefill: Prefill) -> Prefill:
    if issubclass(kind, TaskCommand):
        return Prefill(task.data() | {"state": None})
    note = f"{task.title}: {task.terms}."
    if kind.is_personal():
        note += " Pick traits only to roll something else."
    return replace(prefill, note=note)


def _open_tasks(ctx: SeatContext) -> list[str]:
    tasks = known_tasks(ctx, ctx.book.task) if ctx.book.task else []
    titles = [task.title for task in tasks if task.state == "open"]
    if not titles:
        raise Refusal("illegal", "No task is open. Set one first.", Hint("task"))
    return titles


def _is_asked(ctx: SeatContext, kind: type[Command], slot: Slot, sheet: Character | None) -> bool:
    """Whether this seat's form has a field for the slot."""
    if isinstance(slot.spec, Pairs) or slot.spec.typed_only:
        return False
    if slot.spec.for_gm:
        return ctx.by_gm
    if slot.spec.value is TITLE and not slot.required:  # a task is rolled from its mission plan
        return False
    if ctx.by_gm:
        return True
    if slot.key == "dice":
        return settings_at(ctx).player_dice
    if slot.key == "secret" and issubclass(kind, Rolling) and sheet:
        return not (kind.opposed or ctx.book.opponents(ctx, sheet))
    return slot.key not in ("hidden", "also")


def _starts(
    ctx: SeatContext, kind: type[Command], sheet: Character | None, subject: str
) -> Mapping[str, object]:
    """What the fields start as, by key."""
    keys = {slot.field: slot.key for slot in _slots_of(ctx, kind)}
    values = _present_values(ctx, kind, sheet, subject)
    return {keys[field]: value for field, value in values.items() if field in keys}


def _present_values(
    ctx: SeatContext, kind: type[Command], sheet: Character | None, subject: str
) -> Mapping[str, object]:
    """The values of whatever the form changes, by the names of the command's fields."""
    if kind is Configure:
        return asdict(settings_at(ctx))
    if kind is Rule:
        return asdict(ctx.rules(ctx.book.house_rules))
    if issubclass(kind, SheetCommand):
        return _sheet_values(ctx, sheet)
    if kind is Reseat:
        for seat in ctx.store.rows(Seats).taken():
            if seat.person == subject:
                return asdict(seat)
        return {}
    if not subject:
        return {}
    if kind is SetScene:
        scene = ctx.secrecy.scene(subject)
        return asdict(scene) | {"cast": scene.named}
    own_slots = slots(kind)
    if own_slots and own_slots[0].spec.value is CHARACTERS:
        return {own_slots[0].field: (subject,)}
    return {}


def _sheet_values(ctx: SeatContext, sheet: Character | None) -> Mapping[str, object]:
    values = ctx.book.as_written(sheet or ctx.book.sheet("")) | {"name": None}
    if sheet:
        return values
    # A new sheet's numbers start blank, since a house rule may fill in what is left out.
    return {field: value for field, value in values.items() if value != 0}
