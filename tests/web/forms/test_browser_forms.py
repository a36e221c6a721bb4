"""What only a browser can show of a form: its height, and what its folded lines say."""

import pytest
from playwright.sync_api import expect

PHONE = {"width": 390, "height": 844}
DUEL = [
    "new Test rules=force",
    "add Kira str=3 dex=2 con=2 int=1 will=4 Ataru=5 Soresu=2 Push=3 attunement=10",
    "set Kira attack=will+push arms=force cost=3 defense=str",
    "add Vorn str=1 attack=str defense=str",
]
COURT = [
    "new Test rules=crusade",
    "add Kira strength=4 dexterity=5 endurance=3 wits=5 perception=6 presence=4 shoot=5 sneak=4",
    "set Kira charm=3 observe=4 dodge=5 blessings=Graceful curses=Short",
]


def opened(arrive, served, lines, verb):
    served.terminal(*lines)
    token = served.terminal("invite Ana role=player plays=Kira")["token"]
    ana = arrive(f"{served.url}/join/{token}")
    ana.page.set_viewport_size(PHONE)
    table = ana.page.url.partition("/s/")[0]
    ana.page.goto(f"{table}/s/1?do={verb}")
    return ana


@pytest.mark.parametrize(
    ("lines", "verb", "picks"),
    [
        (DUEL, "check", {"Traits": "Strength", "How hard": "DC 12"}),
        (COURT, "check", {"Traits": "[Ww]its"}),
        ([*DUEL, "add Tam", "fight Kira vs Vorn"], "declare", {}),
    ],
    ids=["force check", "crusade check", "repeat declaration"],
)
def test_an_everyday_form_fits_a_phones_screen(arrive, served, lines, verb, picks):
    ana = opened(arrive, served, lines, verb)
    for group, chip in picks.items():
        ana.pick(group, chip)
    expect(ana.page.locator("#chance")).to_contain_text("Kira")
    form = ana.page.locator("#panel .action").bounding_box()["height"]
    masthead = ana.page.locator(".masthead").bounding_box()["height"]
    assert form <= PHONE["height"] - masthead


def test_a_folded_line_says_what_will_be_played(arrive, served):
    ana = opened(arrive, served, [*DUEL, "fight Kira vs Vorn"], "declare")
    attack = ana.page.locator(".fold > summary").first
    expect(attack).to_have_text("Attack: Willpower + Push · Arms: force · Cost: 3")
    ana.pick("Attack", "Ataru")
    attack.click()
    expect(attack).to_have_text("Attack: Willpower + Ataru + Push · Arms: lethal · Cost: 0")
    ana.inspect("folded-declaration")


def test_freeing_someone_asks_for_no_dc(arrive, served):
    ana = opened(arrive, served, [*DUEL, "peril Vorn pinned dc=12"], "check")
    difficulty = ana.page.get_by_role("group", name="How hard")
    expect(difficulty).to_be_visible()
    ana.pick("To free someone", "Vorn")
    expect(difficulty).to_be_hidden()
