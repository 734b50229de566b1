import pytest

from domain.events.table import Motion
from projections.clocks import Clocks
from server.audit.auditor import audit
from server.model.table_facts import Clock, Ending, Stage
from server.protocol.fairness import Propose, Vote
from server.protocol.table import MatchResult, Sideboard, Snapshot, Update
from server.store.archives import stored_tape
from server.system.rejections import Rejected


@pytest.fixture(autouse=True)
def stopped_time(site, monkeypatch):
    site.stop_time(monkeypatch)


async def timed(site, seconds=600, increment=0, **settings):
    players = await site.duel(clock=Clock(seconds, increment), **settings)
    await site.settled(*players)
    return players


async def seconds_left(site, asker, player):
    await asker.join(asker.seated.table, asker.seated.token)
    return asker.clocks.left[player.seated.seat] / 1000


async def test_only_the_player_who_is_asked_is_charged(site):
    players = asked, other = await timed(site)
    site.wait(10)
    assert [await seconds_left(site, asked, player) for player in players] == [590, 600]
    assert asked.clocks.running == asked.seated.seat
    await asked.concede()
    await site.settled(*players)
    used = Clocks.after(stored_tape(site.store, asked.status.game).moves()).used
    assert (used[asked.seated.seat], used[other.seated.seat]) == (10_000, 0)


async def test_the_increment_comes_with_each_of_a_players_turns(site):
    players = await timed(site, increment=5)
    await site.play(players, 2)
    first = players[0].view.status.active
    assert (players[0].clocks.left[first], players[0].clocks.left[1 - first]) == (610_000, 605_000)


async def test_a_lost_clock_loses_the_whole_match(site):
    players = asked, other = await timed(site, best_of=3)
    site.wait(599)
    await site.settled(*players)
    assert other.status.stage is Stage.PLAYING
    site.wait(1)
    await site.settled(*players)
    assert other.status.result == MatchResult((other.seated.seat,), Ending.TIME)
    assert audit(stored_tape(site.store, asked.status.game), "game").ok


async def test_a_clock_runs_on_into_the_next_game_but_not_between_games(site):
    players = asked, other = await timed(site, best_of=3)
    site.wait(100)
    await asked.concede()
    await site.settled(*players)
    site.wait(50)
    for player in players:
        await player.send(Sideboard())
    for _ in range(3):
        await site.settled(*players)
    assert len(asked.status.games) == 2
    assert [await seconds_left(site, asked, player) for player in (asked, other)] == [500, 600]


async def test_a_disconnected_player_has_their_grace_once_and_then_only_the_clock(site):
    asked, other = await timed(site)
    for away, left in ((100, 600), (50, 570)):
        await asked.socket.close()
        assert "is disconnected" in (await other.expect(Update)).history[0].text
        site.wait(away)
        await other.send(Propose(Motion.REMOVE, asked.seated.seat))
        with pytest.raises(Rejected, match="no clocks"):
            await other.expect(Snapshot)
        await site.rejoin(asked)
        await site.settled(asked, other)
        assert await seconds_left(site, other, asked) == left


async def test_the_servers_downtime_is_charged_to_nobody(site):
    players = asked, _ = await timed(site)
    site.wait(30)
    await asked.set_stops(asked.view.players[asked.seated.seat].stops)
    await site.settled(*players)
    await site.stop()
    site.wait(5000)
    await site.start()
    for player in players:
        await site.rejoin(player)
    await site.settled(*players)
    assert await seconds_left(site, asked, asked) == 570
    assert any("server was down" in line.text for line in asked.history)
    await site.play(players)
    assert audit(stored_tape(site.store, asked.status.game), "game").ok


async def test_an_agreed_pause_stops_play_and_clocks_until_it_runs_out(site):
    players = asked, other = await timed(site)
    await asked.send(Propose(Motion.PAUSE, minutes=20))
    await site.settled(*players)
    await other.send(Vote(other.status.motion.number, yes=True))
    await site.settled(other, asked)
    assert asked.status.pause.ends_in == 1_200_000
    await asked.answer(asked.prompt.number, asked.prompt.default)
    with pytest.raises(Rejected, match="paused"):
        await asked.expect(Update)
    site.wait(1200)
    await site.settled(*players)
    assert asked.status.pause is None
    assert await seconds_left(site, asked, asked) == 600


async def test_a_bot_has_no_clock(site):
    (person,) = await site.begun(people=1, bots=1, clock=Clock(60))
    await site.settled(person)
    assert person.clocks.left == (60_000, None)
