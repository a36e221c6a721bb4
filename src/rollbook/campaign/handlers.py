"""What each of the general verbs does. A book's own verbs are in its `handlers`."""

from importlib import import_module
from typing import Any

from rollbook.core.book import Book
from rollbook.core.command import Command
from rollbook.language import general, staff, upkeep

# Handlers are named here, so that a command imports only its own. Each is given a `SeatContext` and
# the command, and may return its whole answer. Those in `owner_verbs` get the `Rollbook` instead.
GENERAL: dict[type[Command], str] = {
    general.FreeRoll: "play.free_rolls:roll",
    general.Rule: "play.house_rules:change",
    general.Configure: "access.settings:change",
    general.ImportSheets: "importing.saving:import_sheets",
    general.Undo: "play.corrections:undo",
    general.Amend: "play.corrections:amend",
    general.Invite: "access.seat_verbs:invite",
    general.Reseat: "access.seat_verbs:reseat",
    general.Revoke: "access.seat_verbs:revoke",
    general.ListSeats: "access.seat_verbs:list_seats",
    general.Feed: "queries.notices:feed",
    general.SetScene: "play.scenes:set_scene",
    general.ListScenes: "queries.scenes:list_scenes",
    staff.Rename: "play.naming:rename",
    staff.Retire: "play.retiring:retire",
    staff.Requests: "play.approval:list_requests",
    staff.Approve: "play.approval:approve",
    staff.Decline: "play.approval:decline",
    general.ListTasks: "queries.missions:list_tasks",
    general.Rules: "play.house_rules:show",
    general.Characters: "queries.status:characters",
    general.Status: "queries.status:status",
    general.Help: "queries.status:help_",
    general.Log: "queries.log:list_entries",
    general.Show: "queries.log:show",
    general.Odds: "queries.odds:weigh",
    general.Luck: "queries.luck:luck",
    general.Verify: "queries.verify:verify",
    upkeep.SetNote: "play.upkeep:note",
    upkeep.SetSupply: "play.upkeep:supply",
    upkeep.Spend: "play.upkeep:spend",
    upkeep.Gain: "play.upkeep:gain",
    upkeep.SetCondition: "play.upkeep:condition",
    upkeep.History: "queries.history:history",
    general.New: "owner_verbs:new",
    general.Use: "owner_verbs:use",
    general.Campaigns: "owner_verbs:list_campaigns",
    general.Import: "owner_verbs:import_",
    general.Export: "owner_verbs:export",
    general.Restore: "owner_verbs:restore",
    general.Backup: "owner_verbs:backup",
}


def handler_for(kind: type[Command], book: Book | None = None) -> Any:
    if book and kind in book.handlers:
        return book.handlers[kind]
    module, _, function = GENERAL[kind].partition(":")
    return getattr(import_module(f"{__package__}.{module}"), function)
