"""A forum's own dice lines, learnt from one example."""

import pytest

from rollbook import Refusal
from rollbook.features.catching_up import dice_lines
from tests.support.forum_pages import SHAPES, Guild

CHECK = "Tam: check Slicing vs 5"
ATTACK = "Kira: attack str, defense str"
PAIZO = 'dice-line "Climb: 1d20 + 3 ⇒ (11) + 3 = 14" faces=11'


def die(face, label="Luck", sides=20):
    return f"{label}: 1d{sides} ⇒ ({face}) = {face}"


@pytest.mark.parametrize("name", SHAPES)
@pytest.mark.parametrize("faces", [(7,), (1, 20), (14, 1)])
def test_each_shape_is_read_from_one_example(name, faces):
    example, shown, printed = SHAPES[name]
    with Guild("force", "fight Kira vs Vorn") as guild:
        dice_lines.learn(guild.session(), example, shown, "below")
        page = f"{CHECK if len(faces) == 1 else ATTACK}\n{printed(faces)}"
        (row,) = guild.paste(page).rows
        assert (row.state, row.faces) == ("entered", faces)
        assert row.dice_line


@pytest.mark.parametrize(
    ("example", "faces", "cause"),
    [
        ("(416) + 2 = 13", (4, 1, 6), "run together"),
        ("(16) + 2 = 18", (16,), "which dice"),
        ("(1d20+3) [14]", (14,), "the die showed 11"),
        ("(2d6) [7]", (3, 4), "only a total"),
        ("Rolled 2d6+3 : 4, 1 + 3, total 8", (8,), "not the faces 8"),
        ("Rolled 2d6", (2,), "no faces follow"),
    ],
)
def test_an_example_that_cannot_be_read_is_refused(example, faces, cause):
    with pytest.raises(Refusal, match=cause):
        dice_lines.shape_of(example, faces, "below")


@pytest.mark.parametrize(
    "lines",
    [
        [f"{CHECK}, rolled 18", die(8)],
        [die(8), CHECK],
        [CHECK, die(4, sides=6)],
        [CHECK, "Luck: 1d20 ⇒ (18) = 8"],
        [CHECK, die(3), die(18)],
        [CHECK, "muffin wrote:", "A roll, for luck.", die(8)],
        [CHECK, "muffin", die(8)],
        [CHECK, "4:15 pm", "The guard swings at him.", die(8)],
        [ATTACK, die(8)],
        [ATTACK, die(8, "Defense"), die(12, "Attack")],
        [CHECK, "Tam: check int vs 5", die(8)],
    ],
)
def test_dice_that_may_not_be_a_lines_own_leave_it_unsure(lines):
    with Guild("force", "fight Kira vs Vorn", PAIZO) as guild:
        assert set(guild.states("\n".join(lines))) == {"unsure"}


def test_dice_may_come_in_the_next_post_and_are_used_once():
    first = f"pewpew99\n4:10 pm\nTam kneels.\n{CHECK}\n"
    bot = f"Dice bot\n4:11 pm\n{die(8)}\n"
    with Guild("force", PAIZO) as guild:
        assert guild.states(first) == ["unsure"]
        assert guild.states(first + bot) == ["entered"]
        later = f"pewpew99\n4:20 pm\nTam tries again.\n{CHECK}\n"
        assert guild.states(first + bot + later) == ["known", "unsure"]
        assert guild.run("dice-line forget=yes") == {"shape": None}


def test_dice_above_a_post_are_its_authors_though_it_opens_with_a_quotation():
    first = f"pewpew99\n4:10 pm\n{die(8)}\n{CHECK}\nTam kneels.\n"
    quotation = f"pewpew99 wrote:\n{CHECK}\nTam kneels.\n"
    second = f"starlit\n4:20 pm\n{die(15)}\n{quotation}Kira: check str vs 5\n"
    with Guild("force", f"{PAIZO} side=above") as guild:
        rows = guild.paste(first + second).rows
        assert [row.faces for row in rows if row.state == "entered"] == [(8,), (15,)]
