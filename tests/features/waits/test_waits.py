"""Whatever is played, someone is awaited, and is awaited only for what they can do."""

import random
from contextlib import contextmanager

import pytest

from rollbook import Refusal
from rollbook.core.moves import answers_for_all
from rollbook.core.names import fold
from rollbook.features.waits.awaited import waits_of
from rollbook.referee.seat import OWNER
from rollbook.store.log import LogStore
from tests.support import random_play
from tests.support.helpers import BOOKS, OWN, Game, seeded
from tests.support.random_play import attempt
from tests.support.seating import seat, send, table_of
from tests.support.secret_play import story

SCENES = ["Docks", "Roof"]
# None of these is about a hidden sheet or a secret roll.
INNOCENT = [
    "status", "scenes", "feed", "tasks", "characters", "seats", "rules", "requests", "log last=5",
    "show", "sheet Kira", "sheet Vorn", "history Kira last=2", "log Kira last=2", "scene Docks",
    "odds roll d20+1 as=Kira", "help",
]  # fmt: skip


def brawl(seed):
    """Three against three, mostly in pairs, some of whom hit so hard that both may fall at once."""
    rng = random.Random(seed)
    rivals = {"Kira": "Vorn", "Tam": "Nyx", "Ash": "Guard"}
    names = [*rivals, *rivals.values()]
    lines = ["add Wraith hidden=yes attack=1 defense=1"]
    for pair in rivals.items():
        attack = rng.choice([-5, 5, 25])
        lines += [f"add {name} str=2 attack=str{attack:+} defense=str" for name in pair]
    lines.append("fight Kira,Tam,Ash vs Vorn,Nyx,Guard")
    if seed % 2:
        lines.append("join Wraith with=Vorn")
    rivals |= {rival: name for name, rival in rivals.items()}
    for _ in range(5):
        lines.append("declare Wraith target=Kira")
        for name in names:
            target = rivals[name] if rng.random() < 0.9 else rng.choice(names)
            lines.append(f"declare {name} target={target}")
        lines += [rng.choice(["advance Tam", "roll d6", "roll d6"]), "deal Wraith health"]
        lines += [f"deal {name} stamina" for name in rng.sample(names, len(names))]
        lines.append(rng.choice(["undo", "roll d6", "adjust Tam stamina=-9"]))
    return lines


def open_play(book, seed):
    cast = len(random_play.NAMES)
    lines = random_play.script(book, seed, 150, corrections=0.1)
    opener = "fight Kira vs Vorn" if book == "force" else "contest Vorn shoot against=Kira"
    return [*lines[:cast], opener, *lines[cast:]]


def with_scenes(lines, seed):
    rng = random.Random(seed)
    for line in lines:
        yield line
        if rng.random() < 0.08:
            yield f"scene {rng.choice(SCENES)} {rng.choice(['', '', 'closed=yes', 'closed=no'])}"


PLAYS = {
    **{f"brawl-{seed}": ("force", lambda seed=seed: brawl(seed)) for seed in range(8)},
    **{
        f"{book}-{kind}-{seed}": (book, lambda make=make, book=book, seed=seed: make(book, seed))
        for book in (*BOOKS, OWN)
        for kind, seeds, make in [
            ("open", 3, open_play),
            ("secret", 1, lambda book, seed: story(book, seed, 0)),
        ]
        for seed in range(seeds)
    },
}


def steps(play):
    """The game after each line that is accepted. Ana plays Kira and Tam."""
    book, make = PLAYS[play]
    with Game(book, dice=seeded(play)) as game:
        game.tokens = {}
        game.run("scene Docks", "table deadline=2d")
        for line in with_scenes(make(), play):
            if attempt(game, line) is None:
                continue
            if not game.tokens and (
                invited := attempt(game, "invite Ana role=player plays=Kira,Tam")
            ):
                game.tokens["Ana"] = invited.result["token"]
            if game.tokens:
                yield game, line


