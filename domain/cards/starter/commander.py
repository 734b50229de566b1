"""The cards that only the Commander decks use."""

CARDS = """
Sol Ring {1}
Artifact
{T}: Add {C}{C}.

Arcane Signet {2}
Artifact
{T}: Add one mana of any color in your commander's color identity.

Fire Diamond {2}
Artifact
~ enters tapped.
{T}: Add {R}.

Commander's Sphere {3}
Artifact
{T}: Add one mana of any color in your commander's color identity.
Sacrifice ~: Draw a card.

Worn Powerstone {3}
Artifact
~ enters tapped.
{T}: Add {C}{C}.

Hedron Archive {4}
Artifact
{T}: Add {C}{C}.
{2}, {T}, Sacrifice ~: Draw two cards.

Ruby Medallion {2}
Artifact
Red spells you cast cost {1} less to cast.

Wayfarer's Bauble {1}
Artifact
{2}, {T}, Sacrifice ~: Search your library for a basic land card, put that card onto the battlefield tapped, then
 shuffle.

Armillary Sphere {2}
Artifact
{2}, {T}, Sacrifice ~: Search your library for up to two basic land cards, reveal them, put them into your hand, then
 shuffle.

Crucible of Worlds {3}
Artifact
You may play lands from your graveyard.

Swiftfoot Boots {2}
Artifact — Equipment
Equipped creature has hexproof and haste.
Equip {1}

Lightning Greaves {2}
Artifact — Equipment
Equipped creature has haste and shroud.
Equip {0}

Loxodon Warhammer {3}
Artifact — Equipment
Equipped creature gets +3/+0 and has trample and lifelink.
Equip {3}

Fireshrieker {3}
Artifact — Equipment
Equipped creature has double strike.
Equip {2}

Adventuring Gear {1}
Artifact — Equipment
Landfall — Whenever a land you control enters, equipped creature gets +2/+2 until end of turn.
Equip {1}

Sword of the Animist {2}
Legendary Artifact — Equipment
Equipped creature gets +1/+1.
Whenever equipped creature attacks, you may search your library for a basic land card, put it onto the battlefield
 tapped, then shuffle.
Equip {2}

Burnished Hart {3}
Artifact Creature — Elk [2/2]
{3}, Sacrifice ~: Search your library for up to two basic land cards, put them onto the battlefield tapped, then
 shuffle.

Solemn Simulacrum {4}
Artifact Creature — Golem [2/2]
When ~ enters, you may search your library for a basic land card, put that card onto the battlefield tapped, then
 shuffle.
When ~ dies, you may draw a card.

Walking Atlas {2}
Artifact Creature — Construct [1/1]
{T}: You may put a land card from your hand onto the battlefield.

Pilgrim's Eye {3}
Artifact Creature — Thopter [1/1]
Flying
When ~ enters, you may search your library for a basic land card, reveal it, put it into your hand, then shuffle.

Meteor Golem {7}
Artifact Creature — Golem [3/3]
When ~ enters, destroy target nonland permanent an opponent controls.

Guttersnipe {2}{R}
Creature — Goblin Shaman [2/2]
Whenever you cast an instant or sorcery spell, ~ deals 2 damage to each opponent.

Firebrand Archer {1}{R}
Creature — Human Archer [2/1]
Whenever you cast a noncreature spell, ~ deals 1 damage to each opponent.

Electrostatic Field {1}{R}
Creature — Wall [0/4]
Defender
Whenever you cast an instant or sorcery spell, ~ deals 1 damage to each opponent.

Spear Spewer {R}
Creature — Goblin Warrior [0/2]
Defender
{T}: ~ deals 1 damage to each player.

Fanatic of Mogis {3}{R}
Creature — Minotaur Shaman [4/2]
When ~ enters, it deals damage to each opponent equal to your devotion to red.

Leyline Tyrant {2}{R}{R}
Creature — Dragon [4/4]
Flying
You don't lose unspent red mana as steps and phases end.
When ~ dies, you may pay any amount of {R}. When you do, it deals that much damage to any target.

Inferno Titan {4}{R}{R}
Creature — Giant [6/6]
{R}: ~ gets +1/+0 until end of turn.
Whenever ~ enters or attacks, it deals 3 damage divided as you choose among one, two, or three targets.

Hellkite Charger {4}{R}{R}
Creature — Dragon [5/5]
Flying, haste
Whenever ~ attacks, you may pay {5}{R}{R}. If you do, untap all attacking creatures and after this phase, there is an
 additional combat phase.

Siege-Gang Commander {3}{R}{R}
Creature — Goblin [2/2]
When ~ enters, create three 1/1 red Goblin creature tokens.
{1}{R}, Sacrifice a Goblin: ~ deals 2 damage to any target.

Beetleback Chief {2}{R}{R}
Creature — Goblin Warrior [2/2]
When ~ enters, create two 1/1 red Goblin creature tokens.

Krenko, Tin Street Kingpin {2}{R}
Legendary Creature — Goblin [1/2]
Whenever ~ attacks, put a +1/+1 counter on it, then create a number of 1/1 red Goblin creature tokens equal to ~'s
 power.

Ogre Battledriver {2}{R}{R}
Creature — Ogre Warrior [3/3]
Whenever another creature you control enters, that creature gets +2/+0 and gains haste until end of turn.

Zealous Conscripts {4}{R}
Creature — Human Warrior [3/3]
Haste
When ~ enters, gain control of target permanent until end of turn. Untap that permanent. It gains haste until end of
 turn.

Tunneling Geopede {2}{R}
Creature — Insect [3/2]
Landfall — Whenever a land you control enters, ~ deals 1 damage to each opponent.

Spitfire Lagac {3}{R}
Creature — Lizard [3/4]
Landfall — Whenever a land you control enters, ~ deals 1 damage to each opponent.

Valakut Predator {2}{R}
Creature — Elemental [2/2]
Landfall — Whenever a land you control enters, ~ gets +2/+2 until end of turn.

Makindi Sliderunner {1}{R}
Creature — Beast [2/1]
Trample
Landfall — Whenever a land you control enters, ~ gets +1/+1 until end of turn.

Skyclave Geopede {2}{R}
Creature — Insect [3/1]
Trample
Landfall — Whenever a land you control enters, ~ gets +2/+2 until end of turn.

Akoum Hellkite {4}{R}{R}
Creature — Dragon [4/4]
Flying
Landfall — Whenever a land you control enters, ~ deals 1 damage to any target. If that land is a Mountain, ~ deals 2
 damage instead.

Abrade {1}{R}
Instant
Choose one —
• ~ deals 3 damage to target creature.
• Destroy target artifact.

Magma Jet {1}{R}
Instant
~ deals 2 damage to any target. Scry 2.

Volcanic Geyser {X}{R}{R}
Instant
~ deals X damage to any target.

Fault Line {X}{R}{R}
Instant
~ deals X damage to each creature without flying and each player.

Price of Progress {1}{R}
Instant
~ deals damage to each player equal to twice the number of nonbasic lands that player controls.

Thrill of Possibility {1}{R}
Instant
As an additional cost to cast ~, discard a card.
Draw two cards.

Trumpet Blast {2}{R}
Instant
Attacking creatures get +2/+0 until end of turn.

Faithless Looting {R}
Sorcery
Draw two cards, then discard two cards.
Flashback {2}{R}

Light Up the Stage {2}{R}
Sorcery
Spectacle {R}
Exile the top two cards of your library. Until the end of your next turn, you may play those cards.

Blasphemous Act {8}{R}
Sorcery
~ costs {1} less to cast for each creature on the battlefield.
~ deals 13 damage to each creature.

Earthquake {X}{R}
Sorcery
~ deals X damage to each creature without flying and each player.

Rolling Thunder {X}{R}{R}
Sorcery
~ deals X damage divided as you choose among any number of targets.

Flame Rift {1}{R}
Sorcery
~ deals 4 damage to each player.

Sizzle {2}{R}
Sorcery
~ deals 3 damage to each opponent.

Slagstorm {1}{R}{R}
Sorcery
Choose one —
• ~ deals 3 damage to each creature.
• ~ deals 3 damage to each player.

Dragon Fodder {1}{R}
Sorcery
Create two 1/1 red Goblin creature tokens.

Hordeling Outburst {1}{R}{R}
Sorcery
Create three 1/1 red Goblin creature tokens.

Relentless Assault {2}{R}{R}
Sorcery
Untap all creatures that attacked this turn. After this main phase, there is an additional combat phase followed by an
 additional main phase.

Seize the Day {3}{R}
Sorcery
Untap target creature. After this main phase, there is an additional combat phase followed by an additional main phase.
Flashback {2}{R}

Aggravated Assault {2}{R}
Enchantment
{3}{R}{R}: Untap all creatures you control. After this main phase, there is an additional combat phase followed by an
 additional main phase. Activate only as a sorcery.

Fervor {2}{R}
Enchantment
Creatures you control have haste.

Retreat to Valakut {2}{R}
Enchantment
Landfall — Whenever a land you control enters, choose one —
• Target creature gets +2/+0 until end of turn.
• Target creature can't block this turn.

Terramorphic Expanse
Land
{T}, Sacrifice ~: Search your library for a basic land card, put it onto the battlefield tapped, then shuffle.

Rogue's Passage
Land
{T}: Add {C}.
{4}, {T}: Target creature can't be blocked this turn.

Forgotten Cave
Land
~ enters tapped.
{T}: Add {R}.
Cycling {R}
"""
