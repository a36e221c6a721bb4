"""The characters: as cards, in one table, and each with a sheet and its history."""

import re
from collections.abc import Callable
from typing import Any

from rollbook.core.names import look_of
from rollbook.core.refusal import Refusal
from rollbook.features.history.verbs import History
from rollbook.features.retiring.verbs import Retire
from rollbook.features.sheets.model import Overview, OverviewRow
from rollbook.features.sheets.view import SheetView
from rollbook.render.spreadsheet import as_csv
from rollbook.web.common.job_pages import PageCalls, page_with_jobs
from rollbook.web.common.page_requests import Page, PageRequest, page
from rollbook.web.copying.forum_text import copies_of

CAST_PAGE, HISTORY_PAGE = 60, 50
NAME, LAST_POST = "Name", "Last post"


@page("/c/{slug:str}/cast")
def cast(visit: PageRequest) -> Page:
    sheets, number = SheetView(visit.session).cast(), visit.number("page") or 1
    shown = sheets[(number - 1) * CAST_PAGE : number * CAST_PAGE]
    return visit.show(
        "sheets/cast.html",
        cast=shown,
        retired=SheetView(visit.session).retired(),
        next_page=len(sheets) > number * CAST_PAGE and number + 1,
    )


@page("/c/{slug:str}/sheet")
def sheet(visit: PageRequest) -> Page:
    session, done = visit.session, visit.number("done")
    found = SheetView(session).character(visit.value("name"))
    answer = session.submit(show := session.verbs["sheet"](name=found.name))
    # A spectator has no view of a hidden sheet, which is copied for its reader's own use.
    fit_to_post = answer if found.hidden else session.submit(show, public=True)
    return visit.show(
        "sheets/sheet.html",
        sheet=found,
        report=answer.report,
        stem=re.sub(r" \d+$", "", found.name),
        back=answer.result["retired"] and Retire((found.name,), back=True),
        notes=answer.result.get("notes", {}),
        copies=copies_of(fit_to_post.report),
        done=done and session.result(done).report,
    )


@page_with_jobs("/c/{slug:str}/history")
async def history(calls: PageCalls) -> Page:
    typed = calls.value("name")
    name = await calls.read(lambda visit: SheetView(visit.session).character(typed).name)
    answer = await calls.ask(History(name, HISTORY_PAGE, calls.number("before")))
    return await calls.read(
        lambda visit: visit.show("sheets/history.html", name=name, **answer.result)
    )


@page("/c/{slug:str}/overview")
def overview(visit: PageRequest) -> Page:
    table = _sorted(visit)
    return visit.show(
        "sheets/overview.html",
        table=table,
        headings=[NAME, LAST_POST, *table.columns],
        sort=visit.query("sort") or NAME,
        down=bool(visit.query("down")),
    )


@page("/c/{slug:str}/overview.csv")
def overview_csv(visit: PageRequest) -> Page:
    table = _sorted(visit)
    rows = (
        [
            row.name,
            row.last_post and row.last_post.at.replace(tzinfo=None),
            *map(row.cells.get, table.columns),
        ]
        for row in table.rows
    )
    return visit.csv("overview.csv", as_csv([[NAME, f"{LAST_POST} (UTC)", *table.columns], *rows]))


def _sorted(visit: PageRequest) -> Overview:
    table, by = SheetView(visit.session).overview(), visit.query("sort") or NAME
    keys: dict[str, Callable[[OverviewRow], Any]] = {
        NAME: lambda row: _order(row.name),
        LAST_POST: lambda row: row.last_post.number if row.last_post else 0,
    }
    if by not in (*keys, *table.columns):
        raise Refusal("unknown", "The overview has no such column.")
    rows = sorted(table.rows, key=keys[NAME])
    rows.sort(
        key=keys.get(by, lambda row: _order(row.cells.get(by, ""))),
        reverse=bool(visit.query("down")),
    )
    return Overview(table.columns, rows)


def _order(cell: str | float) -> list[Any]:
    """Numbers go by their size, within text too: Guard 2 is before Guard 10."""
    if not isinstance(cell, str):
        return ["", cell]
    parts = re.split(r"(\d+)", look_of(cell))
    return [int(part) if at % 2 else part for at, part in enumerate(parts)]


ROUTES = [cast, sheet, history, overview, overview_csv]
