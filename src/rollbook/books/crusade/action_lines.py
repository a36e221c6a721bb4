"""The plain forms in which players state their rolls in a post."""

import re
from collections.abc import Collection

from rollbook.books.crusade.commands import Contest, Resist
from rollbook.books.crusade.records import Sheet
from rollbook.kit import ActionLines, Command, Move, clauses, fold, quote

_ROLL = re.compile(r"(check|contest|resist):? (.+)", re.I)
_SYNERGY = re.compile(r"(plus|minus):? (.+)", re.I)
_AGAINST = re.compile(r"(?:^| )against ", re.I)
_AT = re.compile(r" (?=(?:at|vs) )", re.I)


class Lines(ActionLines):
    die = "d20"
    examples = (
        ("A check", "check Dexterity + Sneak at moderate, rolled 12"),
        ("With synergy", "check Wits + Observe, plus Keen-eyed, minus Short, rolled 7"),
        ("A challenge", "contest Dexterity + Sneak against NAME, rolled 15"),
        ("An answer to one", "resist Wits + Observe, rolled 9"),
        ("To stop being hampered", "recover"),
    )

    def read(self, words: str, sheet: Sheet, names: Collection[str]) -> str | None:
        if fold(words) == "recover.":
            return "recover"
        found = _ROLL.fullmatch(words)
        if found is None or "=" in words:
            return None
        verb = fold(found[1])
        goal = []
        options = []
        for clause in clauses(found[2]):
            if synergy := _SYNERGY.fullmatch(clause):
                sources = synergy[2].replace(" and ", ",")
                options.append(f"{fold(synergy[1])}={quote(sources)}")
            elif verb == "resist" and _AGAINST.search(clause):
                before, after = _AGAINST.split(clause, maxsplit=1)
                challenger, *difficulty = _AT.split(after, maxsplit=1)
                goal += [before, *difficulty]
                options.append(f"against={quote(challenger)}")
            else:
                goal.append(clause)
        return " ".join([verb, *goal, *options])

    def write(self, move: Move, sheet: Sheet | None) -> str:
        if not isinstance(move.answer, Resist):
            return super().write(move, sheet)
        challenger = move.answer.against
        return f"resist TRAITS against {challenger}" if challenger else "resist TRAITS"

    def faces(self, command: Command) -> int:
        if isinstance(command, Contest):
            return len(command.against)
        return super().faces(command)
