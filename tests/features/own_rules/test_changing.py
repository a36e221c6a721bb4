"""Changing a campaign's rules: the entry, the sheets, and undo."""

from pathlib import Path

import pytest

from rollbook.core.refusal import Refusal
from rollbook.features.odds.advice import advice_job
from rollbook.features.own_rules.changing import present_rules, preview
from rollbook.features.own_rules.verbs import ChangeRules
from rollbook.referee.seat import PUBLIC
from rollbook.render import data
from tests.support.helpers import Game
from tests.support.own_rules import BRAWL, WITHOUT_LUCK, brawl, change, rules_file
from tests.support.seating import seat, table_of

HIT = "jab Ana target=Bo dice=15"
HARDER = BRAWL.replace("HP = 3", "HP = 5")


def effects(game, text, **renames):
    shown = preview(game.session(), text, renames)
    return [(each.character, each.what, each.before, each.after) for each in shown.effects]


def test_a_change_is_one_entry_that_can_be_undone():
    with brawl(HIT) as game:
        before = game.records()
        assert game.run(f"load-rules {rules_file(HARDER)}")["changes"] == ["Moves changed: jab."]
        game.run(HIT)
        assert game.sheet("Bo")["pools"]["HP"] == 2
        assert "play has gone on from it in #6" in game.refusal("undo 5").cause
        game.run("undo", "roll d6")
        assert "cannot be amended" in game.refusal("amend 5 preview=yes").cause
        game.run("undo 5")
        assert game.records() == before
        assert game.run("verify")["entries"] == 9


def test_a_move_under_older_rules_can_be_undone_but_is_not_judged_again():
    with brawl(HIT) as game:
        shown = game.text("show 4")
        change(game.session(), BRAWL.replace("moves.jab", "moves.poke"))
        assert game.text("show 4") == shown
        assert "The rules changed in #5" in game.refusal("amend 4 for=luck").cause
        game.run("undo 4")
        assert game.sheet("Bo")["pools"]["HP"] == 10


def test_no_undo_puts_back_a_value_under_a_name_that_has_gone():
    with brawl(HIT, "adjust Bo HP=+3") as game:
        change(game.session(), BRAWL.replace("HP", "Vigour"), HP="Vigour")
        assert game.refusal("undo 5").kind == "conflict"


def test_renames_carry_values_and_need_no_acceptance():
    text = BRAWL
    renames = {"Might": "Brawn", "HP": "Life", "Rank": "Grade", "Warden": "Keeper"}
    for old, new in renames.items():
        text = text.replace(old, new)
    with brawl("set Bo HP=20", HIT, "condition Ana Sore -1 on=Might") as game:
        typed = "might:Brawn,HP:Life,Rank:Grade,Rank.Warden:Keeper"
        game.run(f"load-rules {rules_file(text)} rename={typed}")
        assert game.sheet("Ana")["traits"] == {"Brawn": 2}
        assert game.sheet("Bo")["pools"] == {"Life": 17, "Luck": 3}
        assert game.run(HIT)["roll"] == 15 + 2 + 4 - 1
        game.run("undo", "undo")
        assert game.sheet("Bo")["pools"] == {"HP": 17, "Luck": 3}


def test_two_stats_can_swap_names():
    two = BRAWL.replace("Might = 1", "Might = 1\nWits = 1")
    with brawl() as game:
        change(game.session(), two)
        change(game.session(), two, Might="Wits", Wits="Might")
        assert game.sheet("Ana")["traits"] == {"Might": 1, "Wits": 2}


@pytest.mark.parametrize(
    ("rename", "cause"),
    [("Mite:Might", "no Mite to rename"), ("Might:HP", "cannot become HP"), ("HP", "OLD:NEW")],
)
def test_a_rename_that_cannot_be_is_refused(rename, cause):
    with brawl() as game:
        assert cause in game.refusal(f"load-rules {rules_file(HARDER)} rename={rename}").cause


