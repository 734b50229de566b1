"""The cards for which the twin test must allow, because they tell everybody something of what is hidden."""

from domain.abilities.casting_abilities import AlternativeCost
from domain.abilities.described_objects import Objects
from domain.abilities.effects.flow import May, OneOf, Unless
from domain.abilities.effects.game import MayCast
from domain.abilities.effects.library import Reveal
from domain.abilities.groups import Among, TopCards
from domain.abilities.kinds import Cost, Standing
from domain.abilities.node import Node, Pattern
from domain.abilities.permissions import ShowsTop
from domain.abilities.picks import Chosen, Manner
from domain.engine.secrecy import reads_faces
from domain.events.terms import Zone
from domain.events.values import Card
from domain.mechanics.attaching import EnchantEach
from domain.mechanics.casting_while_searching import CastsWhileSearching
from domain.oracle import reader
from domain.oracle.cards import explain
from domain.rules.zones.revealing_draws import Miracle

_DECLINABLE = (May, Unless, OneOf, Cost, AlternativeCost, EnchantEach)


def shows_in_a_deck(card: Card) -> bool:
    """Its owner is asked questions all game that other players are not, wherever it is."""
    kinds = {kind for face in card.faces for kind in reader.abilities(face.abilities).nodes}
    return not kinds.isdisjoint((Miracle, CastsWhileSearching))


def acts_from_opening_hand(card: Card) -> bool:
    return any("opening hand" in text for text in card.texts)


def tells_of_unseen_cards(card: Card) -> bool:
    """What it does in the open turns on cards that stay hidden, and no player can choose otherwise.

    At any table, to reveal each creature card in a hand, or to discard the one with the greatest mana value, says that
    the others are no such cards. So does a price that turns on the hand, or a seek that finds nothing.
    """
    trees = [tree for _, tree in explain(card) if isinstance(tree, Node)]
    return any(map(_must_read, trees)) and not any(_shows_them_all(node) for tree in trees for node in tree.walk())


def _must_read(node: Node, optional: bool = False) -> bool:
    if isinstance(node, MayCast | Pattern):
        return False
    if isinstance(node, Standing):  # Hidden cards keep to themselves what it does to them.
        return node.condition is not None and _must_read(node.condition)
    if isinstance(node, Chosen):
        optional = node.manner is Manner.UP_TO or (optional and node.manner is not Manner.AT_RANDOM)
    if _is_of_hidden_cards(node) and any(map(reads_faces, node.children())):
        return not optional
    return any(_must_read(part, optional or isinstance(node, _DECLINABLE)) for part in node.children())


def _is_of_hidden_cards(node: Node) -> bool:
    if isinstance(node, Among):
        return isinstance(node.group, TopCards)
    places = node.places if isinstance(node, Objects) else ()
    return Zone.BATTLEFIELD not in places and (Zone.HAND in places or Zone.LIBRARY in places)


def _shows_them_all(node: Node) -> bool:
    if isinstance(node, Reveal) and not node.privately:
        whole = node.contains((Objects, TopCards)) and not node.contains(Chosen)
        return whole and not any(map(reads_faces, node.walk()))
    return isinstance(node, ShowsTop) and node.revealed
