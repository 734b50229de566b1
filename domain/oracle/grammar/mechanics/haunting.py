"""Haunt and cipher (CR 702.55, 702.99). `domain.oracle.frames` spells out haunt, which differs for a spell."""

from domain.abilities.casting_abilities import Afterwards
from domain.abilities.changes import GainAbilities
from domain.abilities.conditions import IsIn
from domain.abilities.kinds import Standing, Static
from domain.abilities.patterns import Arrives, While
from domain.abilities.selectors import Source
from domain.events.objects import Verb
from domain.events.terms import Zone
from domain.mechanics.conditional import WhileIn
from domain.mechanics.haunting import ExileOnto, HasResolved, Haunted
from domain.oracle.grammar.forms import ACTION
from domain.oracle.grammar.happenings import dies
from domain.oracle.grammar.keywords import KEYWORD
from domain.oracle.grammar.triggers import HAPPENING, Trigger

_EXILE = (Zone.EXILE,)
_DIES = WhileIn(dies(Haunted()), IsIn(Source(), Zone.EXILE), _EXILE)
HAPPENING.words({"the creature (it|~) haunts dies": Trigger((_DIES,))})
_RESOLVED = While(Arrives(Source(), (Zone.GRAVEYARD,), Zone.STACK, Verb.RESOLVE), HasResolved())
HAPPENING.words({"~ is put into a graveyard during its resolution": Trigger((_RESOLVED,))})
ACTION.add("exile ~ (haunting|encoded on) <objects>", ExileOnto)

_ENCODED = (
    "Whenever ~ deals combat damage to a player, you may copy «the encoded card»."
    " If you do, you may cast the copy without paying its mana cost."
)
KEYWORD.words(
    {
        "cipher": (
            Afterwards("You may exile ~ encoded on a creature you control."),
            Static((Standing(Haunted(), (GainAbilities((_ENCODED,)),)),), _EXILE),
        )
    }
)
