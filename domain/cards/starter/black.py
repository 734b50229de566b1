CARDS = """
Blood Artist {1}{B}
Creature — Vampire [0/1]
Whenever ~ or another creature dies, target player loses 1 life and you gain 1 life.

Carrion Feeder {B}
Creature — Zombie [1/1]
~ can't block.
Sacrifice a creature: Put a +1/+1 counter on ~.

Chainer's Edict {1}{B}
Sorcery
Target player sacrifices a creature of their choice.
Flashback {5}{B}{B}

Diregraf Ghoul {B}
Creature — Zombie [2/2]
~ enters tapped.

Doom Blade {1}{B}
Instant
Destroy target nonblack creature.

Duress {B}
Sorcery
Target opponent reveals their hand. You choose a noncreature, nonland card from it. That player discards that card.

Gravecrawler {B}
Creature — Zombie [2/1]
~ can't block.
You may cast ~ from your graveyard as long as you control a Zombie.

Gray Merchant of Asphodel {3}{B}{B}
Creature — Zombie [2/4]
When ~ enters, each opponent loses X life, where X is your devotion to black. You gain life equal to the life lost
 this way.

Lord of the Accursed {2}{B}
Creature — Zombie [2/3]
Other Zombies you control get +1/+1.
{1}{B}, {T}: All Zombies gain menace until end of turn.

Putrid Leech {B}{G}
Creature — Zombie Leech [2/2]
Pay 2 life: ~ gets +2/+2 until end of turn. Activate only once each turn.

Sign in Blood {B}{B}
Sorcery
Target player draws two cards and loses 2 life.

Stitcher's Supplier {B}
Creature — Zombie [1/1]
When ~ enters or dies, mill three cards.

Vampire Nighthawk {1}{B}{B}
Creature — Vampire Shaman [2/3]
Flying
Deathtouch
Lifelink

Yixlid Jailer {1}{B}
Creature — Zombie Wizard [2/1]
Cards in graveyards lose all abilities.

Zombify {3}{B}
Sorcery
Return target creature card from your graveyard to the battlefield.
"""
