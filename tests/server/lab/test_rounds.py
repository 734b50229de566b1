from collections import Counter
from functools import partial

import msgspec
import pytest
from msgspec.structs import replace

from server.bots.policy import Policy
from server.lab import files, rounds
from server.lab.plan import deck_test
from server.lab.rounds import play_round
from server.lab.tally import Tally
from server.system.cores import map_on_all_cores
from server.tools.simulation import load_deck
from server.trust.tape import Tape

NEHEB, MORAUG, ARBITER = map(load_deck, ("neheb", "moraug", "arbiter"))
LANDS = replace(NEHEB, name="Lands", deck=("Mountain",) * len(NEHEB.deck))


def plan_of(deck=NEHEB, version=None, opponents=(MORAUG,), count=6, **more):
    return replace(deck_test(deck, version, opponents, count, 3, Policy.RANDOM), **more)


def report_of(plan, cores=1):
    tally = Tally(plan)
    for played in map_on_all_cores(partial(play_round, plan), range(plan.rounds), 1, cores, worth=0):
        tally.add(played)
    return replace(tally.report(), cpu_seconds=0)


def test_a_seed_gives_the_same_report_on_any_number_of_cores():
    plan = plan_of(version=LANDS, count=4)
    assert report_of(plan, cores=2) == report_of(plan)


def test_each_opponent_is_played_as_often_on_the_play_as_on_the_draw():
    (deck,) = report_of(plan_of(opponents=(MORAUG, LANDS), count=8)).decks
    assert [(each.name, each.on_play.of, each.on_draw.of) for each in deck.opponents] == [
        (MORAUG.name, 2, 2),
        ("Lands", 2, 2),
    ]
    assert deck.opponents[1].games.count == 4
    assert deck.wins == deck.on_play.count + deck.on_draw.count == sum(deck.winning_turns.values())
    assert {card.won_when_drawn.of + card.won_when_not_drawn.of for card in deck.cards} == {8}


def test_a_first_lap_through_many_opponents_is_half_on_the_draw():
    assert [plan_of(opponents=(MORAUG, ARBITER) * 2).first_in(number) for number in range(4)] == [0, 1, 0, 1]


def test_a_match_goes_to_two_wins_and_the_loser_of_a_game_starts_the_next(tmp_path):
    plan, lengths = plan_of(best_of=3, tapes=tmp_path), set()
    for number in range(4):
        (match,) = play_round(plan, number).matches
        starters = [Tape.unpack(game.tape[1], game.tape[0]).moves()[0].input.first for game in match.games]
        winners = [game.winners[0] for game in match.games]
        assert starters == [number % 2, *(1 - winner for winner in winners[:-1])]
        assert Counter(winners)[winners[-1]] == 2
        assert (match.won_by(winners[-1]), match.won_by(1 - winners[-1])) == (True, False)
        lengths.add(len(winners))
    assert lengths == {2, 3}


def test_a_deck_compared_with_itself_plays_the_same_games():
    report = report_of(plan_of(version=NEHEB))
    first, second = report.decks
    assert second == replace(first, name=f"{first.name} (2)")
    assert (report.games, report.comparison.pairs, report.comparison.difference.mean) == (12, 6, 0)


def test_a_worse_version_is_called_worse():
    plan = plan_of(version=LANDS, opponents=(LANDS,))
    report = report_of(plan)
    assert (report.comparison.only_first_won >= 2, report.comparison.only_second_won) == (True, 0)
    plan = plan_of(version=LANDS, opponents=())
    report = report_of(plan)
    assert report.version.turns == [16] * 6
    assert report.difference.mean == pytest.approx(16 - report.mean_turn, abs=0.001)
    assert f"{NEHEB.name} is faster." in files.html_page(plan, report)


def test_a_game_that_fails_is_an_error_and_no_loss(monkeypatch):
    play_out = rounds.play_out
    monkeypatch.setattr(rounds, "play_out", lambda game, bots: 1 / 0 if game.game == "sim-4" else play_out(game, bots))
    report = report_of(plan_of(count=3))
    assert (report.games, report.errors, report.decks[0].games.of) == (3, 1, 2)


@pytest.mark.parametrize("opponents", [(), (MORAUG,)])
@pytest.mark.parametrize("count", [0, 1])
def test_a_test_that_is_stopped_at_once_has_a_report_in_every_form(opponents, count):
    plan = plan_of(replace(NEHEB, name="<b>Mine"), LANDS, opponents, count)
    report = report_of(plan)
    assert msgspec.json.decode(msgspec.json.encode(report))["rounds"] == count
    assert {row.deck for row in files.figures(report)} == {"<b>Mine", "Lands"}
    assert ("&lt;b&gt;Mine" in (page := files.html_page(plan, report)), "<b>" in page) == (True, False)


def test_what_a_bot_sideboards_in_counts_only_in_the_later_games(monkeypatch):
    deck = load_deck("neheb", sideboarding=True)
    added = min(set(deck.sideboard) - set(deck.deck))
    monkeypatch.setattr(rounds, "_bot_maker", lambda name: Policy.RANDOM.bot)
    monkeypatch.setattr("server.bots.sideboarding.STEPS", 1)
    monkeypatch.setattr("server.bots.sideboarding.Trials.swaps", lambda trials: [("Blaze", added)])
    (figures,) = report_of(plan_of(deck, count=1, best_of=3, bots=(Policy.FAST, Policy.RANDOM))).decks
    (card,) = (card for card in figures.cards if card.name == added)
    assert card.won_when_drawn.of + card.won_when_not_drawn.of == figures.later_games.of == figures.games.of - 1
