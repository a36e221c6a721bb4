"""What the composer's buttons do. Each saves the draft first, and only Post posts it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from litestar import HttpMethod, Response
from msgspec.structs import replace

from rollbook.core.command import Command
from rollbook.core.names import LONGEST_NAME
from rollbook.core.refusal import Refusal
from rollbook.core.report import Answer, Line, Report
from rollbook.features.drafts.answers import require_no_queued_answer
from rollbook.features.drafts.composer import Composer
from rollbook.features.drafts.model import Draft, Writing
from rollbook.features.sheets.view import SheetView
from rollbook.language.scripts import commands_in
from rollbook.language.verbs import Odds
from rollbook.referee.jobs import Job
from rollbook.referee.other_scenes import require_agreed
from rollbook.referee.submission import MOST_COMMANDS, Submission
from rollbook.web.common.job_pages import PageCalls, page_with_jobs
from rollbook.web.common.page_requests import Page, PageRequest, page, rendered
from rollbook.web.common.sending import own_dice, send_alone
from rollbook.web.drafts.preview import preview
from rollbook.web.forms.form import Form
from rollbook.web.scenes.composer_context import agreed_scenes, character_of, draft_of, panel_of
from rollbook.web.scenes.pages import show_scene

LARGEST_DRAFT = 2_500_000  # bytes, for a draft at its limit and what it was before
_KEPT = ("from", "size", "unread")  # of the address, so that the thread stays as it is


def _writing(visit: PageRequest) -> Writing:
    """What the page says has been written, and what it had before."""
    writing = Writing(
        visit.session.scene(visit.number("scene") or 0).number,
        visit.lines("draft.voice")[:LONGEST_NAME],
        visit.count("draft.id"),
        prose=visit.lines("draft.prose"),
        lines=visit.lines("draft.lines"),
        prose_was=visit.lines("draft.prose_was"),
        lines_was=visit.lines("draft.lines_was"),
        writer=visit.lines("draft.writer")[:40],
        edits=visit.count("draft.edits"),
        edits_was=visit.count("draft.edits_was"),
    )
    return Composer(visit.session).followed(writing, visit.count("draft.named_at"))


class _Question(NamedTuple):
    """Where a command was sent from that is answered, instead of being put in the post."""

    draft: Draft
    panel: Form | None  # None if it was typed on the command line

    def show_answer(self, visit: PageRequest, answer: Answer) -> Page:
        """A typed question then leaves the command line, unless that has changed meanwhile."""
        composer = Composer(visit.session)
        draft = composer.draft(self.draft.scene, self.draft.voice)
        if self.panel is None and draft.lines == self.draft.lines:
            draft = composer.clear_lines(draft)
        return show_scene(visit, answer=answer.report, draft=draft, panel=self.panel)

    def show_refusal(self, visit: PageRequest, refusal: Refusal) -> Page:
        draft = Composer(visit.session).draft(self.draft.scene, self.draft.voice)
        return show_scene(visit, refusal, draft=draft, panel=self.panel)


class _SlowQuestion(NamedTuple):
    question: _Question
    job: Job[Answer]


class _Press:
    """One press of a button in the composer.

    A button's value is `NAME` or `NAME:ARGUMENT`, and the method of that name gets the argument.
    """

    def __init__(self, visit: PageRequest) -> None:
        self.visit = visit
        self.composer = Composer(visit.session)
        self.writing = _writing(visit)
        self.panel: Form | None = None
        self._written = False

    def write(self) -> Draft:
        """Save what was written, and return the draft.

        It is saved only once, since a repeat from a page without scripts would look like more text.
        """
        if not self._written:
            self.composer.write(self.writing)
            self._written = True
        return self.composer.draft(self.writing.scene, self.writing.voice)

    def post(self, _: str) -> Page:
        """Post the draft, with the panel's action. A second press goes to the same post."""
        visit = self.visit
        writing = self.writing
        if post := self.composer.posted(writing):
            draft = self.write()
            if draft.corrects:
                raise Refusal("stale", "That was already posted. Post again to save your changes.")
            if not draft.is_empty:
                raise Refusal("stale", "That draft was already posted. What is below was not.")
        else:
            panel = self._filled(self.composer.draft(writing.scene, writing.voice))
            shown = [str(id) for id in visit.form.getall("draft.action", [])]
            shown = [id for id in shown if id not in self._replaced]
            chosen = {self._place: panel.command()} if panel else {}
            seen = visit.count("draft.seen")
            post = self.composer.post(
                writing,
                shown,
                chosen,
                seen,
                may_reveal=visit.is_confirmed,
                own_dice=own_dice(visit),
                other_scenes=agreed_scenes(visit),
            )
            self._remove_replaced()
        if post.scene != writing.scene:
            return visit.go_to(post)
        return self._back(f"post-{post.number}", {"to": post.number}, keep=())

    def add(self, _: str) -> Page:
        """Add the panel's action to the draft."""
        draft = self.write()
        if panel := self._filled(draft):
            command = panel.command()
            command.require_complete()
            self.composer.add(self._remove_replaced(), [command], self._place)
        return self._back()

    def alone(self, _: str) -> Page | _SlowQuestion:
        """Send the panel's action by itself, and leave the draft as it is."""
        draft = self.write()
        panel = self._filled(draft)
        if panel is None:
            return self._back()
        command = panel.command()
        if not command.logged:
            return self._ask(command, _Question(draft, panel))
        submission = Submission([command], scene=draft.scene)
        require_agreed(self.visit.session, submission, agreed_scenes(self.visit))
        result = send_alone(self.visit, command, draft.scene)
        self._remove_replaced()
        return result

    def run(self, _: str) -> Page | _SlowQuestion:
        """A question is answered at once, and any other lines become actions."""
        draft = self.write()
        commands = self._parsed(self.writing.lines)
        if len(commands) == 1 and not commands[0].logged:
            return self._ask(commands[0], _Question(draft, None))
        # The stored lines, because those that an earlier press has made into actions are gone.
        queued = self.visit.count("draft.queued")
        draft = self.composer.add(draft, self._parsed(draft.lines), queued)
        self.composer.clear_lines(draft)
        return self._back()

    def open(self, query: str) -> Page:
        """Open the panel that this query describes."""
        draft = self.write()
        seen = self.visit.session.last_entry()
        opened = {"draft": draft.id, "_place": draft.queued, "_seen": seen}
        return self._back("panel", {**dict(parse_qsl(query, keep_blank_values=True)), **opened})

    def close(self, _: str) -> Page:
        self.write()
        return self._back()

    def save(self, _: str) -> Page:
        draft = self.write()
        return show_scene(self.visit, draft=draft, panel=self._filled(draft))

    def remove(self, id: str) -> Page:
        self.composer.remove(self.write(), id)
        return self.save("") if self.visit.query("do") else self._back()

    def pictures(self, _: str) -> Page:
        """Pictures have a page of their own, so that no upload can cost what was written."""
        draft = self.write()
        query = urlencode({"as": draft.voice})
        return self.visit.go(f"{self.visit.scene_url(draft.scene)}/pictures?{query}")

    def take(self, voice: str) -> Page:
        """Move the draft that is in another voice into this one."""
        self.composer.take_over(self.write(), voice)
        return self._back()

    def speak(self, voice: str) -> Page:
        """Go to the draft that is in this voice."""
        self.write()
        self.composer.choose_voice(self.writing.scene, voice)
        return self._back(query={"as": voice})

    def switch(self, _: str) -> Page:
        return self.speak(self.visit.value("draft.next_voice"))

    @property
    def _place(self) -> int:
        """Where the panel's action goes among the draft's. It is fixed, so it goes in only once."""
        return self.visit.count("_place" if self.visit.query("_place") else "draft.queued")

    @property
    def _replaced(self) -> list[str]:
        """The ids of the actions whose place the panel said that its own would take."""
        return [str(id) for id in self.visit.form.getall("draft.replaced", [])]

    def _remove_replaced(self) -> Draft:
        draft = self.composer.draft(self.writing.scene, self.writing.voice)
        for id in self._replaced:
            draft = self.composer.remove(draft, id)
        return draft

    def _ask(self, command: Command, question: _Question) -> Page | _SlowQuestion:
        answer = self.visit.session.submit_unless_slow(command)
        if isinstance(answer, Job):
            return _SlowQuestion(question, answer)
        return question.show_answer(self.visit, answer)

    def _parsed(self, lines: str) -> list[Command]:
        first = commands_in(lines)[: MOST_COMMANDS + 1]
        return [self.visit.session.parse(line) for _, line in first]

    def _filled(self, draft: Draft) -> Form | None:
        """The open panel, filled in with what was sent."""
        if self.visit.query("do"):
            self.panel = panel_of(self.visit, draft)
            if self.panel is None:
                raise Refusal("stale", "That draft was already posted, so nothing more was played.")
            self.panel.fill(self.visit.form)
        return self.panel

    def _back(
        self,
        anchor: str = "compose",
        query: dict[str, object] | None = None,
        keep: tuple[str, ...] = _KEPT,
    ) -> Page:
        """Go back to the scene, in the same voice."""
        kept = {key: self.visit.query(key) for key in keep if self.visit.query(key)}
        address = urlencode(kept | {"as": self.writing.voice} | (query or {}))
        return self.visit.go(f"{self.visit.scene_url(self.writing.scene)}?{address}#{anchor}")


