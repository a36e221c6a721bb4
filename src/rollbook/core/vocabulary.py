"""The words that character sheets are labelled with: a book's own, and those of any game."""

import re
from collections.abc import Callable, Mapping
from functools import cache

from msgspec import Struct

ReadBack = Callable[[Mapping[str, str]], Mapping[str, Mapping[str, str]]]


class Vocabulary(Struct, frozen=True, kw_only=True):
    """Each text is a list with commas, in lower case. Stats and the keys of `add` need no entry."""

    traits: str = ""  # well-known skills and the like
    styles: str = ""  # traits that are also named in an aside, as in "School II (Crane)"
    families: str = ""  # words that come before a colon in a trait's name, as in "Craft: Wood"
    kinds: str = ""  # what the book calls a trait, in the singular
    sections: str = ""  # headings above traits
    parts: str = ""  # headings of things that have a name of their own
    notes: str = ""  # labels that are no trait even with a number
    measures: str = ""  # labels that describe a weapon or a power, and so are in doubt
    everyday: str = ""  # stats and keys that are too common in prose to count as well known
    numbers: str = ""  # not a list but a regex, for other spellings of the keys that take a number
    label: Callable[[str], str] = str  # a label as written, in the book's own words
    read_back: ReadBack = lambda rows: {}
    """Given the rows that `sheet` shows, the keys of `add` that each stands for, by its label.

    Lists of traits, and rows that are simply a key or a number, need no entry. Any other row
    without one tells how play stands, and an import leaves it out.
    """


@cache
def word_set(text: str) -> frozenset[str]:
    return frozenset(label.strip() for label in text.split(",") if label.strip())


