"""Moves, turns and fights, played from plain standings."""

import msgspec
import pytest

from rollbook.books.own.rules import fights
from rollbook.books.own.rules.moves import open_move, play_move
from rollbook.books.own.rules.requirements import why_not
from rollbook.books.own.rules.results import Item, Opening
from rollbook.books.own.rules.sheet import filled_in, is_out, value_of
from rollbook.books.own.rules.standing import Party, Standing
from rollbook.kit import Refusal
from tests.books.own.house_systems import system
from tests.books.own.playing import ANA, BO, Faces, outcomes_of, play_of, played, rules_of

RULES = rules_of("""
    stats = { Might = 2, Wits = 1, Fame = 0 }
    pools.HP = { full = 10, out = 0 }
    pools.Mana = { full = 3, refills = true }
    conditions.Stunned = { loses_turn = true }
    conditions.Blinded = { modifier = -4 }
    conditions.Cursed = { lasts = "always" }
    events = [{ name = "Glory", on = "knockout", gains.Fame = "target.Might" }]

    [moves.hit]
    options.Stat.choices = { might = "Might", wits = "Wits" }
    roll = "2d6kh1 + Stat"
    against = "d8 + target.Wits"
    values.luck = "d2"
    outcomes = [
      { name = "Hit", when = "margin > 0", target_loses.HP = "d4", gains.Mana = "d3" },
      { name = "Miss" },
    ]

    [moves.daze]
    options.Power = { least = 1, most = 5 }
    costs.Mana = "Power"
    cooldown = 1
    uses = 2
    requires = "not self"
    outcomes = [{ name = "Dazed", target_sets.Stunned = 1, sets.Blinded = 1 }]

    [moves.sweep]
    targets = 3
    roll = "(Might)d6"
    against = 4
    outcomes = [{ name = "Hit", target_loses.HP = "roll / targets", loses.HP = 1 }]
""")
CY = Standing("Cy")


def test_dice_are_asked_for_in_order_with_their_owner_and_purpose():
    source = Faces(2, 5, 3, 1, 2, 4)
    result = play_move(RULES, play_of("hit", ANA, BO), source)
    assert source.asked == [
        ("Ana", "roll", 6), ("Ana", "roll", 6), ("Bo", "against", 8), ("Ana", "luck", 2),
        ("Ana", "Mana", 3), ("Ana", "HP", 4),
    ]  # fmt: skip
    roll, against, *_ = result.moves[0].totals
    assert roll.items == (Item("2d6kh1", 5, (5,), (2,), is_own_dice=True), Item("Stat", 2))
    assert against.items == (Item("d8", 3, (3,), is_own_dice=True), Item("Bo's Wits", 1))


def test_an_option_may_stand_for_a_stat():
    play = play_of("hit", Party(ANA, {"Stat": "wits"}), BO)
    assert played(RULES, play, 1, 1, 8, 1).moves[0].roll == 2
    assert "Wits" in RULES.moves["hit"].names_rolled({"Stat": "wits"}, of_target=False)


def test_conditions_count_in_the_roll_and_in_an_against_that_has_dice():
    ana = Party(Standing("Ana", conditions={"Blinded": 1}), modifiers=(("Aid", 1),))
    bo = Party(BO, modifiers=(("Cover", 2),))
    (hit,) = played(RULES, play_of("hit", ana, bo), 6, 6, 5, 1).moves
    assert (hit.roll, hit.against) == (5, 8)
    assert played(RULES, play_of("sweep", ana, bo), 1, 1).moves[0].against == 4


def test_a_move_can_stop_for_the_targets_roll():
    play = play_of("hit", ANA, BO)
    stored = msgspec.json.encode(open_move(RULES, play, Faces(2, 5)))
    opening = msgspec.json.decode(stored, type=Opening)
    assert opening.roll == 7
    assert play_move(RULES, play, Faces(3, 1, 2, 4), opening) == played(
        RULES, play, 2, 5, 3, 1, 2, 4
    )


def test_several_targets_share_one_roll_and_the_actor_pays_once():
    result = played(RULES, play_of("sweep", ANA, BO, CY), 3, 4)
    assert [value_of(RULES, each, "HP") for each in result.standings.values()] == [9, 7, 7]


def test_the_actor_may_be_their_own_target():
    result = played(RULES, play_of("sweep", ANA, ANA), 1, 2)
    assert result.standings["Ana"].pools == {"HP": 6}


def test_a_target_can_be_picked_by_lot():
    result = played(system("chat-ladder"), play_of("lash", ANA, BO, CY), 2, 20, 15)
    assert outcomes_of(result) == ("Spared", "Picked")
    assert result.standings["Cy"].pools == {"HP": 27}


def test_a_follow_up_of_the_actors_alone_is_played_once_for_several_targets():
    rules = rules_of("""
        follow_ups.Backlash = { roll = "d6", outcomes = [{ name = "Ouch" }] }
        moves.blast = { targets = 2, outcomes = [{ name = "Fumble", then = "Backlash" }] }
    """)
    assert outcomes_of(played(rules, play_of("blast", ANA, BO, CY), 1)) == (
        "Fumble",
        "Ouch",
        "Fumble",
    )


def test_a_boss_attacks_twice():
    boss = Standing("Boss", {"Attacks": 2})
    rules = system("clan-ranks")
    assert played(rules, play_of("rampage", boss, BO), 9, 2, 20, 3).standings["Bo"].pools == {
        "HP": 1
    }
    assert played(rules, play_of("rampage", boss, BO, CY), 1, 2, 9, 3).standings["Cy"].pools == {
        "HP": 4
    }


