"""The traits that Force d20 sheets usually have, which an import takes without asking.

A word is left out if it often labels something else, as Blaster, Speed, Shield and Medicine do.
"""

FORMS = """shii-cho, shii cho, makashi, soresu, ataru, shien, djem so, djem-so, niman, juyo, vaapad,
    jar'kai, jar kai, sokan, trakata, tràkata, dun möch, dun moch, teras kasi, teräs käsi"""

_POWERS = """telekinesis, telepathy, precognition, psychometry, farsight, farseeing, tutaminis,
    pyrokinesis, cryokinesis, electrokinesis, technometry, mechu-deru, shatterpoint, levitation,
    mind trick, jedi mind trick, mind probe, affect mind, dominate mind, battle meditation,
    battle precognition, battlemind, beast control, beast trick, animal friendship, breath control,
    hibernation trance, healing trance, control pain, detoxify poison, enhance ability,
    enhance senses, danger sense, life sense, sense force, move object, absorb energy,
    drain life, life drain, electric judgment, saber throw, lightsaber throw, sever force,
    use the force, sith alchemy, sith sorcery,
    force absorb, force barrier, force blast, force blinding, force burst, force choke,
    force cloak, force concealment, force crush, force deflection, force drain, force empathy,
    force fear, force grip, force heal, force healing, force horror, force illusion, force jump,
    force leap, force lift, force lightning, force persuade, force persuasion, force pull,
    force push, force rage, force repulse, force scream, force sense, force shield, force shock,
    force sight, force slam, force slow, force speed, force stasis, force stealth, force storm,
    force stun, force throw, force valor, force vision, force wave, force whirlwind, force wound"""

_FIGHTING = """brawl, brawling, dodge, dodging, parry, dueling, duelling, fencing, grappling,
    wrestling, martial arts, hand to hand, hand-to-hand, unarmed combat, melee combat,
    ranged combat, lightsaber combat, blaster deflection, marksmanship, sharpshooting, shooting,
    sniping, gunnery, swordsmanship, throwing, echani"""

_SKILLS = """acrobatics, animal handling, astrogation, athletics, awareness, bargaining, bluff,
    charm, climb, climbing, coercion, computer use, cooking, cryptography, deception, demolitions,
    diplomacy, disguise, driving, droid programming, droid repair, empathy, engineering,
    escape artist, etiquette, first aid, forgery, gambling, gather information, hacking, haggling,
    insight, interrogation, intimidate, intimidation, investigation, leadership, linguistics,
    lockpicking, mechanics, meditation, navigation, negotiation, perception, persuade, persuasion,
    pickpocketing, piloting, programming, riding, scavenging, seduction, sense motive, skulduggery,
    sleight of hand, slicing, sneak, sneaking, starship repair, stealth, streetwise, surgery,
    survival, swim, swimming, tracking, treat injury, use computer, vigilance, xenology"""

TRAITS = ", ".join((_POWERS, _FIGHTING, _SKILLS))
