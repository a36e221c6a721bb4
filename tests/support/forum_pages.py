"""A guild that plays on a forum: its campaign, and random play written as that forum's pages."""

import random
from dataclasses import dataclass, field

from rollbook.features.catching_up import pasting
from rollbook.features.catching_up.model import Corrections
from tests.support.helpers import Game
from tests.support.random_play import attempt

MEMBERS = {"Kira": "starlit", "Vorn": "muffin", "Tam": "pewpew99"}
CASTS = {
    "force": [
        "add Kira str=3 Ataru=5 stamina=30",
        "add Vorn str=4 Juyo=3 stamina=30",
        "add Tam int=2 Slicing=3 stamina=30",
    ],
    "crusade": ["add Kira dex=5 Sneak=4", "add Vorn dex=4 Sneak=2", "add Tam dex=3 Sneak=1"],
}
# Each shape that can be read: its example, that example's faces, and how it prints d20s.
SHAPES = {
    "SMF": (
        "Rolled 2d6+3 : 4, 1 + 3, total 8",
        (4, 1),
        lambda faces: f"Luck {len(faces)}d20+3 : {joined(faces)} + 3, total {sum(faces) + 3}",
    ),
    "phpBB": (
        "2 6-Sided Dice: (4, 1)+3 = 8",
        (4, 1),
        lambda faces: (
            f"{len(faces)}d20+3\n{len(faces)} 20-Sided Dice: ({joined(faces)})+3 = {sum(faces) + 3}"
        ),
    ),
    "phpBB, labelled": (
        "Climb: 1d20+3: [11]+3 = 14",
        (11,),
        lambda faces: " ".join(f"Luck: 1d20+3: [{face}]+3 = {face + 3}" for face in faces),
    ),
    "Paizo": (
        "Climb: 1d20 + 3 ⇒ (11) + 3 = 14",
        (11,),
        lambda faces: "".join(f"1d20 + 3 ⇒ ({face}) + 3 = {face + 3}" for face in faces),
    ),
    "PunBB": (
        "Rolled (3d6) : 4 + 1 + 6 = 11",
        (4, 1, 6),
        lambda faces: f"Rolled ({len(faces)}d20) : {joined(faces, ' + ')} = {sum(faces)}",
    ),
    "The Tangled Web": (
        "(1d20+3) [14]",
        (11,),
        lambda faces: "\n".join(f"(1d20+5) [{face + 5}]" for face in faces),
    ),
    "Dice Maiden": (
        "Ana Request: 2d6+3 Roll: [4, 1] = 8",
        (4, 1),
        lambda faces: f"Bo Request: `{len(faces)}d20` Roll: `[{joined(faces)}]` = {sum(faces)}",
    ),
}
DATED = ["dated", "numbered"]
UNDATED = ["aged", "name"]
_QUOTINGS = ["heading", "marks", "tags", "expand"]
_AWKWARD_QUOTINGS = ["run in", "bare name", "foreign"]
_WORDS = ["wall", "blade", "dust", "stair", "shadow", "door", "wind", "lamp", "rope", "stone"]


def joined(faces, between=", "):
    return between.join(map(str, faces))


class Guild(Game):
    """Kira, Vorn and Tam, each played by a member who has no link."""

    def __init__(self, book="force", *lines, path=None):
        super().__init__(book, path)
        invitations = [
            f"invite {member} role=player plays={name} link=no" for name, member in MEMBERS.items()
        ]
        self.run("table forum-dice=yes", *CASTS[book], *invitations, *lines)

    def paste(self, text, scene=1, request=None, **corrections):
        return pasting.play(self.session(), scene, text, Corrections(**corrections), request)

    def preview(self, text, **corrections):
        return pasting.preview(self.session(), 1, text, Corrections(**corrections))

    def states(self, text, **corrections):
        return [row.state for row in self.paste(text, **corrections).rows]

    def sheets(self):
        return [self.sheet(name) for name in MEMBERS]


@dataclass
class Post:
    who: str
    words: str = ""  # of its action line, if it has one
    faces: tuple = ()
    above: str = ""
    below: str = ""
    quotes: "Post | None" = None
    quoted_part: slice = field(default_factory=lambda: slice(None))


