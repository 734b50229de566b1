from collections import Counter
from functools import partial

from msgspec.structs import replace

from domain.engine.paired_shuffles import PairedKey
from domain.events.inputs import Answer
from domain.events.objects import Shuffled
from domain.events.terms import Purpose
from server.tools.simulation import begin, load_deck

DECK, OTHER = load_deck("neheb"), load_deck("moraug")


def changed(out, added):
    cards = Counter(DECK.deck) - Counter(out) + Counter(added)
    return replace(DECK, deck=tuple(cards.elements()), cards=DECK.cards + OTHER.cards)


def begun(deck, seed=1):
    return begin((deck, OTHER), seed, key=partial(PairedKey.of, first=DECK.deck, played=deck.deck))


def orders(recording, seat=0):
    state = recording.engine.state
    shuffles = (each for each in state.history.this_game(Shuffled) if each.player == seat)
    return [[state.object(id).card for id in shuffle.order] for shuffle in shuffles]


def mulligan(recording):
    engine = recording.engine
    while len(orders(recording)) < 2:
        assert engine.prompt.purpose is Purpose.MULLIGAN
        recording.apply(Answer(engine.prompt.seat, engine.state.waiting.number, (1 - engine.prompt.seat,)))
    return recording


def test_new_cards_lie_where_the_old_ones_did_also_after_a_mulligan():
    first, second = mulligan(begun(DECK)), mulligan(begun(changed({"Blaze": 2}, {"Forest": 2})))
    for before, after in zip(orders(first), orders(second), strict=True):
        assert [pair for pair in zip(before, after, strict=True) if len(set(pair)) > 1] == [("Blaze", "Forest")] * 2
    assert orders(first, 1) == orders(second, 1)
    assert orders(first)[0] != orders(first)[1]


def test_an_added_card_leaves_the_others_in_their_order():
    (before,), (after,) = orders(begun(DECK)), orders(begun(changed({}, {"Forest": 1})))
    assert [name for name in after if name != "Forest"] == before


def test_a_shuffle_in_mid_game_keeps_shared_cards_in_order_whatever_has_left_the_library():
    engine = begun(DECK).engine
    state, key = engine.state.copy(), engine.game.key
    whole = key.shuffled(state, 0)
    fetched = state.players[0].library.pop(20)
    assert key.shuffled(state, 0) == [id for id in whole if id != fetched]


def test_a_branch_shuffles_as_its_game_did():
    engine = mulligan(begun(DECK)).engine
    assert engine.branch().state.players[0].library == engine.state.players[0].library


def test_every_card_is_as_likely_to_be_on_top():
    state = begun(DECK).engine.state
    keys = (PairedKey.of(seed.to_bytes(2), DECK.deck, DECK.deck) for seed in range(660))
    tops = Counter(key.shuffled(state, 0)[-1] for key in keys)
    size = len(state.players[0].library)
    expected = 660 / size
    assert len(tops) == size
    assert sum((count - expected) ** 2 / expected for count in tops.values()) < 2 * size
