"""`balance`, whose choices are the rules' own pools and stats."""

from rollbook.books.own.rules.file import RulesFile
from rollbook.books.own.verbs.classes import Fields, verb_class
from rollbook.books.own.verbs.value_kinds import Words
from rollbook.kit import CHARACTERS, Command, ListOf, Menu, Number, Who, option, required

COUNT = "count"  # No pool or stat may have this name.


class Percentage(Number):
    def read(self, text: str) -> int:
        return super().read(text.removesuffix("%"))


class Balance(Command, frozen=True):
    examples = ("balance Bo against=Ana,Cy win=70", "balance Bo against=Ana by=count")
    menu = Menu("Balance for a party", "Work it out", ("win", "by"))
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
    # `balance_verb` gives these their choices.
    by: str | None = None
    moves: tuple[str, ...] = ()
    enemy_moves: tuple[str, ...] = ()


def adjustable(file: RulesFile) -> list[str]:
    """What `balance` can change. The first is a pool that puts a fighter out, if there is one."""
    pools = [name for name, pool in file.pools.items() if not pool.counts_up]
    vital = [name for name in pools if file.pools[name].out is not None]
    others = [name for name in pools if name not in vital]
    return [*vital, *file.stats, COUNT, *others]


def balance_verb(file: RulesFile) -> type[Balance]:
    choices = adjustable(file)
    by = option(
        Words(choices),
        "a pool, a stat, or the count of such enemies",
        label="What to change",
        blank=choices[0],
    )
    verbs = ListOf(Words(file.moves))
    ours = option(verbs, "the moves that fighters use", default=(), key="move", label="Moves")
    theirs = option(
        verbs, "the enemy's, if they differ", default=(), key="enemy-move", label="Enemy's moves"
    )
    fields: Fields = {
        "by": (str | None, by),
        "moves": (tuple[str, ...], ours),
        "enemy_moves": (tuple[str, ...], theirs),
    }
    purpose = "Find how strong an enemy must be to give a party a chosen chance to win."
    return verb_class(Balance, "balance", purpose, fields, {})
