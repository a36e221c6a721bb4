"""`+roll` and `+sheet`, with their switches, as the lines that they stand for."""

import re

from rollbook.chat.members import MemberSession
from rollbook.core.hints import Hint
from rollbook.core.names import exactly, fitting, fold, quote
from rollbook.core.refusal import Refusal
from rollbook.language.difficulty_phrases import says_how_hard
from rollbook.language.words import split

_PRIVATE = {"private", "priv", "secret", "hidden", "quiet", "self", "gm", "staff"}
_DICE = re.compile(r"(?:^|[\s+*(#]|\b\d+[-x])\d*d(?:\d|%|f\b)", re.IGNORECASE)
_TERM = re.compile(r"(?:[ /,&]|\band )*([-+]?) ?(\w+)")
_MORE_OF_THE_ROLL = re.compile(r"(?:^[-+]|\b(?:vs|versus|against|at)\b)")


def without_switches(typed: str) -> tuple[list[str], str]:
    """Part the switches that follow a command, as in +roll/private, from the rest."""
    first, _, rest = typed.strip().partition(" ")
    if not first.startswith("/"):
        return [], typed.strip()
    return first.casefold().split("/")[1:], rest.strip()


def line_for(used: str, switches: list[str], rest: str, member: MemberSession) -> str:
    """Give the line that a command stands for. `used` is rb, roll or sheet."""
    if used == "sheet":
        line = f"sheet {rest or quote(member.character())}"
    elif used == "rb":
        line = rest
    else:
        line = _roll(rest, member)
    if not switches:
        return line
    if used != "sheet" and _PRIVATE.issuperset(switches):
        return f"{line} secret=yes"
    # An unknown switch may ask for privacy, so the roll is not made without it.
    verb, _, words = line.partition(" ")
    hints = [Hint(verb, words, "Without it")]
    if used == "roll":
        hints.append(Hint(verb, f"{words} secret=yes", "For you and the GM alone"))
    raise Refusal("unknown", f"+{used} has no switch /{'/'.join(switches)}.", *hints)


def _roll(rest: str, member: MemberSession) -> str:
    """Read +roll as plain dice if it starts with any, and otherwise as the book's usual roll."""
    if member.has_own_rules:
        return _own_move(rest, member)
    usual = member.session.book.usual_roll
    before_options = re.split(r"=| vs\b", rest)[0]
    if usual is None or _DICE.search(before_options):
        return f"roll {rest}"
    # AresMUSH writes Bob/Firearms, and others Bob's Firearms.
    if named := re.fullmatch(r"(.+?)(?:/|'s )(.+)", rest):
        who, traits = named.groups()
        name = member.meant(who)
        if exactly(name, member.session.characters(name)):
            return f"{usual.verb()} {quote(name)} {traits}"
    try:
        return f"{usual.verb()} {quote(member.character())} {rest}"
    except Refusal as refusal:
        hints = refusal.hints or [Hint(usual.verb(), f"NAME {rest}")]
        raise Refusal(refusal.kind, refusal.cause, *hints) from None


def _own_move(rest: str, member: MemberSession) -> str:
    """A campaign's own rules have no usual roll, so +roll names one of their moves, or is dice."""
    move, _, options = rest.partition(" ")
    if fold(move) in member.moves():
        return member.move_line(move, options)
    return f"roll {rest}"


def with_suggestion(refusal: Refusal, line: str, member: MemberSession) -> Refusal:
    """Offer the line that `dex shoot 15`, `dex/shoot to hit` or `Bob dex` seems to mean."""
    if refusal.hints or refusal.kind != "unknown" or line.startswith("roll "):
        return refusal
    if member.has_own_rules:  # whose moves take no sum
        return refusal
    typed = split(line)
    verb, name, *words = (token.text for token in typed.positional)
    if len(words) > 1:
        other = exactly(words[0], member.session.characters(words[0]))
        if other:
            name = other
            words = words[1:]
    total, tail = _sum_and_rest(" ".join(words), list(member.session.words_of(name)))
    if not total or _MORE_OF_THE_ROLL.search(tail):
        return refusal
    as_typed = "".join(token.text for token in typed.positional[2:])
    if total == as_typed:
        return refusal

    parts = [quote(name), total]
    if tail:
        parts.append(f"at {tail}" if says_how_hard(tail) else f"for={quote(tail)}")
    for key, value in typed.options:
        parts.append(f"{key}={quote(' '.join(value))}")
    hint = Hint(verb, " ".join(parts), "If this is what you meant")
    return Refusal(refusal.kind, refusal.cause, hint)


def _sum_and_rest(text: str, traits: list[str]) -> tuple[str, str]:
    """Make a sum of the traits and signed numbers at the start, however they are joined."""
    total = ""
    while match := _TERM.match(text):
        sign, word = match.groups()
        if not _is_term(sign, word, traits):
            break
        total += (sign or "+") + word
        text = text[match.end() :]
    rest = text.lstrip(" /,@:#").removeprefix("for ")
    return total.removeprefix("+"), rest


def _is_term(sign: str, word: str, traits: list[str]) -> bool:
    """A number needs a sign, and a word needs three letters or more that fit just one trait."""
    if word.isdecimal():
        return bool(sign)
    return len(word) > 2 and len(fitting(word, traits)) == 1
