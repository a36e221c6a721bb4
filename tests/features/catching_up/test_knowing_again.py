"""No line is entered twice, and one that may have been is left to the GM."""

import json

import pytest

from rollbook import Refusal
from tests.support.forum_pages import Guild

CHECK = "Tam: check Intelligence + Slicing vs 5, rolled 8"
OTHER = "Kira: check Strength vs 5, rolled 12"


def post(member, *body, when="2 hours ago", count=10):
    return "\n".join([member, f"Posts: {count}", when, "", *body, "Top", ""])


FIRST = post("pewpew99", "Tam kneels at the door.", CHECK, "The lock is older than he is.")


@pytest.fixture
def guild():
    with Guild() as game:
        yield game


@pytest.mark.parametrize(
    "page",
    [
        FIRST,
        FIRST.replace("2 hours", "3 days").replace("Posts: 10", "Posts: 14"),
        FIRST.replace("\n", "\r\n").replace(" ", "\xa0"),
        FIRST.replace("Tam:", "[b][color=#008000]Tam:[/color][/b]"),
        FIRST.replace(CHECK, f"- **{CHECK.upper()}.**"),
        post("muffin", "Vorn waits outside.") + FIRST,
    ],
)
def test_a_post_is_known_however_it_is_copied(guild, page):
    assert guild.states(FIRST) == ["entered"]
    assert guild.states(page) == ["known"]


QUOTATIONS = [
    ["pewpew99 wrote:", "Tam kneels at the door.", CHECK, "Vorn laughs at him."],
    ["pewpew99 wrote: ↑", "Mon Mar 09, 2026 4:10 pm", CHECK, "Vorn laughs at him."],
    [f"pewpew99 wrote:{CHECK}", "Vorn laughs at him."],
    ["Quote from: pewpew99 on March 09, 2026, 04:10:00 PM", CHECK, "Vorn laughs at him."],
    ["QUOTE (pewpew99 @ Mar 9 2026, 04:10 PM)", CHECK, "Vorn laughs at him."],
    ["Vorn laughs at him.", f"> {CHECK}", "He has seen better."],
    [f"[quote=starlit][quote=pewpew99]{CHECK}[/quote]So it goes.[/quote]Vorn laughs at him."],
    ["starlit said:", "pewpew99 said:", CHECK, "Click to expand...", "Vorn laughs at him."],
    ["pewpew99", CHECK, "Vorn laughs at him."],
]


@pytest.mark.parametrize("body", QUOTATIONS)
def test_a_quotation_is_not_played(guild, body):
    quoting = post("muffin", *body)
    assert guild.states(quoting + FIRST) == ["quoted", "entered"]
    assert guild.states(FIRST + quoting) == ["known", "quoted"]
    assert guild.states(quoting) in (["quoted"], ["unsure"])


def test_a_line_in_another_members_post_waits_for_the_gm(guild):
    guild.paste(FIRST)
    bare = post("muffin", "Vorn laughs at him.", CHECK, "He has seen better.")
    assert guild.states(bare) == ["unsure"]
    assert guild.states(FIRST + post("muffin", "Tam: rest")) == ["known", "unsure"]


def test_a_repeat_right_after_a_quotation_of_itself_is_not_passed_over(guild):
    again = post("pewpew99", "pewpew99 wrote:", "Tam kneels at the door.", CHECK, CHECK, "Again.")
    assert guild.states(FIRST + again) == ["entered", "quoted", "unsure"]


def test_an_edit_is_noticed_in_a_post_that_has_no_prose(guild):
    page = post("pewpew99", CHECK) + post("muffin", "Vorn waits outside.")
    guild.paste(page)
    assert guild.states(page.replace("rolled 8", "rolled 18")) == ["edited"]


def test_a_quotation_of_a_line_that_was_never_entered_holds_nothing_back(guild):
    page = post("starlit", "pewpew99 wrote:", CHECK, "Kira shrugs at that.", OTHER)
    assert guild.states(page + post("pewpew99", "Tam sits.", "Tam: rest")) == [
        "unsure",
        "entered",
        "entered",
    ]


def test_a_player_may_act_after_a_nested_quotation_of_themselves(guild):
    guild.paste(FIRST + post("starlit", "Kira pushes.", OTHER))
    answer = post("pewpew99", "starlit wrote:", "pewpew99 wrote:", CHECK, OTHER, "Tam: rest")
    assert guild.states(answer) == ["quoted", "quoted", "entered"]


@pytest.mark.parametrize("overlaps", [True, False])
def test_the_same_words_with_prose_of_their_own_are_a_new_action(guild, overlaps):
    first = FIRST.replace("2 hours ago", "Mar 9, 2026")
    guild.paste(first)
    again = post("pewpew99", "A second door stands behind it.", CHECK, when="Mar 10, 2026")
    assert guild.states(first * overlaps + again)[-1] == "entered"
    assert guild.states(first + again) == ["known", "known"]


def test_the_same_words_with_no_prose_wait_for_the_gm(guild):
    page = FIRST + post("pewpew99", CHECK)
    assert guild.states(page) == ["entered", "unsure"]
    assert guild.states(page, confirmed={2}) == ["known", "entered"]
    assert guild.states(page.replace("2 hours", "5 hours"), confirmed={2}) == ["known", "known"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("kneels", "crouches"),
        ("older", "far older"),
        (CHECK, f"He takes out his tools.\n{CHECK}"),
        ("The lock is older than he is.\n", ""),
    ],
)
def test_a_line_is_not_played_again_when_its_prose_is_edited(guild, old, new):
    guild.paste(FIRST)
    assert guild.states(FIRST.replace(old, new)) in (["known"], ["unsure"])


