"""What an applicant's own link shows, until it gives a seat."""

from rollbook.features.applications.applying import application_of, to_try_again
from rollbook.web.common.keyring import seat_cookie
from rollbook.web.common.page_requests import Page, PageRequest


def page_of_applicant(visit: PageRequest, token: str) -> Page | None:
    found = application_of(visit.lobby, token)
    if found is None:
        return None
    campaign, application = found
    shown = visit.show(
        "applications/applied.html",
        name=campaign.name,
        application=application,
        again=f"/apply/{token}" if to_try_again(visit.lobby, token) else "",
        link=f"{visit.site.url}/join/{token}",
    )
    # It comes last, so that a seat which this browser has already stays in use.
    tokens = visit.keyring_at(campaign.slug).cookie(last=token)
    name = seat_cookie(campaign.slug)
    shown.cookies = [cookie for cookie in shown.cookies if cookie.key != name]
    shown.cookies.append(visit.cookie(name, tokens))
    return shown
