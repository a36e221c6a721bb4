"""Someone's account on a chat platform."""

from msgspec import Struct


class Account(Struct, frozen=True):
    id: str  # starts with its platform, as in "discord 1234"
    person: str  # the name for a new seat