def test_the_preview_says_what_each_change_does_to_the_sheets():
    with brawl(HIT, "set Ana Grit=4") as game:
        before = game.state()
        assert effects(game, HARDER) == []
        assert effects(game, BRAWL.replace("Might = 1", "Might = 3")) == [("Bo", "Might", "1", "1")]
        assert effects(game, BRAWL.replace("full = 10", "full = 5")) == [
            ("Ana", "HP", "10/10", "5/5"),
            ("Bo", "HP", "7/10", "5/5"),
        ]
        assert effects(game, WITHOUT_LUCK) == [
            ("Ana", "Luck", "3/3", ""),
            ("Bo", "Luck", "3/3", ""),
        ]
        assert effects(game, BRAWL.replace("Warden = 4\n", "Elder = 4\n")) == [
            ("Ana", "Rank", "Warden", "Novice")
        ]
        assert effects(game, BRAWL.replace("out = 0", "out = 7")) == [
            ("Bo", "State", "in play", "out")
        ]
        assert effects(game, BRAWL.replace("Might", "Grit"), Might="Grit") == [
            ("Ana", "Grit", "4", "")
        ]
        assert game.state() == before


def test_a_trait_becomes_the_pool_or_the_stat_of_its_name():
    with Game("plain") as game:
        game.run("add Ana hp=30 might=5", "add Bo")
        assert effects(game, BRAWL) == [("Ana", "HP", "30", "30/30")]
        change(game.session(), BRAWL)
        assert game.sheet("Ana")["pools"]["HP"] == 30
        assert game.sheet("Ana")["traits"] == {"Might": 5}
        assert game.run("roll d20+might as=Bo dice=9")["total"] == 10


def test_a_value_that_was_cut_down_or_lost_does_not_come_back():
    with brawl(HIT, "adjust Bo Luck=-2") as game:
        change(game.session(), WITHOUT_LUCK.replace("full = 10", "full = 5"))
        change(game.session(), BRAWL)
        # Bo had 7 of 10, was full at 5, and so is full again.
        assert game.sheet("Bo")["pools"] == {"HP": 10, "Luck": 3}


def test_the_terminal_asks_before_it_changes_a_sheet():
    with brawl() as game:
        line = f"load-rules {rules_file(WITHOUT_LUCK)}"
        asked = game.refusal(line)
        assert "Ana: Luck 3/3 is lost" in asked.cause
        assert len(game.run(f"{line} preview=yes")["effects"]) == 2
        game.run("adjust Ana Luck=-1")
        asked_again = game.refusal(asked.hints[0].line)
        assert "Ana: Luck 2/3 is lost" in asked_again.cause
        assert "Ana: Luck 2/3 is lost" in game.text(asked_again.hints[0].line)
        assert game.sheet("Ana")["pools"] == {"HP": 10}


def test_a_saved_file_is_the_rules_as_they_were_written():
    with brawl() as game:
        game.run("save-rules again.toml")
        assert Path("again.toml").read_text("utf-8") == BRAWL
        assert "nothing to change" in game.refusal("load-rules again.toml").cause


def test_a_stale_editor_or_preview_changes_nothing():
    with brawl() as game:
        session = game.session()
        version = present_rules(session).version
        digest = preview(session, WITHOUT_LUCK).digest
        with pytest.raises(Refusal, match="Accept their preview"):
            session.submit(ChangeRules(WITHOUT_LUCK, version))
        game.run("add Cy")
        with pytest.raises(Refusal, match="no longer what you were shown"):
            session.submit(ChangeRules(WITHOUT_LUCK, version, accept=digest))
        change(session, HARDER)
        with pytest.raises(Refusal, match="changed after you opened them"):
            session.submit(ChangeRules(BRAWL + "# mine", version))
        assert present_rules(session).text == HARDER


def test_only_the_gm_changes_or_previews_the_rules():
    with table_of(rules_file()) as game:
        player = game.sit(seat(game, "own"))
        with pytest.raises(Refusal, match="for the GM"):
            player.submit(ChangeRules(HARDER, present_rules(player).version))
        with pytest.raises(Refusal, match="Only the GM"):
            preview(player, HARDER)
        assert change(game.sit(seat(game, "gm")), HARDER).entry == 5


def test_a_change_and_its_undo_tell_nothing_of_a_hidden_sheet():
    def seen(line):
        with brawl(line) as game:
            text = WITHOUT_LUCK.replace("out = 0", "out = 2")
            asked = game.play(f"load-rules {rules_file(text)} preview=yes", public=True)
            change(game.session(), text)
            game.run("undo")
            public = game.sit(PUBLIC)
            answers = [public.submit(public.parse(f"show {number}")) for number in (5, 6)]
            told = [(each.report, data.render(each).count("Spy")) for each in answers]
            return told, asked.result["effects"]

    assert seen("add Spy HP=1 hidden=yes") == seen("roll d6")


