"""All of a campaign's rules in sentences, with a section for each of their parts."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from rollbook.books.own.formulas.tree import Constant, Sum, Term
from rollbook.books.own.rules.checked import Rules
from rollbook.books.own.rules.file import Fight, Formula, RulesFile
from rollbook.books.own.sentences.choices import counted_choices, one_of
from rollbook.books.own.sentences.formulas import Wording
from rollbook.books.own.sentences.moves import (
    event_sentence,
    move_sentences,
    roll_sentences,
)
from rollbook.books.own.sentences.outcomes import value_sentences
from rollbook.books.own.sentences.sheets import (
    condition_sentence,
    pool_sentences,
    stat_sentences,
    table_sentences,
)
from rollbook.kit import counted


class Section(Struct, frozen=True):
    part: str  # its key in the file
    name: str  # of the move, the pool or the like, if the part has several
    heading: str
    sentences: tuple[str, ...]


def sections_of(rules: Rules) -> list[Section]:
    """A part of which the rules say nothing has no section."""
    wording = Wording(rules)
    file = rules.file
    sections = []

    def add(part: str, name: str, heading: str, sentences: Iterable[str]) -> None:
        if said := tuple(filter(None, sentences)):
            sections.append(Section(part, name, heading, said))

    halves = "Half points count." if file.halves else ""
    add("about", "", "", [file.about, halves, _day_sentence(file)])
    add("stats", "", "Stats", stat_sentences(file.stats))
    counted_names = counted_choices(wording)
    for name, words in file.choices.items():
        said = one_of(wording, words, ("choices", name), name in counted_names)
        add("choices", name, name, [f"Your {name} is {said}."])
    add("values", "", "Worked-out numbers", value_sentences(wording, file.values, ()))
    for name, pool in file.pools.items():
        add("pools", name, name, [" ".join(pool_sentences(wording, name, pool))])
    for name, move in file.moves.items():
        sentences = move_sentences(wording, move, ("moves", name))
        add("moves", name, f"The move “{name}”", [move.about, *sentences])
    for name, follow_up in file.follow_ups.items():
        sentences = roll_sentences(wording, follow_up, ("follow_ups", name))
        add("follow_ups", name, f"The follow-up “{name}”", [follow_up.about, *sentences])
    for name, table in file.tables.items():
        sentences = table_sentences(wording, table, ("tables", name))
        add("tables", name, f"The {name} table", sentences)
    conditions = [condition_sentence(name, each) for name, each in file.conditions.items()]
    add("conditions", "", "Conditions", conditions)
    events = [event_sentence(wording, each, ("events", n)) for n, each in enumerate(file.events)]
    add("events", "", "Events", events)
    has_fights = any(move.harms for move in rules.moves.values()) or file.fight != Fight()
    add("fight", "", "Fights", _fight_sentences(wording) if has_fights else [])
    return sections


def _day_sentence(file: RulesFile) -> str:
    if file.daily_moves is None:
        return ""
    moves = counted(file.daily_moves, "move")
    return f"You can make {moves} in each real day, which starts at {file.day_starts:02}:00 UTC."


def _fight_sentences(wording: Wording) -> Iterator[str]:
    fight = wording.file.fight
    if not fight.turns:
        yield "There are no turns, so anyone acts when they like."
    elif fight.order is None:
        yield "Everyone takes turns, in the order in which they were named."
    else:
        order = wording.amount(fight.order, ("fight", "order"))
        yield f"Turns go by {order}, with the highest first."
    if fight.ties is not None:
        yield f"In a tie, the highest {wording.part(fight.ties, ('fight', 'ties'))} goes first."
    if fight.each_round:
        yield "The order is found afresh in every round."
    if fight.rounds is not None:
        yield _rounds_sentence(wording, fight.rounds)
    if fight.winner is not None:
        yield _winner_sentence(wording, fight.winner)
    elif fight.rounds is not None:
        yield "If no side has won by then, it is a draw."


def _rounds_sentence(wording: Wording, rounds: Formula) -> str:
    place = ("fight", "rounds")
    words = wording.part(rounds, place)
    if isinstance(wording.node(rounds, place), Constant):
        return f"A fight ends after round {words}."
    return f"A fight lasts as many rounds as the lowest {words} among the fighters."


def _winner_sentence(wording: Wording, winner: Formula) -> str:
    place = ("fight", "winner")
    match wording.node(winner, place):
        case Sum((Term(-1, points),)):
            return f"Then the side with the least {wording.at(place).part(points)} wins."
    return f"Then the side with the most {wording.part(winner, place)} wins."
