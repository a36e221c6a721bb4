"""A move plays what it shows, and a scene offers only what can be done."""

import html
import re

import pytest

FIGHTERS = (
    "new Ossus rules=force",
    "add Kira str=3 will=4 Ataru=5 attunement=10 attack=will arms=force cost=2 defense=str",
    "add Vorn str=1 attunement=10 attack=str defense=str",
)


@pytest.fixture
def table(served):
    served.terminal(*FIGHTERS)
    return served.guest("Cy role=gm"), served.guest("Ana role=player plays=Kira")


@pytest.fixture
def duel(served, table):
    served.terminal("fight Kira vs Vorn")
    return table


def buttons(page):
    """The line that each move's button sends, by all the words on the button."""
    found = re.findall(r'name="move" value="([^"]*)">\s*<button[^>]*>(.*?)</button>', page.text)
    return {re.sub("<.*?>", "", words): html.unescape(line) for line, words in found}


def offered(page):
    actions = page.text.partition('id="actions"')[2]
    return set(re.findall(r'value="open:do=([\w-]+)', actions))


def board(page):
    return re.search(r'(?s)<section class="board" id="board-.*?</section>', page.text)[0]


def press(guest, page, value, **fields):
    """Press a button of the composer on this very page."""
    form = page.text.partition('id="compose"')[2]
    address = html.unescape(re.search(r'action="([^"]*)"', form)[1])
    sent = {}
    for name, text in re.findall(r'type="hidden" name="([^"]*)" value="([^"]*)"', form):
        sent.setdefault(name, []).append(html.unescape(text))
    return guest.client.post(address, data=sent | fields | {"press": value})


def entries(served):
    return len(served.terminal("log")["entries"])


def test_a_button_names_its_traits_its_cost_and_its_target(duel):
    _, ana = duel
    plays = "Willpower, with the Force · defend with Strength · costs 2 attunement"
    assert buttons(ana.get("/s/1")) == {
        f"Attack Vorn {plays}": "declare Kira target=Vorn",
        f"Attack Vorn until a hit {plays}": "declare Kira target=Vorn until=hit",
    }


@pytest.mark.parametrize("verb", ["declare", "meditate"])
def test_a_move_whose_answer_is_open_has_no_buttons(duel, verb):
    _, ana = duel
    page = ana.get(f"/s/1?do={verb}")
    assert buttons(page) == {}
    assert "You are choosing the answer" in page.text
    assert buttons(ana.get("/s/1?do=check"))


@pytest.mark.parametrize("button", ["run", "close"])
def test_a_move_whose_answer_is_in_a_draft_shows_it_and_takes_no_other(served, duel, button):
    _, ana = duel
    older_tab = ana.load()
    page = ana.write(lines="declare Ki attack=str+ataru", press=button)
    assert buttons(page) == {}
    assert re.search(r"(?s)The answer is in .*?str\+ataru", page.text)
    before = entries(served)
    refused = ana.post("/s/1", older_tab, move="declare Kira target=Vorn")
    assert "already has an answer" in refused.text
    assert entries(served) == before


@pytest.mark.parametrize("button", ["add", "post", "alone"])
def test_a_second_answer_takes_the_place_of_the_first(served, duel, button):
    _, ana = duel
    queued = ana.write(lines="declare Kira attack=str+ataru", press="run")
    panel = press(ana, queued, "open:do=meditate")
    assert "takes the place of the answer" in panel.text
    before = entries(served)
    page = press(ana, panel, button)
    assert "str+ataru" not in page.text
    if button == "add":
        page = press(ana, page, "post")
    assert entries(served) == before + 1
    assert "Declared. Meditate" in board(page)


def test_a_draft_that_cannot_be_posted_holds_no_move_up(served, duel):
    _, ana = duel
    served.terminal("scene Garden")
    ana.write(lines="meditate Kira", press="run", at="/s/2")
    assert not buttons(ana.get("/s/1"))
    served.terminal("scene Garden closed=yes")
    assert buttons(ana.get("/s/1"))


def test_only_a_roll_at_the_task_answers_a_call(served, table):
    _, ana = table
    served.terminal("task Vault using=str dc=12", "call Kira task=Vault")
    page = ana.write(lines="check Kira str dc=5", press="run")
    assert any(re.match("Roll for Vault .*12", words) for words in buttons(page))
    assert "See the task" in page.text
    assert "You are choosing" in ana.get("/s/1?do=check&who=Kira&v.task=Vault").text
    assert "Roll for Vault" not in ana.write(lines="check Kira task=Vault", press="run").text


def test_a_move_links_to_the_post_that_asked(duel):
    _, ana = duel
    page = ana.get("/s/1").text
    post = re.search(r'/p/(\d+)">See the post', page)[1]
    assert "A fight begins" in page.partition(f'id="post-{post}"')[2].partition("</article>")[0]


@pytest.mark.parametrize("button", ["post", "alone"])
def test_an_action_asks_before_it_becomes_a_move_in_another_scene(served, duel, button):
    _, ana = duel
    served.terminal("scene Garden")
    panel = ana.get("/s/2?do=meditate")
    assert "This is a move in" in panel.text
    before = entries(served)
    for unagreed in (button, f"{button}:2", f"{button}:confirmed"):
        asked = press(ana, panel, unagreed)
        assert "would be a move in Opening scene" in asked.text
    assert entries(served) == before
    assert f'value="{button}:1">Play it in Opening scene' in asked.text
    press(ana, asked, f"{button}:1").raise_for_status()
    assert served.terminal("status")["waiting_on"] == ["Vorn"]


