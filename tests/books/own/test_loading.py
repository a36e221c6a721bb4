"""Reading a rules file, refusing a bad one, and renaming its parts."""

import copy
import random
import re
import tomllib
from contextlib import suppress

import pytest

from rollbook.books.own.rules.loading import load_rules, mistakes_in
from rollbook.books.own.rules.mistakes import BadRules
from rollbook.books.own.rules.moves import play_move
from rollbook.books.own.rules.renaming import renamed
from rollbook.books.own.rules.writing import to_data, to_toml
from rollbook.kit import Refusal
from tests.books.own.house_systems import SYSTEMS, system
from tests.books.own.playing import ANA, BO, play_of
from tests.support.helpers import ROOT
from tests.support.random_rules import random_rules

TEXT = SYSTEMS["counter-duel"].read_text("utf-8")
DONE = 'outcomes = [{ name = "Done" }]'


@pytest.mark.parametrize(
    "saved",
    [
        ("\ufeff" + TEXT.replace("\n", "\r\n")).encode(),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r"),
        re.sub(r'"(.*?)"', r"“\1”", TEXT),
        re.sub(r'"(.*?)"', r"‘\1’", TEXT),
        TEXT.replace(" = ", "\xa0= "),
    ],
    ids=["windows", "utf-16", "old mac", "curly", "curly single", "hard spaces"],
)
def test_a_file_as_people_save_it(saved):
    assert load_rules(saved).file == system("counter-duel").file


def test_curly_quotes_inside_a_text_are_kept():
    assert load_rules('title = "The “Pit”"').file.title == "The “Pit”"


def chain(length):
    links = [
        f'follow_ups.F{n}.outcomes = [{{name = "On", then = "F{n + 1}"}}]' for n in range(length)
    ]
    return "\n".join(links).replace(f', then = "F{length}"', "")


@pytest.mark.parametrize(
    ("text", "path", "cause"),
    [
        ("[moves.go]\nroll = d20", "", "Line 3 cannot be read (roll = d20). Text and formulas go"),
        ("[stats]\nMagic Defence = 1", "", "goes in quotes"),
        ("[stat]", "stat", "Did you mean stats?"),
        ("pools.HP = { ful = 3 }", "pools/HP/ful", "Did you mean full?"),
        ("pools.HP = 3", "pools/HP", "its own settings"),
        ("pools.HP = { out = 0 }", "pools/HP/full", "needs a full value"),
        ("pools.HP = { full = 3, out = -1 }", "pools/HP/out", "never goes below 0"),
        ('pools.HP.full = "d6"', "pools/HP/full", "No dice"),
        ('pools.HP.full = "HP"', "pools/HP/full", "circle"),
        ('pools.HP.full = "target.HP"', "pools/HP/full", "no target"),
        ('values = { A = "B", B = "A + 1" }', "values/A", "A, which needs B, which needs A"),
        ("stats.Might = true", "stats/Might", "a number"),
        ("stats.Might = nan", "stats/Might", "at most"),
        ("stats.Might = 1.5", "stats/Might", "halves = true"),
        ("stats.hp = 1\npools.HP.full = 1", "pools/HP", "The stat hp has this name"),
        ("stats.Roll = 1", "stats/Roll", "a meaning of its own"),
        ("stats.d6 = 1", "stats/d6", "read as dice"),
        ("stats.Hidden = 1", "stats/Hidden", "own commands"),
        ('stats."A+B" = 1', "stats/A+B", "starts with a letter"),
        ("choices.Rank = {}", "choices/Rank", "at least one"),
        ('tables.T."9-2" = 1', "tables/T/9-2", "lower number"),
        ('choices.E = ["Fire"]\ntables.T.Fier = 1', "tables/T/Fier", "Did you mean Fire?"),
        (f"[moves.undo]\n{DONE}", "moves/undo", "Rollbook's own verbs"),
        (f'[moves."Power Strike"]\n{DONE}', "moves/Power Strike", "one word"),
        ("moves.go.roll = 1", "moves/go/outcomes", "at least one"),
        (f"[moves.go]\nagainst = 3\n{DONE}", "moves/go/roll", "must be a roll"),
        (f'[moves.go]\nroll = "against"\nagainst = 3\n{DONE}', "moves/go/roll", "comes first"),
        (f'[moves.go]\nroll = 1\nvalues.x = "face"\n{DONE}', "moves/go/values/x", "no dice"),
        (f"[moves.go]\nask = true\n{DONE}", "moves/go/ask", "nothing to ask"),
        (
            'moves.go.outcomes = [{name="A"}, {name="B"}]',
            "moves/go/outcomes/0/when",
            "but the last",
        ),
        ('moves.go.outcomes = [{name="A", when=1}]', "moves/go/outcomes/0/when", "has no when"),
        (
            'moves.go.outcomes = [{name="A", when=1}, {name="a"}]',
            "moves/go/outcomes/1/name",
            "twice",
        ),
        ('moves.go.outcomes = [{name="A", loses.HP=1}]', "moves/go/outcomes/0/loses/HP", "No pool"),
        ('moves.go.outcomes = [{name="A", then="X"}]', "moves/go/outcomes/0/then", "No follow-up"),
        ('follow_ups.X.outcomes = [{name="A", then="X"}]', "follow_ups/X", "circle"),
        ('events = [{ name = "A", on = "dawn" }]', "events/0/on", '"turn start"'),
        ('events = [{ name = "A" }]', "events/0/when", "Say when"),
    ],
    ids=lambda each: each[:20],
)
def test_a_mistake_has_its_place_and_its_cause(text, path, cause):
    (mistake,) = mistakes_in('title = "Test"\n' + text, reserved=["undo"])
    assert mistake.path == path
    assert cause in mistake.cause


