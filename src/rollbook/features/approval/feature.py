"""What the referee is told of this feature."""

from rollbook.features.approval import handlers
from rollbook.features.approval.verbs import Approve, Decline, Requests
from rollbook.referee.feature import Feature

FEATURE = Feature(
    handlers={
        Requests: handlers.list_requests,
        Approve: handlers.approve,
        Decline: handlers.decline,
    },
    holds_back=handlers.hold_back,
)
