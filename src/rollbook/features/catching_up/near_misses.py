"""What a member may have meant by a name or a verb that is not quite right."""

import re
import unicodedata
from collections.abc import Collection, Iterable

from rollbook.core.names import look_of, resembling
from rollbook.core.slots import slots
from rollbook.core.value_kinds import Choice
from rollbook.referee.session import Session

_LIKENESS = 0.75  # one wrong letter in four
_SHORTEST = 3  # letters, of a word that can be shortened or misspelt
_LONGEST_SLIP = 200  # characters
_EVERYDAY = ("the", "and", "for", "per", "see", "war")  # too common to be short for a trait
_LETTERS = re.compile(r"[^\W\d_]+")


def unaccented(name: str) -> str:
    letters = unicodedata.normalize("NFD", look_of(name))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def misspelt(word: str, choices: Collection[str]) -> list[str]:
    """The choices that have the same letters as a word, or else nearly the same."""
    if len(word) < _SHORTEST:
        return []
    letters = sorted(word)
    jumbled = [choice for choice in choices if sorted(choice) == letters]
    return jumbled or resembling(word, choices, _LIKENESS)


class Vocabulary:
    """The words of a campaign's game, which tell a miswritten action from speech."""

    def __init__(self, session: Session) -> None:
        self._session = session
        lines = session.book.action_lines
        kinds = [kind for kind in session.verbs.values() if kind.logged and kind.is_personal()]
        self.verbs = {*lines.openers, *(kind.verb() for kind in kinds if not kind.gm_only)}
        texts = [*self.verbs, *session.characters(), *(words for _, words in lines.examples)]
        for kind in kinds:
            for slot in slots(kind):
                texts.append(slot.key)
                if isinstance(slot.spec.value, Choice):
                    texts += slot.spec.value.choices
        self._common = _words_in(texts)
        self._traits: dict[str, set[str]] = {}

    def verb_like(self, word: str) -> str:
        """The verb of which a word is another form or a misspelling, if there is one."""
        return self.verb_of(word) or next(iter(misspelt(word, sorted(self.verbs))), "")

    def verb_of(self, word: str) -> str:
        """The verb of which a word is a form, if there is one."""
        stem = re.sub(r"(?:s|ed|ing)$", "", word)
        return next((form for form in (word, stem, stem + "e") if form in self.verbs), "")

    def names_a_trait(self, word: str, who: str) -> bool:
        """Whether a word is one of a character's traits, or the start of one."""
        folded = unaccented(word)
        return folded not in _EVERYDAY and self._is_a_trait(folded, who)

    def has_all(self, words: str, who: str) -> bool:
        """Whether each word is the game's, or is short for one of this character's traits."""
        if len(words) > _LONGEST_SLIP:
            return False
        return all(self._is_a_trait(word, who) for word in _words_in([words]) - self._common)

    def _is_a_trait(self, word: str, who: str) -> bool:
        if who not in self._traits:
            is_known = bool(who) and not self._session.secrecy.hides(who)
            traits = self._session.sheet(who).traits if is_known else {}
            self._traits[who] = _words_in([*traits, *self._session.book.sheet.stats])
        return len(word) >= _SHORTEST and any(each.startswith(word) for each in self._traits[who])


def _words_in(texts: Iterable[str]) -> set[str]:
    return {word for text in texts for word in _LETTERS.findall(unaccented(text))}
