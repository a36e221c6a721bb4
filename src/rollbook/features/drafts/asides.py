"""How role-players mark what they say out of character."""

import re

_BACK_IN_CHARACTER = r"[\[({][ ]*+(?:/[ ]*+ooc|b?ic)[ ]*+[\])}]+|\bb?ic[ ]*+:"
_ASIDE = re.compile(
    rf"""\s*+(?:
        # A label, such as "[OOC]" or "OOC:", covers its line, unless the writer ends it sooner.
        (?:[\[({{]++[ ]*+ooc[ :]*+[\])}}]++|ooc[ ]*+:)[^\n]*?(?:{_BACK_IN_CHARACTER}|$)
        # Brackets cover what is inside them, which may be other brackets or a smiley.
        | \({{2,}}+(?:(?!\(\().)*?\)\)+
        | \[++[ ]*+ooc\b(?:[^\[\]]|\[[^\[\]]*+\])*+\]+
        | \{{++[ ]*+ooc\b[^{{}}]*+\}}+
        | \([ ]*+ooc\b(?:[:;]-?[()](?=[^()\n]*\))|[^()]|\([^()]*+\))*+\)+
        # One that is never closed covers its line.
        | [\[({{]++[ ]*+ooc\b[^\n]*
    )[ .!?]*""",
    re.IGNORECASE | re.MULTILINE | re.DOTALL | re.VERBOSE,
)


def is_an_aside(prose: str) -> bool:
    """Whether nothing in it is in character."""
    prose = prose.strip()
    place = 0
    while aside := _ASIDE.match(prose, place):
        place = aside.end()
    return bool(prose) and place == len(prose)
