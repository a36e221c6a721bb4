"""Files as text."""

import re


def decode(content: bytes) -> str:
    """A file's text, read by its byte-order mark, or else as UTF-8, or else as Windows-1252."""
    # A fixed order, since detectors that weigh the text take some short UTF-8 for a code page.
    from logging import getLogger

    from bs4 import UnicodeDammit  # slow to import, and only files need it

    getLogger(UnicodeDammit.__module__).disabled = True  # it warns of an empty file
    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def split_lines(text: str) -> list[str]:
    """Split only at line ends that an editor shows, so that line numbers match its own."""
    return re.split(r"\r\n?|\n", text)
