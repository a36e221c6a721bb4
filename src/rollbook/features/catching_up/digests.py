"""Digests of pasted text, which is all that is kept of it."""

import re
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from itertools import pairwise

from rollbook.core.names import MINUS_SIGNS

_DASHES = str.maketrans(dict.fromkeys(MINUS_SIGNS, "-"))
_SAMPLES = 12  # in a sketch
_SAMPLE_DIGITS = 3  # so few that a sample fits countless pairs of words
_PHRASE = 4  # words
_SHORTEST_SENTENCE = 3  # words; "she says" is in anyone's prose
_MOST_PHRASES = 40
_PHRASE_DIGITS = 8
_SENTENCE_BREAK = re.compile(r"[^\w\s,'’-]+")


def digest(*texts: str) -> str:
    return blake2b("\n".join(texts).encode(errors="replace"), digest_size=8).hexdigest()


def wording(text: str) -> str:
    """A digest that is the same whatever the case, spacing and punctuation."""
    if not text:
        return ""
    return digest(*re.findall(r"\w+|[-+?]", text.casefold().translate(_DASHES)))


def sketch(text: str) -> str:
    """A sample of the pairs of words in some prose, most of which a small edit leaves alone."""
    words = _words(text)
    pairs = sorted({digest(*pair) for pair in pairwise(["", *words])})
    return " ".join(pair[-_SAMPLE_DIGITS:] for pair in pairs[:_SAMPLES])


def are_alike(one: str, other: str) -> bool:
    """Whether two sketches have half of their samples in common."""
    samples = [set(one.split()), set(other.split())]
    shared = len(samples[0] & samples[1])
    return shared > 0 and 2 * shared >= max(map(len, samples))


def phrases(texts: Iterable[str]) -> str:
    """The first and last words of each sentence, of which a quotation keeps at least one."""
    found = []
    for text in texts:
        sentences = [_words(part) for part in _SENTENCE_BREAK.split(text)]
        long_enough = [words for words in sentences if len(words) >= _SHORTEST_SENTENCE]
        for words in long_enough or [_words(text)]:
            found.append(_phrase(words[:_PHRASE]))
            found.append(_phrase(words[-_PHRASE:]))
    return " ".join(list(dict.fromkeys(found))[:_MOST_PHRASES])


def runs_of_words(text: str) -> set[str]:
    """Every run of a text's words that could be one of the phrases of another text."""
    words = _words(text)
    runs = {_phrase(words)}
    for length in range(2, _PHRASE + 1):
        starts = range(len(words) - length + 1)
        runs.update(_phrase(words[start : start + length]) for start in starts)
    return runs


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _phrase(words: Sequence[str]) -> str:
    return digest(*words)[:_PHRASE_DIGITS]
