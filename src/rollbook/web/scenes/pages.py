"""A scene: its thread, whose move it is, and the composer."""

from collections.abc import Callable
from contextlib import suppress
from zlib import crc32

from rollbook.core.boards import Board
from rollbook.core.moves import Move, answers_for_all
from rollbook.core.refusal import Refusal
from rollbook.core.report import Answer, Bar, Report
from rollbook.core.value_kinds import ENTRY
from rollbook.features.copying.choices import copy_choice
from rollbook.features.drafts.composer import Composer
from rollbook.features.drafts.model import Draft
from rollbook.features.missions.plans import plan_of
from rollbook.features.odds.advice import advice_job, outlook_jobs
from rollbook.features.reading.model import Thread
from rollbook.features.reading.view import ReadingView
from rollbook.features.seats.forum_dice import forum_rollers
from rollbook.features.sheets.view import SheetView
from rollbook.features.waits.awaited import waits_of
from rollbook.features.waits.mentions import all_waits_of
from rollbook.referee.jobs import Job
from rollbook.web.common.job_pages import PageCalls, page_with_jobs
from rollbook.web.common.page_requests import Page, PageRequest, page, rendered
from rollbook.web.forms.form import Form
from rollbook.web.scenes.composer_context import character_of, composer_context, draft_of, panel_of

PAGE_SIZE = 20  # posts
LONGEST_PAGE = 100  # posts; an open page grows as they arrive
LONGEST_NUMBER = 100  # characters
MOST_CARDS = 12
COLOURS = 10
GROUP_OUTLOOK_ROUNDS = 3


def show_scene(
    visit: PageRequest,
    refusal: Refusal | None = None,
    answer: Report | None = None,
    draft: Draft | None = None,
    panel: Form | None = None,
) -> Page:
    """The scene's page. Without a `draft` or a `panel`, it shows those that its address names."""
    session = visit.session
    sheets = SheetView(session)
    scene = session.scene(visit.number("scene") or 0)
    thread = _thread(visit, scene.number)
    asked_for = _paging(visit, "to")
    cast = {each.name: each for each in sheets.cast(scene.number)}
    draft = draft or draft_of(visit, scene.number)
    character = character_of(Composer(session), draft)
    if panel is None and refusal is None:
        try:
            panel = panel_of(visit, draft)
        except Refusal as cause:
            refusal = cause
    waits = all_waits_of(session, scene.number)
    mine = [wait for wait in waits if wait.falls_to(visit.seat)]
    rollers = forum_rollers(session)
    gms_own = [
        wait.move
        for wait in mine
        if not (wait.is_answered_on_the_forum or wait.move.who in rollers)
    ]
    boards = sheets.boards(scene.number)
    carded = [each for each in cast.values() if each.is_open]
    return visit.show(
        "scenes/scene.html",
        refusal,
        answer=answer,
        scene=scene,
        readers=session.readers_of(scene) if scene.private else [],
        listeners=Composer(session).whisper_to(scene.number),
        thread=thread,
        unread=visit.count("unread") if visit.query("unread") else thread.unread,
        passages=ReadingView(session).passages(scene.number, thread, asked_for),
        asked_for=asked_for,
        copying=copy_choice(session),
        colour=_colouring(list(cast)),
        mine=mine,
        squads=answers_for_all(gms_own) if visit.seat.is_gm else {},
        rollers=rollers,
        entered_whole={board.began for board in boards if _is_entered_whole(board, rollers)},
        theirs=[wait for wait in waits if not wait.falls_to(visit.seat)],
        boards=boards,
        group_encounters={board.began for board in boards if not _is_duel(board)},
        mission=plan_of(session, scene.number, character),
        cast=cast,
        cards=carded[:MOST_CARDS],
        uncarded=carded[MOST_CARDS:] + [each for each in cast.values() if not each.is_open],
        **composer_context(visit, draft, character, list(cast), panel, refusal),
    )


def _thread(visit: PageRequest, scene: int) -> Thread:
    """The posts that the address asks for. Its `to` is a post that the page must reach."""
    reading = ReadingView(visit.session)
    start = _paging(visit, "from")
    size = min(_paging(visit, "size") or PAGE_SIZE, LONGEST_PAGE)
    to = _paging(visit, "to")
    if to and not start:
        start = min(to, reading.last_page(scene, PAGE_SIZE))
    return reading.thread(scene, start, size)


def _paging(visit: PageRequest, key: str) -> int | None:
    """A number from the address alone, since an action's form may have a field of the same name."""
    text = visit.query(key)
    is_for_the_action = key == "to" and bool(visit.query("do"))
    if not text or is_for_the_action:
        return None
    return ENTRY.read(text[:LONGEST_NUMBER])


def _colouring(cast: list[str]) -> Callable[[str], int]:
    """The cast take the colours in turn. Anyone else's is worked out from their name."""
    places = {name: place for place, name in enumerate(cast)}

    def colour(name: str) -> int:
        if name in places:
            return places[name] % COLOURS
        return crc32(name.encode(errors="replace")) % COLOURS

    return colour


def _is_entered_whole(board: Board, rollers: frozenset[str]) -> bool:
    """Whether its round needs faces from the forum, which one form takes for everyone."""
    return board.closing is not None and not rollers.isdisjoint(board.names)


def _is_duel(board: Board) -> bool:
    return len(board.names) <= 2


@page("/c/{slug:str}/s/{scene:str}")
def scene(visit: PageRequest) -> Page:
    return show_scene(visit)


@page_with_jobs("/c/{slug:str}/s/{scene:str}/advice")
async def advice(calls: PageCalls) -> Page:
    """The advice on a character's move. Why there is none is shown only if someone asked."""
    asked = calls.query("asked")
    report = None
    refusal = None
    move = await calls.read(_advised_move)
    if job := await calls.read(_advice_job):
        try:
            report = (await calls.job(job)).report
        except Refusal as cause:
            refusal = cause if asked else None
    return rendered("scenes/advice.html", report=report, refusal=refusal, asked=asked, move=move)


def _advised_move(visit: PageRequest) -> Move | None:
    for wait in waits_of(visit.session, visit.number("scene")):
        if wait.move.who == visit.query("who") and wait.move.advice:
            return wait.move
    return None


def _advice_job(visit: PageRequest) -> Job[Answer] | None:
    move = _advised_move(visit)
    return advice_job(visit.session, move) if move else None


@page_with_jobs("/c/{slug:str}/s/{scene:str}/outlook")
async def outlook(calls: PageCalls) -> Page:
    bars = []
    for job in await calls.read(_outlook_jobs):
        with suppress(Refusal):  # a round whose job was stopped is left out
            if bar := await calls.job(job):
                bars.append(bar)
    return rendered("scenes/outlook.html", bars=bars, asked=calls.query("asked"))


def _outlook_jobs(visit: PageRequest) -> list[Job[Bar | None]]:
    """A group's chances take a simulation a round, so it is given only the latest few."""
    jobs = []
    for board in SheetView(visit.session).boards(visit.number("scene") or 0):
        if board.began == visit.number("began"):
            rounds = len(board.rounds) if _is_duel(board) else GROUP_OUTLOOK_ROUNDS
            jobs += outlook_jobs(visit.session, board, rounds)
    return jobs


ROUTES = [scene, advice, outlook]
