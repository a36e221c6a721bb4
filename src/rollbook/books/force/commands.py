"""The verbs of Force d20."""

from collections.abc import Callable
from typing import Any, Self

from msgspec.structs import replace

from rollbook.books.force.rules.body import EXTREMITIES, LIMBS, PARTS
from rollbook.books.force.rules.checks import USUAL_HURT
from rollbook.books.force.rules.meditation import DCS
from rollbook.books.force.value_kinds import (
    ALL_BANDS,
    ARMS,
    ATTACK,
    COST,
    DAMAGE,
    DC,
    DEALING,
    DEFENSE,
    EXERTED,
    EXTRA,
    POSTS,
    POWER,
    SIDE,
    TECHNIQUE,
    HalfPosts,
    Percentage,
)
from rollbook.kit import (
    ALSO,
    AMOUNT,
    CHANGE,
    CHARACTER,
    CHARACTERS,
    COUNT,
    LIKE,
    NAME,
    RATING,
    STATED,
    SUM,
    SWITCH,
    TASK,
    Blank,
    Choice,
    Command,
    Enrolling,
    Habits,
    ListOf,
    Menu,
    Rated,
    Refusal,
    Rolling,
    SheetCommand,
    TaskCommand,
    Who,
    option,
    pairs,
    required,
    switch,
    word,
)

_ON_A_SHEET = ("attunement", "light", "dark", "hidden")
_SUMS = (("attack", "arms", "cost"), ("defense",))


def _is_up(sheet: Any) -> bool:
    return bool(sheet.state == "up")


def _is_fighting(sheet: Any) -> bool:
    return sheet.fight is not None


def _may_rest(sheet: Any) -> bool:
    return sheet.state != "dead" and sheet.fight is None


class SheetKeys(SheetCommand, frozen=True, kw_only=True):
    traits: tuple[tuple[str, int | None], ...] = pairs(RATING, "a stat or technique", key="TRAIT")
    health: int | None = option(STATED, "full health; else the house rule's", label="Full health")
    stamina: int | None = option(
        STATED, "full stamina; else the house rule's", label="Full stamina"
    )
    attunement: int | None = option(STATED, "base attunement")
    trained: int | None = option(STATED, "attunement gained by training")
    light: int | None = option(STATED, "light side points")
    dark: int | None = option(STATED, "dark side points")
    living: bool | None = option(
        SWITCH, "unlike a droid, which it is no taint to harm", label="A living being"
    )
    disarmed: bool | None = option(SWITCH, "whether their weapon is gone")
    attack: str | None = ATTACK
    defense: str | None = DEFENSE
    arms: str | None = ARMS
    cost: int | None = COST
    deal: str | None = DEALING
    auto: bool | None = option(
        SWITCH, "the referee declares their tactics", label="Fights by itself"
    )


class Add(SheetKeys, Enrolling, frozen=True):
    """Make a character."""

    examples = (
        "add Kira str=3 will=4 Ataru=5 attunement=10 light=60 dark=20 attack=str+ataru defense=str",
        'add "Guard Droid" dex=2 living=no attack=dex defense=dex auto=yes',
    )
    menu = Menu("A new character", "Add the character", (*_ON_A_SHEET, "count"))
    name: str = word(NAME)
    count: int | None = COUNT
    like: str | None = LIKE


class Set(SheetKeys, frozen=True):
    """Change a sheet; wounds stay. TRAIT=none removes a trait; +TRAIT=N adds a look-alike."""

    examples = ("set Kira Ataru=6 Soresu=2", "set Kira disarmed=no", "set Kira,Tam auto=yes")
    menu = Menu("Edit the sheet", "Save changes", (*_ON_A_SHEET, "attack", "defense"), folds=_SUMS)
    unquestioned = ("attack", "defense", "arms", "cost", "deal", "auto")
    name: Who
    also: tuple[str, ...] = ALSO
    training: int | None = option(
        HalfPosts(least=0, most=1_000),
        "posts of meditation toward the next trained point",
        label="Training so far",
    )
    lost: tuple[str, ...] | None = option(
        ListOf(Choice(*EXTREMITIES, *LIMBS), "PARTS", none=True),
        "the parts that are gone; a prosthetic gives no attunement back",
        label="Lost parts",
    )


