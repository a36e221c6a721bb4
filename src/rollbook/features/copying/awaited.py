"""The end of a reply: who is awaited, and the line that each member of the forum is to post."""

from rollbook.core.records import Character
from rollbook.core.report import Block, Fact, Line
from rollbook.core.wording import listed
from rollbook.features.catching_up import dice_lines, teaching
from rollbook.features.waits.awaited import waits_of
from rollbook.features.waits.model import Wait
from rollbook.referee.session import Session


def awaited_lines(public: Session, scene: int) -> list[Block]:
    """An action line comes after an arrow, so that it is not read as one if it is pasted back."""
    next_lines: list[Block] = []
    others: dict[str, list[str]] = {}
    absences: list[str] = []
    keys: list[str] = []
    rolling: list[Wait] = []  # those whose lines have blanks for faces
    for wait in waits_of(public, scene):
        if wait.move.optional or wait.move.held_up:
            continue
        absences += wait.absences(public.now)
        if line := _action_line(public, wait):
            next_lines.append(Line(f"Next for {_people(wait)}{_who_rolls(public, wait)} → {line}"))
            keys += _choices(public, wait)
            if line.endswith("?"):
                rolling.append(wait)
        else:
            others.setdefault(_people(wait), []).append(wait.move.who)
    next_lines += [Line(f"{absence}.") for absence in dict.fromkeys(absences)]
    keys = [*_which_dice(public, rolling), *keys]
    key: list[Block] = [Line(" ".join(dict.fromkeys(keys)))] if keys else []
    if not others:
        return [*key, *next_lines]
    people = [f"{person} ({', '.join(dict.fromkeys(names))})" for person, names in others.items()]
    return [*key, Fact("Waiting for", f"{listed(people)}."), *next_lines]


def members_give_faces(session: Session) -> bool:
    """They do if they roll on a forum whose own dice lines Rollbook has not learnt to read."""
    return session.settings().forum_dice and dice_lines.learnt(session) is None


def _action_line(public: Session, wait: Wait) -> str | None:
    if not wait.is_answered_on_the_forum:
        return None
    sheet = _sheet(public, wait)
    return teaching.action_line(public.book, wait.move, sheet, faces=members_give_faces(public))


def _who_rolls(public: Session, wait: Wait) -> str:
    """A line has no question marks to show the dice, if the forum prints them."""
    if dice_lines.learnt(public) is None:
        return ""
    dice = teaching.dice_to_roll(public.book, wait.move, _sheet(public, wait))
    return f", who rolls {dice}" if dice else ""


def _choices(public: Session, wait: Wait) -> list[str]:
    choices = teaching.choices(public.book, wait.move, _sheet(public, wait))
    return [f"For {wait.move.who}, CHOICE is {choices}."] if choices else []


def _which_dice(public: Session, waits: list[Wait]) -> list[str]:
    """One sentence if every blank is for the book's usual die, or else one for each character."""
    lines = public.book.action_lines
    dice = {die for wait in waits for die in lines.dice_to_teach(wait.move, _sheet(public, wait))}
    if dice <= {""}:
        return []
    if dice == {lines.die}:
        return [f"Each ? is one {lines.die}."]
    sentences = []
    for wait in waits:
        to_roll = teaching.dice_to_roll(public.book, wait.move, _sheet(public, wait))
        sentences.append(f"For {wait.move.who}, roll {to_roll}.")
    return sentences


def _sheet(public: Session, wait: Wait) -> Character | None:
    name = wait.move.who
    return None if public.secrecy.hides(name) else public.sheet(name)


def _people(wait: Wait) -> str:
    return listed((seat.person for seat in wait.players), "or") if wait.players else "the GM"
