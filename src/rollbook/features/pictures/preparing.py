"""Turning a file from anyone into a picture that is fit to keep."""

import sys

from rollbook.features.pictures import jpeg
from rollbook.features.pictures.limits import PICTURE_SIDE, PORTRAIT_SIDE, require_likely_picture
from rollbook.referee.jobs import Job
from rollbook.referee.session import Session

# Pillow has no wheel for Pyodide. There the page shrinks a picture on a canvas before sending it.
HAS_PILLOW = sys.platform != "emscripten"


def preparing_job(session: Session, content: bytes, *, is_portrait: bool) -> Job[bytes]:
    """It is bulky, so a server decodes one picture at a time, in a process that then ends."""
    require_likely_picture(content)
    return session.job(_prepared, content, is_portrait, bulky=True)


def _prepared(_: Session, content: bytes, is_portrait: bool) -> bytes:
    if HAS_PILLOW:
        from rollbook.features.pictures.decoding import shrunk

        content = shrunk(content, is_portrait=is_portrait)
    return jpeg.bare(content, PORTRAIT_SIDE if is_portrait else PICTURE_SIDE)


def checked_again(content: bytes) -> bytes:
    """A picture from an export. It is not encoded anew, which would blur it at every restore."""
    content = jpeg.bare(content)
    if HAS_PILLOW:
        from rollbook.features.pictures.decoding import decoded

        decoded(content, PORTRAIT_SIDE)
    return content
