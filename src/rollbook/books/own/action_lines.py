"""A move as a player states it in a forum post: "Ana: attack Bo, Power 2, rolled 12"."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property

from rollbook.books.own.formulas.text import key_for
from rollbook.books.own.game import Game
from rollbook.books.own.records import Sheet
from rollbook.books.own.rules.dice_count import DiceCount, count_dice, name_dice
from rollbook.books.own.rules.file import Option
from rollbook.books.own.verbs.moves import MakeMove, Respond, has_a_part_for_targets
from rollbook.kit import ActionLines, Command, Move, Refusal, clauses, exactly, fitting, fold, quote

_LEAD = re.compile(r"(?i)(?:at|on|to|against|vs\.?) ")


class OwnLines(ActionLines):
    def __init__(self, game: Game) -> None:
        self._game = game
        self.openers = {verb.partition("-")[0] for verb in game.moves}
        self.examples = list(self._examples())

    def _examples(self) -> Iterator[tuple[str, str]]:
        rules = self._game.rules
        for verb, kind in self._game.moves.items():
            words = f"{verb} NAME" if kind.most_targets else verb
            options = [f"{name} {_sample(each)}" for name, each in _options(self._game, verb)]
            yield kind.label(), ", ".join([words, *options])
        if any(has_a_part_for_targets(rules, verb) for verb in rules.moves):
            yield "Answer a move", "respond"
        if rules.moves:
            yield "Pass the turn", "pass"

    def read(self, words: str, sheet: Sheet, names: Collection[str]) -> str | None:
        if "=" in words:
            return None
        first, *others = clauses(words) or [""]
        verb, rest = self._verb_in(first)
        if verb is None:
            return None
        parts = [verb]
        options = dict(_options(self._game, verb))
        lead = _LEAD.match(rest)
        whom = rest[lead.end() :] if lead and not fitting(rest, names) else rest
        while whom and others and exactly(others[0].removeprefix("and "), names):
            whom += f", {others.pop(0).removeprefix('and ')}"
        if people := _people(whom, names):
            parts.append(f"{self._key_for_people(verb)}={quote(','.join(people))}")
        elif whom and lead and verb in self._game.moves:
            parts.append(f"task={quote(whom)}")
        elif whom:
            others.insert(0, whom)
        declared = [_declared(clause, options) for clause in others]
        if None in declared and people:
            unread = others[declared.index(None)]
            raise Refusal("malformed", f'"{unread}" is nothing that {verb} can be given.')
        # Other words may be speech, as in "strike while the iron is hot", and so may a bare verb.
        if None in declared or fold(words.rstrip(".!")) == verb:
            return None
        return " ".join([*parts, *filter(None, declared)])

    def _verb_in(self, clause: str) -> tuple[str | None, str]:
        """The verb that a clause starts with, with or without its hyphens, and what follows it."""
        for verb in sorted([*self._game.moves, "respond", "join"], key=len, reverse=True):
            spelt = "[- ]".join(map(re.escape, verb.split("-")))
            if found := re.fullmatch(rf"(?i){spelt}:?(?: (.*))?", clause):
                return verb, found[1] or ""
        return None, ""

    def _key_for_people(self, verb: str) -> str:
        return {"respond": "to", "join": "with"}.get(verb, "target")

    def write(self, move: Move, sheet: Sheet | None) -> str:
        answer = move.answer
        if isinstance(answer, Respond) and answer.to:
            return f"respond to {answer.to}"
        if not isinstance(answer, MakeMove):
            return super().write(move, sheet)
        if answer.task:
            return f"{answer.verb()} task={quote(answer.task)}"
        if not answer.most_targets:
            return answer.verb()
        # If the answer names nobody there is only one enemy, and its first button names them.
        offered = [button.command for button in move.buttons]
        alike = [each for each in offered if isinstance(each, type(answer))]
        named = answer.targets or (alike[0].targets if alike else ())
        return " ".join([answer.verb(), *named])

    def faces(self, command: Command) -> int:
        """How many dice someone with the usual sheet rolls, with those of the usual effects."""
        if isinstance(command, Respond):
            return _for_an_answer(self._usual_dice.values())
        if isinstance(command, MakeMove):
            return self._for_a_move(command.verb(), self._usual_dice[command.verb()])
        return super().faces(command)

    def faces_to_teach(self, move: Move, sheet: Sheet | None) -> int:
        """A stat may say how many dice are rolled."""
        rules = self._game.rules
        if sheet and isinstance(move.answer, Respond):
            return _for_an_answer(
                count_dice(rules, verb, target=sheet.standing) for verb in self._game.moves
            )
        if sheet and isinstance(move.answer, MakeMove):
            verb = move.answer.verb()
            return self._for_a_move(verb, count_dice(rules, verb, actor=sheet.standing))
        return super().faces_to_teach(move, sheet)

    def dice_to_teach(self, move: Move, sheet: Sheet | None) -> list[str]:
        unnamed = super().dice_to_teach(move, sheet)
        named = self._named_dice(move.answer, sheet) if sheet else []
        return named if len(named) == len(unnamed) else unnamed

    def _named_dice(self, answer: Command | None, sheet: Sheet) -> list[str]:
        rules = self._game.rules
        if isinstance(answer, MakeMove):
            thrown = name_dice(rules, answer.verb(), actor=sheet.standing)
            if has_a_part_for_targets(rules, answer.verb()):
                return [each.die for each in thrown if each.part != "against"]
            return [each.die for each in thrown]
        if not isinstance(answer, Respond):
            return []
        # An answer does not say which move it is to, so all that are answered must agree.
        answers = set()
        for verb in self._game.moves:
            if count_dice(rules, verb, target=sheet.standing).against:
                thrown = name_dice(rules, verb, target=sheet.standing)
                answers.add(tuple(each.die for each in thrown if each.part == "against"))
        return list(answers.pop()) if len(answers) == 1 else []

    @cached_property
    def _usual_dice(self) -> dict[str, DiceCount]:
        return {verb: count_dice(self._game.rules, verb) for verb in self._game.moves}

    def _for_a_move(self, verb: str, count: DiceCount) -> int:
        if has_a_part_for_targets(self._game.rules, verb):
            return count.opening + count.later
        return sum(count)


def _for_an_answer(counts: Iterable[DiceCount]) -> int:
    """The number of dice that the targets of most moves roll."""
    times = Counter(count.against for count in counts if count.against)
    return times.most_common(1)[0][0] if times else 0


def _options(game: Game, verb: str) -> list[tuple[str, Option]]:
    moves = game.rules.file.moves
    if verb in moves:
        return list(moves[verb].options.items())
    if verb == "respond":
        return [each for move in moves.values() for each in move.target_options.items()]
    return []


def _sample(option: Option) -> str:
    return list(option.choices)[-1] if option.choices else str(option.most)


def _people(words: str, names: Collection[str]) -> list[str]:
    """The characters whom some words name, or none unless every part of them is a name."""
    if not words:
        return []
    if whole := exactly(words.strip('"“”'), names):
        return [whole]
    parts = re.split(r",? and |, ?", words)
    return parts if all(fitting(part, names) for part in parts) else []


def _declared(clause: str, options: Mapping[str, Option]) -> str | None:
    """The typed option for "Power 2", "Shield", "head" or "+2". None if it is none of those."""
    if re.fullmatch(r"[-+]\d+", clause):
        return f"bonus={clause}"
    for name, option in options.items():
        if found := re.fullmatch(rf"(?i){re.escape(name)}:? (.+)", clause):
            return f"{key_for(name)}={quote(found[1])}"
        if fold(clause) == fold(name) and not option.choices and option.most == 1:
            return f"{key_for(name)}=1"
        if word := exactly(clause, option.choices):
            return f"{key_for(name)}={quote(word)}"
    return None
