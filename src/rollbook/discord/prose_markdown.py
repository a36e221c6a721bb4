"""A post's prose for Discord. Every line is quoted, and no result ever is."""

from rollbook.render.layout import packed
from rollbook.render.markdown import opened
from rollbook.render.prose import GAP, as_markdown, lines


def quoted(prose: str, longest: int) -> list[str]:
    """Give the prose as quoted lines of Markdown, breaking any that is too long."""
    quotes = []
    for line in lines(prose):
        pieces = as_markdown(line) or [""]
        for text in packed(pieces, "", longest - 3):
            quotes.append(f"> {opened(text.strip()) or GAP}")
    return quotes
