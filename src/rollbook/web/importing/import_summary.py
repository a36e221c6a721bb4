"""What an import would do to the campaign as it stands, and whether that is what was shown."""

from functools import partial

from rollbook.core.refusal import Refusal
from rollbook.core.report import Fact
from rollbook.core.value_kinds import NAME
from rollbook.features.importing import for_seat
from rollbook.features.importing.for_seat import SheetFile
from rollbook.referee.session import Session
from rollbook.web.importing.import_corrections import Answers, digest_of
from rollbook.web.importing.import_form import Sheet, to_show


class Summary:
    """A file's sheets, checked against the campaign. This reads all of it, so a job makes one."""

    def __init__(self, session: Session, content: bytes, source: str, answers: Answers) -> None:
        self._answers = answers
        file = SheetFile(content, source, partial(to_show, answers))
        self.form, checked = for_seat.check_file(session, file)

        self.namesakes = for_seat.namesakes_of(session, self.form.names)
        # Those who are already here: the campaign's spelling of each name, by the file's.
        self.existing = {name: here for name, here in self.namesakes.items() if here}
        # The rows of their sheets that change, as the referee tells them.
        self.changes: dict[str, list[Fact]] = {name: [] for name in self.existing.values()}
        self.refusal: Refusal | None = None
        if isinstance(checked, Refusal):
            self.refusal = checked
        else:
            for block in checked.blocks:
                if isinstance(block, Fact) and block.about in self.changes:
                    self.changes[block.about].append(block)

    @property
    def digest(self) -> str:
        """It leaves out the ticks and a new character's name, which the page shows as they are."""
        return digest_of(self.form.digest, self.changes)

    def key_at_fault(self, refusal: Refusal | None) -> str:
        """The key of the name or line that a refusal is about, if the page has boxes for it."""
        if refusal is None or refusal is not self.refusal:
            return ""
        for sheet in self.form.sheets:
            if sheet.has_name_box and _name_is_refused(sheet, refusal):
                return sheet.key
        for _, lines in self.form.lines:
            for line in lines:
                is_its_place = refusal.cause.startswith(f"{line.field.place}, ")
                if is_its_place and f"'s {line.meaning.label[:80]}: " in refusal.cause:
                    return line.key
        return ""

    @property
    def nameless(self) -> list[Sheet]:
        return [sheet for sheet in self.form.sheets if not sheet.name]

    @property
    def unconfirmed(self) -> list[Sheet]:
        return [s for s in self.form.sheets if self.overwrites(s) and not self.is_confirmed(s)]

    @property
    def unlisted(self) -> list[str]:
        """The names of those who have no part of the summary to themselves."""
        listed = {sheet.name for sheet in self.form.sheets}
        return [name for name in self.form.names if name and name not in listed]

    def overwrites(self, sheet: Sheet) -> bool:
        """Whether it was given, by hand, the name of someone who is already here."""
        return sheet.is_renamed and sheet.name in self.existing

    def is_confirmed(self, sheet: Sheet) -> bool:
        return self._answers.get(f"{sheet.key}.confirmed") == self.existing[sheet.name]


def _name_is_refused(sheet: Sheet, refusal: Refusal) -> bool:
    try:
        NAME.read(sheet.name)
    except Refusal as own:
        return refusal.cause.endswith(own.cause)
    return False
