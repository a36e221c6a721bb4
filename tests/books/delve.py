"""Delve, a d100 rulebook for the tests, written as anyone outside Rollbook would write one."""

from rollbook.kit import (
    CHARACTER,
    CHARACTERS,
    LABELS,
    SUM,
    TASK,
    Add,
    Adjust,
    Book,
    Call,
    Chances,
    Character,
    Command,
    ListOf,
    Number,
    Record,
    Refusal,
    Rolling,
    Set,
    ShowSheet,
    Task,
    TaskCommand,
    Who,
    called_rolls,
    end_attempt,
    exact,
    handle_add,
    handle_adjust,
    handle_call,
    handle_set,
    handle_sheet,
    handle_task,
    modifier,
    open_task,
    option,
    read_sum,
    required,
    task_sum,
    total_of,
    word,
)

GEAR = option(LABELS, "all that they carry")
WOUNDS = option(ListOf(Number(least=1, most=6), none=True), "the size of each wound")
NERVE = option(Number(least=0, most=10), "from 0 to 10")
BOUNTY = option(Number(least=0), "the price on their head", for_gm=True)


class Sheet(Character):
    own_words = (*Character.own_words, "gear")

    gear: tuple[str, ...] = ()
    wounds: tuple[int, ...] = ()
    nerve: int = 0
    bounty: int = 0
    brawl: str = ""  # the id of the one that they are in


class Brawl(Record):
    kind = "brawl"

    began: int
    names: tuple[str, ...]
    blows: int = 0

    @property
    def id(self):
        return str(self.began)


class Obstacle(Task):
    penalty: int = 0

    @property
    def difficulty(self):
        return f"a penalty of {self.penalty}"

    def roll(self, name):
        return Try(name, task=self.title)


class AddDelver(Add, frozen=True, tag="add"):
    """Make a character."""

    gear: tuple[str, ...] | None = GEAR
    wounds: tuple[int, ...] | None = WOUNDS
    nerve: int | None = NERVE
    bounty: int | None = BOUNTY


class SetDelver(Set, frozen=True, tag="set"):
    """Change a sheet."""

    gear: tuple[str, ...] | None = GEAR
    wounds: tuple[int, ...] | None = WOUNDS
    nerve: int | None = NERVE
    bounty: int | None = BOUNTY


class SetObstacle(TaskCommand, frozen=True, tag="task"):
    """Set an obstacle, or change one."""

    examples = ("task Cliff using=climb penalty=10",)
    penalty: int | None = option(Number(least=0, most=50), "taken off the skill")


class Try(Rolling, frozen=True):
    """Roll a d100 under a task's skill."""

    examples = ("try Mo task=Cliff",)
    name: Who
    task: str | None = TASK


class StartBrawl(Command, frozen=True, tag="brawl"):
    """Start a brawl."""

    examples = ("brawl Mo,Ghoul",)
    gm_only = True
    names: tuple[str, ...] = word(CHARACTERS, "who is in it")


class Strike(Rolling, frozen=True):
    """Roll a d100 under a skill, to wound someone in your brawl."""

    examples = ("strike Mo blades foe=Ghoul",)
    name: Who
    using: str = word(SUM, "a skill")
    foe: str = required(CHARACTER, "whom to strike", facing=True)


class Study(Command, frozen=True):
    """Learn how steady someone is."""

    examples = ("study Mo foe=Ghoul",)
    name: Who
    foe: str = required(CHARACTER, "whom to study")


def target_of(obstacle, sheet):
    return [*task_sum(obstacle, sheet).terms, *modifier("penalty", -obstacle.penalty)]


def try_(ctx, command):
    sheet = ctx.character(Sheet, command.name)
    obstacle = open_task(ctx, Obstacle, command.task or "")
    die = ctx.dice.roll(100, "try", sheet.name)
    margin = ctx.show_roll_under(sheet.name, "rolls", [die], target_of(obstacle, sheet))
    ctx.title = f"{sheet.name} tries {obstacle.title}"
    ctx.result = {"margin": margin}
    state = "done" if margin >= 0 else "open"
    end_attempt(ctx, obstacle, sheet, task_sum(obstacle, sheet), state)


def odds_of_trying(ctx, command):
    sheet = ctx.character(Sheet, command.name)
    target = target_of(open_task(ctx, Obstacle, command.task or ""), sheet)
    ctx.title = f"Odds: {sheet.name} tries"
    ctx.show_sum(sheet.name, "needs at most", target)
    chance = Chances(range(1, 101)).that(lambda face: face <= total_of(target))
    ctx.result = {"success": exact(chance)}


def start_brawl(ctx, command):
    brawl = Brawl(ctx.entry, command.names)
    ctx.put(brawl)
    for name in command.names:
        ctx.character(Sheet, name).brawl = brawl.id
    ctx.title = "A brawl breaks out"


def strike(ctx, command):
    sheet = ctx.character(Sheet, command.name)
    brawl = ctx.find(Brawl, sheet.brawl)
    if brawl is None or command.foe not in brawl.names:
        raise Refusal("illegal", f"{sheet.name} is in no brawl with {command.foe}.")
    foe = ctx.character(Sheet, command.foe)
    die = ctx.dice.roll(100, "strike", sheet.name)
    margin = ctx.show_roll_under(sheet.name, "rolls", [die], read_sum(command.using, sheet).terms)
    brawl.blows += 1
    ctx.title = f"{sheet.name} strikes at {foe.name}"
    ctx.result = {"blows": brawl.blows}
    if margin >= 0:
        foe.wounds += (1,)
        ctx.announce("A hit.", "good")
        ctx.say(f"{foe.name} has nerve {foe.nerve}.", about=foe.name)


def study(ctx, command):
    ctx.title = f"{command.foe} has nerve {ctx.character(Sheet, command.foe).nerve}"


def under_way(ctx):
    return {brawl.began: f"A brawl, after {brawl.blows} blows" for brawl in ctx.every(Brawl)}


BOOK = Book(
    title="Delve",
    sheet=Sheet,
    handlers={
        ShowSheet: handle_sheet,
        Adjust: handle_adjust,
        AddDelver: handle_add,
        SetDelver: handle_set,
        SetObstacle: handle_task,
        Call: handle_call,
        Try: try_,
        StartBrawl: start_brawl,
        Strike: strike,
        Study: study,
    },
    condition=lambda sheet: f"wounds {len(sheet.wounds)}",
    odds=lambda: {Try: odds_of_trying},
    task=Obstacle,
    awaited=lambda ctx, sheets: called_rolls(ctx, Obstacle, sheets),
    under_way=under_way,
    public=lambda result: {key: result[key] for key in ("blows",) if key in result},
)
