"""The words that sheets are labelled with."""

import re

from rollbook.core.names import fold


def _set(text: str) -> frozenset[str]:
    return frozenset(label.strip() for label in text.split(","))


NAMES = _set("name, character, character name, char name, full name, char, pc, npc, ic name")
STORIES = _set(
    """bio, biography, history, background, backstory, back story, personality, appearance,
    description, desc, notes, note, story, equipment, inventory, gear, possessions, items, quote,
    relationships, family, goals, likes, dislikes, strengths, weaknesses, quirks, other, comments"""
)
PARTICULARS = _set(
    """age, height, weight, species, race, gender, sex, pronouns, born, birthday, birthdate, dob,
    date of birth, birth year, year, homeworld, home, planet, birthplace, rank, title, house, guild,
    sect, faction, affiliation, allegiance, class, occupation, profession, concept, level, lvl, xp,
    exp, experience, credits, money, firebirds, player, player name, played by, username, user,
    alias, nickname, eyes, eye color, eye colour, hair, hair color, hair colour, skin, build,
    master, apprentice, weapon, weapons, ship, alignment, id, no, number, #, dbref, posts,
    post count, joined, created, updated, last updated, date, status, total, points spent,
    total points, points, siblings, children, location, timestamp, email"""
)
LISTS = _set("blessings, blessing, curses, curse")
SECTIONS = _set(
    """stats, stat, statistics, attributes, characteristics, abilities, ability scores, skills,
    techniques, traits, forms, lightsaber forms, saber forms, powers, force powers, force, combat,
    natural skills, learned skills, lores, body, mind, spirit, physical, mental, social, vitals,
    basics, basic info, general, info, information, profile, details, character sheet, sheet,
    proficiencies, talents, force alignment, personal, personal information, blessings and curses"""
)
# Enough well-known numbers to tell which way a table runs, and where a biography has ended.
NUMBERS = _set(
    """strength, str, dexterity, dex, constitution, con, intelligence, int, wisdom, wis, charisma,
    cha, willpower, will, endurance, wits, perception, presence, resolve, intuition, attunement,
    health, stamina, light, dark, light side, dark side, light side points, dark side points"""
)
KNOWN = NAMES | STORIES | PARTICULARS | LISTS | SECTIONS | NUMBERS


def bare(label: str) -> str:
    """A label as it is compared, without a trailing aside such as "(cm)" or "(up to three)"."""
    return re.sub(r"\s*\([^()]*\)$", "", fold(label).replace("_", " ").strip(" :.*"))


def is_note(label: str) -> bool:
    return bare(label) in STORIES or bare(label) in PARTICULARS
