CARDS = """
Call of the Herd {2}{G}
Sorcery
Create a 3/3 green Elephant creature token.
Flashback {3}{G}

Garruk Wildspeaker {2}{G}{G}
Legendary Planeswalker — Garruk [3]
+1: Untap two target lands.
-1: Create a 3/3 green Beast creature token.
-4: Creatures you control get +3/+3 and gain trample until end of turn.

Giant Spider {3}{G}
Creature — Spider [2/4]
Reach

Harrow {2}{G}
Instant
As an additional cost to cast ~, sacrifice a land.
Search your library for up to two basic land cards, put them onto the battlefield, then shuffle.

Krosan Tusker {5}{G}{G}
Creature — Boar Beast [6/5]
Cycling {2}{G}
When you cycle ~, you may search your library for a basic land card, reveal that card, put it into your hand, then
 shuffle.

Llanowar Elves {G}
Creature — Elf Druid [1/1]
{T}: Add {G}.

Pelakka Wurm {4}{G}{G}{G}
Creature — Wurm [7/7]
Trample
When ~ enters, you gain 7 life.
When ~ dies, draw a card.

Prey Upon {G}
Sorcery
Target creature you control fights target creature you don't control.

Rampaging Baloths {4}{G}{G}
Creature — Beast [6/6]
Trample
Landfall — Whenever a land you control enters, create a 4/4 green Beast creature token.

Rancor {G}
Enchantment — Aura
Enchant creature
Enchanted creature gets +2/+0 and has trample.
When ~ is put into a graveyard from the battlefield, return it to its owner's hand.

Sakura-Tribe Elder {1}{G}
Creature — Snake Shaman [1/1]
Sacrifice ~: Search your library for a basic land card, put that card onto the battlefield tapped, then shuffle.

Satyr Wayfinder {1}{G}
Creature — Satyr [1/1]
When ~ enters, reveal the top four cards of your library. You may put a land card from among them into your hand. Put
 the rest into your graveyard.

Tarmogoyf {1}{G}
Creature — Lhurgoyf [*/1+*]
~'s power is equal to the number of card types among cards in all graveyards and its toughness is equal to that number
 plus 1.
"""
