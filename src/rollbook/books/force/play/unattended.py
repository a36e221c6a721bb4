"""Telling of the rounds that one command plays."""

from rollbook.books.force.fight import Declaration, Fight
from rollbook.books.force.play import guards, standing
from rollbook.books.force.play.exchanges import Exchange, hits_in_a_line, round_in_a_line
from rollbook.books.force.play.rounds import undeclared
from rollbook.books.force.sheet import Sheet
from rollbook.kit import EVERYONE, CommandContext, Line, listed


class Account:
    """Shortens every round but the last.

    Orders that last until a fighter is hurt can play many rounds of a large fight. So their
    account opens with what ended it, and tells only the hits of the earlier rounds.
    """

    def __init__(self, ctx: CommandContext, fight: Fight) -> None:
        self._ctx = ctx
        self._fight = fight
        self._title = ctx.title
        self._line_up = str(fight)
        self._first = fight.round
        self._start_in_blocks = len(ctx.blocks)
        self._start_in_brief = len(ctx.brief)
        self._has_lasting_orders = False
        self._quiet_since: int | None = None  # the first of the latest rounds that had no hit

    def begin_round(self, declarations: dict[str, Declaration]) -> None:
        self._number = self._fight.round
        self._declarations = declarations
        self._round_in_blocks = len(self._ctx.blocks)
        self._round_in_brief = len(self._ctx.brief)
        self._has_lasting_orders |= any(each.lasts for each in declarations.values())

    def note_strikes(self, exchanges: list[Exchange]) -> None:
        self._exchanges = exchanges
        self._sequel_in_blocks = len(self._ctx.blocks)
        self._ctx.brief += [each.line for each in exchanges]

    def shorten_round(self) -> None:
        """Tell the round that has just ended in a line, since another follows it."""
        ctx = self._ctx
        sequel = ctx.blocks[self._sequel_in_blocks :]  # such as who fell
        del ctx.blocks[self._round_in_blocks :]
        del ctx.brief[self._round_in_brief :]
        if not self._has_lasting_orders:
            ctx.tell(round_in_a_line(self._number, self._exchanges, faces=True))
            ctx.brief.append(round_in_a_line(self._number, self._exchanges, faces=False))
            return
        if any(each.hit for each in self._exchanges):
            self._quiet_since = None
            line = hits_in_a_line(self._number, self._exchanges)
        else:
            line = self._without_a_hit()
        self._latest = line
        ctx.tell(line, *sequel)
        ctx.brief += [block for block in (line, *sequel) if isinstance(block, Line)]

    def _without_a_hit(self) -> Line:
        """A line for this round, which takes the place of that for the quiet rounds before it."""
        if self._quiet_since is None:
            self._quiet_since = self._number
        else:
            self._ctx.blocks.remove(self._latest)
            self._ctx.brief.remove(self._latest)
        return Line(f"{_rounds(self._quiet_since, self._number)}: no hits.", "aside", EVERYONE)

    def close(self) -> None:
        ctx = self._ctx
        ctx.title = self._title or f"{_rounds(self._first, self._number)}: {self._line_up}"
        if self._number == self._first:
            return
        heading = Line(f"Round {self._number}:", about=EVERYONE)
        ctx.blocks.insert(self._round_in_blocks, heading)
        ctx.brief.insert(self._round_in_brief, heading)
        if self._has_lasting_orders:
            ending = self._ending()
            ctx.blocks.insert(self._start_in_blocks, ending)
            ctx.brief.insert(self._start_in_brief, ending)

    def _ending(self) -> Line:
        """Why play stopped, in words that anyone may read."""
        if not all(self._fight.sides):
            return Line(f"The fight ends in round {self._number}.", "good", EVERYONE)
        causes = "; ".join(self._causes())
        return Line(f"Play stops at round {self._number}: {causes}.", "bad", EVERYONE)

    def _causes(self) -> list[str]:
        ctx = self._ctx
        fight = self._fight
        if open_hits := guards.open_hits(ctx, fight):
            return [f"{sheet.name} hits {hit.target}" for sheet, hit in open_hits]
        if self._number - self._first + 1 == standing.MOST_ROUNDS:
            return [f"no more than {standing.MOST_ROUNDS} rounds are played at once"]
        causes = []
        others = []
        for sheet in undeclared(ctx, fight):
            if own := self._causes_for(sheet):
                causes += own
            else:
                others.append(sheet.name)
        if others:
            causes.append(f"{listed(others)} must declare")
        return list(dict.fromkeys(causes)) or ["no standing order is left"]

    def _causes_for(self, sheet: Sheet) -> list[str]:
        """What ended a fighter's order in the last round, if they had one and it may be told."""
        ctx = self._ctx
        name = sheet.name
        order = self._declarations[name]
        if not order.stands:
            return []
        hits = [each.attacker for each in self._exchanges if each.hit]
        if not order.lasts:
            return [f"{each.sheet.name} hits {each.target}" for each in hits]
        causes = [f"{each.sheet.name} hits {name}" for each in hits if each.target == name]
        if not causes and standing.is_seen_to_be_hurt(ctx, sheet):
            causes.append(f"{name} is hurt")
        targets = {each.attacker.sheet.name: each.attacker.target for each in self._exchanges}
        if targets[name] not in self._fight.fighters:
            causes.append(f"{targets[name]} falls")
        if not sheet.hidden and standing.cannot_pay(ctx, self._fight, sheet, order):
            causes.append(f"{name} cannot pay for the attack")
        return causes


def _rounds(first: int, last: int) -> str:
    return f"Rounds {first} to {last}" if last > first else f"Round {first}"
