"""A scene: its thread, whose move it is, and the composer."""

from contextlib import suppress
from zlib import crc32

from rollbook.core.command import Command
from rollbook.core.moves import answers_for_all
from rollbook.core.refusal import Refusal
from rollbook.core.report import Answer, Bar, Report
from rollbook.core.slots import Pairs, slots
from rollbook.core.values import SWITCH
from rollbook.features.drafts.composer import Composer
from rollbook.features.drafts.model import NARRATOR, OUT_OF_CHARACTER, Draft
from rollbook.features.forms.opening import open_form
from rollbook.features.missions.plans import plan_of
from rollbook.features.odds.advice import advice_job, outlook_jobs
from rollbook.features.reading.view import ReadingView
from rollbook.features.sheets.model import Choices
from rollbook.features.sheets.view import SheetView
from rollbook.features.waits.awaited import waits_of
from rollbook.referee.jobs import Job
from rollbook.web.common.job_pages import PageCalls, page_with_jobs
from rollbook.web.common.offers import is_in_a_post, opening_of
from rollbook.web.common.page_requests import Page, PageRequest, page, rendered
from rollbook.web.forms.form import Form

PAGE_SIZE, LONGEST_PAGE = 20, 100  # posts; an open page grows as they arrive
MOST_CARDS = 12
MOST_VOICES = 20  # from outside the scene; Someone else has the rest
COLOURS = 10
GROUP_OUTLOOK_ROUNDS = 3


def show_scene(
    visit: PageRequest,
    refusal: Refusal | None = None,
    answer: Report | None = None,
    draft: Draft | None = None,
    panel: Form | None = None,
) -> Page:
    session, seat, composer = visit.session, visit.seat, Composer(visit.session)
    scene = session.scene(visit.number("scene") or 0)
    start, size = _window(visit, scene.number)
    thread = ReadingView(session).thread(scene.number, start, size)
    cast, waits = SheetView(session).cast(scene.number), waits_of(session, scene.number)
    draft = draft or composer.draft(scene.number, voice_of(visit, composer, scene.number))
    actions, character = composer.actions(draft), character_of(composer, draft)
    choices = SheetView(session).choices(character, scene.number) if character else None
    if panel is None and refusal is None:
        try:
            panel = panel_of(visit, draft)
        except Refusal as cause:
            refusal = cause
    order = {each.name: place for place, each in enumerate(cast)}
    mine = [wait for wait in waits if wait.falls_to(seat)]
    return visit.show(
        "scenes/scene.html",
        refusal,
        answer=answer,
        scene=scene,
        thread=thread,
        unread=visit.count("unread") if visit.query("unread") else thread.unread,
        results={
            post.number: list(session.results(post.first, post.last)) for post in thread.posts
        },
        colour=lambda name: order.get(name, crc32(name.encode(errors="replace"))) % COLOURS,
        mine=mine,
        squads=answers_for_all(wait.move for wait in mine if seat.is_gm),
        theirs=[wait for wait in waits if not wait.falls_to(seat)],
        boards=SheetView(session).boards(scene.number),
        mission=plan_of(session, scene.number, character),
        cast={each.name: each for each in cast},
        most_cards=MOST_CARDS,
        draft=draft,
        stored=composer.draft(draft.scene, draft.voice),
        character=character,
        chips={
            id: (command.label(), _details(command, character)) for id, command in actions.items()
        },
        warning=SheetView(session).warning(character, list(actions.values())) if character else "",
        voices=_voices(visit, [each.name for each in cast], character),
        other_drafts=[
            d for d in composer.unsent() if d.scene == draft.scene and d.voice != draft.voice
        ],
        offers=_offers(visit, choices),
        openings=choices.openings if choices else [],
        panel=panel,
        asking_who=None if panel or refusal or character else _asking_who(visit),
    )


def _voices(visit: PageRequest, cast: list[str], character: str) -> list[str]:
    """The characters under Post as. Those who are in the scene come first."""
    voices = [name for name in cast if visit.seat.acts_for(name)]
    voices += visit.session.own_characters()
    if visit.seat.is_gm:
        voices += SheetView(visit.session).open_characters(MOST_VOICES)
    if character:
        voices.append(character)
    return list(dict.fromkeys(voices))


