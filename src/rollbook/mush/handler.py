"""Answering players: requests in, MUSH commands out."""

import json
import logging
from datetime import datetime, timedelta
from typing import NamedTuple

from anyascii import anyascii

from rollbook.chat.members import MemberSession, Reply, take_seat
from rollbook.chat.news import FAULT, news_of, refused, with_prefix
from rollbook.core.hints import Hint
from rollbook.core.names import spelt_out
from rollbook.core.refusal import Refusal
from rollbook.core.report import Answer, Ask, Fact, Line, Report, State
from rollbook.features.registry import FEATURES
from rollbook.features.scenes.opening import scene_titled
from rollbook.features.seats.finding import members_of
from rollbook.features.seats.model import Account
from rollbook.features.seats.view import SeatView
from rollbook.features.waits.secret_moves import awaited_in_secret
from rollbook.hosting.calls import verb_writes
from rollbook.hosting.server import ServerHosting
from rollbook.language.words import verb_of
from rollbook.mush.relay import PLATFORM, Request
from rollbook.mush.short_commands import line_for, mended, without_switches
from rollbook.referee.jobs import Job
from rollbook.referee.lobby import Lobby
from rollbook.referee.session import Session
from rollbook.render.mush import pieces
from rollbook.store.campaigns import Campaign

ZONE_STEP, WIDEST_ZONES = timedelta(minutes=15), timedelta(hours=26)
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
NUDGE = Report(
    "Your move is awaited in secret", (Line("", hints=(Hint("status", why="To see it"),)),)
)


def tell(dbref: str, report: Report) -> list[str]:
    return _commands(f"@pemit {dbref}", report)


def announce(request: Request, report: Report) -> list[str]:
    """PennMUSH holds the bot to a room's speech lock, so the roller is told separately."""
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
            logging.getLogger(__name__).exception("A request from %s failed.", request.dbref)
            reply = Reply(FAULT)
        public = announce(request, reply.news) if reply.news else []
        return public + (tell(request.dbref, reply.private) if reply.private else [])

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
        """What has happened elsewhere, or by the deadline, for the players whom it involves."""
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
        """Commands for new secret questions, and the keys of all open ones if they have changed."""
        awaited = awaited_in_secret(lobby, self.campaign, PLATFORM)
        told: list[str] = json.loads(lobby.recall(self._nudged_key) or "[]")
        if told == list(awaited):
            return [], None
        dbrefs = {account.split()[0] for key, account in awaited.items() if key not in told}
        return [command for who in dbrefs for command in tell(who, NUDGE)], list(awaited)


def _writes(request: Request) -> bool:
    used, _, rest = (request.line or "").partition(" ")
    if used.casefold() != "rb":
        return used.casefold() != "sheet"
    _, line = without_switches(rest)
    return verb_of(line) == "sit" or verb_writes(verb_of(line))


def _involved(public: Session, report: Report) -> set[str]:
    """The dbrefs of those who play someone in it. A GM plays whomever nobody else does."""
    names = {block.who for block in report.blocks if isinstance(block, State | Ask)}
    unplayed = names.difference(*(seat.plays for seat in SeatView(public).seats()))
    return {
        account.split()[0]
        for account, seat in SeatView(public).members(PLATFORM).items()
        if (unplayed if seat.is_gm else names.intersection(seat.plays))
    }


class _InAscii(MemberSession):
    """A name may be typed as the MUSH was shown it."""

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
    used, (switches, rest) = used.casefold(), without_switches(rest)
    if (not rest and used != "sheet") or "help" in switches:
        return Reply(GUIDE)
    account = _account_of(lobby, campaign, request)
    if used == "rb" and verb_of(rest) == "sit":
        return Reply(take_seat(lobby, campaign, account, rest.partition(" ")[2]))
    member = _InAscii(lobby, campaign, account)
    line = line_for(used, switches, rest, member)

    def scene() -> int:
        return member.session.chosen_scene() or scene_titled(member.session, SCENE).number

    try:
        return member.play(member.read(line), scene)
    except Refusal as refusal:
        raise mended(refusal, line, member) if used == "roll" else refusal from None


def _account_of(lobby: Lobby, campaign: Campaign, request: Request) -> Account:
    """TinyMUX stores a time of creation as text, but PennMUSH shows it in its present zone."""
    start = f"{PLATFORM} {request.dbref} "
    known = [account.removeprefix(start) for account in members_of(lobby, campaign).starting(start)]
    born = request.born
    if request.on_penn and born not in known:
        born = next((time for time in known if _zones_apart(time, request.born)), born)
    return Account(start + born, f"{request.name} ({request.dbref})")


def _zones_apart(*times: str) -> bool:
    try:
        one, other = (datetime.strptime(f"{t} Z", "%a %b %d %H:%M:%S %Y %z") for t in times)
    except ValueError:
        return False
    return abs(one - other) <= WIDEST_ZONES and not (one - other) % ZONE_STEP