def test_an_edited_line_is_pointed_out_until_it_is_dropped(guild):
    (entered,) = guild.paste(FIRST).rows
    edited = FIRST.replace("rolled 8", "rolled 18")
    (row,) = guild.paste(edited).rows
    assert row.state == "edited"
    assert f"entry {entered.entry}" in row.why
    guild.paste(edited, dropped={1})
    assert guild.states(edited + post("pewpew99", "Tam sits.", "Tam: rest")) == [
        "dropped",
        "entered",
    ]


@pytest.mark.parametrize(
    "signature",
    [["_________________", "Tam: rest"], ["-- ", "Tam: rest"], ["Tam Rell, slicer", "Tam: rest"]],
)
def test_a_line_in_a_signature_is_not_played_and_is_dropped_once(guild, signature):
    first = post("pewpew99", "Tam kneels at the door.", CHECK, *signature)
    assert guild.states(first) == ["entered", "unsure"]
    guild.paste(first, dropped={2})
    assert guild.states(post("pewpew99", "Tam walks on.", *signature)) == ["dropped"]


def test_an_unmarked_signature_is_noticed_when_it_ends_every_post(guild):
    page = post("pewpew99", CHECK, "Tam kneels.", "Tam: rest")
    page += post("pewpew99", "Tam walks on.", "Tam: rest")
    assert guild.states(page) == ["entered", "unsure", "unsure"]


def test_an_undone_entry_stays_undone_unless_the_gm_says_so(guild):
    guild.paste(FIRST)
    guild.run("undo")
    assert guild.states(FIRST) == ["undone"]
    assert guild.states(FIRST, confirmed={1}) == ["entered"]
    guild.run("amend dc=6")
    assert guild.states(FIRST, confirmed={1}) == ["known"]


def test_a_line_is_known_after_a_rename_and_in_another_scene(guild):
    guild.paste(FIRST)
    guild.run("rename Tam Rell", "scene Docks")
    assert guild.states(FIRST, scene=2) == ["known"]
    assert guild.states(FIRST.replace("Tam:", "Rell:")) == ["known"]
    guild.run("add Tam int=1 Slicing=1")
    assert guild.states(FIRST) == ["known"]


def test_a_line_that_the_gm_typed_is_not_played_again(guild):
    guild.run("check Tam int+slicing dc=5 dice=8")
    assert guild.states(FIRST) == ["unsure"]


def test_a_restored_campaign_knows_its_pages_and_holds_none_of_their_text(guild, tmp_path):
    guild.run('dice-line "Rolled (3d6) : 4 + 1 + 6 = 11" faces=4,1,6')
    page = FIRST + post("muffin", "Zebedee: rest, rolled 3") + post("starlit", "Kira naps.")
    guild.paste(page, dropped={2}, plain_posts={"Kira": 1})
    export = tmp_path / "guild.json"
    guild.run(f'export "{export}"')
    stored = json.dumps(json.loads(export.read_text("utf-8")))
    assert [word for word in ("kneels", "older", "Zebedee", "naps") if word in stored] == []
    guild.run(f'restore "{export}" name=Again', "use Again")
    outcome = guild.paste(page, plain_posts={"Kira": 1})
    assert [row.state for row in outcome.rows] == ["known", "dropped"]
    assert not any(posts.entered for posts in outcome.plain_posts)
    assert guild.run("dice-line")["shape"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "windows-1252"])
def test_a_file_is_the_same_page_in_any_encoding(guild, tmp_path, encoding):
    page = FIRST.replace("the door", "the “door’s” edge")
    guild.paste(page)
    file = tmp_path / "page.txt"
    file.write_bytes(page.replace("\n", "\r\n").encode(encoding))
    assert guild.run(f'catch-up "{file}"')["known"] == 1


@pytest.mark.parametrize("format", ["bbcode", "markdown"])
def test_a_reply_and_the_guide_play_nothing_but_a_taught_line_does(guild, format):
    guild.run("set Kira attack=str+ataru defense=str", "fight Kira vs Vorn")
    guild.paste(FIRST.replace("Slicing", "Slicing 4"))
    reply = guild.run("forum-reply")[format]
    page = FIRST.replace("Slicing", "Slicing 4")
    page += post("The GM", reply) + post("The GM", guild.run("forum-guide")[format])
    assert guild.states(page) == ["known"]
    (taught,) = [line for line in reply.split("\n") if "→" in line and "Ataru" in line]
    blank = taught.partition("→")[2]
    assert guild.states(page + post("starlit", blank)) == ["known", "unsure"]
    filled = blank.replace("?", "11")
    assert guild.states(page + post("starlit", filled)) == ["known", "entered"]


@pytest.mark.parametrize("page", ["x" * 500_001, "Tam: rest\n" * 501], ids=["text", "rows"])
def test_a_page_past_a_limit_is_refused(guild, page):
    with pytest.raises(Refusal, match="at most 500"):
        guild.paste(page)


def test_a_page_with_no_action_line_says_what_one_looks_like(guild):
    outcome = guild.paste('Kira: "Keep your voice down."\nShe slips along the wall.')
    assert outcome.rows == []
    assert ": attack Strength + Ataru" in outcome.notice
