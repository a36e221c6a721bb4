"""The chances of Force d20's rolls and fights."""

from collections.abc import Mapping

from rollbook.books.force import commands
from rollbook.books.force.odds import fights, rolls, strikes
from rollbook.kit import Command, Handler

ODDS: Mapping[type[Command], Handler] = {
    commands.Check: rolls.check,
    commands.Meditate: rolls.meditate,
    commands.Tempt: rolls.tempt,
    commands.PassPost: rolls.chest_save,
    commands.Power: rolls.chest_save,
    commands.Train: rolls.chest_save,
    commands.Declare: strikes.declare,
    commands.Advance: strikes.advance,
    commands.StartFight: fights.fight,
}
