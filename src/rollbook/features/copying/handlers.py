"""The typed verbs. Asking for a reply moves the seat's place as the Copy button does."""

from msgspec.structs import replace

from rollbook.core.refusal import Refusal
from rollbook.core.report import Answer, Line, Transcript
from rollbook.features.copying.guide import guide
from rollbook.features.copying.marks import note_copied
from rollbook.features.copying.replies import last_reply, new_reply
from rollbook.features.copying.verbs import ForumGuide, ForumReply
from rollbook.referee.context import SeatContext
from rollbook.referee.session import Session
from rollbook.referee.usual_scene import usual_scene
from rollbook.render import FORMATS


def forum_reply(ctx: SeatContext, command: ForumReply) -> Answer:
    scene = ctx.secrecy.scene(command.scene) if command.scene else usual_scene(ctx.viewpoint)
    compose = last_reply if command.again else new_reply
    reply = compose(_session(ctx), scene.number)
    transcript = reply.transcript
    if not (transcript.blocks or reply.has_more):
        raise _nothing_to_tell(command, scene.title)
    if reply.is_new:
        note_copied(ctx.viewpoint, scene.number, reply.through, reply.edits)
    texts = _texts(transcript)
    if reply.has_more:
        more = Line("More follows in the next reply.", "aside")
        transcript = replace(transcript, blocks=(*transcript.blocks, more))
    return Answer(transcript, {"scene": scene.number, "more": reply.has_more, **texts})


def forum_guide(ctx: SeatContext, command: ForumGuide) -> Answer:
    transcript = guide(_session(ctx))
    return Answer(transcript, _texts(transcript))


def _session(ctx: SeatContext) -> Session:
    """A command that is not logged is answered from the session that sent it."""
    assert isinstance(ctx.viewpoint, Session)
    return ctx.viewpoint


def _texts(transcript: Transcript) -> dict[str, str]:
    return {format: render(transcript) for format, render in FORMATS.items() if format != "text"}


def _nothing_to_tell(command: ForumReply, title: str) -> Refusal:
    if command.again:
        return Refusal("illegal", f"You have no reply for {title} to give again.")
    again = replace(command, again=True).hint("For your last reply")
    return Refusal("illegal", f"There is nothing new to tell of {title}.", again)
