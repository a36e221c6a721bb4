"""Finding whom a post calls on with `@Name`."""

import re
from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from rollbook.core.names import fold
from rollbook.referee.seat import OWNER, PUBLIC, Seat
from rollbook.referee.seat_rows import SeatRows
from rollbook.referee.secrecy.audiences import is_among
from rollbook.referee.viewpoint import Viewpoint
from rollbook.store.model import Mention, Part, Post

# Someone else's words, and code, call on nobody.
_QUOTED = re.compile(
    r"^ {0,3}>[^\n]*|`[^`\n]*`|\[quote\b[^\]]{0,100}\](?:(?!\[/?quote).)*\[/quote\]",
    re.MULTILINE | re.IGNORECASE | re.DOTALL,
)
# These keep out addresses of mail and of web pages, and the starts of longer words.
_BEFORE = r"(?<![^\W_])(?<![/@\\])"
_AFTER = r"(?![^\W_]|[-._@][^\W_])"
_LONGEST_NAME = 200  # characters, with room to spare
_ANY_NAME = re.compile(rf"{_BEFORE}@([^\W\d_][^\W_]*+){_AFTER}")


def mentions_in(author: Viewpoint, post: Post) -> tuple[Mention, ...]:
    """The mentions in a post's prose. Those that it had before an edit keep their meaning."""
    if "@" not in post.written:
        return ()
    seats = author.store.rows(SeatRows).taken()
    meanings = _meanings(author, seats)
    for name in set(map(_as_written, post.mentions)):
        meanings[name] = [each for each in post.mentions if _as_written(each) == name]
    by_number = {seat.number: seat for seat in (OWNER, *seats)}
    scene = author.store.scenes.numbered(post.scene)
    found = []
    for part in _parts_to_search(post):
        for name in _names_in(part.text, list(meanings)):
            for meant in meanings[name]:
                seat = by_number.get(meant.seat)
                if seat is None or not _can_be_called(seat, author.seat):
                    continue
                if is_among(seat, scene.audience) and is_among(seat, part.audience):
                    found.append(meant.within(part))
    return tuple(dict.fromkeys(found))


def whom_it_told(author: Viewpoint, number: int) -> list[str]:
    """For a post's author alone, a sentence about each `@Name` in it.

    No reason is given for a name that told nobody, so a hidden one looks like an unknown one.
    """
    post = author.store.posts.post(number)
    if post.seat != author.seat.number:
        return []
    people = {seat.number: seat.person for seat in author.store.rows(SeatRows).ever()}
    people[OWNER.number] = "the GM"
    sentences = [f"@{each.name} told {people[each.seat]}." for each in post.mentions]
    for part in _parts_to_search(post):
        told = {_as_written(each) for each in post.mentions if each.audience == part.audience}
        text = _QUOTED.sub(" ", part.text)
        for found in _ANY_NAME.finditer(text):
            onward = text[found.start() : found.start() + _LONGEST_NAME]
            if not any(_starts_with_call(onward, name) for name in told):
                sentences.append(f"@{found[1]} told nobody.")
    return list(dict.fromkeys(sentences))


def _starts_with_call(text: str, name: str) -> bool:
    return re.match(f"@{re.escape(name)}{_AFTER}", fold(text)) is not None


def _parts_to_search(post: Post) -> list[Part]:
    """The open prose is read whole, since a quotation may go on past a whisper."""
    return [Part(post.prose), *(part for part in post.parts if part.audience)]


def _as_written(mention: Mention) -> str:
    return mention.short or fold(mention.name)


def _can_be_called(seat: Seat, author: Seat) -> bool:
    """Someone who does not post here could never answer."""
    is_the_author = seat.number == author.number or (seat == OWNER and author.is_gm)
    return not (is_the_author or seat.on_forum or seat.role == "spectator")


def _meanings(author: Viewpoint, seats: list[Seat]) -> dict[str, list[Mention]]:
    """The mentions that each name would make, by its folded form.

    Others see who is awaited, so a character counts only if everyone knows of them.
    """
    named = [(seat.person, seat) for seat in (OWNER, *seats)]
    characters = list(author.of(PUBLIC).secrecy.characters.names())
    for character in characters:
        players = [seat for seat in seats if character in seat.plays]
        named += [(character, seat) for seat in players or [OWNER]]
    latest_post, _ = author.store.posts.latest()
    latest_entry = author.store.log.length()
    meanings: dict[str, list[Mention]] = {}
    for name, seat in named:
        mention = Mention(name, seat.number, author.now, latest_post, latest_entry)
        meanings.setdefault(fold(name), []).append(mention)
    for word, character in _short_names(characters).items():
        whole = meanings[fold(character)]
        own = [replace(each, short=word) for each in whole if each.name == character]
        meanings.setdefault(word, own)
    return meanings


def _short_names(characters: list[str]) -> dict[str, str]:
    """Each first or last word that only one of these has, folded, with whose it is."""
    bearers = defaultdict[str, set[str]](set)
    for character in characters:
        words = fold(character).split()
        for word in (words[0], words[-1]):
            if word[0].isalpha() and word not in ("the", "a", "an"):
                bearers[word].add(character)
    return {word: names.pop() for word, names in bearers.items() if len(names) == 1}


def _names_in(text: str, names: list[str]) -> Iterator[str]:
    """Those of these folded names that follow an @. Of two that fit, the longer is meant."""
    folded = fold(_QUOTED.sub(" ", text))
    present = sorted((name for name in names if f"@{name}" in folded), key=len, reverse=True)
    if present:
        any_name = "|".join(map(re.escape, present))
        yield from dict.fromkeys(re.findall(f"{_BEFORE}@({any_name}){_AFTER}", folded))
