"""Finding whom a post calls on with `@Name`."""

import re
from collections.abc import Iterator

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


def mentions_in(author: Viewpoint, post: Post) -> tuple[Mention, ...]:
    """The mentions in a post's prose. Those that it had before an edit keep their meaning."""
    if "@" not in post.written:
        return ()
    seats = author.store.rows(SeatRows).taken()
    meanings = _meanings(author, seats)
    for name in {mention.name for mention in post.mentions}:
        meanings[fold(name)] = [each for each in post.mentions if each.name == name]
    by_number = {seat.number: seat for seat in (OWNER, *seats)}
    scene = author.store.scenes.numbered(post.scene)
    found = []
    whispers = [part for part in post.parts if part.audience]
    # The open prose is read whole, since a quotation may go on past a whisper.
    for part in (Part(post.prose), *whispers):
        for name in _names_in(part.text, list(meanings)):
            for meant in meanings[name]:
                seat = by_number.get(meant.seat)
                if seat is None or not _can_be_called(seat, author.seat):
                    continue
                if is_among(seat, scene.audience) and is_among(seat, part.audience):
                    found.append(meant.within(part))
    return tuple(dict.fromkeys(found))


def _can_be_called(seat: Seat, author: Seat) -> bool:
    """Someone who does not post here could never answer."""
    is_the_author = seat.number == author.number or (seat == OWNER and author.is_gm)
    return not (is_the_author or seat.on_forum or seat.role == "spectator")


def _meanings(author: Viewpoint, seats: list[Seat]) -> dict[str, list[Mention]]:
    """The mentions that each name would make, by its folded form.

    Others see who is awaited, so a character counts only if everyone knows of them.
    """
    named = [(seat.person, seat) for seat in (OWNER, *seats)]
    for character in author.of(PUBLIC).secrecy.characters.names():
        players = [seat for seat in seats if character in seat.plays]
        named += [(character, seat) for seat in players or [OWNER]]
    latest_post, _ = author.store.posts.latest()
    latest_entry = author.store.log.length()
    meanings: dict[str, list[Mention]] = {}
    for name, seat in named:
        mention = Mention(name, seat.number, author.now, latest_post, latest_entry)
        meanings.setdefault(fold(name), []).append(mention)
    return meanings


def _names_in(text: str, names: list[str]) -> Iterator[str]:
    """Those of these folded names that follow an @. Of two that fit, the longer is meant."""
    folded = fold(_QUOTED.sub(" ", text))
    present = sorted((name for name in names if f"@{name}" in folded), key=len, reverse=True)
    if present:
        any_name = "|".join(map(re.escape, present))
        yield from dict.fromkeys(re.findall(f"{_BEFORE}@({any_name}){_AFTER}", folded))
