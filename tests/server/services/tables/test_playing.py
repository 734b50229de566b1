import asyncio
import gc
import json
from pathlib import Path

import httpx
import jsonschema
import msgspec
import pytest
from websockets.server import ServerProtocol

from domain.engine.engine import Engine
from domain.events.terms import Zone
from domain.events.values import Stops
from server.audit.auditor import audit
from server.audit.findings import Verdict
from server.audit.receipts import read_receipts
from server.bots.policy import Policy
from server.model.table_facts import Stage
from server.net import session
from server.protocol.lobby import CheckDeck, Decks, DeckText, ListDecks
from server.protocol.replay import Seek, Source
from server.protocol.table import Join, SeatPlan, Snapshot, TableStatus, Update
from server.services.tables.live_game import LiveGame
from server.store.archives import stored_tape
from server.system.rejections import Rejected
from server.trust.statements import Receipt
from server.trust.tape import Tape


def hands(view):
    return {card.owner for card in view.objects.values() if card.zone is Zone.HAND}


async def test_two_people_finish_a_game_across_restarts_and_it_passes_its_audit(site, tmp_path):
    players = await site.begun()
    for turn in (2, 5):
        await site.play(players, turn)
        before = [msgspec.json.encode((p.view, p.history, p.prompt, p.head)) for p in players]
        await site.restart(*players)
        assert [json.loads(seen) for seen in before] == [
            json.loads(msgspec.json.encode((p.view, p.history, p.prompt, p.head))) for p in players
        ]
    await site.play(players)

    for player in players:
        status = await player.expect(TableStatus)
        assert status.stage is Stage.OVER
        async with httpx.AsyncClient(trust_env=False) as http:
            headers = {"Authorization": f"Bearer {player.seated.token}"}
            response = await http.get(f"http://{site.address}{status.games[0].archive}", headers=headers)
        (tmp_path / "game.tape").write_bytes(response.content)
        (tmp_path / "receipts").write_bytes(player.witness.file())
        report = audit(Tape.read(tmp_path / "game.tape"), "game", read_receipts(tmp_path / "receipts"))
        assert (report.problems, report.notes, report.key) == ([], [], site.host.signer.key)
        assert report.receipts == len(player.witness.kept)
        assert msgspec.json.decode(player.witness.kept[-1].text, type=Receipt).final


@pytest.mark.parametrize("policy", [Policy.RANDOM, Policy.FAST])
async def test_bots_go_on_after_a_restart(site, policy):
    site.policy = policy
    await site.restart()
    (person,) = await site.begun(people=1, bots=2)
    await site.play([person], 4)
    await site.restart(person)
    await site.play([person])
    assert audit(stored_tape(site.store, person.status.game), "game").problems == []


async def test_bots_alone_play_for_a_spectator(site):
    visitor = await site.visitor()
    table = await visitor.create_table(*[SeatPlan(bot=True, deck=site.decks[0])] * 2)
    await visitor.join(table.table)
    await site.play([visitor])
    assert visitor.view.status.winners is not None
    assert len({seat.name for seat in visitor.status.seats}) == 2


async def test_a_table_survives_a_restart_at_each_stage_before_the_game(site):
    ann = await site.visitor()
    table = await ann.create_table(SeatPlan(), SeatPlan())
    await site.restart()
    await ann.connect(site.url)
    await ann.take_seat(table, "Ann", site.decks[0])
    await site.restart(ann)
    assert (ann.status.stage, ann.status.invitation) == (Stage.SEATING, table.invitation)
    assert (await site.spectator(ann)).status.invitation is None
    bob = await site.visitor()
    await bob.take_seat(table, "Bob", site.decks[0])
    await site.restart(bob, ann)
    await ann.expect(TableStatus)
    assert ann.status.stage is Stage.SHUFFLING
    await site.restart(ann, bob)
    assert ann.status.commitment == bob.witness.kept[1]
    await ann.expect(Snapshot)
    assert [player.name for player in ann.view.players.values()] == ["Ann", "Bob"]


