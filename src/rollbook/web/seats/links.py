"""The forms that make links. Each gives the same link again if it is sent again."""

from rollbook.core.refusal import Refusal
from rollbook.core.report import Answer
from rollbook.features.seats.links import invite_once
from rollbook.features.seats.verbs import Invite
from rollbook.referee.seat import Seat
from rollbook.store.tokens import new_token
from rollbook.web.common.page_requests import TEMPLATES, PageRequest


def seed_of(visit: PageRequest) -> str:
    """The seed of a link. It has the site's secret, so a guessable form gives a safe link."""
    once = visit.value("_once") or new_token()
    return f"{visit.site.secret} {visit.value('slug')} {once}"


def invite_newcomer(visit: PageRequest, command: Invite) -> Answer:
    """Inviting someone again ends their link, which nobody means to do from the invitation form."""

    def refuse(seat: Seat) -> None:
        cause = f"{seat.person} has a seat. Change it, or replace its link, under Seats."
        raise Refusal("illegal", cause)

    seed = f"{seed_of(visit)} {command}"  # A form that was filled in differently is no resend.
    return invite_once(visit.session, command, seed, refuse)


TEMPLATES.globals["new_token"] = new_token
