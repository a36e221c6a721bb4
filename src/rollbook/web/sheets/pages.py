"""The characters: as cards, in one table, and each with a sheet and its history."""

import re
from functools import partial
from typing import Any

from rollbook.core.names import look_of
from rollbook.core.refusal import Refusal
from rollbook.features.approval.view import latest_replies
from rollbook.features.history.verbs import History
from rollbook.features.retiring.verbs import Retire
from rollbook.features.sheets.model import Overview, OverviewRow
from rollbook.features.sheets.view import SheetView
from rollbook.render.spreadsheet import as_csv
from rollbook.web.common.job_pages import PageCalls, page_with_jobs
from rollbook.web.common.page_requests import Page, PageRequest, page
from rollbook.web.copying.forum_text import copies_of

CAST_PAGE = 60  # characters
HISTORY_PAGE = 50  # entries
NAME = "Name"
LAST_POST = "Last post"


@page("/c/{slug:str}/cast")
def cast(visit: PageRequest) -> Page:
    view = SheetView(visit.session)
    sheets = view.cast()
    number = visit.number("page") or 1
    end = number * CAST_PAGE
    done = visit.number("done")
    return visit.show(
        "sheets/cast.html",
        cast=sheets[end - CAST_PAGE : end],
        retired=view.retired(),
        next_page=number + 1 if len(sheets) > end else None,
        done=visit.session.result(done).report if done else None,
    )


@page("/c/{slug:str}/sheet")
def sheet(visit: PageRequest) -> Page:
    session = visit.session
    done = visit.number("done")
    found = SheetView(session).character(visit.value("name"))
    show = session.verbs["sheet"](name=found.name)
    answer = session.submit(show)
    # A spectator has no view of a hidden sheet, which is copied for its reader's own use.
    if found.hidden:
        fit_to_post = SheetView(session).without_private_notes(show)
    else:
        fit_to_post = session.submit(show, public=True).report
    return visit.show(
        "sheets/sheet.html",
        sheet=found,
        copied_in=SheetView(session).copied_in(found.name),
        report=answer.report,
        stem=re.sub(r" \d+$", "", found.name),
        back=Retire((found.name,), back=True) if answer.result["retired"] else None,
        notes=answer.result.get("notes_by_privacy", {"no": answer.result.get("notes", {})}),
        replies=latest_replies(session, found.name),
        copies=copies_of(fit_to_post),
        done=session.result(done).report if done else None,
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
    rows: list[list[Any]] = [[NAME, f"{LAST_POST} (UTC)", *table.columns]]
    for row in table.rows:
        posted = row.last_post.at.replace(tzinfo=None) if row.last_post else None
        cells = [row.cells.get(column) for column in table.columns]
        rows.append([row.name, posted, *cells])
    return visit.csv("overview.csv", as_csv(rows))


def _sorted(visit: PageRequest) -> Overview:
    """The overview in the order that the address asks for. Rows that tie go by name."""
    table = SheetView(visit.session).overview()
    column = visit.query("sort") or NAME
    if column not in (NAME, LAST_POST, *table.columns):
        raise Refusal("unknown", "The overview has no such column.")
    rows = sorted(table.rows, key=partial(_sort_key, NAME))
    rows.sort(key=partial(_sort_key, column), reverse=bool(visit.query("down")))
    return Overview(table.columns, rows)


def _sort_key(column: str, row: OverviewRow) -> list[Any]:
    if column == NAME:
        return _order(row.name)
    if column == LAST_POST:
        return [row.last_post.number if row.last_post else 0]
    return _order(row.cells.get(column, ""))


def _order(cell: str | float) -> list[Any]:
    """Numbers go by their size, within text too: Guard 2 is before Guard 10."""
    if not isinstance(cell, str):
        return ["", cell]
    # Splitting leaves the runs of digits at the odd places.
    parts = re.split(r"(\d+)", look_of(cell))
    return [int(part) if at % 2 else part for at, part in enumerate(parts)]


ROUTES = [cast, sheet, history, overview, overview_csv]
