"""Digests of pasted text, which is all that is kept of it."""

import re
from hashlib import blake2b
from itertools import pairwise

from rollbook.core.names import MINUS_SIGNS

_DASHES = str.maketrans(dict.fromkeys(MINUS_SIGNS, "-"))
_SAMPLES = 12  # in a sketch
_SAMPLE_DIGITS = 3  # so few that a sample fits countless pairs of words


def digest(*texts: str) -> str:
    return blake2b("\n".join(texts).encode(errors="replace"), digest_size=8).hexdigest()


def wording(text: str) -> str:
    """A digest that is the same whatever the case, spacing and punctuation."""
    if not text:
        return ""
    return digest(*re.findall(r"\w+|[-+?]", text.casefold().translate(_DASHES)))


def sketch(text: str) -> str:
    """A sample of the pairs of words in some prose, most of which a small edit leaves alone."""
    words = re.findall(r"\w+", text.casefold())
    pairs = sorted({digest(*pair) for pair in pairwise(["", *words])})
    return " ".join(pair[-_SAMPLE_DIGITS:] for pair in pairs[:_SAMPLES])


def are_alike(one: str, other: str) -> bool:
    """Whether two sketches have half of their samples in common."""
    samples = [set(one.split()), set(other.split())]
    shared = len(samples[0] & samples[1])
    return shared > 0 and 2 * shared >= max(map(len, samples))