class Adjust(Command, frozen=True):
    """Wound, restore or shift a character, or move a trait, by so many points."""

    examples = (
        "adjust Kira stamina=-2 health=-1",
        "adjust Kira dark=+10 Ataru=+1",
        "adjust Kira,Tam health=-1",
    )
    menu = Menu("Wound or restore", "Adjust", ("health", "stamina", "attunement"), bool)
    gm_only = True
    name: Who
    health: int | None = option(CHANGE, "up to full")
    stamina: int | None = option(CHANGE, "up to full")
    attunement: int | None = option(CHANGE, "from 0 to the maximum")
    light: int | None = option(CHANGE, "down to 0")
    dark: int | None = option(CHANGE, "down to 0")
    trained: int | None = option(CHANGE, "down to 0")
    traits: tuple[tuple[str, int], ...] = pairs(CHANGE, "a stat or technique", key="TRAIT")
    also: tuple[str, ...] = ALSO


class Check(Rolling, frozen=True):
    """Roll a d20 and traits against a DC, at a task, or to free someone from a peril."""

    examples = (
        'check Kira str dc=14 lifting=yes for="heave the hatch"',
        "check Tam str frees=Kira",
        "check Kira task=Vault",
    )
    menu = Menu(
        "Make a check",
        "Roll",
        ("dc",),
        _is_up,
        slash=True,
        folds=(("frees",),),
        exclusive=("frees",),
        excluded=("dc", "lifting", "carrying"),
    )
    habits = Habits("dc", ("dc",))
    set_by_task = ("dc", "frees", "hurt", "lifting")
    name: Who
    using: str | None = word(SUM, "traits and numbers, such as str+2", default=None, label="Traits")
    dc: int | None = option(DC, "the difficulty", label="How hard is it?")
    frees: str | None = option(
        CHARACTER,
        "who is to be freed; sets the DC",
        label="To free someone",
        blank="nobody",
        reflexive=True,
    )
    lifting: bool = switch("a catastrophe pins them", label="Lifting something")
    carrying: str | None = option(CHARACTER, "who is hurt by a botch", label="Carrying someone")
    hurt: int = option(
        AMOUNT, "the health that a catastrophe costs", default=USUAL_HURT, label="Health at stake"
    )
    task: str | None = TASK
    extra: bool = EXTRA
    exerted: bool = EXERTED

    def require_complete(self) -> None:
        if self.task is not None:
            return
        if self.using is None:
            line = Check(self.name, Blank("SUM"), dc=self.dc, frees=self.frees)
            raise Refusal("malformed", "A check needs traits to roll, or a task.", line.hint())
        if self.frees is None and self.dc is None:
            line = Check(self.name, self.using, dc=12)
            raise Refusal(
                "malformed", f"A check needs a DC ({ALL_BANDS}).", line.hint("For instance")
            )
        if self.frees is not None and (self.dc is not None or self.carrying is not None):
            line = Check(self.name, self.using, frees=self.frees)
            raise Refusal("malformed", "Freeing has its own DC, and carries nobody.", line.hint())


class SetTask(TaskCommand, frozen=True, tag="task"):
    """Set an obstacle and its DC, or change one. A success ends it, and a botch jams it."""

    examples = ("task Vault using=int+slicing dc=15 hidden=yes", "task Vault state=open")
    menu = Menu("Set a task", "Save the task", ("using", "dc", "each", "hidden"))
    dc: int | None = option(DC, "the difficulty", label="How hard is it?", blank="")
    lifting: bool | None = option(SWITCH, "a catastrophe pins them", label="Lifting something")
    hurt: int | None = option(
        AMOUNT, "what a catastrophe costs; 1 at first", label="Health at stake"
    )


