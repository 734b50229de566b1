import pytest

from domain.limited.draft import Draft, DraftKind, DraftRules, IllegalPick, deal, pool_problems
from domain.limited.packs import Cube

ROUNDS = [[("a", "b"), ("c", "d"), ("e", "f")], [("g", "h"), ("i", "j"), ("k", "l")]]


def test_packs_go_to_the_next_seat_and_then_to_the_one_before():
    draft = Draft(DraftKind.DRAFT, ROUNDS)
    while not draft.over:
        for seat in range(3):
            draft.pick(seat, draft.pack(seat)[0])
    assert draft.pools == [list("afgj"), list("cbil"), list("edkh")]


def test_packs_queue_at_a_slow_seat_and_the_next_round_waits_for_it():
    draft = Draft(DraftKind.DRAFT, ROUNDS)
    for seat, card in [(0, "a"), (2, "e"), (0, "f")]:
        draft.pick(seat, card)
    assert (draft.round, [len(queue) for queue in draft.queues], draft.pack(1)) == (0, [0, 2, 0], ("c", "d"))
    with pytest.raises(IllegalPick, match="no pack"):
        draft.pick(0, "g")
    with pytest.raises(IllegalPick, match="'b' is not in the pack"):
        draft.pick(1, "b")


def test_a_sealed_pool_is_the_seats_own_packs():
    draft = Draft(DraftKind.SEALED, ROUNDS)
    assert (draft.over, draft.pools[1]) == (True, list("cdij"))


def test_a_draft_has_three_packs_a_seat_and_sealed_six():
    cube = Cube("Cube", tuple(map(str, range(200))))
    assert [len(deal(DraftRules(kind, 2), cube, b"key")) for kind in DraftKind] == [3, 6]
    assert DraftRules(seats=4).shortage(cube) is None
    assert "need 225 cards, and the cube has 200" in DraftRules(seats=5).shortage(cube)


@pytest.mark.parametrize(
    ("deck", "problems"),
    [
        (["Shock"] * 5 + ["Mountain"] * 35, []),
        (["Shock"] * 6 + ["Mountain"] * 34, ["the pool has 5 of 'Shock', not 6"]),
        (["Wastes"] + ["Mountain"] * 39, ["the pool has 0 of 'Wastes', not 1"]),
        (["Mountain"] * 39, ["the main deck has 39 cards and needs at least 40"]),
    ],
)
def test_a_deck_is_forty_cards_of_its_pool_and_basic_lands(deck, problems):
    assert list(pool_problems(deck, ["Shock"] * 5)) == problems
