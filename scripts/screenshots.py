"""Plays the manual's illustrated pages in Chromium, and saves their pictures: `make screenshots`.

It presses the buttons that the page names, so it fails if one of them is renamed.
"""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from tests.support.helpers import program
from tests.support.people import Person
from tests.support.serving import Served, serving

ROOT = Path(__file__).parents[1]
IMAGES = ROOT / "docs" / "images"
GUIDE_IMAGE = ROOT / "src" / "rollbook" / "web" / "manual" / "static" / "guide.png"
LAPTOP, NARROW, PHONE = (1100, 865), (640, 1500), (360, 740)


def use(person: Person, screen: tuple[int, int]) -> None:
    person.page.set_viewport_size({"width": screen[0], "height": screen[1]})


def photograph(person: Person, path: Path, part: str = "") -> None:
    """The screen, or only the part that this selector finds."""
    page = person.page
    page.evaluate("document.activeElement.blur()")
    page.mouse.move(0, 0)
    (page.locator(part) if part else page).screenshot(path=path)


def post_as(gm: Person, name: str) -> None:
    gm.page.get_by_label("Post as").select_option(label=name)
    expect(gm.page.locator("[name='draft.voice']")).to_have_value(name)
    gm.page.wait_for_selector(".scripted #compose")


def set_up(gm: Person) -> str:
    """Returns the player's link."""
    gm.fill(Name="The Ruins of Ossus")
    gm.pick("Rulebook", "Force d20")
    use(gm, (640, 1185))
    gm.page.evaluate("scrollTo(0, 0)")
    photograph(gm, IMAGES / "start.png")
    gm.press("Start it")
    for name, numbers in {
        "Kira": {"Strength": 5, "Dexterity": 2, "Willpower": 4, "Light": 60, "Dark": 20},
        "Vorn": {"Strength": 4, "Dexterity": 1},
    }.items():
        gm.follow("Cast", "Add a character")
        gm.fill(Name=name, **numbers)
        gm.press("Add the character")
        gm.sees(f"{name} joins the campaign")
    gm.follow("Seats", "Invite someone")
    gm.fill(Their_name="Ana")
    gm.pick("Plays", "Kira")
    use(gm, (640, 530))
    photograph(gm, IMAGES / "invite.png")
    gm.press("Make a link")
    return gm.page.locator(".link input").input_value()


def make_a_check(gm: Person, ana: Person, served: Served) -> None:
    gm.enter()
    gm.fill(Your_post="A stone door has lain across the library stair for a thousand years.")
    gm.press("Post")
    ana.sees("A stone door")
    ana.fill(Your_post="Kira sets her shoulder under it and *pushes*.")
    ana.press("Make a check")
    ana.pick("Traits", "Strength")
    ana.pick("How hard", "DC 12")
    ana.sees("The chance that Kira succeeds")
    use(ana, NARROW)
    photograph(ana, IMAGES / "check.png", "#compose")
    served.faces.append(11)
    ana.press("Post and roll")
    use(ana, PHONE)
    gm.sees("A clean success")


def fight(gm: Person, ana: Person, served: Served) -> None:
    post_as(gm, "Vorn")
    gm.fill(Your_post="Among the shelves, a red blade wakes. “You came alone. **Good.**”")
    gm.press("Start a fight")
    gm.pick("The other side", "Kira")
    gm.press("Post and start the fight")
    served.faces.extend([9, 4, 13, 8])
    for person in (gm, ana):
        person.press("Declare…")
        person.pick("Attack", "Strength")
        person.pick("Defense", "Dexterity")
        person.press("Post and declare")
    ana.sees("★")
    photograph(ana, GUIDE_IMAGE, ".your-move")
    gm.sees("Ana: Kira picks")
    photograph(gm, IMAGES / "waiting.png", ".waiting")
    ana.press("2 stamina")

    served.faces.extend([7, 5, 15, 12])
    gm.press("Attack Kira")
    ana.sees("ready", within=".board")
    ana.fill(Your_post="Kira leaps from the stair, and cuts as she falls.")
    ana.press("Change tactics…")
    ana.press("Post and declare")
    gm.sees("Round 2: Vorn vs Kira")
    use(ana, LAPTOP)
    ana.enter()  # afresh, with no badge for new posts
    ana.sees("★")
    ana.sees("As round 2 began")
    ana.page.locator(".post").last.evaluate("post => post.scrollIntoView()")
    photograph(ana, IMAGES / "table.png")


def write_own_rules(gm: Person, served: Served) -> None:
    """Follows docs/own-rules.md."""
    gm.page.goto(served.url)
    gm.fill(Name="The Marsh Watch")
    gm.pick("Rulebook", "My own rules")
    gm.pick("Begin with", "Hit and damage")
    use(gm, NARROW)
    photograph(gm, IMAGES / "own-start.png", ".own-beginning")
    gm.press("Start it")
    use(gm, (640, 800))
    photograph(gm, IMAGES / "own-overview.png")
    gm.follow("attack")
    gm.fill(Try_some_faces="17, 4")
    gm.sees("goes from 20 to 16")
    use(gm, (1000, 1120))
    gm.page.evaluate("scrollTo(0, 0)")
    photograph(gm, IMAGES / "own-move.png")


def play(arrive: Callable[[str], Person], served: Served) -> None:
    gm = arrive(served.host_link)
    ana = arrive(set_up(gm))
    make_a_check(gm, ana, served)
    fight(gm, ana, served)
    write_own_rules(gm, served)


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        serving(Path(folder, "rollbook.db")) as served,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=program("chromium"))
        play(lambda link: Person(browser, link, faults=[]), served)
        browser.close()


if __name__ == "__main__":
    main()
