"""What a thread shows, what counts as read, and the story, over HTTP."""

import html
import re

import pytest

from rollbook.features.reading import stories

FIGHTER = "str=3 attack=str defense=str attunement=10"


@pytest.fixture
def table(served):
    served.terminal("new Ossus rules=force", *(f"add {n} {FIGHTER}" for n in ("Kira", "Vorn")))
    return served.guest("Cy role=gm"), served.guest("Ana role=player plays=Kira")


def posts(page):
    return [int(number) for number in re.findall(r'data-post="(\d+)"', page)]


def lines(page):
    """The one line of each result."""
    found = re.findall(r'<summary>(<span class="gist">.*?)</summary>', page, re.DOTALL)
    return [" ".join(html.unescape(re.sub(r"<.*?>", "", each)).split()) for each in found]


def unread(guest):
    return guest.api("scenes").json()["result"]["scenes"][0]["unread"]


def test_a_result_is_a_line_with_the_verdict_the_totals_and_what_changed(served, table):
    served.terminal("check Kira str dc=10 dice=14", "power Kira Push cost=2", "fight Kira vs Vorn")
    served.terminal("declare Kira deal=stamina dice=20,10", "declare Vorn dice=5,6")
    check, power, fight, round = lines(table[1].get("/s/1").text)
    assert re.fullmatch(
        r"Kira checks Strength · 17 against DC 10, \w+ · .* \(\+7\)\. entered by hand", check
    )
    assert "Kira: unhurt, attunement 8/10" in power
    assert fight == "A fight begins: Kira vs Vorn"
    assert "Kira hits Vorn, 23 to 9" in round
    assert re.search(r"Vorn: .*stamina", round)


def test_a_line_tells_nothing_of_a_hidden_sheet(served, table):
    gm, ana = table
    served.terminal("set Vorn hidden=yes str=7", "check Vorn str dc=10 dice=14", "train Vorn Ataru")
    (seen,) = lines(ana.get("/s/1").text)
    assert "21" in seen
    assert "DC" not in seen
    assert "21 against DC 10" in lines(gm.get("/s/1").text)[0]


@pytest.mark.parametrize(
    "line",
    [
        "roll d6 secret=yes",
        "set Kira str=4",
        "add Tam",
        "table deadline=2h",
        "task Ledge using=wits dc=9",
    ],
)
def test_what_is_no_story_is_shown_to_its_sender_and_stays_in_the_log(table, line):
    gm, ana = table
    for sent in (line, "undo"):
        assert len(lines(gm.write(lines=sent).text)) == 1
        assert posts(gm.get("/s/1").text) == posts(ana.get("/s/1").text) == []
        assert unread(ana) == 0


def test_prose_is_shown_without_the_secret_roll_or_declaration_that_it_carries(served, table):
    gm, ana = table
    assert len(lines(gm.write("A creak.", lines="roll d6 secret=yes").text)) == 1
    served.terminal("fight Kira vs Vorn")
    assert lines(ana.write("She lunges.", lines="declare Kira").text) == lines(gm.get("/s/1").text)
    page = ana.get("/s/1").text
    assert len(posts(page)) == 3
    assert lines(page) == ["A fight begins: Kira vs Vorn"]


def test_a_page_holds_a_page_of_story_however_much_bookkeeping_lies_between(served, table):
    gm, _ = table
    for n in range(22):
        served.terminal("roll d6", f"note Kira Day {n}", "roll d4 secret=yes")
    assert [line[:7] for line in lines(gm.get("/s/1").text)] == ["Roll d6"] * 20


def test_only_the_posts_that_were_seen_are_read(served, table):
    _, ana = table
    served.terminal(*["roll d6"] * 6)
    numbers = posts(ana.get("/s/1").text)
    ana.write("An answer.")
    ana.post("/s/1/read", posts=f"{numbers[4]},{numbers[5]},{numbers[5] + 1}")
    assert unread(ana) == 4
    ana.post("/s/1/read", posts=f"{numbers[0]},{numbers[2]}")
    assert unread(ana) == 2
    assert f'data-unread="{numbers[1]}"' in ana.get("/s/1").text
    ana.post("/s/1/read", posts=f"{numbers[1]},{numbers[3]}")
    assert unread(ana) == 0


def test_a_menu_offers_only_the_corrections_that_are_still_possible(served, table):
    gm, ana = table
    served.terminal("check Kira str dc=5 dice=9")
    address = re.search(r'data-corrections="/c/[^/]+(.*?)"', gm.get("/s/1").text)[1]
    assert re.findall(r"(Amend|Undo) #3", gm.get(address).text) == ["Amend", "Undo"]
    assert "#3" not in ana.get(address).text
    served.terminal("adjust Kira str=+1")
    assert re.findall(r"(Amend|Undo) #3", gm.get(address).text) == ["Undo"]


def test_a_seat_chooses_its_copy_format_once(table):
    gm, ana = table
    (number,) = posts(ana.write("She *runs*.").text)
    back = ana.post(f"/copying?back=/p/{number}", format="markdown")
    assert posts(back.text) == [number]
    ana.post("/copying", format="bbcode", format_was="bbcode")  # an older page, left untouched
    assert "*runs*" in ana.get(f"/p/{number}/copy").text
    assert "Copy as Markdown" in ana.get("/sheet?name=Kira").text
    assert "[i]runs[/i]" in gm.get(f"/p/{number}/copy").text
    assert ana.post("/copying", format="rtf").status_code == 400


def test_saving_an_untouched_post_keeps_a_later_edit(table):
    _, ana = table
    (number,) = posts(ana.write("First words.").text)
    ana.post(f"/posts/{number}", was="First words.", prose="Better words.")
    saved = ana.post(f"/posts/{number}", was="First words.", prose="First words.")
    assert "<p>Better words.</p>" in saved.text


@pytest.mark.parametrize("path", ["/story/read", "/story/download"])
def test_a_story_has_the_chosen_scenes_in_order(served, table, path):
    gm, _ = table
    served.terminal("set Vorn hidden=yes", "scene Docks", "scene Palace")
    gm.write("Third <b>.", at="/s/3")
    gm.write("Second.", at="/s/2")
    gm.write("First.", lines="roll d6 secret=yes\nroll d8\nundo")
    served.terminal("scene Palace", "check Vorn str dc=10 dice=14")
    page = gm.get(f"{path}?scene=3&scene=1").text
    assert re.findall(r"<p>(First|Second|Third &lt;b&gt;)\.", page) == ["First", "Third &lt;b&gt;"]
    assert len(lines(page)) == 1
    assert "DC 10" not in page
    assert "DC 10" in gm.get(f"{path}?scene=3&view=mine").text
    assert "Vorn" not in gm.get(f"{path}?scene=3&results=none").text
    assert "Tick at least one" in gm.get(path).text


def test_a_long_story_is_read_in_pages_and_downloaded_whole(served, table, monkeypatch):
    gm, _ = table
    monkeypatch.setattr(stories, "MOST_AT_ONCE", 2)
    served.terminal(*(f"roll d{sides}" for sides in (4, 6, 8)))
    pages = [lines(gm.get(f"/story/read?scene=1&page={n}").text) for n in (1, 2)]
    assert list(map(len, pages)) == [2, 1]
    download = gm.get("/story/download?scene=1")
    assert lines(download.text) == pages[0] + pages[1]
    assert "attachment" in download.headers["content-disposition"]
    assert not re.search(r"<script|<link|src=", download.text)
