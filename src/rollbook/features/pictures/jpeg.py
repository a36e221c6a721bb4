"""The one form in which pictures are kept: a small JPEG with nothing in it but its pixels.

This reads only the file's outline. It is written here because a browser alone has no Pillow.
"""

import re
from collections.abc import Iterator

from rollbook.core.refusal import Refusal
from rollbook.features.pictures.limits import LARGEST_KEPT, PICTURE_SIDE, damaged

START = b"\xff\xd8"
MOST_SEGMENTS = 1_000
MOST_SCANS = 40  # a decoder goes over every pixel for each, and a camera writes about ten

_END = b"\xff\xd9"
_JFIF = b"\xff\xe0\x00\x10JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00"
_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")  # the others occur within a scan
_FRAMES = (0xC0, 0xC2)  # baseline and progressive
_SEQUENTIAL = (0xC0, 0xC1)  # the frames that are not progressive
_SCAN = 0xDA
_TABLES = (0xC4, 0xDB, 0xDD)


def segments_of(content: bytes) -> list[bytes]:
    """Each starts with its marker, and a scan includes its data. What follows the end is left."""
    segments = list(_segments(content))
    if not 0 < sum(segment[1] == _SCAN for segment in segments) <= MOST_SCANS:
        raise damaged()
    return segments


def is_one_scan(content: bytes) -> bool:
    """Whether a decoder can shrink it row by row. It holds any other JPEG whole."""
    segments = segments_of(content)
    colours_of_frames = [each[9:10] for each in segments if each[1] in _SEQUENTIAL]
    colours_of_scans = [each[4:5] for each in segments if each[1] == _SCAN]
    return len(colours_of_scans) == 1 and colours_of_scans == colours_of_frames


def _segments(content: bytes) -> Iterator[bytes]:
    start = _next_marker(content, len(START))
    for _ in range(MOST_SEGMENTS):
        if content.startswith(_END, start):
            return
        end = start + 2 + int.from_bytes(content[start + 2 : start + 4])
        following = _next_marker(content, end)
        is_scan = content[start + 1] == _SCAN
        yield content[start : following if is_scan else end]
        start = following
    raise damaged()


def _next_marker(content: bytes, start: int) -> int:
    found = _MARKER.search(content, start)
    if found is None:
        raise damaged()
    return found.start()


def bare(content: bytes, side: int = PICTURE_SIDE) -> bytes:
    """A JPEG without its metadata. It is refused unless it is small enough to keep."""
    unfit = Refusal(
        "limit",
        f"That is not a JPEG of at most {side:,} pixels a side and {LARGEST_KEPT // 10**6} MB.",
    )
    if not content.startswith(START) or len(content) > LARGEST_KEPT:
        raise unfit
    kept = [each for each in segments_of(content) if each[1] in (*_FRAMES, *_TABLES, _SCAN)]
    frames = [each for each in kept if each[1] in _FRAMES]
    if len(frames) != 1:
        raise damaged()
    height = int.from_bytes(frames[0][5:7])
    width = int.from_bytes(frames[0][7:9])
    if not (0 < height <= side and 0 < width <= side):
        raise unfit
    return b"".join([START, _JFIF, *kept, _END])
