"""What an import offers, as ticks: one for each offer, and one for each block or column."""

from collections import Counter

from msgspec import Struct

from rollbook.features.importing.phrases import says_more, worded
from rollbook.features.importing.readings import Candidate, Field, Meaning
from rollbook.features.importing.taking_offers import alike_doubts, readings_of
from rollbook.web.importing.import_corrections import Answers, field_key, key_of, options_for

_MOST_SINGLE_TICKS = 200  # past which one tick takes a label on every sheet
_MOST_LABELS = 60  # in a block of such ticks, past which the rest share one
_MOST_DOUBTS = 12  # past which they are only among the corrections


class Offer(Struct, frozen=True):
    whose: str
    field: Field
    meaning: Meaning
    clashes: bool  # with another value on its sheet, so only a tick of its own takes it

    @property
    def text(self) -> str:
        return self.field.text if says_more(self.field) else worded(self.meaning)


class Tick(Struct, frozen=True):
    key: str
    offer: Offer  # the first of those that it takes
    count: int
    is_ticked: bool
    is_the_rest: bool = False


class Block(Struct, frozen=True):
    key: str
    title: str
    ticks: list[Tick]
    is_column: bool = False


class Doubt(Struct, frozen=True):
    """A line that can be read in several ways, of which one tap picks one."""

    key: str
    field: Field
    options: dict[str, Meaning]  # by each radio button's value
    picked: str


class Pick(Struct, frozen=True):
    """Lines that have as many numbers each, where one tap picks the same one on them all."""

    key: str
    first: Field
    count: int
    options: dict[str, str]  # how the first lines would read, by each radio button's value
    picked: str


class Offers:
    """The ticks for some sheets. `taken` has what they make of each field, by its id."""

    def __init__(self, candidates: list[Candidate], answers: Answers) -> None:
        self._answers = answers
        self._keys = Counter[str]()
        self.taken: dict[int, Meaning] = {}
        offers = [offer for candidate in candidates for offer in _offers(candidate)]
        if len(offers) <= _MOST_SINGLE_TICKS:
            self.blocks = self._single_ticks(offers, is_one_sheet=len(candidates) == 1)
        else:
            self.blocks = self._ticks_by_label([offer for offer in offers if not offer.clashes])
        self.picks = [self._pick(group) for group in alike_doubts(candidates)[:_MOST_DOUBTS]]
        doubted = [f for each in candidates for f in each.fields if f.doubt and not f.offer]
        self.doubts = [self._doubt(field) for field in doubted[:_MOST_DOUBTS]]
        self.more_doubts = len(doubted) - len(self.doubts)

    def _single_ticks(self, offers: list[Offer], *, is_one_sheet: bool) -> list[Block]:
        by_title: dict[str, list[Offer]] = {}
        for offer in offers:
            title = offer.field.column or offer.field.block
            if not offer.field.column and not is_one_sheet:
                title = ": ".join(filter(None, (offer.whose, title)))
            by_title.setdefault(title, []).append(offer)
        blocks = []
        for title, within in by_title.items():
            first = within[0].field
            key = self._unique(key_of("block", first.place, first.column))
            ticks = [self._tick(self._own_key(each.field), [each], key) for each in within]
            blocks.append(Block(key, title, ticks, bool(first.column)))
        return blocks

    def _ticks_by_label(self, offers: list[Offer]) -> list[Block]:
        by_column: dict[str, dict[tuple[str, str], list[Offer]]] = {}
        for offer in offers:
            by_label = by_column.setdefault(offer.field.column, {})
            by_label.setdefault(offer.meaning.subject, []).append(offer)
        blocks = []
        for column, by_label in by_column.items():
            key = key_of("block", column)
            groups = list(by_label.items())
            ticks = [
                self._tick(key_of("label", column, subject), alike, key)
                for subject, alike in groups[:_MOST_LABELS]
            ]
            if rest := [offer for _, alike in groups[_MOST_LABELS:] for offer in alike]:
                ticks.append(self._tick(key_of("rest", column), rest, key, is_the_rest=True))
            blocks.append(Block(key, column, ticks))
        return blocks

    def _tick(self, key: str, offers: list[Offer], block: str, is_the_rest: bool = False) -> Tick:
        by_block = block in self._answers and not offers[0].clashes
        is_ticked = key in self._answers or by_block
        if is_ticked:
            self.taken |= {offer.field.id: offer.meaning for offer in offers}
        return Tick(key, offers[0], len(offers), is_ticked, is_the_rest)

    def _pick(self, group: list[Field]) -> Pick:
        """A line's own answer, which is read after this, overrules it."""
        key = self._unique(f"{field_key(group[0])}.pick")
        picked = self._answers.get(key, "")
        options = {}
        for position, meanings in enumerate(zip(*map(readings_of, group), strict=True), 1):
            options[str(position)] = ", ".join(map(str, meanings[:3]))
            if picked == str(position):
                self.taken |= {f.id: meaning for f, meaning in zip(group, meanings, strict=True)}
        return Pick(key, group[0], len(group), options, picked if picked in options else "")

    def _doubt(self, field: Field) -> Doubt:
        key = self._own_key(field)
        options = options_for(field, (other for other in field.others if other.kind != "name"))
        picked = self._answers.get(key, "")
        if picked not in options:
            return Doubt(key, field, options, "")
        self.taken[field.id] = options[picked]
        return Doubt(key, field, options, picked)

    def _own_key(self, field: Field) -> str:
        return self._unique(f"{field_key(field)}.take")

    def _unique(self, key: str) -> str:
        self._keys[key] += 1
        return f"{key}.{self._keys[key]}"


def _offers(candidate: Candidate) -> list[Offer]:
    """All but names, which decide whose sheet it is and so are settled first."""
    offered = [(f, f.offer) for f in candidate.fields if f.offer and f.offer.kind != "name"]
    if not offered:
        return []
    with_all = candidate.taking((), lambda field: not field.is_title)
    clashing = {field.id for field in with_all.fields if field.offer}
    whose = candidate.name or candidate.place
    return [Offer(whose, field, meaning, field.id in clashing) for field, meaning in offered]
