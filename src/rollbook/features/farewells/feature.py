"""What the referee is told of this feature."""

from rollbook.features.farewells.storage import TABLES, note_deletion
from rollbook.referee.feature import Feature

FEATURE = Feature(tables={3: TABLES}, before_deletion=note_deletion)
