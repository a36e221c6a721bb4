"""Who plays whom, for a GM whose players have no links, and the roster to post."""

from typing import NamedTuple

from litestar import HttpMethod

from rollbook.core.names import tidy
from rollbook.core.refusal import Refusal
from rollbook.features.copying.choices import copy_choice
from rollbook.features.seats.casting import (
    RefusedCasting,
    cast,
    players_by_character,
    players_in_notes,
)
from rollbook.features.seats.verbs import Revoke
from rollbook.features.seats.view import SeatView
from rollbook.features.sheets.roster import roster_columns
from rollbook.features.sheets.verbs import Roster
from rollbook.render import FORMATS
from rollbook.web.common.page_requests import Page, PageRequest, page


class _Row(NamedTuple):
    character: str
    players: list[str]
    typed: str
    was: str  # a box is sent only if it differs from this


def _key(character: str) -> str:
    """A box is named for its character, so that an old page gives nobody another's player."""
    return character.encode(errors="replace").hex()


def _changed_boxes(visit: PageRequest) -> dict[str, str]:
    changed = {}
    for character in map(str, visit.form.getall("character", [])):
        typed = tidy(visit.value(f"{_key(character)}.typed"))
        if typed != visit.value(f"{_key(character)}.was"):
            changed[character] = typed
    return changed


def _require_gm(visit: PageRequest) -> None:
    if not visit.seat.is_gm:
        raise Refusal("forbidden", "The page of members is for the GM.")


def _show(visit: PageRequest, typed: dict[str, str], refusal: Refusal | None = None) -> Page:
    rows = []
    for character, players in players_by_character(visit.session).items():
        was = players[0] if players else ""
        rows.append(_Row(character, players, typed.get(character, was), was))
    view = SeatView(visit.session)
    return visit.show(
        "members/members.html",
        refusal,
        rows=rows,
        key_of=_key,
        at_fault=refusal.character if isinstance(refusal, RefusedCasting) else "",
        noted=players_in_notes(visit.session),
        seats=view.seats(),
        linked=view.linked_seats(),
    )


@page("/c/{slug:str}/members")
def members(visit: PageRequest) -> Page:
    _require_gm(visit)
    return _show(visit, players_in_notes(visit.session) if visit.query("noted") else {})


@page("/c/{slug:str}/members", method=HttpMethod.POST)
def change(visit: PageRequest) -> Page:
    _require_gm(visit)
    changed = _changed_boxes(visit)
    try:
        if "remove" in visit.form:
            _remove(visit)
        else:
            cast(visit.session, changed)
    except Refusal as refusal:
        return _show(visit, changed, refusal)
    return visit.go(visit.url("/members", saved="yes"))


def _remove(visit: PageRequest) -> None:
    """Nothing happens if the member has gone already, as when the button is pressed twice."""
    view = SeatView(visit.session)
    for seat in view.seats():
        if seat.number != visit.number("remove"):
            continue
        if seat.number in view.linked_seats():
            raise Refusal("stale", f"{seat.person} has a link. Revoke their seat under Seats.")
        visit.session.submit(Revoke(seat.person))


@page("/c/{slug:str}/roster")
def roster(visit: PageRequest) -> Page:
    offered = roster_columns(visit.session)
    picked = [label for label in offered if visit.query(f"column.{label}")]
    refusal = None
    text = ""
    try:
        report = visit.session.submit(Roster(tuple(picked)), public=True).report
        text = FORMATS[copy_choice(visit.session).format](report)
    except Refusal as cause:
        refusal = cause
    return visit.show("members/roster.html", refusal, offered=offered, picked=picked, text=text)


ROUTES = [members, change, roster]
