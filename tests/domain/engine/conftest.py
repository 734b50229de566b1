"""Cards for these tests. No grammar will ever understand the nonsense words of the odd ones."""

from functools import cache

import pytest

from domain.cards.shorthand import read_cards
from domain.oracle.assisted import pin_assisted
from tests import story

MADE_UP = read_cards("""\
Odd Omen {U}
Instant
Frobnicate target creature. Draw two cards. ~ deals 2 damage to target creature. It gains flying until end of turn.

Odd Herald {W}
Creature — Bird [1/1]
Flying, frobnication
When ~ enters, frobnicate twice. You gain 3 life.
{1}, {T}: Frobnicate target player. Activate only as a sorcery.

Odd Idol {1}
Artifact
Creatures are frobnicated.
Whenever you frobnicate, draw a card.
{T}: Add one frobnicated mana.

Odd Ooze {G}
Creature — Ooze [*/*]
~'s power and toughness are each equal to your frobnication.

Odd Shackles {W}
Enchantment — Aura
Enchant frobnicated creature
Enchanted creature can't attack.

Shock {R}
Instant
~ deals 2 damage to any target.

Darksteel Myr {3}
Artifact Creature — Myr [0/1]
Indestructible

Opt {U}
Instant
Scry 1. Draw a card.

Spinning Top {0}
Artifact
{0}: You gain 1 life.

Leech Altar {0}
Artifact
Sacrifice a creature: Add {C}{C}.

Twin Maker {0}
Creature — Goblin [2/2]
{T}: Create a token that's a copy of another target creature you control, except it has haste.

Rouser {0}
Creature — Faerie [2/1]
When ~ enters, untap target permanent.
""")


@pytest.fixture(autouse=True)
def made_up_cards(monkeypatch):
    known = story.known_cards() | MADE_UP
    monkeypatch.setattr(story, "known_cards", lambda: known)
    monkeypatch.setattr(story, "pinned", cache(lambda name: pin_assisted(known[name])))
