from random import Random

import pytest

from domain.engine.engine import Engine
from domain.engine.prompts import ActionKind
from domain.events.table import Back, Motion
from domain.events.terms import Zone
from domain.events.values import Stops
from server.audit.auditor import audit
from server.bots.random_policy import RandomPolicy
from server.model.table_facts import Ending
from server.protocol.fairness import Propose, Vote
from server.protocol.frames import Error
from server.protocol.table import MatchResult, Snapshot, Update
from server.store.archives import stored_tape
from server.system.rejections import Rejected


@pytest.fixture(autouse=True)
def stopped_time(site, monkeypatch):
    site.stop_time(monkeypatch)


async def land_played(site, players):
    """The player who has just played the game's first land, and their board before."""
    while True:
        await site.settled(*players)
        if asked := next((player for player in players if player.prompt), None):
            prompt, before = asked.prompt, board(asked)
            lands = [
                n for n, action in enumerate(getattr(prompt, "actions", ())) if action.kind is ActionKind.PLAY_LAND
            ]
            await asked.answer(prompt.number, tuple(lands[:1]) or prompt.default)
            if lands:
                await site.settled(asked, *players)
                return asked, before


def board(player):
    view = player.view
    return view.status, view.players.copy(), sorted((card.zone, card.face) for card in view.objects.values())


async def moved(site, players, mover, *arguments, **particulars):
    await mover.send(Propose(*arguments, **particulars))
    await site.settled(mover, *players)
    return mover.status.motion


async def voted(site, players, voter, yes=True):
    await voter.send(Vote(voter.status.motion.number, yes))
    await site.settled(voter, *players)


async def refused(client, request, cause):
    await client.send(request)
    with pytest.raises(Rejected, match=cause):
        await client.expect(Snapshot)


async def test_a_takeback_needs_everybodys_consent_and_restores_everything(site):
    players = await site.begun(people=3)
    asker, before = await land_played(site, players)
    second, third = (player for player in players if player is not asker)
    assert not (await moved(site, players, asker, Motion.TAKEBACK)).seen
    await voted(site, players, second)
    await refused(second, Vote(second.status.motion.number, True), "not waiting for your answer")
    await refused(asker, Vote(second.status.motion.number, True), "not waiting for your answer")
    await site.restart(*players)
    assert board(asker) != before
    assert third.status.motion.awaiting == (third.seated.seat,)
    await voted(site, players, third)
    assert board(asker) == before
    assert asker.status.motion is None
    await site.play(players)
    assert audit(stored_tape(site.store, asker.status.game), "game").ok


async def test_takebacks_are_limited_whether_or_not_they_are_granted(site):
    players = await site.begun(takebacks=1)
    asker, _ = await land_played(site, players)
    await moved(site, players, asker, Motion.TAKEBACK)
    await voted(site, players, players[1 - asker.seated.seat], yes=False)
    assert any(card.zone is Zone.BATTLEFIELD for card in asker.view.objects.values())
    assert asker.status.seats[asker.seated.seat].takebacks == 0
    await refused(asker, Propose(Motion.TAKEBACK), "you have asked for yours")


async def test_a_takeback_warns_of_cards_seen_since(site):
    players = await site.begun()
    await site.play(players, 3)
    while not any(line.turn == 4 and "draws" in line.text for line in players[0].history):
        asked = next(player for player in players if player.prompt)
        await asked.answer(asked.prompt.number, asked.prompt.default)
        await site.settled(asked, *players)
    await site.settled(*players)
    assert (await moved(site, players, players[players[0].view.status.active], Motion.TAKEBACK)).seen


async def test_a_takeback_lapses_when_play_goes_on_and_any_motion_when_nobody_answers(site):
    players = await site.begun()
    asker, _ = await land_played(site, players)
    await moved(site, players, asker, Motion.TAKEBACK, back=Back.TURN)
    await refused(asker, Propose(Motion.DRAW), "another request")
    asked = next(player for player in players if player.prompt)
    await asked.answer(asked.prompt.number, asked.prompt.default)
    await site.settled(asked, *players)
    assert asker.status.motion is None
    number = (await moved(site, players, asker, Motion.DRAW)).number
    site.wait(60)
    await site.settled(*players)
    await refused(players[1 - asker.seated.seat], Vote(number, True), "no longer open")


