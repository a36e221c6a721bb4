"""Reporting what the rules played. Each block is marked with whose sheet it could give away."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rollbook.books.own.formulas.dice import Dice
from rollbook.books.own.formulas.tree import Constant
from rollbook.books.own.play.crossings import crosses
from rollbook.books.own.records import Sheet
from rollbook.books.own.rules.checked import CheckedRoll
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


def tell_out(ctx: CommandContext, name: str) -> None:
    say(ctx, Line(f"{name} is out.", "bad", EVERYONE))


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

    @property
    def _checked(self) -> CheckedRoll | None:
        if self._step.kind == "move":
            return self._rules.moves[self._step.title].roll
        if self._step.kind == "follow-up":
            return self._rules.follow_ups[self._step.title]
        return None

    def _is_hidden(self, name: str | None) -> bool:
        sheet = self._sheets.get(name or "")
        return sheet is not None and sheet.hidden

    def _has_no_sum(self, total: Total) -> bool:
        """Whether it is several dice that the rules read one by one, and never add up."""
        roll = self._checked
        if roll is None or total.label not in roll.read_die_by_die:
            return False
        return sum(len(item.faces) for item in total.items) > 1

    def _own_dice(self, total: Total) -> list[Item]:
        """The dice that their roller may see, of a total that a hidden sheet keeps from them."""
        faces_hidden = self._is_hidden(self._step.actor) or self._is_hidden(self._step.target)
        if not faces_hidden or self._is_hidden(total.who) or self._is_open(total):
            return []
        return [item for item in total.items if item.is_own_dice and self._decides(total)]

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
        about = None if self._step.target else self._step.actor
        if _has_dice(total):
            self._tell_roll(total)
            if self._counts_as_nothing(total):
                self._ctx.say(f"That counts as 0 {total.label}.", "aside", about)
        elif self._decides(total) or any(item.label for item in total.items):
            label = total.label[:1].upper() + total.label[1:]
            remark = ", which counts as 0" if self._counts_as_nothing(total) else ""
            self._ctx.say(f"{label}: {_working(total)}{remark}.", "aside", about)

    def _counts_as_nothing(self, total: Total) -> bool:
        """Whether it is an amount below 0 to lose or gain. One that is set does count."""
        if total.value >= 0 or self._decides(total):
            return False
        changes = [change for change in self._step.changes if change.name == total.label]
        was_set = any(change.after == total.value for change in changes)
        return not was_set and any(change.before == change.after for change in changes)

    def _tell_roll(self, total: Total) -> None:
        by_hand = self._was_entered(total)
        terms = tuple(_term(item, by_hand=by_hand) for item in total.items)
        private = not self._is_open(total)
        own = self._own_dice(total)
        if self._has_no_sum(total):
            text = f"{total.who} {self._action(total)} {terms[0].dice}."
            self._ctx.tell(Line(text, "plain", None if private and not own else total.who))
            return
        if own:
            own_terms = tuple(_term(item, by_hand=by_hand) for item in own)
            on_the_dice = sum(item.value for item in own)
            self._ctx.tell(Roll(total.who, "has on the dice:", on_the_dice, own_terms))
        roll = Roll(total.who, self._action(total), total.value, terms, tells_of_sheet=private)
        if self._is_one_fixed_die(total):
            action = self._action(total, f" a {terms[0].label}")
            roll = replace(roll, action=action, terms=(), note=BY_HAND if by_hand else "")
        self._ctx.tell(roll)

    def _is_one_fixed_die(self, total: Total) -> bool:
        """Such a roll has no sum to show, and its size tells nothing of a sheet."""
        roll = self._checked
        if roll is None or total.label not in roll.lines or len(total.items) > 1:
            return False
        formula = roll.lines[total.label].formula
        if not isinstance(formula, Dice) or not isinstance(formula.sides, Constant):
            return False
        return formula == Dice(Constant(1), formula.sides)

    def _action(self, total: Total, die: str = "") -> str:
        if total.label not in ("roll", "against"):
            return f"rolls{die} for {total.label}:"
        if self._step.kind != "move":
            return f"rolls{die} for {self._step.title}:"
        return f"rolls{die}:" if die else "rolls"

    def _tell_outcome(self) -> None:
        step = self._step
        heading = step.outcome
        if step.kind == "follow-up":
            heading = f"{step.title}: {step.outcome}"
        elif step.target and self._file.moves[step.title].targets > 1:
            heading = f"{step.target}: {step.outcome}"
        says = "" if step.says_numbers else step.says
        self._ctx.announce(f"{heading}. {says}".strip())
        self._ctx.brief.append(self._in_brief(heading, says))
        if step.says_numbers:
            say(self._ctx, Line(step.says, "plain", None if step.target else step.actor))

    def _in_brief(self, heading: str, says: str) -> Line:
        """The outcome with its totals. One that comes from a hidden sheet is left out."""
        step = self._step
        totals = [total for total in step.totals if total.label in ("roll", "against")]
        figures = {}
        if self._is_hidden(step.actor) or self._is_hidden(step.target):
            for total in totals:
                if total.label == "roll" and (own := self._own_dice(total)):
                    figures["roll"] = f"{sum(item.value for item in own)} on the dice"
            totals = [total for total in totals if self._is_open(total)]
            # How many dice there are could tell of a hidden sheet.
            totals = [each for each in totals if not self._has_hidden_faces(each)]
        figures |= {total.label: self._figure(total) for total in totals}
        words = [figures["roll"]] if "roll" in figures else []
        if "against" in figures:
            words.append(f"against {figures['against']}")
        text = f"{heading}, with {' '.join(words)}" if "roll" in figures else heading
        if any(map(self._was_entered, step.totals)):
            text += f" ({BY_HAND})"
        about = EVERYONE if all(map(self._is_open, totals)) else None
        return Line(f"{text}. {says}".strip(), "plain", about)

    def _has_hidden_faces(self, total: Total) -> bool:
        return self._has_no_sum(total) and self._is_hidden(total.who)

    def _figure(self, total: Total) -> str:
        if not self._has_no_sum(total):
            return str(total.value)
        return ", ".join(str(face) for item in total.items for face in item.faces)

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
        if self._step.kind == "upkeep" and self._step.title == "fight end":
            return f"After the fight, {change.who}'s {change.name} goes back to {change.after}."
        if change.after > change.before:
            return f"{change.who} gains {amount}."
        return f"{change.who} {'pays' if self._step.kind == 'costs' else 'loses'} {amount}."
