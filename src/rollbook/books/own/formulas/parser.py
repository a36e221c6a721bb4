"""Reading a formula. It is never run as Python."""

from fractions import Fraction
from typing import NamedTuple

from rollbook.books.own.formulas import calls
from rollbook.books.own.formulas.dice_notation import STARTS_DICE, read_dice
from rollbook.books.own.formulas.numbers import LARGEST, bounded
from rollbook.books.own.formulas.readings import NthDie
from rollbook.books.own.formulas.text import (
    END_OF_WORD,
    TARGET,
    THOUSANDS,
    WORD,
    BadFormula,
    FormulaText,
    PastLimit,
    comma_advice,
    key_of,
    suggestion,
)
from rollbook.books.own.formulas.tree import (
    Chosen,
    Comparison,
    Constant,
    Full,
    IsWord,
    Logic,
    Modifier,
    Named,
    Node,
    OnSheet,
    Product,
    Sum,
    Term,
)
from rollbook.books.own.formulas.vocabulary import Meaning, Vocabulary

LONGEST_FORMULA = 500
DEEPEST_BRACKETS = 12

_TEST = r" ?(==|!=|<>|<=|>=|=<|=>|<|>|=)"
_OF_THE_TARGET = ("nth", "self")
_TIMES = r" ?(\*|//|/|%)"
_SPELLINGS = {"=": "==", "<>": "!=", "=<": "<=", "=>": ">="}


class Mention(NamedTuple):
    """Where a name stands in a formula's tidied text."""

    start: int
    end: int
    meaning: Meaning


class Parsed(NamedTuple):
    formula: Node
    text: str
    mentions: list[Mention]


def parse(written: str, vocabulary: Vocabulary) -> Parsed:
    if len(written) > LONGEST_FORMULA:
        raise PastLimit(f"A formula has at most {LONGEST_FORMULA} characters.")
    text = FormulaText(written)
    if not text.text:
        raise BadFormula("This is empty. Give it a number or a formula.")
    parser = _Parser(text, vocabulary)
    formula = parser.formula()
    if text.rest:
        raise text.unreadable()
    return Parsed(formula, text.text, parser.mentions)


def _signed(sign: int, formula: Node) -> Node:
    return formula if sign == 1 else Sum((Term(sign, formula),))


