"""Honest games in which one player answers for another, or the game begins again."""

import asyncio
from random import Random

import pytest

from domain.events.game import GameRestarted
from domain.events.players import PlayerControlled
from domain.events.table import Motion
from domain.events.values import Stops
from server.bots.random_policy import RandomPolicy
from server.model.table_facts import Clock, Settings
from server.protocol.fairness import Propose, Vote
from server.protocol.lobby import DeckText
from server.protocol.play import ChangeStops, ConcedeGame
from server.protocol.table import ConcedeMatch, SeatPlan, Snapshot
from server.store.archives import stored_tape
from tests.imported import import_cards
from tests.server.audit.forging import kept_by
from tests.server.audit.test_setup import together

DECK = DeckText("20 Mind Leash\n10 Borrowed Day\n10 Clock Breaker\n20 Forest")


@pytest.mark.parametrize("seed", range(2))
async def test_a_match_with_both_and_with_takebacks_stops_and_clocks_passes(judged, seed):
    site, policy = judged.site, RandomPolicy(rng := Random(seed))
    import_cards(site.home, "Mind Leash", "Borrowed Day", "Clock Breaker")
    ann, bob = players = judged.players = [await site.visitor() for _ in range(2)]
    settings = Settings(best_of=3, clock=Clock(600, 2), takebacks=20)
    table = await ann.create_table(SeatPlan(), SeatPlan(), settings=settings)
    judged.table = table.table
    for player, name in zip(players, ("Ann", "Bob"), strict=True):
        await player.take_seat(table, name, DECK)
    await asyncio.gather(*(player.expect(Snapshot) for player in players))
    for step in range(1, 121):
        await judged.do(ann, None)
        asked, other = sorted(players, key=lambda player: player.prompt is None)
        site.wait(1)
        if step % 25 == 0:
            await judged.do(asked, Propose(Motion.TAKEBACK))
            await judged.do(other, Vote(other.status.motion.number, yes=True))
        elif step % 11 == 0:
            await judged.do(rng.choice(players), ChangeStops(Stops(confirm_payment=step % 2 == 0)))
        elif step == 60:
            await site.restart(*players)
        else:
            await asked.answer(asked.prompt.number, policy.decide(asked.prompt, asked.view))
            await judged.do(asked, None)
    await judged.do(ann, ConcedeGame())
    await judged.next_game()
    await judged.do(bob, ConcedeMatch())
    tapes = [stored_tape(site.store, game.game) for game in ann.status.games]
    assert {GameRestarted, PlayerControlled} <= {type(event) for move in tapes[0].moves() for event in move.events}
    reports = together(tapes, kept_by(ann) + kept_by(bob))
    assert [(report.problems, report.notes) for report in reports] == [([], [])] * 2
    assert [player.witness.elsewhere for player in players] == [[], []]
