"""Sheets written as text: forum posts, wiki pages and MUSH sheets. No step drops a line."""

import re

from msgspec.structs import replace

from rollbook.core.names import tidy
from rollbook.features.importing.grids import straightened, unwrapped
from rollbook.features.importing.known_labels import Known
from rollbook.features.importing.lines import MOST_WORDS, Pair, cells_of, pairs_in
from rollbook.features.importing.markup import LONGEST_ROW, SheetLine
from rollbook.features.importing.meanings import (
    read_entries,
    read_name,
    read_pair,
    read_scrap,
    subject_of,
)
from rollbook.features.importing.naming import Part, Title, characters
from rollbook.features.importing.nesting import with_nesting
from rollbook.features.importing.numbers import is_blank
from rollbook.features.importing.readings import UNREAD, Candidate, Field, Meaning
from rollbook.features.importing.trusted_runs import Heading

_RULE = re.compile(r"#{1,6} |=+ |[-=#*+_.<]{2}")
_ORNAMENT = "-=#*+_.<>|[] \t"


def read_written(lines: list[SheetLine], known: Known) -> list[Candidate]:
    reader = _Reader(known)
    lines = unwrapped(straightened(lines, known), known)
    pairs = [pairs_in(_bare(line)[0], known) for line in lines]
    for line, on_line in zip(with_nesting(lines, pairs, known), pairs, strict=True):
        reader.read(line, on_line)
    return characters(reader.parts, known)


def _bare(line: SheetLine) -> tuple[str, str]:
    """A line without the rule that is drawn around it, and how that rule starts."""
    text = line.text.strip("| \t")
    rule = _RULE.match(text)
    if rule and len(text) <= LONGEST_ROW:
        return text.strip(_ORNAMENT), rule[0]
    return text, ""


def _box_of(line: SheetLine) -> str:
    """What to call the box that a nested line is in, if it is in one."""
    if not (line.nested and line.boxes):
        return ""
    box = line.boxes[-1]
    return tidy(box.title) or box.tag.capitalize()


