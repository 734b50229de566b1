import asyncio
from random import Random

import pytest
from eventsourcing.persistence import DataError

from domain.engine.engine import Engine
from domain.events.inputs import Answer, Recover
from domain.events.terms import Purpose
from domain.events.values import Stops
from projections.viewer import Viewer
from server.audit.auditor import audit
from server.audit.findings import Verdict
from server.audit.integrity import open_envelope
from server.bots.random_policy import RandomPolicy
from server.model.table_facts import Clock
from server.protocol.frames import Error
from server.protocol.play import AskPreview, AskWhyNot
from server.protocol.table import Update
from server.services.tables import playing
from server.services.tables.live_game import LiveGame
from server.store.archives import stored_tape
from server.system.rejections import ErrorCode, Rejected
from server.trust.rules_version import RULES_VERSION
from server.work.suspending import Budget
from tests.server.audit.forging import OTHER_RULES


def fails_with_a_secret():
    raise RuntimeError("the top card is Shock")


def failing_once(monkeypatch, owner, name, failure=fails_with_a_secret):
    """The real thing happens, and so changes its state, before it fails."""
    real = getattr(owner, name)

    def fail(*arguments):
        monkeypatch.setattr(owner, name, real)
        real(*arguments)
        failure()

    monkeypatch.setattr(owner, name, fail)


@pytest.mark.parametrize(("owner", "name"), [(Engine, "apply"), (Viewer, "follow")])
async def test_an_exception_costs_only_that_move(site, monkeypatch, owner, name):
    players = await site.begun()
    spectator = await site.spectator(players[0])
    await site.play([*players, spectator], 3)
    asked = next(player for player in players if player.prompt)
    stored = site.store.game(asked.status.game).version

    failing_once(monkeypatch, owner, name)
    await asked.answer(asked.prompt.number, asked.prompt.default)
    for client in (*players, spectator):
        error = await client.expect(Error)
        assert error.code is ErrorCode.ENGINE_FAULT
        assert "Shock" not in error.message
    assert site.store.game(asked.status.game).version == stored
    assert site.store.table(asked.seated.table).game.last_failure == stored + 1

    await site.play([*players, spectator])
    assert audit(stored_tape(site.store, asked.status.game), "game").ok


async def test_a_move_that_is_not_stored_is_told_to_nobody(site, monkeypatch):
    players = asked, _ = await site.duel()
    prompt = asked.prompt

    def full(records):
        raise DataError("string or blob too big")

    with monkeypatch.context() as patch:
        patch.setattr(site.store, "save_served", full)
        await asked.answer(prompt.number, prompt.default)
        for player in players:
            assert (await player.receive()).code is ErrorCode.UNAVAILABLE
            await player.socket.wait_closed()
            assert player.socket.close_code == 1013
    for player in players:
        await site.rejoin(player)
    assert asked.prompt == prompt
    await site.play(players, 1)


async def test_an_answer_whose_acknowledgement_is_lost_is_confirmed_by_the_next_receipt(site):
    players = asked, waiting = await site.duel()
    await asked.answer(asked.prompt.number, asked.prompt.default)
    await waiting.expect(Update)
    await site.restart(*players)
    await site.play(players, 2)
    assert len(asked.witness.kept) > 3


async def test_a_bot_that_fails_or_cheats_takes_the_default(site, monkeypatch, caplog):
    class Broken(RandomPolicy):
        def decide(self, prompt, view=None):
            return (999,) if prompt.number % 2 else 1 / 0

    monkeypatch.setattr("server.bots.random_policy.RandomPolicy", Broken)
    (person,) = await site.begun(people=1, bots=1)
    await site.play([person], 6)
    assert "failed to decide" in caplog.text
    assert "was refused" in caplog.text


