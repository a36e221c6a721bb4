"""The verb that starts or changes a scene."""

from rollbook.core.command import Menu
from rollbook.core.names import fold, tidy
from rollbook.core.refusal import Refusal
from rollbook.core.slots import option, word
from rollbook.core.value_kinds import CHARACTERS_OR_NONE, SWITCH, Address, Text
from rollbook.features.scenes_apart.verbs import CARRY
from rollbook.language.verbs import SCENE, Arrangement
from rollbook.language.whisper_tags import has_tag

LONGEST_DESCRIPTION = 200  # characters


class Description(Text):
    """One line of text. `none` is no description."""

    def read(self, text: str) -> str:
        line = tidy(text)
        if len(line) > LONGEST_DESCRIPTION:
            cause = f"A description has at most {LONGEST_DESCRIPTION} characters"
            raise Refusal("limit", f"{cause}; this has {len(line):,}.")
        if has_tag(line):
            raise Refusal("malformed", "A whisper works only in a post's prose.")
        return "" if fold(line) == "none" else line

    def write(self, value: str) -> str:
        return value or "none"


ADDRESS = Address("URL")
DESCRIPTION = Description("TEXT", spaced=True)


class SetScene(Arrangement, frozen=True, tag="scene"):
    """Start a scene or change one. Your later lines go there."""

    examples = (
        'scene "The Docks" with=Kira,Tam',
        'scene "The Docks" closed=yes',
        "scene Sparring apart=yes",
        'scene "The Council" private=yes with=Kira',
        'scene Lore pinned=yes about="Read this first"',
    )
    menu = Menu(
        "A scene",
        "Save the scene",
        ("with", "private", "apart", "about", "pinned", "thread", "closed"),
    )
    gm_only = False
    title: str = word(SCENE, label="Title")
    cast: tuple[str, ...] | None = option(
        CHARACTERS_OR_NONE, "who is in it, besides those who act there", key="with", label="Cast"
    )
    private: bool | None = option(
        SWITCH,
        "only the GMs and the players of its cast can read it, and whoever joins the cast later "
        "reads it from its start",
    )
    about: str | None = option(
        DESCRIPTION, "a line under its title in the list of scenes, or none", label="Description"
    )
    pinned: bool | None = option(SWITCH, "it comes first in the list of scenes", for_gm=True)
    thread: str | None = option(ADDRESS, "where its prose is, or none", label="Its forum thread")
    closed: bool | None = option(SWITCH, "nothing more may be posted there")
    apart: bool | None = option(
        SWITCH, "it has its own time, and is played on copies of the sheets", label="A scene apart"
    )
    carry: str | None = option(
        CARRY,
        "what a scene apart adds to the real sheets as it closes; by default, progress",
        label="Carry back",
        for_gm=True,
    )
