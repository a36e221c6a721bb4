"""How large a picture may be, and the checks that need no decoding."""

import re

from rollbook.core.names import tidy
from rollbook.core.refusal import Refusal
from rollbook.render.prose_tags import LONGEST_DESCRIPTION

# Of a file that is sent. The pixels set the memory that decoding it takes: under 200 MB.
LARGEST_FILE = 10_000_000  # bytes
MOST_PIXELS = 9_000_000
MOST_PIXELS_IN_ONE_SCAN = 25_000_000  # of a JPEG, which is then shrunk as it is decoded
LONGEST_SIDE = 12_000  # pixels

# Of what is kept.
LARGEST_KEPT = 1_000_000  # bytes
PICTURE_SIDE = 1_600  # pixels
PORTRAIT_SIDE = 256  # pixels

MOST_UNPOSTED = 20  # for one seat

LIMITS = (
    f"A picture is a JPEG, PNG, WebP or GIF of at most {LARGEST_FILE // 10**6} MB, "
    f"{MOST_PIXELS // 10**6} million pixels, and {LONGEST_SIDE:,} pixels a side. "
    f"A camera's JPEG, which is not progressive, can have {MOST_PIXELS_IN_ONE_SCAN // 10**6} "
    "million pixels."
)
_SIGNATURE = re.compile(rb"\xff\xd8\xff|\x89PNG\r\n\x1a\n|GIF8[79]a|RIFF....WEBP", re.DOTALL)


def too_large() -> Refusal:
    return Refusal("limit", f"That picture is too large. {LIMITS}")


def damaged() -> Refusal:
    return Refusal("damaged", "That picture is damaged or cut short.")


def require_likely_picture(content: bytes) -> None:
    if len(content) > LARGEST_FILE:
        raise too_large()
    if not _SIGNATURE.match(content):
        raise Refusal("malformed", f"That file is no picture that Rollbook takes. {LIMITS}")


def checked_description(typed: str) -> str:
    """A picture's alt text. It goes between tags, so it can hold none of its own."""
    description = tidy(typed).translate(str.maketrans("[]", "()"))
    if not description:
        raise Refusal("malformed", "Describe the picture, for those who cannot see it.")
    if len(description) > LONGEST_DESCRIPTION:
        raise Refusal("limit", f"A description has at most {LONGEST_DESCRIPTION} characters.")
    return description
