"""Answering players: requests in, MUSH commands out."""

import json
import logging
from typing import NamedTuple

from anyascii import anyascii

from rollbook.chat.members import MemberSession, Reply, take_seat
from rollbook.chat.news import FAULT, news_of, refused, with_prefix
from rollbook.core.hints import Hint
from rollbook.core.names import spelt_out
from rollbook.core.refusal import Refusal
from rollbook.core.report import Answer, Ask, Fact, Line, Report, State
from rollbook.features.notices.direct import direct_messages
from rollbook.features.registry import FEATURES
from rollbook.features.scenes.opening import scene_titled
from rollbook.features.seats.view import SeatView
from rollbook.hosting.calls import verb_writes
from rollbook.hosting.server import ServerHosting
from rollbook.language.words import verb_of
from rollbook.mush.accounts import account_of, dbref_of
from rollbook.mush.relay import PLATFORM, Request
from rollbook.mush.short_commands import line_for, with_suggestion, without_switches
from rollbook.referee.jobs import Job
from rollbook.referee.lobby import Lobby
from rollbook.referee.session import Session
from rollbook.render.mush import pieces
from rollbook.store.campaigns import Campaign

SCENE = "On the MUSH"
GUIDE = Report(
    "Rollbook",
    (
        Fact("+roll TRAIT+TRAIT", "a roll for your character, with any options; or dice: 2d6+3"),
        Fact("+roll TRAIT+TRAIT at 15", "the same, at a difficulty"),
        Fact("+roll/private ...", "a roll that only you and the GM see"),
        Fact("+sheet", "your sheet, or another's: +sheet NAME"),
        Fact("+rb LINE", "any line. Your character is `me`: +rb sheet me"),
        Fact("+rb add NAME TRAIT=N", "makes your character"),
        Fact("+rb sit", "takes a seat; with an invitation after it, that seat"),
        Fact("+rb help", "lists the verbs"),
    ),
)


log = logging.getLogger(__name__)


def tell(dbref: str, report: Report) -> list[str]:
    """Give the commands that show a report to one player."""
    return _commands(f"@pemit {dbref}", report)


def announce(request: Request, report: Report) -> list[str]:
    """Give the commands that show a report to the roller's room.

    PennMUSH holds the bot to a room's speech lock, so there the roller is told separately.
    """
    if request.on_penn:
        others = _commands(f"@oemit {request.room}/{request.dbref}", report)
        return tell(request.dbref, report) + others
    return _commands(f"@remit {request.room}", report)


def _commands(start: str, report: Report) -> list[str]:
    return [f"{start}={piece}" for piece in pieces(with_prefix(report, "+rb"))]


class _News(NamedTuple):
    commands: list[str]
    entry: int  # the latest that they tell of
    revision: int
    nudged: list[str] | None  # the secret questions that are open, if they have changed


