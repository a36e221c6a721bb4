"""A result lists only so many offers, but none of them is lost."""

from rollbook.features.importing import reporting
from tests.support.helpers import Game


def test_offers_past_the_limit_are_counted_and_kept_as_notes(tmp_path, monkeypatch):
    monkeypatch.setattr(reporting, "MOST_OFFERS_LISTED", 3)
    roster = tmp_path / "roster.csv"
    roster.write_text("Name,Knots,Kites\nAsh,1,2\nBo,3,4\nCato,5,6\n")
    game = Game("force")
    result = game.run(f'import "{roster}"')
    assert [offer["value"] for offer in result["offered"]] == ["1", "2", "3"]
    assert "takes them (6)" in game.text("show")
    assert game.sheet("Cato")["notes"] == {"Knots": "5", "Kites": "6"}
