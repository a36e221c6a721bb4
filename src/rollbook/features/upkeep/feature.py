"""What the referee is told of this feature."""

from rollbook.features.upkeep import handlers
from rollbook.features.upkeep.verbs import Gain, SetCondition, SetNote, SetSupply, Spend
from rollbook.referee.feature import Feature

FEATURE = Feature(
    handlers={
        SetNote: handlers.note,
        SetSupply: handlers.supply,
        Spend: handlers.spend,
        Gain: handlers.gain,
        SetCondition: handlers.condition,
    }
)
