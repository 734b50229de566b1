import os
import random

import pytest

from domain.cards.formats import DeckFormat
from server.cards.records import CardDataError
from server.cards.search import Query
from server.cards.search.index import INDEX_FILE, SUPPORT_FILE, CardIndex
from server.work.slices import at_once
from tests.released.pinned import RELEASES, unpacked


def built(home, rules="rules"):
    index = CardIndex(home, rules)
    at_once(index.building())
    return index


def checked(index):
    at_once(index.checking(index.unchecked()))
    return index


def names(page):
    return [card.name for card in page.cards]


@pytest.fixture
def index(store, read, printing):
    cards = [
        printing("A Peek Ahead", color_identity=["U"]),
        printing("Gaze", text="Peek at a card.", color_identity=["U", "R"]),
        printing("Peek", legalities={"modern": "banned"}),
        printing("Peeking Æther", "Sorcery", color_identity=["R"]),
    ]
    store.save([read(cards)])
    return built(store.path.parent)


@pytest.mark.parametrize(
    ("query", "found"),
    [
        (Query("PEEK"), ["Peek", "Peeking Æther", "A Peek Ahead", "Gaze"]),
        (Query("t:instant peek"), ["Peek", "A Peek Ahead", "Gaze"]),
        (Query("draw  sorcery aether"), ["Peeking Æther"]),
        (Query("peek", DeckFormat.MODERN), ["Peeking Æther", "A Peek Ahead", "Gaze"]),
        (Query("gaze or ahead", colors="U"), ["A Peek Ahead"]),
        (Query(colors="U"), ["A Peek Ahead", "Peek"]),
        (Query("peek", supported=True), ["Peek", "Peeking Æther", "A Peek Ahead"]),
        (Query("%"), []),
    ],
)
def test_cards_are_found_and_counted_with_the_closest_names_first(index, query, found):
    page = checked(index).search(query)
    assert (names(page), page.matches, page.unchecked) == (found, len(found), ())


def test_a_card_is_unchecked_until_it_is_compiled_and_then_says_what_is_not_understood(index):
    page = index.search(Query("peek"))
    assert [card.unchecked for card in page.cards] == [True] * 4
    at_once(index.checking(page.unchecked))
    after = [(card.unchecked, card.not_understood) for card in index.search(Query("peek")).cards]
    assert after == [(False, None)] * 3 + [(False, "Peek at a card.")]


@pytest.mark.parametrize("seed", range(5))
def test_pages_miss_no_card_and_repeat_none_while_cards_are_being_checked(index, seed):
    shown, start, chance = [], 0, random.Random(seed)
    while start is not None:
        page = index.search(Query(supported=True), start, size=2)
        shown, start = shown + names(page), page.next
        at_once(index.checking(chance.sample(page.unchecked, min(1, len(page.unchecked)))))
    assert shown == ["A Peek Ahead", "Peek", "Peeking Æther"]


def test_support_outlasts_an_import_for_cards_that_are_the_same_but_not_a_change_of_rules(index, store, read, printing):
    home = store.path.parent
    assert checked(index).is_current()
    store.save([read([printing("Peek", text="Juggle.")])])
    assert not index.is_current()
    assert [card.name for card in built(home).search(Query()).cards if card.unchecked] == ["Peek"]
    assert not CardIndex(home, "other rules").is_current()
    assert len(built(home, "other rules").unchecked()) == 4


def test_a_damaged_index_is_built_again_and_damaged_support_says_what_to_do(index, store):
    home = store.path.parent
    (home / INDEX_FILE).write_text("no database")
    assert not index.is_current()
    assert built(home).search(Query("gaze")).matches == 1
    (home / SUPPORT_FILE).write_text("no database")
    with pytest.raises(CardDataError, match="can be deleted"):
        index.search(Query("gaze"))


def test_a_build_removes_what_an_interrupted_one_left_long_ago(index, store):
    old, recent = (store.path.with_name(f"{INDEX_FILE}.{each}") for each in ("old", "recent"))
    old.mkdir()
    recent.mkdir()
    os.utime(old, (0, 0))
    at_once(index.building())
    assert list(store.path.parent.glob(f"{INDEX_FILE}.*")) == [recent]


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_the_card_store_of_each_release_is_searched_and_left_as_it_was(release, tmp_path):
    (file := tmp_path / "cards.sqlite3").write_bytes(stored := unpacked(release / "files/cards.sqlite3.xz"))
    assert names(built(tmp_path).search(Query("t:dog mv=3 o:discard"))) == ["Kiln Hound"]
    assert file.read_bytes() == stored
