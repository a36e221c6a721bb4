"""How much room the machinery takes, and what counts as seen, in a browser 390 px wide."""

from playwright.sync_api import expect

from tests.support.serving import eventually

FIGHTER = "str=3 Ataru=5 attack=str+ataru defense=str attunement=10 health=9 stamina=9"
MACHINERY = "post => post.offsetHeight - post.querySelector('.prose').offsetHeight"


def on_a_phone(arrive, guest):
    person = arrive(str(guest.client.base_url.join(f"/join/{guest.token}")))
    person.page.set_viewport_size({"width": 390, "height": 740})
    return person


def machinery(person, prose):
    return person.page.locator(".post", has_text=prose).evaluate(MACHINERY)


def test_a_check_and_a_round_leave_room_for_the_prose(served, arrive):
    served.terminal("new Ossus rules=force", f'add "Kira Voss" {FIGHTER}', f"add Vorn {FIGHTER}")
    guest = served.guest("Anastasia role=gm")
    at = "/s/1?as=Kira Voss"
    guest.write("She leaps.", lines='check Kira str+ataru dc=15 dice=9 for="the gap"', at=at)
    served.terminal("fight Kira vs Vorn", "declare Vorn deal=stamina dice=19,2")
    guest.write("She strikes.", lines="declare Kira deal=stamina dice=20,3", at=at)
    gm = on_a_phone(arrive, guest)
    gm.enter()
    gm.sees("Vorn hits Kira Voss", within=".post:last-of-type .gist")
    assert machinery(gm, "She leaps.") <= 130
    assert machinery(gm, "She strikes.") <= 200

    gm.page.locator(".menu > summary").last.click()
    gm.sees("Undo #", within=".menu[open]")
    gm.inspect("thread")
    gm.page.get_by_text("Undo #").click()
    gm.press("Yes, undo it")
    expect(gm.page.locator(".outcome.void")).to_have_count(1)
    gm.follow("Read as a story")
    gm.inspect("story-choices")
    gm.press("Read it")
    gm.sees("She strikes.")
    gm.inspect("story")


def test_a_check_in_the_other_book_leaves_room_too(served, arrive):
    served.terminal("new Vera rules=crusade", "add Sofia dex=5 shoot=4")
    guest = served.guest("Ana role=player plays=Sofia")
    guest.write("She fires.", lines="check Sofia dex+shoot", at="/s/1?as=Sofia")
    ana = on_a_phone(arrive, guest)
    ana.enter()
    ana.sees("Sofia rolls", within=".gist")
    assert machinery(ana, "She fires.") <= 130


def test_jumping_to_your_move_leaves_the_posts_between_unread(served, arrive):
    served.terminal("new Ossus rules=force", f"add Kira {FIGHTER}", f"add Vorn {FIGHTER}")
    gm = served.guest("Cy role=gm")
    guest = served.guest("Ana role=player plays=Kira")
    for n in range(15):
        gm.write(f"Post {n}." + " The rain goes on." * 30)
    served.terminal("fight Kira vs Vorn")

    def unread():
        return guest.api("scenes").json()["result"]["scenes"][0]["unread"]

    ana = on_a_phone(arrive, guest)
    ana.enter()
    eventually(lambda: unread() < 16)
    before = unread()
    ana.page.locator(".post").last.evaluate("post => post.scrollIntoView()")
    eventually(lambda: unread() < before)
    assert unread() >= 11