@pytest.mark.parametrize(
    "text",
    [
        "#" * 100_001,
        "a = " + "[" * 5_000,
        "a." * 40_000 + "a = 1",
        "stats.A = " + "9" * 5_000,
        "\n".join(f"stats.S{n} = 1" for n in range(101)),
        "[tables.T]\n" + "\n".join(f"{n} = 1" for n in range(6_000)),
        "\n".join(f'values.V{n} = "V{n + 1} + 1"' for n in range(99)) + "\nvalues.V99 = 1",
        "\n".join(f'values.V{n} = "{"1+" * 240}1"' for n in range(50)),
        chain(6),
        f'[moves.go]\nroll = "d6"\n{DONE}\n'
        + "".join(f'values.v{n} = "lowest(roll)"\n' for n in range(51)),
    ],
    ids=range(10),
)
def test_a_file_past_a_limit_is_refused(text):
    with pytest.raises(BadRules) as refused:
        load_rules('title = "Test"\n' + text)
    assert refused.value.kind == "limit"


def test_all_mistakes_are_told_at_once():
    with pytest.raises(BadRules) as refused:
        load_rules(TEXT.replace('margin >= 1"', 'margn >= 1"').replace("{ HP = 2", "{ HQ = 2"))
    assert refused.value.cause.splitlines() == [
        "moves > attack > outcomes > no. 1 > target_loses > HQ: "
        'No pool, stat or condition is called "HQ".',
        "moves > attack > outcomes > no. 2 > when: "
        'Nothing here is called "margn". Did you mean margin?',
    ]


def test_the_manuals_examples_make_one_valid_file():
    page = (ROOT / "docs" / "rules-file.md").read_text("utf-8")
    rules = {"stats": {"Speed": 0, "XP": 0}, "pools": {"Mana": {"full": 6}}}
    for example in re.findall(r"```toml\n(.*?)```", page, re.DOTALL):
        for key, part in tomllib.loads(example).items():
            rules[key] = rules.get(key, {}) | part if isinstance(part, dict) else part
    assert list(load_rules(rules).moves) == ["punch", "sneak", "search", "blast", "climb"]


def test_renaming_changes_only_that_name():
    rules = system("stat-gap")
    file = renamed(load_rules(renamed(rules, "magic", "Art")), "HP", "Hit Points")
    assert list(file.stats) == ["Level", "Attack", "Defence", "Art", "Magic Defence"]
    hit = load_rules(file).file.moves["spell"].outcomes[0]
    assert hit.target_loses == {"Hit Points": "max(1, Art - target.Magic Defence)"}
    with pytest.raises(BadRules, match="called Attack already"):
        renamed(rules, "Magic", "attack")


@pytest.mark.parametrize("old", ["Might", "Rank", "HP", "Dazed", "Edge", "Steps", "Gap"])
def test_renaming_there_and_back_changes_nothing(old):
    for seed in range(3):
        rules = load_rules(random_rules(seed))
        other = load_rules(renamed(rules, old, "New Name"))
        assert old not in to_toml(other.file)
        assert renamed(other, "New Name", old) == rules.file


ODD_VALUES = [
    None,
    True,
    -1,
    0,
    2.5,
    1e300,
    10**30,
    "",
    " ",
    "\ud800",
    [],
    [[]],
    {},
    {"": {}},
    {1: 2},
]
ODD_VALUES += ["roll", "margin", "HP", "d6", "target.HP", "Mishap", "face", "nth", {"roll": "d6"}]
ODD_TEXT = [*"()[]{}\"'=,.-+*/!<>%d0 \n#\\×“٣²", "kh", "not ", "target.", "roll", "count(", "9999"]


def mangled_text(text, chance):
    at = chance.randint(0, len(text))
    return text[:at] + chance.choice(ODD_TEXT) + text[at + chance.randint(0, 3) :]


def slots_in(data):
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from slots_in(data[key])


def mangled(seed):
    chance = random.Random(seed)
    if seed % 4 == 0:
        return mangled_text(chance.choice(list(SYSTEMS.values())).read_text("utf-8"), chance)
    data = random_rules(seed, exploding=True)
    for holder, key in chance.sample(list(slots_in(data)), chance.randint(1, 2)):
        odd = copy.deepcopy(chance.choice(ODD_VALUES))
        if isinstance(holder[key], str) and chance.random() < 0.7:
            holder[key] = mangled_text(holder[key], chance)
        elif isinstance(holder, dict) and chance.random() < 0.4:
            holder[chance.choice([mangled_text(key, chance), "roll", "against"])] = holder.pop(key)
        else:
            holder[key] = odd
    return data


def loads_and_plays(seed):
    """Whether a mangled file is accepted. If so, it can be written out and played."""
    try:
        rules = load_rules(mangled(seed))
    except BadRules as refusal:
        refusal.cause.encode()
        return False
    assert to_data(load_rules(to_toml(rules.file)).file) == to_data(rules.file)
    chance = random.Random(seed)
    for verb, move in rules.moves.items():
        play = play_of(verb, ANA, *[BO][: move.needs_target])
        with suppress(Refusal):
            play_move(rules, play, lambda sides, *_: chance.randint(1, sides))
    return True


def test_a_mangled_file_is_refused_or_else_plays():
    accepted = sum(loads_and_plays(seed) for seed in range(250))
    assert 10 < accepted < 200
