"""What the referee is told of this feature."""

from rollbook.features.campaigns import handlers
from rollbook.features.campaigns.verbs import Campaigns, Use
from rollbook.referee.feature import Feature

FEATURE = Feature(handlers={Use: handlers.use, Campaigns: handlers.list_campaigns})
