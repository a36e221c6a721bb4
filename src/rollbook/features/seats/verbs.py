"""The verbs that give, change, end and list seats."""

from rollbook.core.command import Menu
from rollbook.core.slots import option, required, word
from rollbook.core.value_kinds import CHARACTERS, CHARACTERS_OR_NONE, SWITCH, Choice
from rollbook.language.verbs import PERSON, Arrangement, Query

ROLE = Choice("player", "gm", "spectator")
_NO_PLAYER = ("role=gm", "role=spectator")


class Invite(Arrangement, frozen=True):
    """Give someone a seat, and a link to it. Inviting them again replaces their link."""

    examples = (
        "invite Ana role=player plays=Kira",
        "invite Lurkers role=spectator",
        "invite Ben role=player plays=Tam link=no",
    )
    menu = Menu(
        "Invite someone", "Make a link", ("plays",), exclusive=_NO_PLAYER, excluded=("plays",)
    )
    person: str = word(PERSON, label="Their name")
    role: str = required(ROLE, "what they may do", start="player")
    plays: tuple[str, ...] = option(
        CHARACTERS, "a player's characters; left out, they keep theirs", default=()
    )
    link: bool = option(
        SWITCH, "no, for someone who plays on your forum", default=True, typed_only=True
    )

    def needs_server(self) -> bool:
        return self.link


class Reseat(Arrangement, frozen=True, tag="seat"):
    """Change someone's role or characters. Their link stays."""

    examples = ("seat Ana plays=Kira,Tam", "seat Ben role=gm")
    menu = Menu(
        "Change a seat", "Save", ("role", "plays"), exclusive=_NO_PLAYER, excluded=("plays",)
    )
    person: str = word(PERSON, label="Their name")
    role: str | None = option(ROLE, "what they may do")
    plays: tuple[str, ...] | None = option(
        CHARACTERS_OR_NONE, "all of a player's characters, or none"
    )


class Revoke(Arrangement, frozen=True):
    """End someone's seat."""

    examples = ("revoke Ana",)
    person: str = word(PERSON, label="Their name")


class ListSeats(Query, frozen=True, tag="seats"):
    """List who has a seat."""

    examples = ("seats",)
