"""However its games end, an honest match passes with its players' receipts."""

import asyncio

import pytest

from domain.cards.formats import DeckFormat
from domain.events.table import Motion
from domain.events.terms import Purpose
from domain.events.values import EVERY_STOP
from server.audit.auditor import audit
from server.audit.findings import Verdict
from server.bots.bot import BOT_STOPS
from server.model.table_facts import Clock, Settings, Stage
from server.protocol.fairness import Propose, Vote
from server.protocol.judging import Award, VoidMatch
from server.protocol.lobby import DeckText
from server.protocol.play import ChangeStops, ConcedeGame
from server.protocol.table import AskRematch, ConcedeMatch, SeatPlan, TableCreated, TableStatus
from server.services.tables import results, timeouts
from server.services.tables.match import Match
from server.store.archives import stored_tape
from server.system.time import now
from tests.imported import import_cards
from tests.server.audit.forging import kept_by
from tests.server.audit.test_setup import together

PIPER = "Wandering Piper"


def tapes_of(judged):
    return [stored_tape(judged.site.store, game.game) for game in judged.players[0].status.games]


def assert_all_pass(judged, tapes):
    kept = [entry for player in judged.players for entry in kept_by(player)]
    reports = [*together(tapes, kept), *(audit(tape, "game", kept) for tape in tapes)]
    assert [report.problems for report in reports] == [[]] * 2 * len(tapes)
    assert all(report.receipts for report in reports)


async def seat_all(judged, tables, decks):
    for player, table, deck in zip(judged.players, tables, decks, strict=True):
        await player.take_seat(table, "Somebody", deck, BOT_STOPS)
    judged.table = tables[0].table
    for player in judged.players * 2:
        await judged.do(player, None)


@pytest.mark.parametrize("winners", [(), (1,), (0, 1)])
async def test_a_match_goes_on_after_a_game_that_a_judge_awarded(judged, winners):
    _, bob = await judged.begin(best_of=3, clock=Clock(600))
    await judged.do(await judged.judge(), Award(winners))
    await judged.next_game()
    await judged.do(bob, ConcedeMatch())
    first, second = tapes_of(judged)
    assert_all_pass(judged, [first, second])


async def test_a_host_cannot_name_who_chooses_after_a_game_that_both_players_won(judged, monkeypatch):
    monkeypatch.setattr(results, "chooser", lambda *_: 0)
    _, bob = await judged.begin(best_of=3)
    await judged.do(await judged.judge(), Award((0, 1)))
    await judged.next_game()
    await judged.do(bob, ConcedeMatch())
    assert "who starts" in together(tapes_of(judged))[1].problems[0]


@pytest.mark.parametrize("between_games", [False, True])
async def test_a_double_loss_and_the_rematch_after_it(judged, between_games):
    players = await judged.begin(best_of=3, clock=Clock(600))
    if between_games:
        await judged.do(players[0], ConcedeGame())
    await judged.do(await judged.judge(), VoidMatch("Both were late", all_lose=True))
    tapes, judged.judges = tapes_of(judged), []
    for player in players:
        await judged.do(player, AskRematch())
    invitations = [next(reply for reply in each.heard if isinstance(reply, TableCreated)) for each in players]
    await seat_all(judged, invitations, judged.site.decks[:2])
    await judged.do(players[1], ConcedeMatch())
    assert_all_pass(judged, tapes + tapes_of(judged))
    assert [player.witness.elsewhere for player in players] == [[], []]


async def test_stops_last_through_an_outage_so_long_that_the_game_before_leaves_memory(judged, monkeypatch):
    ann, bob = await judged.begin(best_of=3)
    await judged.do(ann, ChangeStops(EVERY_STOP))
    await judged.do(ann, ConcedeGame())
    await judged.do(bob, None)
    (room,), asleep, sleep = judged.site._rooms, asyncio.Event(), Match.sleep
    with monkeypatch.context() as patch:
        patch.setattr(timeouts, "IDLE", 0)
        patch.setattr(Match, "sleep", lambda match: (asleep.set(), sleep(match))[1])
        room.outage_began()
        room.nudge()
        await asleep.wait()
    room.outage_ended(now())
    judged.site.wait(timeouts.SIDEBOARDING / 1000)
    while ann.status.stage is Stage.SIDEBOARDING:
        await ann.expect(TableStatus)
    for player in judged.players * 2:
        await judged.do(player, None)
    await judged.do(bob, ConcedeMatch())
    assert_all_pass(judged, tapes_of(judged))


async def with_a_color_to_choose(judged):
    """That question comes before the one about who starts."""
    import_cards(judged.site.home, PIPER, "Wastes")
    judged.players = [await judged.site.visitor() for _ in range(2)]
    seats, settings = [SeatPlan()] * 2, Settings(best_of=3)
    table = await judged.players[0].create_table(*seats, format=DeckFormat.COMMANDER, settings=settings)
    await seat_all(judged, [table] * 2, [DeckText(f"1 {PIPER}\n99 Wastes", (PIPER,))] * 2)
    return judged.players


async def draw(judged):
    ann, bob = judged.players
    await judged.do(ann, Propose(Motion.DRAW))
    await judged.do(bob, Vote(bob.status.motion.number, yes=True))
    await judged.next_game()


async def chooser(judged):
    while (asked := next(each for each in judged.players if each.prompt)).prompt.purpose is Purpose.COLOR:
        await asked.answer(asked.prompt.number, (0,))
        await judged.do(asked, None)
    assert asked.prompt.purpose is Purpose.STARTING_PLAYER
    return asked


async def test_the_loser_keeps_the_choice_through_a_game_that_is_drawn_before_they_are_asked(judged):
    ann, bob = await with_a_color_to_choose(judged)
    await judged.do(bob, ConcedeGame())
    await judged.next_game()
    await draw(judged)
    asked = await chooser(judged)
    await judged.do(ann, ConcedeMatch())
    assert_all_pass(judged, tapes_of(judged))
    assert asked is bob


async def test_a_host_cannot_take_the_choice_from_a_player_who_was_not_asked_in_the_first_move(judged, monkeypatch):
    ann, _ = await with_a_color_to_choose(judged)
    other = 1 - (await chooser(judged)).seated.seat
    monkeypatch.setattr(results, "chooser", lambda *_: other)
    await draw(judged)
    await judged.do(ann, ConcedeMatch())
    assert [report.verdict for report in together(tapes_of(judged))] == [Verdict.OK, Verdict.TAMPERED]


async def test_a_host_cannot_name_who_chooses_after_a_draw_in_which_nobody_had_the_choice(judged, monkeypatch):
    ann, _ = await with_a_color_to_choose(judged)
    monkeypatch.setattr(results, "chooser", lambda *_: 0)
    await draw(judged)
    await judged.do(ann, ConcedeMatch())
    assert [report.verdict for report in together(tapes_of(judged))] == [Verdict.OK, Verdict.TAMPERED]