async def test_against_bots_a_takeback_is_immediate_and_unlimited(site):
    players = await site.begun(people=1, bots=1, takebacks=1)
    for _ in range(3):
        person, before = await land_played(site, players)
        await moved(site, players, person, Motion.TAKEBACK)
        assert board(person) == before


async def test_a_draw_by_agreement(site):
    players = first, second = await site.begun()
    await moved(site, players, first, Motion.DRAW)
    await voted(site, players, first, yes=False)
    assert first.history[-1].text == "Player 0 withdraws that"
    await moved(site, players, first, Motion.DRAW)
    await voted(site, players, second)
    assert first.status.result == MatchResult((), Ending.PLAYED)


async def test_without_clocks_the_others_may_remove_a_player_who_stays_away(site):
    first, second, absent = await site.begun(people=3)
    await refused(first, Propose(Motion.REMOVE, 2), "only a disconnected player")
    await absent.socket.close()
    await site.settled(first, second)
    site.wait(119.5)
    await refused(first, Propose(Motion.REMOVE, 2), "1 more second")
    site.wait(1)
    await moved(site, [second], first, Motion.REMOVE, 2)
    await site.rejoin(absent)
    await site.settled(absent, first, second)
    assert first.status.motion is None

    await absent.socket.close()
    await site.settled(first, second)
    site.wait(120)
    await moved(site, [second], first, Motion.REMOVE, 2)
    await voted(site, [first], second)
    assert first.view.players[2].lost
    await site.rejoin(absent)
    await refused(absent, Propose(Motion.DRAW), "no longer in this game")
    await site.play([first, second, absent])


async def test_when_the_engine_keeps_failing_the_players_can_agree_on_no_result(site, monkeypatch):
    players = asked, other = await site.duel()
    await refused(asked, Propose(Motion.NO_RESULT), "engine has failed")
    apply = Engine.apply
    monkeypatch.setattr(Engine, "apply", lambda engine, move: 1 / 0 if hasattr(move, "picks") else apply(engine, move))
    await asked.answer(asked.prompt.number, RandomPolicy(Random(0)).decide(asked.prompt))
    for player in players:
        await player.expect(Error)
    assert other.status.fault
    await moved(site, players, asked, Motion.NO_RESULT)
    await voted(site, players, other)
    assert other.status.result == MatchResult((), Ending.NO_RESULT)


async def test_the_players_can_go_on_by_hand_with_a_card_that_the_engine_fails_on(site, monkeypatch):
    players = await site.begun()
    with monkeypatch.context() as patch:
        patch.setattr("domain.rules.turn.priority.resolve_top", lambda game: 1 / 0)
        policy = RandomPolicy(Random(0))
        while not players[0].status.fault:
            asked = next(player for player in players if player.prompt)
            await asked.answer(asked.prompt.number, policy.decide(asked.prompt))
            await site.settled(asked, *players)
    first, second = players
    await refused(first, Propose(Motion.ASSIST, card="Black Lotus"), "a card that you can see")
    card = next(face.name for face in first.view.faces if face.abilities and "Land" not in face.types)
    assert (await moved(site, players, first, Motion.ASSIST, card=card)).card == card
    await voted(site, players, second)
    assert (second.status.assisted, second.status.fault) == (True, False)
    await site.play(players)
    assert audit(stored_tape(site.store, first.status.game), "game").ok


async def test_a_player_is_not_told_the_logs_number_for_their_takeback(site):
    players = await site.begun()
    player, _ = await land_played(site, players)
    await player.send(Propose(Motion.TAKEBACK))
    assert '"to"' not in (await player.expect(Update)).accepted


async def test_new_stops_cannot_make_play_go_on_in_a_pause(site):
    players = await site.begun()
    await site.play(players, 1)
    asked, other = sorted(players, key=lambda player: player.prompt is None)
    await moved(site, players, asked, Motion.PAUSE)
    await voted(site, players, other)
    await asked.set_stops(Stops(own_turn=(), other_turns=()))
    with pytest.raises(Rejected, match="paused"):
        await asked.expect(Update)
