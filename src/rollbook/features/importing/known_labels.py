"""The labels that an import knows: a few that any game has, the book's, and this campaign's."""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from rollbook.core.book import Book
from rollbook.core.names import LONGEST_NAME, fold, look_of, tidy
from rollbook.core.records import Character
from rollbook.core.traits import stats_named
from rollbook.core.value_kinds import ListOf, Number
from rollbook.features.importing.readings import Meaning
from rollbook.features.importing.word_lists import word_set

_NAME = re.compile(
    r"(?:what is )?(?:your |my )?(?:(?:full|ic) )?(?:name(?: of character| ?(?:/|and) ?titles?)?"
    r"|(?:character|char|pc|npc|hero)(?:'s)?(?:(?: full)? name)?)"
)
GIVEN_NAMES = word_set("first name, given name")
SURNAMES = word_set("last name, surname, family name")
# These describe the character, so their numbers are not offered as traits.
_PARTICULARS = SURNAMES | word_set(
    """age, apparent age, height, weight, species, race, gender, sex, pronouns, born, birthday,
    year of birth, date of birth, homeworld, birthplace, rank, title, house, guild, faction,
    affiliation, class, occupation, profession, concept, alias, aliases, nickname, eyes, hair,
    eye color, eye colour, hair color, hair colour, skin, build, player, played by, username,
    callsign, call sign, codename, nationality, ethnicity, religion, sexuality, orientation,
    marital status, home planet, hometown, place of birth, face claim, faceclaim,
    play-by, voice, complexion, skin color, skin colour, role, archetype, allegiance"""
)
_STORIES = word_set(
    "bio, biography, history, background, backstory, personality, appearance, description"
)
_SUPPLIES = word_set("credits, money, cash, gold, coins, ammo, ammunition, rations")
_GEAR = word_set("equipment, inventory, gear, possessions, items, supplies")
_KINDS = word_set("trait, stat, attribute, skill, power")
# A heading is known only if all of its words are, so "Combat Skills" is and "Pet Skills" is not.
_HEADING_WORDS = word_set(
    """statistics, characteristics, ability, abilities, scores, proficiencies, talents, vitals,
    pools, points, resources, alignment, combat, body, mind, spirit, physical, mental, social,
    general, basic, basics, base, core, main, primary, secondary, derived, natural, learned, known,
    personal, character, ic, sheet, profile, information, info, details, and"""
)
_RATING = re.compile(r"(?:.* )?(?:value|score|rating|ranks?|level|bonus)(?: ?#?\d+)?")
_MAXIMUM = re.compile(r"(?i)(?<![a-z])(?:max|maximum|full)(?![a-z])")


class Label(Struct, frozen=True, kw_only=True):
    """What is known of a label. It may be several of these things at once, or none."""

    bare: str = ""  # folded, and without an aside such as "(cm)"
    target: Meaning | None = None  # the trait, key or supply that the whole label names
    is_number: bool = False  # whether that takes a number
    is_stat: bool = False
    is_list: bool = False
    is_everyday: bool = False  # whether it often means something else
    is_measure: bool = False  # whether its number is likelier a weapon's or a power's
    is_name: bool = False
    is_note: bool = False
    is_story: bool = False  # a note that is prose
    is_heading: bool = False  # above a character's own numbers
    is_family: bool = False  # as "Lore" is in "Lore: Stars 2"
    is_slot: bool = False  # as "Skill 2" is, whose value is a trait's name
    is_supply: bool = False  # whether it is likelier a supply than a trait

    @property
    def is_known(self) -> bool:
        return bool(self.target) or self.is_name or self.is_note or self.is_heading

    @property
    def heads_names(self) -> bool:
        return self.is_name or self.bare in GIVEN_NAMES

    @property
    def is_hidden(self) -> bool:
        return self.bare == "hidden"

    @property
    def is_rating(self) -> bool:
        """Whether it heads a column that rates what the column before it names."""
        return bool(_RATING.fullmatch(self.bare))

    @property
    def is_gear(self) -> bool:
        return self.bare in _GEAR


def says_maximum(label: str) -> bool:
    return bool(_MAXIMUM.search(label))


