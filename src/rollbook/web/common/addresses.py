"""Whether a link to this site would open for someone who reads it on a forum."""

from ipaddress import ip_address
from urllib.parse import urlsplit

# The endings that are set aside for, or commonly taken by, one machine or one network.
_PRIVATE = {
    "localhost", "localdomain", "local", "internal", "intranet", "private", "lan", "home", "corp",
    "arpa", "test", "invalid", "example",
}  # fmt: skip


def is_public(url: str) -> bool:
    """Whether an address looks as if anyone could reach it. Nothing is looked up."""
    host = (urlsplit(url).hostname or "").rstrip(".")
    try:
        return ip_address(host).is_global
    except ValueError:
        name, _, ending = host.rpartition(".")
        return bool(name) and ending not in _PRIVATE and not ending.isdecimal()
