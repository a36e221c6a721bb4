"""Asking before Rollbook rolls for a character whose player rolls their own dice elsewhere."""

from collections.abc import Collection, Iterator
from contextlib import suppress

from rollbook.core.command import Rolling
from rollbook.core.refusal import Refusal, Unconfirmed
from rollbook.core.wording import listed
from rollbook.referee.playing import CommandSequence, Played
from rollbook.referee.trial_dice import varied_dice
from rollbook.store.database import Database


class FacesWanted(Unconfirmed):
    """It would be accepted with these characters' faces, or once the GM lets Rollbook roll."""

    names: tuple[str, ...] = ()


def require_faces(database: Database, sequence: CommandSequence, own_dice: Collection[str]) -> None:
    """Refuse if the commands would have Rollbook roll for any of these characters.

    They are tried on made-up dice, so that the question drops no real roll. It takes several
    trials, since only some outcomes may set off a die.
    """
    for dice in varied_dice():
        tried: list[Played] = []
        with database.rehearsal(), suppress(Refusal):  # playing it in earnest explains a refusal
            tried = sequence.play(dice).played
        _require_none_rolled(tried, own_dice)


def _require_none_rolled(tried: list[Played], own_dice: Collection[str]) -> None:
    names: list[str] = []
    hints = []
    for played in tried:
        wanted = [name for name in _rolled_for(played) if name in own_dice]
        names += wanted
        if played.command.actor in wanted:
            hints.append(played.command.hint("To enter the faces"))
    if not names:
        return
    names = list(dict.fromkeys(names))
    refusal = FacesWanted(
        "illegal",
        f"No faces were entered for {listed(names)}, so nothing was played. "
        "Enter those from the forum, or let Rollbook roll.",
        *hints,
    )
    refusal.names = tuple(names)
    raise refusal


def _rolled_for(played: Played) -> Iterator[str]:
    """Those for whom a command has Rollbook roll, at once or when the others have answered."""
    for die in played.entry.dice:
        if not (die.by_hand or die.kept):
            yield die.who
    command = played.command
    has_no_faces = isinstance(command, Rolling) and not command.dice
    if has_no_faces and played.entry.shared:
        yield from command.actors
