"""Learning a guild's template from what people take.

A heading alone teaches nothing, since a wish list or a pack may hold anything. A block is learned
only whole: its heading and every line of it that has a number, all of which someone took.
"""

from collections import Counter
from itertools import takewhile

from msgspec.structs import replace

from rollbook.core.names import fold
from rollbook.features.importing.known_labels import Known
from rollbook.features.importing.readings import Candidate, Field
from rollbook.features.importing.values import digest

_NUMBERED = ("trait", "key", "supply")


def blocks_taken(candidate: Candidate) -> list[str]:
    """The shape of each block in which someone took all that was offered."""
    shapes = []
    for block in _blocks(candidate):
        is_settled = not any(field.offer for field in block)
        if is_settled and any(field.corrected for field in block):
            shapes.append(_shape(block))
    return shapes


def with_known_blocks(candidate: Candidate, known: Known) -> Candidate:
    """With the offers made sure in each block that differs from a learned one only in numbers."""
    given = Counter((field.offer or field.meaning).subject for field in candidate.fields)
    gear = _gear(candidate, known)
    sure = {}
    for block in _blocks(candidate):
        if _shape(block) not in known.blocks:
            continue
        for field in block:
            offer = field.offer
            if offer is None or given[offer.subject] > 1 or not known(offer.label).target:
                continue
            if offer.kind == "supply" or field.id not in gear:
                sure[field.id] = replace(field, meaning=offer, offer=None)
    return Candidate(tuple(sure.get(field.id, field) for field in candidate.fields))


def _gear(candidate: Candidate, known: Known) -> set[int]:
    """The fields from a heading such as Gear on. One robe's numbers tell nothing of the next."""
    for at, field in enumerate(candidate.fields):
        if known(field.block).is_gear or known(field.text.partition(":")[0]).is_gear:
            return {each.id for each in candidate.fields[at:]}
    return set()


def _blocks(candidate: Candidate) -> list[list[Field]]:
    """The numbers under each heading, down to where another character may start."""
    blocks: dict[str, list[Field]] = {}
    for field in takewhile(lambda field: not (field.starts and field.offer), candidate.fields):
        is_numbered = (field.offer or field.meaning).kind in _NUMBERED
        if is_numbered and field.block and not field.column:
            blocks.setdefault(field.block, []).append(field)
    return list(blocks.values())


def _shape(block: list[Field]) -> str:
    texts = [block[0].block, *(field.text for field in block)]
    return digest("\n".join("".join(filter(str.isalpha, fold(text))) for text in texts))
