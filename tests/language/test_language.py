import pytest

from rollbook.features.registry import FEATURES
from rollbook.language.completion import complete
from rollbook.language.words import from_arguments
from tests.support.helpers import BOOKS, Game, parse


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("CHECK  Kira\tstr DC = 12", "check Kira str dc=12"),
        ("check Kira str dc=12,0 dice=14, 7", "check Kira str dc=12 dice=14,7"),
        ("fight Kira , Tam VS. Vorn", "fight Kira,Tam vs Vorn"),
        ("roll d6 for=the «old» door", 'roll d6 for="the old door"'),
        ("amputate Kira Left Arm", "amputate Kira left-arm"),
        ("adjust Kira health=– 2", "adjust Kira health=-2"),
        ("undo #12", "undo 12"),
        ("sheet [\u2060/b]Rook", "sheet [/b]Rook"),
    ],
)
def test_lines_as_people_type_them(typed, clean):
    assert parse(typed, "force") == parse(clean, "force")


@pytest.mark.parametrize(
    ("line", "kind", "says"),
    [
        ("chekc Kira str", "unknown", "Did you mean check"),
        ("contest Kira str", "unknown", "belongs to Star Crusade"),
        ("check Kira", "malformed", "needs traits to roll"),
        ("check Kira str", "malformed", "check Kira str dc=12"),
        ("check Kira strenght dc=5", "unknown", "Did you mean Strength"),
        ("check Kira str+ dc=5", "malformed", "stops short"),
        ("check Kira str dc=moderate", "malformed", "9 to 12"),
        ("check Kira str dc=almost impossible", "malformed", "21 or more"),
        ("check Kira str dc=1,000", "malformed", "not a whole number"),
        ("check Kira str dc=5 dc=6", "malformed", "twice"),
        ("check Kira str dc=5 lifting=true", "malformed", "yes or no"),
        ("check Kiar str dc=5", "unknown", "Did you mean Kira"),
        ('roll d6 for="open', "malformed", "never closed"),
        ("add Zoë Voss str=1", "malformed", "takes quotes"),
        ("add Tam C++=1", "malformed", "in a sum"),
        ("post Kira", "illegal", "declare Kira"),
        ("declare Kira dice=3", "malformed", "d20 for Kira's defense"),
        ("roll d6 for=" + "x" * 1989, "limit", "2,000"),
        ("add " + "x" * 81, "limit", "80"),
        ("roll 600d6+401d6", "limit", "1,000 dice"),
        ("roll d1000001", "limit", "1,000,000 sides"),
        ("roll 2d6 3", "malformed", "cannot be read as dice"),
        ("roll 2d6kh3", "malformed", "keep from 1 to 2"),
        ("add \udcff", "malformed", "not text"),
    ],
)
def test_a_refusal_names_the_cause(duel, line, kind, says):
    refusal = duel.refusal(line)
    assert refusal.kind == kind
    assert says in refusal.message


def test_what_is_at_a_limit_is_allowed(force):
    assert force.run("roll 1000d1000000")["total"] >= 1000
    assert force.run("add " + "x" * 80)["name"] == "x" * 80
    assert force.run("roll d1 for=" + "x" * 1988)["total"] == 1


def test_a_fight_holds_fifty(force):
    names = [f"F{number:02}" for number in range(51)]
    force.run(*(f"add {name}" for name in names))
    assert force.refusal(f"fight F00 vs {','.join(names[1:])}").kind == "limit"
    assert len(force.run(f"fight F00 vs {','.join(names[1:50])}")["waiting_on"]) == 50
    assert force.refusal("join F50 with=F00").kind == "limit"


@pytest.mark.parametrize(
    ("dice", "total"),
    [("4d6kl2 dice=5,1,6,2", 3), ("3d6dl1 dice=5,1,6", 11), ("d% - 2d4 + 1 dice=50,1,2", 48)],
)
def test_free_dice(force, dice, total):
    assert force.run(f"roll {dice}")["total"] == total


def test_hyphens_are_settled_by_the_sheet(force):
    force.run("add Kira str=1 Shii=10 Cho=100 Shii-Cho=1000 Form-2=7")
    for text, value in [("shii-cho", 1000), ("shii - cho", -90), ("str-cho", -99), ("form-2-2", 5)]:
        assert force.run(f"check Kira {text} dc=-999 dice=1")["total"] == value + 1


def test_names_may_hold_commas_and_quotes(force):
    force.run('add "Rook, the Bold"', "add Rook", 'add "Jax ""Lucky"" Orn"', 'add "vs"')
    waiting = force.run('fight "Rook, the Bold",Rook vs Jax,"vs"')["waiting_on"]
    assert waiting == ["Rook, the Bold", "Rook", 'Jax "Lucky" Orn', "vs"]


def test_a_shell_line_gets_its_quotes_back():
    typed = ["add", "Zoë Voss", "Force Push=3", "attack=force push + 1"]
    line = 'add "Zoë Voss" "Force Push"=3 attack="force push + 1"'
    assert from_arguments(typed) == from_arguments([line]) == line


@pytest.mark.parametrize("book", BOOKS)
def test_help_gives_examples_that_parse(book):
    with Game(book) as game:
        for verb, kind in FEATURES.catalogue(book).verbs.items():
            assert verb in game.text("help")
            assert kind.examples[0] in game.text(f"help {verb}")
            assert all(example.split()[0] == verb for example in kind.examples)
            assert all(isinstance(parse(example, book), kind) for example in kind.examples)


@pytest.mark.parametrize(
    ("typed", "offers"),
    [
        ("de", ["declare", "deal", "decline"]),
        ("check k", ["Kira"]),
        ("check z", ['"Zoë Voss"']),
        ('check "Zoë V', ['"Zoë Voss"']),
        ("check ki str+a", ["Ataru"]),
        ("check Kira str l", ["lifting="]),
        ("declare Kira attack=str + w", ["Willpower"]),
        ("declare Kira give-up=", ["attack", "defense", "both"]),
        ("fight Kira ", ["vs"]),
        ("fight Kira,v", ["Vorn"]),
        ("fight Kira vs v", ["Vorn"]),
        ("rule taint=p", ["permanent"]),
        ("set Kira ata", ["Ataru="]),
        ("check Nobody s", []),
    ],
)
def test_completion(duel, typed, offers):
    duel.play('add "Zoë Voss"')
    view = duel.session()
    assert complete(typed, FEATURES.catalogue("force"), view).offers == offers


@pytest.mark.parametrize("word", ["yield", "Flee"])
def test_a_word_from_a_button_points_to_its_verb(word):
    with Game("force") as game:
        assert game.refusal(f"{word} Kira").hints[0].line == "leave NAME"
