"""Reporting what the rules played. Each block is marked with whose sheet it could give away."""

from collections.abc import Iterable, Sequence

from rollbook.books.own.play.crossings import crosses
from rollbook.books.own.records import Sheet
from rollbook.books.own.rules.file import FollowUp
from rollbook.books.own.rules.results import Change, Item, Step, Total
from rollbook.kit import BY_HAND, EVERYONE, CommandContext, Die, Line, Roll, Term, counted


def label_of(verb: str) -> str:
    return verb.replace("-", " ").capitalize()


def say(ctx: CommandContext, line: Line) -> None:
    """Add a line to the report, and to its brief form if it has one."""
    ctx.tell(line)
    if ctx.brief:
        ctx.brief.append(line)


def announce(ctx: CommandContext, text: str) -> None:
    say(ctx, Line(text, "plain", EVERYONE))


def include(ctx: CommandContext, names: Iterable[str | None]) -> None:
    """Add these to the entry's cast, so that a hidden one's lines are kept back."""
    sheets = {sheet.name: sheet for sheet in ctx.in_hand(Sheet)}
    changed = [name for name, sheet in sheets.items() if ctx.changed(sheet)]
    everyone = dict.fromkeys([*ctx.cast, ctx.actor, *names, *changed])
    ctx.cast = [name for name in everyone if name and name in sheets]


def tell_steps(ctx: CommandContext, steps: Sequence[Step], earlier: Sequence[Die] = ()) -> None:
    """`earlier` are dice of these steps that other entries rolled."""
    told: list[Total] = []
    for step in steps:
        totals = [total for total in step.totals if not _is_repeat(total, told)]
        told += [total for total in totals if total.label == "roll"]
        _Telling(ctx, step, earlier).tell(totals)
    include(ctx, (name for step in steps for name in (step.actor, step.target)))


def _is_repeat(total: Total, told: list[Total]) -> bool:
    """One roll at several targets is shown once."""
    return total.label == "roll" and any(total is other for other in told)


def tell_opening(ctx: CommandContext, step: Step) -> None:
    """Report a roll whose outcome must wait for its targets."""
    telling = _Telling(ctx, step, ())
    for total in step.totals:
        telling.tell_total(total)


def tell_order_roll(ctx: CommandContext, total: Total) -> None:
    by_hand = any(die.by_hand and die.who == total.who for die in ctx.dice.used)
    terms = tuple(_term(item, by_hand=by_hand) for item in total.items)
    if _has_dice(total):
        ctx.tell(Roll(total.who, "rolls for the order:", total.value, terms))
    else:
        ctx.say(f"{total.who} has {total.value} for the order.", "aside", total.who)


def _has_dice(total: Total) -> bool:
    return any(item.faces or item.dropped for item in total.items)


def _term(item: Item, *, by_hand: bool) -> Term:
    return Term(item.label, item.value, item.faces, item.dropped, by_hand and bool(item.faces))


def _working(total: Total) -> str:
    """A total that has no dice, with its parts if they have names."""
    if not any(item.label for item in total.items):
        return str(total.value)
    if len(total.items) == 1:
        return f"{total.value} ({total.items[0].label})"
    parts = (f"{item.label} {item.value:+}".strip() for item in total.items)
    return f"{total.value} ({', '.join(parts)})"


