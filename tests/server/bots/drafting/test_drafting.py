from collections import Counter

import pytest

from domain.abilities.node import Node
from domain.cards.facts import CardFacts, FaceFacts
from domain.limited.draft import Draft, DraftRules, Pick, deal, pool_problems
from server.bots.drafting.building import build, lands_for
from server.bots.drafting.picking import choose
from server.bots.drafting.rating import UNPLAYABLE, Rated, rated, weights
from tests.limited import BOOSTER, FACTS


def card(cost, kind="Creature — Bear", text="", size=(None, None)):
    return rated(CardFacts("Card", (FaceFacts("Card", kind, cost, text, "", *size),)))


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        (("{1}{G}", "Creature — Bear", "", "33"), ("{4}{G}", "Creature — Bear", "", "33")),
        (("{2}{U}", "Creature — Bird", "Flying", "22"), ("{2}{U}", "Creature — Bird", "Defender", "22")),
        (("{0}", "Artifact", "{T}: Add {G}."), ("{1}{G}", "Creature — Bear", "", "22")),
        (("{1}{B}", "Instant", "Destroy target creature."), ("{1}{B}", "Instant", "You gain 4 life.")),
        (("{1}{R}", "Instant", "~ deals 3 damage to any target."), ("{1}{R}", "Instant", "Destroy target artifact.")),
    ],
)
def test_cards_are_judged_by_what_they_do_for_their_cost(better, worse):
    assert card(*better).appeal > card(*worse).appeal
    assert card(*better).strength > card(*worse).strength


@pytest.mark.parametrize(
    ("text", "makes"),
    [
        ("{T}: Add {W} or {U}.", "WU"),
        ("{T}: Add {C}.\n{1}, {T}: Add one mana of any color.", ""),
        ("{T}: Add one mana of any color. Spend this mana only to cast a creature spell.", ""),
        (
            "{T}, Sacrifice ~: Search your library for a Swamp or Forest card and put it onto the battlefield.",
            "BG",
        ),
    ],
)
def test_a_land_counts_only_for_the_colors_that_it_gives_any_spell(text, makes):
    land = card("", "Land", text)
    assert (land.appeal > UNPLAYABLE, land.makes) == (True, makes)


def test_a_card_that_cannot_be_played_is_worth_nothing():
    assert card("{G}", "Instant", "Gyre and gimble.").appeal == UNPLAYABLE


def test_a_hybrid_symbol_needs_either_color_and_a_phyrexian_one_neither():
    hybrid = card("{W/U}{B/P}{2/G}", size="22")
    assert [hybrid.castable(colors) for colors in ("WR", "UR", "BG")] == [True, True, False]


def test_every_weight_for_a_node_names_one():
    def kinds(base):
        return {base.__name__}.union(*map(kinds, base.__subclasses__()))

    about_nodes = [name for name in weights().features if name.startswith(("node ", "trigger "))]
    assert {word for name in about_nodes for word in name.split() if word[0].isupper()} <= kinds(Node)


def plain(name):
    """Such as `R2`: red, and as good as the digit says."""
    return Rated(name, int(name[1]) / 3, int(name[1]), 3, (name[0],), creature=True)


def test_a_bot_takes_the_best_card_first_and_its_own_colors_later():
    earlier = [Pick(0, (name,), name) for name in ["R1", "G1"] * 12]
    assert [choose(("R1", "U2"), picks, 42, plain) for picks in ([], earlier)] == ["U2", "R1"]


@pytest.mark.parametrize("flowing", ["U1", "B1"])
def test_a_bot_moves_into_the_color_that_comes_late(flowing):
    earlier = [Pick(0, ("R1", flowing, flowing), "R1")] * 8
    assert choose(("B1", "U1"), earlier, 42, plain) == flowing


def test_bots_build_legal_decks_of_few_colors_with_the_lands_for_them():
    def rate(name):
        return rated(FACTS[name])

    draft = Draft(DraftRules().kind, deal(DraftRules(), BOOSTER, b"key"))
    while not draft.over:
        for seat in range(8):
            draft.pick(seat, choose(draft.pack(seat), draft.picks[seat], 42, rate))
    for pool in draft.pools:
        deck = build(pool, rate)
        spells = [rate(name) for name in deck if not rate(name).land]
        assert (len(deck), list(pool_problems(deck, pool))) == (40, [])
        assert len(spells) in (23, 24)
        assert sum(spell.creature for spell in spells) >= 10
        assert len({need for spell in spells for need in spell.needs if len(need) == 1}) <= 2


def test_lands_follow_the_symbols_and_favor_the_smaller_color():
    assert Counter(lands_for(["R1"] * 17 + ["G1"] * 6, [], plain)) == {"Mountain": 11, "Forest": 6}


def test_even_an_empty_pool_gives_a_legal_deck():
    assert build([], plain) == ["Plains"] * 40
