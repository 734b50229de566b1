import asyncio
import sys
from collections import Counter
from pathlib import Path
from random import Random

import httpx
import pytest

from domain.events.stack import SpellCast
from domain.events.table import Motion
from domain.events.values import Stops
from server.audit.auditor import audit
from server.bots.random_policy import RandomPolicy
from server.model.table_facts import Ending, Settings, Stage
from server.protocol.fairness import Propose, Vote
from server.protocol.table import ConcedeMatch, MatchResult, OwnDeck, SeatPlan, Sideboard, Snapshot
from server.store.archives import stored_tape
from server.system.rejections import Rejected

ROOT = Path(__file__).parents[4]


@pytest.fixture(autouse=True)
def stopped_time(site, monkeypatch):
    site.stop_time(monkeypatch)


async def next_game(site, players):
    for player in players:
        await player.send(Sideboard())
    await asyncio.gather(*(player.expect(Snapshot) for player in players))


def started(site, player):
    return stored_tape(site.store, player.status.game).moves()[0]


async def test_a_best_of_three_is_played_to_two_wins_and_every_game_passes_its_audit(site):
    players = first, _ = await site.begun(best_of=3)
    await asyncio.gather(*(player.play_match(RandomPolicy(Random(0))) for player in players))
    (winner,) = first.status.result.winners
    assert first.status.seats[winner].wins == 2
    assert all(audit(stored_tape(site.store, game.game), "game").ok for game in first.status.games)


async def test_the_loser_sideboards_across_a_restart_and_chooses_who_starts(site):
    players = loser, winner = await site.begun(best_of=3)
    await loser.concede()
    before = await loser.expect(OwnDeck)
    assert Counter(started(site, loser).input.seats[0].sideboard) == Counter(before.sideboard)
    await loser.send(Sideboard((*before.main, "Black Lotus")))
    with pytest.raises(Rejected, match="Black Lotus"):
        await loser.expect(OwnDeck)
    main = before.main[3:] + before.sideboard[:3]
    await loser.send(Sideboard(main))
    await loser.expect(OwnDeck)

    await site.restart(*players)
    assert (await loser.expect(OwnDeck)).main == main
    assert [seat.ready for seat in winner.status.seats] == [True, False]
    await winner.send(Sideboard())
    await asyncio.gather(*(player.expect(Snapshot) for player in players))
    assert Counter(started(site, loser).input.seats[0].deck) == Counter(main)
    assert Counter(started(site, loser).input.seats[0].sideboard) == Counter(before.main[:3] + before.sideboard[3:])
    assert (loser.prompt.purpose, winner.prompt) == ("starting_player", None)


async def test_a_player_who_is_no_longer_ready_is_waited_for_and_plays_their_last_deck_when_time_runs_out(site):
    players = loser, winner = await site.begun(best_of=3)
    await loser.concede()
    before = await loser.expect(OwnDeck)
    main = before.main[1:] + before.sideboard[:1]
    await loser.send(Sideboard())
    await loser.send(Sideboard(ready=False))
    await site.settled(*players)
    winner.heard = []
    await loser.send(Sideboard(main, ready=False))
    await site.settled(*players)
    assert (winner.heard, loser.heard[-1].main, loser.heard[-1].played) == ([], main, before.main)

    await site.restart(*players)
    await winner.send(Sideboard())
    await site.settled(winner, loser)
    assert (winner.status.stage, [seat.ready for seat in winner.status.seats]) == (Stage.SIDEBOARDING, [False, True])
    site.wait(180)
    await asyncio.gather(*(player.expect(Snapshot) for player in players))
    assert Counter(started(site, loser).input.seats[0].deck) == Counter(main)


async def test_stops_last_into_the_next_game_but_passing_through_a_turn_does_not(site):
    players = loser, _ = await site.begun(best_of=3)
    await loser.set_stops(Stops(hold_priority=True, pass_turn=3))
    await loser.concede()
    await loser.expect(OwnDeck)
    await next_game(site, players)
    assert loser.view.players[0].stops == Stops(hold_priority=True)


async def test_nothing_hidden_is_handed_out_between_games(site):
    loser, _ = await site.begun(best_of=3)
    await loser.concede()
    await loser.expect(OwnDeck)
    assert loser.status.games[0].archive is None
    async with httpx.AsyncClient(trust_env=False, headers={"Authorization": f"Bearer {loser.seated.token}"}) as http:
        assert (await http.get(f"http://{site.address}/games/{loser.status.game}.tape")).status_code == 403


async def test_a_player_who_stays_away_cannot_stall_the_match(site):
    absent, present = await site.begun(best_of=3)
    await absent.concede()
    await absent.socket.close()
    await present.expect(OwnDeck)
    for seconds, stage in ((179, Stage.SIDEBOARDING), (1, Stage.PLAYING)):
        site.wait(seconds)
        await site.settled(present)
        assert present.status.stage is stage
    await site.rejoin(absent)
    await absent.concede()
    await site.settled(absent, present)
    assert present.status.result.winners == (1,)
    (problem,) = audit(stored_tape(site.store, present.status.game), "game").problems
    assert problem.startswith("the game began without a nonce from Player")


async def test_a_drawn_game_does_not_count_and_the_same_player_chooses_again(site):
    players = chooser, other = await site.duel(best_of=3)
    await other.send(Propose(Motion.DRAW))
    await site.settled(other, chooser)
    await chooser.send(Vote(chooser.status.motion.number, yes=True))
    await site.settled(*players)
    await next_game(site, players)
    assert chooser.prompt
    for loser in (chooser, other):
        await loser.concede()
        await site.settled(loser, *players)
        await next_game(site, players)
    assert len(other.status.games) == 4
    assert [seat.wins for seat in other.status.seats] == [1, 1]


@pytest.mark.parametrize("between_games", [False, True])
async def test_conceding_the_match_ends_it_whatever_the_score(site, between_games):
    players = leader, other = await site.begun(best_of=3)
    await other.concede()
    await site.settled(other, leader)
    if not between_games:
        await next_game(site, players)
    await leader.send(ConcedeMatch())
    await site.settled(*players)
    assert other.status.result == MatchResult((1,), Ending.CONCEDED)
    assert all(game.archive for game in other.status.games)


async def test_a_best_of_three_is_for_two(site):
    with pytest.raises(Rejected, match="for two players"):
        await (await site.visitor()).create_table(*[SeatPlan()] * 3, settings=Settings(best_of=3))


async def test_the_example_bot_plays_a_match(site):
    run = [sys.executable, "-c", "import runpy; runpy.run_path('docs/example_bot.py')", site.url]
    process = await asyncio.create_subprocess_exec(*run, cwd=ROOT, stdout=asyncio.subprocess.PIPE)
    table = site.store.table((await process.communicate())[0].decode().split()[0])
    assert table.match_over
    events = [
        event for game in table.games for move in stored_tape(site.store, game.id).moves() for event in move.events
    ]
    assert any(isinstance(event, SpellCast) and event.player == 0 for event in events)
