"""The words on Force d20 sheets."""

import re
from collections.abc import Mapping

from rollbook.books.force.house import House
from rollbook.books.force.usual_traits import FORMS, TRAITS
from rollbook.kit import Vocabulary, fold


def _label(written: str) -> str:
    """A label from someone's own sheet, as a reserved key or a stat where it is one."""
    side = re.fullmatch(
        r"(light|dark)[ -]?(?:side)? ?(?:points?|pts|score)?|([ld])sp?", fold(written)
    )
    if side:
        return "light" if side[0].startswith("l") else "dark"
    pool = re.fullmatch(
        r"(?:(?:base|max|maximum|full|total|force) )*(attunement|health|stamina|hp|hit points)"
        r"(?: points| max)?",
        fold(written),
    )
    others = {
        "hp": "health",
        "hit points": "health",
        "defence": "defense",
        "trained attunement": "trained",
    }
    if pool:
        return others.get(pool[1], pool[1])
    return others.get(fold(written)) or House().full_name(written.rstrip("."))


def _read_back(rows: Mapping[str, str]) -> dict[str, dict[str, str]]:
    """The keys that each row of Rollbook's own sheet stands for.

    A sheet starts from the full values. Wounds and what was spent belong to play.
    """
    keys: dict[str, dict[str, str]] = {}
    trained = re.match(r"\d+(?= points? trained)", rows.get("Training", ""))
    for row in ("Health", "Stamina", "Attunement"):
        if pool := re.fullmatch(r"-?\d+/(\d+)(?: \(surplus.*)?|full|0|-\d+", rows.get(row, "")):
            full = int(pool[1] or 0)
            if trained and row == "Attunement":
                full -= int(trained[0])
            keys[row] = {row.lower(): str(full)}
    if "Lost" in rows:  # they lowered the maximum, and the sheet does not say how far
        keys["Attunement"] = {}
    if trained:
        keys["Training"] = {"trained": trained[0]}
    keys["Power costs"] = {}
    keys["Alignment"] = dict(re.findall(r"(light|dark) (\d+)", rows.get("Alignment", "")))
    keys["Tactics"] = _read_tactics(rows.get("Tactics", ""))
    keys["State"] = {"living": "no"} if "not a living being" in rows.get("State", "") else {}
    return keys


def _read_tactics(row: str) -> dict[str, str]:
    tactics = {}
    for part in re.split(r", (?=cost |defense |deals |(?:unarmed|force|auto)\b)", row):
        key, _, value = part.partition(" ")
        if key in ("attack", "defense", "cost", "deals", "auto"):
            tactics[key.removesuffix("s")] = value or "yes"
        elif key in ("unarmed", "force"):
            tactics["arms"] = key
    return tactics


VOCABULARY = Vocabulary(
    traits=TRAITS,
    styles=FORMS,
    kinds="technique, form",
    sections="force, force alignment",
    parts="lightsaber, droid, enemies",
    measures="damage, dc",
    notes="droid, limbs",
    everyday="trained, living, disarmed, attack, defense, arms, cost, deal, auto",
    numbers=r"(?:(?:base|max|force) )*(?:attunement|health|stamina|hp|hit points"
    r"|(?:light|dark)(?: ?side)?)(?: points)?|[ld]sp",
    label=_label,
    read_back=_read_back,
    families="knowledge, lore, craft",
)
