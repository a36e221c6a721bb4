"""What an action line means, whose rights it has, and what waits for it."""

import pytest
from msgspec.structs import replace

from rollbook import Refusal
from rollbook.books import open_book
from rollbook.core.action_lines import ActionLines
from rollbook.features.catching_up import pasting, teaching
from rollbook.features.catching_up.differences import differences
from rollbook.features.seats.storage import Seats
from tests.support.forum_pages import Guild

FIGHT = "fight Kira vs Vorn"
KIRA = "Kira: attack Strength + Ataru, defense Strength, rolled 17, 9"
VORN = "Vorn: attack Strength + Juyo, defense Strength, rolled 3, 5"
A_HIT = ["declare Kira attack=9 defense=0 dice=17,9", "declare Vorn attack=0 defense=0 dice=1,9"]
SUMS = 'attack="Strength + Ataru" defense=Strength'


@pytest.mark.parametrize(
    ("book", "words", "typed"),
    [
        ("force", "attack Strength 3 + Ataru (5), defense Strength 3", f"declare Kira {SUMS}"),
        ("force", "Attack: Strength + Ataru. Defence: Strength.", f"declare Kira {SUMS}"),
        ("force", "attack Strength + Ataru and defend with Strength", f"declare Kira {SUMS}"),
        ("force", "attack Vorn", "declare Kira target=Vorn"),
        ("force", "attack Vorn with str, cost 2", "declare Kira attack=str cost=2 target=Vorn"),
        ("force", "attack str vs Vorn", "declare Kira attack=str target=Vorn"),
        ("force", "attack; give up defense", "declare Kira give-up=defense"),
        ("force", "declare attack=str defense=str", "declare Kira attack=str defense=str"),
        ("force", "deal health, less 1", "deal Kira health less=1"),
        ("force", "check str 3-2 vs 15 (rolled 8)", "check Kira str-2 dc=15 dice=8"),
        ("force", "check str, DC 15, rolled a 8.", "check Kira str dc=15 dice=8"),
        ("force", "Rest.", "post Kira"),
        ("force", "fight vs Vorn", "fight Kira vs Vorn"),
        ("force", "roll 2d6*2, rolled 4 and 1", "roll 2d6*2 as=Kira dice=4,1"),
        ("crusade", "check dex at easy, plus Dark and Fog", "check Kira dex vs=easy plus=Dark,Fog"),
        ("crusade", "contest dex against Vorn", "contest Kira dex against=Vorn"),
        ("crusade", "resist dex against Vorn at easy", "resist Kira dex against=Vorn vs=easy"),
    ],
)  # fmt: skip
def test_a_plain_form_means_its_typed_line(book, words, typed):
    with Guild(book) as guild:
        (row,) = guild.preview(f"Kira: {words}").rows
        assert row.command == guild.session().parse(typed)


@pytest.mark.parametrize(
    "line",
    [
        "Kira: Leave!",
        "Kira: Train harder, Vorn",
        "Kira: Rest is for the weak.",
        "Kira: undo",
        "Kira: sheet",
        "Kira: chek str vs 5, rolled 8",
        "Kirra: check str vs 5, rolled 8",
        "Kira: check str vs 5, rolled 8 + 3 = 11",
        "Kira: check str vs 5, rolled [s]2[/s] 18",
        "Kira: check str vs 5, rolled 21",
        "Kira: check str vs 5, rolled 8, 9",
        "Kira: check Juggling vs 5, rolled 8",
        "Kira: attack str, defense str, rolled 8",
        "Next for starlit → Kira: check str vs 5, rolled 8",
        "Guard: check 0 vs 5, rolled 8",
    ],
)
def test_a_doubtful_line_is_unsure(line):
    with Guild("force", "add Guard", FIGHT) as guild:
        before = guild.state()
        assert guild.states(line) == ["unsure"]
        assert guild.state() == before


@pytest.mark.parametrize(
    "words",
    [
        "adjust stamina=+1",
        "set hidden=yes",
        "train Ataru posts=9",
        "post also=Tam",
        "tempt, rolled 9",
    ],
)
def test_a_row_has_only_its_players_rights(words):
    with Guild() as guild:
        assert guild.states(f"Kira: {words}") == ["refused"]


def test_a_row_waits_for_approval_and_the_log_says_who_pasted_it():
    with Guild("force", "table approval=yes") as guild:
        (row,) = guild.paste("Kira: set Ataru=9").rows
        assert "request" in guild.log.entry(row.entry).result
        assert guild.log.entry(row.entry).by == "starlit (pasted by GM)"
        assert guild.sheet("Kira")["traits"]["Ataru"] == 5


def test_only_the_gm_pastes():
    with Guild() as guild:
        player = guild.sit(guild.session().store.rows(Seats).playing("Kira"))
        with pytest.raises(Refusal, match="for the GM"):
            pasting.play(player, 1, "Tam: rest")


def test_a_claim_on_a_hidden_sheet_is_told_to_the_gm_alone():
    with Guild("force", "set Tam hidden=yes") as guild:
        guild.paste("Tam: check Slicing 9 vs 5, rolled 8\nKira: check Ataru 6 vs 5, rolled 8")
        session = guild.session()
        assert len(differences(session, 1, 99)) == 2
        (told,) = differences(session.public, 1, 99).values()
        assert list(map(str, told)) == ["Kira gave Ataru as 6, and the sheet has 5."]


def test_a_members_dice_are_rolled_only_when_the_gm_says_so():
    with Guild("force", FIGHT) as guild:
        page = "Kira: attack str, defense str"
        (row,) = guild.paste(page, confirmed={1}).rows
        assert (row.state, row.lacks_faces) == ("unsure", True)
        assert guild.states(page, rolled_here={1}) == ["entered"]


