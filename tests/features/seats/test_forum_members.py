"""Members who play on a forum, and so have a seat but no link."""

import pytest

from rollbook import Refusal
from rollbook.features.seats.storage import Seats
from rollbook.features.seats.view import SeatView
from tests.support.helpers import Game


@pytest.fixture
def gm():
    game = Game("force")
    game.run("add Tam int=2", "invite starlit role=player plays=Tam link=no")
    return game.session()


def send(session, line):
    return session.submit(session.parse(line))


def test_a_member_has_a_seat_and_can_be_given_a_link_later(gm):
    seat = SeatView(gm).playing("Tam")
    assert seat.person == "starlit"
    assert seat.number not in gm.store.rows(Seats).linked()
    send(gm, "invite starlit role=player")
    assert SeatView(gm).playing("Tam").number == seat.number
    assert seat.number in gm.store.rows(Seats).linked()


def test_a_browser_alone_refuses_only_the_link(gm):
    gm.runtime.has_links = False
    send(gm, "invite muffin role=player link=no")
    send(gm, "seat muffin plays=Tam")
    send(gm, "revoke starlit")
    assert SeatView(gm).playing("Tam").person == "muffin"
    with pytest.raises(Refusal, match="Links need a server"):
        send(gm, "invite muffin role=player")


def test_a_book_is_told_of_the_forums_dice_without_resting_on_the_setting(gm):
    assert not gm.context().forum_dice()
    send(gm, "table forum-dice=yes")
    ctx = gm.context()
    assert ctx.forum_dice()
    assert ctx.afresh().forum_dice()
    assert not ctx.reads()