def test_a_session_follows_a_change_of_rules():
    with brawl() as game:
        session = game.session()
        earlier = session.parse(HIT)
        change(game.session(), HARDER)
        session.submit(earlier)
        assert game.sheet("Bo")["pools"]["HP"] == 5
        change(game.session(), BRAWL.replace("moves.jab", "moves.poke"))
        assert "poke" in session.verbs
        with pytest.raises(Refusal, match="no longer have jab"):
            session.submit(earlier)


@pytest.mark.parametrize("verb", ["undo", "rulebook", "use", "fight", "sit", "rb"])
def test_a_move_cannot_take_one_of_rollbooks_verbs(verb):
    with brawl() as game:
        text = BRAWL.replace("moves.jab", f"moves.{verb}")
        assert verb in game.refusal(f"load-rules {rules_file(text)}").cause


def test_a_change_in_a_fight_does_not_stall_it():
    with brawl("add Cy", "fight Ana vs Bo,Cy", HIT) as game:
        assert game.run("status")["waiting_on"] == ["Bo"]
        change(game.session(), BRAWL.replace("out = 0", "out = 7"))
        assert game.run("status")["waiting_on"] == ["Cy"]
        game.run("undo")
        assert game.run("status")["waiting_on"] == ["Bo"]


def test_a_history_reads_each_sheet_by_the_rules_of_its_time():
    with brawl(HIT) as game:
        before = game.run("history Bo")["entries"]
        text = BRAWL.replace("HP", "Life").replace("full = 10", "full = 12")
        change(game.session(), text, HP="Life")
        game.run("undo", "export a.json", "restore a.json name=Again")
        change(game.session(), text, HP="Life")
        *earlier, changed, undone, again = game.run("history Bo")["entries"]
        assert earlier == before
        rows = {row["label"]: row["after"] for row in changed["changes"]}
        assert (rows["Life"], bool(rows["HP"])) == ("7/12", False)
        assert (undone["entry"], again["changes"]) == (6, changed["changes"])


def test_a_waiting_move_and_a_task_follow_a_rename_and_a_lost_move_is_called_off():
    asking = BRAWL.replace('+ Rank"', '+ Rank"\nagainst = "d20"\nask = true')
    poking = asking.replace("moves.jab", "moves.poke")
    with brawl() as game:
        change(game.session(), asking)
        game.run("task Door move=jab success=Hit", "fight Ana vs Bo", HIT)
        change(game.session(), poking, jab="poke")
        assert "Poke" in game.text("tasks")
        assert game.run("respond Bo dice=1")["outcome"] == "Hit"
        game.run("poke Bo target=Ana dice=15")
        change(game.session(), asking)
        assert "called off" in game.text("show")
        assert game.run("status")["waiting_on"] == ["Bo"]


def test_advice_that_was_kept_is_not_given_under_new_rules():
    def key():
        ctx = session.context()
        (move,) = session.book.awaited(ctx, ctx.sheets(["Ana"]))
        return advice_job(session, move).key

    with brawl("fight Ana vs Bo") as game:
        session = game.session()
        before = key()
        change(session, BRAWL.replace(">= 10", ">= 19"))
        assert key() != before


@pytest.mark.parametrize("name", ["Brawn", "Raw-Power"])
def test_a_task_follows_a_renamed_stat(name):
    game = brawl("task Door success=Hit using=mig+Luckiness-1")
    before = game.run("jab Ana task=Door dice=1")["roll"]
    change(game.session(), BRAWL.replace("Might", name), Might=name)
    assert game.run("jab Ana task=Door dice=1")["roll"] == before == 8


def test_a_task_whose_outcome_is_gone_is_not_rolled_in_vain():
    game = brawl("task Door success=Hit")
    change(game.session(), BRAWL.replace('"Hit"', '"Blow"'))
    assert "needs the outcome Hit" in str(game.refusal("jab Ana task=Door"))
    assert game.run("task Door success=Blow", "jab Ana task=Door dice=20")["success"]


def test_a_task_in_a_scene_apart_follows_swapped_stats_once():
    game = brawl()
    two_stats = BRAWL.replace("Might = 1", "Might = 1\nWits = 5")
    change(game.session(), two_stats)
    game.run("scene Spar apart=yes", "task Door success=Hit using=Wits", "jab Ana task=Door dice=1")
    before = game.records()
    change(game.session(), two_stats, Might="Wits", Wits="Might")
    assert "with Might" in game.text("tasks")
    game.run("undo", "verify")
    assert game.records() == before
