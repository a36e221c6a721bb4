"""A member at a campaign, for the length of one request."""

from collections.abc import Callable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from rollbook.chat.news import news_of
from rollbook.core.command import Command, Rolling, renamed
from rollbook.core.hints import ADD_SOMEONE
from rollbook.core.names import exactly, fold, quote, unknown
from rollbook.core.refusal import Refusal
from rollbook.core.report import Answer, Line, Report
from rollbook.core.slots import slots
from rollbook.core.wording import listed
from rollbook.features.log.verbs import LONGEST_PAGE, Log
from rollbook.features.scenes.verbs import SetScene
from rollbook.features.seats.finding import members_of
from rollbook.features.seats.model import Account
from rollbook.language.parser import assemble
from rollbook.language.verbs import Odds
from rollbook.referee.jobs import Job
from rollbook.referee.lobby import Lobby
from rollbook.referee.seat import PUBLIC, Seat
from rollbook.store.campaigns import Campaign

ME = "me"
LOG_PAGE = 10


class Reply(Struct, frozen=True):
    own: Report  # as its sender may see it
    news: Report | None = None  # for the room

    @property
    def private(self) -> Report | None:
        """What the sender alone is told. It is None if the room is told the same."""
        return None if self.own == self.news else self.own


class MemberSession:
    """A member who has no seat yet reads as a spectator."""

    def __init__(self, lobby: Lobby, campaign: Campaign, account: Account) -> None:
        self.members = members_of(lobby, campaign)
        self.session = lobby.sit(campaign, self.members.seat_of(account) or PUBLIC)
        self._lobby = lobby
        self._account = account

    @property
    def seat(self) -> Seat:
        return self.session.seat

    def sit(self) -> Seat:
        """Give the member's seat, making a player's seat if they have none."""
        if self.seat is PUBLIC:
            self.session = self._lobby.sit(self.session.campaign, self.members.admit(self._account))
        return self.seat

    def character(self) -> str:
        """Give the character who is meant when none is named."""
        plays = self.session.own_characters()
        if len(plays) == 1:
            return plays[0]
        member_name, _, _ = self._account.person.rpartition(" (")  # as in "ann (Discord)"
        if namesake := exactly(member_name, plays):
            return namesake
        if plays or self.seat.is_gm:
            own = listed(plays) or "everyone, as the GM"
            raise Refusal("ambiguous", f"You play {own}. Name the character.")
        raise Refusal("unknown", "You play nobody yet. Ask the GM for a character.", ADD_SOMEONE)

    def read(self, line: str) -> Command:
        return self._for_me(self.session.parse(line))

    def build(self, verb: str, fields: Mapping[str, str]) -> Command:
        """Build a command from a form's fields. The character is their own unless one is named."""
        kind = self.session.catalogue.find(verb)
        if any(slot.key == "name" and slot.required for slot in slots(kind)):
            fields = {**fields, "name": fields.get("name") or self.character()}
        return self._for_me(assemble(kind, fields))

    @property
    def has_own_rules(self) -> bool:
        """Whether the campaign keeps rules of its own, whose moves no bot knows beforehand."""
        return self.session.book.from_text is not None

    def moves(self) -> list[str]:
        """The verbs of the campaign's book that roll for a character."""
        kinds = self.session.book.handlers
        return [kind.verb() for kind in kinds if issubclass(kind, Rolling) and kind.is_personal()]

    def move_line(self, move: str, options: str, character: str = "") -> str:
        """The line that makes a move. The character is their own unless one is named."""
        moves = self.moves()
        if fold(move) not in moves:
            raise unknown(move, moves, "These rules have no move")
        return f"{fold(move)} {quote(character or self.character())} {options}"

    def play(
        self,
        command: Command,
        scene: Callable[[], int],
        request: str | None = None,
        asked_in: int | None = None,
    ) -> Reply | Job[Answer]:
        """Play a command. A slow question gives the job that answers it, for its sender alone.

        `scene` may open a new scene, so it is called only for a command that is logged. A question
        is about the scene `asked_in`, or by default about the member's chosen one.
        """
        if isinstance(command, Log) and command.last == LONGEST_PAGE:
            command = replace(command, last=LOG_PAGE)
        if command.logged or isinstance(command, SetScene):
            self.sit()
        session = self.session
        is_in_a_scene = command.logged and self.seat.may_use(type(command))
        number = scene() if is_in_a_scene else asked_in
        answer = session.submit_unless_slow(command, request=request, scene=number)
        if isinstance(answer, Job):
            return answer
        if answer.entry is None:
            return Reply(answer.report)
        own = answer.report
        if line := session.result(answer.entry).own_line:
            own = replace(own, blocks=(Line(f"You sent: {line}", "aside"), *own.blocks))
        return Reply(own, news_of(session.public.result(answer.entry)))

    def _for_me(self, command: Command) -> Command:
        """Put the member's character wherever the command says `me`."""
        if isinstance(command, Odds):
            return Odds(self._for_me(command.line))
        return renamed(command, self.meant, lambda names: tuple(map(self.meant, names)))

    def meant(self, typed: str) -> str:
        """Give the name that was meant. `me` is their character, unless it is somebody's name."""
        if fold(typed) != ME:
            return typed
        return exactly(typed, self.session.characters(typed)) or self.character()


def take_seat(lobby: Lobby, campaign: Campaign, account: Account, invitation: str = "") -> Report:
    """Take the seat that an invitation is for. Without one, keep their own or make a player's."""
    members = members_of(lobby, campaign)
    notes = []
    if invitation:
        left = members.held_by(account)
        seat = members.claim(account, invitation)
        if left and left.plays and left != seat:
            notes.append(Line(f"You have left the seat that {left}. The GM can move characters."))
    else:
        seat = MemberSession(lobby, campaign, account).sit()
    if seat.role == "player" and not seat.plays:
        notes.append(Line("Ask the GM for a character.", hints=(ADD_SOMEONE,)))
    title = f"Your seat at {campaign.name} is {seat.person}: {seat}"
    return Report(title, tuple(replace(note, tone="aside") for note in notes))
