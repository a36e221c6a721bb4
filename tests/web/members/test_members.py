"""The page of members, and the roster."""

import pytest

from rollbook.features.seats.storage import Seats
from tests.support.helpers import Game
from tests.support.html_forms import Page
from tests.web.members.test_forum_dice import press


@pytest.fixture
def gm(served):
    served.terminal("new Guild rules=force", "add Kira", "add Tam", "add Vorn")
    return served.guest("Boss role=gm")


def save(gm, page=None, **players):
    boxes = {f"{name.encode().hex()}.typed": person for name, person in players.items()}
    return press(gm, page or Page(gm.get("/members")), "Save the players", **boxes)


def seated(served):
    seats = served.terminal("seats")["seats"]
    return {seat["person"]: seat["plays"] for seat in seats if seat["role"] == "player"}


def test_one_form_adds_changes_and_removes_members(served, gm):
    save(gm, Kira="starlt", Tam="pewpew", Vorn="PewPew")
    assert seated(served) == {"starlt": ["Kira"], "pewpew": ["Tam", "Vorn"]}
    save(gm, Kira="starlit", Vorn="")
    assert seated(served) == {"pewpew": ["Tam"], "starlit": ["Kira"]}
    press(gm, Page(gm.get("/members")), "Yes, remove pewpew")
    assert seated(served) == {"starlit": ["Kira"]}


def test_a_player_keeps_their_link_and_an_old_page_puts_nothing_back(served, gm):
    old = Page(gm.get("/members"))
    ana = served.guest("Ana role=player plays=Kira")
    save(gm, old, Tam="ana")
    assert seated(served) == {"Ana": ["Kira", "Tam"]}
    save(gm, Kira="", Tam="")
    assert ana.get("/s/1").is_success
    assert ana.get("/members").status_code == 403


def test_a_refused_name_saves_nothing_and_keeps_what_was_typed(served, gm):
    refused = save(gm, Kira="starlit", Tam="Boss")
    assert refused.cause == "For Tam: Boss is a GM, and only a player has characters."
    assert refused.soup.find("input", value="starlit")
    assert seated(served) == {}


def test_an_imported_player_column_is_offered(served, gm, tmp_path):
    roster = tmp_path / "roster.csv"
    roster.write_text("Name,Player,Strength\nAsha,starlit,3\nBrom,NPC,2\nCade,muffin,1\n")
    served.terminal(f'import "{roster}"')
    offer = Page(gm.get("/members")).soup.find("a", string="Fill them in")
    save(gm, Page(gm.client.get(offer["href"])))
    assert seated(served) == {"starlit": ["Asha"], "muffin": ["Cade"]}


def test_the_roster_has_the_picked_columns_as_text_and_nothing_hidden(served, gm):
    save(gm, Kira="[b]starlit", Tam="pewpew")
    served.terminal(
        'note Kira Rank "[url]Knight"',
        "note Kira Ship Gull",
        "note Tam Treason planned",
        "note Vorn Lair cave",
        "set Tam hidden=yes",
    )
    page = Page(gm.get("/roster?column.Rank=yes&column.Treason=yes"))
    text = page.soup.find(id="copy").text
    assert "played by [\u2060b]starlit · Rank: [\u2060url]Knight" in text
    assert "Gull" not in text
    assert not any(word in page.reply.text for word in ("Tam", "planned", "Lair", "Vorn"))
    typed = served.terminal("roster columns=ship")
    assert typed == {
        "roster": [{"name": "Kira", "players": ["[b]starlit"], "columns": {"Ship": "Gull"}}],
        "others": ["pewpew"],
    }


@pytest.mark.parametrize("way", ["export", "backup"])
def test_members_travel_with_their_campaign(tmp_path, way):
    path = tmp_path / ("copy.json" if way == "export" else "copy.db")
    with Game("force", tmp_path / "first.db") as game:
        game.run("add Kira", "invite starlit role=player plays=Kira link=no")
        game.run("table forum-dice=yes", f'{way} "{path}"')
    with Game(path=path if way == "backup" else None) as copy:
        copy.run(f'restore "{path}"' if way == "export" else "seats")
        assert copy.session().store.rows(Seats).playing("Kira").on_forum
        assert copy.session().settings().forum_dice
