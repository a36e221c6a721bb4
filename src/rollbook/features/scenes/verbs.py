"""The verb that starts or changes a scene."""

from rollbook.core.command import Menu
from rollbook.core.slots import option, word
from rollbook.core.value_kinds import CHARACTERS_OR_NONE, SWITCH, Address
from rollbook.features.scenes_apart.verbs import CARRY
from rollbook.language.verbs import SCENE, Arrangement

ADDRESS = Address("URL")


class SetScene(Arrangement, frozen=True, tag="scene"):
    """Start a scene or change one. Your later lines go there."""

    examples = (
        'scene "The Docks" with=Kira,Tam',
        'scene "The Docks" closed=yes',
        "scene Sparring apart=yes",
        'scene "The Council" private=yes with=Kira',
    )
    menu = Menu("A scene", "Save the scene", ("with", "private", "apart", "thread", "closed"))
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