class Known:
    """Called with a label, it says what that is. `sheets` are those that the sender may see."""

    def __init__(
        self, book: Book, sheets: Iterable[Character] = (), blocks: Iterable[str] = ()
    ) -> None:
        self.book = book
        self.keys = book.sheet_keys
        own = book.vocabulary
        traits = {*word_set(own.traits), *word_set(own.styles)}
        supplies = set[str]()
        for sheet in sheets:
            traits.update(sheet.traits)
            supplies.update(sheet.supplies)
        self._traits = set(map(look_of, traits))
        self._supplies = set(map(look_of, supplies))
        self._numbers = {fold(name.replace("_", " ")): name for name in book.sheet.numbers}
        self.blocks = set(blocks)  # the shapes of those that someone took whole
        self._notes = (_PARTICULARS | _STORIES | word_set(own.notes)) - word_set(own.parts)
        self._kinds = _KINDS | word_set(own.kinds)
        self._heading_words = {
            *_HEADING_WORDS,
            *self._kinds,
            *(f"{kind}s" for kind in self._kinds),
            *own.sections.replace(",", " ").split(),
        }
        self._label = lru_cache(maxsize=4096)(self._look_up)

    def __call__(self, written: str) -> Label:
        return self._label(written) if len(written) <= 2 * LONGEST_NAME else Label()

    def _look_up(self, written: str) -> Label:
        own = self.book.vocabulary
        written = re.sub(r"(?<=\w)\?$", "", tidy(written).strip(" :.*"))
        whole = fold(written.replace("_", " ").replace("&", "and"))
        bare = re.sub(r" ?\([^()]*\)$", "", whole)
        stem = re.sub(r" ?#?(?<!\d)\d\d?$| [ivx]+$", "", bare)  # "Flaw 2" is one of the flaws
        lists = [key for key in (stem, f"{stem}s") if isinstance(self.keys.get(key), ListOf)]
        if lists:
            return Label(bare=bare, target=Meaning("key", lists[0]), is_list=True)
        target = self._target(written) or self._explained(written)
        is_key = target is not None and target.kind == "key"
        words = re.findall(r"[^\s/]+", bare)
        return Label(
            bare=bare,
            target=target,
            is_number=target is not None
            and (not is_key or isinstance(self.keys[target.label], Number)),
            is_stat=target is not None and not is_key and self._is_stat(target.label),
            is_everyday=bare in word_set(own.everyday),
            is_measure=bare in word_set(own.measures),
            is_name=bool(_NAME.fullmatch(bare)),
            is_note=bare in self._notes,
            is_story=bare in _STORIES,
            is_heading=bool(words) and self._heading_words.issuperset(words),
            is_family=bare in word_set(own.families),
            is_slot=stem.removesuffix(" name") in self._kinds,
            is_supply=bare in _SUPPLIES or bare in word_set(own.supplies),
        )

    def _target(self, written: str) -> Meaning | None:
        own = self.book.vocabulary
        spaced = written.replace("_", " ")
        key = fold(own.label(spaced))
        if key in self.keys:
            return Meaning("key", key)
        if key in self._numbers:
            return Meaning("trait", self._numbers[key])
        name = own.label(written)
        is_spelt_otherwise = bool(own.numbers and re.fullmatch(own.numbers, fold(spaced)))
        if self._is_stat(name):
            return Meaning("trait", stats_named(name, self.book.sheet.stats)[0])
        if look_of(name) in self._traits or is_spelt_otherwise:
            return Meaning("trait", name)
        if look_of(written) in self._supplies:
            return Meaning("supply", written)
        return None

    def _explained(self, written: str) -> Meaning | None:
        """A known name with an aside that only repeats it: "Strength (STR)", "Climb (Skill 2)"."""
        parts = re.fullmatch(r"([^()]+?) ?\(([^()]+)\)", written)
        if parts is None:
            return None
        outside = self._target(parts[1])
        inside = self._target(parts[2])
        if outside and (outside == inside or self(parts[2]).is_slot):
            return outside
        if outside and outside.kind == "key" and _MAXIMUM.fullmatch(parts[2]):
            return outside
        return inside if self(parts[1]).is_slot else None

    def _is_stat(self, name: str) -> bool:
        return len(stats_named(name, self.book.sheet.stats)) == 1