def _window(visit: PageRequest, scene: int) -> tuple[int | None, int]:
    """Where the thread starts, and how long it is. `to` is a post that it must reach."""
    start, size = visit.number("from"), min(visit.number("size") or PAGE_SIZE, LONGEST_PAGE)
    if to := visit.number("to"):
        start = min(to, ReadingView(visit.session).last_page(scene, PAGE_SIZE))
    return start, size


def voice_of(visit: PageRequest, composer: Composer, scene: int) -> str:
    """A page keeps its voice in its address, so that another tab's choice does not change it."""
    asked = visit.request.query_params.get("as")
    return (
        str(asked) if asked is not None and composer.may_speak_as(asked) else composer.voice(scene)
    )


def character_of(composer: Composer, draft: Draft) -> str:
    named = draft.voice not in (NARRATOR, OUT_OF_CHARACTER) and composer.may_speak_as(draft.voice)
    return draft.voice if named else ""


def panel_of(visit: PageRequest, draft: Draft) -> Form | None:
    """The action that is being chosen. It closes for good once its draft is posted."""
    kind = visit.session.verbs.get(visit.query("do"))
    if kind is None or not is_in_a_post(kind) or visit.query("draft") not in ("", str(draft.id)):
        return None
    who = visit.query("who") or character_of(Composer(visit.session), draft)
    if kind.is_personal() and not who:
        return None
    return Form(open_form(visit.session, kind, opening_of(visit, who, draft.scene)))


def _asking_who(visit: PageRequest) -> type[Command] | None:
    kind = visit.session.verbs.get(visit.query("do"))
    return kind if kind and kind.is_personal() and not visit.query("who") else None


def _offers(visit: PageRequest, choices: Choices | None) -> tuple[list[type[Command]], ...]:
    """The actions to suggest, and the rest. What the GM does to someone is the narrator's."""
    usable = [
        kind
        for kind in visit.session.verbs.values()
        if is_in_a_post(kind) and visit.seat.may_use(kind)
        if not kind.is_personal() or (not choices if kind.gm_only else choices and choices.can_act)
    ]
    suggested = [k for k in usable if (k in choices.suggested if choices else not k.is_personal())]
    return suggested, [kind for kind in usable if kind not in suggested]


def _details(command: Command, voice: str) -> str:
    """All that an action will play, in the words of its form."""
    given, parts = dict(command.hint().given), []
    for slot in slots(type(command)):
        if isinstance(slot.spec, Pairs):
            parts += [f"{key.lstrip('+')} {value}" for key, value in getattr(command, slot.field)]
        elif (text := given.get(slot.key)) and slot.spec.value is SWITCH:
            parts.append(slot.label if text == "yes" else f"{slot.label}: no")
        elif text and text != voice:
            parts.append(text if slot.required else f"{slot.label.rstrip('?')}: {text}")
    return " · ".join(parts)


@page("/c/{slug:str}/s/{scene:str}")
def scene(visit: PageRequest) -> Page:
    return show_scene(visit)


@page_with_jobs("/c/{slug:str}/s/{scene:str}/advice")
async def advice(calls: PageCalls) -> Page:
    """For a character's move."""
    asked = calls.query("asked")
    report = None
    refusal = None
    if job := await calls.read(_advice_job):
        try:
            report = (await calls.job(job)).report
        except Refusal as cause:
            refusal = cause if asked else None
    return rendered("scenes/advice.html", report=report, refusal=refusal, asked=asked)


def _advice_job(visit: PageRequest) -> Job[Answer] | None:
    for wait in waits_of(visit.session, visit.number("scene")):
        if wait.move.who == visit.query("who") and wait.move.advice:
            return advice_job(visit.session, wait.move)
    return None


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
            is_duel = len(board.names) <= 2
            rounds = len(board.rounds) if is_duel else GROUP_OUTLOOK_ROUNDS
            jobs += outlook_jobs(visit.session, board, rounds)
    return jobs


ROUTES = [scene, advice, outlook]
