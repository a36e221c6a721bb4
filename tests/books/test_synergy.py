"""Where claimed sources of synergy, and those that a task lists, are told."""

import pytest

from rollbook import as_text
from rollbook.render import FORMATS
from tests.support.html_forms import Page
from tests.support.seating import send, table_of
from tests.web.forms.test_forms import Shown

SHEET = "set Kira dex=5 blessings=Calm curses=Short"


@pytest.mark.parametrize("form", FORMATS)
def test_a_claim_is_marked_in_every_format(form):
    with table_of("crusade", SHEET) as game:
        text = game.text("check Kira dex plus=Lucky,Calm", form).replace("\\", "")
        assert text.count("(claimed)") == 1
        assert "Lucky (claimed)" in text


def test_a_claim_is_marked_in_the_reply_for_each_kind_of_roll():
    with table_of("crusade", SHEET) as game:
        game.run("check Kira dex plus=Lucky", "contest Kira dex against=Tam plus=Dark")
        game.run("resist Tam 0 minus=Rain")
        reply = game.text("forum-reply", "bbcode")
        assert all(f"{source} (claimed)" in reply for source in ("Lucky", "Dark", "Rain"))


def test_nobody_is_told_the_sources_of_a_hidden_sheet_or_a_hidden_task():
    def told(keys, source):
        with table_of("crusade", f"set Vorn hidden=yes dex=5 {keys}") as game:
            game.run(f"task Trap using=dex hidden=yes plus={source}")
            game.run("task Ledge using=dex minus=Short each=yes", "call Vorn task=Ledge")
            game.run("check Vorn dex plus=Lucky dice=15", "check Vorn task=Ledge dice=16")
            lines = ("log", "tasks", "show 8", "show 9")
            answers = [send(game, "own", line) for line in lines]
            texts = [*map(as_text, answers), game.text("forum-reply")]
            return texts, answers[2].result, answers[3].result

    assert told("blessings=Lucky curses=Short", "Azure") == told("", "Bronze")


def test_a_call_tells_what_helps_and_hinders():
    with table_of("crusade", SHEET) as game:
        game.run("task Ledge using=dex plus=Calm minus=Short,Lame hidden=yes")
        assert "helped by Calm; hindered by Short and Lame" in game.text("call Kira task=Ledge")


def test_the_gm_is_warned_of_a_source_that_no_open_sheet_has():
    with table_of("crusade", SHEET, "set Vorn hidden=yes blessings=Lucky") as game:
        told = game.text("task Ledge using=dex plus=calm,Lucky minus=Shrot")
        assert "No open sheet has Lucky or Shrot." in told


def test_the_form_changes_and_empties_a_tasks_lists_and_the_thread_marks_a_claim(served):
    served.terminal("new Test rules=crusade", "add Kira dex=5 blessings=Calm curses=Short")
    served.terminal("task Ledge using=dex plus=Calm,Tall minus=Short")
    gm = served.guest("Gil role=gm")
    shown = Shown(gm, "/s/1?do=task&v.title=Ledge")
    assert shown.form.find(attrs={"name": "plus.typed"})["value"].replace(" ", "") == "Calm,Tall"
    shown.send({"plus.typed": "Calm, Nimble", "minus.typed": "", "press": "alone"})
    (task,) = served.terminal("tasks")["tasks"]
    assert (task["plus"], task["minus"]) == (["Calm", "Nimble"], [])

    served.terminal("check Kira dex plus=Lucky dice=9")
    summaries = Page(gm.get("/s/1")).soup.select("summary")
    assert any("Lucky (claimed)" in each.text for each in summaries)
