"""The verbs that every book shares."""

from typing import Annotated, ClassVar

from rollbook.core.command import Command, Enrolling, Menu, Rolling
from rollbook.core.names import quote
from rollbook.core.readings import Reading
from rollbook.core.slots import Word, option, pairs, required, switch, word
from rollbook.core.values import (
    CHARACTER,
    CHARACTERS,
    CHARACTERS_OR_NONE,
    DURATION,
    ENTRIES,
    ENTRY,
    FACES,
    SWITCH,
    VERBATIM,
    Address,
    Choice,
    ListOf,
    Name,
    Number,
    Text,
)
from rollbook.language.staff import STAFF
from rollbook.language.upkeep import UPKEEP

CAMPAIGN = Name("CAMPAIGN", spaced=True)
PERSON = Name("PERSON", spaced=True)
ROLE = Choice("player", "gm", "spectator")
SCENE = Name("TITLE", spaced=True)
ADDRESS = Address("URL")
VERB = Text("VERB")
BOOK = Text("BOOK")
DICE = Text("DICE", spaced=True)
LONGEST_PAGE = 1_000

File = Annotated[str, Word(Text("FILE", spaced=True))]
OVERWRITE = switch("replace a file of that name")


class Query(Command, frozen=True):
    logged = False


class OwnerCommand(Query, frozen=True):
    """A command that names a file or another campaign, and so is only for the file's holder."""

    gm_only = True


class Arrangement(Command, frozen=True):
    """It writes, but seats and scenes are no part of the log."""

    gm_only: ClassVar[bool] = True
    logged = False


class New(OwnerCommand, frozen=True):
    """Start a campaign, and use it."""

    examples = ('new "The Long Night" rules=BOOK',)
    campaign: str = word(CAMPAIGN)
    rules: str = required(BOOK, "the rulebook")


class Use(OwnerCommand, frozen=True):
    """Go on with another campaign."""

    examples = ('use "The Long Night"',)
    campaign: str = word(CAMPAIGN)


class Campaigns(OwnerCommand, frozen=True):
    """List the campaigns."""

    examples = ("campaigns",)


class Import(OwnerCommand, frozen=True):
    """Make or update characters from a forum or MUSH sheet, or a CSV, TSV or xlsx roster."""

    examples = ("import kira.txt preview=yes", 'import "My Roster.xlsx" take=all')
    bookkeeping = True
    file: File
    name: str | None = option(Name("NAME", spaced=True), "the name, for a sheet that lacks one")
    take: tuple[str, ...] = option(
        ListOf(Name("LABEL", spaced=True), "all|LIST"), "which of the offers to take", default=()
    )
    preview: bool = switch("show what would be read, and save nothing")


class ImportSheets(Enrolling, frozen=True, tag="import"):
    """The sheets of a file that has been read, and perhaps corrected. Just this is saved."""

    source: str
    reading: Reading

    @property
    def claims(self) -> list[str]:
        return [candidate.name for candidate in self.reading.candidates if candidate.name]

    def __str__(self) -> str:
        return f"import {quote(self.source)}"


class Export(OwnerCommand, frozen=True):
    """Write the whole campaign as .json, or what spectators may see as .html."""

    examples = ("export night.json", "export night.html overwrite=yes")
    file: File
    overwrite: bool = OVERWRITE


class Restore(OwnerCommand, frozen=True):
    """Make a campaign from a .json export, and use it."""

    examples = ("restore night.json", 'restore night.json name="Another night"')
    file: File
    campaign: str | None = option(CAMPAIGN, "a new name for it", key="name")


class Backup(OwnerCommand, frozen=True):
    """Copy the file with all its campaigns. This is safe while others are playing."""

    examples = ("backup rollbook-copy.db",)
    file: File
    overwrite: bool = OVERWRITE


class Verify(Query, frozen=True):
    """Check that the log has no gaps, and adds up to the present sheets."""

    examples = ("verify",)
    slow = True


class Luck(Query, frozen=True):
    """Set the faces rolled beside those that fair dice would give."""

    examples = ("luck", "luck Kira")
    slow = True
    name: str | None = word(CHARACTER, default=None)