class PassPost(Rolling, frozen=True, tag="post"):
    """Pass one post: stamina returns, a surplus fades, and a crushing weight does its harm."""

    examples = ("post Kira", "post Kira,Tam")
    menu = Menu(
        "Rest", "Pass a post", (), lambda s: s.penalty and _may_rest(s), slash=True, odds=False
    )
    bookkeeping = True
    name: Who
    extra: bool = EXTRA
    exerted: bool = EXERTED
    also: tuple[str, ...] = ALSO
    in_prose: bool = False  # prose passes time even while a question is open


class Imperil(Command, frozen=True, tag="peril"):
    """Name the peril after a dire failure, impose one, or end one."""

    examples = ("peril Kira limb", "peril Tam chest dc=16 using=str", "peril Kira none hurt=2")
    menu = Menu(
        "Set a peril",
        "Set it",
        ("hurt", "dc", "using"),
        popup=("peril", "hurt"),
        exclusive=("peril=none",),
        excluded=("dc", "using"),
    )
    gm_only = True
    name: Who
    peril: str = word(Choice("limb", "chest", "pinned", "none"), "what is caught")
    hurt: int = option(AMOUNT, "health lost besides", default=0, label="A wound besides")
    dc: int | None = option(
        DC,
        "the DC of a peril that follows no check",
        label="Its DC",
        blank="that of the dire check",
    )
    using: str | None = option(SUM, "the traits for its chest saves", label="Traits for saves")


class Amputate(Command, frozen=True):
    """Free someone from a crushed limb by cutting it off."""

    examples = ("amputate Kira left-arm",)
    menu = Menu(suggested=lambda sheet: sheet.peril and sheet.peril.kind == "limb")
    name: Who
    limb: str = word(Choice(*LIMBS))


class Heal(Rolling, frozen=True):
    """Spend a post on recovering health."""

    examples = ("heal Kira bacta", "heal Kira droid", "heal Kira bacta posts=5")
    menu = Menu(up_front=("posts",), suggested=lambda s: s.health_lost and _may_rest(s), slash=True)
    name: Who
    care: str = word(Choice("bacta", "surgery", "droid"), "how they are treated", label="Where?")
    posts: int = POSTS
    extra: bool = EXTRA


class Train(Rolling, frozen=True):
    """Spend a post on practising a technique, which adds 1 to its tally."""

    examples = ("train Kira Ataru", 'train Kira "Force Push" posts=4')
    menu = Menu(
        "Train", "Train", ("posts",), lambda s: _is_up(s) and _may_rest(s), slash=True, odds=False
    )
    name: Who
    technique: str = word(TECHNIQUE, "one that they have, or a new one")
    posts: int = POSTS
    extra: bool = EXTRA


class Power(Rolling, frozen=True):
    """Spend attunement on a Force power."""

    examples = (
        "power Kira Leap cost=2",
        "power Kira Leap",
        'power Vorn "Force Choke" cost=3 harm=yes',
    )
    menu = Menu(
        "Use a power",
        "Use it",
        ("cost", "harm"),
        lambda s: s.attunement and _is_up(s),
        slash=True,
        odds=False,
    )
    name: Who
    power: str = word(POWER, "the power's name")
    cost: int | None = option(AMOUNT, "the attunement spent; if not given, what it last cost")
    harm: bool = switch("it takes health from a living being: 1 taint", label="It harms the living")
    extra: bool = EXTRA
    exerted: bool = EXERTED


class Meditate(Rolling, frozen=True):
    """Recover attunement and train. In a fight this is the round's declaration."""

    examples = ("meditate Kira", "meditate Kira where=lull practice=Push cost=1")
    menu = Menu(up_front=("where",), suggested=_is_up, slash=True)
    name: Who
    where: str | None = option(
        Rated(DCS),
        "sets the DC; usually calm, but hazard in a fight",
        label="Where?",
        blank="as usual",
    )
    practice: str | None = option(
        TECHNIQUE, "a power to practise, for half the gain", label="Practise a power"
    )
    cost: int | None = option(AMOUNT, "the attunement spent on it; if not given, what it last cost")
    extra: bool = EXTRA


