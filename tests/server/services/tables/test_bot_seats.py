"""Bots that look ahead, at real tables."""

import asyncio
from collections import Counter

import pytest

from domain.events.table import Motion
from domain.events.terms import Zone
from server.bots import levels
from server.bots.bot import BOT_STOPS
from server.bots.smart import SmartBot
from server.bots.thinkers import GameCopy, Thinkers
from server.client import BotLevel, DeckText, Rejected, SeatPlan, Settings, Stage
from server.protocol.fairness import Chat, Propose, Say
from server.protocol.lobby import Decks, ListDecks
from server.protocol.table import AskRematch, ConcedeMatch, Sideboard, Snapshot, TableCreated, TableStatus, Update
from server.services.tables.bot_sideboards import BotSideboards
from server.store.archives import stored_tape
from tests.quick_bots import think_less
from tests.server.audit.forging import kept_by
from tests.server.audit.test_setup import together

OFF_COLOR = DeckText("24 Mountain\n30 Monastery Swiftspear\n6 Doom Blade\nSideboard\n4 Thermo-Alchemist\n2 Swamp")


class Defaults:
    def decide(self, prompt, view):
        lands = [index for index, action in enumerate(getattr(prompt, "actions", ())) if action.kind == "play_land"]
        return lands[:1] or prompt.default


@pytest.fixture(autouse=True)
def real_bots(site, monkeypatch):
    site.policy = site.host.policy = None
    think_less(monkeypatch.setattr)


class Gate:
    """While it is shut, calls of that method wait."""

    def __init__(self, monkeypatch, owner, name):
        self.calls, self.waiting, self._open, real = [], asyncio.Queue(), asyncio.Event(), getattr(owner, name)
        self._open.set()

        async def gated(*arguments):
            self.calls.append(arguments)
            if not self._open.is_set():
                self.waiting.put_nowait(asyncio.current_task())
                await self._open.wait()
            return await real(*arguments)

        monkeypatch.setattr(owner, name, gated)
        self.shut, self.open = self._open.clear, self._open.set


@pytest.fixture
def searches(monkeypatch):
    async def search(copy, bot, progress):
        return bot.search(copy.engine), bot

    monkeypatch.setattr(Thinkers, "prepare", lambda _: None)
    monkeypatch.setattr(GameCopy, "search", search)
    return Gate(monkeypatch, GameCopy, "search")


async def against(site, bot=None, **settings):
    ann = await site.visitor()
    table = await ann.create_table(SeatPlan(), bot or SeatPlan(True, "neheb"), settings=Settings(**settings))
    await ann.take_seat(table, "Ann", DeckText("60 Plains"), BOT_STOPS)
    await ann.expect(Snapshot)
    return ann


async def held_in_thought(site, searches):
    """Ann, who has played a land, and the search that has her table waiting."""
    ann = await against(site)
    await ann.play(Defaults(), 2)
    searches.shut()
    playing = asyncio.create_task(ann.play(Defaults()))
    search = await searches.waiting.get()
    playing.cancel()
    await asyncio.wait([playing])
    return ann, search


def lands(client, seat):
    permanents = (it for it in client.view.objects.values() if it.zone is Zone.BATTLEFIELD and it.controller == seat)
    return sum("Land" in client.view.faces[it.face].types for it in permanents)


async def status_when(client, condition):
    while not condition(client.status):
        await client.expect(TableStatus)


async def rematch(site, ann):
    await ann.send(ConcedeMatch())
    await status_when(ann, lambda status: status.result)
    await ann.send(AskRematch())
    await ann.take_seat(await ann.expect(TableCreated), "Ann", "neheb", BOT_STOPS)
    await ann.expect(Snapshot)


async def test_each_bot_plays_at_its_own_level_after_a_restart_and_in_a_rematch(site, searches):
    ann, plans = await site.visitor(), [SeatPlan(), SeatPlan(True, level=BotLevel.EASY), SeatPlan(True)]
    await ann.take_seat(await ann.create_table(*plans), "Ann", "neheb", BOT_STOPS)
    await ann.expect(Snapshot)
    await site.restart(ann)
    await rematch(site, ann)
    assert [seat.level for seat in ann.status.seats] == [None, "easy", "smart"]
    searches.calls.clear()
    await ann.play(Defaults(), 3)
    assert {(bot._seat, bot._level) for _, bot, _ in searches.calls} == {(1, levels.EASY), (2, levels.NORMAL)}


async def test_only_a_bot_has_a_level(site):
    with pytest.raises(Rejected, match="only a bot's seat has a level"):
        await (await site.visitor()).create_table(SeatPlan(level=BotLevel.HARD), SeatPlan(True))