async def test_a_long_move_holds_up_no_other_table(site, monkeypatch):
    (slow, _), others = await site.duel(), await site.begun()
    started, released, real = asyncio.Event(), asyncio.Event(), Engine.apply

    def apply(engine, input):
        monkeypatch.setattr(Engine, "apply", real)
        started.set()
        while not released.is_set():
            pass
        return real(engine, input)

    monkeypatch.setattr(Engine, "apply", apply)
    await slow.answer(slow.prompt.number, slow.prompt.default)
    await started.wait()
    await site.play(others, 2)
    released.set()
    assert (await slow.expect(Update)).accepted


def computes_for_ever():
    while True:
        pass


def grows_for_ever():
    kept = []
    while True:
        kept.append(b"x" * 2**16)


@pytest.mark.parametrize(("owner", "name"), [(Engine, "apply"), (Viewer, "follow")])
@pytest.mark.parametrize(
    ("work", "budget", "cause"),
    [(computes_for_ever, Budget(0.1, 80), "0.1 seconds"), (grows_for_ever, Budget(20, 10), "10 MiB of memory")],
)
async def test_a_move_past_its_budget_is_dropped_and_nothing_is_lost(
    site, monkeypatch, owner, name, work, budget, cause
):
    players = asked, _ = await site.duel()
    stored = site.store.game(asked.status.game).version
    monkeypatch.setattr("server.services.tables.live_game.MOVE_BUDGET", budget)
    failing_once(monkeypatch, owner, name, work)
    await asked.answer(asked.prompt.number, asked.prompt.default)
    for player in players:
        assert f"would take more than {cause}" in (await player.expect(Error)).message
    assert site.store.game(asked.status.game).version == stored
    monkeypatch.undo()
    await site.play(players)
    assert audit(stored_tape(site.store, asked.status.game), "game").ok


@pytest.mark.parametrize("question", ["preview", "illegal_reasons"])
async def test_a_question_past_its_budget_is_refused_and_the_game_goes_on(site, monkeypatch, question):
    players = await site.duel()
    await site.play(players, 1)
    await site.settled(*players)
    (asked,) = (player for player in players if player.prompt)
    monkeypatch.setattr(playing, "QUESTION_BUDGET", Budget(0.05, 80))
    monkeypatch.setattr(playing, question, lambda *arguments: computes_for_ever())
    card = next(iter(asked.view.objects))
    await asked.send(AskPreview(asked.prompt.number, 0) if question == "preview" else AskWhyNot(card))
    assert "would take more than 0.05 seconds" in (await asked.expect(Error)).message
    await site.play(players)
    assert audit(stored_tape(site.store, asked.status.game), "game").ok


@pytest.mark.parametrize(("limit", "cause"), [("LONGEST_MOVE_MIB", "game's log"), ("LONGEST_UPDATE_MIB", "to show")])
async def test_a_move_that_is_too_long_to_store_or_to_show_is_dropped(site, monkeypatch, limit, cause):
    players = asked, _ = await site.duel()
    stored = site.store.game(asked.status.game).version
    with monkeypatch.context() as patch:
        patch.setattr("server.services.tables.live_game._LARGE", -1)
        patch.setattr(f"server.services.tables.live_game.{limit}", 0)
        await asked.answer(asked.prompt.number, asked.prompt.default)
        for player in players:
            assert cause in (await player.expect(Error)).message
    assert site.store.game(asked.status.game).version == stored
    await site.play(players, 2)


async def test_a_game_whose_log_is_full_can_only_be_ended(site, monkeypatch):
    players = asked, _ = await site.duel()
    monkeypatch.setattr("server.services.tables.allowance.LONGEST_LOG_MIB", 0)
    await asked.answer(asked.prompt.number, asked.prompt.default)
    for player in players:
        assert "log is full" in (await player.expect(Error)).message
    await asked.concede()
    await site.play(players)
    assert audit(stored_tape(site.store, asked.status.game), "game").ok


