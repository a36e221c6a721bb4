"""Whose sheet it is. A name is sure only from a label, and a title is offered."""

import re
from collections.abc import Iterator

from msgspec import Struct, field
from msgspec.structs import replace

from rollbook.core.names import LONGEST_NAME, look_of
from rollbook.features.importing.known_labels import Known, Label, says_maximum
from rollbook.features.importing.lines import Pair
from rollbook.features.importing.meanings import once_only, subject_of
from rollbook.features.importing.readings import Candidate, Field, Meaning, about
from rollbook.features.importing.trusted_runs import Heading, Run

_SHEET_OF = re.compile(
    r"(?i)^(?:character |\+)?(?:sheet|stats|application|profile)(?: for| of|:| [-–—]) "
    r"|(?:['’]s| [-–—])? (?:character )?sheet$|['’]s stats$| ?\(#\d+\w*\)$"
)
_SUBTITLE = re.compile(r"\s[-–—|]\s|,| \(")
# Markup, or a sentence.
_NO_NAME = re.compile(r"[:=|{}\[\]/]| (?:is|was|has|are) |[a-z]{3}[.!?]$|(?:\S+ ){7}")
_HIDDEN = Meaning("key", "hidden", "yes")


class Title(Struct, frozen=True):
    """An unknown heading, which may be someone's name."""

    at: int  # among the fields of its part
    heading: Heading
    is_at_top: bool  # whether it is above every known number
    is_lead: bool = False  # whether its numbers are on its own line

    @property
    def name(self) -> str:
        whole = _SHEET_OF.sub("", self.heading.text)
        name = _SUBTITLE.split(whole)[0].strip()
        is_a_name = name[:1].isalpha() and len(name) <= LONGEST_NAME
        return name if is_a_name and not _NO_NAME.search(name) else ""


class Part(Struct):
    """The lines from one `Name:` line to the next. The first also has those above its own."""

    under: str = ""  # the unknown heading that its name stands under
    follows_directly: bool = False  # whether nothing unknown is between it and the last numbers
    is_name_in_doubt: bool = False
    name: Field | None = None
    name_label: str = ""
    fields: list[Field] = []
    titles: list[Title] = []
    subjects: set[tuple[str, str]] = set()  # what its known labels give numbers to
    run: Run = field(default_factory=Run)

    @property
    def has_sure_name(self) -> bool:
        is_read = self.name is not None and self.name.meaning.kind == "name"
        return is_read and not self.is_name_in_doubt

    @property
    def is_under_a_subheading(self) -> bool:
        """Whether the last line is one unknown word below a title, as "Ship" is below "Kira"."""
        if len(self.titles) < 2 or self.titles[-1].at != len(self.fields) - 1:
            return False
        return len(self.titles[-1].heading.text.split()) == 1

    def set_name(self, label: str, fields: list[Field]) -> None:
        self.name = fields[0]
        self.name_label = label
        self.fields += fields

    def start_at_name(self) -> None:
        """The run follows the name, so what stands above that is only offered."""
        self.fields = [each if _may_hide(each.meaning) else each.unsure() for each in self.fields]
        self.run = Run()

    def is_another_name_for(self, label: str) -> bool:
        """As "Full Name" is, at the top of a sheet that has "Name"."""
        if self.name is None or label in (self.name_label, "name") or self.subjects:
            return False
        return "char" in label or not self.run.unknown

    def rename(self, label: str, fields: list[Field]) -> None:
        """Beside "Character", a plain "Name" is the player's. Otherwise the first one stands."""
        if "char" in label and "char" not in self.name_label:
            self.fields = [_other_name(f) if f is self.name else f for f in self.fields]
            self.start_at_name()
            self.set_name(label, fields)
            self.under = ""
            self.is_name_in_doubt = False
        else:
            self.fields += [_other_name(fields[0]), *fields[1:]]

    def count(self, subject: tuple[str, str], label: Label, text: str) -> bool:
        """Note a known label's number, and say whether it is this character's own."""
        if label.is_stat and subject in self.subjects and not says_maximum(text):
            self.run.end()  # The stats have come round again.
        self.subjects.add(subject)
        return self.run.number(is_stat=label.is_stat)

    def add_row(self, fields: list[Field], pair: Pair, known: Known) -> None:
        """Add what follows an unknown label on its line. It is kept as a note under that label."""
        for each in fields:
            if known(pair.label).is_hidden:
                self.fields.append(each)
            else:
                note = Meaning("note", pair.lead, each.text)
                self.fields.append(replace(each.unsure(), meaning=note, joiner=pair.joiner))