class Characters(Query, frozen=True):
    """List the characters, and how each stands."""

    examples = ("characters",)


class Status(Query, frozen=True):
    """Show what is under way, and who is awaited since when."""

    examples = ("status", 'status scene="The Docks"')
    menu = Menu(slash=True)
    scene: str | None = option(SCENE, "only that scene's")


class ListTasks(Query, frozen=True, tag="tasks"):
    """List the tasks of each scene, and how they stand."""

    examples = ("tasks", 'tasks scene="The Docks"')
    scene: str | None = option(SCENE, "only that scene's")


class SetScene(Arrangement, frozen=True, tag="scene"):
    """Start a scene or change one. Your later lines go there."""

    examples = ('scene "The Docks" with=Kira,Tam', 'scene "The Docks" closed=yes')
    menu = Menu("A scene", "Save the scene", ("with", "thread", "closed"))
    gm_only = False
    title: str = word(SCENE, label="Title")
    cast: tuple[str, ...] | None = option(
        CHARACTERS_OR_NONE, "who is in it, besides those who act there", key="with", label="Cast"
    )
    thread: str | None = option(ADDRESS, "where its prose is, or none", label="Its forum thread")
    closed: bool | None = option(SWITCH, "nothing more may be posted there")


class ListScenes(Query, frozen=True, tag="scenes"):
    """List the scenes, with your unread posts and your moves."""

    examples = ("scenes",)


class FreeRoll(Rolling, frozen=True, tag="roll"):
    """Roll any dice. kh and kl keep, dh and dl drop, ! explodes, and >= counts successes."""

    examples = (
        "roll 2d6+3",
        "roll d20+4 adv climb the wall",
        'roll 6x 4d6kh3 for="new stats"',
        "roll 6d10>=7 secret=yes",
        "roll (3d6!+4dF)*2",
        "roll d20+will as=Kira",
    )
    slow_odds = True
    menu = Menu("Roll dice", "Roll", ("for",), bool, slash=True)
    using: str = word(DICE, "such as 2d6+3, 4d6kh3 or d100", label="Dice", start="d20")
    name: str | None = option(CHARACTER, "whose traits to add", key="as", typed_only=True)


class Odds(Query, frozen=True):
    """Show the chances of a line, such as one that rolls. Nothing is rolled or logged."""

    examples = ("odds roll 4d6kh3",)
    slow = True
    line: Command = word(Text("LINE"))

    def __str__(self) -> str:
        return f"{self.verb()} {self.line}"

    def is_slow(self) -> bool:
        return self.line.slow_odds


class Rule(Command, frozen=True):
    """Set a house rule, from now on."""

    examples = ("rule RULE=VALUE",)
    menu = Menu("House rules", "Save the rules")
    bookkeeping = True
    gm_only = True
    changes: tuple[tuple[str, str], ...] = pairs(VERBATIM, "a rule that `rules` lists", key="RULE")


class Rules(Query, frozen=True):
    """List the house rules."""

    examples = ("rules",)


class Configure(Command, frozen=True, tag="table"):
    """Set how a shared table runs."""

    examples = ("table deadline=48h", "table player-dice=yes deadline=none")
    menu = Menu("How the table runs", "Save", ("deadline", "player-dice", "approval"))
    bookkeeping = True
    gm_only = True
    deadline: int | None = option(DURATION, "how long a move waits: 48h, 3d, 90m or none")
    player_dice: bool | None = option(
        SWITCH, "players may enter dice by hand", label="Players' own dice"
    )
    approval: bool | None = option(
        SWITCH, "players' new sheets, edits and gains wait for the GM", label="Staff approval"
    )


class Invite(Arrangement, frozen=True):
    """Give someone a seat, and a link to it. Inviting them again replaces their link."""

    examples = ("invite Ana role=player plays=Kira", "invite Lurkers role=spectator")
    menu = Menu("Invite someone", "Make a link", ("plays",))
    person: str = word(PERSON, label="Their name")
    role: str = required(ROLE, "what they may do", start="player")
    plays: tuple[str, ...] = option(
        CHARACTERS, "a player's characters; left out, they keep theirs", default=()
    )


