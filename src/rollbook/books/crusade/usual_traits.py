"""The traits that Star Crusade sheets usually have, which an import takes without asking.

A word is left out if it often labels something else, as Human, Social, Armor and Spacesuit do.
"""

_SPIRIT = "calm, ego, psi, urge, theurgy, hubris, wyrd"

_NATURAL_SKILLS = "charm, dodge, fight, impress, melee, observe, shoot, sneak, vigor, vigour"

_LEARNED_SKILLS = """academia, acrobatics, acting, alchemy, archery, athletics, beast lore,
    beastcraft, bureaucracy, command, debate, demolitions, disguise, empathy, etiquette, focus,
    gambling, gunnery, inquiry, intrusion, knavery, leadership, lockpicking, military tactics,
    oratory, performance, physick, remedy, ride, search, self control, self-control,
    sleight of hand, stoic body, stoic mind, streetwise, survival, think machine, throwing,
    torture, tracking, warfare, xeno-empathy, xeno empathy,
    tech redemption, craft redemption, mech redemption, volt redemption, high-tech redemption,
    drive, drive aircraft, drive beastcraft, drive landcraft, drive spacecraft, drive watercraft,
    read, read urthish, read latin, read urthtech, speak urthish, speak latin"""

_PSYCHIC_PATHS = "farhand, far hand, psyche, sixth sense, soma, vis craft"

TRAITS = ", ".join((_SPIRIT, _NATURAL_SKILLS, _LEARNED_SKILLS, _PSYCHIC_PATHS))
