CARDS = """
Bonesplitter {1}
Artifact — Equipment
Equipped creature gets +2/+0.
Equip {1}

Brain in a Jar {2}
Artifact
{1}, {T}: Put a charge counter on ~, then you may cast an instant or sorcery spell with mana value equal to the number
 of charge counters on ~ from your hand without paying its mana cost.
{3}, {T}, Remove X charge counters from ~: Scry X.

Darksteel Colossus {11}
Artifact Creature — Golem [11/11]
Trample
Indestructible
If ~ would be put into a graveyard from anywhere, reveal ~ and shuffle it into its owner's library instead.

Mind Stone {2}
Artifact
{T}: Add {C}.
{1}, {T}, Sacrifice ~: Draw a card.

Plains
Basic Land — Plains

Island
Basic Land — Island

Swamp
Basic Land — Swamp

Mountain
Basic Land — Mountain

Forest
Basic Land — Forest

Evolving Wilds
Land
{T}, Sacrifice ~: Search your library for a basic land card, put it onto the battlefield tapped, then shuffle.

Rootbound Crag
Land
~ enters tapped unless you control a Mountain or a Forest.
{T}: Add {R} or {G}.

Shivan Reef
Land
{T}: Add {C}.
{T}: Add {U} or {R}. ~ deals 1 damage to you.

Sulfur Falls
Land
~ enters tapped unless you control an Island or a Mountain.
{T}: Add {U} or {R}.

Jungle Hollow
Land
~ enters tapped.
When ~ enters, you gain 1 life.
{T}: Add {B} or {G}.

Woodland Cemetery
Land
~ enters tapped unless you control a Swamp or a Forest.
{T}: Add {B} or {G}.
"""
