"""Gives the referee the verb for feeds."""

from rollbook.features.notices import news
from rollbook.features.notices.verbs import Feed
from rollbook.referee.feature import Feature

FEATURE = Feature(handlers={Feed: news.feed})
