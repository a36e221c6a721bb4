"""What a roll is against, said without an option: `at 15`, `vs hard`, `vs Bob`."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress

from rollbook.core.command import Command, Habits
from rollbook.core.hints import Hint
from rollbook.core.names import fold, quote
from rollbook.core.refusal import Refusal
from rollbook.core.slots import slots
from rollbook.language.words import Token, Words

SheetWords = Callable[[str], Iterable[str]]
"""Given a character as typed, the names on their sheet."""

_VERSUS = ("vs", "versus", "against")
_AT = ("at", "@", "diff", "difficulty")
_HOW_HARD = (
    r"[-+]? ?\d[-+\d .]*|(?:(?:very|exceedingly|almost) )?(?:easy|simple|trivial|effortless|routine"
    r"|normal|average|medium|moderate|hard|tough|difficult|daunting|impossible|legendary)"
)
_THEN_MORE = rf"(?:(\d+) (?:for )?|({_HOW_HARD}) for )([^\W\d].*)"


def with_phrases_as_options(
    kind: type[Command], habits: Habits, words: Words, on_sheet: SheetWords
) -> tuple[type[Command], Words]:
    """The verb and the options that such words stand for."""
    leads = {*_VERSUS, *_AT, *habits.words}
    aliases = leads - {slot.key for slot in slots(kind)} - {"against"}
    options = [(habits.key if fold(key) in aliases else key, text) for key, text in words.options]
    line = Words(list(words.positional), options)
    people, difficulties = _take_phrases(line.positional, leads, on_sheet)
    for text in difficulties:
        if text[0] not in "+-" and says_how_hard(text):
            line.options.append((habits.key, [text]))
    for text in people:
        kind = _against_someone(kind, habits, line, text)
    for text in difficulties:
        if text[0] in "+-":
            line.positional.append(Token(text, quoted=False))
            raise Refusal("ambiguous", f"{text} is no difficulty.", _hint(kind, line, "To add it"))
        if more := re.fullmatch(_THEN_MORE, text, re.IGNORECASE):
            line.options += [(habits.key, [more[1] or more[2]]), ("for", [more[3]])]
            raise Refusal(
                "malformed", f'"{more[3]}" is unexpected.', _hint(kind, line, "If it is why")
            )
    _require_difficulty(kind, habits, line)
    return kind, line


def _take_phrases(
    tokens: list[Token], leads: set[str], on_sheet: SheetWords
) -> tuple[list[str], list[str]]:
    """Cut opponents and difficulties off the end. The character and one more word always stay."""
    people: list[str] = []
    difficulties: list[str] = []
    for at in range(len(tokens) - 2, 1, -1):
        after = tokens[at + 1 :]
        if not after:
            continue
        lead = _bare(tokens[at])
        if lead not in leads or _is_in_a_trait(tokens, at, on_sheet):
            continue
        typed = " ".join(token.text for token in after)
        text = fold(typed)
        if not after[0].quoted and (says_how_hard(text) or re.fullmatch(_THEN_MORE, text)):
            difficulties.append(text if says_how_hard(text) else typed)
        elif lead in _VERSUS:
            people.append(typed)
        else:
            continue
        del tokens[at:]
        while len(tokens) > 2 and _bare(tokens[-1]) in leads:  # "at difficulty 15"
            tokens.pop()
    return people, difficulties


def _is_in_a_trait(tokens: list[Token], at: int, on_sheet: SheetWords) -> bool:
    """Whether the word at this place is part of a trait's name, as in Save vs Poison."""
    before, lead, after = (fold(token.text) for token in tokens[at - 1 : at + 2])
    run = f"{re.split('[-+]', before)[-1]} {lead} {re.split('[-+]', after)[0]}"
    with suppress(Refusal):  # whatever is wrong with the character is said later
        return any(run in fold(name) for name in on_sheet(tokens[0].text))
    return False


def says_how_hard(text: str) -> bool:
    return bool(re.fullmatch(_HOW_HARD, fold(text)))


def _bare(token: Token) -> str:
    """The token as it is compared with keywords. A quoted one is never a keyword."""
    return "" if token.quoted else fold(token.text).rstrip(".")


def _against_someone(kind: type[Command], habits: Habits, line: Words, text: str) -> type[Command]:
    """Add the opponent to the line's options, and give the verb for an opposed roll."""
    if habits.opposed is None:
        cause = f'This roll is against a difficulty, and "{text}" is not one.'
        raise Refusal("malformed", cause, *_each_difficulty(kind, habits, line))
    kind, key = _opposed(habits.opposed())
    name = re.split(r"/|['’]s \w|(?:^| )\S+ ?\+", text)[0].strip()
    line.options.append((key, [name or "NAME"]))
    if name != text:
        cause = "The other side chooses its own traits when it answers."
        raise Refusal("malformed", cause, _hint(kind, line))
    return kind


def _opposed(kind: type[Command]) -> tuple[type[Command], str]:
    """The verb, and the key of its option that names the opponent."""
    return kind, next(slot.key for slot in slots(kind) if slot.spec.facing)


def _require_difficulty(kind: type[Command], habits: Habits, line: Words) -> None:
    """Refuse a difficulty that cannot be read, and offer the lines that would work."""
    by_key = {slot.key: slot for slot in slots(kind)}
    for at, (key, value) in enumerate(line.options):
        others = Words(list(line.positional), line.options[:at] + line.options[at + 1 :])
        if fold(key) == habits.key:
            try:
                by_key[habits.key].read(value)
            except Refusal as refusal:
                hints = _each_difficulty(kind, habits, others)
                if habits.opposed and value and not says_how_hard(" ".join(value)):
                    verb, whom = _opposed(habits.opposed())
                    if verb is not kind:
                        others.options.append((whom, value))
                        hints.append(_hint(verb, others, "If that is a character"))
                raise Refusal(refusal.kind, refusal.cause, *hints) from None
        elif at == 0 and fold(key) not in by_key and _lacks_sum(line):
            # Elsewhere the = in `wits+alertness=6` leads to a difficulty, a reason or a listener.
            others.positional.append(Token(key, quoted=False))
            if says_how_hard(" ".join(value)):
                others.options.append((habits.key, value))
            raise Refusal("malformed", "An = follows only an option's name.", _hint(kind, others))


def _lacks_sum(line: Words) -> bool:
    """Whether the line has no sum after the character, or one that ends in a sign."""
    words = line.positional
    return len(words) == 1 or (len(words) > 1 and words[-1].text.endswith(("+", "-")))


def _each_difficulty(kind: type[Command], habits: Habits, line: Words) -> list[Hint]:
    """The line with each of the book's named difficulties, or with a number if it names none."""
    value = next(slot.spec.value for slot in slots(kind) if slot.key == habits.key)
    examples = [(choice, f"For {choice}") for choice in value.choices] or [("12", "For instance")]
    return [
        _hint(kind, Words(line.positional, [*line.options, (habits.key, [choice])]), why)
        for choice, why in examples
    ]


def _hint(kind: type[Command], line: Words, why: str = "") -> Hint:
    words = [quote(token.text) for token in line.positional]
    words += [
        f"{key if key.isalpha() else quote(key)}={quote(' '.join(value))}"
        for key, value in line.options
    ]
    return Hint(kind.verb(), " ".join(words), why)
