"""Gives the referee the verbs `luck` and `verify`."""

from rollbook.features.audit import luck, verify
from rollbook.features.audit.verbs import Luck, Verify
from rollbook.referee.feature import Feature

FEATURE = Feature(handlers={Luck: luck.luck, Verify: verify.verify})
