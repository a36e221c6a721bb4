"""What the referee is told of this feature."""

from rollbook.features.sheets import handlers
from rollbook.features.sheets.roster import roster
from rollbook.features.sheets.verbs import Characters, Roster
from rollbook.referee.feature import Feature

FEATURE = Feature(handlers={Characters: handlers.characters, Roster: roster})