async def test_only_a_person_against_bots_passes_when_idle_by_default(site):
    for others, idle in (([True], True), ([False, True], False)):
        people = [await site.visitor() for _ in range(1 + others.count(False))]
        table = await people[0].create_table(SeatPlan(), *(SeatPlan(bot) for bot in others))
        for person in people:
            await person.take_seat(table, "Ann", site.decks[0])
        await asyncio.gather(*(person.expect(Snapshot) for person in people))
        assert {p.view.players[p.seated.seat].stops for p in people} == {Stops(pass_when_idle=idle, spare_colors=idle)}


async def test_a_late_spectator_holds_what_an_early_one_does_and_neither_sees_a_hand(site):
    players = await site.begun()
    early = await site.spectator(players[0])
    await site.play([*players, early], 6)
    late = await site.spectator(players[0])
    assert (late.view, late.history) == (early.view, early.history)
    assert (hands(late.view), late.prompt, late.witness.kept) == (set(), None, [])
    assert all(hands(player.view) <= {player.seated.seat} for player in players)


async def test_a_change_of_stops_is_acknowledged_and_tells_spectators_nothing(site):
    _, waiting = await site.duel()
    spectator = await site.spectator(waiting)
    await waiting.set_stops(Stops(hold_priority=True))
    assert "set_stops" in (await waiting.expect(Update)).accepted
    assert waiting.view.players[waiting.seated.seat].stops.hold_priority
    await spectator.send(ListDecks())
    assert isinstance(await spectator.receive(), Decks)


async def test_a_token_carries_a_seat_to_another_device(site):
    players = ann, bob = await site.begun()
    await site.play(players, 2)
    await bob.socket.close()
    tablet = await site.visitor()
    await tablet.join(bob.seated.table, bob.seated.token)
    await site.play([ann, tablet], 4)
    assert hands(tablet.view) == {1}


async def test_the_table_shows_who_is_connected(site):
    ann, bob = await site.begun()
    await bob.socket.close()
    assert [seat.connected for seat in (await ann.expect(TableStatus)).seats] == [True, False]
    await site.rejoin(bob)
    assert [seat.connected for seat in (await ann.expect(TableStatus)).seats] == [True, True]


async def test_a_move_that_shows_a_viewer_nothing_changes_nothing_that_they_can_ask_for(site):
    players = await site.begun()
    await site.play(players, 2)
    asked, waiting = sorted(players, key=lambda client: client.view.status.waiting != client.seated.seat)
    await site.restart(waiting, asked)
    spectator = await site.spectator(asked)

    async def snapshots():
        for client, token in ((asked, asked.seated.token), (spectator, None)):
            await client.send(Join(asked.seated.table, token))
        return [[await client.receive() for _ in range(2)] for client in (asked, spectator)]

    before = msgspec.json.encode((await snapshots())[1]), asked.head, asked.prompt, asked.witness.kept[-1]
    await waiting.set_stops(Stops(hold_priority=True))
    assert (await waiting.expect(Update)).head != asked.head
    after = await snapshots()
    assert [type(reply) for replies in after for reply in replies] == [TableStatus, Snapshot] * 2
    assert (msgspec.json.encode(after[1]), asked.head, asked.prompt, asked.witness.kept[-1]) == before

    head = spectator.head
    await site.restart(asked, waiting)
    assert ((await site.spectator(asked)).head, asked.head) == (head, before[1])


async def test_seat_tokens_are_not_stored_and_a_live_export_keeps_the_secret(site):
    ann, _ = await site.begun()
    assert all(ann.seated.token.encode() not in file.read_bytes() for file in site.home.iterdir())
    tape = stored_tape(site.store, ann.status.game)
    secret = site.store.table(ann.seated.table).game.secret.hex()
    assert secret.encode() not in tape.header + tape.seal
    assert audit(tape, "game").verdict is Verdict.UNVERIFIED


