"""A backup or a download that is cut short leaves nothing on disk."""

import subprocess
import sys

from rollbook.store.temporary_files import clear_abandoned, draft_in
from tests.support.serving import eventually, serving

WRITER = """
import sys
from pathlib import Path
from rollbook.store.temporary_files import draft_in
with draft_in(Path(sys.argv[1])) as draft:
    draft.write_text("secrets")
    print(flush=True)
    sys.stdin.read()
"""


def writer_in(folder):
    command = [sys.executable, "-c", WRITER, folder]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    process.stdout.readline()
    return process


def drafts(folder):
    return list(folder.rglob(".rollbook-*"))


def test_a_server_clears_what_killed_writers_left_and_spares_live_ones(tmp_path):
    (backups := tmp_path / "backups").mkdir()
    for folder in (tmp_path, backups):
        with writer_in(folder) as process:
            clear_abandoned(folder)
            assert [(found / "draft").read_text() for found in drafts(folder)] == ["secrets"]
            process.kill()
    for name in (".rollbook-0123abcd.part", ".rollbook-0123abcd.part-journal", "mine.part"):
        (backups / name).touch()
    with serving(tmp_path / "game.db"):
        eventually(lambda: not drafts(tmp_path))
    assert (backups / "mine.part").exists()


def test_two_drafts_of_one_process_spare_each_other(tmp_path):
    with draft_in(tmp_path) as first, draft_in(tmp_path):
        assert first.exists()
    assert drafts(tmp_path) == []


def test_a_download_is_off_the_disk_before_it_is_read(served, tmp_path):
    served.terminal("new Ossus rules=force", "add Kira")
    gm, ana = served.guest("Cy role=gm"), served.guest("Ana role=player")
    eventually(served.site.backups.latest)
    eventually(lambda: not drafts(tmp_path))
    for path in ("/export", "/record"):
        with gm.client.stream("GET", gm.table + path) as cancelled:
            assert cancelled.is_success
            assert drafts(tmp_path) == []
    assert ana.get("/export").status_code == 403
    assert gm.get("/export").json()["name"] == "Ossus"
    assert drafts(tmp_path) == []
