"""What the referee is told of this feature."""

from rollbook.features.copying import handlers
from rollbook.features.copying.choices import TABLE
from rollbook.features.copying.verbs import ForumReply
from rollbook.referee.feature import Feature

FEATURE = Feature(handlers={ForumReply: handlers.forum_reply}, tables={3: (TABLE,)})
