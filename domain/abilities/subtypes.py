"""Which subtypes there are, and which card type each belongs to (CR 205.3)."""

from domain.events.terms import CardType

BASIC_LAND_TYPES = {"Plains": "W", "Island": "U", "Swamp": "B", "Mountain": "R", "Forest": "G"}

_WORDS = {
    CardType.ARTIFACT: """
        Attraction Blood Bobblehead Book Clue Contraption Equipment Food Fortification Gold Incubator Junk Lander
        Map Mutagen Powerstone Spacecraft Stone Treasure Vehicle""",
    CardType.ENCHANTMENT: "Aura Background Cartouche Case Class Curse Plan Role Room Rune Saga Shard Shrine",
    CardType.LAND: """
        Cave Desert Forest Gate Island Lair Locus Mine Mountain Plains Planet Power-Plant Sphere Swamp Tower Town
        Urza's""",
    CardType.INSTANT: "Adventure Arcane Lesson Omen Trap",
    CardType.BATTLE: "Siege",
    CardType.PLANESWALKER: """
        Ajani Angrath Ashiok Basri Bolas Chandra Domri Dovin Elspeth Garruk Gideon Huatli Jace Karn Kaya Liliana
        Lukka Nissa Oko Ral Rowan Sarkhan Sorin Tamiyo Teferi Tezzeret Tyvar Ugin Vivien Vraska Yanggu Yanling""",
    CardType.CREATURE: """
        Advisor Aetherborn Alien Ally Angel Antelope Ape Archer Archon Armadillo Army Artificer Assassin
        Assembly-Worker Astartes Atog Aurochs Avatar Azra Badger Balloon Barbarian Bard Basilisk Bat Bear Beast
        Beaver Beeble Beholder Berserker Bird Bison Blinkmoth Boar Bringer Brushwagg Camarid Camel Capybara Caribou
        Carrier Cat Centaur Child Chimera Citizen Cleric Clown Cockatrice Construct Coward Coyote Crab Crocodile
        C'tan Custodes Cyberman Cyclops Dalek Dauthi Demigod Demon Deserter Detective Devil Dinosaur Djinn Doctor
        Dog Dragon Drake Dreadnought Drix Drone Druid Dryad Dwarf Echidna Efreet Egg Elder Eldrazi Elemental
        Elephant Elf Elk Employee Eye Faerie Ferret Fish Flagbearer Fox Fractal Frog Fungus Gamer Gargoyle Germ
        Giant Giraffe Gith Glimmer Gnoll Gnome Goat Goblin God Golem Gorgon Graveborn Gremlin Griffin Guest Hag
        Halfling Hamster Harpy Hedgehog Hellion Hero Hippo Hippogriff Homarid Homunculus Horror Horse Human Hydra
        Hyena Illusion Imp Incarnation Inkling Inquisitor Insect Jackal Jellyfish Juggernaut Kangaroo Kavu Kirin
        Kithkin Knight Kobold Kor Kraken Lamia Lammasu Leech Lemur Leviathan Lhurgoyf Licid Lizard Llama Lobster
        Manticore Masticore Mercenary Merfolk Metathran Minion Minotaur Mite Mole Monger Mongoose Monk Monkey Moogle
        Moonfolk Mount Mouse Mutant Myr Mystic Nautilus Necron Nephilim Nightmare Nightstalker Ninja Noble Noggle
        Nomad Nymph Octopus Ogre Ooze Orb Orc Orgg Otter Ouphe Ox Oyster Pangolin Peasant Pegasus Pentavite
        Performer Pest Phelddagrif Phoenix Phyrexian Pilot Pincher Pirate Plant Platypus Porcupine Possum Praetor
        Primarch Prism Processor Qu Rabbit Raccoon Ranger Rat Rebel Reflection Rhino Rigger Robot Rogue Sable
        Salamander Samurai Sand Saproling Satyr Scarecrow Scientist Scion Scorpion Scout Sculpture Seal Serf Serpent
        Servo Shade Shaman Shapeshifter Shark Sheep Siren Skeleton Skunk Slith Sliver Sloth Slug Snail Snake Soldier
        Soltari Sorcerer Spawn Specter Spellshaper Sphinx Spider Spike Spirit Splinter Sponge Squid Squirrel
        Starfish Surrakar Survivor Symbiote Synth Tentacle Tetravite Thalakos Thopter Thrull Tiefling Toy Treefolk
        Trilobite Triskelavite Troll Turtle Tyranid Unicorn Utrom Vampire Varmint Vedalken Villain Volver Wall
        Walrus Warlock Warrior Weasel Weird Werewolf Whale Wizard Wolf Wolverine Wombat Worm Wraith Wurm Yeti Zombie
        Zubera""",
}
SUBTYPES = {word: type for type, words in _WORDS.items() for word in words.split()} | {"Time Lord": CardType.CREATURE}
"""Of the planeswalker types, only those that rules text mentions."""
PLANESWALKER_TYPES = tuple(
    """Ajani Aminatou Angrath Arlinn Ashiok Bahamut Basri Bolas Calix Chandra Comet Dack Dakkon Daretti Davriel Dellian
    Dihada Domri Dovin Ellywick Elminster Elspeth Estrid Freyalise Garruk Gideon Grist Guff Huatli Jace Jared Jaya Jeska
    Kaito Karn Kasmina Kaya Kiora Koth Liliana Lolth Lukka Minsc Mordenkainen Nahiri Narset Niko Nissa Nixilis Oko
    Quintorius Ral Rowan Saheeli Samut Sarkhan Serra Sivitri Sorin Szat Tamiyo Tasha Teferi Teyo Tezzeret Tibalt Tyvar
    Ugin Urza Venser Vivien Vraska Vronos Will Windgrace Wrenn Xenagos Yanggu Yanling Zariel""".split()  # noqa: SIM905
)
"""All of them, for a player to choose from (CR 205.3j)."""
CREATURE_TYPES = tuple(sorted(word for word, type in SUBTYPES.items() if type is CardType.CREATURE))


def is_creature_type(subtype: str) -> bool:
    return SUBTYPES.get(subtype) is CardType.CREATURE


def belongs_to(subtype: str, types: tuple[CardType, ...]) -> bool:
    """CR 205.3d. Kindreds share the creature types, and sorceries the spell types of instants (CR 205.3k, 205.3m)."""
    type = SUBTYPES.get(subtype)
    return type is None or type in types or _SHARED_WITH.get(type) in types


_SHARED_WITH = {CardType.CREATURE: CardType.KINDRED, CardType.INSTANT: CardType.SORCERY}


def land_abilities(subtypes: tuple[str, ...]) -> tuple[str, ...]:
    """CR 305.6."""
    return tuple(f"{{T}}: Add {{{BASIC_LAND_TYPES[word]}}}." for word in subtypes if word in BASIC_LAND_TYPES)
