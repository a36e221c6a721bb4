"""Reading a line as a command."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rollbook.core.command import Command
from rollbook.core.doubtful_signs import Typed, require_clear_signs
from rollbook.core.hints import Hint
from rollbook.core.names import fold, tidy
from rollbook.core.refusal import Refusal
from rollbook.core.slots import Option, Pairs, Slot, Word, read_options, slots
from rollbook.core.value_kinds import CHARACTER, CHARACTERS
from rollbook.dice.verb import FreeRoll
from rollbook.language.catalogue import HELP, Catalogue
from rollbook.language.difficulty_phrases import SheetWords, with_phrases_as_options
from rollbook.language.help import usage
from rollbook.language.verbs import Odds
from rollbook.language.words import Token, Words, require_readable, split, with_comparisons

S = TypeVar("S", bound=Struct)
Given = list[tuple[str, list[str]]]  # the words for each key
Reader = Callable[[type[Command], Given, Given], Command]  # It is given words, then options.


def parse(line: str, catalogue: Catalogue, on_sheet: SheetWords = lambda name: ()) -> Command:
    """The command that a line gives. Names stay as typed, for the referee to look up."""
    return _command(split(line), catalogue, on_sheet, _read_typed)


def parse_stored(line: str, catalogue: Catalogue) -> Command:
    """The command in a line from the log, whose signs were settled when it was played."""
    return _command(split(line), catalogue, lambda name: (), _read)


def _command(words: Words, catalogue: Catalogue, on_sheet: SheetWords, read: Reader) -> Command:
    if not words.positional:
        raise Refusal("malformed", "A line starts with a verb.", HELP)
    verb, *rest = words.positional
    kind = catalogue.find(verb.text)
    if kind is Odds:
        if not rest or fold(rest[0].text) == Odds.verb():
            raise _misshapen(kind, "LINE is missing.")
        try:
            return Odds(_command(Words(rest, words.options), catalogue, on_sheet, read))
        except Refusal as refusal:
            raise _still_a_question(refusal, rest[0].text) from None
    words = with_comparisons(Words(rest, words.options), in_dice=kind is FreeRoll)
    if kind.habits:
        kind, words = with_phrases_as_options(kind, kind.habits, words, on_sheet)
    return read(kind, _words_by_key(kind, words.positional), words.options)


def _still_a_question(refusal: Refusal, verb: str) -> Refusal:
    """The refusal with `odds` before its hints, so that none turns a question into a roll."""
    hints = (
        Hint(Odds.verb(), hint.line, hint.why) if hint.verb.startswith(fold(verb)) else hint
        for hint in refusal.hints
    )
    return Refusal(refusal.kind, refusal.cause, *hints)


def _read(kind: type[Command], words: Given, options: Given) -> Command:
    values = read_options(_word_slots(kind), words, kind.verb())
    values |= read_options(_option_slots(kind), options, kind.verb())
    return _completed(kind, values)


def _read_typed(kind: type[Command], words: Given, options: Given) -> Command:
    """As `_read`, but a doubtful sign is refused. A word and an option may have the same key."""

    def with_words(mended: Typed, why: str) -> Hint:
        return _read(kind, _as_given(mended), options).hint(why)

    def with_options(mended: Typed, why: str) -> Hint:
        return _read(kind, words, _as_given(mended)).hint(why)

    require_clear_signs(_word_slots(kind), _texts(words), with_words)
    require_clear_signs(_option_slots(kind), _texts(options), with_options)
    command = _read(kind, words, options)
    command.require_clear_signs()
    return command


def _word_slots(kind: type[Command]) -> list[Slot]:
    return [slot for slot in slots(kind) if isinstance(slot.spec, Word)]


def _option_slots(kind: type[Command]) -> list[Slot]:
    return [slot for slot in slots(kind) if not isinstance(slot.spec, Word)]


def _texts(given: Given) -> Typed:
    return [(key, tidy(" ".join(words))) for key, words in given]


def _as_given(texts: Typed) -> Given:
    return [(key, [text]) for key, text in texts]


def assemble(kind: type[Command], fields: Mapping[str, str]) -> Command:
    """The command that a form's fields give. No field's text can reach into another's place."""
    for text in fields.values():
        require_readable(text)
    given = [(key, [text]) for key, text in fields.items() if tidy(text)]
    word_keys = {slot.key for slot in _word_slots(kind)}
    words = [(key, text) for key, text in given if key in word_keys]
    options = [(key, text) for key, text in given if key not in word_keys]
    command = _read_typed(kind, words, options)
    require_readable(str(command))
    return command


