"""Random play with secrets in it. One story is told twice, and only its secrets differ."""

import random
from pathlib import Path

from rollbook.store.campaigns import FIRST_SCENE
from tests.support import random_play
from tests.support.helpers import OWN

CHECKS = {"force": "str dc={dc}", "crusade": "dex"}


class Secrets:
    """What one telling keeps from Ana, who plays Kira. Wraith is hidden, but acts in the open."""

    def __init__(self, book, telling):
        self.book, self.first, self.rng = book, telling == 0, random.Random(telling)
        self.word, self.n = [("Azure", 2), ("Bronze", 5)][telling]
        self.stranger = f"Shade {self.word}"  # hidden, and never met

    def cast(self):
        word, n = self.word, self.n
        own = f"blessings=B{word}"
        if self.book == OWN:
            own = f"HP={n + 400} XP={n} dex={n} spell-points={n} " + self.either("", "thick=-1")
        if self.book == "force":
            both = f"T{word}+U{word}"
            own = f"attunement={n + 9} stamina={n + 40} health={n + 40} dark={n * self.first} "
            own += f"attack={both} defense={both}"
        return [
            f'add "{self.stranger}" hidden=yes str={n} dex={n}',
            f"add Wraith hidden=yes T{word}={n} U{word}={7 - n} {own}",
        ]

    def someone(self):
        return self.rng.choice(["Kira", "Vorn", "Tam", f'"{self.stranger}"'])

    def either(self, first, second):
        return first if self.first else second

    def roster(self):
        name = f"roster-{self.word}.csv"
        Path(name).write_text(f"Name,Str,Hidden\nExtra,1,no\nSpy {self.word},{self.n},yes")
        return f"import {name}"

    def in_private(self, *lines):
        """Lines in a scene that Ana may not read, whose very title is a secret."""
        title = f"Council{self.word}"
        return [f"scene {title} private=yes with=Vorn,Tam", *lines, f'scene "{FIRST_SCENE}"']

    def private_episodes(self):
        """A line that starts with `write` is a post, with its speaker before the colon."""
        word, n, stranger = self.word, self.n, f'"{self.stranger}"'
        speaker = self.either("Vorn", self.stranger)
        aside = self.either("", f"[private]{word}[/private] ")
        opposed = {"force": "fight Vorn vs {}", "crusade": "contest Vorn dex against={}"}
        opposed = opposed.get(self.book, "grapple Vorn target={} dice=3")
        task = {"force": f"using=str dc={n}", "crusade": f"using=str needs={n}"}
        return [
            self.in_private(
                f"write {speaker}: We are {word}.",
                f"roll {n}d6 as={self.either('Tam', stranger)} for={word}",
                f"task Trap{word} {task.get(self.book, 'success=Success')}",
                f"call {self.either('Vorn', 'Tam')} task=Trap{word}",
            ),
            [
                "stop Vorn",
                "stop Tam",
                *self.in_private(
                    opposed.format(self.either("Tam", "Ash") if self.book != "force" else "Tam"),
                    f"note Vorn Plan {word} private=yes",
                    "stop Vorn",
                ),
            ],
            [
                f"write : Hush. [private=Tam]{self.either('@Tam @Kira', 'Nobody')}[/private]",
                f"write : Well, @Kira? [private]{self.either('@Ana', word)}[/private]",
                f"write : All {aside}is well. [private=Tam]{word}[/private]",
                f"write {speaker}: [PRIVATE=Vorn]{word * n}[/private]",
                f"write : [private=Ana]Psst.[/private] [private={speaker}]{word}[/private] Go.",
            ],
            [
                f"note {self.either('Kira', 'Tam')} N{word} {word} private=gm",
                f"note Vorn N{word} {word} private={self.either('yes', 'gm')}",
                f"amend text={word}{n}",
                "undo",
            ],
        ]

    def apart_episodes(self):
        """Ana cannot read the first scene. She can read the second, where Wraith has a copy."""
        word, n, stranger = self.word, self.n, f'"{self.stranger}"'
        dream = f"scene Dream{word}"
        someone = self.either("Vorn", "Tam")
        opposed = {"force": "fight Vorn vs Tam", "crusade": f"contest {someone} dex against=Ash"}
        return [
            [
                f"{dream} apart=yes private=yes with=Vorn,Tam",
                f"set {someone} str={n + 9}",
                f"supply {self.either('Kira', 'Vorn')} S{word} {n}",
                opposed.get(self.book, f"grapple {someone} target=Ash dice=3"),
                f"stop {someone}",
                f"{dream} closed=yes carry=none",
                "undo",
                dream,
                "supply Tam Maps 1",
                f"{dream} closed=yes carry=none",
                f'scene "{FIRST_SCENE}"',
            ],
            [
                "scene Garden apart=yes",
                f"supply Wraith G{word} {n}",
                f"set {stranger} str={n + 3}",
                f"roll d20+T{word} as=Wraith secret=yes",
                "supply Kira Seeds 2",
                "scene Garden closed=yes",
                "undo",
                "scene Garden closed=yes carry=all",
                f'scene "{FIRST_SCENE}"',
            ],
        ]

    def episodes(self):
        """Each is a few lines that a GM might send one after another."""
        word, n, stranger = self.word, self.n, f'"{self.stranger}"'
        blank = f"roll {n}d{n + 1} secret=yes for={word}"
        check = CHECKS.get(self.book, "").format(dc=9)
        hard, harder = ("dc=9", f"dc={n}") if self.book == "force" else ("vs=easy", f"needs={n}")
        shared = [
            [
                self.either(f"task Trap using=str {hard} hidden=yes", blank),
                self.either(f"task Trap {harder}", blank),
                self.either("check Tam 20 task=Trap dice=12", blank),
            ],
            [
                f"task Ambush using=str+{n} {hard} hidden=yes",
                "task Ambush using=str each=yes",
                "call Kira,Tam task=Ambush",
                "check Kira task=Ambush dice=12",
            ],
            [blank, f"amend for={word}{word}", "undo"],
            [f"check {self.someone()} 9+{check} secret=yes for={word} dice={n + 9}", "undo"],
            [f"check {self.either('Vorn', 'Tam')} 9+{check} secret=yes dice=12", "roll d4"],
            [f"set {stranger} Lore{word}={n}", f"set Wraith V{word}={n}"],
            [f"add Gone{word} hidden=yes", "undo"],
            [self.roster()],
            [f"rename {stranger} Veiled{word}", f"retire Veiled{word}", "undo", "undo"],
            [f"add Mook like={stranger} count={n}", "retire Mook*"],
            ["rename Wraith Ghost reveal=yes", "rename Kira Wraith", "undo", "undo"],
            ["table approval=yes", "table approval=no"],
            [
                f"note Wraith N{word} {word}",
                f"supply Wraith S{word} 9",
                f"spend Wraith S{word} {n}",
            ],
            [f"supply {stranger} S{word} 1", f"gain {stranger} S{word} {n}", "undo"],
            [f"condition Wraith C{word} +{n} on=str", f"condition {stranger} C{word} -{n}"],
            [
                f"roll 2x (d20+T{word}+U{word})*2 as=Wraith",
                f"roll d6!+str as={stranger} secret=yes",
            ],
            [f"check Wraith T{word}+U{word}+9{' dc=9' * (self.book == 'force')} dice=12"],
        ]
        if self.book == OWN:  # To be quick, it has only those that go through its own sheets.
            openers = ("set", "add Mook", "import", "condition")
            return [lines for lines in shared if lines[0].startswith(openers)] + self._own(blank)
        return shared + (self._force(blank) if self.book == "force" else self._crusade(blank))

    def _own(self, blank):
        word, n, stranger = self.word, self.n, f'"{self.stranger}"'
        peace = ["stop Kira", "stop Vorn", "stop Tam", "stop Wraith", "refill Kira,Vorn,Tam"]
        return [
            [
                self.either("task Trap success=Success hidden=yes", blank),
                self.either(f"task Trap against={n}", blank),
                self.either("check Tam task=Trap dice=19", blank),
            ],
            [f"check {self.someone()} bonus=+{n} secret=yes for={word} dice={n + 9}", "undo"],
            [*peace, "attack Wraith target=Kira dice=1", "attack Kira target=Wraith dice=19,4"],
            [*peace, "attack Kira target=Wraith dice=1", "heal Kira target=Wraith dice=1"],
            [*peace, "grapple Kira target=Wraith dice=1", "respond Wraith dice=6"],
            [*peace, "grapple Wraith target=Kira dice=1", "respond Kira dice=1", "stop Kira"],
            [*peace, f"grapple {self.either('Tam', 'Vorn')} target=Kira secret=yes", "stop Kira"],
            [*peace, f"grapple {stranger} target=Tam secret=yes", "roll d4", "stop Tam"],
            [f"adjust {stranger} HP=-1", f"adjust Wraith XP=+{n + 6}", "refill Wraith"],
            [
                *peace,
                f"fight Kira vs Wraith dice=20,{9 - n}",
                "attack Kira dice=19,3",
                f"adjust Wraith Burning=+{n}",
                "pass Wraith",
                "pass Kira",
                "leave Kira",
            ],
        ]

    def _force(self, blank):
        word, n, stranger = self.word, self.n, f'"{self.stranger}"'
        victim, peace = self.either("Vorn", "Kira"), ["stop Kira", "stop Vorn", "stop Wraith"]
        duel = [*peace, "waive Kira", "waive Vorn", "fight Kira vs Vorn"]
        sealed = f"declare Vorn attack=str+{n} defense=str for={word} "
        return [
            [f"check {victim} 0 dc=40 secret=yes", f"waive {victim}"],
            [
                self.either("check Tam 0 dc=40 secret=yes", blank),
                "roll d4",
                self.either("peril Tam none", blank),
            ],
            [f"adjust {stranger} health=-1", f"post {stranger}", f"power Wraith P{word} cost={n}"],
            [f"train Wraith T{word} posts={n}", f"power Ash P{word} cost=0 secret=yes"],
            [
                f"offer {stranger} to={victim} side=dark",
                f"offer {stranger} to={victim} side=none",
                "undo",
                "undo",
            ],
            [f"tempt {stranger} secret=yes choose=dark"],
            [f"check Ash 0 dc=17 carrying={stranger} dice=10", "undo"],
            ["rule defense-only=Soresu,T", "rule defense-only=Soresu"],
            [*duel, sealed + self.either("give-up=attack", ""), "set Kira attack=str defense=str"],
            [*duel, self.either(sealed, "meditate Vorn"), "stop Kira"],
            [*duel, sealed + self.either("until=hit", ""), "roll d4", "stop Kira"],
            [
                *duel,
                sealed + self.either("until=hurt", ""),
                "adjust Vorn stamina=-1",
                "stop Kira",
            ],
            [
                *peace,
                "fight Tam vs Wraith",
                "declare Wraith give-up=both until=hurt",
                "declare Tam attack=0 defense=5 give-up=both",
                f"adjust Wraith {self.either('stamina=-1', 'light=+1')}",
                "undo",
                "declare Tam give-up=both until=hurt",
            ],
            [
                *peace,
                "fight Tam vs Wraith",
                "declare Wraith give-up=both until=hit",
                "declare Tam attack=0 defense=5 give-up=both until=hit",
            ],
            [
                *duel,
                "declare Kira attack=0 defense=0 dice=5,1",
                f"declare Vorn attack=0 defense=0 deal=ask secret=yes dice={14 + n},9",
                "stop Kira",
            ],
            [*peace, "fight Kira vs Wraith", "declare Wraith dice=9,9", "leave Kira"],
            [
                *peace,
                "fight Tam vs Wraith",
                "declare Tam attack=0 defense=5 dice=9,9",
                "advance Tam",
            ],
        ]

    def _crusade(self, blank):
        word, n, stranger = self.word, self.n, f'"{self.stranger}"'
        defender, peace = self.either("Tam", "Vorn"), ["stop Kira", "stop Tam", "stop Vorn"]
        return [
            [*peace, f"contest {stranger} dex against=Kira secret=yes", "set Kira shoot=3"],
            [
                *peace,
                f"contest {self.either('Tam', 'Ash')} dex against=Kira secret=yes",
                "contest Ash dex against=Kira,Vorn",
                *["stop Kira"] * 2,
            ],
            [*peace, f"contest Ash dex+{n} against={defender} secret=yes", f"stop {defender}"],
            [*peace, f"contest Kira dex against={stranger} secret=yes", f"resist {stranger} dex"],
            [f"check Tam dex secret=yes dice={self.either(1, 2)}", "set Tam shoot=2"],
            ["check Ash dex dice=1", f"mishap Ash bonus to={stranger}"],
            [
                *peace,
                f"contest Wraith T{word}+U{word} against=Kira plus=B{word}",
                "resist Kira dex",
            ],
            [*peace, f"contest Tam dex against=Vorn dice={n}", "stop Vorn"],
            [
                f"task Gap using=dex hidden=yes plus=B{word} minus=C{word}",
                f"check Wraith T{word}+U{word} plus=BAzure dice=2",
                "task Gap remove=yes",
            ],
        ]


class Filler(str):
    """A random line between two episodes. It is often one that the rules refuse."""


def story(book, seed, telling):
    """Every episode once, in a random order, with open play between them."""
    rng, secrets = random.Random(seed), Secrets(book, telling)
    cast, line = random_play.MAKERS[book]
    episodes = secrets.episodes() + secrets.private_episodes() + secrets.apart_episodes()
    rng.shuffle(episodes)
    lines = cast(rng) + secrets.cast()
    for episode in episodes:
        lines += [*episode, Filler(line(rng))]
    return lines
