import pytest

from domain.cards.formats import DeckFormat
from domain.cards.starter import starter_decks
from domain.events.inputs import SeatSetup
from server.cards.sideboarding import sideboarded
from server.cards.starters import playable_starter
from server.system.rejections import Rejected
from tests.story import pinned

KERUGA = "Keruga, the Macrosage"
MAIN = ("Forest",) * 60
SIDEBOARD = (KERUGA, "Rancor", *["Giant Spider"] * 13)


def split(main, format=DeckFormat.MODERN):
    cards = [pinned(name) for name in {*MAIN, *SIDEBOARD}]
    return sideboarded(SeatSetup("Ann", MAIN, companion=KERUGA), SIDEBOARD, cards, main, format, KERUGA)


def test_a_starter_decks_sideboard_is_pinned_only_for_a_match():
    deck = starter_decks()["neheb"]
    single, match = playable_starter(deck), playable_starter(deck, sideboarding=True)
    assert ({card.name for card in single.cards}, single.sideboard) == (set(deck.cards), ())
    assert ({card.name for card in match.cards}, match.sideboard) == ({*deck.cards, *deck.sideboard}, deck.sideboard)


@pytest.mark.parametrize(("card", "companion"), [("Giant Spider", KERUGA), ("Rancor", ""), (KERUGA, "")])
def test_a_companion_is_revealed_only_from_the_sideboard_and_while_its_condition_is_met(card, companion):
    setup, sideboard = split((*MAIN[1:], card))
    assert (setup.deck, setup.companion) == ((*MAIN[1:], card), companion)
    assert sorted(setup.deck + sideboard) == sorted(MAIN + SIDEBOARD)


@pytest.mark.parametrize(
    ("main", "format", "cause"),
    [
        (MAIN[1:], DeckFormat.MODERN, "needs at least 60; the sideboard has 16"),
        (MAIN[21:], DeckFormat.CASUAL, "needs at least 40"),
        ((*MAIN, "Rancor", "Rancor"), DeckFormat.MODERN, "have 1 of 'Rancor', not 2"),
        ((*MAIN, "Harrow"), DeckFormat.CASUAL, "have 0 of 'Harrow'"),
        ((*MAIN[1:], "Rancor"), DeckFormat.COMMANDER, "no sideboard"),
    ],
)
def test_a_split_that_the_format_does_not_allow_is_refused_with_the_cause(main, format, cause):
    with pytest.raises(Rejected, match=cause):
        split(main, format)


@pytest.mark.parametrize(
    ("companion", "kept", "lost"),
    [
        ("Large Companion", ("Forest",) * 80, ("Forest",) * 79),
        ("Singleton Companion", ("Forest",) * 79 + ("Rancor",), ("Forest",) * 78 + ("Rancor",) * 2),
    ],
)
def test_a_companions_condition_counts_every_copy_after_sideboarding(companion, kept, lost):
    setup, sideboard = SeatSetup("Ann", ("Forest",) * 80, companion=companion), (companion, "Rancor", "Rancor")
    cards = [pinned(name) for name in ("Forest", "Rancor", companion)]
    splits = [sideboarded(setup, sideboard, cards, main, DeckFormat.MODERN, companion) for main in (kept, lost)]
    assert [setup.companion for setup, _ in splits] == [companion, ""]


def test_a_deck_may_grow_and_a_casual_one_may_shrink():
    assert split(MAIN + SIDEBOARD)[1] == ()
    assert len(split(MAIN[20:], DeckFormat.CASUAL)[1]) == 35