def test_agreeing_to_another_scene_does_not_reveal_a_name(served, duel):
    gm, _ = duel
    served.terminal("add Shade attack=1 defense=1 hidden=yes", "scene Garden")
    join = {"lines": "join Shade with=Vorn", "at": "/s/2"}
    assert "would be a move" in gm.write(**join).text
    assert "do not know of Shade" in gm.write(**join, press="post:1").text
    assert gm.write(**join, press="post:1:confirmed").is_success


def test_sending_again_works_when_acting_for_a_player(served, duel):
    gm, _ = duel
    panel = press(gm, gm.get("/s/1"), "open:do=meditate&who=Kira")
    served.terminal("adjust Kira stamina=-1")
    refused = press(gm, panel, "alone")
    assert "send it again" in refused.text
    press(gm, refused, "alone").raise_for_status()
    assert served.terminal("status")["waiting_on"] == ["Vorn"]


def test_a_closed_scene_has_its_drafts_and_no_composer(served, table):
    _, ana = table
    served.terminal("scene Garden")
    ana.write("The petals fall.", "meditate Kira", press="run", at="/s/2")
    served.terminal("scene Garden closed=yes")
    page = ana.get("/s/2?do=check").text
    assert "compose" not in re.findall(r'(?:id|form)="(\w+)"', page)
    assert "The petals fall." in page
    assert "<b>Meditate</b>" in page
    served.terminal("scene Garden closed=no")
    assert "The petals fall.</textarea>" in ana.get("/s/2").text


def test_the_composer_offers_what_the_character_can_do_now(served, table):
    gm, ana = table
    assert offered(ana.get("/s/1")).isdisjoint({"heal", "declare", "deal", "join", "tempt"})
    assert offered(gm.get("/s/1")).isdisjoint({"advance", "stop", "waive"})
    served.terminal("adjust Kira health=-2")
    assert "heal" in offered(ana.get("/s/1"))
    served.terminal("peril Kira pinned dc=12")
    assert "heal" not in offered(ana.get("/s/1"))
    served.terminal("adjust Kira stamina=-30")
    assert offered(ana.get("/s/1")).isdisjoint({"check", "meditate", "power", "fight"})


def test_only_someone_who_is_hampered_is_offered_recovery(served):
    served.terminal("new Test rules=crusade", "add Sofia")
    ana = served.guest("Ana role=player plays=Sofia")
    assert offered(ana.get("/s/1")).isdisjoint({"recover", "resist"})
    assert "Roll to recover" not in ana.get("/s/1?do=check").text
    served.terminal("check Sofia 5 dice=1", "mishap Sofia hamper")
    assert "recover" in offered(ana.get("/s/1"))
    assert "Roll to recover" in ana.get("/s/1?do=check").text


def test_a_hidden_enemy_has_no_bars_advice_or_odds(served, duel):
    gm, ana = duel
    assert board(ana.get("/s/1")).count(">Health<") == 2
    served.terminal("set Vorn hidden=yes")
    page = ana.get("/s/1")
    assert board(page).count(">Health<") == 1
    assert "out at −5 stamina" in board(page)
    assert not re.search("/advice|/outlook|do=advise", page.text)
    assert not ana.post("/s/1/odds?do=declare").text.strip()
    assert {"advice", "outlook"} <= set(re.findall(r"/s/1/(\w+)", gm.get("/s/1").text))


def test_a_sealed_order_shows_to_its_sender_alone_who_can_cancel_it(served, duel):
    gm, ana = duel
    watcher = served.guest("Dee role=spectator")
    page = ana.write(lines="declare Kira attack=str+ataru until=hit")
    assert "Standing order. Attack Vorn until a hit: Strength + Ataru" in board(page)
    for other in (gm, watcher):
        assert not re.search("(?i)ataru|standing|until|cancel", board(other.get("/s/1")))

    served.faces.extend([1, 20, 1, 20])
    gm.write(lines="declare Vorn")
    assert served.terminal("status")["waiting_on"] == ["Vorn"]
    assert "Standing order" in board(gm.get("/s/1"))
    assert "Standing order" not in board(watcher.get("/s/1"))

    (cancel,) = buttons(ana.get("/s/1")).values()
    assert "Declared. Attack Vorn: Strength + Ataru" in board(ana.post("/s/1", move=cancel))
    served.faces.extend([1, 20, 1, 20])
    gm.write(lines="declare Vorn")
    assert served.terminal("status")["waiting_on"] == ["Kira", "Vorn"]


def test_advice_marks_the_button_that_it_means(served, duel):
    _, ana = duel
    served.terminal("set Kira attack=str cost=0")
    advice = ana.get("/s/1/advice?who=Kira").text
    assert "the best is to attack Vorn." in advice
    place = int(re.search(r'data-advised="(\d)"', advice)[1])
    assert list(buttons(ana.get("/s/1")).values())[place - 1] == "declare Kira target=Vorn"
