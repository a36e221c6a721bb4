"""Deadlines are found by an index, and survive a clock that jumps."""

from datetime import UTC, datetime, timedelta

import pytest

from rollbook.features.notices.outbox import NoticeOutbox
from rollbook.features.waits.awaited import waits_of
from rollbook.features.waits.deadline_sweep import campaigns_due, enforce_deadlines
from rollbook.referee.lobby import Lobby
from rollbook.referee.seat import OWNER
from tests.support.helpers import Game
from tests.support.seating import seat

START = datetime(2030, 6, 1, tzinfo=UTC)
YEAR = 365 * 24


class Table(Game):
    def __init__(self, book="force"):
        super().__init__(book)
        self.lobby = Lobby(self.database, self.runtime)
        self.at(0)
        self.run(
            "table deadline=2h", "add Kira attack=1 defense=30", "add Vorn attack=1 defense=30"
        )

    def at(self, hours):
        """Set the clock and sweep, as a server would. Returns whether play moved on."""
        self.runtime.clock = lambda: START + timedelta(hours=hours)
        before = self.log.length()
        for campaign in campaigns_due(self.lobby):
            enforce_deadlines(self.lobby, campaign)
        return self.log.length() > before

    def fight(self):
        self.run("fight Kira vs Vorn", "declare Kira")


@pytest.fixture
def table():
    with Table() as game:
        yield game


def test_a_sweep_with_nothing_due_is_one_look_at_an_index(table):
    table.fight()
    table.at(0)
    statements = []
    table.database._connection.set_trace_callback(statements.append)
    assert campaigns_due(table.lobby) == []
    (sweep,) = statements
    plan = [step for *_, step in table.database.run(f"EXPLAIN QUERY PLAN {sweep}")]
    assert not [step for step in plan if step.startswith("SCAN")]
    assert not table.at(1.9)
    assert table.at(2)


def test_a_jump_forward_closes_one_round_and_no_more(table):
    table.fight()
    assert table.at(YEAR)
    assert not table.at(YEAR)
    assert not table.at(YEAR + 1)


def test_a_wait_that_began_on_a_fast_clock_counts_from_when_it_was_put_right(table):
    table.at(YEAR)
    table.fight()
    assert not table.at(YEAR)
    assert not table.at(1)
    assert not table.at(2.9)
    assert table.at(3)


def test_a_wait_that_began_on_a_slow_clock_is_not_overdue_once_it_is_put_right(table):
    table.at(-YEAR)
    table.fight()
    assert not table.at(-YEAR)
    assert not table.at(1)
    assert table.at(2)


def test_a_clock_that_slips_back_for_a_while_does_not_cut_a_wait_short(table):
    table.fight()
    assert not table.at(0)
    assert not table.at(-YEAR)
    assert not table.at(1)
    assert table.at(2)


def test_setting_a_deadline_starts_its_clock(table):
    table.run("table deadline=none")
    table.fight()
    table.at(50)
    table.run("table deadline=2h")
    assert not table.at(51.9)
    assert table.at(52)


def test_undoing_the_end_of_a_deadline_starts_its_clock(table):
    table.fight()
    table.run("table deadline=none")
    table.at(50)
    table.run("undo")
    assert not table.at(51.9)
    assert table.at(52)


def test_a_restore_starts_the_clock(table):
    table.fight()
    table.run("export out.json", "table deadline=none")
    table.at(50)
    table.run("restore out.json name=Again")
    assert not table.at(51.9)
    assert table.at(52)


def test_a_closed_scene_stops_the_clock_and_reopening_starts_it(table):
    table.run("scene Docks")
    table.fight()
    table.run("scene Docks closed=yes")
    assert not table.at(50)
    table.run("scene Docks closed=no")
    assert not table.at(51.9)
    assert table.at(52)


def test_the_clock_does_not_run_while_a_fighter_waits_for_the_gm(table):
    table.fight()
    table.run("set Vorn stamina=50", "check Vorn 0 dc=40 dice=1")
    assert not table.at(50)
    table.run("peril Vorn none")
    assert not table.at(51.9)
    assert table.at(52)


@pytest.mark.parametrize(
    ("book", "lines"),
    [
        ("crusade", ["contest Vorn 1 against=Kira"]),
        ("crusade", ["task Vault using=1 vs=easy", "call Kira task=Vault"]),
        ("force", ["set Kira light=9", "tempt Kira dice=9"]),
        ("force", ["add Ash", "seat Ana plays=Ash", "fight Ash vs Vorn", "declare Vorn"]),
    ],
)
def test_a_move_that_the_book_cannot_play_is_due_then_near_then_the_gms(book, lines):
    with Table(book) as table:
        table.tokens = {"Ana": table.run("invite Ana role=player plays=Kira")["token"]}
        table.run(*lines)
        ana = seat(table, "Ana")

        def notices(of):
            outbox = NoticeOutbox(table.sit(of))
            outbox.want_posts(False)
            return [notice.title.partition(" in ")[0] for notice in outbox.listener().notices]

        assert "due in 2 hours" in table.text("status")
        assert (notices(ana), notices(OWNER)) == (["Your move"], [])
        assert not table.at(1.6)
        assert (notices(ana), notices(OWNER)) == (["Your move", "A deadline is near"], [])
        assert not table.at(2)
        assert notices(OWNER) == ["A move is overdue"]
        (wait,) = waits_of(table.session())
        assert wait.falls_to(OWNER)
        assert wait.falls_to(ana)
        assert table.run("status")["awaited"][0]["overdue"]


def test_a_fighter_who_joins_late_has_the_whole_time(table):
    table.fight()
    table.at(1.9)
    table.run("add Tam attack=1 defense=30", "join Tam with=Kira")
    assert not table.at(3.8)
    assert table.at(3.9)


def test_a_call_is_not_overdue_as_its_character_wakes(table):
    table.run("task Vault using=1 dc=9", "call Kira task=Vault", "adjust Kira stamina=-5")
    table.at(50)
    table.run("adjust Kira stamina=+5")
    (wait,) = waits_of(table.session())
    assert wait.due == START + timedelta(hours=52)


def test_no_round_is_played_for_a_fighter_who_waits_for_the_gm(table):
    table.run("set Vorn stamina=50", "fight Kira vs Vorn", "check Vorn 0 dc=40 dice=1")
    assert not table.at(50)
