"""The rules that a campaign can begin with."""

from functools import cache
from importlib.resources import files

PLAIN = "plain"


@cache
def starters() -> dict[str, str]:
    """Each starter's text, by its name. The plain one has none: just sheets and free dice."""
    texts = {PLAIN: ""}
    folder = files("rollbook.books.own.starters")
    for file in sorted(folder.iterdir(), key=lambda file: file.name):
        if file.name.endswith(".toml"):
            texts[file.name.removesuffix(".toml")] = file.read_text("utf-8")
    return texts