async def test_an_empty_room_leaves_memory_and_is_loaded_again(site, monkeypatch):
    site.host.linger = 0
    players = ann, bob = await site.begun()
    await site.play(players, 2)
    loads, load = [], LiveGame.load
    monkeypatch.setattr(LiveGame, "load", lambda *arguments: (loads.append(1), load(*arguments))[1])
    await ann.socket.close()
    await bob.socket.close()
    while any("Room._run" in repr(task) for task in asyncio.all_tasks()):
        await asyncio.sleep(0.001)
    for player in players:
        await site.rejoin(player)
    await site.play(players, 3)
    assert loads == [1]


async def test_moves_that_a_newer_engine_does_not_reproduce_are_taken_back(site, monkeypatch):
    players = await site.begun()
    policy = RandomPolicy(Random(0))
    await site.play(players, 2)
    while (asked := next(player for player in players if player.prompt)).prompt.purpose is Purpose.PRIORITY:
        await asked.answer(asked.prompt.number, policy.decide(asked.prompt))
        for player in players:
            await player.expect(Update)

    monkeypatch.setattr("server.services.tables.match.RULES_VERSION", OTHER_RULES)
    with monkeypatch.context() as patch:
        apply = Engine.apply
        patch.setattr(Engine, "apply", lambda engine, move: () if isinstance(move, Answer) else apply(engine, move))
        await site.restart(*players)
    assert isinstance(stored_tape(site.store, asked.status.game).moves()[-1].input, Recover)
    await site.play(players)
    assert audit(stored_tape(site.store, asked.status.game), "game").verdict is Verdict.UNVERIFIED


async def test_an_upgrade_in_mid_game_is_recorded_in_the_seal(site, monkeypatch):
    players = ann, _ = await site.begun()
    monkeypatch.setattr("server.services.tables.match.RULES_VERSION", OTHER_RULES)
    await site.restart(*players)
    await ann.concede()
    await site.play(players)
    assert open_envelope(stored_tape(site.store, ann.status.game)).seal.rules == (RULES_VERSION, OTHER_RULES)


async def test_no_clock_runs_while_the_engine_fails_on_the_default_answer(site, monkeypatch):
    site.stop_time(monkeypatch)
    asked, other = await site.duel(clock=Clock(60))
    await site.settled(asked, other)
    with monkeypatch.context() as broken:
        accept = Engine._accept
        broken.setattr(
            Engine, "_accept", lambda engine, input: 1 / 0 if isinstance(input, Answer) else accept(engine, input)
        )
        await asked.answer(asked.prompt.number, (prompt := asked.prompt).default)
        await site.settled(asked, other)
    site.wait(600)
    await site.settled(asked, other)
    assert (other.status.fault, other.status.result, other.clocks.running) == (True, None, None)
    await asked.answer(prompt.number, prompt.default)
    assert (await asked.expect(Update)).clocks.running is not None


async def test_what_follows_a_pass_does_not_fill_the_passers_share_of_the_log(site, monkeypatch):
    players = await site.duel()
    monkeypatch.setattr("server.services.tables.allowance.MOST_WEIGHT", 10_000)
    while site.store.game(players[0].status.game).version < 24:
        asked = next(player for player in players if player.prompt)
        await asked.answer(asked.prompt.number, asked.prompt.default)
        for player in players:
            await player.expect(Update)
    for player in players:
        await player.set_stops(Stops())
        while not (await player.expect(Update)).accepted:
            pass
        assert player.view.players[player.status.you].stops == Stops()


async def test_a_player_who_has_filled_their_share_of_the_log_can_only_play_on_by_default(site, monkeypatch):
    monkeypatch.setattr("server.services.tables.allowance.MOST_WEIGHT", 10_000)
    asked, other = await site.duel()
    await asked.set_stops(Stops(yields=("x" * 200,) * 32))
    await asked.expect(Update)
    await site.restart(asked, other)
    await asked.set_stops(Stops())
    with pytest.raises(Rejected, match="your share"):
        await asked.expect(Update)
    await asked.answer(asked.prompt.number, asked.prompt.default)
    assert (await asked.expect(Update)).accepted
    await other.set_stops(Stops())
    await site.settled(other)
    assert other.view.players[other.status.you].stops == Stops()
