"""What the referee is told of this feature."""

from rollbook.features.applications.storage import TABLES, Applications
from rollbook.referee.feature import Feature
from rollbook.referee.viewpoint import Viewpoint


def _end_links(deleter: Viewpoint) -> None:
    deleter.store.rows(Applications).clear()


FEATURE = Feature(tables={3: TABLES}, before_deletion=_end_links)
