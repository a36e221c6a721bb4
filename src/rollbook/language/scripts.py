"""Scene files, which hold one command on each line."""

from typing import IO

from rollbook.books import open_book
from rollbook.core.refusal import Refusal
from rollbook.language.decoding import decode, split_lines

LARGEST_SCENE = 5_000_000  # bytes


def scene_lines(file: IO[bytes], name: str) -> list[tuple[int, str]]:
    """The file's numbered commands. It is read whole first, to hold it to its limit."""
    content = file.read(LARGEST_SCENE + 1)
    if len(content) > LARGEST_SCENE:
        raise Refusal("limit", f"{name} is over 5 MB, the most for a scene file. Split it.")
    return commands_in(decode(content))


def demo_lines(id: str) -> list[tuple[int, str]]:
    """The numbered commands of a book's demo, or else those of its sample campaign."""
    book = open_book(id)
    if book.demo:
        return commands_in(book.demo)
    script = [f"new Demo rules={id}"]
    if book.sample:
        for *_, lines in book.sample.posts:
            script += lines
    return commands_in("\n".join(script))


def commands_in(text: str) -> list[tuple[int, str]]:
    """Each command with its line number, without blank lines and comments."""
    lines = (line.strip() for line in split_lines(text.replace("\ufeff", "")))
    return [(n, line) for n, line in enumerate(lines, 1) if line and not line.startswith("#")]
