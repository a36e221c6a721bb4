"""Something to try: at the table, and with `rollbook demo`."""

from rollbook.kit import Sample

SAMPLE = Sample(
    "The Stolen Letter (sample)",
    "A theft from a Hawkwood manor.",
    [
        (
            "",
            "",
            [
                'add Sofia Dexterity=6 Presence=5 Charm=6 Sneak=5 "Cultures (Hawkwood)"=5'
                " blessings=Seductive curses=Short",
                "add Steward Wits=5 Observe=5 Etiquette=7 blessings=Keen-eared",
            ],
        ),
        (
            "Sofia",
            "Sofia praises the doorman's livery in the *old* Delphian manner, and waits.",
            ['check Sofia presence+charm vs=moderate plus=Cultures for="get inside"'],
        ),
        (
            "Sofia",
            "Midnight. The study is twelve steps down the hall, and one of the boards creaks.",
            ["contest Sofia dex+sneak against=Steward plus=Darkness tie=defender"],
        ),
    ],
)

DEMO = """
# Star Crusade: a letter is stolen from a Hawkwood manor.
new "The Stolen Letter" rules=crusade
add Sofia dexterity=6 presence=5 strength=4 charm=6 sneak=5 athletics=5 "Cultures (Hawkwood)"=5 blessings=Seductive curses=Short
add Steward wits=5 observe=5 blessings=Keen-eared

check Sofia presence+charm vs=moderate plus=Cultures,Seductive for="flatter the doorman"

# A contest is rolled when the other side answers it.
contest Sofia dex+sneak against=Steward plus=Darkness,Short tie=defender for="slip into the study"
resist Steward wits+observe plus=Keen-eared

check Sofia str+athletics minus=Short for="leap to the stable roof"

# The GM forgot the wet tiles: the same die, judged again.
amend using=str+athletics-2
log
"""
