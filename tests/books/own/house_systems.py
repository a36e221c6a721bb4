"""Real groups' house systems, and their worked examples.

Each file in `examples` goes with the rules of the same name in `systems`. An `[[example]]` has:

- `sheets`: stats and choices by character, and `now`: where their pools stand;
- `play`: a verb, its actor and its targets, with any `options` by character and its `dice`;
  or else `wins` (a winner and a loser), or `starts_turn`;
- what must follow: `outcomes` (the move's, then its follow-ups'), `roll`, the values `after`,
  the move's `cooldown`, and all who are `out`.

An `[[odds]]` gives the `chance` of some `outcomes`, or `of` a test of the sheets afterwards.
Its play may be made several `times`, or come after another that is played `first`.
"""

import tomllib
from functools import cache
from pathlib import Path

from rollbook.books.own.rules.loading import load_rules

HERE = Path(__file__).parent
SYSTEMS = {path.stem: path for path in sorted((HERE / "systems").glob("*.toml"))}


@cache
def system(name):
    return load_rules(SYSTEMS[name].read_bytes())


def examples(kind):
    """Each system's name with each of its entries of one kind: "example" or "odds"."""
    for name in SYSTEMS:
        text = (HERE / "examples" / f"{name}.toml").read_text("utf-8")
        for example in tomllib.loads(text)[kind]:
            yield name, example
