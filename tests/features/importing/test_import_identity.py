"""Which file it is, and which character it means."""

import pytest

from rollbook.core.refusal import Refusal
from rollbook.features.importing import for_seat, memory
from rollbook.features.importing.readings import PASTED
from tests.features.importing.test_import_again import imported
from tests.support.seating import seat, table_of

ROSTER = "Name,Strength,Ataru,Hidden\nKira,2,5,no\n"


def sent(game, text, source, by=None):
    session = game.sit(seat(game, by)) if by else game.session()
    return session.submit(for_seat.read_sheets(session, text.encode(), source)).result


@pytest.fixture(params=["remembered", "from the log"])
def roster(request, force, monkeypatch):
    """A campaign with the roster in it. In formats 1 and 2 that left no memory."""
    with monkeypatch.context() as patch:
        if request.param == "from the log":
            patch.setattr(memory, "remember", lambda *_: None)
        sent(force, ROSTER, "roster.csv")
    return force


@pytest.mark.parametrize("strength", ["2", "3"])
@pytest.mark.parametrize(
    "sources", [("a.csv", "kira.txt", "a (1).csv"), [PASTED] * 3, ["message.txt"] * 3]
)
def test_a_file_takes_nothing_back_under_any_name(force, sources, strength):
    sent(force, ROSTER, sources[0])
    force.run("set Kira Ataru=7 hidden=yes")
    sent(force, force.text("sheet Kira"), sources[1])
    sent(force, ROSTER.replace("2", strength), sources[2])
    kira = force.sheet("Kira")
    assert kira["traits"] == {"Strength": int(strength), "Ataru": 7}
    assert kira["hidden"]


def test_a_sheets_own_copy_does_not_make_the_roster_news(roster):
    roster.run("set Kira Ataru=7 hidden=yes")
    sent(roster, roster.text("sheet Kira"), "kira.txt")
    assert sent(roster, ROSTER, "roster.csv")["unchanged"] == ["Kira"]


def test_a_file_may_go_back_on_its_own_change(force):
    for rating, hidden in [(5, "yes"), (-5, "no"), (5, "yes")]:
        sent(force, f"Name,Ataru,Hidden\nKira,{rating},{hidden}\n", "roster.csv")
        kira = force.sheet("Kira")
        assert kira["traits"] == {"Ataru": rating}
        assert kira["hidden"] == (hidden == "yes")


def test_another_file_reveals_nobody(force):
    sent(force, ROSTER.replace("no", "yes"), "roster.csv")
    sent(force, "Name: Kira\nHidden: no", "kira.txt")
    assert force.sheet("Kira")["hidden"]


@pytest.mark.parametrize("strength", ["2", "3"])
def test_a_roster_follows_a_rename(roster, strength):
    roster.run("rename Kira Shade", "set Shade hidden=yes")
    for _ in range(2):
        assert sent(roster, ROSTER.replace("2", strength), "roster.csv")["characters"] == ["Shade"]
    shade = roster.sheet("Shade")
    assert shade["traits"]["Strength"] == int(strength)
    assert shade["hidden"]


def test_another_file_with_a_former_name_may_be_a_newcomer(roster):
    roster.run("rename Kira Shade")
    with pytest.raises(Refusal, match="Kira or Shade"):
        imported(roster, "Name: Kira\nStrength: 9")
    assert imported(roster, "Name: Kira\nStrength: 9", options="name=Kira")["new"] == ["Kira"]


def test_a_name_that_a_player_took_could_mean_two():
    with table_of("force", "table approval=no") as game:
        sent(game, "Name,Strength,Hidden\nNyx,9,yes\n", "roster.csv")
        sent(game, "Name: Nyx\nStrength: 1", "nyx.txt", by="own")
        (displaced,) = [name for name in game.session().characters() if name.startswith("Nyx ")]
        wider = "Name,Strength,Dexterity,Hidden\nNyx,9,4,yes\n"
        with pytest.raises(Refusal) as refused:
            imported(game, wider, "roster.csv")
        assert f"Nyx or {displaced}" in refused.value.message
        assert imported(game, wider, "roster.csv", f'name="{displaced}"')["updated"] == [displaced]
        assert sent(game, "Name: Nyx\nStrength: 2", "nyx.txt", by="own")["updated"] == ["Nyx"]
        assert game.sheet("Nyx")["traits"] == {"Strength": 2}


@pytest.mark.parametrize(
    "above",
    [
        "MASTER\nName: Oban Kree\nRank: Master\n\nPADAWAN (mine)\n",
        '[quote="GM"]Remember the minimums for Knight:\nStrength 12\nShii-Cho 3[/quote]\n',
    ],
)
def test_a_name_that_is_given_settles_the_sheets_own_name_line(force, above):
    text = f"{above}Name: Tali Renn\nStrength: 8\nGunplay: 2"
    with pytest.raises(Refusal, match=r"Tali Renn\. Choose the name"):
        imported(force, text)
    result = imported(force, text, options='name="Tali Renn"')
    assert [offer["label"] for offer in result["offered"]] == ["Gunplay"]
    assert result["skipped"]
    assert force.sheet("Tali")["traits"] == {"Strength": 8}
    imported(force, text, options='name="Tali Renn" take=all')
    assert force.sheet("Tali")["traits"] == {"Strength": 8, "Gunplay": 2}
    assert imported(force, text)["unchanged"] == ["Tali Renn"]


def test_a_table_of_costs_and_ranks_offers_both(force):
    text = "Name\tHana\nStrength\t9\n\nPower\tCost\tRank\nForce Push\t2\t4\nForce Heal\t5\t2"
    imported(force, text, "hana.tsv")
    assert force.sheet("Hana")["traits"] == {"Strength": 9}
    imported(force, text, "hana.tsv", "take=all")
    hana = force.sheet("Hana")
    assert hana["traits"] == {"Strength": 9, "Force Push": 4, "Force Heal": 2}
    assert hana["costs"] == {"Force Push": 2, "Force Heal": 5}


def test_a_wider_table_has_the_rank_among_its_readings(force):
    text = "Name\tHana\nStrength\t9\n\nPower\tCost\tRank\tRange\nForce Push\t2\t4\t9"
    doubt = imported(force, text, "hana.tsv")["doubts"][-1]
    assert [each["value"] for each in doubt["readings"]] == ["2", "4", "9"]


def test_a_player_may_say_that_a_newcomer_is_not_hidden():
    with table_of("force", "table approval=no") as game:
        result = sent(game, "Name: Newt\nHidden: no", "a.txt", by="own")
        assert (result["new"], result["skipped"]) == (["Newt"], [])
        with pytest.raises(Refusal, match="only the GM hides"):
            sent(game, "Name: Eft\nHidden: yes", "a.txt", by="own")


def test_a_stat_is_saved_under_its_full_name(crusade):
    imported(crusade, "Name: Mo\nstr: 3\ndex: 4")
    assert crusade.sheet("Mo")["traits"] == {"Strength": 3, "Dexterity": 4}
