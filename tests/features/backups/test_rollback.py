"""Going back to a backup."""

import json
import shutil
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from rollbook.core.refusal import Refusal
from rollbook.features.backups.rollback import go_back
from rollbook.features.campaigns.managing import delete_campaign
from rollbook.features.channels.storage import Channels
from rollbook.features.drafts.composer import Composer
from rollbook.features.drafts.model import Writing
from rollbook.features.groups.storage import Groups
from rollbook.features.notices.finding import reader_of
from rollbook.features.notices.model import Device
from rollbook.features.notices.outbox import NoticeOutbox
from rollbook.features.registry import FEATURES
from rollbook.features.seats.finding import members_of, seat_held_by
from rollbook.features.seats.model import Account
from rollbook.referee.lobby import Lobby
from rollbook.referee.runtime import Runtime
from rollbook.store.database import Database
from rollbook.web.common import host_keys
from tests.support.helpers import TESTS, Game, rollbook

FILE = Path("rollbook.db")
BACKUP = Path("backup.db")
FIXTURES = TESTS / "fixtures"


@contextmanager
def lobby_of(path=FILE):
    with closing(Database(path, FEATURES.schema)) as database, database.transaction(write=True):
        yield Lobby(database, Runtime(FEATURES))


def play(*lines, path=FILE):
    with Game(path=path) as game:
        return game.run(*lines)


def invite(words):
    return play(f"invite {words}")["token"]


def feed_of(lobby, token):
    session = lobby.sit(*seat_held_by(lobby, token))
    return session.submit(session.parse("feed")).result["link"].rpartition("/")[2]


def outbox_of(lobby, token):
    return NoticeOutbox(lobby.sit(*seat_held_by(lobby, token)))


@pytest.fixture(autouse=True)
def campaign(own_data_folder):
    play("new Ossus rules=force", "add Kira")


def test_play_goes_back_and_the_replaced_file_is_kept():
    play("backup backup.db", "add Tam")
    before = BACKUP.read_bytes()
    kept = json.loads(rollbook("--json", "go-back", "backup.db").stdout)["result"]["kept"]
    assert play("verify", "characters")["characters"] == ["Kira"]
    assert BACKUP.read_bytes() == before
    assert go_back(FILE, Path(kept), FEATURES.schema).kept != Path(kept)
    assert play("verify", "characters")["characters"] == ["Kira", "Tam"]


def test_seats_stay_as_they_are():
    kept, revoked, replaced = (invite(f"{name} role=player plays=Kira") for name in "ABC")
    demoted = invite("D role=gm")
    play("backup backup.db", "revoke B", "seat D role=spectator", "add Tam")
    replacement = invite("C role=player")
    newcomer = invite("E role=player plays=Tam")
    go_back(FILE, BACKUP, FEATURES.schema)
    with lobby_of() as lobby:
        assert (seat_held_by(lobby, revoked), seat_held_by(lobby, replaced)) == (None, None)
        seats = [seat_held_by(lobby, token)[1] for token in (kept, replacement, demoted, newcomer)]
    assert list(map(str, seats)) == ["plays Kira", "plays Kira", "spectator", "player"]


def test_the_hosts_and_groups_links_stay_ended():
    with lobby_of() as lobby:
        host_link = host_keys.new_link(lobby).rpartition("/")[2]
        browser = host_keys.Badge(host_keys.sign_in(lobby, host_link), ())
        tokens = [Groups(lobby).new_token(name) for name in ("Red", "Blue", "Green")]
    play("backup backup.db")
    with lobby_of() as lobby:
        host_keys.new_link(lobby, sign_out=True)
        Groups(lobby).revoke("Red")
        tokens.append(Groups(lobby).new_token("Blue"))
    go_back(FILE, BACKUP, FEATURES.schema)
    with lobby_of() as lobby:
        assert not browser.is_host(lobby)
        assert host_keys.sign_in(lobby, host_link) is None
        assert list(map(Groups(lobby).holder_of, tokens)) == [None, None, "Green", "Blue"]


def test_feeds_and_devices_stay_ended():
    ana = invite("Ana role=player")
    with lobby_of() as lobby:
        old_feed = feed_of(lobby, ana)
        for endpoint in ("lost", "kept"):
            outbox_of(lobby, ana).subscribe(Device(endpoint, "", ""))
    play("backup backup.db")
    with lobby_of() as lobby:
        new_feed = feed_of(lobby, ana)
        outbox_of(lobby, ana).unsubscribe("lost")
    go_back(FILE, BACKUP, FEATURES.schema)
    with lobby_of() as lobby:
        assert reader_of(lobby, old_feed) is None
        assert reader_of(lobby, new_feed).seat.person == "Ana"
        assert [device.endpoint for device in outbox_of(lobby, ana).listener().devices] == ["kept"]


