"""The verbs of Star Crusade."""

from typing import Annotated, Any, Self

from msgspec.structs import force_setattr, replace

from rollbook import kit
from rollbook.books.crusade.rules import DIFFICULTIES, TIES, USUAL_DIFFICULTY, link_needed
from rollbook.kit import (
    AMOUNT,
    CHARACTER,
    CHARACTERS,
    LABELS,
    MINUS_SIGNS,
    NAME,
    SUM,
    TASK,
    Blank,
    Choice,
    Command,
    Habits,
    ListOf,
    Menu,
    Pick,
    Rated,
    Refusal,
    Rolling,
    TaskCommand,
    Who,
    Word,
    listed,
    option,
    required,
    switch,
    word,
)

_LINKS = {"clear": "if the link is clear", "distant": "even a distant link", None: "too low"}


class Sources(ListOf[str]):
    """Sources of synergy. A skill can only help, but a blessing or a curse may do either."""

    from_sheet = True

    def __init__(self, *, skills: bool) -> None:
        super().__init__(NAME, none=True)
        self._skills = skills

    def picks(self, sheet: Any) -> list[Pick]:
        picks = [Pick(name, name, "blessing") for name in sheet.blessings]
        picks += [Pick(name, name, "curse") for name in sheet.curses]
        if self._skills:
            for name, rating in sheet.traits.items():
                link = _LINKS[link_needed(rating, name)]
                picks.append(Pick(name, name, f"{rating}: {link}"))
        return picks


class Difficulty(Rated):
    """A Difficulty, typed as its name or as its number."""

    def read(self, text: str) -> str:
        named = {str(number): name for name, number in DIFFICULTIES.items()}
        try:
            return super().read(named.get(text, text))
        except Refusal:
            choices = listed((f"{name} ({number})" for number, name in named.items()), "or")
            raise Refusal("malformed", f'"{text}" is not {choices}.') from None


_GOAL = "traits and numbers, such as dex+shoot-2"
Goal = Annotated[str, Word(SUM, _GOAL, label="Traits")]
DIFFICULTY = option(
    Difficulty(DIFFICULTIES),
    "the Difficulty: 20, 15 or 10; hard if not given",
    label="Difficulty",
    start=USUAL_DIFFICULTY,
    blank="",
)
BLESSINGS = option(LABELS, "all their blessings")
CURSES = option(LABELS, "all their curses")
_ON_A_SHEET = ("blessings", "curses", "hidden")
_SYNERGY = ("vs", "plus", "minus")
_SOURCES = (("plus",), ("minus",))


class Add(kit.Add, frozen=True):
    """Make a character."""

    examples = (
        "add Sofia dexterity=5 shoot=5 sneak=4 curses=Short",
        'add "Lady Irena" presence=7 charm=6 "Cultures (Hawkwood)"=5 blessings=Seductive,Beautiful',
    )
    menu = Menu("A new character", "Add the character", (*_ON_A_SHEET, "count"))
    blessings: tuple[str, ...] | None = BLESSINGS
    curses: tuple[str, ...] | None = CURSES


class Set(kit.Set, frozen=True):
    """Change a sheet. TRAIT=none removes a trait; +TRAIT=N adds a look-alike."""

    examples = ("set Sofia shoot=6 blessings=Keen-eyed", "set Sofia sneak=none")
    menu = Menu("Edit the sheet", "Save changes", _ON_A_SHEET)
    blessings: tuple[str, ...] | None = BLESSINGS
    curses: tuple[str, ...] | None = CURSES


class Attempt(Rolling, frozen=True, kw_only=True):
    habits = Habits("vs")
    vs: str | None = DIFFICULTY
    plus: tuple[str, ...] = option(
        Sources(skills=True), "sources of positive synergy", default=(), label="Positive synergy"
    )
    minus: tuple[str, ...] = option(
        Sources(skills=False), "sources of negative synergy", default=(), label="Negative synergy"
    )

    def require_clear_signs(self) -> None:
        """Any label is a source, so `plus=-2` would count as one in the roller's favour."""
        signs = "+" + MINUS_SIGNS
        signed = [source for source in (*self.plus, *self.minus) if source[0] in signs]
        if not signed:
            return
        plus = [source for source in self.plus if source not in signed]
        minus = [source for source in self.minus if source not in signed]
        using = getattr(self, "using", None) or ""
        for source in signed:
            label = source.lstrip(signs + " ")
            if label.isdecimal():
                using += source
            elif label and source[0] == "+":
                plus.append(label)
            elif label:
                minus.append(label)
        meant = replace(self, using=using or None, plus=tuple(plus), minus=tuple(minus))
        cause = f"{signed[0]} has a sign. Synergy takes names, and numbers go in the sum."
        raise Refusal("ambiguous", cause, meant.hint())