class _Reader:
    """Goes down the lines. Each `Name:` line after the first opens another part."""

    def __init__(self, known: Known) -> None:
        self._known = known
        self._part = Part()
        self.parts = [self._part]
        self._block = ""  # the last heading
        self._note = ""  # the label of the note that plain text adds to
        self._empty: int | None = None  # the place of an unknown heading with nothing under it yet
        self._list = ""  # the label of the list that plain text adds to
        self._entries = 0  # how many lines that list has had
        self._has_begun = False  # whether any label has been read

    def read(self, line: SheetLine, pairs: list[Pair]) -> None:
        text, rule = _bare(line)
        field = Field(line.place, tidy(text), block=_box_of(line) or self._block)
        heading = Heading(field.text.strip("[]: "), rule, line.bold, line.apart or bool(rule))
        if line.nested:
            self._part.run.interrupt()
        if line.used:
            self._part.fields.append(field)
        elif self._is_known_heading(heading, text):
            self._known_heading(field, heading, text)
        elif self._list and not rule and self._is_an_entry(line, pairs):
            self._entry(field, line, text)
        elif self._is_unknown_heading(line, heading, text, pairs):
            self._unknown_heading(field, heading, text)
        elif self._has_values(pairs):
            self._values(field, line, heading, pairs)
        else:
            self._prose(field)

    def _is_known_heading(self, heading: Heading, text: str) -> bool:
        cells = [self._known(cell) for cell in cells_of(text) if cell]
        if len(cells) > 1 and not re.search(r"[\d:]", text):  # the header of a table
            first, *others = cells
            is_rated = all(cell.is_heading or cell.is_rating for cell in others)
            return is_rated and (first.is_heading or first.is_name)
        label = self._known(heading.text)
        is_a_word = label.is_known and not (label.is_heading or label.is_list or label.is_story)
        if text.endswith(".") or (self._note and is_a_word and not text.endswith(":")):
            return False  # It is part of a note.
        is_rating = re.search(r"[(\[][-+]?\d+[)\]]$", heading.text)
        return label.is_known and not is_rating

    def _known_heading(self, field: Field, heading: Heading, text: str) -> None:
        """It may also be a known label that has been left blank."""
        label = self._known(heading.text)
        opens_a_note = label.is_story or not label.is_known
        is_blank_field = label.is_known and not (label.is_heading or label.is_list)
        self._empty = None
        is_a_chapter = label.is_heading and self._known(self._note).is_story
        self._note = heading.text if opens_a_note or is_a_chapter else ""
        self._list = heading.text if label.is_list else ""
        self._entries = 0
        if not is_blank_field:
            self._return_to_owner()
            self._part.run.known_heading(replace(heading, apart=heading.apart or heading.bold))
        elif label.is_number and not (label.is_stat and text.endswith(":")):
            self._part.run.words(heading.text)  # A power's name, with its details to follow.
        if opens_a_note or not is_blank_field:
            self._block = heading.text
        figures = field.text if re.search(r"\d", field.text) else ""
        self._part.fields.append(replace(field, meaning=Meaning("nothing", heading.text, figures)))

    def _return_to_owner(self) -> None:
        """Under a heading, a name with no numbers is a relative's, and the sheet then goes on."""
        owner = self.parts[0]
        is_mention = self._part is not owner and self._part.under and not self._part.subjects
        if is_mention and owner.has_sure_name and not owner.subjects and not owner.under:
            self._part = owner
            owner.run.end()

    def _is_an_entry(self, line: SheetLine, pairs: list[Pair]) -> bool:
        if self._entries and line.apart:
            return False
        if any(self._known(pair.lead or pair.label).is_known for pair in pairs[:1]):
            return False
        if not line.listed and (line.bold or line.text.endswith((":", "!", "?"))):
            return False
        name = re.split(r"[,;:(|\t]|\s[-–—+\s]", line.text.strip("| \t"))[0]
        is_rated = any(p.is_rated and p.value[0].isdigit() and not p.lead for p in pairs[:1])
        return len(name.split()) <= MOST_WORDS and not is_rated

    def _entry(self, field: Field, line: SheetLine, text: str) -> None:
        """Without a bullet, any line but the first may be a heading of something else."""
        is_sure = self._part.run.is_own and (line.listed or not self._entries)
        self._entries += 1
        for each in read_entries(field, self._list, text, self._known):
            self._part.fields.append(each if is_sure else each.unsure())

    def _is_unknown_heading(
        self, line: SheetLine, heading: Heading, text: str, pairs: list[Pair]
    ) -> bool:
        if len(heading.text.split()) > 2 * MOST_WORDS:
            return False
        first = self._known(pairs[0].label if pairs else "")
        is_under_way = self._part.subjects or self._part.name
        is_header = first.is_name and not pairs[0].is_marked and is_under_way
        if is_header or (text.endswith(":") and len(pairs) == 1 and not first.is_known):
            return True
        if len(pairs) == 1 and not (self._has_begun or re.search(r"\d", text)):
            has_a_subtitle = not first.is_known and re.search(r"\s[-–—]\s", text)
            if has_a_subtitle or (first.is_heading and not first.is_name):
                return True  # as "Kira - Knight" or "Character sheet: Kira" may be
        if heading.rule:
            return not any(self._known(pair.label).is_known for pair in pairs)
        if any(pair.label for pair in pairs):
            return False
        if line.bold:
            return True
        words = re.sub(r"\([^()]*\)", "", heading.text)
        is_short = len(words.split()) <= MOST_WORDS + 1 and not text.startswith("(")
        return is_short and not re.search(r"(?<![\w-])\d|[-–]\d\d?$|[.!?]$", words)

    def _unknown_heading(self, field: Field, heading: Heading, text: str) -> None:
        part = self._part
        part.titles.append(Title(len(part.fields), heading, is_at_top=not part.subjects))
        self._list = ""
        is_set_off = heading.rule or heading.bold or text.endswith(":") or heading.apart
        if self._has_begun:
            part.run.unknown_heading(heading)
            if is_set_off or not self._note or self._empty is None:
                self._block = heading.text
        else:
            part.under = heading.text
            if is_set_off and len(part.titles) > 1:  # The first is the sheet's title.
                part.run.words(heading.text)
        is_within_a_note = self._note and not (heading.rule or heading.bold or text.endswith(":"))
        if is_within_a_note and not (heading.apart and self._empty is not None):
            self._add_to_note(field)
            return
        self._note = heading.text if self._has_begun else ""
        self._empty = len(part.fields) if self._has_begun else None
        if text.endswith(":") and not re.search(r"\d", text):
            meaning = Meaning("nothing", heading.text)
        else:
            meaning = Meaning("note", UNREAD, field.text)
        part.fields.append(replace(field, meaning=meaning))

    def _add_to_note(self, field: Field) -> None:
        fields = self._part.fields
        if self._empty is not None:  # The heading is kept as the note's label.
            fields[self._empty] = replace(
                fields[self._empty], meaning=Meaning("nothing", self._note)
            )
            self._empty = None
        fields.append(replace(field, meaning=Meaning("note", self._note, field.text)))

    def _prose(self, field: Field) -> None:
        self._list = ""
        self._part.run.words(self._note or UNREAD)
        scrap = read_scrap(field, self._known)
        if not self._note:
            self._part.fields.append(scrap)
            return
        first_word = self._known(re.split(r"[^\w-]", field.text.lstrip("( "))[0])
        if re.search(r"\d", field.text) and (first_word.is_number or scrap.others):
            self._part.fields.append(scrap)  # It looks too like a rating to pass in silence.
        else:
            self._add_to_note(field)

    def _has_values(self, pairs: list[Pair]) -> bool:
        """Whether it is more than a sentence that happens to have a number after a comma."""
        if pairs and (pairs[0].label or pairs[0].lead):
            return True
        return any(self._known(pair.label).is_known or pair.is_marked for pair in pairs)

    def _values(self, field: Field, line: SheetLine, heading: Heading, pairs: list[Pair]) -> None:
        self._has_begun = True
        self._list = ""
        self._empty = None
        lead = ""
        for pair in pairs:
            if pair.lead != lead:
                lead = pair.lead
                self._lead(field, replace(heading, text=lead), pairs)
            label = self._known(pair.label)
            own = replace(field, text=pair.text, block=_box_of(line) or self._block_of(pair))
            if label.is_name and pair.is_clear and not is_blank(pair.value):
                self._name(own, pair, is_nested=line.nested)
            elif not pair.label and self._known(pair.text).is_number and not pair.lead:
                self._part.fields.append(own)  # a known label that has been left blank
            else:
                is_clear = pair.is_clear and not (line.unsure or line.nested)
                self._pair(own, replace(pair, is_clear=is_clear), heading)

    def _is_known_lead(self, lead: str) -> bool:
        label = self._known(lead)
        return label.is_heading or label.is_slot

    def _block_of(self, pair: Pair) -> str:
        if pair.lead:
            return pair.lead
        run = self._part.run
        if run.aside and run.aside != UNREAD:
            return run.aside
        return self._block

    def _lead(self, field: Field, heading: Heading, pairs: list[Pair]) -> None:
        """The label of a list on one line, such as "Skills:" or "Sword:"."""
        part = self._part
        if self._is_known_lead(heading.text):
            self._return_to_owner()
            part = self._part
            part.run.known_heading(heading)
            return
        stats = [pair for pair in pairs if self._known(pair.label).is_stat]
        if len(stats) > 1:  # It may be a line for each character.
            title = Title(len(part.fields), heading, is_at_top=not part.subjects, is_lead=True)
            part.titles.append(title)
            part.fields.append(replace(field, text=heading.text, block=heading.text))
        part.run.words(heading.text)

    def _name(self, field: Field, pair: Pair, *, is_nested: bool) -> None:
        fields = read_name(field, pair.value)
        part = self._part
        label = self._known(pair.label).bare
        self._note = ""
        if part.is_another_name_for(label) and not is_nested:
            part.rename(label, fields)
            return
        follows_a_sheet = part.subjects and part.titles and part.titles[0].is_at_top
        if part.name or follows_a_sheet:
            under = part.run.unknown.text if part.run.unknown else ""
            self._part = Part(under=under, follows_directly=part.run.is_own)
            self.parts.append(self._part)
        elif part.run.unknown:
            part.under = part.run.unknown.text
            part.is_name_in_doubt = True
        elif part.is_under_a_subheading:
            part.is_name_in_doubt = True
            part.run.unknown_heading(part.titles[-1].heading)
        else:
            part.start_at_name()
        self._part.is_name_in_doubt |= is_nested
        self._block = ""
        self._part.set_name(label, fields)

    def _pair(self, field: Field, pair: Pair, heading: Heading) -> None:
        label = self._known(pair.label)
        run = self._part.run
        is_in_a_row = bool(pair.lead) and not self._is_known_lead(pair.lead)
        fields = read_pair(field, pair, self._known)
        subject = subject_of(fields[0], self._known)
        if is_in_a_row:
            self._part.add_row(fields, pair, self._known)
            self._note = ""
            return
        if label.is_list:
            run.known_heading(replace(heading, text=pair.label))
            is_own = run.is_own
        elif subject and label.target:
            is_own = self._part.count(subject, label, field.text)
            is_own |= label.target.kind == "supply" and self._known(self._block).is_gear
        else:
            is_own = label.is_hidden or run.is_own
            is_words = not (subject or pair.is_rated or is_blank(pair.value))
            run.words(pair.label if is_words and not label.is_known else "")
            is_expected = label.is_known or label.is_hidden or label.is_supply
            if not (is_expected or is_blank(pair.value if pair.label else pair.text)):
                run.interrupt()
        self._part.fields += [each if is_own else each.unsure() for each in fields]
        is_a_note = fields[0].meaning.kind == "note" and not subject
        may_go_on = is_a_note and pair.label and (label.is_story or not label.is_known)
        self._note = pair.label if may_go_on or (label.is_story and not subject) else ""