def test_chat_members_and_channels_stay_ended():
    stays, early, late = (Account(f"discord {name}", name) for name in ("Ana", "Bo", "Cy"))
    with lobby_of() as lobby:
        (campaign,) = lobby.campaigns()
        for account in (stays, early):
            members_of(lobby, campaign).admit(account)
        for channel in ("linked", "unlinked"):
            Channels(lobby).save(channel, campaign, channel)
    play("backup backup.db")
    with lobby_of() as lobby:
        members_of(lobby, campaign).admit(late)
        Channels(lobby).drop("unlinked")
    play("revoke Bo", "revoke Cy")
    go_back(FILE, BACKUP, FEATURES.schema)
    with lobby_of() as lobby:
        assert Channels(lobby).every(str) == [(campaign, "linked")]
        assert members_of(lobby, campaign).seat_of(stays).person == "Ana"
        for account in (early, late):
            with pytest.raises(Refusal, match="has ended"):
                members_of(lobby, campaign).seat_of(account)


def test_a_deleted_campaign_returns_with_no_links():
    gm, member = invite("Cy role=gm"), Account("discord 1", "Bo")
    with lobby_of() as lobby:
        feed = feed_of(lobby, gm)
        members_of(lobby, lobby.campaigns()[0]).admit(member)
    play("backup backup.db")
    with lobby_of() as lobby:
        delete_campaign(lobby.sit(*seat_held_by(lobby, gm)), "Ossus")
    (returned,) = go_back(FILE, BACKUP, FEATURES.schema).returned
    assert play("characters")["characters"] == ["Kira"]
    with lobby_of() as lobby:
        assert (seat_held_by(lobby, gm), reader_of(lobby, feed)) == (None, None)
        assert members_of(lobby, returned).held_by(member) is None


@pytest.mark.parametrize("remains", [None, b"", b"torn" * 5000], ids=["gone", "empty", "damaged"])
def test_every_link_ends_if_the_file_cannot_say_which_had(remains):
    ana = invite("Ana role=player")
    play("backup backup.db")
    FILE.unlink()
    if remains is not None:
        FILE.write_bytes(remains)
    outcome = go_back(FILE, BACKUP, FEATURES.schema)
    assert not outcome.knew_links
    assert (outcome.kept and outcome.kept.read_bytes()) == remains
    assert play("characters")["characters"] == ["Kira"]
    with lobby_of() as lobby:
        assert seat_held_by(lobby, ana) is None


def test_it_is_refused_beside_a_running_server(served):
    served.terminal("new Yavin rules=force", "backup backup.db", "add Tam")
    gm = served.guest("Cy role=gm")
    done = rollbook("--db", str(served.path), "go-back", "backup.db")
    assert done.returncode == 1
    assert "Stop the server" in str(done.stderr)
    gm.api("add Vorn").raise_for_status()
    assert served.terminal("verify", "characters")["characters"] == ["Tam", "Vorn"]


@pytest.mark.parametrize("name", ["missing.db", "empty.db", "torn.db", "a.json", ".", str(FILE)])
def test_what_is_no_backup_changes_nothing(name, tmp_path):
    play("export a.json", "backup backup.db")
    Path("empty.db").touch()
    Path("torn.db").write_bytes(BACKUP.read_bytes()[:20_000])
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    with pytest.raises(Refusal, match=name):
        go_back(FILE, Path(name), FEATURES.schema)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


@pytest.mark.parametrize("fixture", ["format-1.db", "format-2.db"])
def test_a_backup_of_an_earlier_format_is_brought_up_to_date(fixture):
    shutil.copy(FIXTURES / fixture, BACKUP)
    go_back(FILE, BACKUP, FEATURES.schema)
    assert BACKUP.read_bytes() == (FIXTURES / fixture).read_bytes()
    assert play("verify", "characters") == play("characters", path=BACKUP)


@contextmanager
def composer():
    with Game(path=FILE) as game, game.database.transaction(write=True):
        yield Composer(game.session())


def test_unsent_drafts_stay_where_the_backup_has_their_scene():
    play("backup backup.db", "scene Docks")
    with composer() as drafts:
        drafts.post(Writing(1, "", 0, "One.", ""), [], {}, 1)
        drafts.write(Writing(1, "", 1, "All evening's work.", ""))
        drafts.write(Writing(2, "", 0, "At the docks.", ""))
    go_back(FILE, BACKUP, FEATURES.schema)
    with composer() as drafts:
        assert [(each.id, each.prose) for each in drafts.unsent()] == [(1, "All evening's work.")]


@pytest.mark.parametrize(("more", "edits"), [("", 2), (" And more.", 3)])
def test_a_page_that_is_ahead_of_the_file_keeps_its_whole_text(more, edits):
    was = "A long post that took all evening."
    page = Writing(1, "", 4, was + more, "", was, writer="w", edits=edits, edits_was=2)
    with composer() as drafts:
        assert drafts.write(page).prose == was + more
        assert drafts.write(page).prose == was + more
