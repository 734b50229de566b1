CARDS = """
Akoum Hellhound {R}
Creature — Elemental Dog [0/1]
Landfall — Whenever a land you control enters, ~ gets +2/+2 until end of turn.

Arc Lightning {2}{R}
Sorcery
~ deals 3 damage divided as you choose among one, two, or three targets.

Blaze {X}{R}
Sorcery
~ deals X damage to any target.

Boggart Brute {2}{R}
Creature — Goblin Warrior [3/2]
Menace

Burst Lightning {R}
Instant
Kicker {4}
~ deals 2 damage to any target. If ~ was kicked, it deals 4 damage instead.

Firebolt {R}
Sorcery
~ deals 2 damage to any target.
Flashback {4}{R}

Flametongue Kavu {3}{R}
Creature — Kavu [4/2]
When ~ enters, it deals 4 damage to target creature.

Frontline Devastator {3}{R}
Creature — Zombie Minotaur Warrior [3/3]
Afflict 2
{1}{R}: ~ gets +1/+0 until end of turn.

Lightning Axe {R}
Instant
As an additional cost to cast ~, discard a card or pay {5}.
~ deals 5 damage to target creature.

Lightning Bolt {R}
Instant
~ deals 3 damage to any target.

Monastery Swiftspear {R}
Creature — Human Monk [1/2]
Haste
Prowess

Moraug, Fury of Akoum {4}{R}{R}
Legendary Creature — Minotaur Warrior [6/6]
Each creature you control gets +1/+0 for each time it has attacked this turn.
Landfall — Whenever a land you control enters, if it's your main phase, there's an additional combat phase after this
 phase. At the beginning of that combat, untap all creatures you control.

Neheb, the Eternal {3}{R}{R}
Legendary Creature — Zombie Minotaur Warrior [4/6]
Afflict 3
At the beginning of each of your postcombat main phases, add {R} for each 1 life your opponents have lost this turn.

Plated Geopede {1}{R}
Creature — Insect [1/1]
First strike
Landfall — Whenever a land you control enters, ~ gets +2/+2 until end of turn.

Shivan Dragon {4}{R}{R}
Creature — Dragon [5/5]
Flying
{R}: ~ gets +1/+0 until end of turn.

Thermo-Alchemist {1}{R}
Creature — Human Shaman [0/3]
Defender
{T}: ~ deals 1 damage to each opponent.
Whenever you cast an instant or sorcery spell, untap ~.

Young Pyromancer {1}{R}
Creature — Human Shaman [2/1]
Whenever you cast an instant or sorcery spell, create a 1/1 red Elemental creature token.
"""