class StartFight(Command, frozen=True, tag="fight"):
    """Start a fight between two sides."""

    examples = ("fight Kira vs Vorn", "fight Kira,Tam vs Vorn deadly=no")
    slow_odds = True
    menu = Menu(
        "Start a fight",
        "Start the fight",
        ("deadly",),
        lambda s: _is_up(s) and _may_rest(s),
        slash=True,
    )
    side: tuple[str, ...] = word(CHARACTERS, "the fighters of one side", label="One side")
    enemies: tuple[str, ...] = word(CHARACTERS, "their enemies", label="The other side", after="vs")
    deadly: bool = option(
        SWITCH, "its victors face temptation", default=True, label="A deadly fight"
    )

    def within_reach(self, plays: Callable[[str], bool]) -> bool:
        return all(map(plays, self.side)) or all(map(plays, self.enemies))


class Declare(Rolling, frozen=True):
    """Declare a fighter's round. What is left out comes from their tactics."""

    examples = (
        "declare Kira attack=str+ataru defense=str",
        "declare Vorn attack=will+lightning arms=force cost=3 target=Tam",
        "declare Kira give-up=attack",
        "declare Kira until=hit",
        "declare Kira target=Vorn until=hurt deal=health",
        "declare Kira,Tam target=Vorn",
    )
    menu = Menu(
        "Declare a round",
        "Declare",
        ("attack", "defense", "arms", "cost", "target", "give-up", "bonus", "until"),
        _is_fighting,
        popup=("attack", "defense", "arms", "cost", "target"),
        slash=True,
        folds=(*_SUMS, ("deal",), ("give-up",), ("bonus",), ("until",)),
        exclusive=("until",),
        excluded=("dice",),
    )
    name: Who
    attack: str | None = ATTACK
    defense: str | None = DEFENSE
    arms: str | None = ARMS
    cost: int | None = COST
    deal: str | None = DEALING
    less: int = option(
        AMOUNT, "restraint on a hit that is dealt at once", default=0, label="Hold back"
    )
    target: str | None = option(CHARACTER, "whom to attack", blank="the same", facing=True)
    give_up: str | None = option(
        Choice("attack", "defense", "both"), "trade a d20 for attunement", label="Give up a roll"
    )
    bonus: str | None = option(
        Choice("attack", "defense"),
        "where a counter bonus goes",
        label="Counter bonus on",
        blank="as usual",
    )
    until: str | None = option(
        Choice("hit", "hurt"),
        "a standing order: repeat this until anyone hits, or until this fighter is hurt "
        "or their target falls",
        label="Repeat until",
        blank="this round only",
    )
    also: tuple[str, ...] = ALSO
    mends_tactic: bool = False

    def amending(self, original: Self) -> Self:
        return replace(self, mends_tactic=original.mends_tactic or original.attack is None)


class Deal(Command, frozen=True):
    """Choose what a hit deals."""

    examples = ("deal Kira stamina", "deal Kira health less=1 maim=right-hand")
    menu = Menu("Deal a hit", "Deal it", ("less", "maim"), slash=True)
    name: Who
    damage: str = word(Choice(*DAMAGE), "what the hit takes")
    less: int = option(AMOUNT, "hold back this much", default=0, label="Hold back")
    maim: tuple[str, ...] = option(
        ListOf(Choice(*PARTS), "PARTS"), "parts destroyed as well", default=(), label="Destroy"
    )


class Join(Command, frozen=True):
    """Enter a fight on someone's side."""

    examples = ("join Tam with=Kira",)
    menu = Menu("Join a fight", "Join")
    name: Who
    ally: str = required(
        CHARACTER, "a fighter on that side", key="with", label="Alongside", facing=True
    )


