"""Giving a channel its campaign, and members their seats."""

from rollbook.campaign.referee import Referee
from rollbook.campaign.storage import campaigns
from rollbook.campaign.storage.members import Account, Members, hashed, invited
from rollbook.campaign.storage.seats import PUBLIC, Seat
from rollbook.chat.sitting import take_seat
from rollbook.core.names import tidy
from rollbook.core.refusal import Refusal
from rollbook.core.report import Fact, Line, Report
from rollbook.discord import channels
from rollbook.discord.bulletins import queue
from rollbook.discord.channels import Channel
from rollbook.discord.messages import lines_of, messages_of
from rollbook.discord.visits import Outcome, Visit, told
from rollbook.language.catalogue import verbs
from rollbook.language.general import CAMPAIGN, Reseat
from rollbook.language.parser import assemble


def start(visit: Visit, name: str, book: str) -> Outcome:
    _require_free(visit)
    name = CAMPAIGN.read(tidy(name))
    if campaigns.called(visit.database, name):
        raise Refusal("illegal", "That name is taken. Choose another, or use /rollbook link.")
    referee = visit.office.referee(visit.database, campaigns.create(visit.database, name, book))
    return _open(visit, referee, Members(referee.ledger).admit(visit.account, "gm"))


def link(visit: Visit, invitation: str) -> Outcome:
    _require_free(visit)
    campaign, seat = invited(visit.database, invitation)
    if not seat.is_gm:
        raise Refusal("forbidden", "Linking a campaign takes a GM's invitation.")
    referee = visit.office.referee(visit.database, campaign)
    return _open(
        visit, referee, Members(referee.ledger).claim(visit.account, invitation), hashed(invitation)
    )


def unlink(visit: Visit) -> Outcome:
    name = visit.link[0].name
    channels.drop(visit.database, visit.place.channel)
    kept = Line("The campaign is kept. A GM's invitation links it again.")
    return told(Report(f"This channel no longer plays {name}", (kept,)))


def sit(visit: Visit, invitation: str) -> Outcome:
    return told(take_seat(visit.referee, visit.account, invitation))


def give_seat(visit: Visit, account: Account, plays: str, role: str) -> Outcome:
    """The referee refuses anyone but a GM, and that takes a new seat back with it."""
    members = visit.sitting.members
    seat = members.held_by(account) or members.admit(account)
    return visit.play(assemble(Reseat, {"person": seat.person, "plays": plays, "role": role}))


def _require_free(visit: Visit) -> None:
    if found := channels.find(visit.database, visit.place.channel):
        raise Refusal("illegal", f"This channel plays {found[0].name}. First use /rollbook unlink.")


def _open(visit: Visit, referee: Referee, gm: Seat, token: str | None = None) -> Outcome:
    place, (latest, scene) = visit.place, referee.ledger.threads.latest()
    home = place.room if place.in_forum else place.channel
    channel = Channel(
        id=place.channel,
        opened_by=gm.number,
        token=token,
        home=home,
        scenes={home: scene},
        told=latest,
    )
    welcome = _welcome(referee)
    with referee.look(PUBLIC) as lookout:
        queue(lookout, channel, home, lines_of(welcome), referee.ledger.store.length())
    channels.save(visit.database, referee.campaign, channel)
    advice = Line("To give a member a character or a role, use /seat.", "aside")
    yours = Report(f"You are the GM of {referee.campaign.name}", (advice,))
    return Outcome(messages_of(yours), unposted=messages_of(welcome))


def _welcome(referee: Referee) -> Report:
    return Report(
        f"This channel plays {referee.campaign.name} ({referee.book.title})",
        (
            Fact("Make a character", f"/rb {verbs(referee.book.id)['add'].examples[0]}"),
            Fact("Play", "/check, /roll, /sheet, /status, and /rb for any line, such as help"),
            Line("Each thread here is a scene.", "aside"),
        ),
    )
