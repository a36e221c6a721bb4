"""Conditions in the odds, a sheet's history, the sheet page and the overview."""

import csv
import io
import re
from datetime import UTC, datetime

import pytest

from rollbook.features.sheets.view import SheetView
from rollbook.render import data
from rollbook.render.spreadsheet import as_text
from tests.support.guild import in_a_guild
from tests.support.helpers import Game
from tests.support.seating import send, table_of


@pytest.mark.parametrize(
    "line",
    ["odds fight Kira vs Vorn", "odds declare Kira", "advise Kira", "balance Vorn against=Kira"],
)
def test_a_condition_weighs_as_the_same_number_in_the_sums_would(line):
    def answer(*lines):
        with Game("force") as game:
            game.run(*(f"add {name} str=3 attack=str defense=str" for name in ("Kira", "Vorn")))
            return game.run(*lines, "fight Kira vs Vorn", line)

    burdened = answer("condition Kira Dazed -1", "condition Kira Armour +4 on=defense")
    assert burdened == answer("set Kira attack=str-1 defense=str+3") != answer()


def test_a_condition_is_itemised_in_any_book():
    with Game("tinderbox") as game:
        game.run("add Mo Grit=2", "condition Mo Soaked -1", "condition Mo Grit +3")
        assert re.search(r"Soaked.*Grit condition", game.text("dare Mo grit dice=3,3"))
        assert game.run("show")["total"] == 10


def test_a_history_leaves_out_the_time_when_a_sheet_was_hidden():
    hidden = ["set Vorn hidden=yes", "set Vorn Treachery=7", "note Vorn Aim Treachery"]
    shown = ["note Vorn Aim none", "set Vorn Treachery=none hidden=no", "set Vorn str=2"]
    with table_of("force", *hidden, *shown) as game:
        assert "Treachery 7" in data.render(send(game, "gm", "history Vorn"))
        seen = send(game, "own", "history Vorn")
        assert [row["entry"] for row in seen.result["entries"]] == [3, 9]
        assert "Treachery" not in data.render(seen)


def test_a_history_tells_of_a_secret_roll_only_what_the_sheet_shows():
    rolls = [f"check Kira 0 dc=15 secret=yes for=poison dice={face}" for face in (20, 13)]
    with table_of("force", *rolls) as game:
        seen = send(game, "own", "history Kira")
        assert [(row["entry"], row["title"]) for row in seen.result["entries"][1:]] == [
            (5, "A secret roll or change (secret)")
        ]
        assert "poison" not in data.render(seen)


def test_a_history_is_not_that_of_an_earlier_namesake():
    with table_of("force", "add Ash Treachery=7 hidden=yes", "undo") as game:
        send(game, "own", "add Ash")
        for line in ("history Ash", "history Ash before=6"):
            assert "Treachery" not in data.render(send(game, "own", line))


def test_a_history_and_a_last_post_follow_a_rename():
    lines = ["check Kira 1", "supply Kira Kira 2", "rename Kira Kade", "rename Kade Kay", "undo"]
    with table_of("crusade") as game:
        game.run(*lines, "retire Tam")
        entries = send(game, "other", "history Kade").result["entries"]
        assert [tuple(row["changes"][0].values()) for row in entries] == [
            ("Supplies", None, "Kira 2"),
            ("Name", "Kira", "Kade"),
            ("Name", "Kade", "Kay"),
            ("Name", "Kay", "Kade"),
        ]
        rows = SheetView(game.session()).overview().rows
        assert {row.name: bool(row.last_post) for row in rows} == {"Kade": True, "Vorn": False}
        assert send(game, "other", "history Tam").report.title.startswith("Tam's history")


def test_gains_wait_for_approval_and_spending_does_not():
    with table_of("crusade", "supply Kira Wyrd 5", "table approval=yes") as game:
        assert "request" in send(game, "own", "supply Kira Credits 900").result
        asked = send(game, "own", "gain Kira Wyrd 1").result
        send(game, "own", "spend Kira Wyrd 3")
        game.run(f"approve {asked['request']}", "condition Kira Armour +1", "add Twin like=Kira")
        assert game.sheet("Kira")["supplies"] == game.sheet("Twin")["supplies"] == {"Wyrd": 3}
        assert game.sheet("Twin")["conditions"] == {"Armour": 1}