class Leave(Command, frozen=True):
    """Flee or yield."""

    examples = ("leave Vorn",)
    menu = Menu("Flee or yield", "Leave the fight", suggested=_is_fighting)
    name: Who


class Advance(Rolling, frozen=True):
    """Roll this character's fight on, with tactics for the undeclared, or deal its open hits."""

    examples = ("advance Kira", "advance Kira until=hit")
    menu = Menu("Advance the round", "Advance", ("until",), _is_fighting, odds=False)
    gm_only = True
    fighter: Who  # not `name`: they only point to the fight, and do not act
    until: str | None = option(
        Choice("hit"), "play rounds until anyone hits", label="Go on until", blank="one round only"
    )
    parts: tuple[Declare | Meditate, ...] = ()  # of a round that is entered whole, on a form


class Stop(Command, frozen=True):
    """End this character's fight with no victor."""

    examples = ("stop Kira",)
    menu = Menu("Stop the fight", "Stop it")
    gm_only = True
    name: Who


class Tempt(Rolling, frozen=True):
    """Make an alignment check."""

    examples = ("tempt Kira", "tempt Kira bonded=Tam dark=Vorn choose=light")
    slow_odds = True
    menu = Menu("Face temptation", "Roll", ("bonded", "light", "dark", "choose"), slash=True)
    when_asked = True
    name: Who
    bonded: tuple[str, ...] = option(
        CHARACTERS,
        "helpers who add all of the side that they share",
        default=(),
        label="Bonded helpers",
    )
    light: tuple[str, ...] = option(
        CHARACTERS, "helpers who add half their light", default=(), label="Pulling to the light"
    )
    dark: tuple[str, ...] = option(
        CHARACTERS, "helpers who add half their dark", default=(), label="Pulling to the dark"
    )
    choose: str | None = option(
        SIDE, "the side to take on a pass", label="On a pass, choose", blank="decide later"
    )

    def within_reach(self, plays: Callable[[str], bool]) -> bool:
        """Helping is the helper's own act."""
        return all(map(plays, (self.name, *self.bonded, *self.light, *self.dark)))


class Offer(Command, frozen=True):
    """Lend a helper's points to someone's next temptation."""

    examples = ("offer Tam to=Kira side=bonded", "offer Tam to=Kira side=none")
    menu = Menu("Offer help in temptation", "Offer it", slash=True)
    name: Who
    to: str = required(CHARACTER, "who will be tempted", label="To whom?")
    side: str = required(
        Choice("bonded", "light", "dark", "none"),
        "bonded lends all of a shared side, light or dark half of it; none takes the offer back",
        label="How?",
    )


class Choose(Command, frozen=True):
    """Take a side after passing an alignment check."""

    examples = ("choose Kira light",)
    menu = Menu("Choose a side", "Choose")
    name: Who
    side: str = word(SIDE)


class Waive(Command, frozen=True):
    """Drop a character's oldest open question."""

    examples = ("waive Kira",)
    menu = Menu("Waive a question", "Waive it")
    gm_only = True
    name: Who


class Advise(Command, frozen=True):
    """Weigh a fighter's choices: a hit to deal, a bonus to place, or a roll to give up."""

    examples = ("advise Kira",)
    menu = Menu("Get advice", "Weigh the choices", slash=True)
    slow = True
    logged = False
    name: Who


class Balance(Command, frozen=True):
    """Find how far to shift an NPC's modifiers to give a party a chosen chance to win."""

    examples = ("balance Vorn against=Kira,Tam win=70",)
    menu = Menu("Balance for a party", "Work it out", ("win",))
    slow = True
    gm_only = True
    logged = False
    name: Who
    against: tuple[str, ...] = required(CHARACTERS, "the party", label="The party")
    win: int = option(
        Percentage(least=1, most=99),
        "the party's chance; 70 if not given",
        default=70,
        label="Chance to win (%)",
    )
