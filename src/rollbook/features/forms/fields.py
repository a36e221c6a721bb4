"""One field of a form: what it starts as, what it offers, and whether it is folded away."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

from msgspec.structs import replace

from rollbook.core.book import Prefill
from rollbook.core.command import Command, SheetCommand
from rollbook.core.records import Character
from rollbook.core.slots import Slot, Word
from rollbook.core.tasks import TITLE
from rollbook.core.value_kinds import CHARACTER, Pick, lists_characters
from rollbook.features.forms.model import FieldPlan
from rollbook.features.house_rules.verbs import Rule
from rollbook.referee.character_lookup import ALL_COPIES
from rollbook.referee.context import SeatContext

MOST_UNNARROWED = 12  # characters in a campaign whose forms offer them all


def plan_field(
    kind: type[Command], slot: Slot, sheet: Character | None, prefill: Prefill, names: list[str]
) -> FieldPlan:
    """`names` are the characters whom the field offers, if it asks for any."""
    start = prefill.starts.get(slot.key, _usual_start(slot))
    picks = _picks(slot, sheet, prefill, names, start)
    up_front = _is_up_front(kind, slot, prefill, start)
    is_needed = slot.key in prefill.no_blank
    if is_needed:
        slot = replace(slot, spec=replace(slot.spec, blank=""))
    return FieldPlan(slot, start, picks, up_front, is_needed)


def asks_for_characters(slot: Slot) -> bool:
    return slot.spec.value is CHARACTER or lists_characters(slot.spec.value)


def names_to_offer(ctx: SeatContext, scene: int | None) -> tuple[list[str], bool]:
    """The characters whom a form offers, and whether that is fewer than all.

    In a large campaign, a form in a scene offers only that scene's cast and the seat's own.
    """
    if scene is None or not _is_large(ctx):
        return ctx.secrecy.characters.names(), False
    cast = [sheet.name for sheet in ctx.secrecy.cast_of(ctx.secrecy.scene(scene))]
    return list(dict.fromkeys([*cast, *ctx.secrecy.own_in_play()])), True


def bare(sheet: Character | None) -> Character | None:
    """A sheet with only its name and traits, which is all that a page needs to draw a form."""
    return Character(sheet.name, sheet.traits) if sheet else None


def _is_large(ctx: SeatContext) -> bool:
    known = filter(ctx.secrecy.knows, ctx.store.log.names())
    first_few = list(islice(known, MOST_UNNARROWED + 1))
    return len(first_few) > MOST_UNNARROWED


def _usual_start(slot: Slot) -> object:
    if slot.required:
        return slot.spec.start
    return slot.spec.start or slot.default


def _picks(
    slot: Slot, sheet: Character | None, prefill: Prefill, names: list[str], start: object
) -> list[Pick]:
    value = slot.spec.value
    if asks_for_characters(slot):
        if sheet and not slot.spec.reflexive:
            names = [name for name in names if name != sheet.name]
        allowed = prefill.only.get(slot.key) or names
        barred = prefill.barred.get(slot.key, ())
        allowed = [name for name in allowed if name not in barred]
        offered = dict.fromkeys([*allowed, *_names_in(start)])
        picks = [Pick(name, name) for name in offered]
        if lists_characters(value):
            picks += _squads(offered)
        return picks
    if slot.key in prefill.only and value is TITLE:
        return [Pick(title, title) for title in prefill.only[slot.key]]
    if value.from_sheet and not sheet:
        return []
    barred = prefill.barred.get(slot.key, ())
    return [pick for pick in value.picks(sheet) if pick.value not in barred]


def _names_in(start: object) -> list[str]:
    if isinstance(start, tuple):
        return [str(name) for name in start]
    return [str(start)] if start else []


def _squads(names: Iterable[str]) -> list[Pick]:
    """A choice such as "Every Trooper" for each name that has several numbered copies."""
    copies: Counter[str] = Counter()
    for name in names:
        stem, _, number = name.rpartition(" ")
        if stem and number.isdecimal():
            copies[stem] += 1
    return [Pick(stem + ALL_COPIES, f"Every {stem}") for stem, count in copies.items() if count > 1]


def _is_up_front(kind: type[Command], slot: Slot, prefill: Prefill, start: object) -> bool:
    if kind is Rule or slot.required or isinstance(slot.spec, Word):
        return True
    if slot.key in kind.menu.up_front:
        return True
    # Whoever copies a sheet is likely to want several.
    if slot.spec.for_gm and prefill.starts.get("like"):
        return True
    # What is played must be on show, so a field that starts with something is not folded away.
    starts_unusually = start not in (_usual_start(slot), None, "", ())
    return starts_unusually and not issubclass(kind, SheetCommand)
