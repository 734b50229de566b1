"""Whether to keep an opening hand."""

from server.bots.intent import Use
from server.bots.playout.board import Board
from server.bots.valuing.traits import Traits, traits

_ALWAYS_KEPT, _SMALL_HAND, _FULL_HAND = 3, 5, 7
_LANDS_TO_KEEP, _SPELLS_TO_KEEP, _CHEAP = 3, 2, 3
_LANDS_TO_COME = 2
_HARDLY_ANY_LANDS = 10
"""In a library. Such a deck is built to do without them."""
_WELL_ON_THE_WAY = 0.6
"""To a combination."""
_ONLY_HELPING = (Use.MANA, Use.TRICK, Use.EXTRA_COMBAT, Use.CHEATING_IN)


def is_keepable(board: Board) -> bool:
    """The hand is what is left after the cards owed for earlier mulligans have gone to the bottom."""
    state, size = board.state, len(board.hand)
    cards = [[traits(face) for face in state.cards[card.card].faces] for card in board.hand]
    lands = [face for faces in cards for face in faces if face.land]
    count = sum(any(face.land for face in faces) for faces in cards)
    if all(land.costs_a_land or not land.mana for land in lands) and any(land.costs_a_land for land in lands):
        count = 0
    free = [its for its, *_ in cards if not its.land and not its.cost and (its.mana or its.stored_mana)]
    if size <= _ALWAYS_KEPT:
        return True
    if not (count or _can_do_without_lands(free, board)):
        return False
    if size <= _SMALL_HAND:
        return True
    spells = [faces for faces in cards if not faces[0].land and faces[0] not in free]
    colors, sources = "".join(source.colors for source in (*lands, *free)), count + len(free)
    usable = [[face for face in faces if set(face.needs) <= set(colors) or face.has_other_cost] for faces in cards]
    first_plays = [faces for faces in usable if any(face.cost == 1 for face in faces)]
    helping = sum(max((face.second_land for face in faces), default=0) for faces in usable)
    helping += size < _FULL_HAND and len(first_plays) > 1
    has_cheap_spell = any(0 < its.cost <= _CHEAP for its, *_ in cards)
    if count < _LANDS_TO_KEEP and not (has_cheap_spell and sources + helping >= _LANDS_TO_KEEP - 1):
        return False
    if board.combinations.progress() >= _WELL_ON_THE_WAY:
        return True
    if size < _FULL_HAND and len(spells) >= _SPELLS_TO_KEEP:
        return True
    has_a_play = any(_is_a_play(face, sources, board) for faces in usable for face in faces if face not in free)
    return has_a_play and (len(spells) >= _SPELLS_TO_KEEP or size < _FULL_HAND)


def _can_do_without_lands(free: list[Traits], board: Board) -> bool:
    library = (board.state.cards[board.state.objects[id].card] for id in board.player.library)
    lands = sum(any(traits(face).land for face in card.faces) for card in library)
    lasting = sum(bool(its.mana) and not its.mana_varies for its in free)
    return lasting > 1 or (bool(free) and lands < _HARDLY_ANY_LANDS)


def _is_a_play(card: Traits, sources: int, board: Board) -> bool:
    """It does something by itself, and the hand's mana is, or nearly is, enough for it."""
    if card.use is Use.COUNTER:  # In a deck with a combination, it is only there to protect that.
        return card.cost <= _CHEAP and not board.combinations.exist
    if card.land or card.use in _ONLY_HELPING or card.waits or (card.cheats and not card.creature):
        return False
    return card.cost <= sources + _LANDS_TO_COME or card.has_other_cost
