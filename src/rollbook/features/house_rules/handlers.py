"""Setting and listing house rules."""

from functools import partial

from rollbook.core.doubtful_signs import require_clear_signs
from rollbook.core.hints import Hint
from rollbook.core.names import distinct, fold, spelt_out
from rollbook.core.records import Character, Data, HouseRules
from rollbook.core.refusal import Refusal
from rollbook.core.report import Fact
from rollbook.core.slots import Slot, slots
from rollbook.core.wording import listed
from rollbook.features.house_rules.verbs import Rule, Rules
from rollbook.language.parser import revised
from rollbook.referee.context import SeatContext
from rollbook.referee.secrecy import public_sheets


def change(ctx: SeatContext, command: Rule) -> None:
    book = ctx.book
    if not command.changes:
        raise Refusal(
            "malformed", "The line is: rule NAME=VALUE.", Hint("rules", why="For the names")
        )
    require_clear_signs(
        slots(book.house_rules), command.changes, lambda meant, why: Rule(tuple(meant)).hint(why)
    )
    named = {fold(key) for key, _ in command.changes}
    rules = revised(ctx.rules(book.house_rules), command.changes, f"{book.title}'s house rules")
    rules.spell_out(named, partial(_full_trait_name, ctx.every(book.sheet)))
    ctx.put(rules)
    ctx.title = f"House rule: {listed(sorted(named))}"
    ctx.tell(*(_fact(rules, slot) for slot in slots(book.house_rules) if slot.key in named))
    ctx.result = _data(rules)


def show(ctx: SeatContext, command: Rules) -> None:
    book = ctx.book
    rules = ctx.rules(book.house_rules)
    ctx.title = f"House rules for {book.title}"
    ctx.tell(*(_fact(rules, slot) for slot in slots(book.house_rules)))
    ctx.say("", "aside", hint=Hint("rule", "NAME=VALUE", "To change one"))
    ctx.result = _data(rules)


def _full_trait_name(sheets: list[Character], typed: str) -> str:
    """Everyone reads the rules, so a name is not completed from a hidden sheet."""
    every_trait = distinct(trait for sheet in sheets for trait in sheet.traits)
    name = spelt_out(typed, every_trait)
    was_completed = fold(name) != fold(typed)
    if was_completed and not any(name in sheet.traits for sheet in public_sheets(sheets)):
        raise Refusal(
            "ambiguous", f"{name} is only on a hidden sheet. If it may show, type it all."
        )
    return name


def _fact(rules: HouseRules, slot: Slot) -> Fact:
    value = getattr(rules, slot.field)
    changed = "" if value == slot.default else f", not {slot.spec.value.write(slot.default)}"
    return Fact(slot.key, f"{slot.spec.value.write(value)}{changed} ({slot.spec.help})")


def _data(rules: HouseRules) -> Data:
    written = {s.key: s.spec.value.write(getattr(rules, s.field)) for s in slots(type(rules))}
    return {"rules": written}
