"""Prints docs/commands.md from the commands themselves. Run it with `make docs`."""

from rollbook.books import open_book
from rollbook.features.registry import FEATURES
from rollbook.language.help import options, purpose, spelt, usage

BOOKS = ("crusade", "force")  # whatever else is installed


def section(kind):
    yield f"### `{usage(kind)}`\n\n{purpose(kind)}\n"
    rows = [o for o in options(kind) if o.key not in ("for", "secret", "dice")]
    if rows:
        yield "| option | meaning |\n|---|---|"
        yield from (
            f"| `{spelt(row).replace('|', chr(92) + '|')}` | {row.spec.help} |" for row in rows
        )
        yield ""
    yield "\n".join(f"    {example}" for example in kind.examples) + "\n"


def reference():
    yield "# Commands\n"
    yield "`make docs` writes this page from the code; `help VERB` shows the same. How lines are"
    yield "typed, and the options that every roll takes, are in [the language](language.md).\n"
    books = {open_book(id).title: open_book(id).handlers for id in BOOKS}
    for title, kinds in ({"Every book": FEATURES.catalogue(None).general} | books).items():
        yield f"## {title}\n"
        for kind in kinds:
            yield from section(kind)


if __name__ == "__main__":
    print("\n".join(reference()).rstrip())
