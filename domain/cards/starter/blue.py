CARDS = """
Counterspell {U}{U}
Instant
Counter target spell.

Into the Roil {1}{U}
Instant
Kicker {1}{U}
Return target nonland permanent to its owner's hand. If ~ was kicked, draw a card.

Izzet Charm {U}{R}
Instant
Choose one —
• Counter target noncreature spell unless its controller pays {2}.
• ~ deals 2 damage to target creature.
• Draw two cards, then discard two cards.

Leyline of Anticipation {2}{U}{U}
Enchantment
If ~ is in your opening hand, you may begin the game with it on the battlefield.
You may cast spells as though they had flash.

Mulldrifter {4}{U}
Creature — Elemental [2/2]
Flying
When ~ enters, draw two cards.
Evoke {2}{U}

Narcomoeba {1}{U}
Creature — Illusion [1/1]
Flying
When ~ is put into your graveyard from your library, you may put it onto the battlefield.

Nimble Obstructionist {2}{U}
Creature — Bird Wizard [3/1]
Flash
Flying
Cycling {2}{U}
When you cycle ~, counter target activated or triggered ability you don't control.

Preordain {U}
Sorcery
Scry 2, then draw a card.

Snapcaster Mage {1}{U}
Creature — Human Wizard [2/1]
Flash
When ~ enters, target instant or sorcery card in your graveyard gains flashback until end of turn. The flashback cost
 is equal to its mana cost.

Stormchaser Mage {U}{R}
Creature — Human Wizard [1/3]
Flying, haste
Prowess

Talrand, Sky Summoner {2}{U}{U}
Legendary Creature — Merfolk Wizard [2/2]
Whenever you cast an instant or sorcery spell, create a 2/2 blue Drake creature token with flying.

Think Twice {1}{U}
Instant
Draw a card.
Flashback {2}{U}
"""
