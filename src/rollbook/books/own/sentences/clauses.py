"""A formula's test in words. A "not" is carried inward, to where a player would say it."""

from collections.abc import Collection

from msgspec import Struct

from rollbook.books.own.formulas.numbers import plain
from rollbook.books.own.formulas.readings import Count, Matches, Reading
from rollbook.books.own.formulas.tables import Lookup
from rollbook.books.own.formulas.tree import (
    Comparison,
    Constant,
    IsWord,
    Logic,
    Named,
    Node,
    OnSheet,
    Product,
    Sum,
    Term,
)
from rollbook.books.own.sentences.amounts import COMPARED, Amounts
from rollbook.kit import listed

_CONTESTS = {
    "==": "ties with",
    "!=": "does not tie with",
    "<": "is under",
    "<=": "is at or under",
    ">": "beats",
    ">=": "meets or beats",
}
_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


def negated(test: Node) -> Node:
    match test:
        case Logic("not", (inner,)):
            return inner
        case Logic(word, tests):
            return Logic("or" if word == "and" else "and", tuple(map(negated, tests)))
        case Comparison(first, ((sign, other),)):
            return Comparison(first, ((_OPPOSITES[sign], other),))
        case Comparison(first, tests):
            lefts = [first, *(right for _, right in tests)]
            links = [Comparison(left, (link,)) for left, link in zip(lefts, tests, strict=False)]
            return negated(Logic("and", tuple(links)))
    return Logic("not", (test,))


def _simplified(test: Node) -> Node:
    """The same test, which begins with "not" only if that is said of one word or number."""
    match test:
        case Logic("not", (Logic() | Comparison() as inner,)):
            return _simplified(negated(inner))
    return test


class Clauses(Struct, frozen=True):
    amounts: Amounts
    conditions: Collection[str]

    def test(self, test: Node) -> str:
        test = _simplified(test)
        match test:
            case Logic("not", (inner,)):
                return self._plain(inner, holds=False)
            case Logic(word, tests):
                return self._joined(word, [_simplified(each) for each in tests])
            case Comparison():
                return self._comparison(test)
        return self._plain(test, holds=True)

    def _plain(self, test: Node, *, holds: bool) -> str:
        no = "" if holds else "not "
        match test:
            case IsWord(choice, word):
                return f"{self.amounts.number(choice)} is {no}{word}"
            case OnSheet("self"):
                return "you are the target" if holds else "the target is someone else"
            case OnSheet(name, of_target) if name in self.conditions:
                return f"the target is {no}{name}" if of_target else f"you are {no}{name}"
        return f"{self._side(test)} is {'not 0' if holds else '0'}"

    def _joined(self, word: str, tests: list[Node]) -> str:
        if word == "or" and (words := self._one_of_a_choice(tests)):
            return words
        clauses = [self.test(each) for each in tests]
        groups = [n for n, each in enumerate(tests) if _is_a_group(each)]
        if not groups:
            return f" {word} ".join(clauses)
        for place in groups:
            group = tests[place]
            assert isinstance(group, Logic)
            if any(_is_a_group(_simplified(each)) for each in group.tests):
                clauses[place] = f"({clauses[place]})"
        return f", {word} also ".join(clauses) if word == "and" else ", or else ".join(clauses)

    def _one_of_a_choice(self, tests: list[Node]) -> str:
        words = [each for each in tests if isinstance(each, IsWord)]
        if len(words) < len(tests) or len({each.choice for each in words}) > 1:
            return ""
        allowed = listed([each.word for each in words], "or", most=len(words))
        return f"{self.amounts.number(words[0].choice)} is {allowed}"

    def _comparison(self, comparison: Comparison) -> str:
        if words := self._contest(comparison) or self._idiom(comparison):
            return words
        clauses = []
        left_side = comparison.first
        for test, right_side in comparison.tests:
            compared = COMPARED[test].format(self._side(right_side))
            clauses.append(f"{self._side(left_side)} is {compared}")
            left_side = right_side
        return " and ".join(clauses)

    def _contest(self, comparison: Comparison) -> str:
        opposing = self.amounts.opposing
        match comparison.first, comparison.tests:
            case Named("margin"), ((test, Constant(0)),):
                return f"the roll {_CONTESTS[test]} {opposing}"
            case Named("margin"), ((">=", Constant(gap)),) if gap > 0:
                return f"the roll beats {opposing} by {plain(gap)} or more"
            case Named("margin"), (("<=", Sum((Term(-1, Constant(gap)),))),):
                return f"the roll falls short of {opposing} by {plain(gap)} or more"
        return ""

    def _idiom(self, comparison: Comparison) -> str:
        part = self.amounts.part
        match comparison.first, comparison.tests:
            case Product("%", number, Constant(2)), (("==", Constant(0 | 1 as left)),):
                return f"{part(number)} is {'odd' if left else 'even'}"
            case low, (("<=", middle), ("<=", high)):
                return f"{part(middle)} is from {part(low)} to {part(high)}"
            case Matches(Named("roll")), ((">=", Constant(2)),):
                return "the dice show doubles"
            case Count(Named("roll"), test, face), (("==" | ">" as sign, Constant(0)),):
                dice = "no die" if sign == "==" else "any die"
                return f"{dice} shows {COMPARED[test].format(part(face))}"
        return ""

    def _side(self, node: Node) -> str:
        is_unmistakable = isinstance(node, Sum | Product | Reading | Lookup)
        return self.amounts.number(node) if is_unmistakable else self.amounts.part(node)


def _is_a_group(test: Node) -> bool:
    return isinstance(test, Logic) and test.word != "not"
