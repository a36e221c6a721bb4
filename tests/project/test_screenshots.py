"""The first game of the manual still plays, and gives every picture that the manual shows."""

from scripts import screenshots


def test_the_script_makes_every_picture(arrive, served, tmp_path, monkeypatch):
    shown = {path.name for path in (*screenshots.IMAGES.iterdir(), screenshots.GUIDE_IMAGE)}
    monkeypatch.setattr(screenshots, "IMAGES", tmp_path)
    monkeypatch.setattr(screenshots, "GUIDE_IMAGE", tmp_path / screenshots.GUIDE_IMAGE.name)
    screenshots.play(arrive, served)
    assert {path.name for path in tmp_path.glob("*.png")} == shown
