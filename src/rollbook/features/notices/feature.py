"""What the referee is told of this feature."""

from rollbook.features.notices import news
from rollbook.features.notices.verbs import Feed
from rollbook.referee.feature import Feature

FEATURE = Feature(handlers={Feed: news.feed})