class Check(Attempt, frozen=True):
    """Roll a d20 and a goal against a Difficulty or at a task, and count Victory Points."""

    examples = (
        "check Sofia dex+shoot",
        'check Sofia dex+sneak-2 vs=moderate plus=Darkness minus=Short for="cross the yard"',
        "check Sofia task=Archive",
    )
    menu = Menu("Make a check", "Roll", (*_SYNERGY, "for"), bool, slash=True, folds=_SOURCES)
    habits = Habits("vs", opposed=lambda: Contest)
    set_by_task = ("vs",)
    name: Who
    using: str | None = word(SUM, _GOAL, default=None, label="Traits")
    recover: bool = switch("a success ends being hampered", label="Roll to recover")
    task: str | None = TASK

    def require_complete(self) -> None:
        if self.using is None and not self.task:
            line = Check(self.name, Blank("SUM"))
            raise Refusal("malformed", "A check needs traits to roll, or a task.", line.hint())


class SetTask(TaskCommand, frozen=True, tag="task"):
    """Set an obstacle and its Difficulty, or change one. Victory Points may add up to end it."""

    examples = (
        "task Archive using=wits+lore vs=moderate needs=5",
        "task Chasm using=str+athletics plus=Tall,Acrobatics minus=Short",
        "task Archive state=open",
    )
    menu = Menu("Set a task", "Save the task", ("using", *_SYNERGY, "needs", "each", "hidden"))
    vs: str | None = DIFFICULTY
    plus: tuple[str, ...] | None = option(
        LABELS, "skills, blessings and curses that help whoever has them", label="What helps"
    )
    minus: tuple[str, ...] | None = option(
        LABELS, "those that hinder whoever has them", label="What hinders"
    )
    needs: int | None = option(
        AMOUNT, "everyone's add up; with 0, any success will do", label="Victory Points needed"
    )
    vp: int | None = option(AMOUNT, "to set the count by hand", label="Victory Points so far")


class Contest(Attempt, frozen=True):
    """Challenge one or several. Each has a roll of their own, made when they resist."""

    examples = ("contest Sofia dex+sneak against=Guard plus=Darkness tie=defender",)
    menu = Menu(
        "Start a contest", "Challenge", (*_SYNERGY, "for"), bool, slash=True, folds=_SOURCES
    )
    habits = Check.habits
    opposed = True
    name: Who
    using: Goal
    against: tuple[str, ...] | str = required(CHARACTERS, "who must resist", facing=True)
    tie: str = option(
        Choice(*TIES), "who wins on equal VPs", default="neither", label="A tie goes to"
    )

    def __post_init__(self) -> None:
        """A stored contest may have one name in place of the list."""
        if isinstance(self.against, str):
            force_setattr(self, "against", (self.against,))


class Resist(Attempt, frozen=True):
    """Answer a challenge, and roll both sides."""

    examples = ("resist Guard wits+observe plus=Lantern", "resist Sofia dodge against=Thug")
    menu = Menu(
        "Resist a contest",
        "Roll",
        (*_SYNERGY, "against"),
        popup=("using", *_SYNERGY, "for"),
        slash=True,
        folds=_SOURCES,
    )
    opposed = True
    inherits = ("tie",)
    name: Who
    using: Goal
    against: str | None = option(
        CHARACTER, "whose challenge; by default the oldest", facing=True, blank="the oldest"
    )

    def amending(self, original: Self) -> Self:
        if self.against != original.against:
            raise Refusal("illegal", "An amended contest keeps its two sides.")
        return self


class Stop(Command, frozen=True):
    """Cancel a contest that nobody has resisted."""

    examples = ("stop Sofia",)
    menu = Menu("Call off a contest", "Call it off")
    gm_only = True
    name: Who


class Mishap(Command, frozen=True):
    """Pick what a natural 1 costs: the character is hampered, or an opponent gets a gift."""

    examples = ("mishap Sofia hamper", "mishap Sofia bonus to=Guard")
    menu = Menu(
        "Settle a Mishap", "Settle it", ("to",), exclusive=("consequence=hamper",), excluded=("to",)
    )
    gm_only = True
    name: Who
    consequence: str = word(Choice("hamper", "bonus", "double"), "what the Mishap costs")
    to: str | None = option(
        CHARACTER, "whose next roll gets +4 or double VPs", label="Opponent", blank=""
    )


class Waive(Command, frozen=True):
    """Let a natural 1 cost nothing."""

    examples = ("waive Sofia",)
    menu = Menu("Waive a Mishap", "Waive it")
    gm_only = True
    name: Who


class Recover(Command, frozen=True):
    """Spend an action to stop being hampered."""

    examples = ("recover Sofia",)
    menu = Menu("Recover", "Spend the action", suggested=lambda sheet: sheet.hampered)
    name: Who
