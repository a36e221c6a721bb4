"""What the referee is told of this feature."""

from rollbook.features.odds import handlers
from rollbook.language.verbs import Odds
from rollbook.referee.feature import Feature

FEATURE = Feature(handlers={Odds: handlers.show_odds})
