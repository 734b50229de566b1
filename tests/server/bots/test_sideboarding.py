from collections import Counter
from random import Random

import pytest

from domain.cards.formats import DeckFormat
from projections.knowledge import Knowledge
from server.bots.bot import BOT_STOPS
from server.bots.sideboarding import MOST_SWAPS, Trials, swapped
from server.cards.playable_deck import PlayableDeck
from server.model.table_facts import SeatTaken
from tests import twins
from tests.projections.test_secrecy import KINDS, OTHERS, position
from tests.story import pinned

LANDS = {"Swamp": 16, "Mountain": 16}


def seated(main, sideboard, companion="", seat=0):
    deck, spare = tuple(Counter(LANDS | main).elements()), tuple(Counter(sideboard).elements())
    cards = tuple(map(pinned, {*deck, *spare}))
    setup = PlayableDeck("Deck", deck, cards, (), companion, spare).setup("Bot", BOT_STOPS)
    return SeatTaken(seat, setup, None, cards, spare)


def changes(taken, split):
    """What has gone out, and what has come in."""
    (setup, sideboard), before = split, Counter(taken.setup.deck)
    assert Counter(setup.deck + sideboard) == Counter(taken.setup.deck + taken.sideboard)
    return before - Counter(setup.deck), Counter(setup.deck) - before


def after_a_game(table, taken, them):
    table(bot="3 Swamp; 2 Mountain; hand: Hill Giant; library: 5 Swamp", them=them)
    trials = Trials(taken)
    trials.run([table.moves], Random(0), 20_000)
    return changes(taken, swapped(taken, DeckFormat.CASUAL, trials.swaps()))


def test_removal_comes_in_against_creatures_for_a_card_that_it_cannot_cast(table):
    taken = seated({"Grizzly Bears": 4, "Hill Giant": 4}, {"Murder": 3, "Divination": 2, "Forest": 4})
    assert after_a_game(table, taken, "5 Plains; 2 Serra Angel") == ({"Grizzly Bears": 3}, {"Murder": 3})


def test_removal_goes_out_against_an_opponent_who_has_shown_no_creature(table):
    taken = seated({"Murder": 8}, {"Hill Giant": 2})
    them = "5 Island; graveyard: 3 Divination; hand: 3 Serra Angel"
    assert after_a_game(table, taken, them) == ({"Murder": 2}, {"Hill Giant": 2})


def test_a_deck_stays_as_it_is_without_a_clear_gain(table):
    taken = seated({"Doom Blade": 8}, {"Murder": 4, "Divination": 4})
    assert after_a_game(table, taken, "5 Plains; 2 Serra Angel") == ({}, {})


@pytest.mark.parametrize(
    "card", ["Counterspell", "Dark Ritual", "Shivan Dragon", "Forest", "Old Map", "Seek Anything", "Sol Ring"]
)
def test_it_keeps_lands_and_cards_whose_worth_its_lines_cannot_show(table, card):
    table(bot="2 Swamp; 2 Mountain; hand: Hill Giant", them="5 Plains")
    trials = Trials(seated({card: 8}, {"Hill Giant": 4}))
    trials.run([table.moves], Random(0), 20_000)
    assert trials.swaps() == []


def test_it_keeps_a_card_that_it_really_cast_though_its_lines_find_no_use_for_it(table):
    def swaps(*, cast):
        bot, _ = table(bot="3 Swamp; 2 Mountain; Ornithopter; hand: Murder", them="graveyard: 3 Divination")
        if cast:
            bot.cast("Murder")
            table.resolve()
        trials = Trials(seated({"Murder": 8}, {"Hill Giant": 2}))
        trials.run([table.moves], Random(0), 20_000)
        return trials.swaps()

    assert (swaps(cast=False), swaps(cast=True)) == ([("Murder", "Hill Giant")], [])


def test_it_swaps_only_a_few_cards():
    taken = seated({"Murder": 4, "Doom Blade": 4}, {"Hill Giant": 15})
    out, _ = changes(taken, swapped(taken, DeckFormat.CASUAL, [("Murder", "Hill Giant"), ("Doom Blade", "Hill Giant")]))
    assert out == {"Murder": 4, "Doom Blade": MOST_SWAPS - 4}


def test_it_keeps_its_companion():
    taken = seated({"Doom Blade": 8}, {"Even Companion": 1, "Murder": 2, "Hill Giant": 1}, "Even Companion")
    split = swapped(taken, DeckFormat.CASUAL, [("Doom Blade", "Murder"), ("Doom Blade", "Hill Giant")])
    assert (changes(taken, split)[1], split[0].companion) == ({"Hill Giant": 1}, "Even Companion")


def test_it_leaves_a_copy_to_wish_for():
    taken = seated({"Burning Wish": 4, "Murder": 4}, {"Firebolt": 3})
    assert swapped(taken, DeckFormat.CASUAL, [("Murder", "Firebolt")])[1].count("Firebolt") == 1


def lines_in_twins(kind, monkeypatch):
    games, real, names, rng = [], twins.Watched, KINDS[kind].split("; "), Random(len(kind))
    monkeypatch.setattr(
        twins, "Watched", lambda *arguments, **keywords: games.append(real(*arguments, **keywords)) or games[-1]
    )
    twins.check_secrecy(rng, 0, position(rng, names), [*map(pinned, names + OTHERS)], turns=3, thought=lambda _: "")
    assert games[0].state.cards != games[1].state.cards
    for game in games:
        trials = Trials(seated({"Murder": 8}, {"Hill Giant": 2}))
        trials.run([game.moves], Random(0), 4_000)
        assert trials.rounds
        yield trials.rounds


@pytest.mark.parametrize("kind", ["reveal", "look", "hide", "go face down"])
def test_what_its_seat_did_not_see_changes_nothing(kind, monkeypatch):
    first, twin = lines_in_twins(kind, monkeypatch)
    assert first == twin


def test_a_bot_that_looked_through_the_finished_game_would_be_caught(monkeypatch):
    class Peeking(Knowledge):
        def knows(self, card):
            return True

    monkeypatch.setattr("server.bots.sideboarding.Knowledge", Peeking)
    first, twin = lines_in_twins("reveal", monkeypatch)
    assert first != twin
