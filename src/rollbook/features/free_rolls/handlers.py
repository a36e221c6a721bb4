"""Dice that no rule reads."""

from msgspec.structs import replace

from rollbook.core.hints import Hint
from rollbook.core.names import quote
from rollbook.core.refusal import Refusal
from rollbook.core.report import Roll, Term, total_of
from rollbook.dice.formulas import MOST_DICE, Amount, Formula, Pool, apply
from rollbook.dice.labels import has_dice
from rollbook.dice.notation import read_roll
from rollbook.dice.verb import FreeRoll
from rollbook.referee.context import SeatContext


def roll(ctx: SeatContext, command: FreeRoll) -> None:
    _require_dice(ctx, command)
    who = command.name or ""
    sheet = ctx.character(ctx.book.sheet, who) if who else None
    notation = read_roll(command, sheet)
    ctx.title = f"{who} rolls {notation.written}" if who else f"Roll {notation.written}"
    ctx.plain_title = f"{who} rolls" if who else ""
    ctx.reason = "; ".join(filter(None, (notation.label, command.reason)))
    roller = _Roller(ctx, who, notation.spare_dice)
    totals = []
    for _ in range(notation.repeats or 1):
        terms = tuple(_signed(sign, roller.term(part)) for sign, part in notation.formula.parts)
        totals.append(total_of(terms))
        ctx.tell(Roll(who, "rolls" if who else "Total", totals[-1], terms))
    if roller.spare < 0:
        ctx.say(f"The dice stopped exploding at the limit of {MOST_DICE:,}.", "aside")
    ctx.result = {"totals": totals} if notation.repeats else {"total": totals[0]}


def _require_dice(ctx: SeatContext, command: FreeRoll) -> None:
    """Refuse a roll of traits alone, which was meant for the book's own verb."""
    is_traits_alone = command.using[:1].isalpha() and not has_dice(command.using)
    books_verbs = [kind.verb() for kind in ctx.book.handlers if kind.habits]
    if not is_traits_alone or not books_verbs:
        return
    who, _, traits = command.using.rpartition("/")
    line = f"{quote(who or command.name or 'NAME')} {traits}"
    if command.secret:
        line += " secret=yes"
    raise Refusal(
        "malformed",
        f'"{command.using}" has no dice in it.',
        Hint(books_verbs[0], line, "To roll traits"),
        replace(command, using="d20").hint("Or"),
    )


def _signed(sign: str, term: Term) -> Term:
    """A term is shown after its value's sign, so dice that come to less than 0 say how much."""
    if term.faces and term.value < 0:
        term = replace(term, label=f"{-term.value} from {sign.strip('+')}{term.label}")
    return replace(term, value=apply(sign, 0, int(term.value)))


class _Roller:
    def __init__(self, ctx: SeatContext, who: str, spare: int) -> None:
        self._dice = ctx.dice
        self._who = who
        self.spare = spare  # how many more dice explosions may add

    def term(self, formula: Formula) -> Term:
        """Roll one part of a formula, with all that is inside it."""
        if isinstance(formula, Amount):
            return Term(formula.trait, formula.value)
        if isinstance(formula, Pool):
            return self._pool(formula)
        whole = Term(str(formula), 0 if formula.is_sum else 1)
        for operator, part in formula.parts:
            term = self.term(part)
            whole = Term(
                whole.label,
                apply(operator, int(whole.value), int(term.value)),
                whole.faces + term.faces,
                whole.dropped + term.dropped,
                whole.by_hand or term.by_hand,
            )
        return whole

    def _pool(self, pool: Pool) -> Term:
        lowest = pool.faces[0]
        dice = [
            self._dice.roll(pool.sides, "roll", self._who, lowest=lowest) for _ in range(pool.count)
        ]
        for die in dice:  # the list grows, so an extra die may explode too
            if pool.explodes and die.face >= pool.explodes:
                # At the limit the roll stands, since a refusal now would throw rolled dice away.
                self.spare -= 1
                if self.spare >= 0:
                    dice.append(self._dice.roll(pool.sides, "explosion", self._who))
        faces = [pool.faces[die.face - 1] for die in dice]
        kept = pool.kept(faces)
        return Term(
            str(pool),
            sum(pool.worth(faces[place]) for place in kept),
            faces=tuple(face for place, face in enumerate(faces) if place in kept),
            dropped=tuple(face for place, face in enumerate(faces) if place not in kept),
            by_hand=any(die.by_hand for die in dice),
        )
