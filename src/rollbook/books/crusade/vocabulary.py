"""The words on Star Crusade sheets."""

from rollbook.books.crusade.usual_traits import TRAITS
from rollbook.kit import Vocabulary

VOCABULARY = Vocabulary(
    traits=TRAITS,
    families="lore, drive, read, speak, science, craft, artisan, arts, culture, cultures",
    sections="blessings and curses",
    parts="enemies",
    measures="damage, goal, rate",
    notes="sect",
    supplies="firebirds",
    everyday="tech, introvert, extrovert, passion, faith",  # "Faith: Orthodox" is a note
    label=lambda written: {"blessing": "blessings", "curse": "curses"}.get(written, written),
)
