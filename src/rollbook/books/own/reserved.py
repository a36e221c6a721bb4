"""The names that no move may have, in any rules.

Stored and restored rules are held to this list, so it must never grow once it is released. A verb
that comes later is refused only as the name of a new move, when a GM changes the rules.
"""

_OF_EVERY_BOOK = """amend approve away backup campaigns catch-up characters condition decline
    dice-line export feed forum-guide forum-reply gain help history import invite load-rules log
    luck new note odds rename requests restore retire revoke roll roster rule rulebook rules
    save-rules scene scenes seat seats show spend status supply table tasks undo use verify"""
_OF_THIS_BOOK = """add adjust advise balance call fight join leave pass refill respond set sheet
    stop task"""
_OF_THE_BOTS = "rb sit"
_OF_THE_TERMINAL = "demo discord go-back host-link mush play prompt serve"

RESERVED_VERBS = frozenset(
    f"{_OF_EVERY_BOOK} {_OF_THIS_BOOK} {_OF_THE_BOTS} {_OF_THE_TERMINAL}".split()
)
