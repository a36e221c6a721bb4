"""The verbs that both books share."""

from typing import Annotated

from rollbook.books import BOOKS
from rollbook.core.command import Command, Rolling
from rollbook.core.slots import Option, Pairs, Word
from rollbook.core.values import (
    CHARACTER,
    CHARACTERS,
    DURATION,
    ENTRY,
    FACES,
    SWITCH,
    VERBATIM,
    Choice,
    Name,
    Number,
    Text,
)

CAMPAIGN = Name("CAMPAIGN", spaced=True)
PERSON = Name("PERSON", spaced=True)
VERB = Text("VERB")
LONGEST_PAGE = 1_000


class Query(Command, frozen=True):
    logged = False


class OwnerCommand(Query, frozen=True):
    """A command that names a file or another campaign, and so is only for the file's holder."""

    gm_only = True


class New(OwnerCommand, frozen=True):
    """Start a campaign, and use it."""

    examples = ("new Ossus rules=force", 'new "Yathrib Nights" rules=crusade')
    campaign: Annotated[str, Word(CAMPAIGN)]
    rules: Annotated[str, Option(Choice(*BOOKS), "the rulebook")]


class Use(OwnerCommand, frozen=True):
    """Go on with another campaign."""

    examples = ("use Ossus",)
    campaign: Annotated[str, Word(CAMPAIGN)]


class Campaigns(OwnerCommand, frozen=True):
    """List the campaigns."""

    examples = ("campaigns",)


class Characters(Query, frozen=True):
    """List the characters, and how each stands."""

    examples = ("characters",)


class Status(Query, frozen=True):
    """Show what is under way, and who is awaited since when."""

    examples = ("status",)


class FreeRoll(Rolling, frozen=True, tag="roll"):
    """Roll any dice. kh and kl keep the highest or lowest; dh and dl drop them."""

    examples = ("roll 2d6+3", 'roll 4d6kh3 for="a new stat"', "roll d100 secret=yes")
    using: Annotated[str, Word(Text("DICE", spaced=True))]


class Odds(Query, frozen=True):
    """Show the chances of a line that rolls, or of a whole fight. Nothing is rolled or logged."""

    examples = ("odds roll 4d6kh3", "odds check Kira str+2")
    line: Annotated[Command, Word(Text("LINE"))]

    def __str__(self) -> str:
        return f"{self.verb()} {self.line}"


class Rule(Command, frozen=True):
    """Set a house rule, from now on."""

    examples = ("rule mishap-fails=yes", "rule declarations=open defense-only=Soresu,Shien")
    gm_only = True
    changes: Annotated[
        tuple[tuple[str, str], ...], Pairs(VERBATIM, "a rule that `rules` lists", key="RULE")
    ] = ()


class Rules(Query, frozen=True):
    """List the house rules."""

    examples = ("rules",)


class Configure(Command, frozen=True, tag="table"):
    """Set how a shared table runs."""

    examples = ("table deadline=48h", "table player-dice=yes deadline=none")
    gm_only = True
    deadline: Annotated[
        int | None, Option(DURATION, "overdue fighters play their tactics: 48h, 3d, 90m or none")
    ] = None
    player_dice: Annotated[bool | None, Option(SWITCH, "players may enter dice by hand")] = None


class Invite(Query, frozen=True):
    """Give someone a seat, and a link to it. Inviting them again replaces their link."""

    examples = ("invite Ana role=player plays=Kira", "invite Lurkers role=spectator")
    gm_only = True
    person: Annotated[str, Word(PERSON)]
    role: Annotated[str, Option(Choice("player", "gm", "spectator"), "what they may do")]
    plays: Annotated[
        tuple[str, ...], Option(CHARACTERS, "a player's characters; left out, they keep theirs")
    ] = ()


class Revoke(Query, frozen=True):
    """End someone's seat."""

    examples = ("revoke Ana",)
    gm_only = True
    person: Annotated[str, Word(PERSON)]


class ListSeats(Query, frozen=True, tag="seats"):
    """List who has a seat."""

    examples = ("seats",)


class Undo(Command, frozen=True):
    """Take back an entry, by default the latest in force. It stays in the log."""

    examples = ("undo", "undo 12")
    gm_only = True
    entry: Annotated[int | None, Word(ENTRY)] = None


class Amend(Command, frozen=True):
    """Judge an entry again, with the same dice and changed options. using= is its sum."""

    examples = ("amend using=str+3", "amend 12 dc=10", "amend who=Kira attack=str+ataru+2")
    gm_only = True
    entry: Annotated[int | None, Word(ENTRY)] = None
    who: Annotated[str | None, Option(CHARACTER, "whose side of a round or contest")] = None
    changes: Annotated[
        tuple[tuple[str, str], ...],
        Pairs(VERBATIM, "any option of the entry's verb; none clears it", key="OPTION"),
    ] = ()
    dice: Annotated[tuple[int, ...], Option(FACES, "faces for dice that only now are needed")] = ()


class Log(Query, frozen=True):
    """List the entries, or one character's, oldest first."""

    examples = ("log", "log Kira last=10")
    name: Annotated[str | None, Word(CHARACTER)] = None
    last: Annotated[
        int, Option(Number(least=1, most=LONGEST_PAGE), f"how many; at most {LONGEST_PAGE:,}")
    ] = LONGEST_PAGE
    before: Annotated[int | None, Option(ENTRY, "list those before this entry")] = None


class Show(Query, frozen=True):
    """Show an entry's result again, by default the latest."""

    examples = ("show", "show 12")
    entry: Annotated[int | None, Word(ENTRY)] = None


class Help(Query, frozen=True):
    """List the verbs, or explain one."""

    examples = ("help", "help check")
    topic: Annotated[str | None, Word(VERB)] = None


GENERAL: tuple[type[Command], ...] = (
    New, Use, Campaigns, Characters, Status, FreeRoll, Odds, Rule, Rules, Undo, Amend, Log, Show,
    Configure, Invite, Revoke, ListSeats, Help,
)  # fmt: skip