def _moves(book, who, rng):
    """Pairs of an action line's words and the same as it is typed, with how many dice it takes."""
    other = rng.choice([name for name in MEMBERS if name != who])
    if book == "crusade":
        return [
            ("check Dexterity + Sneak at moderate", f"check {who} dex+sneak vs=moderate", 1),
            (f"contest Dex + Sneak against {other}", f"contest {who} dex+sneak against={other}", 1),
            ("resist Dexterity", f"resist {who} dex", 1),
            ("recover", f"recover {who}", 0),
        ]
    if who == "Tam":
        return [("check Int 2 + Slicing 3 vs 12", "check Tam int+slicing dc=12", 1)] * 2 + [
            ("rest", "post Tam", 0)
        ]
    form = "Ataru" if who == "Kira" else "Juyo"
    attack = f"declare {who} attack=str+{form} defense=str"
    return [
        (f"attack Strength + {form}, defense Strength", attack, 2),
        (f"Attack: Strength + {form}. Defense: Strength", attack, 2),
        ("deal stamina", f"deal {who} stamina", 0),
    ]


def random_thread(typed, book, rng, length, quoting_oneself=0.1):
    """Posts of random play, each of which is also typed into that campaign."""

    def prose():
        return " ".join(rng.choices(_WORDS, k=6)).capitalize() + "."

    posts = []
    while len(posts) < length:
        who = rng.choice(list(MEMBERS))
        post = Post(who, above=prose())
        if rng.random() < 0.9:
            post.words, line, dice = rng.choice(_moves(book, who, rng))
            post.faces = tuple(rng.randint(5, 20) for _ in range(dice))
            if not attempt(typed, f"{line} dice={joined(post.faces, ',')}" if dice else line):
                continue
            post.above, post.below = rng.choice(
                [(prose(), ""), ("", prose()), (prose(), prose())] * 30 + [("", "")]
            )
        quotable = [
            each for each in posts[-4:] if each.who != who or rng.random() < quoting_oneself
        ]
        if quotable and rng.random() < 0.3:
            post.quotes = rng.choice(quotable)
            post.quoted_part = rng.choice([slice(None), slice(None), slice(1, None), slice(2)])
        posts.append(post)
    return posts


class Forum:
    """One way of printing posts. Its counts and ages change each time that a page is fetched."""

    def __init__(self, seed, shape=None, side="below", *, headers, is_awkward=False):
        rng = random.Random(seed)
        self._print_dice = SHAPES[shape][2] if shape else None
        self._side = side
        self._header = rng.choice(headers)
        self._quoting = rng.choice(_AWKWARD_QUOTINGS if is_awkward else _QUOTINGS)
        self._signature = rng.choice(["", "{} of the Third House", "Trust in {}, and go on."])
        self._bold = rng.choice(["{}", "**{}**", "[b]{}[/b]"])
        self._ornament = rng.choice(["{}", "{}", "✿ {} ✿"])
        self._fetches = 0

    def page(self, posts, first, last):
        self._fetches += 1
        lines = ["The Ruins", "Keep all posts in character."]
        for number in range(first, last):
            lines += self._heading(posts[number], number) + self._body(posts[number])
            lines += [self._signature.format(posts[number].who), "Top"]
        return "\n\n".join([*lines, "Powered by a forum."])

    def _heading(self, post, number):
        member = MEMBERS[post.who]
        count = f"Posts: {200 + self._fetches}"
        if self._header == "dated":
            time = f"{1 + number // 60}:{number % 60:02}"
            return [member, count, f"Post by {member} » Mon Mar 09, 2026 {time} pm"]
        if self._header == "numbered":
            return [member, count, f"{self._fetches + 1} hours ago", f"#{number + 1}"]
        if self._header == "aged":
            return [member, count, f"{self._fetches + 1} hours ago"]
        return [member]

    def _body(self, post, depth=0):
        action = []
        if post.words:
            action = [f"{self._bold.format(post.who + ':')} {post.words}"]
            if post.faces and not self._print_dice:
                action[0] += f", rolled {joined(post.faces)}"
            elif post.faces:
                action.insert(self._side == "below", self._print_dice(post.faces))
        above = post.above and self._ornament.format(post.above)
        own = [line for line in (above, *action, post.below) if line]
        if post.quotes is None or depth == 2:
            return own
        return self._quotation(post, depth) + own

    def _quotation(self, post, depth):
        member = MEMBERS[post.quotes.who]
        body = self._body(post.quotes, depth + 1)
        if post.quotes.quotes is None:
            body = body[post.quoted_part] or body
        if self._quoting == "marks":
            return ["\n".join(f"> {line}" for line in "\n".join(body).split("\n"))]
        if self._quoting == "tags":
            return [f'[quote="{member}"]' + "\n".join(body) + "[/quote]"]
        if self._quoting == "expand":
            return [f"{member} said:", *body, "Click to expand..."]
        if self._quoting == "run in":
            return [f"{member} wrote:{body[0]}", *body[1:]]
        if self._quoting == "bare name":
            return [member, *body]
        if self._quoting == "foreign":
            return [f"{member} a écrit :", *body]
        return [f"{member} wrote:", *body]
