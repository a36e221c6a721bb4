"""What the referee is told of this feature.

The handlers load their modules when they are called, so that other commands start without them.
"""

from rollbook.core.report import Answer
from rollbook.features.campaigns.owner import FileOwner
from rollbook.features.importing.verbs import Import, ImportSheets
from rollbook.referee.feature import Feature
from rollbook.referee.judging import JudgingContext


def _import(owner: FileOwner, command: Import, public: bool) -> Answer:
    from rollbook.features.importing.from_file import import_

    return import_(owner, command, public)


def _import_sheets(ctx: JudgingContext, command: ImportSheets) -> None:
    from rollbook.features.importing.saving import import_sheets

    import_sheets(ctx, command)


FEATURE = Feature(handlers={Import: _import, ImportSheets: _import_sheets})
