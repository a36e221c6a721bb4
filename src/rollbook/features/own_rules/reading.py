"""Reading a rules file that is named on the terminal."""

from rollbook.books.own.rules.limits import LONGEST_FILE
from rollbook.core.refusal import Refusal
from rollbook.language.decoding import decode
from rollbook.store import files

LARGEST_FILE = 4 * LONGEST_FILE  # bytes, since a character can take four


def read_rules_file(name: str) -> str:
    with files.reading(name) as file:
        content = file.read(LARGEST_FILE + 1)
    if len(content) > LARGEST_FILE:
        raise Refusal("limit", f"{name} is over {LARGEST_FILE:,} bytes, the most for rules.")
    text = decode(content)
    if not text.strip():
        raise Refusal("file", f"{name} is empty.")
    return text
