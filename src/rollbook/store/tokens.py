"""The secret tokens in links."""

from hashlib import sha256
from secrets import token_urlsafe


def digest(token: str) -> str:
    """What is stored in place of a token. Tokens are 192 random bits, so a fast hash is enough."""
    return sha256(token.encode(errors="replace")).hexdigest()


def new_token() -> str:
    return "r" + token_urlsafe(24)  # the letter keeps it from looking like a flag