async def test_while_a_bot_thinks_people_chat_and_play_and_its_search_goes_on(site, searches):
    ann, search = await held_in_thought(site, searches)
    await ann.send(Say("Take your time"))
    assert (await ann.expect(Chat)).lines[0].text == "Take your time"
    await site.play(await site.begun(), 2)
    searches.open()
    await ann.play(Defaults(), ann.view.status.turn + 2)
    assert search.result()
    assert searches.waiting.empty()


async def test_a_concession_calls_off_the_search_and_frees_the_copy_of_the_game(site, searches, monkeypatch):
    ann, search = await held_in_thought(site, searches)
    freed = []
    monkeypatch.setattr(GameCopy, "free", lambda copy: freed.append(copy))
    await ann.concede()
    await status_when(ann, lambda status: status.result)
    await site.settled(ann)
    assert search.cancelled()
    assert freed == [searches.calls[-1][0]]


async def test_after_a_takeback_a_bot_has_neither_its_search_nor_its_plan(site, searches):
    ann, search = await held_in_thought(site, searches)
    await site.settled(ann)
    before, old = lands(ann, 0), searches.calls[-1][1]
    await ann.send(Propose(Motion.TAKEBACK))
    while lands(ann, 0) == before:
        await ann.expect(Update)
    searches.calls.clear()
    searches.open()
    await ann.play(Defaults(), ann.view.status.turn + 2)
    assert search.cancelled()
    assert searches.calls[0][1] is not old


async def test_a_restart_in_mid_thought_leaves_the_same_question_to_be_thought_about(site, searches):
    ann, search = await held_in_thought(site, searches)
    *_, asked = searches.calls[-1]
    await site.restart(ann)
    await searches.waiting.get()
    assert search.cancelled()
    assert searches.calls[-1][2] == asked
    searches.open()
    await ann.play(Defaults(), 6)
    assert lands(ann, 1) >= 2


async def test_a_bot_that_cannot_search_plays_by_rule_of_thumb(site, searches, monkeypatch, caplog):
    monkeypatch.setattr(SmartBot, "search", lambda *_: 1 / 0)
    ann = await against(site)
    await ann.play(Defaults(), 6)
    assert "failed to look ahead" in caplog.text
    assert lands(ann, 1) >= 2


async def test_a_process_is_started_for_the_lobby_and_for_a_table_with_a_bot(site, searches, monkeypatch):
    prepared = []
    monkeypatch.setattr(Thinkers, "prepare", lambda pool: prepared.append(pool))
    (ann, _) = await site.begun()
    assert not prepared
    await ann.send(ListDecks())
    await ann.expect(Decks)
    await ann.take_seat(await ann.create_table(SeatPlan(), SeatPlan(), SeatPlan(True)), "Ann", "neheb")
    assert prepared == [site.host.thinkers] * 2


def bots_deck(site, game):
    return Counter(stored_tape(site.store, game).moves()[0].input.seats[1].deck)


async def test_a_bot_sideboards_across_a_restart_passes_the_audit_and_has_its_first_deck_in_a_rematch(
    site, monkeypatch
):
    site.stop_time(monkeypatch)
    choices = Gate(monkeypatch, BotSideboards, "_choose")
    choices.shut()
    ann = await against(site, SeatPlan(True, OFF_COLOR), best_of=3)
    await ann.play(Defaults(), 6)
    await ann.concede()
    await choices.waiting.get()
    await site.restart(ann)
    choices.open()
    await ann.send(Sideboard())
    await ann.expect(Snapshot)
    games = [game.game for game in ann.status.games]
    await rematch(site, ann)
    first, second = (bots_deck(site, game) for game in games)
    assert (first - second, second - first) == ({"Doom Blade": 4}, {"Thermo-Alchemist": 4})
    reports = together([stored_tape(site.store, game) for game in games], kept_by(ann))
    assert [report.problems for report in reports] == [[], []]
    assert bots_deck(site, ann.status.game) == first


async def test_a_person_who_is_ready_waits_only_a_few_seconds_for_a_bot_to_sideboard(site, searches, monkeypatch):
    site.stop_time(monkeypatch)
    choices = Gate(monkeypatch, BotSideboards, "_choose")
    choices.shut()
    ann = await against(site, best_of=3)
    await ann.concede()
    await ann.send(Sideboard())
    choice = await choices.waiting.get()
    await status_when(ann, lambda status: status.seats[0].ready)
    await site.settled(ann)
    assert ann.status.stage is Stage.SIDEBOARDING
    site.wait(5)
    await ann.expect(Snapshot)
    assert choice.cancelled()
    assert bots_deck(site, ann.status.games[0].game) == bots_deck(site, ann.status.game)
