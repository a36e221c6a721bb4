"""What the referee is told of this feature.

The handlers load their modules when they are called, so that other commands start without them.
"""

from rollbook.core.report import Answer
from rollbook.features.campaigns.owner import FileOwner
from rollbook.features.catching_up.storage import TABLES
from rollbook.features.catching_up.verbs import CatchUp, DiceLine
from rollbook.referee.context import SeatContext
from rollbook.referee.feature import Feature


def _catch_up(owner: FileOwner, command: CatchUp, public: bool) -> Answer:
    from rollbook.features.catching_up.handlers import catch_up

    return catch_up(owner, command, public)


def _dice_line(ctx: SeatContext, command: DiceLine) -> None:
    from rollbook.features.catching_up.handlers import dice_line

    dice_line(ctx, command)


FEATURE = Feature(handlers={CatchUp: _catch_up, DiceLine: _dice_line}, tables={3: TABLES})
