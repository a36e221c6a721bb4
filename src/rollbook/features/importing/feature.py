"""What the referee is told of this feature."""

from rollbook.features.importing import from_file, saving
from rollbook.features.importing.verbs import Import, ImportSheets
from rollbook.referee.feature import Feature

FEATURE = Feature(handlers={Import: from_file.import_, ImportSheets: saving.import_sheets})
