"""Notices of mentions, answers, applications and a deletion."""

from tests.web.notices.test_notices import after, ana, service  # noqa: F401
from tests.web.test_applications import apply, new_link

# ruff: noqa: F811


def test_a_mention_and_an_answer_are_each_told_once(service, served, ana):
    gm = served.guest("Cy role=gm")
    served.terminal("table approval=yes")
    request = ana.api("set Kira str=9").json()["entry"]
    gm.write("Well, @Kira?")
    assert [each["body"] for each in after(served, service, minutes=1)] == [
        "Kira answers Cy's post."
    ]
    served.terminal(f"approve {request}")
    (notice,) = after(served, service, minutes=1)
    assert notice["body"] == f"Ana's request {request} for Kira: approved."
    assert notice["url"] == f"{ana.table}/requests"
    served.terminal("roll d6")
    assert after(served, service, minutes=1) == []


def test_an_application_is_told_to_the_gm_and_a_deletion_to_the_others(service, served, ana):
    gm = served.guest("Cy role=gm")
    gm.post("/notices", press="on", **service.subscription("cy"))
    link = new_link(gm)
    applicant = apply(served, link, person="Ben")
    assert [each["to"] for each in after(served, service, minutes=1)] == ["cy"]
    gm.post("/campaign", delete="Ossus")
    after(served, service, minutes=1)
    told = [(each["to"], each["title"]) for each in service.received[1:]]
    assert told == [("ana", "Campaign deleted · Ossus")]
    for path in (ana.table, f"/join/{ana.token}", link, applicant.page.url):
        text = ana.client.get(path).text
        assert "A GM deleted this campaign" in text
        assert "Ossus" not in text
    after(served, service, days=91)
    assert "no longer works. Ask your GM" in ana.client.get(f"/join/{ana.token}").text


def test_an_answer_to_a_request_from_a_private_scene_tells_nothing_of_it(service, served, ana):
    served.terminal("table approval=yes", "scene Council private=yes with=Kira")
    ana.api("scene Council")
    request = ana.api("add Assassin").json()["entry"]
    served.terminal(f'decline {request} for="The plot is off"')
    (notice,) = after(served, service, minutes=1)
    assert notice["body"] == "Open the table to read it."
