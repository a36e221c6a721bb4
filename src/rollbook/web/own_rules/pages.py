"""The rules in sentences, for everyone, and the editor's overview."""

from rollbook.books.own.sentences.sections import Section, sections_of
from rollbook.core.report import Block, Heading, Line, Report
from rollbook.web.common.page_requests import Page, PageRequest, page
from rollbook.web.copying.forum_text import copies_of
from rollbook.web.own_rules import file_pages, part_pages
from rollbook.web.own_rules.access import require_editor, rules_to_read
from rollbook.web.own_rules.parts import PARTS
from rollbook.web.own_rules.titles import title_of


@page("/c/{slug:str}/rulebook")
def read(visit: PageRequest) -> Page:
    rules = rules_to_read(visit)
    sections = sections_of(rules)
    title = title_of(visit)
    copies = copies_of(_report(title, sections))
    return visit.show(
        "own_rules/read.html", called=title, file=rules.file, sections=sections, copies=copies
    )


def _report(title: str, sections: list[Section]) -> Report:
    blocks: list[Block] = []
    for section in sections:
        if section.heading:
            blocks.append(Heading(section.heading))
        for sentence in section.sentences:
            blocks += [Line(line) for line in sentence.splitlines()]
    return Report(title, tuple(blocks))


@page("/c/{slug:str}/rulebook/edit")
def overview(visit: PageRequest) -> Page:
    require_editor(visit)
    rules = rules_to_read(visit)
    done = visit.number("done")
    return visit.show(
        "own_rules/overview.html",
        called=title_of(visit),
        sections=sections_of(rules),
        PARTS=PARTS,
        done=visit.session.result(done) if done else None,
    )


ROUTES = [
    read,
    overview,
    part_pages.open_part,
    part_pages.send_part,
    part_pages.odds,
    file_pages.download,
    file_pages.choose_file,
    file_pages.load,
]