def _completed(kind: type[Command], values: dict[str, Any]) -> Command:
    """The command with these values. It is refused if a required one is missing."""
    for slot in slots(kind):
        if slot.required and slot.field not in values:
            word = "A choice" if slot.spec.value.choices else slot.spec.value.hint
            missing = word if isinstance(slot.spec, Word) else f"{slot.key}="
            raise _misshapen(kind, f"{missing} is missing.")
    return kind(**values)


def _words_by_key(kind: type[Command], tokens: list[Token]) -> Given:
    """Share a line's positional words out among the command's slots."""
    wanted = [(slot.key, slot.spec) for slot in slots(kind) if isinstance(slot.spec, Word)]
    if tokens and not wanted:
        raise _misshapen(kind, f'"{tokens[0].text}" is unexpected.')
    given = []
    for place, (key, spec) in enumerate(wanted, 1):
        following = wanted[place][1] if place < len(wanted) else None
        if following is None:
            mine = tokens
        elif following.after:
            mine, tokens = _split_at(following.after, tokens, kind)
        else:
            length = _list_length(tokens) if spec.value is CHARACTER else 1
            mine = tokens[:length]
            tokens = tokens[length:]
        if mine:
            given.append((key, [token.text for token in mine]))
    return given


def _list_length(tokens: list[Token]) -> int:
    """How many tokens a list of names takes. It runs on past a space that follows a comma."""
    length = 1
    for token in tokens:
        if token.quoted or not token.text.endswith(","):
            break
        length += 1
    return length


def _split_at(
    keyword: str, tokens: list[Token], kind: type[Command]
) -> tuple[list[Token], list[Token]]:
    """The tokens before a keyword such as "vs", and those after it."""
    for at, token in enumerate(tokens):
        if not token.quoted and fold(token.text).rstrip(".") == keyword:
            return tokens[:at], tokens[at + 1 :]
    raise _misshapen(kind, f'"{keyword}" is missing.')


def _misshapen(kind: type[Command], fault: str) -> Refusal:
    return Refusal("malformed", f"{fault} The line is: {usage(kind)}. As in: {kind.examples[0]}")


def revised(original: S, changes: Sequence[tuple[str, str]], owner: str) -> S:
    """A copy of a command or the house rules, with options changed as they were typed."""
    pairs = [slot for slot in slots(type(original)) if isinstance(slot.spec, Pairs)]
    offered = [slot for slot in slots(type(original)) if revisable(slot)]
    emptied = {fold(key) for key, text in changes if fold(text) in ("", "none")}
    cleared = {
        slot.key: slot for slot in offered if slot.key in emptied and slot.default in (None, (), "")
    }
    typed = [(key, [text]) for key, text in changes if fold(key) not in cleared]
    defaults = {slot.field: slot.default for slot in cleared.values()}
    values = read_options(offered + pairs, typed, owner)
    for slot in pairs:
        # A new pair takes the place of an old one with the same name.
        both = (*getattr(original, slot.field), *values.get(slot.field, ()))
        by_name = {fold(pair[0]): pair for pair in both}
        values[slot.field] = tuple(by_name.values())
    return replace(original, **values, **defaults)


def revisable(slot: Slot) -> bool:
    """Whether a slot may be changed afterwards. Whom a line is about may not, nor may its dice."""
    if isinstance(slot.spec, Word):
        return slot.field != "name" and slot.spec.value not in (CHARACTER, CHARACTERS)
    return isinstance(slot.spec, Option) and slot.field not in ("name", "also", "dice")
