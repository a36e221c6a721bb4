"""How long a fight is when it is copied for a forum."""

from benchmarks.fights import seeded
from benchmarks.measuring import Figure
from rollbook import as_text

DUELLIST = "str=3 Ataru=5 attack=str+ataru defense=str"
TROOPER = "str=1 Blaster=2 attack=str+blaster defense=str deal=stamina"
# Kira's attack and defense, and Vorn's. There are three hits, and both are left standing.
ROUNDS = (("15,14", "9,9"), ("4,5", "11,12"), ("13,17", "5,8"), ("16,15", "8,9"))


def forum_table(book, members):
    book.play("table forum-dice=yes")
    for person, name in members.items():
        book.play(f"add {name} {DUELLIST}")
        book.play(f"invite {person} role=player plays={name} link=no")


def reply_of(book):
    return as_text(book.play("forum-reply"), "bbcode")


def duel():
    """Two members fight for four rounds with the forum's dice, and each deals their own hits."""
    with seeded(0) as book:
        forum_table(book, {"Ana": "Kira", "Ben": "Vorn"})
        book.play("fight Kira vs Vorn")
        for kira, vorn in ROUNDS:
            book.play(f"declare Kira dice={kira}")
            strikes = book.play(f"declare Vorn dice={vorn}").result["strikes"]
            for name, strike in strikes.items():
                if len(strike["options"]) > 1:
                    book.play(f"deal {name} stamina")
        return reply_of(book)


def skirmish(seed):
    """Three members against six troopers, to the end. It gives the reply, and the rounds."""
    members = {"Ana": "Kira", "Ben": "Tam", "Cy": "Obi"}
    troopers = [f"Trooper{number}" for number in range(1, 7)]
    with seeded(seed) as book:
        forum_table(book, members)
        for name in troopers:
            book.play(f"add {name} {TROOPER}")
        answer = book.play(f"fight {','.join(members.values())} vs {','.join(troopers)}")
        while awaited := answer.result["waiting_on"]:
            answer = book.play(f"advance {awaited[0]}")
        return reply_of(book), answer.result["round"]


def measure(folder):
    yield Figure("The reply for a four-round duel", len(duel()), " characters", at_most=1_500)
    reply, rounds = skirmish(0)
    yield Figure(
        "The reply for a whole fight of 3 against 6",
        len(reply),
        " characters",
        at_most=13_024,
        detail=f"{rounds} rounds, {reply.count(' attacks ')} strikes",
    )
