"""Face-down piles that are shuffled (CR 406.3)."""

from domain.events.terms import Zone
from projections.viewer import Viewer, states
from tests import story


def test_no_viewer_can_tell_how_a_pile_was_shuffled(table, monkeypatch):
    orders, sent = set(), []
    for key in range(6):
        monkeypatch.setattr(story, "KEY", bytes([key]))
        you, them = table(you="hand: Grave Muster; graveyard: Serra Angel; Grizzly Bears; Giant Spider", them="")
        you.cast("Grave Muster")
        table.resolve()
        orders.add(tuple(you.exile))
        viewers = [Viewer(player.seat) for player in (you, them)]
        sent.append([viewer.advance(state) for state in states(table.moves) for viewer in viewers])
    assert len(orders) > 1
    assert all(each == sent[0] for each in sent)


def test_whoever_found_the_cards_of_a_pile_may_not_look_at_them(table):
    you, _ = table(you="hand: Sealed Tome; library: Serra Angel; Forest", them="")
    you.cast("Sealed Tome")
    you.will(["Serra Angel", "Forest"])
    table.resolve()
    assert [card.seen_by for card in you.objects(Zone.EXILE)] == [(), ()]