class Reseat(Arrangement, frozen=True, tag="seat"):
    """Change someone's role or characters. Their link stays."""

    examples = ("seat Ana plays=Kira,Tam", "seat Ben role=gm")
    menu = Menu("Change a seat", "Save", ("role", "plays"))
    person: str = word(PERSON, label="Their name")
    role: str | None = option(ROLE, "what they may do")
    plays: tuple[str, ...] | None = option(
        CHARACTERS_OR_NONE, "all of a player's characters, or none"
    )


class Revoke(Arrangement, frozen=True):
    """End someone's seat."""

    examples = ("revoke Ana",)
    person: str = word(PERSON, label="Their name")


class ListSeats(Query, frozen=True, tag="seats"):
    """List who has a seat."""

    examples = ("seats",)


class Feed(Arrangement, frozen=True):
    """Get a private Atom feed of your moves and deadlines. It replaces any earlier one."""

    gm_only = False
    examples = ("feed", "feed posts=yes")
    posts: bool | None = option(SWITCH, "whether to tell of new posts in your scenes too")


class Correction(Command, frozen=True):
    """It takes an earlier entry back."""

    gm_only = takes_retired = True


class Undo(Correction, frozen=True):
    """Take back an entry, by default the latest that stands. It stays in the log."""

    examples = ("undo", "undo 12")
    entry: int | None = word(ENTRY, default=None)


class Amend(Correction, frozen=True):
    """Judge an entry again, with the same dice and changed options. using= is its sum."""

    examples = ("amend using=str+3", "amend 12 who=Kira for=luck")
    menu = Menu("Amend a result", "Judge it again")
    entry: int | None = word(ENTRY, default=None)
    who: str | None = option(CHARACTER, "whose side of an opposed roll")
    changes: tuple[tuple[str, str], ...] = pairs(
        VERBATIM, "any option of the entry's verb; none clears it", key="OPTION"
    )
    dice: tuple[int, ...] = option(FACES, "faces for dice that only now are needed", default=())


class Log(Query, frozen=True):
    """List the entries, or one character's, oldest first."""

    examples = ("log", "log Kira last=10")
    menu = Menu(slash=True)
    name: str | None = word(CHARACTER, "whose; by default everyone's", default=None)
    last: int = option(
        Number(least=1, most=LONGEST_PAGE),
        f"how many; at most {LONGEST_PAGE:,}",
        default=LONGEST_PAGE,
    )
    before: int | None = option(ENTRY, "list those before this entry")
    scene: str | None = option(SCENE, "only that scene's")
    by: str | None = option(PERSON, "only what this person sent")
    rolls: bool = switch("only those with dice")

    def is_slow(self) -> bool:
        return bool(self.by or self.rolls or (self.name and self.scene))


class Show(Query, frozen=True):
    """Show an entry's result again, by default the latest, or those of up to 50 in a row."""

    examples = ("show", "show 12", "show 12..20", "show 12..")
    menu = Menu(slash=True)
    entry: tuple[int, int | None] | None = word(
        ENTRIES,
        "its number in the log, or a range such as 12..20; by default the latest",
        default=None,
    )
    brief: bool = switch("a long result in a few lines")


class Help(Query, frozen=True):
    """List the verbs, or explain one."""

    examples = ("help", "help undo")
    topic: str | None = word(VERB, default=None)


GENERAL: tuple[type[Command], ...] = (
    New, Use, Campaigns, Characters, Status, SetScene, ListScenes, ListTasks,
    *UPKEEP,
    FreeRoll, Odds, Rule, Rules, Undo, Amend, Log, Show,
    Luck, Verify, Configure, Invite, Reseat, Revoke, ListSeats, Feed,
    Import, Export, Restore, Backup, *STAFF, Help,
)  # fmt: skip
SEATING = (Invite, Reseat, Revoke, ListSeats, Feed)
