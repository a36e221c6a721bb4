"""What the referee is told of this feature.

The handlers load their modules when they are called, so that other commands start without them.
"""

from rollbook.core.report import Answer
from rollbook.features.copying.choices import TABLE
from rollbook.features.copying.verbs import ForumGuide, ForumReply
from rollbook.referee.context import SeatContext
from rollbook.referee.feature import Feature


def _forum_reply(ctx: SeatContext, command: ForumReply) -> Answer:
    from rollbook.features.copying.handlers import forum_reply

    return forum_reply(ctx, command)


def _forum_guide(ctx: SeatContext, command: ForumGuide) -> Answer:
    from rollbook.features.copying.handlers import forum_guide

    return forum_guide(ctx, command)


FEATURE = Feature(
    handlers={ForumReply: _forum_reply, ForumGuide: _forum_guide}, tables={3: (TABLE,)}
)
