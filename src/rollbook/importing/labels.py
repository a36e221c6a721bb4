"""The words that sheets are labelled with."""

import re
from functools import lru_cache

from rollbook.core.names import fold


def _set(text: str) -> frozenset[str]:
    return frozenset(label.strip() for label in text.split(","))


GEAR = _set("equipment, inventory, gear, possessions, items, belongings")
STORIES = GEAR | _set(
    """bio, biography, history, background, backstory, back story, personality, appearance,
    description, desc, notes, note, story, quote, sample, relationships, family, goals, likes,
    dislikes, strengths, weaknesses, quirks, other, comments, trivia, timeline"""
)
# As headings, these open a part that may have a name of its own.
OTHERS = _set("player, ooc, master, lightsaber, weapon, weapons, ship, droid, pet, companion")
PARTICULARS = (OTHERS - {"lightsaber"}) | _set(
    """age, height, weight, ht, wt, species, race, gender, sex, pronouns, born, birthday, birthdate,
    dob, year, homeworld, home, planet, birthplace, rank, title, house, guild, sect, faction,
    affiliation, allegiance, class, occupation, profession, concept, level, lvl, xp, exp,
    experience, credits, money, gold, cash, firebirds, played by, username, user, alias, nickname,
    surname, eyes, hair, skin, build, apprentice, alignment, id, no, number, #, dbref, posts,
    posted, page, joined, created, updated, approved, date, status, total, sum, points, siblings,
    children, father, mother, brother, brothers, sister, sisters, spouse, mentor, location,
    timestamp, timezone, time zone, email, phone, discord, version"""
)
LISTS = _set("blessings, curses")
SECTIONS = _set(
    """stat, attribute, trait, skill, technique, form, power, ability scores, force, combat, body,
    mind, spirit, physical, mental, social, general, profile, character sheet, sheet, alignment,
    force alignment, personal, blessings and curses"""
)
_SECTION_ENDS = _set(
    """stats, statistics, attributes, characteristics, abilities, skills, techniques, traits, forms,
    powers, lores, vitals, basics, info, information, details, proficiencies, talents"""
)
# Enough well-known numbers to tell which way a table runs, and where a biography has ended.
STATS = _set(
    """strength, str, dexterity, dex, constitution, con, intelligence, int, wisdom, wis, charisma,
    cha, willpower, will, wil, endurance, wits, perception, presence, resolve, intuition"""
)
FORMS = _set("shii-cho, makashi, soresu, ataru, shien, djem so, niman, juyo, vaapad")
SKILLS = FORMS | _set("charm, dodge, fight, impress, melee, observe, shoot, sneak, vigor")
_POOLS = r"(?:(?:base|max|force) )*(?:attunement|health|stamina|hp|(?:light|dark)(?: ?side)?)"
_NUMBER = re.compile(rf"{_POOLS}(?: points)?|[ld]sp")
_NAME = re.compile(
    r"(?:what is )?(?:your |my )?(?:(?:full|ic) )?"
    r"(?:name(?: of character)?|(?:character|char|pc|npc|hero)(?:'s)?(?:(?: full)? name)?)\??"
)
_RATING = re.compile(r"(?:.* )?(?:value|score|rating|rank|level|bonus)(?: ?#?\d+)?")
_PARTICULAR = re.compile(
    r"(?:age (?:at|in|of|when)|(?:height|weight) (?:in|cm|m|ft|kg|lbs)|years|number of|current)\b.*"
    r"|(?!lore\b)[^:]*\b(?:age|height|weight|birth|name|id|year|years|old|date|count|colou?r|xp"
    r"|total|spent|unspent|remaining|updated|edited)|total (?:points|stats|skills)"
)


@lru_cache(maxsize=1024)
def bare(label: str) -> str:
    """A label as it is compared, without a trailing aside such as "(cm)" or "(up to three)"."""
    label = fold(label).replace("_", " ").replace("&", "and").strip(" :.*")
    label = re.sub(r" ?\([^()]*\)$", "", label)
    return re.sub(r"^(blessing|curse)s?(?: ?#?\d+)?$", r"\1s", label)


def is_name(label: str) -> bool:
    return bool(_NAME.fullmatch(bare(label)))


def is_story(label: str) -> bool:
    return bare(label) in STORIES or bare(label).rpartition(" ")[2] in STORIES


def is_section(label: str) -> bool:
    return bare(label) in SECTIONS or bare(label).rpartition(" ")[2] in _SECTION_ENDS


def is_number(label: str) -> bool:
    """Whether words for its value would be a slip."""
    return bare(label) in STATS or bool(_NUMBER.fullmatch(bare(label)))


def is_trait(label: str) -> bool:
    return is_number(label) or bare(label) in SKILLS


@lru_cache(maxsize=1024)
def is_note(label: str) -> bool:
    """Whether it is no trait even with a number for its value. Some sheets do rate History."""
    kind = bare(label)
    story = kind in STORIES and kind not in ("history", "appearance")
    return story or kind in PARTICULARS or bool(_PARTICULAR.fullmatch(kind))


def is_rating(label: str) -> bool:
    """Whether it heads the numbers beside a column of traits' names."""
    return bool(_RATING.fullmatch(bare(label)))


def is_known(label: str) -> bool:
    kinds = (is_name, is_story, is_section, is_trait, is_note, is_rating)
    return bare(label) in LISTS or any(is_kind(label) for is_kind in kinds)


def trait_name(label: str) -> str:
    """Without what only explains a well-known name: "Strength (STR)", "Form III (Soresu)"."""
    name, aside = [*re.split(r" ?[()]|: ", label), ""][:2]
    if bare(name) in STATS | FORMS:
        return name
    return aside if bare(aside) in FORMS else label
