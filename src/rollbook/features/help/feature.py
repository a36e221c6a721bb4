"""What the referee is told of this feature."""

from rollbook.core.report import Answer
from rollbook.language import help
from rollbook.language.verbs import Help
from rollbook.referee.context import SeatContext
from rollbook.referee.feature import Feature


def _explain(ctx: SeatContext, command: Help) -> Answer:
    return help.about(command.topic, ctx.catalogue)


FEATURE = Feature(handlers={Help: _explain})
