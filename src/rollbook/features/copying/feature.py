"""What the referee is told of this feature."""

from rollbook.features.copying.choices import TABLE
from rollbook.referee.feature import Feature

FEATURE = Feature(tables={3: (TABLE,)})