@contextmanager
def taken_back(game):
    with game.database.transaction(write=True), game.database.rehearsal():
        yield


def check_that_whatever_is_under_way_awaits_someone(game, line):
    """Gives what is under way."""
    session = game.session()
    context = session.context()
    waits = waits_of(session)
    awaited = {wait.move.encounter or wait.move.since for wait in waits}
    paused = {wait.scene for wait in waits if wait.move.verb == "scene"}
    under_way = list(session.book.under_way(context))
    for began in under_way:
        assert began in awaited or context.scene_of(began) in paused, line
    return under_way


def check_that_the_stored_waits_equal_those_worked_out_afresh(game, line):
    for session in (game.session(), game.sit(seat(game, "Ana"))):
        stored = waits_of(session)
        in_scenes = [wait for scene in session.scenes() for wait in waits_of(session, scene.number)]
        with pytest.MonkeyPatch.context() as patched:
            patched.setattr(LogStore, "awaited", lambda log: list(map(fold, log.names())))
            afresh = waits_of(session)
        assert stored == afresh, line
        assert sorted(map(str, in_scenes)) == sorted(map(str, afresh)), line


def offers(session):
    """The command of each button that a seat is shown, with its scene."""
    seat = session.seat
    for scene in session.scenes():
        waits = waits_of(session, scene.number)
        own = [wait.move for wait in waits if wait.falls_to(seat)]
        buttons = [button for move in own for button in move.buttons]
        if seat.is_gm:
            buttons += [wait.move.overdue for wait in waits if wait.move.overdue]
            buttons += [button for squad in answers_for_all(own).values() for button in squad]
        yield from ((button.command, scene.number) for button in dict.fromkeys(buttons))
        for move in own:
            if move.verb == "resist":  # which has a form, and no button
                yield session.parse(move.ask.hint.replace("SUM", "1")), scene.number


def check_that_every_move_that_is_offered_is_accepted(game, line):
    """Gives the commands that were offered."""
    offered = []
    dice_of_the_play = game.runtime.dice
    game.runtime.dice = seeded(0)
    for sender in (OWNER, seat(game, "Ana")):
        for command, scene in offers(game.sit(sender)):
            offered.append(command)
            with taken_back(game):
                try:
                    game.sit(sender).submit(command, scene=scene)
                except Refusal as refusal:
                    pytest.fail(f"{command} was refused after {line}: {refusal}")
    game.runtime.dice = dice_of_the_play
    return offered


def check_that_no_secret_gets_an_innocent_question_refused(game, line, questions):
    if "Kira" not in game.run("characters")["characters"]:
        return
    for question in questions:
        with taken_back(game):
            try:
                send(game, "Ana", question)
            except Refusal as refusal:
                pytest.fail(f"{question} was refused after {line}: {refusal}")


@pytest.mark.parametrize("play", PLAYS)
@pytest.mark.sweep
def test_the_waits_are_right_after_every_line(play):
    """Each check leaves the game as it found it, so they share one playthrough."""
    encounters = []
    offered = []
    for step, (game, line) in enumerate(steps(play)):
        encounters += check_that_whatever_is_under_way_awaits_someone(game, line)
        check_that_the_stored_waits_equal_those_worked_out_afresh(game, line)
        offered += check_that_every_move_that_is_offered_is_accepted(game, line)
        check_that_no_secret_gets_an_innocent_question_refused(game, line, INNOCENT[step % 2 :: 2])
    assert encounters
    assert offered


def test_a_round_whose_last_hits_fell_both_strikers_is_followed_by_another(force):
    force.run(*(f"add {name} attack=2 defense=2" for name in ("Kira", "Tam", "Nyx", "Guard")))
    force.run(
        "fight Kira,Tam vs Nyx,Guard",
        "declare Kira target=Nyx dice=20,1",
        "declare Nyx target=Kira dice=20,1",
        "declare Tam target=Guard dice=1,20",
        "declare Guard target=Tam dice=1,20",
        "deal Kira stamina",
    )
    assert force.run("deal Nyx stamina")["waiting_on"] == ["Tam", "Guard"]
    assert force.run("status")["waiting_on"] == ["Tam", "Guard"]


