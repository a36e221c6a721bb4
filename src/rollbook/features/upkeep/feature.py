"""What the referee is told of this feature."""

from rollbook.features.upkeep import handlers, notes
from rollbook.features.upkeep.verbs import Gain, SetCondition, SetNote, SetSupply, Spend
from rollbook.referee.feature import Feature

FEATURE = Feature(
    handlers={
        SetNote: notes.note,
        SetSupply: handlers.supply,
        Spend: handlers.spend,
        Gain: handlers.gain,
        SetCondition: handlers.condition,
    }
)