async def test_real_frames_follow_the_schema(site, monkeypatch):
    frames = {"Request": [], "Reply": []}
    send, read = session.Session.send, session.read_request
    monkeypatch.setattr(session.Session, "send", lambda self, frame: (frames["Reply"].append(frame), send(self, frame)))
    monkeypatch.setattr(session, "read_request", lambda frame: (frames["Request"].append(frame), read(frame))[1])
    players = ann, bob = await site.begun()
    await site.play(players, 8)
    await site.rejoin(bob)
    await ann.set_stops(Stops())
    await ann.concede()
    for request in (
        ListDecks(),
        CheckDeck(DeckText("4 Shok")),
        Seek(Source(ann.seated.table), 3),
        Join("nowhere"),
    ):
        await ann.send(request)
    with pytest.raises(Rejected, match="no table"):
        await ann.expect(Snapshot)

    schema = json.loads((Path(__file__).parents[4] / "docs" / "protocol.schema.json").read_bytes())
    for direction, texts in frames.items():
        messages = [json.loads(text) for text in texts]
        kinds = schema["$defs"][direction]["discriminator"]["mapping"]
        assert len({message["type"] for message in messages}) >= 9
        for message in messages:
            jsonschema.Draft202012Validator({"$ref": kinds[message["type"]], "$defs": schema["$defs"]}).validate(
                message
            )


async def test_an_idle_game_is_freed_without_the_garbage_collector_and_goes_on(site, monkeypatch):
    def engines():
        return sum(type(each) is Engine for each in gc.get_objects())

    players = await site.begun()
    await site.play(players, 2)
    gc.collect()
    gc.disable()
    try:
        before = engines()
        monkeypatch.setattr("server.services.tables.timeouts.SILENCE", 0)
        monkeypatch.setattr("server.services.tables.timeouts.IDLE", 0)
        await site.spectator(players[0])  # The table then looks again at what is due.
        await site.settled(*players)
        await asyncio.sleep(0.01)
        assert engines() == before - 1
    finally:
        gc.enable()
    await site.play(players, 3)


async def test_closed_sockets_are_freed_without_the_garbage_collector(site):
    def sockets():
        return sum(type(each) is ServerProtocol for each in gc.get_objects())

    gc.collect()
    gc.disable()
    try:
        before = sockets()
        polite, rude = await site.visitor(), await site.visitor()
        assert sockets() == before + 2
        await polite.socket.close()
        rude.socket.transport.abort()
        async with asyncio.timeout(30):
            while sockets() > before:
                await asyncio.sleep(0.01)
    finally:
        gc.enable()


async def test_a_stored_move_is_sent_before_the_rules_run_for_a_later_one(site, monkeypatch):
    (early, _), (late, _) = await site.duel(), await site.duel()
    order, held, stored = [], asyncio.Event(), asyncio.Event()
    play, save, apply, send = LiveGame.play, site.store.save_served, Engine.apply, session.Session.send

    async def holding_the_first(game, *arguments):
        if not held.is_set():
            held.set()
            await stored.wait()
        return await play(game, *arguments)

    async def saving(events):
        await save(events)
        stored.set()

    monkeypatch.setattr(LiveGame, "play", holding_the_first)
    monkeypatch.setattr(site.store, "save_served", saving)
    monkeypatch.setattr(Engine, "apply", lambda *arguments: order.append("rules") or apply(*arguments))
    monkeypatch.setattr(session.Session, "send", lambda *arguments: order.append("sent") or send(*arguments))
    await late.answer(late.prompt.number, late.prompt.default)
    await held.wait()
    await early.answer(early.prompt.number, early.prompt.default)
    await asyncio.gather(early.expect(Update), late.expect(Update))
    assert order[:2] == ["rules", "sent"]