def test_a_call_rests_while_its_character_cannot_answer(force):
    force.run("add Tam str=2", "task Vault using=str dc=15", "call Tam task=Vault")
    assert force.run("adjust Tam stamina=-5", "status")["waiting_on"] == []
    assert "no state to roll" in force.refusal("call Tam task=Vault").message
    assert force.run("adjust Tam stamina=+5", "status")["waiting_on"] == ["Tam"]
    force.run("check Tam 0 dc=40")
    assert [each["what"] for each in force.run("status")["awaited"]] == ["The GM names Tam's peril"]


def test_nobody_is_called_to_a_closed_scene(force):
    force.run("add Tam", "scene Docks", "task Vault using=1 dc=15", "scene Docks closed=yes")
    force.run("scene Roof")
    assert "Docks, which is closed" in force.refusal("call Tam task=Vault").message


def test_a_fight_in_a_closed_scene_waits_for_the_gm_to_reopen_it():
    with table_of("force") as game:
        send(game, "own", "scene Docks")
        send(game, "own", "fight Kira vs Vorn")
        with pytest.raises(Refusal, match="Only the GM can close Docks"):
            send(game, "own", "scene Docks closed=yes")
        status = game.run("scene Docks closed=yes", "status")
        assert status["waiting_on"] == []
        for line in ("declare Kira", "meditate Kira", "advance Kira", "join Tam with=Kira"):
            assert "Docks, which is closed" in game.refusal(line).message
        (reopen,) = status["awaited"]
        assert game.run(reopen["hint"], "status")["waiting_on"] == ["Kira", "Vorn"]


def test_a_challenge_that_can_no_longer_be_rolled_is_the_gms_to_call_off(crusade):
    crusade.run("add Sofia dex=1", "add Bram", "add Guard", "contest Bram 1 against=Guard")
    crusade.run("contest Sofia dex against=Guard", "set Sofia dex=none")
    hints = [each["hint"] for each in crusade.run("status")["awaited"]]
    assert hints == ["resist Guard SUM against=Bram", "stop Guard"]
    assert crusade.run("stop Guard", "status")["under_way"] == ["Contest: Bram vs Guard"]


def test_a_mishap_can_be_waived(crusade):
    crusade.run("add Sofia", "check Sofia 1 dice=1")
    assert crusade.run("waive Sofia", "status")["awaited"] == []
    assert not crusade.sheet("Sofia")["hampered"]
    assert "no Mishap" in crusade.refusal("waive Sofia").message


@pytest.mark.parametrize("book", BOOKS)
def test_waits_come_back_with_a_restore(book):
    with Game(book) as game:
        for line in random_play.script(book, 1, 120, corrections=0.1):
            attempt(game, line)
        before = game.run("status")["awaited"]
        game.run("export out.json", "restore out.json name=Again")
        assert game.run("status")["awaited"] == before != []


def test_a_question_is_still_awaited_and_answered_in_a_closed_scene(force):
    force.run("add Kira stamina=50", "scene Docks", "check Kira 0 dc=40", "scene Docks closed=yes")
    session = force.session()
    (wait,) = waits_of(session)
    session.submit(session.parse("peril Kira none"), scene=wait.scene)
    assert force.run("status")["awaited"] == []


def test_a_contest_in_a_closed_scene_takes_no_roll_that_was_meant_for_another(crusade):
    crusade.run("add Sofia", "add Guard", "scene Crypt", "contest Guard 1 against=Sofia")
    crusade.run("scene Crypt closed=yes", "scene Hall", "contest Guard 1 against=Sofia")
    assert crusade.run("resist Sofia 1", "status")["waiting_on"] == []
    assert "Crypt, which is closed" in crusade.refusal("resist Sofia 1").message
    assert crusade.run("stop Sofia", "status")["under_way"] == []