def _other_name(named: Field) -> Field:
    if named.meaning.kind != "name":
        return named
    return named.doubted("the sheet has another name", "Other name")


def characters(parts: list[Part], known: Known) -> list[Candidate]:
    """A part is a character of its own if that is sure. Otherwise it is offered as one."""
    first, *others = parts
    if others and _may_be_the_player(first, others[0]):
        first.is_name_in_doubt = True
    sheets = [_as_first(first, known)]
    is_sure = first.has_sure_name
    owner = first
    for part in others:
        is_sure = is_sure and _is_a_peer(part, owner)
        if is_sure:
            owner = part
            sheets.append(once_only(part.fields, known))
        else:
            sheets[-1] += _as_offered(part, known)
    return [Candidate(tuple(fields)) for fields in sheets if fields]


def _may_be_the_player(first: Part, second: Part) -> bool:
    """Whether a name with no numbers comes before one that has them, and is not set above it."""
    is_above = bool(second.under) and not first.under
    return bool(second.subjects) and not first.subjects and not is_above


def _is_a_peer(part: Part, owner: Part) -> bool:
    """Whether one sheet follows another, with the same labels and nothing unknown between."""
    return part.follows_directly and part.has_sure_name and bool(part.subjects & owner.subjects)


def _as_first(part: Part, known: Known) -> list[Field]:
    fields = list(part.fields)
    if part.has_sure_name:
        return once_only(fields, known)
    starts = list(_titles_of_others(part, known))
    for title in _own_titles(part, starts):
        fields[title.at] = replace(fields[title.at], offer=Meaning("name", "", title.name))
    for title in starts:
        offer = Meaning("name", "", title.name)
        fields[title.at] = replace(fields[title.at], offer=offer, starts=True)
    fields = [each.unsure() if each is part.name else each for each in fields]
    return once_only(fields, known)


def _own_titles(part: Part, starts: list[Title]) -> list[Title]:
    """Those that may be the name. A rule outranks bold letters, and those plain ones."""
    titles = [title for title in part.titles if title.is_at_top and title.name]
    if part.name and not part.name.doubt:  # The heading of a Name line is no name.
        titles = [title for title in titles if title.heading.text != part.under]
    taken = {title.at for title in starts}
    titles = [title for title in titles if title.at not in taken]
    leads = [title for title in titles if title.is_lead]
    alike = [title for title in titles if starts and title.heading.is_like(starts[0].heading)]
    ruled = [title for title in titles if title.heading.rule]
    bold = [title for title in titles if title.heading.bold]
    return leads[:1] or alike or ruled or bold or titles


def _titles_of_others(part: Part, known: Known) -> Iterator[Title]:
    """Each title under which a stat comes round again."""
    titles = {title.at: title for title in part.titles if title.name}
    stats = set[tuple[str, str]]()
    above: Title | None = None
    for at, each in enumerate(part.fields):
        is_subtitle = above is not None and above.at == at - 1
        if at in titles and (titles[at].is_lead or not is_subtitle):
            above = titles[at]
        subject = subject_of(each, known)
        if subject is None or not known(subject[1]).is_stat:
            continue
        if subject in stats and above:
            yield above
            stats.clear()
        stats.add(subject)
        above = None


def _as_offered(part: Part, known: Known) -> list[Field]:
    """Until someone says that it is a character, it is notes on the sheet above it."""
    name = part.name or Field("", "")
    meaning = name.meaning if name.meaning.kind == "name" else name.offer
    prefix = about(meaning.value) if meaning else ""
    fields = []
    # With no numbers, it is hardly a character, so the secret may be that of the sheet above.
    if not part.subjects:
        fields += [each for each in part.fields if each.meaning == _HIDDEN]
    for each in once_only(part.fields, known):
        if each is name and meaning:
            note = Meaning("note", part.under or "Other name", meaning.value)
            fields.append(
                replace(each, meaning=note, offer=meaning, starts=True, block=meaning.value)
            )
            continue
        if not _may_hide(each.meaning):
            is_sure = each.meaning.kind not in ("note", "nothing")
            each = replace(each.unsure(), awaits_name=is_sure)
        if each.meaning.kind == "note":
            each = replace(each, meaning=replace(each.meaning, label=prefix + each.meaning.label))
        fields.append(replace(each, block=prefix + each.block if each.block else prefix[:-2]))
    return fields


def _may_hide(meaning: Meaning) -> bool:
    return meaning.kind == "key" and look_of(meaning.label) == "hidden" and meaning.value != "no"
