import pytest

from domain.cards.formats import DeckFormat
from server.cards import search
from server.cards.search import CardIndex, Query
from server.work.slices import at_once


@pytest.fixture
def index(store, read, printing, catalogue):
    cards = [
        printing("A Peek Ahead", color_identity=["U"]),
        printing("Gaze", text="Peek at a card.", color_identity=["U", "R"]),
        printing("Peek", legalities={"modern": "banned"}),
        printing("Peeking Æther", "Sorcery", color_identity=["R"]),
    ]
    store.save([read(cards)])
    return CardIndex(catalogue)


@pytest.mark.parametrize(
    ("query", "names"),
    [
        (Query("PEEK"), ["Peek", "Peeking Æther", "A Peek Ahead", "Gaze"]),
        (Query("draw  sorcery aether"), ["Peeking Æther"]),
        (Query("peek", DeckFormat.MODERN), ["Peeking Æther", "A Peek Ahead", "Gaze"]),
        (Query(colors="U"), ["A Peek Ahead", "Peek"]),
        (Query("peek", supported=True), ["Peek", "Peeking Æther", "A Peek Ahead"]),
        (Query("%"), []),
    ],
)
def test_cards_are_found_by_name_type_and_text_with_the_closest_names_first(index, query, names):
    assert [card.name for card in at_once(index.searching(query)).cards] == names


def test_a_card_says_what_of_it_is_not_understood(index):
    found = at_once(index.searching(Query("peek")))
    assert [card.not_understood for card in found.cards] == [None] * 3 + ["Peek at a card."]


@pytest.mark.parametrize(("limit", "sizes"), [("PAGE", [2, 1]), ("MOST_COMPILED", [1, 2])])
def test_pages_miss_no_card_and_repeat_none(index, monkeypatch, limit, sizes):
    monkeypatch.setattr(search, limit, 2)
    first = at_once(index.searching(Query(supported=True)))
    last = at_once(index.searching(Query(supported=True), first.next))
    assert ([len(first.cards), len(last.cards)], last.next) == (sizes, None)
    assert [card.name for card in first.cards + last.cards] == ["A Peek Ahead", "Peek", "Peeking Æther"]
