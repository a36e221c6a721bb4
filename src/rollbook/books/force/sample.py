"""Something to try: at the table, and with `rollbook demo`."""

from rollbook.kit import Sample

SAMPLE = Sample(
    "The Ruins of Ossus (sample)",
    "A duel in a ruined library.",
    [
        (
            "",
            "",
            [
                "add Kira str=3 dex=2 will=4 Ataru=5 Soresu=4 attunement=10 light=60 dark=20"
                " attack=str+ataru defense=str",
                "add Vorn str=4 dex=1 will=2 Juyo=3 attunement=8 light=5 dark=150"
                " attack=str+juyo defense=str auto=yes",
            ],
        ),
        (
            "Kira",
            "The library door has lain across the stair for a thousand years. Kira sets her "
            "shoulder under it and *pushes*.",
            ['check Kira str dc=8 for="heave the door aside"'],
        ),
        (
            "",
            "Dust sifts down through the dark. Somewhere among the shelves, a red blade "
            "wakes.\n\n“You came alone,” says Vorn. “**Good.**”",
            ["fight Kira vs Vorn"],
        ),
    ],
)

DEMO = """
# Force d20: a duel in a ruined library. Both are hardy enough to last two rounds on any dice.
new "The Ruins of Ossus" rules=force
add Kira str=3 will=4 Ataru=5 Soresu=4 stamina=20 attunement=10 light=60 dark=20
add Vorn str=4 will=2 Juyo=3 stamina=20 attunement=8 light=5 dark=150 attack=str+juyo defense=str auto=yes

check Kira str dc=9 lifting=yes for="heave the fallen door aside"
power Kira Sense cost=3 for="feel for a presence"

# Vorn is on auto, so each round is rolled as soon as Kira has declared.
fight Kira vs Vorn
declare Kira attack=str+ataru defense=str deal=stamina for="a leaping cut"
declare Kira defense=str+soresu give-up=attack for="fall back and breathe"
leave Vorn

# A victor must face the dark side.
tempt Kira choose=light for="Vorn's back is turned"

adjust Kira health=-1
heal Kira bacta for="a burn that she had not noticed"
meditate Kira
sheet Kira
"""