_BUTTONS: dict[str, Callable[[_Press, str], Page | _SlowQuestion]] = {
    press.__name__: press
    for press in (
        _Press.post, _Press.add, _Press.alone, _Press.run, _Press.open, _Press.close,
        _Press.remove, _Press.take, _Press.speak, _Press.switch, _Press.pictures,
    )
}  # fmt: skip


@page_with_jobs("/c/{slug:str}/s/{scene:str}", method=HttpMethod.POST, largest=LARGEST_DRAFT)
async def pressed(calls: PageCalls) -> Page:
    outcome = await calls.write(_press_button)
    if not isinstance(outcome, _SlowQuestion):
        return outcome
    try:
        answer = await calls.job(outcome.job)
    except Refusal as refusal:
        return await calls.read(partial(outcome.question.show_refusal, refusal=refusal))
    return await calls.write(partial(outcome.question.show_answer, answer=answer))


def _press_button(visit: PageRequest) -> Page | _SlowQuestion:
    if "move" in visit.form:
        try:
            command = visit.session.parse(visit.value("move"))
            require_no_queued_answer(visit.session, command)
            return send_alone(visit, command, visit.number("scene"))
        except Refusal as refusal:
            return show_scene(visit, refusal)
    press = _Press(visit)
    name, _, argument = visit.value("press").partition(":")
    try:
        return _BUTTONS.get(name, _Press.save)(press, argument)
    except Refusal as refusal:
        return show_scene(visit, refusal, draft=_kept(press), panel=press.panel)


