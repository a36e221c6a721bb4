"""A small set of a campaign's own rules, and short ways to change them."""

from pathlib import Path

from rollbook.features.own_rules.changing import present_rules, preview
from rollbook.features.own_rules.verbs import ChangeRules
from tests.support.helpers import Game

BRAWL = """title = "Brawl"  # ours

[stats]
Might = 1

[choices.Rank]
Novice = 0
Warden = 4

[pools.HP]
full = 10
out = 0

[pools.Luck]
full = 3

[moves.jab]
roll = "d20 + Might + Rank"
outcomes = [
  { name = "Hit", when = "roll >= 10", target_loses = { HP = 3 } },
  { name = "Miss" },
]
"""
WITHOUT_LUCK = BRAWL.replace("[pools.Luck]\nfull = 3\n", "")


def rules_file(text=BRAWL, name="ours.toml"):
    Path(name).write_text(text, "utf-8")
    return name


def brawl(*lines, path=None):
    """Ana and Bo under those rules, which are entry 1. The first of the lines is entry 4."""
    game = Game(rules_file(), path)
    game.run("add Ana Might=2 Rank=Warden", "add Bo", *lines)
    return game


def change(session, text, **renames):
    """Change the rules as an editor does, accepting the preview."""
    shown = preview(session, text, renames)
    return session.submit(ChangeRules(text, present_rules(session).version, renames, shown.digest))