GEAR = word_set(
    "equipment, inventory, gear, possessions, items, belongings, holdings, assets, loadout"
)
LIVES = word_set("bio, biography, history, background, backstory, back story, story, timeline")
# As headings, these open a part that may have a name of its own.
KIN = word_set("family, relationships, relatives, relations, allies, contacts, rivals, friends")
AROUND = KIN | GEAR
OTHERS = word_set(
    """player, ooc, master, weapon, weapons, armor, armour, ship, starship, vehicle, pet, pets,
    companion, companions, mount, familiar, sidekick, retainer, retainers, followers, parents,
    father, mother, brother, sister, siblings, spouse, children, mentor, apprentice, retinue,
    entourage, bodyguard, henchmen, minions, servants, ships, starships, vehicles, mounts"""
)
# The numbers under these are not the character's yet.
WISHES = word_set("goals, wishlist, wish list, plans, planned, next level, to learn, to buy")
STORIES = (
    GEAR
    | WISHES
    | LIVES
    | KIN
    | word_set(
        """personality, appearance, description, desc, notes, note, quote, sample, likes,
    dislikes, strengths, weaknesses, quirks, other, comments, trivia"""
    )
)
UNRATED = STORIES - word_set("history, appearance, contacts, allies")  # some games rate those
PARTICULARS = (OTHERS - {"armor", "armour"}) | word_set(
    """age, height, weight, ht, wt, species, race, gender, sex, pronouns, born, birthday, birthdate,
    dob, year, homeworld, home, planet, birthplace, rank, title, house, guild, faction,
    affiliation, allegiance, class, occupation, profession, concept, level, lvl, xp, exp,
    experience, credits, money, gold, cash, played by, username, user, alias, nickname,
    surname, eyes, hair, skin, build, alignment, id, no, number, #, dbref, posts, posted, page,
    joined, created, updated, approved, date, status, total, sum, points, brothers, sisters,
    location, timestamp, timezone, time zone, email, phone, discord, version, chapter, episode,
    part, messages, reputation points, reaction score, threads, views, replies, died, idle,
    mass, votes, upvote, upvotes, pay, wage, salary, income, bounty, debt, kills, deaths,
    wins, losses, seed, connects, logins, changelog"""
)
SECTIONS = word_set(
    """stat, attribute, trait, skill, power, ability scores, combat, body, mind, spirit, physical,
    mental, social, general, profile, character sheet, sheet, alignment, personal, primary,
    secondary"""
)
TRAIT_LISTS = word_set(
    """stats, statistics, attributes, characteristics, abilities, skills, traits, powers, lores,
    vitals, proficiencies, talents, senses, saves, arts, disciplines, specialties, specialities"""
)
SLOTS = word_set("trait, stat, attribute, skill, power")
PREFACES = word_set("basics, info, information, details")
# Enough well-known numbers to tell which way a table runs, and where a biography has ended.
STATS = word_set(
    """strength, str, dexterity, dex, constitution, con, intelligence, int, wisdom, wis, charisma,
    cha, willpower, will, wil, endurance, perception"""
)
# A title with one of these words is about the post, and is nobody's name.
NOT_IN_A_TITLE = word_set(
    """character, characters, sheet, sheets, application, applications, app, approved, accepted,
    pending, denied, wip, template, profile, welcome, hello, hi, thanks, re, rp, rpg, mush, mux,
    party, roster, cast, npc, npcs, pc, pcs, campaign, forum, wiki, contents, edit, spoiler, code,
    new, my, form, mode, base, current, bonus, bonuses, modifiers, overview, summary, introduction,
    basic, data, dossier, record, file, infobox, member, moderator, admin, offline, online, when,
    while, with, after, before, if, in, advancement, log, progress, signature, example,
    phase, stage, tier"""
)
# With a number, these more often describe a weapon, a power or the page than rate a character.
MEASURES = word_set(
    """range, duration, dmg, cost, costs, price, ammo, shots, uses, charges, qty, length,
    size, width, minimum, maximum, min, max, cur, current, base, temp, mod, modifier, bonus, misc,
    value, score, rating, ranks, tier, round, turn, session, mission, played, connected, mail,
    modified, effective, wounded, now, quantity, crew, cargo, hull, fee"""
)
PARTICLES = word_set("of, the, de, del, der, den, di, da, du, la, le, van, von, al, el, ibn, bin")
HIT_POINTS = r"(?:(?:base|max) )*hp(?: points)?"
PARTICULARS_OF = re.compile(r" (?:info|information|details|stats)$")
GIVEN_NAMES = word_set("first name, given name")
SURNAMES = word_set("last name, surname, family name")
NAME_LABEL = re.compile(
    r"(?:what is )?(?:your |my )?(?:(?:full|ic) )?"
    r"(?:name(?: of character)?|(?:character|char|pc|npc|hero)(?:'s)?(?:(?: full)? name)?)\??"
)
# In a roster's column of names, these are no character.
NOBODY = re.compile(
    r"(?:(?:party|group|grand) )?(?:(?:sub-?)?totals?|sum|averages?|avg|mean|median|example)"
    r"|(?:party|group) (?:best|worst|highest|lowest)|(?:max|min)(?:imum| allowed| value)"
    r"|(?:gm )?(?:note|remark|comment)s?|description|explanation|source|cost|formula"
    r"|template|points \w+|(?:gm|notes?|key): .*|#.*|vacant|\W*"
)
RATING_LABEL = re.compile(r"(?:.* )?(?:value|score|rating|rank|level|bonus)(?: ?#?\d+)?")
PARTICULAR_LABEL = re.compile(
    r"(?:age (?:at|in|of|when)|(?:height|weight) (?:in|cm|m|ft|kg|lbs)|years|number of|current)\b.*"
    r"|(?!lore\b)[^:]*\b(?:age|height|weight|birth|name|id|year|years|old|date|count|colou?r|xp"
    r"|total|spent|unspent|remaining|left|available|earned|received|updated|edited|revision)"
    r"|.* (?:this|per|a) (?:week|month)|(?:image|img|box) ?(?:width|height|size)"
    r"|total (?:points|stats|skills)|(?:skill|stat|attribute|experience|character|build) points"
)