def _kept(press: _Press) -> Draft:
    """What was written comes back on the page, even if it could not be stored."""
    writing = press.writing
    try:
        return press.write()
    except Refusal:
        stored = press.composer.draft(writing.scene, writing.voice)
        return replace(stored, prose=writing.prose, lines=writing.lines)


@page("/c/{slug:str}/s/{scene:str}/draft", method=HttpMethod.POST, largest=LARGEST_DRAFT)
def save_draft(visit: PageRequest) -> Page:
    draft = Composer(visit.session).write(_writing(visit))
    html = preview(visit, draft.prose) if visit.value("preview") else None
    return Response(
        {
            "voice": draft.voice,
            "named_at": visit.session.last_entry(),
            "id": draft.id,
            "prose": draft.prose,
            "lines": draft.lines,
            "corrects": draft.corrects,
            "clashed": draft.clashed,
            "html": html,
        }
    )


class _Chosen(NamedTuple):
    """The action that is being chosen in the panel."""

    odds: Odds | None = None  # the question to ask about it, if it has odds
    warning: str = ""  # about the post that it would be in
    refusal: Refusal | None = None


@page_with_jobs("/c/{slug:str}/s/{scene:str}/odds", method=HttpMethod.POST)
async def odds(calls: PageCalls) -> Page:
    chosen = await calls.read(_chosen)
    report = None
    if chosen.refusal:
        report = _why_no_odds(chosen.refusal)
    elif chosen.odds:
        try:
            report = (await calls.ask(chosen.odds)).report
        except Refusal as refusal:
            report = _why_no_odds(refusal)
    return rendered("drafts/odds.html", report=report, warning=chosen.warning)


def _chosen(visit: PageRequest) -> _Chosen:
    composer = Composer(visit.session)
    draft = draft_of(visit, visit.number("scene") or 0)
    has_odds = False
    try:
        panel = panel_of(visit, draft)
        if panel is None:
            return _Chosen()
        has_odds = panel.has_odds(visit.session.book)
        panel.fill(visit.form)
        command = panel.command()
        query = Odds(command) if has_odds else None
        return _Chosen(query, _warning(visit, composer, draft, command))
    except Refusal as refusal:
        return _Chosen(refusal=refusal if has_odds else None)


def _why_no_odds(refusal: Refusal) -> Report | None:
    """Say why there are no odds, unless the form is unfinished or they are forbidden.

    Asking for the rest of a form would promise odds that a hidden sheet may then forbid.
    """
    if refusal.kind in ("malformed", "forbidden"):
        return None
    return Report("Odds", (Line(f"The odds cannot be worked out. {refusal.cause}"),))


def _warning(visit: PageRequest, composer: Composer, draft: Draft, command: Command) -> str:
    name = command.actor or character_of(composer, draft)
    post = [*composer.actions(draft).values(), command]
    return SheetView(visit.session).warning(name, post) if name else ""


ROUTES = [pressed, save_draft, odds]
