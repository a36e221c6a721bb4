"""The verbs that export and restore."""

from rollbook.core.slots import option
from rollbook.language.verbs import CAMPAIGN, OVERWRITE, File, OwnerCommand


class Export(OwnerCommand, frozen=True):
    """Write the whole campaign as .json, or what spectators may see as .html."""

    examples = ("export night.json", "export night.html overwrite=yes")
    file: File
    overwrite: bool = OVERWRITE


class Restore(OwnerCommand, frozen=True):
    """Make a campaign from a .json export, and use it."""

    examples = ("restore night.json", 'restore night.json name="Another night"')
    file: File
    campaign: str | None = option(CAMPAIGN, "a new name for it", key="name")
