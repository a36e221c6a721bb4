"""Undo, amend and the log."""

from tests.support.helpers import Game


def undone(game):
    return [entry["entry"] for entry in game.run("log")["entries"] if entry["undone"]]


def test_undo_names_the_entries_in_the_way(force):
    force.run("add Kira str=0", "add Tam str=0", "check Kira str dc=12 dice=7")
    force.run("check Tam str dc=12 dice=7", "check Kira str dc=1 extra=yes dice=20")
    assert "in #5." in force.refusal("undo 3").message  # which only read her wounds
    force.run("undo 4", "undo", "undo")
    assert undone(force) == [3, 4, 5]
    assert force.sheet("Kira")["stamina"] == force.sheet("Tam")["stamina"] == 0


def test_undone_dice_stay_visible(force):
    force.run("roll d20 dice=13", "undo")
    assert "d20 (13; entered by hand) (undone by #2)" in force.text("log")
    assert "(undone by #2)" in force.text("show 1")
    assert "already undone" in force.refusal("undo 1").message
    assert "is an undo" in force.refusal("undo 2").message
    assert "no entry to undo" in force.refusal("undo").message


def test_amend_keeps_a_rolled_die_and_undoing_it_brings_back_the_original(force):
    first = force.run("add Kira str=0", "check Kira str dc=40")
    wounded = force.records()
    assert force.run("amend using=str+50")["total"] == first["total"] + 50
    again = force.run("amend dc=2")
    assert (again["total"], again["dc"], again["by_hand"]) == (first["total"] + 50, 2, False)
    assert undone(force) == [2, 3]
    force.run("undo", "undo")
    assert force.records() == wounded
    assert undone(force) == [3, 4]


def test_amend_is_refused_where_later_play_rests_on_it(force):
    force.run("add Kira str=0", "check Kira str dc=5 dice=10", "check Kira str dc=5 dice=10")
    assert force.refusal("amend 2 dc=12").kind == "conflict"  # the wound would change #3
    assert force.run("amend 2 dc=6")["outcome"] == "clean"
    force.run("adjust Kira health=-1")
    assert force.refusal("amend 3 dc=6").kind == "conflict"  # it was rolled unhurt


def test_amend_picks_the_side_of_a_round(duel):
    first = duel.run("declare Kira", "declare Vorn")["strikes"]["Kira"]
    duel.run("amend who=Kira attack=str+ataru+30")
    second = duel.run("amend defense=str-2")["strikes"]["Kira"]
    assert (second["attack"], second["defense"]) == (first["attack"] + 30, first["defense"] - 2)
    assert duel.run("status")["waiting_on"] == ["Kira"]
    duel.run("add Tam")
    assert "no side" in duel.refusal("amend 7 who=Tam attack=1").message


def test_a_die_dropped_by_one_amendment_comes_back_with_the_next(duel):
    first = duel.run("declare Kira", "declare Vorn")["strikes"]
    assert duel.run("amend who=Kira give-up=attack")["strikes"]["Kira"]["attack"] == 8
    assert duel.run("amend who=Kira give-up=none")["strikes"] == first


def test_amend_picks_the_side_of_a_contest(crusade):
    crusade.run("add Sofia dex=10", "add Guard wits=10", "contest Sofia dex against=Guard dice=9")
    assert crusade.run("resist Guard wits dice=10")["winners"] == ["Guard"]
    result = crusade.run("amend who=sof plus=Dark,Rain")
    assert (result["winners"], result["by_hand"]) == (["Sofia"], True)


def test_amend_never_swaps_a_rolled_die_for_another(force):
    force.run("add Kira light=50", "add Vorn dark=100", "tempt Kira", "roll 2d6")
    assert "keeps the dice" in force.refusal("amend 3 dark=Vorn").message
    assert "keeps the dice" in force.refusal("amend using=3d6").message
    assert "keeps the dice" in force.refusal("amend using=2d6+1 dice=6,6").message


def test_a_repeated_request_is_judged_once(force):
    answers = [force.play("roll 10d100", request="tap") for _ in range(2)]
    assert answers[0] == answers[1]
    assert len(force.run("log")["entries"]) == 1


def test_the_log_keeps_seals_and_secrets(duel):
    duel.run(
        "roll d1000 secret=yes for=ambush dice=777", "declare Kira attack=888 for=ambush dice=1,2"
    )
    for line in ("log", "show", "show 4", "status"):
        assert not any(
            word in repr(duel.play(line, public=True)) for word in ("777", "ambush", "888")
        )
        assert "888" not in repr(duel.play(line))
    assert "777" in duel.text("show 4")


def test_the_log_is_paged_and_can_follow_one_character(force):
    force.run("add Kira", "add Tam", *["post Kira", "post Tam"] * 3)
    assert [row["entry"] for row in force.run("log Kira last=2")["entries"]] == [5, 7]
    assert "log Kira last=2 before=5" in force.text("log Kira last=2")
    assert [row["entry"] for row in force.run("log before=3")["entries"]] == [1, 2]


def test_no_die_is_rolled_until_all_have_declared():
    asked = []
    with Game("force", dice=lambda sides: asked.append(sides) or 10) as game:
        game.run(
            "add A attack=1 defense=1", "add B attack=1 defense=1", "fight A vs B", "declare A"
        )
        assert asked == []
        game.run("declare B")
        assert asked == [20] * 4


def test_amend_reaches_a_fighter_whom_the_referee_declared_for(duel):
    duel.run("add Tam attack=0 defense=0", "join Tam with=Kira", "set Vorn auto=yes cost=99")
    first = duel.run("declare Kira", "declare Tam")["strikes"]["Tam"]
    assert duel.run("amend who=Vorn defense=2")["strikes"]["Tam"]["defense"] == first["defense"] + 2


def test_mending_a_tactic_keeps_its_cost(duel):
    duel.run("set Kira arms=force cost=3", "declare Kira dice=9,9", "declare Vorn dice=9,9")
    duel.run("amend who=Kira attack=str+ataru+1")
    assert duel.sheet("Kira")["attunement"] == 7
    duel.run("amend who=Kira attack=will")
    assert duel.sheet("Kira")["attunement"] == 10
    assert "for the right side" in duel.refusal("amend 5 attack=1").message


def test_amend_takes_a_die_that_only_now_is_needed(duel):
    duel.run("declare Kira give-up=attack dice=10", "declare Vorn dice=10,10")
    assert duel.run("amend who=Kira give-up=none dice=7")["strikes"]["Kira"]["attack"] == 15


def test_the_tie_of_a_contest_needs_no_side(crusade):
    crusade.run("add Sofia", "add Guard", "contest Sofia 10 against=Guard dice=10")
    crusade.run("resist Guard 10 dice=10")
    assert crusade.run("amend tie=active")["winners"] == ["Sofia"]


def test_what_was_only_shown_does_not_block_an_undo(duel):
    duel.run("set Vorn str=4", "check Kira str dc=5 dice=10", "undo 4")
    assert duel.sheet("Vorn")["traits"] == {"Strength": 0}


def test_amend_mends_a_trait_or_a_house_rule(force):
    force.run("add Kira str=1 will=2", "amend STR=3 Ataru=4")
    assert force.sheet("Kira")["traits"] == {"Strength": 3, "Willpower": 2, "Ataru": 4}
    rules = force.run("rule past-25=cap dire-stamina=2", "amend past-25=extend", "rules")
    assert (rules["rules"]["past-25"], rules["rules"]["dire-stamina"]) == ("extend", "2")