class _Parser:
    """Each method reads one level of a formula, from the loosest to the tightest."""

    def __init__(self, text: FormulaText, vocabulary: Vocabulary) -> None:
        self._text = text
        self._vocabulary = vocabulary
        self._depth = 0
        self._count_depth = -1  # Straight inside count(), >= is the count's own test.
        self.mentions: list[Mention] = []

    def formula(self) -> Node:
        tests = [self._all_of()]
        while self._text.take(rf" ?(?:or{END_OF_WORD}|\|\|)"):
            tests.append(self._all_of())
        return Logic("or", tuple(tests)) if len(tests) > 1 else tests[0]

    def _all_of(self) -> Node:
        tests = [self._negation()]
        while self._text.take(rf" ?(?:and{END_OF_WORD}|&&)"):
            tests.append(self._negation())
        return Logic("and", tuple(tests)) if len(tests) > 1 else tests[0]

    def _negation(self) -> Node:
        negations = 0
        while self._text.take(r" ?not(?=[ (])"):
            negations += 1
        test = self._comparison()
        for _ in range(negations):
            test = Logic("not", (test,))
        return test

    def _comparison(self) -> Node:
        first = self._sum()
        tests: list[tuple[str, Node]] = []
        while match := self._text.take(_TEST):
            test = _SPELLINGS.get(match[1], match[1])
            if isinstance(first, Chosen) and test in ("==", "!=") and not tests:
                is_word = self._is_word(first)
                if is_word:
                    return is_word if test == "==" else Logic("not", (is_word,))
            tests.append((test, self._sum()))
        if not tests:
            return first
        is_contest = first == Named("roll") and [each for _, each in tests] == [Named("against")]
        if is_contest and self._depth != self._count_depth:
            # Odds then need only tell margins apart, which are far fewer than pairs of rolls.
            return Comparison(Named("margin"), ((tests[0][0], Constant(0)),))
        return Comparison(first, tuple(tests))

    def _is_word(self, choice: Chosen) -> IsWord | None:
        """Read one of a choice's words, if one comes next."""
        text = self._text
        known = self._meanings(choice.of_target)
        words = {key_of(word): word for word in known[key_of(choice.name)].words}
        text.take(" ")
        start = text.at
        if quoted := text.take(r"'(.*?)'(?!\w)"):
            typed = quoted[1]
        elif not text.sees(r"[^\W\d]") or text.sees(rf"{TARGET}|{WORD}\("):
            return None
        else:
            text.take_name(self._vocabulary.own)
            end_of_name = text.at
            text.at = start
            typed = text.take_name(words) or text.words_ahead()
            if end_of_name > text.at:
                text.at = start
                return None
        if key_of(typed) not in words:
            hint = suggestion(typed, words.values())
            raise BadFormula(f'"{typed}" is not one of the words of {choice.name}.{hint}')
        return IsWord(choice, words[key_of(typed)])

    def _sum(self) -> Node:
        terms = [self._term(1)]
        while match := self._text.take(r" ?([-+])"):
            terms.append(self._term(-1 if match[1] == "-" else 1))
        if len(terms) == 1 and terms[0].sign == 1:
            return terms[0].formula
        return Sum(tuple(terms))

    def _term(self, sign: int) -> Term:
        """Read a product. A minus sign belongs to its own number: -7 // 2 is -4."""
        text = self._text
        start = text.at
        own_sign = self._sign()
        start_of_number = text.at
        product = self._factor()
        if not text.sees(_TIMES):
            return Term(sign * own_sign, product, text.text[start_of_number : text.at].strip())
        product = _signed(own_sign, product)
        while match := text.take(_TIMES):
            right = _signed(self._sign(), self._factor())
            if match[1] != "*" and right == Constant(0):
                raise BadFormula("Nothing can be divided by 0.")
            product = Product(match[1], product, right)
        return Term(sign, product, text.text[start : text.at].strip())

    def _sign(self) -> int:
        signs = self._text.take(r"[-+ ]+")
        return -1 if signs and signs[0].count("-") % 2 else 1

    def _factor(self) -> Node:
        """Read an operand, or dice."""
        text = self._text
        count: Node = Constant(1)
        is_a_name = text.sees("df") and self._name_comes_next()
        if is_a_name or not text.sees(STARTS_DICE):
            count = self._operand()
        if text.take(STARTS_DICE):
            return read_dice(text, count, self._operand, counts=self._depth != self._count_depth)
        return count

    def _name_comes_next(self) -> bool:
        start = self._text.at
        key = self._text.take_name(self._vocabulary.own)
        self._text.at = start
        return key is not None

    def _operand(self) -> Node:
        text = self._text
        self._refuse_thousands()
        if match := text.take(r"[0-9]+(?:\.[0-9]+)?|\.[0-9]+"):
            number = Fraction(match[0])
            if number > LARGEST:
                raise PastLimit(f"A number is at most {LARGEST:,}.")
            return Constant(bounded(number))
        if text.sees(r"\("):
            start = text.at
            inside = self._arguments()
            if len(inside) > 1:
                cause = "A comma belongs only in the brackets of a function or a table."
                raise BadFormula(comma_advice(text.text[start : text.at]) or cause)
            return inside[0]
        function = text.sees(r"([a-z]+) ?(?=\()")
        if function and function[1].lower() in calls.EXAMPLES:
            text.at = function.end()
            return self._call(function[1].lower())
        return self._named()

    def _refuse_thousands(self) -> None:
        """In brackets, 1,500 may be two numbers, as in max(1,500). But 10,000 never is."""
        found = self._text.sees(THOUSANDS)
        if found and (self._depth == 0 or ",0" in found[0]):
            raise BadFormula(comma_advice(found[0]))

    def _open(self) -> None:
        self._text.take(r" ?\( ?")
        self._depth += 1
        if self._depth > DEEPEST_BRACKETS:
            raise PastLimit(f"Brackets go at most {DEEPEST_BRACKETS} deep.")

    def _close(self) -> None:
        if not self._text.rest:
            raise BadFormula("A bracket is opened and never closed.")
        if not self._text.take(r" ?\)"):
            raise self._text.unreadable()
        self._depth -= 1

    def _arguments(self) -> tuple[Node, ...]:
        self._open()
        arguments = [self.formula()]
        while self._text.take(" ?,"):
            arguments.append(self.formula())
        self._close()
        return tuple(arguments)

    def _call(self, function: str) -> Node:
        if function == "full":
            return self._full()
        if function == "each":
            return self._each()
        outer = self._count_depth
        if function == "count":
            self._count_depth = self._depth + 1
        arguments = self._arguments()
        self._count_depth = outer
        return calls.call(function, arguments)

    def _full(self) -> Node:
        self._open()
        meaning, of_target = self._name()
        if meaning.kind != "pool":
            raise BadFormula(f"{meaning.name} is not a pool, so it has no full value.")
        self._close()
        return Full(meaning.name, of_target)

    def _each(self) -> Node:
        self._open()
        subject = self.formula()
        if not self._text.take(" ?, ?"):
            raise calls.misused("each")
        meaning, _ = self._name()
        if meaning.table is None:
            raise calls.misused("each")
        self._close()
        return calls.each(subject, meaning.name, meaning.table)

    def _named(self) -> Node:
        meaning, of_target = self._name()
        if meaning.table is not None:
            if not self._text.sees(r" ?\("):
                raise BadFormula(f"{meaning.name} is a table. Write {meaning.name}(KEY).")
            return calls.lookup(meaning.name, meaning.table, self._arguments())
        if meaning.name == "face":
            return NthDie(Named("roll"), 1)
        if meaning.kind == "option" and meaning.name in _OF_THE_TARGET:
            return OnSheet(meaning.name, of_target=True)
        if meaning.kind == "modifier":
            return Modifier(meaning.name, of_target)
        if meaning.kind == "roll":
            return Named(meaning.name)
        if meaning.words:
            return Chosen(meaning.name, of_target)
        return OnSheet(meaning.name, of_target)

    def _meanings(self, of_target: bool) -> dict[str, Meaning]:
        if not of_target:
            return self._vocabulary.own
        if self._vocabulary.targets is None:
            raise BadFormula("There is no target here, so this can use only the sheet's own names.")
        return self._vocabulary.targets

    def _name(self) -> tuple[Meaning, bool]:
        """Read a name, and whether it is the target's."""
        text = self._text
        of_target = text.take(TARGET) is not None
        known = self._meanings(of_target)
        start = text.at
        typed = text.words_ahead()
        if not typed:
            raise text.unreadable()
        key = text.take_name(known)
        goes_on = text.sees(rf" (?!(?:and|or|x|d\d+){END_OF_WORD})[^\W\d]")
        if key is None or goes_on:
            raise self._unknown(typed, of_target)
        self.mentions.append(Mention(start, text.at, known[key]))
        return known[key], of_target

    def _unknown(self, typed: str, of_target: bool) -> BadFormula:
        names = [meaning.name for meaning in self._meanings(of_target).values()]
        if of_target:
            return BadFormula(f'The target has nothing called "{typed}".{suggestion(typed, names)}')
        if reason := self._vocabulary.elsewhere.get(key_of(typed)):
            return BadFormula(reason)
        if key_of(typed) in calls.EXAMPLES:
            return calls.misused(key_of(typed))
        if key_of(typed).startswith("target"):
            names += [f"target.{each.name}" for each in (self._vocabulary.targets or {}).values()]
        if self._text.text.partition(typed)[2].startswith("("):
            names += calls.EXAMPLES
        return BadFormula(f'Nothing here is called "{typed}".{suggestion(typed, names)}')
