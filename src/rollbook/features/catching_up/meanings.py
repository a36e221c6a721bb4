"""The command that an action line means, with its faces and its claims."""

import re
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from rollbook.core.command import Command, Rolling, renamed
from rollbook.core.names import fitting, quote, tidy
from rollbook.core.records import Character
from rollbook.core.refusal import Refusal
from rollbook.core.slots import Word, slots
from rollbook.core.traits import traits_meant
from rollbook.core.value_kinds import CHARACTER, SUM, lists_characters
from rollbook.features.catching_up.claims import without_claims
from rollbook.features.catching_up.model import Difference
from rollbook.features.catching_up.statements import ROLLED, Statements
from rollbook.language.words import require_readable
from rollbook.referee.session import Session

_UNFILLED = re.compile(r",? rolled \?(?:, \?)*\.?$", re.IGNORECASE)
_VERB = re.compile(r"([\w-]*):? ?(.*)")


class Meaning(NamedTuple):
    command: Command
    differs: tuple[Difference, ...]
    may_be_speech: bool
    guessed_sums: list[str]  # each without what would have counted twice


def meaning_of(player: Session, who: str, words: str) -> Meaning:
    """Read the words as their player, so that a refusal tells nothing that they may not know."""
    require_readable(words)
    if words.endswith(","):
        raise Refusal("malformed", "It seems to go on in another line.")
    words, faces = _without_faces(_UNFILLED.sub("", words))
    sheet = player.sheet(who)
    names = player.characters()
    surnames = _surnames(names, sheet)
    plain = player.book.action_lines.read(words, sheet, [*names, *surnames])
    is_a_sentence = words.endswith((".", "!", "?")) and not re.search(r"[\d=]", words)
    command = player.parse(_with_name(player, who, plain or words.rstrip(".!")))
    command, differs, guessed = _without_claims(_with_whole_names(command, surnames), sheet)
    if faces:
        if faces_of(command):
            raise Refusal("ambiguous", "It gives its faces twice.")
        command = with_faces(command, faces)
    return Meaning(
        command, differs, may_be_speech=plain is None and is_a_sentence, guessed_sums=guessed
    )


def command_of(session: Session, line: str) -> Command:
    """What an action line means, once the GM has rewritten it."""
    require_readable(line)
    statement = Statements(session).read(tidy(line))
    if statement is None:
        raise Refusal("malformed", "An action line is a name, a colon, and what they do.")
    if not statement.who:
        raise Refusal("unknown", statement.doubt)
    meaning = meaning_of(session, statement.who, statement.words)
    if meaning.guessed_sums:
        raise Refusal("ambiguous", "As it is written, a trait would count twice.")
    return meaning.command


def faces_of(command: Command | None) -> tuple[int, ...]:
    return command.dice if isinstance(command, Rolling) else ()


def with_faces(command: Command, faces: tuple[int, ...]) -> Command:
    if not isinstance(command, Rolling):
        raise Refusal("malformed", f"{command.verb()} takes no dice.")
    return replace(command, dice=faces)


def _without_faces(words: str) -> tuple[str, tuple[int, ...]]:
    faces: tuple[int, ...] = ()
    if rolled := ROLLED.search(words):
        faces = tuple(int(face) for face in re.findall(r"\d+", rolled[1]))
        words = words[: rolled.start()].rstrip(" ,.;(—–").removesuffix(" -")
    if re.search(r"\brolled\b", words, re.IGNORECASE):
        cause = 'The faces come last, as plain numbers after "rolled", with nothing added to them.'
        raise Refusal("malformed", cause)
    return words, faces


def _with_name(player: Session, who: str, line: str) -> str:
    """Put the character's name where the verb takes it."""
    found = _VERB.fullmatch(line)
    assert found is not None
    verb, rest = found.groups()
    kind = player.catalogue.find(verb)
    if kind.logged:
        for place, slot in enumerate(slots(kind)):
            takes_name = slot.spec.value is CHARACTER or lists_characters(slot.spec.value)
            if takes_name and isinstance(slot.spec, Word) and place == 0:
                return f"{verb} {quote(who)} {rest}"
            if takes_name and slot.field == "name":
                return f"{verb} {rest} {slot.key}={quote(who)}"
    raise Refusal("malformed", f"{kind.verb()} is not something that a character does.")


def _surnames(names: Collection[str], sheet: Character) -> dict[str, str]:
    """Each last word that only one name has, and that means nothing else, with that name."""
    owners = defaultdict(list)
    for name in names:
        owners[name.rpartition(" ")[2].casefold()].append(name)
    return {
        word: own[0]
        for word, own in owners.items()
        if len(own) == 1
        and word.isalpha()
        and not (fitting(word, names) or traits_meant(word, sheet))
    }


def _with_whole_names(command: Command, surnames: dict[str, str]) -> Command:
    def whole(typed: str) -> str:
        return surnames.get(typed.casefold(), typed)

    return renamed(command, whole, lambda several: tuple(map(whole, several)))


def _without_claims(
    command: Command, sheet: Character
) -> tuple[Command, tuple[Difference, ...], list[str]]:
    """The command without its claims, those that differ, and the sums that are a guess."""
    differs = []
    guessed = []
    sums = {}
    for slot in slots(type(command)):
        text = getattr(command, slot.field)
        if slot.spec.value is not SUM or not text:
            continue
        found = without_claims(text, sheet)
        sums[slot.field] = found.text
        differs += found.differs
        if found.is_a_guess:
            guessed.append(found.text)
    return replace(command, **sums), tuple(dict.fromkeys(differs)), guessed