@pytest.mark.parametrize(
    ("play", "cause"),
    [
        (play_of("hit"), "needs a target"),
        (play_of("hit", ANA, BO, CY), "at most one target"),
        (play_of("sweep", ANA, BO, BO), "named twice"),
        (play_of("hit", Standing("Ana", pools={"HP": 0}), BO), "is out"),
        (play_of("hit", Standing("Ana", conditions={"Stunned": 1}), BO), "loses this turn"),
        (play_of("hit", Party(ANA, {"Stat": "luck"}), BO), "Stat cannot be"),
        (play_of("daze", Party(ANA, {"Power": 6}), BO), "from 1 to 5"),
        (play_of("daze", Party(ANA, {"Power": 4}), BO), "too little Mana"),
        (play_of("daze", Standing("Ana", used={"daze": 2}), BO), "no uses"),
        (play_of("daze", ANA, ANA), "requires not self"),
        (play_of("sweep", Standing("Ana", {"Might": 101}), BO), "at most 100 dice"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_move_is_refused_before_any_die(play, cause):
    with pytest.raises(Refusal, match=cause):
        play_move(RULES, play, Faces())


def whole_turn(standing):
    started = fights.start_turn(RULES, standing, Faces()).standings[standing.name]
    return fights.end_turn(RULES, started, Faces()).standings[standing.name]


def test_conditions_and_cooldowns_last_whole_turns_of_their_bearer():
    after = played(RULES, play_of("daze", ANA, BO)).standings
    ana = fights.end_turn(RULES, after["Ana"], Faces()).standings["Ana"]
    assert ana.conditions == {"Blinded": 1}
    assert "1 more turn" in why_not(RULES, ana, "daze")
    assert whole_turn(after["Bo"]) == BO
    assert whole_turn(ana) == Standing("Ana", pools={"Mana": 2}, used={"daze": 1})


def test_a_condition_given_as_a_turn_starts_counts_that_turn():
    rules = rules_of("""
        conditions.Asleep.loses_turn = true
        events = [{ name = "Nods off", on = "turn start", sets.Asleep = 1 }]
    """)
    asleep = fights.start_turn(rules, ANA, Faces()).standings["Ana"]
    assert asleep.conditions == {"Asleep": 1}
    assert fights.end_turn(rules, asleep, Faces()).standings["Ana"] == ANA


def test_a_fights_end_restores_only_what_the_rules_say():
    conditions = {"Blinded": 2, "Cursed": 1}
    worn = Standing("Ana", pools={"HP": 4, "Mana": 0}, conditions=conditions, used={"daze": 2})
    rested = fights.end_fight(RULES, [worn], [BO], Faces()).standings["Ana"]
    assert rested == Standing("Ana", pools={"HP": 4}, conditions={"Cursed": 1})


def test_a_knockout_is_counted_once():
    weak = Standing("Bo", pools={"HP": 1})
    after = played(RULES, play_of("sweep", ANA, weak), 1, 1).standings
    assert after["Ana"].stats == {"Fame": 2}
    assert played(RULES, play_of("sweep", ANA, after["Bo"]), 1, 1).standings["Ana"].stats == {}


def changed(rules, before, after):
    return fights.after_change(rules, before, after, Faces())


def test_a_level_is_bought_as_often_as_the_points_allow():
    rules = system("level-ladder")
    ana = changed(rules, ANA, Standing("Ana", {"XP": 25_000})).standings["Ana"]
    assert ana.stats == {"XP": 5_000, "Level": 3}
    assert filled_in(rules, ana).pools == {"HP": 20}


def test_a_threshold_is_played_only_as_it_is_crossed():
    rules = rules_of("""
        pools.HP.full = 9
        pools.Rage = { counts_up = true, out = 2 }
        events = [{ name = "Bloodied", when = "HP < 5", gains.Rage = 2 }]
    """)
    hurt = Standing("Ana", pools={"HP": 4})
    assert is_out(rules, changed(rules, ANA, hurt).standings["Ana"])
    assert changed(rules, hurt, Standing("Ana", pools={"HP": 3})).steps == ()


def test_events_that_set_each_other_off_stop_and_say_so():
    rules = rules_of("""
        stats.A = 0
        events = [
          { name = "Up", when = "A == 1", sets.A = 2 },
          { name = "Down", when = "A == 2", sets.A = 1 },
        ]
    """)
    steps = changed(rules, ANA, Standing("Ana", {"A": 1})).steps
    assert len(steps) == 201
    assert "limit of 200" in steps[-1].says


def test_ties_in_the_turn_order_are_rolled_again():
    assert fights.turn_order(system("stat-gap"), [ANA, BO, CY], Faces(3, 3, 5, 2, 2, 1, 4))[0] == [
        "Cy",
        "Bo",
        "Ana",
    ]
    quick = Standing("Cy", {"SPD": 11})
    assert fights.turn_order(system("momentum-match"), [ANA, BO, quick], Faces(1, 2))[0] == [
        "Cy",
        "Bo",
        "Ana",
    ]


def test_a_fight_on_points():
    rules = system("brace-dice")
    warrior = Standing("Bo", choices={"Rank": "Warrior"}, pools={"Damage": 3})
    assert fights.round_limit(rules, [ANA, warrior]) == 3
    assert fights.winner_on_points(rules, [[warrior], [ANA]]) == 1
    assert fights.winner_on_points(rules, [[BO], [ANA]]) is None
