"""The one list of features that have verbs, tables or hooks."""

from rollbook.features.applications import feature as applications
from rollbook.features.approval import feature as approval
from rollbook.features.audit import feature as audit
from rollbook.features.away import feature as away
from rollbook.features.backups import feature as backups
from rollbook.features.campaigns import feature as campaigns
from rollbook.features.catching_up import feature as catching_up
from rollbook.features.copying import feature as copying
from rollbook.features.drafts import feature as drafts
from rollbook.features.farewells import feature as farewells
from rollbook.features.free_rolls import feature as free_rolls
from rollbook.features.help import feature as help
from rollbook.features.history import feature as history
from rollbook.features.house_rules import feature as house_rules
from rollbook.features.importing import feature as importing
from rollbook.features.log import feature as log
from rollbook.features.missions import feature as missions
from rollbook.features.notices import feature as notices
from rollbook.features.odds import feature as odds
from rollbook.features.own_rules import feature as own_rules
from rollbook.features.pictures import feature as pictures
from rollbook.features.reading import feature as reading
from rollbook.features.renaming import feature as renaming
from rollbook.features.retiring import feature as retiring
from rollbook.features.scenes import feature as scenes
from rollbook.features.scenes_apart import feature as scenes_apart
from rollbook.features.search import feature as search
from rollbook.features.seats import feature as seats
from rollbook.features.settings import feature as settings
from rollbook.features.sheets import feature as sheets
from rollbook.features.starting import feature as starting
from rollbook.features.transfer import feature as transfer
from rollbook.features.upkeep import feature as upkeep
from rollbook.features.waits import feature as waits
from rollbook.referee import corrections
from rollbook.referee.feature import Features

# Help lists the verbs in this order, and hooks run in it. So drafts come after seats, and
# applications after farewells.
FEATURES = Features(
    starting.FEATURE,
    campaigns.FEATURE,
    sheets.FEATURE,
    waits.FEATURE,
    scenes.FEATURE,
    scenes_apart.FEATURE,
    reading.FEATURE,
    catching_up.FEATURE,
    copying.FEATURE,
    search.FEATURE,
    missions.FEATURE,
    upkeep.FEATURE,
    history.FEATURE,
    free_rolls.FEATURE,
    odds.FEATURE,
    house_rules.FEATURE,
    own_rules.FEATURE,
    corrections.FEATURE,
    log.FEATURE,
    audit.FEATURE,
    settings.FEATURE,
    seats.FEATURE,
    away.FEATURE,
    notices.FEATURE,
    farewells.FEATURE,
    applications.FEATURE,
    importing.FEATURE,
    transfer.FEATURE,
    backups.FEATURE,
    renaming.FEATURE,
    retiring.FEATURE,
    approval.FEATURE,
    help.FEATURE,
    drafts.FEATURE,
    pictures.FEATURE,
)