class MushHandler:
    def __init__(self, hosting: ServerHosting, campaign: Campaign) -> None:
        self._hosting = hosting
        self.campaign = campaign
        self._witnesses: dict[int, list[str]] = {}  # by entry: who was in its room
        self._told = hosting.write_now(lambda lobby: lobby.sit(campaign).last_entry())
        self._revision = -1  # the campaign's, when secret questions were last looked for

    def is_slow(self, request: Request) -> bool:
        used, _, rest = (request.line or "").partition(" ")
        kind = FEATURES.catalogue(self.campaign.book).verbs.get(verb_of(rest))
        return used.casefold() == "rb" and kind is not None and kind.slow

    async def answer(self, request: Request) -> list[str]:
        try:
            reply = await self._play(request)
        except Refusal as refusal:
            reply = Reply(refused(refusal))
        except Exception:  # one player's line must not take the bot from the others
            log.exception("A request from %s failed.", request.dbref)
            reply = Reply(FAULT)
        commands = []
        if reply.news:
            commands += announce(request, reply.news)
        if reply.private:
            commands += tell(request.dbref, reply.private)
        return commands

    async def _play(self, request: Request) -> Reply:
        def work(lobby: Lobby) -> Reply | Job[Answer]:
            reply = _reply(lobby, self.campaign, request)
            if isinstance(reply, Reply) and reply.news and reply.news.entry:
                self._witnesses[reply.news.entry] = [request.dbref, *request.present]
            return reply

        if _writes(request):
            reply = await self._hosting.write(work)
        else:
            reply = await self._hosting.read(work)
        if isinstance(reply, Job):
            answer = await self._hosting.job(reply)
            return Reply(answer.report)
        return reply

    async def news(self) -> list[str]:
        """Give the commands that tell players what has happened elsewhere, or by the deadline."""
        await self._hosting.enforce_deadlines()
        news = await self._hosting.read(self._gather)
        if news.nudged is not None:
            nudged = json.dumps(news.nudged)
            await self._hosting.write(lambda lobby: lobby.remember(self._nudged_key, nudged))
        for entry in range(self._told + 1, news.entry + 1):
            self._witnesses.pop(entry, None)
        self._told = news.entry
        self._revision = news.revision
        return news.commands

    def _gather(self, lobby: Lobby) -> _News:
        public = lobby.sit(self.campaign)
        latest = public.last_entry()
        revision = public.revision()
        commands: list[str] = []
        nudged = None
        if revision != self._revision:
            commands, nudged = self._nudges(lobby)
        for result in public.results(self._told + 1, latest):
            if report := news_of(result):
                present = self._witnesses.get(result.number, ())
                for who in _involved(public, report).difference(present):
                    commands += tell(who, report)
        return _News(commands, latest, revision, nudged)

    @property
    def _nudged_key(self) -> str:
        """Who has been told is kept in the file, so that a restart repeats nothing."""
        return f"{PLATFORM} nudged {self.campaign.id}"

    def _nudges(self, lobby: Lobby) -> tuple[list[str], list[str] | None]:
        """Give commands for new direct messages, and the keys of all of them if those changed."""
        awaited = direct_messages(lobby, self.campaign, PLATFORM)
        told: list[str] = json.loads(lobby.recall(self._nudged_key) or "[]")
        if told == list(awaited):
            return [], None
        untold = {message for key, message in awaited.items() if key not in told}
        commands = []
        for account, text, verb in sorted(untold):
            hint = Line("", hints=(Hint(verb, why="To see it"),))
            commands += tell(dbref_of(account), Report(text, (hint,)))
        return commands, list(awaited)


def _writes(request: Request) -> bool:
    """Say whether a request may change the file. A +roll always may, and a +sheet never does."""
    used, _, rest = (request.line or "").partition(" ")
    if used.casefold() != "rb":
        return used.casefold() != "sheet"
    _, line = without_switches(rest)
    verb = verb_of(line)
    return verb == "sit" or verb_writes(verb)


def _involved(public: Session, report: Report) -> set[str]:
    """Give the dbrefs of those who play someone in it. A GM plays whomever nobody else does."""
    seats = SeatView(public)
    names = {block.who for block in report.blocks if isinstance(block, State | Ask)}
    unplayed = set(names)
    for seat in seats.seats():
        unplayed.difference_update(seat.plays)
    dbrefs = set()
    for account, seat in seats.members(PLATFORM).items():
        theirs = unplayed if seat.is_gm else names.intersection(seat.plays)
        if theirs:
            dbrefs.add(dbref_of(account))
    return dbrefs


class _MushMember(MemberSession):
    """A member who may type a name in ASCII, as the MUSH was shown it."""

    def meant(self, typed: str) -> str:
        name = super().meant(typed)
        if self.session.characters(name):
            return name
        shown = {anyascii(each): each for each in self.session.characters()}
        return shown.get(spelt_out(name, shown), name)


def _reply(lobby: Lobby, campaign: Campaign, request: Request) -> Reply | Job[Answer]:
    if not request.is_player:
        raise Refusal("forbidden", "Rollbook answers players, not their objects.")
    if request.line is None:
        raise Refusal("limit", "That line is too long.")
    used, _, rest = request.line.partition(" ")
    used = used.casefold()
    switches, rest = without_switches(rest)
    is_bare = not rest and used != "sheet"
    if is_bare or "help" in switches:
        return Reply(GUIDE)
    account = account_of(lobby, campaign, request)
    if used == "rb" and verb_of(rest) == "sit":
        _, _, invitation = rest.partition(" ")
        return Reply(take_seat(lobby, campaign, account, invitation))
    member = _MushMember(lobby, campaign, account)
    line = line_for(used, switches, rest, member)

    def scene() -> int:
        return member.session.chosen_scene() or scene_titled(member.session, SCENE).number

    try:
        return member.play(member.read(line), scene)
    except Refusal as refusal:
        if used == "roll":
            raise with_suggestion(refusal, line, member) from None
        raise
