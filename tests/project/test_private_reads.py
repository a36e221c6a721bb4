"""Stored scenes and posts include the private ones, so a feature asks the filter for them."""

import re

from tests.support.helpers import ROOT

FEATURES = ROOT / "src" / "rollbook" / "features"
UNFILTERED = re.compile(
    r"scenes\.(every|numbered|private)\b"
    r"|posts\.(post|page|whole|since|latest_first|holding|requested)\b"
)
FILTERED = re.compile(r"secrecy\.(posts|readable)\(")
# These read them to change, count or export them, or after the filter has allowed their scene.
REVIEWED = {
    "approval/standing.py",
    "audit/verify.py",
    "backups/carrying_access.py",
    "catching_up/pasting.py",
    "catching_up/unplayed.py",
    "copying/marks.py",
    "copying/replies.py",
    "copying/status.py",
    "drafts/editing.py",
    "drafts/syncing.py",
    "log/handlers.py",
    "notices/news.py",
    "reading/view.py",
    "scenes/feature.py",
    "scenes/handlers.py",
    "scenes_apart/handlers.py",
    "scenes_apart/options.py",
    "transfer/json_export.py",
    "transfer/json_restore.py",
    "waits/awaited.py",
    "waits/mentions.py",
}


def test_only_reviewed_files_read_scenes_or_posts_without_the_filter():
    found = {
        file.relative_to(FEATURES).as_posix()
        for file in FEATURES.rglob("*.py")
        for line in file.read_text("utf-8").splitlines()
        if UNFILTERED.search(line) and not FILTERED.search(line)
    }
    assert found <= REVIEWED, "Use `secrecy.scene` or `secrecy.post`, or else review it here."
