from collections import Counter

import pytest

from domain.engine.randomness import Stream
from domain.limited.packs import Booster, Cube, Layout, Sheet, SheetCard, sheet_cards


def sheet(weights, **flags):
    return Sheet(sheet_cards(SheetCard(name, weight) for name, weight in weights.items()), **flags)


def drawn(sheet, count, times):
    stream = Stream(b"key")
    return [sheet.take(count, stream) for _ in range(times)]


@pytest.mark.parametrize("scale", [1, 2**31, 10**15])
def test_cards_come_by_weight_however_large_the_weights_are(scale):
    seen = Counter(name for (name,) in drawn(sheet({"a": scale, "b": 3 * scale, "c": 6 * scale}), 1, 5000))
    assert [seen[name] / 5000 for name in "abc"] == pytest.approx([0.1, 0.3, 0.6], abs=0.02)


def test_a_second_card_comes_by_weight_among_those_that_are_left():
    pairs = Counter("".join(pack) for pack in drawn(sheet({"a": 1, "b": 2, "c": 3}), 2, 6000))
    expected = {"ab": 1 / 15, "ac": 1 / 10, "ba": 1 / 12, "bc": 1 / 4, "ca": 1 / 6, "cb": 1 / 3}
    assert {pair: count / 6000 for pair, count in pairs.items()} == pytest.approx(expected, abs=0.02)


def test_two_printings_of_a_card_are_one_entry_with_both_weights():
    cards = sheet_cards([SheetCard("b", 1), SheetCard("a", 2), SheetCard("b", 4), SheetCard("c", 0)])
    assert cards == (SheetCard("a", 2), SheetCard("b", 5))


def test_a_sheet_repeats_a_card_only_if_it_allows_that_or_runs_out():
    assert any(len(set(pack)) == 1 for pack in drawn(sheet({"a": 1, "b": 1}, duplicates=True), 2, 20))
    assert all(sorted(pack) == list("aabb") for pack in drawn(sheet({"a": 1, "b": 99}), 4, 20))


def test_a_fixed_sheet_gives_all_of_its_copies():
    assert drawn(sheet({"a": 2, "b": 1}, fixed=True), 3, 1) == [list("aab")]


def test_a_balanced_sheet_gives_every_color_and_keeps_colorless_cards_at_their_rate():
    cards = [SheetCard(f"{color or 'C'}{at}", 1, color) for color in (*"WUBRG", "") for at in range(10)]
    packs = drawn(Sheet(sheet_cards(cards), balanced=True), 8, 2000)
    assert all({name[0] for name in pack} >= set("WUBRG") and len(set(pack)) == 8 for pack in packs)
    assert sum(name[0] == "C" for pack in packs for name in pack) / 2000 == pytest.approx(8 / 6, abs=0.06)


def test_a_balanced_sheet_that_lacks_a_color_is_drawn_plainly():
    cards = sheet_cards(SheetCard(f"W{at}", 1, "W") for at in range(9))
    assert len(set(Sheet(cards, balanced=True).take(8, Stream(b"key")))) == 8


BOOSTER = Booster(
    "Set",
    (Layout(3, (("common", 3),)), Layout(1, (("common", 2), ("guest", 1)))),
    {"common": sheet(dict.fromkeys("abcde", 1)), "guest": sheet({"z": 1})},
)


def test_layouts_come_by_weight():
    assert sum("z" in pack for pack in BOOSTER.packs(4000, None, Stream(b"key"))) == pytest.approx(1000, abs=80)


@pytest.mark.parametrize("size", [1, 3, 8])
def test_boosters_are_cut_or_filled_to_a_size(size):
    assert {len(pack) for pack in BOOSTER.packs(20, size, Stream(b"key"))} == {size}


def test_leaving_out_a_sheets_last_card_drops_the_layouts_that_need_it():
    assert BOOSTER.without({"z", "a"}).layouts == BOOSTER.layouts[:1]
    assert BOOSTER.without({"z", "a"}).names == list("bcde")


def test_a_cube_deals_each_copy_once_whatever_the_order_of_its_list():
    packs = Cube("Cube", tuple("aabcde")).packs(3, 2, Stream(b"key"))
    assert sorted(name for pack in packs for name in pack) == list("aabcde")
    assert Cube("Cube", tuple("edcbaa")).packs(3, 2, Stream(b"key")) == packs
