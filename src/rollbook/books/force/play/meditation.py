"""Meditating, at peace or in a round."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from rollbook.books.force import reports
from rollbook.books.force.commands import Meditate
from rollbook.books.force.house import WILLPOWER, House
from rollbook.books.force.play.posts import spend_post
from rollbook.books.force.play.training import practise, technique_meant
from rollbook.books.force.rules import meditation as rules
from rollbook.books.force.sheet import Sheet
from rollbook.kit import (
    Blank,
    CommandContext,
    Data,
    Die,
    Refusal,
    Term,
    conditions_on,
    exactly,
    modifier,
)


class Trance(Struct, frozen=True):
    """A meditation that is about to be rolled."""

    sheet: Sheet
    where: str
    practice: str | None
    cost: int
    house: House

    @property
    def dc(self) -> int:
        return rules.DCS[self.where]

    @property
    def against(self) -> str:
        return f"DC {self.dc}, {self.where}"

    @property
    def terms(self) -> list[Term]:
        return self.terms_as("")

    def terms_as(self, roll: str) -> list[Term]:
        """The modifiers for one roll. In a fight they stand for the attack and the defense too."""
        sheet = self.sheet
        training = modifier("training", sheet.focus - sheet.willpower)
        conditions = conditions_on(sheet, [WILLPOWER], roll)
        return [Term(WILLPOWER, sheet.willpower), *training, *conditions, *sheet.wounds]

    @property
    def ceiling(self) -> int:
        return rules.ceiling(self.sheet.attunement_max, self.sheet.trained, self.sheet.focus)

    def recovery(self, total: int) -> int:
        """What a total recovers, before the cap; 0 is a failure."""
        if total < self.dc:
            return 0
        start = self.dc if self.house.meditation_over == "dc" else rules.DCS["calm"]
        return rules.recovery(self.sheet.willpower, total - start, self.practice is not None)


def with_full_name(sheet: Sheet, command: Meditate, house: House) -> Meditate:
    """The command with its technique spelt out, so that later changes to the sheet leave it be."""
    name = command.practice and technique_meant(command.practice, sheet, house)
    return replace(command, practice=name)


def practice_cost(sheet: Sheet, command: Meditate) -> int:
    """What is given, or else what the power last cost. Any other technique is free."""
    if command.cost is not None:
        return command.cost
    power = exactly(command.practice, sheet.costs) if command.practice else None
    return sheet.costs[power] if power else 0


def trance_of(sheet: Sheet, command: Meditate, house: House) -> Trance:
    cost = practice_cost(sheet, command)
    if command.practice is not None:
        sheet.require_attunement(cost, f"practising {command.practice}")
    elif command.cost is not None:
        line = Meditate(sheet.name, practice=Blank("POWER"), cost=command.cost)
        raise Refusal("malformed", "A cost is for practising a power.", line.hint())
    where = command.where or ("calm" if sheet.fight is None else "hazard")
    return Trance(sheet, where, command.practice, cost, house)


def meditate_at_peace(ctx: CommandContext, sheet: Sheet, command: Meditate) -> None:
    trance = trance_of(sheet, command, ctx.rules(House))
    ctx.title = f"{sheet.name} meditates"
    ctx.result = resolve_meditation(ctx, trance, ctx.dice.roll(20, "meditation", sheet.name))
    spend_post(ctx, sheet, extra=command.extra, meditated=ctx.result["success"])


def show_trance(ctx: CommandContext, trance: Trance, die: Die) -> int:
    return ctx.show_roll(trance.sheet.name, "meditates", die, trance.terms, trance.against)


def resolve_meditation(ctx: CommandContext, trance: Trance, die: Die) -> Data:
    """Judge the meditation's die, give what it earns, and return the result."""
    sheet = trance.sheet
    total = show_trance(ctx, trance, die)
    say = partial(ctx.say, about=sheet.name)
    if trance.practice is not None:
        sheet.change_attunement(-trance.cost)
        say(
            f"{sheet.name} practises {trance.practice} for half a post, "
            f"at {trance.cost} attunement."
        )
    if recovered := trance.recovery(total):
        held = sheet.change_attunement(recovered, trance.ceiling)
        sheet.surplus_posts = max(0, sheet.focus)
        room = f", and has room for {held or 'none of it'}" if held < recovered else ""
        say(f"{sheet.name} recovers {recovered} attunement{room}.", "good")
        _train(ctx, sheet, half_posts=2 if trance.practice is None else 1)
    else:
        say(f"{sheet.name} finds no calm, and gains nothing.", "bad")
    if trance.practice is not None:
        practise(ctx, sheet, trance.practice, half_posts=1)
    return {"total": total, "dc": trance.dc, "success": recovered > 0, "recovered": recovered}


def _train(ctx: CommandContext, sheet: Sheet, half_posts: int) -> None:
    before = sheet.trained
    sheet.trained, sheet.training_halves = rules.train(before, sheet.training_halves + half_posts)
    if sheet.trained > before:
        ctx.say(f"Training raises {sheet.name}'s maximum attunement.", "good", sheet.name)
    ctx.say(f"{sheet.name} has {reports.training(sheet)}.", "aside", sheet.name)
