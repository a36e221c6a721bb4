"""What the GM is told before Rollbook rolls for a row."""

from tests.support.forum_pages import Guild


def test_a_row_without_faces_names_the_other_members_whom_it_would_roll_for():
    standing_order = "set Kira attack=str defense=str auto=yes"
    with Guild("force", standing_order, "fight Kira vs Vorn") as guild:
        (row,) = guild.preview("Vorn: attack str, defense str").rows
        assert row.why.endswith("It would also have Rollbook roll a die for Kira.")
