"""The verb that makes a backup."""

from rollbook.language.verbs import OVERWRITE, File, OwnerCommand


class Backup(OwnerCommand, frozen=True):
    """Copy the file with all its campaigns. This is safe while others are playing."""

    examples = ("backup rollbook-copy.db",)
    file: File
    overwrite: bool = OVERWRITE
