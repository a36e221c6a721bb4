"""The members' lines that a paste did not play, for a reply to mention."""

from collections.abc import Sequence

from rollbook.core.names import fold
from rollbook.core.report import Block, Fact
from rollbook.features.catching_up.digests import digest
from rollbook.features.catching_up.model import Fault
from rollbook.features.catching_up.rows import Step
from rollbook.features.catching_up.storage import Unplayed, UnplayedLines
from rollbook.referee.session import Session

_MOST_KEPT = 30  # for a scene
_MENDS: dict[Fault | None, str] = {
    "unreadable": "It could not be read as it is written.",
    "no faces": "It needs the faces of the dice.",
    "other faces": "Its faces are not those of the forum's dice.",
    None: "The GM has yet to decide about it.",
}
_NOT_ALLOWED = "The rules do not allow it at that point."


def note_unplayed(gm: Session, scene: int, steps: Sequence[Step], posts_before: int) -> None:
    """Keep what became of a page's lines. `posts_before` is the latest post before the paste."""
    table = gm.store.rows(UnplayedLines)
    notes = {note.line: note for note in table.of_scene(scene)}
    latest = max(gm.store.posts.numbers(scene, most=1), default=0)
    # If the paste made no post, the notes wait to be copied with the next one.
    post = max(latest, posts_before + 1)
    for step in steps:
        line = digest(step.marks.name, step.marks.words, step.marks.stamp, step.marks.above)
        earlier = notes.get(line)
        why = _why(gm, step)
        is_news = earlier is None or earlier.why != why
        if step.row.state in ("entered", "known"):
            notes.pop(line, None)
        elif why and is_news:
            verb = step.row.command.verb() if step.row.command else ""
            notes[line] = Unplayed(line, step.row.who, verb, why, post)
    table.save(scene, list(notes.values())[-_MOST_KEPT:])


def _why(gm: Session, step: Step) -> str:
    """What the member is told, which is nothing if the line may not be theirs."""
    row = step.row
    is_a_members = step.is_the_players and not (step.is_the_gms or step.in_signature)
    is_secret = "secret" in row.line.casefold() or "private" in row.line.casefold()
    if is_secret or not (is_a_members and gm.secrecy.characters.exactly(row.who)):
        return ""
    if step.is_newly_dropped:
        return "The GM left it out."
    match row.state:
        case "refused":
            return row.why if _is_public(gm, step) else _NOT_ALLOWED
        case "held":
            return "It waits for an earlier line."
        case "edited":
            return "It was edited after it was played."
        case "unsure":
            return _MENDS[step.fault]
    return ""


def _is_public(gm: Session, step: Step) -> bool:
    """Whether anyone may read a refusal, which was worded for the character's player alone."""
    if gm.store.scenes.private() or gm.store.apart or '"' in step.row.why:
        return False
    told = fold(f"{step.row.who} {step.row.why}")
    hidden = (name for name in gm.characters(retired=True) if gm.public.secrecy.hides(name))
    return not any(fold(name) in told for name in hidden)


def unplayed_lines(public: Session, scene: int, after: int) -> list[Block]:
    """Those that readers have not been told of, if they have the posts up to `after`."""
    blocks: list[Block] = []
    for note in public.store.rows(UnplayedLines).of_scene(scene):
        is_open = public.secrecy.characters.exactly(note.who) and not public.secrecy.hides(note.who)
        if note.post > after and is_open:
            what = f"{note.who}'s line ({note.verb})" if note.verb else f"{note.who}'s line"
            blocks.append(Fact("Not played", f"{what}. {note.why}"))
    return list(dict.fromkeys(blocks))
