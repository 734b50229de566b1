from collections import defaultdict
from random import Random

from bench.ratings import all_rated, amended, ended_table
from domain.cards.formats import DeckFormat
from domain.cards.house_rules import HouseRules
from domain.events.inputs import Fork
from server.model.account import Account, ErasureAsked
from server.model.finding import MatchKind, OfferMade, SaidInLobby
from server.model.records import DomainEvent
from server.model.skill import Skill, after_match
from server.model.table_facts import Settings
from server.store.erasure import erasing
from server.store.lobby import LatestLines, Offers
from server.store.ratings import Ladder, Ratings
from server.store.store import Store
from server.work.slices import at_once

PLAYERS = "abcdef"


def skills(store):
    view = all_rated(store)
    return {(player, ladder): skill for player in PLAYERS for ladder, skill in view.player(player).skills}


def straight_through(matches):
    found = defaultdict(Skill)
    for table, players, winners in matches:
        keys = [(player, Ladder.of(table.format, len(players))) for player in players]
        if winners is not None:
            found.update(zip(keys, after_match([found[key] for key in keys], winners), strict=True))
    return found


def test_a_pods_winner_takes_from_the_others_alike_and_an_upset_counts_for_more():
    assert [skill.rating for skill in after_match([Skill()] * 4, (2,))] == [1463, 1463, 1612, 1463]
    assert [(each.rating, each.draws) for each in after_match([Skill()] * 2, ())] == [(1500, 1)] * 2
    weak, strong = Skill(20), Skill(30)
    assert after_match([weak, strong], (0,))[0].mu - weak.mu > after_match([weak, strong], (1,))[1].mu - strong.mu > 0


def test_amended_results_give_the_ratings_that_they_would_have_given_at_first_as_does_a_rebuild(store, monkeypatch):
    monkeypatch.setattr("server.store.ratings.MATCHES_AT_A_TIME", 3)
    random, matches = Random(1), []
    for number in range(45):
        winners = random.choice([(0,), (1,), (0,), (1,), (), None])
        if number % 3 == 2:
            match = random.choice(matches)
            match[2] = winners
            store.save(amended(match[0], winners))
        else:
            players, format = random.sample(PLAYERS, random.choice([2, 2, 4])), random.choice(list(DeckFormat)[:2])
            matches.append([ended_table(f"t{number}", players, winners, format), players, winners])
            store.save(matches[-1][0])
        at_once(store.reading_ratings())
    assert skills(store) == straight_through(matches)
    store.database.change(("DROP TABLE ratings", ()))
    assert skills(store) == straight_through(matches)


def test_a_server_that_was_slow_to_rate_a_match_does_not_undo_anothers_work(store, url):
    matches = [(ended_table(f"t{number}", "ab", (0,)), "ab", (0,)) for number in range(3)]
    store.save(*(table for table, _, _ in matches))
    slow = store.reading_ratings()
    for _ in range(3):
        next(slow)
    with Store(url) as other:
        assert skills(other) == straight_through(matches)
    while next(slow, "done") is None:
        assert not at_once(store.reading_view(Ratings)).first_due()
        assert skills(store) == straight_through(matches)


def test_teammates_win_and_lose_together():
    found = after_match([Skill()] * 4, (2, 3), team_size=2)
    assert [(each.wins, each.losses, each.rating > 1500) for each in found] == [(0, 1, False)] * 2 + [(1, 0, True)] * 2


def test_neither_a_fork_nor_a_table_with_house_rules_is_rated(store):
    store.save(ended_table("house", "ab", (0,), settings=Settings(house_rules=HouseRules(life=30))))
    store.save(ended_table("fork", "ab", (0,), fork=Fork("game", 1, "")))
    assert skills(store) == {}


def test_the_lobbys_views_are_rebuilt_without_an_erased_player(store, caplog):
    for player in "ab":
        store.save(DomainEvent(SaidInLobby.prefix + player, 0, SaidInLobby(1, "Name", "Hello")))
        store.save(DomainEvent(OfferMade.prefix + player, 0, OfferMade(1, MatchKind(DeckFormat.CASUAL))))
    store.save(DomainEvent(Account.prefix + "a", 0, ErasureAsked(2)))
    at_once(erasing(store))
    store.database.change(("DROP TABLE offers", ()), ("DROP TABLE lobby_lines", ()))
    assert at_once(store.reading_view(LatestLines)).latest() == [("b", 0)]
    assert [offer.player for offer in at_once(store.reading_view(Offers)).open(None, 9).entries] == ["b"]
    assert not caplog.records
