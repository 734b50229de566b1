"""Six 60-card decks with sideboards, and two for Commander."""

from typing import NamedTuple


class StarterDeck(NamedTuple):
    id: str
    name: str
    description: str
    colors: str
    cards: tuple[str, ...]
    """One name for each card, commanders apart."""
    commanders: tuple[str, ...] = ()
    sideboard: tuple[str, ...] = ()


def _cards(listed: str) -> tuple[str, ...]:
    entries = (entry.split() for entry in listed.split(";"))
    counted = (words if words[0].isdigit() else ["1", *words] for words in entries)
    return tuple(" ".join(name) for count, *name in counted for _ in range(int(count)))


DECKS = (
    StarterDeck(
        "neheb",
        "Eternal Flame",
        "Burn them before combat, and Neheb pays it all back in mana for a huge Blaze.",
        "R",
        _cards(
            """4 Neheb, the Eternal; 4 Monastery Swiftspear; 4 Thermo-Alchemist; 3 Boggart Brute;
            3 Frontline Devastator; 2 Flametongue Kavu; 2 Shivan Dragon; 3 Lightning Bolt; 2 Lightning Axe; 2 Firebolt;
            2 Arc Lightning; 3 Blaze; 2 Mind Stone; 24 Mountain"""
        ),
        sideboard=_cards(
            """3 Abrade; 2 Slagstorm; 2 Flametongue Kavu; 2 Burst Lightning; 2 Price of Progress; 2 Flame Rift;
            2 Zealous Conscripts"""
        ),
    ),
    StarterDeck(
        "moraug",
        "Fury of Akoum",
        "Every land is a threat, and with Moraug every land is another combat.",
        "RG",
        _cards(
            """4 Moraug, Fury of Akoum; 4 Akoum Hellhound; 4 Plated Geopede; 4 Sakura-Tribe Elder; 2 Rampaging Baloths;
            2 Garruk Wildspeaker; 3 Call of the Herd; 3 Harrow; 3 Rancor; 4 Lightning Bolt; 2 Prey Upon;
            4 Evolving Wilds; 4 Rootbound Crag; 9 Forest; 8 Mountain"""
        ),
        sideboard=_cards(
            """3 Abrade; 3 Giant Spider; 2 Slagstorm; 2 Pelakka Wurm; 2 Flametongue Kavu; 2 Prey Upon;
            1 Crucible of Worlds"""
        ),
    ),
    StarterDeck(
        "arbiter",
        "Higher Law",
        "Hold the ground with soldiers, then let the Arbiter make them choose between spells and attacks.",
        "W",
        _cards(
            """3 Angelic Arbiter; 3 Doomed Traveler; 3 Fencing Ace; 2 Knight of Meadowgrain; 3 Wall of Omens;
            3 Banisher Priest; 3 Serra Angel; 1 Elspeth, Sun's Champion; 3 Raise the Alarm; 2 Swords to Plowshares;
            3 Pacifism; 1 Safe Passage; 2 Glorious Anthem; 2 Bonesplitter; 2 Mind Stone; 24 Plains"""
        ),
        sideboard=_cards(
            """2 Swords to Plowshares; 2 Safe Passage; 2 Knight of Meadowgrain; 2 Loxodon Warhammer; 2 Meteor Golem;
            2 Swiftfoot Boots; 1 Elspeth, Sun's Champion; 1 Wall of Omens; 1 Pacifism"""
        ),
    ),
    StarterDeck(
        "brain",
        "Mind in a Jar",
        "Cast spells for free with Brain in a Jar, cast them again with flashback, and make an army doing it.",
        "UR",
        _cards(
            """3 Brain in a Jar; 4 Young Pyromancer; 2 Stormchaser Mage; 2 Snapcaster Mage; 3 Talrand, Sky Summoner;
            1 Nimble Obstructionist; 2 Mulldrifter; 2 Inferno Titan; 4 Lightning Bolt; 1 Burst Lightning; 4 Firebolt;
            2 Preordain; 2 Think Twice; 1 Izzet Charm; 1 Counterspell; 1 Into the Roil; 2 Arc Lightning;
            4 Sulfur Falls; 3 Shivan Reef; 8 Island; 8 Mountain"""
        ),
        sideboard=_cards(
            """3 Counterspell; 3 Abrade; 2 Slagstorm; 2 Into the Roil; 2 Nimble Obstructionist; 2 Izzet Charm;
            1 Leyline of Anticipation"""
        ),
    ),
    StarterDeck(
        "jailer",
        "Locked Crypts",
        "Zombies swarm and drain, while Yixlid Jailer shuts down every graveyard, yours too.",
        "B",
        _cards(
            """4 Yixlid Jailer; 3 Gravecrawler; 4 Diregraf Ghoul; 3 Carrion Feeder; 3 Blood Artist;
            4 Lord of the Accursed; 3 Vampire Nighthawk; 3 Gray Merchant of Asphodel; 4 Doom Blade; 2 Chainer's Edict;
            2 Duress; 2 Sign in Blood; 23 Swamp"""
        ),
        sideboard=_cards(
            """2 Duress; 2 Chainer's Edict; 2 Sign in Blood; 2 Zombify; 2 Loxodon Warhammer; 2 Meteor Golem;
            1 Vampire Nighthawk; 1 Gray Merchant of Asphodel; 1 Blood Artist"""
        ),
    ),
    StarterDeck(
        "graveyard",
        "Second Harvest",
        "Fill your graveyard to feed Tarmogoyf, then Zombify something enormous.",
        "BG",
        _cards(
            """4 Tarmogoyf; 3 Stitcher's Supplier; 3 Satyr Wayfinder; 3 Llanowar Elves; 3 Putrid Leech; 2 Giant Spider;
            2 Krosan Tusker; 3 Pelakka Wurm; 3 Zombify; 4 Call of the Herd; 2 Chainer's Edict; 4 Doom Blade;
            1 Garruk Wildspeaker; 4 Woodland Cemetery; 3 Jungle Hollow; 9 Forest; 7 Swamp"""
        ),
        sideboard=_cards(
            """4 Duress; 3 Vampire Nighthawk; 2 Chainer's Edict; 2 Giant Spider; 2 Prey Upon; 1 Pelakka Wurm;
            1 Meteor Golem"""
        ),
    ),
)

