"""Taking the whispers out of a post's prose, and settling whom each is for."""

from collections.abc import Iterable
from itertools import groupby

from msgspec.structs import replace

from rollbook.core.names import exactly, fold, rejoined, tidy, unknown
from rollbook.core.refusal import Refusal
from rollbook.language.whisper_tags import Stretch, stretches_of
from rollbook.referee.character_lookup import CharacterLookup
from rollbook.referee.seat import OWNER, Seat
from rollbook.store.model import Audience, Part


class Addressing:
    """Works out the audiences of one author's whispers.

    A whisper is for the seats that its names meant when it was sent, whoever has those names or
    plays those characters later.
    """

    def __init__(self, author: Seat, seats: list[Seat], characters: CharacterLookup) -> None:
        self._author = author
        self._seats = seats
        self._characters = characters

    def parts_of(self, prose: str, before: Iterable[Part] = ()) -> tuple[Part, ...]:
        """The prose in parts, or none if it has no whisper. An unchanged tag keeps its audience."""
        stretches = stretches_of(prose)
        if not any(each.is_whisper for each in stretches):
            return ()
        settled = {part.tags[0]: part for part in before}
        return tuple(self._part(each, settled.get(each.tags[0])) for each in stretches)

    def _part(self, stretch: Stretch, earlier: Part | None) -> Part:
        if not stretch.is_whisper:
            return Part(stretch.text)
        if not stretch.text.strip():
            raise Refusal("malformed", f"Nothing is written after {stretch.tags[0]}.")
        if earlier:
            return replace(earlier, text=stretch.text, tags=stretch.tags)
        people = {
            seat.number: seat.person
            for name in self._names_in(stretch.names)
            for seat in self._seats_meant(name)
            if not seat.is_gm and seat.number != self._author.number
        }
        audience = Audience(seats=(self._author.number, *people))
        return Part(stretch.text, audience, tuple(people.values()), stretch.tags)

    def _names_in(self, listed: str) -> list[str]:
        names = rejoined([tidy(name) for name in listed.split(",")], self._is_a_name)
        unquoted = (name if self._is_a_name(name) else name.strip('"“” ') for name in names)
        return [name for name in unquoted if name]

    def _is_a_name(self, name: str) -> bool:
        return bool(name and (self._seat_of(name) or self._characters.exactly(name)))

    def _seat_of(self, person: str) -> Seat | None:
        by_person = {seat.person: seat for seat in self._seats}
        known = exactly(person, by_person)
        return by_person[known] if known else None

    def _seats_meant(self, name: str) -> list[Seat]:
        """Only a whole name will do, since a guess could tell the wrong person."""
        named = self._seat_of(name)
        character = self._characters.exactly(name)
        players = [seat for seat in self._seats if character in seat.plays]
        if named and players and named not in players:
            raise Refusal(
                "ambiguous",
                f"{named.person} is both a player and someone else's character. "
                "Whisper to that player's character, or to that character's player.",
            )
        if named:
            return [named]
        if character or fold(name) == fold(OWNER.person):
            return players
        known = [*(seat.person for seat in self._seats), *self._characters.names()]
        raise unknown(name, known, "A whisper is for a player or a character, and there is no")


def open_prose(prose: str, parts: tuple[Part, ...]) -> str:
    """What everyone may read of prose that has these parts."""
    open_texts = [part.text for part in parts if part.audience is None]
    return _closed_up(open_texts).strip() if parts else prose


def as_heard(parts: Iterable[Part]) -> tuple[Part, ...]:
    """These parts for a reader who did not write them, or none if no whisper is among them.

    Nothing shows where other whispers were, or which names the author typed.
    """
    heard = []
    for is_open, run in groupby(parts, lambda part: part.audience is None):
        if is_open:
            heard.append(Part(_closed_up([part.text for part in run])))
        else:
            heard += [replace(part, tags=("[private]", "[/private]")) for part in run]
    return tuple(heard) if any(part.audience for part in heard) else ()


def _closed_up(texts: list[str]) -> str:
    """Join what stood around some whispers, keeping the wider of the spaces on either side."""
    joined = ""
    for text in texts:
        before = joined[len(joined.rstrip()) :]
        after = text[: len(text) - len(text.lstrip())]
        space = max(before, after, key=lambda gap: (gap.count("\n"), len(gap)))
        joined = joined.rstrip() + space + text.lstrip()
    return joined