def test_the_sheet_page_keeps_supplies_and_notes_and_comes_back(served):
    served.terminal("new A rules=crusade", "add Mo", "add Jo", "supply Mo <b>Wyrd 5 max=6")
    ana = served.guest("Ana role=player plays=Mo")

    def press(verb, **fields):
        typed = {f"{key}.typed": text for key, text in fields.items()}
        return ana.post(f"/do/{verb}?who=Mo&back=sheet", ana.load("/sheet?name=Mo"), **typed)

    reply = press("spend", amount="2")
    assert reply.url.path.endswith("/sheet")
    assert "Mo spends 2 &lt;b&gt;Wyrd" in reply.text
    assert "cannot spend 4" in press("spend", amount="4").text
    press("note", label="Ship", text="The Gull")
    assert served.terminal("sheet Mo")["notes"] == {"Ship": "The Gull"}
    assert "Add a condition" not in ana.get("/sheet?name=Mo").text
    assert "Add a note" not in ana.get("/sheet?name=Jo").text
    assert re.search(r"Wyrd 5/6</td><td>&lt;b&gt;Wyrd 3/6", ana.get("/history?name=Mo").text)


def test_the_overview_sorts_and_downloads(served):
    names = ["Guard 10", "Guard 2", "=1+1", "Zoë"]
    served.terminal(
        "new A rules=force",
        *(f'add "{name}" light={9 * n}' for n, name in enumerate(names)),
        "add Shade hidden=yes",
    )
    ana = served.guest("Ana role=player plays=Zoë")
    served.now = datetime(2030, 1, 2, 3, 4, tzinfo=UTC)
    ana.write("She waits.")
    served.terminal('check "Guard 2" 0 dc=1', 'check "Guard 10" 0 dc=30 secret=yes dice=20')
    served.terminal('adjust "=1+1" health=-2')

    def table(query):
        text = ana.get(f"/overview.csv?{query}").content.decode("utf-8-sig")
        return {row.pop("Name"): row for row in csv.DictReader(io.StringIO(text))}

    rows = table("")
    assert list(rows) == ["'=1+1", "Guard 2", "Guard 10", "Zoë"]
    assert [bool(row["Last post (UTC)"]) for row in rows.values()] == [False, True, False, True]
    assert (rows["Zoë"]["Player"], rows["Zoë"]["Last post (UTC)"]) == ("Ana", "2030-01-02 03:04:00")
    assert rows["'=1+1"]["Health"] == "-2"
    assert list(table("sort=Light&down=yes")) == ["Zoë", "'=1+1", "Guard 2", "Guard 10"]
    page = ana.get("/overview?sort=Last+post&down=yes").text
    assert re.findall(r'sheet\?name=[^"]*">([^<]*)', page) == ["Guard 2", "Zoë", "=1+1", "Guard 10"]
    assert ana.get("/overview?sort=Nothing").status_code == 404


def test_what_a_spreadsheet_would_not_take_as_text_is_marked():
    marked = ["=A1", "+1", "-1", "@x", "\t=1", "＝1", "007", "1e5", "3-4", "TRUE", "May 4"]
    plain = ["Kira", "Zoë", "R2-D2", "May", "Truesight", "李"]
    assert list(map(as_text, marked + plain)) == [f"'{name}" for name in marked] + plain


@in_a_guild
async def test_a_member_keeps_their_own_sheet_on_discord(guild):
    await guild.slash(guild.gm, "rollbook start", name="Marsh", rules="crusade")
    for line in ("add Mo wits=2", "supply me Wyrd 5", "spend me wyrd 2"):
        await guild.rb(guild.ana, line)
    assert "Mo spends 2 Wyrd" in guild.text()