def test_a_row_that_ends_a_round_does_not_roll_for_another_member_unasked():
    with Guild("force", "set Kira attack=str defense=str auto=yes", FIGHT) as guild:
        (row,) = guild.paste(VORN).rows
        assert (row.state, row.why) == ("unsure", "It would have Rollbook roll a die for Kira.")
    with Guild("force", FIGHT) as guild:
        page = f"Kira: attack str, defense str\n{VORN}"
        assert guild.states(page, rolled_here={1}) == ["entered", "entered"]


def test_a_save_that_a_rest_sets_off_is_not_rolled_for_a_member():
    with Guild("force", "peril Tam chest dc=16 using=int") as guild:
        assert guild.states("Tam: rest") == ["unsure"]
        assert guild.states("Tam: rest, rolled 18") == ["entered"]


def test_an_unsure_row_holds_back_only_what_depends_on_it():
    slip = KIRA.replace("Ataru", "Atrau")
    lines = [slip, VORN, "Kira: deal stamina", VORN.replace("3, 5", "4, 4"), "Tam: rest"]
    page = "\n".join(lines)
    with Guild("force", FIGHT) as guild:
        assert guild.states(page) == ["unsure", "entered", "held", "held", "entered"]
        meant = guild.session().parse(f"declare Kira {SUMS} dice=17,9")
        states = guild.states(page, replaced={1: meant})
        assert states == ["entered", "known", "entered", "entered", "known"]
        assert set(guild.states(page)) == {"known"}


@pytest.mark.parametrize("faces", ["17, 9", "2, 9"])
def test_a_preview_keeps_nothing_and_does_not_tell_how_a_round_ends(faces):
    page = "\n".join([KIRA.replace("17, 9", faces), VORN, "Kira: deal stamina"])
    with Guild("force", FIGHT) as guild:
        guild.runtime.dice = None
        before = guild.state()
        rows = guild.preview(page).rows
        assert [(row.state, row.why) for row in rows] == [("ready", "")] * 3
        assert guild.state() == before
        assert guild.preview("Kira: deal stamina").rows[0].state == "refused"


def test_a_resend_plays_nothing_twice():
    with Guild("force", "adjust Kira stamina=-5") as guild:
        added = [guild.session().parse("adjust Vorn stamina=-1")]
        sent = {"added": added, "plain_posts": {"Kira": 2}, "request": "a"}
        page = "Tam sits down.\nTam: rest"
        assert guild.states(page, **sent) == ["entered", "entered"]
        after = guild.state()
        assert guild.states(page, **sent) == ["entered", "entered"]
        assert guild.states(page, **sent | {"request": "b"}) == ["known", "known"]
        assert guild.state() == after
        assert guild.sheet("Kira")["stamina"] == 27


def test_plain_posts_are_suggested_and_never_counted_twice():
    posts = [f"starlit\n4:1{n} pm\nKira passes door {'I' * n}.\nTop\n" for n in range(1, 5)]

    def paste(page):
        (found,) = guild.preview(page).plain_posts
        (played,) = guild.paste(page, plain_posts={"Kira": found.suggested}).plain_posts
        return found.found, found.counted, played.entered

    with Guild("force", "adjust Kira stamina=-9") as guild:
        guild.paste("".join(posts))
        assert guild.sheet("Kira")["stamina"] == 21
        assert paste("".join(posts[:2])) == (2, 0, 2)
        assert paste("".join(posts[1:])) == (3, 1, 2)
        assert paste("".join(posts).replace("passes", "opens")) == (4, 4, 0)
        assert guild.sheet("Kira")["stamina"] == 25


@pytest.mark.parametrize(
    ("book", "lines", "blanks"),
    [
        ("force", ["set Kira attack=str defense=str arms=force cost=1 attunement=5", FIGHT], {}),
        ("force", ["fight Kira vs Vorn,Tam"], {"TRAITS": "Strength", "NAME": "Tam"}),
        ("force", ["task Vault using=str dc=9", "call Kira task=Vault"], {}),
        ("force", [FIGHT, *A_HIT], None),
        ("crusade", ["contest Vorn dex against=Kira dice=7"], {"TRAITS": "Dexterity"}),
    ],
)  # fmt: skip
def test_a_taught_line_answers_its_move_once_it_is_filled_in(book, lines, blanks):
    with Guild(book, *lines) as guild:
        session = guild.session()
        sheet = session.sheet("Kira")
        moves = session.book.awaited(session.context(), [sheet])
        (move,) = [each for each in moves if each.who == "Kira"]
        line = teaching.action_line(session.book, move, sheet, faces=True)
        assert guild.states(line) == ["unsure"]
        line = "Kira: deal stamina" if blanks is None else line.replace("?", "9")
        for blank, word in (blanks or {}).items():
            line = line.replace(blank, word)
        (row,) = guild.paste(line).rows
        assert row.state == "entered", row.why


def test_a_book_with_no_plain_forms_teaches_its_typed_lines():
    book = replace(open_book("crusade"), action_lines=ActionLines())
    with Guild("crusade", "contest Vorn dex against=Kira dice=7") as guild:
        session = guild.session()
        (move,) = book.awaited(session.context(), [session.sheet("Kira")])
        line = teaching.action_line(book, move, None, faces=True)
        assert line == "Kira: resist SUM against=Vorn, rolled ?"
        assert guild.states(line.replace("SUM", "dex").replace("?", "9")) == ["entered"]
    assert ("Make a check", "check dex+shoot") in teaching.examples(book)
