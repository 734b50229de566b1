"""Card data for a server under test, as if `cards import` had read it."""

from domain.cards.formats import Legality
from domain.cards.shorthand import read_cards
from server.cards.records import CardData, CardRecord
from server.cards.store import CardStore
from tests.story import known_cards

INVENTED = """
Ember Twin {R}
Legendary Creature — Goblin [1/1]
Partner

Ash Twin {R}
Legendary Creature — Goblin [1/1]
Partner

Riddle &amp; Box {1}
Artifact
Juggle three <i>eggs</i>.
"""


def import_cards(home, *names):
    """The invented cards, and these of the tests' own. They are legal only in Commander and Oathbreaker."""
    cards = [*read_cards(INVENTED).values(), *(known_cards()[name] for name in names)]
    legal = dict.fromkeys(("commander", "oathbreaker"), Legality.LEGAL)
    CardStore(home).save([CardData([CardRecord(card, legal) for card in cards], {})])