class _Telling:
    """One step of a play, as it is reported."""

    def __init__(self, ctx: CommandContext, step: Step, earlier: Sequence[Die]) -> None:
        assert issubclass(ctx.book.sheet, Sheet)
        self._ctx = ctx
        self._step = step
        self._rules = ctx.book.sheet.rules
        self._file = self._rules.file
        self._entered = [die for die in (*earlier, *ctx.dice.used) if die.by_hand]
        self._sheets = {sheet.name: sheet for sheet in ctx.in_hand(Sheet)}

    def tell(self, totals: list[Total]) -> None:
        step = self._step
        deciding = [total for total in totals if self._decides(total)]
        for total in deciding:
            self.tell_total(total)
        if step.kind in ("move", "follow-up"):
            self._tell_outcome()
        elif step.kind == "event":
            text = f"{step.actor}: {step.title}. {step.says}".strip()
            say(self._ctx, Line(text, "plain", None if step.target else step.actor))
        elif step.says:
            announce(self._ctx, step.says)
        for total in totals:
            if total not in deciding:
                self.tell_total(total)
        for change in step.changes:
            self._tell_change(change)

    @property
    def _part(self) -> FollowUp | None:
        if self._step.kind == "move":
            return self._file.moves[self._step.title]
        if self._step.kind == "follow-up":
            return self._file.follow_ups[self._step.title]
        return None

    def _decides(self, total: Total) -> bool:
        """Whether it was worked out before the outcome was known."""
        part = self._part
        return part is not None and total.label in ("roll", "against", *part.values)

    def _is_open(self, total: Total) -> bool:
        """Whether anyone may know what it came to: it has dice, and reads one sheet alone."""
        step = self._step
        if self._part is None or not _has_dice(total):
            return False
        return step.target is None or not crosses(self._rules, step.kind, step.title, total.label)

    def _was_entered(self, total: Total) -> bool:
        is_main = self._step.kind == "move"
        purpose = total.label if is_main else f"{self._step.title} {total.label}"
        dice = [die for die in self._entered if die.purpose == purpose]
        if total.label == "against":
            return any(die.who == total.who for die in dice)
        return bool(dice)

    def tell_total(self, total: Total) -> None:
        if _has_dice(total):
            by_hand = self._was_entered(total)
            terms = tuple(_term(item, by_hand=by_hand) for item in total.items)
            private = not self._is_open(total)
            roll = Roll(total.who, self._action(total), total.value, terms, tells_of_sheet=private)
            self._ctx.tell(roll)
        elif self._decides(total) or any(item.label for item in total.items):
            about = None if self._step.target else self._step.actor
            label = total.label[:1].upper() + total.label[1:]
            self._ctx.say(f"{label}: {_working(total)}.", "aside", about)

    def _action(self, total: Total) -> str:
        if total.label not in ("roll", "against"):
            return f"rolls for {total.label}:"
        return "rolls" if self._step.kind == "move" else f"rolls for {self._step.title}:"

    def _tell_outcome(self) -> None:
        step = self._step
        heading = step.outcome
        if step.kind == "follow-up":
            heading = f"{step.title}: {step.outcome}"
        elif step.target and self._file.moves[step.title].targets > 1:
            heading = f"{step.target}: {step.outcome}"
        self._ctx.announce(f"{heading}. {step.says}".strip())
        self._ctx.brief.append(self._in_brief(heading))

    def _in_brief(self, heading: str) -> Line:
        """The outcome with its totals. One that comes from a hidden sheet is left out."""
        step = self._step
        totals = [total for total in step.totals if total.label in ("roll", "against")]
        parties = [self._sheets.get(name or "") for name in (step.actor, step.target)]
        if any(sheet and sheet.hidden for sheet in parties):
            totals = [total for total in totals if self._is_open(total)]
        figures = {total.label: total.value for total in totals}
        words = [str(figures["roll"])] if "roll" in figures else []
        if "against" in figures:
            words.append(f"against {figures['against']}")
        text = f"{heading}, with {' '.join(words)}" if "roll" in figures else heading
        if any(map(self._was_entered, step.totals)):
            text += f" ({BY_HAND})"
        about = EVERYONE if all(map(self._is_open, totals)) else None
        return Line(f"{text}. {step.says}".strip(), "plain", about)

    def _tell_change(self, change: Change) -> None:
        if change.who not in self._sheets or change.before == change.after:
            return
        if change.name in self._file.conditions:
            text = self._condition_text(change)
        else:
            text = self._number_text(change)
        if self._step.kind == "costs":  # These come before the outcome, which opens the brief form.
            self._ctx.brief.append(Line(text, "plain", change.who))
            self._ctx.say(text, about=change.who)
        elif text:
            say(self._ctx, Line(text, "plain", change.who))

    def _condition_text(self, change: Change) -> str:
        if not change.after:
            return f"{change.who}: {change.name} ends."
        if self._step.kind == "upkeep":
            return ""
        if self._file.conditions[change.name].lasts == "turns":
            return f"{change.who}: {change.name}, for {counted(int(change.after), 'turn')}."
        count = "" if change.after == 1 else f" {change.after}"
        return f"{change.who}: {change.name}{count}."

    def _number_text(self, change: Change) -> str:
        size = abs(change.after - change.before)
        amount = f"{int(size) if size == int(size) else size} {change.name}"
        if change.name in self._file.stats:
            return f"{change.who}'s {change.name} goes from {change.before} to {change.after}."
        if change.after > change.before:
            return f"{change.who} gains {amount}."
        return f"{change.who} {'pays' if self._step.kind == 'costs' else 'loses'} {amount}."
