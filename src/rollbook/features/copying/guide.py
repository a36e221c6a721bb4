"""The post that explains action lines to a forum's members."""

from rollbook.core.report import Block, Fact, Heading, Line, Transcript
from rollbook.features.catching_up import dice_lines, teaching
from rollbook.features.catching_up.statements import ROLLED
from rollbook.features.copying.awaited import members_give_faces
from rollbook.referee.session import Session


def guide(session: Session) -> Transcript:
    """Its examples are in quotation marks, so that none is read as an action if it is pasted."""
    with_faces = members_give_faces(session)
    examples: list[Block] = []
    for purpose, words in teaching.examples(session.book):
        if not with_faces:
            words = ROLLED.sub("", words).rstrip(", ")
        examples.append(Fact(purpose, f"“Your character: {words}”"))
    blocks = (
        Heading("How to post an action"),
        Line(
            "Write your post as usual. When your character does something under the rules, add a "
            "line of its own with their name, a colon, and what they do."
        ),
        *examples,
        Line("Start with your own character's name, and leave out the quotation marks."),
        Line(_about_dice(session) + _which_dice(session)),
        Line(
            "When it is your move, the GM's reply ends with your next line. Copy what follows the "
            "arrow, fill in any question marks or words in capitals, and change what you like."
        ),
        Line("To correct a line, tell the GM. Editing your post does not change what was played."),
    )
    return Transcript("A post for your forum", blocks)


def _which_dice(session: Session) -> str:
    lines = session.book.action_lines
    if not (lines.die and session.settings().forum_dice):
        return ""
    return f" Each die is a {lines.die}. {lines.other_dice}".rstrip()


def _about_dice(session: Session) -> str:
    if dice_lines.learnt(session):
        return "Roll with the forum's dice when you post. The faces are read from what it prints."
    if session.settings().forum_dice:
        return (
            "Roll with the forum's dice, and end the line with “rolled” and the faces. Add nothing "
            "to them, since your sheet's numbers are added for you."
        )
    return "You need not roll. The dice are rolled for you, and the GM's reply shows them."