_STAPLES = """Sol Ring; Arcane Signet; Fire Diamond; Mind Stone; Commander's Sphere; Wayfarer's Bauble;
    Solemn Simulacrum; Rogue's Passage; Forgotten Cave;
    Swiftfoot Boots; Lightning Greaves; Loxodon Warhammer; Meteor Golem; Inferno Titan; Hellkite Charger; Shivan Dragon;
    Siege-Gang Commander; Flametongue Kavu; Lightning Bolt; Abrade; Firebolt; Blasphemous Act; Faithless Looting;
    Thrill of Possibility; Light Up the Stage; Relentless Assault; Seize the Day; Aggravated Assault"""

COMMANDER_DECKS = (
    StarterDeck(
        "neheb-commander",
        "Neheb's Inferno",
        "Scorch the whole table, then spend all that mana on one enormous spell.",
        "R",
        _cards(
            f"""{_STAPLES}; Worn Powerstone; Hedron Archive; Ruby Medallion; Brain in a Jar; Burnished Hart;
            Darksteel Colossus; Guttersnipe; Firebrand Archer; Electrostatic Field; Thermo-Alchemist; Spear Spewer;
            Young Pyromancer; Monastery Swiftspear; Fanatic of Mogis; Leyline Tyrant; Frontline Devastator;
            Tunneling Geopede; Spitfire Lagac; Zealous Conscripts; Moraug, Fury of Akoum; Magma Jet; Burst Lightning;
            Lightning Axe; Arc Lightning; Volcanic Geyser; Fault Line; Price of Progress; Blaze; Earthquake;
            Rolling Thunder; Flame Rift; Sizzle; Slagstorm; Fireshrieker; Fervor; 36 Mountain"""
        ),
        ("Neheb, the Eternal",),
    ),
    StarterDeck(
        "moraug-commander",
        "Moraug's Stampede",
        "Build an army, then drop land after land for combat after combat.",
        "R",
        _cards(
            f"""{_STAPLES}; Armillary Sphere; Crucible of Worlds; Adventuring Gear; Sword of the Animist; Bonesplitter;
            Fireshrieker; Burnished Hart; Walking Atlas; Pilgrim's Eye; Akoum Hellhound; Plated Geopede;
            Tunneling Geopede; Spitfire Lagac; Valakut Predator; Makindi Sliderunner; Skyclave Geopede; Akoum Hellkite;
            Beetleback Chief; Krenko, Tin Street Kingpin; Ogre Battledriver; Zealous Conscripts; Boggart Brute;
            Neheb, the Eternal; Leyline Tyrant; Dragon Fodder; Hordeling Outburst; Trumpet Blast; Magma Jet;
            Arc Lightning; Burst Lightning; Fervor; Retreat to Valakut; Evolving Wilds; Terramorphic Expanse;
            37 Mountain"""
        ),
        ("Moraug, Fury of Akoum",),
    ),
)
