CARDS = """
Angelic Arbiter {5}{W}{W}
Creature — Angel [5/6]
Flying
Each opponent who cast a spell this turn can't attack with creatures.
Each opponent who attacked with a creature this turn can't cast spells.

Banisher Priest {1}{W}{W}
Creature — Human Cleric [2/2]
When ~ enters, exile target creature an opponent controls until ~ leaves the battlefield.

Doomed Traveler {W}
Creature — Human Soldier [1/1]
When ~ dies, create a 1/1 white Spirit creature token with flying.

Elspeth, Sun's Champion {4}{W}{W}
Legendary Planeswalker — Elspeth [4]
+1: Create three 1/1 white Soldier creature tokens.
-3: Destroy all creatures with power 4 or greater.
-7: You get an emblem with "Creatures you control get +2/+2 and have flying."

Fencing Ace {1}{W}
Creature — Human Soldier [1/1]
Double strike

Glorious Anthem {1}{W}{W}
Enchantment
Creatures you control get +1/+1.

Knight of Meadowgrain {W}{W}
Creature — Kithkin Knight [2/2]
First strike
Lifelink

Pacifism {1}{W}
Enchantment — Aura
Enchant creature
Enchanted creature can't attack or block.

Raise the Alarm {1}{W}
Instant
Create two 1/1 white Soldier creature tokens.

Safe Passage {2}{W}
Instant
Prevent all damage that would be dealt to you and creatures you control this turn.

Serra Angel {3}{W}{W}
Creature — Angel [4/4]
Flying, vigilance

Swords to Plowshares {W}
Instant
Exile target creature. Its controller gains life equal to its power.

Wall of Omens {1}{W}
Creature — Wall [0/4]
Defender
When ~ enters, draw a card.
"""
