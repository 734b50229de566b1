"""Replays over the socket: who may see what, and the files that clients send."""

import asyncio
import gzip
import io
import json
from random import Random

import msgspec
import pytest

from domain.events.by_hand import Life
from domain.events.terms import Zone
from projections.view import Onlooker
from server.audit.auditor import audit
from server.model.table_facts import Stage
from server.protocol.play import TakeStep
from server.protocol.replay import (
    AskEffects,
    AskWhy,
    Explained,
    ExportPosition,
    ExportView,
    File,
    FileReceived,
    OpenReplay,
    Outline,
    PlayOn,
    Position,
    Seek,
    SendFile,
    Source,
)
from server.protocol.table import Snapshot, TableCreated, TableStatus
from server.services.replays import files, requests, uploads
from server.store.archives import stored_tape
from server.store.mapper import PACK_TOPIC, pack
from server.store.packing import pack_finished_games
from server.system.rejections import ErrorCode, Rejected
from server.system.time import now

REPLIES = {
    PlayOn: TableCreated,
    OpenReplay: Outline,
    Seek: Position,
    AskWhy: Explained,
    AskEffects: Explained,
    SendFile: FileReceived,
}
END = 10**6


async def ask(client, request):
    await client.send(request)
    return await client.expect(REPLIES.get(type(request), File))


async def refusal(client, request):
    with pytest.raises(Rejected) as refused:
        await ask(client, request)
    return refused.value


def of(player, viewpoint=None, game=1):
    return Source(f"{player.seated.table}-{game}", player.seated.token, viewpoint=viewpoint)


def every_request(source):
    about_a_position = Seek(source, 2), AskEffects(source, 10, 2), ExportPosition(source, 2), PlayOn(source, END, 0)
    return OpenReplay(source), AskWhy(source, 3), ExportView(source), *about_a_position


async def forbidden(client, source):
    return {(await refusal(client, request)).code for request in every_request(source)} == {ErrorCode.FORBIDDEN}


async def hands(client, source):
    view = (await ask(client, Seek(source, 8))).view
    return {card.owner for card in view.objects.values() if card.zone is Zone.HAND}


async def send(client, content, part=20_000):
    for offset in range(0, len(content) or 1, part):
        await ask(client, SendFile(len(content), offset, content[offset : offset + part]))


async def finished(site, **settings):
    players = await site.begun(**settings)
    await site.play(players, 4)
    await players[1].concede()
    await site.play(players)
    return players


async def test_a_live_game_is_replayed_so_far_and_the_rest_follows_in_pages(site, monkeypatch):
    players = ann, _ = await site.begun()
    reader, history = await site.visitor(), []
    first = await ask(reader, OpenReplay(of(ann)))
    assert (first.live, first.viewpoints, first.players) == (True, (0, "spectator"), ("Player 0", "Player 1"))
    await site.play(players, 4)
    monkeypatch.setattr(requests, "MOST_STOPS", 16)
    page = first
    while page.stops:
        history += page.history
        page = await ask(reader, OpenReplay(of(ann), page.after + len(page.stops)))
    assert page.positions > 32
    assert [line.text for line in history] == [line.text for line in ann.history]
    assert (await ask(reader, Seek(of(ann), END))).view.objects.keys() == ann.view.objects.keys()
    reason = (await ask(ann, AskWhy(of(ann), len(history)))).explanation.chains[0].reasons[0]
    assert reason.line == len(history)
    card = next(iter(ann.view.objects.values()))
    effects = (await ask(ann, AskEffects(of(ann), card.id))).explanation
    assert ann.view.faces[card.face] in effects.faces.values()


async def test_only_its_players_see_more_of_a_match_and_only_when_all_of_it_is_over(site):
    players = ann, bob = await finished(site, best_of=3)
    stranger, public = await site.visitor(), Source(f"{ann.seated.table}-1")
    assert site.store.table(ann.seated.table).stage is Stage.SIDEBOARDING
    assert (await refusal(ann, PlayOn(of(ann), END, 0))).code is ErrorCode.FORBIDDEN
    assert await forbidden(ann, of(ann, 1))
    assert await forbidden(ann, of(ann, Onlooker.EVERYTHING))
    assert [await hands(stranger, source) for source in (of(ann), of(bob), public)] == [{0}, {1}, set()]
    await bob.socket.send('{"type":"concede_match"}')
    while (await players[0].expect(TableStatus)).stage is not Stage.OVER:
        pass
    assert [await hands(ann, of(ann, who)) for who in (1, *Onlooker)] == [{1}, set(), {0, 1}]
    assert (await ask(ann, Seek(of(ann, Onlooker.EVERYTHING), 1))).libraries.keys() == {0, 1}
    assert await forbidden(stranger, Source(public.game, viewpoint=0))
    assert await forbidden(stranger, Source(public.game, judge="judge_guess"))
    assert (await refusal(stranger, PlayOn(public, END, 0))).code is ErrorCode.FORBIDDEN
    assert (await refusal(ann, Seek(of(ann, 5), 1))).code is ErrorCode.MALFORMED


async def test_nothing_that_a_seat_can_ask_for_names_a_card_that_it_never_saw(site):
    players = ann, _ = await site.begun()
    await site.play(players, 3)
    deck = set(site.store.table(ann.seated.table).seats[1].setup.deck)
    unseen = deck - {face.name for face in ann.view.faces}
    source, reader = of(ann), await site.visitor()
    outline = await ask(reader, OpenReplay(source))
    said = [outline, gzip.decompress((await ask(reader, ExportView(source))).content).decode()]
    said.append((await ask(reader, ExportPosition(source, END))).content.decode())
    said += [await ask(reader, AskWhy(source, line)) for line in range(1, len(outline.history) + 1)]
    said += [str(await refusal(reader, request)) for request in (AskWhy(source, END), AskEffects(source, 99))]
    assert len(unseen) > 10
    assert [name for name in unseen if name in msgspec.json.encode(said).decode()] == []


async def test_a_table_that_bars_spectators_bars_their_replays(site):
    ann, _ = await finished(site, spectators=False)
    assert await forbidden(await site.visitor(), Source(ann.seated.table))
    assert await hands(ann, of(ann, Onlooker.SPECTATOR)) == set()


async def test_a_spectators_replay_keeps_the_tables_delay_whatever_a_player_has_opened(site, monkeypatch):
    players = ann, _ = await site.begun(delay=600)
    await site.play(players, 3)
    stranger, public = await site.visitor(), Source(ann.seated.table)
    current = await ask(ann, OpenReplay(of(ann, Onlooker.SPECTATOR)))
    assert {stop.moment for stop in (await ask(stranger, OpenReplay(public))).stops} == {1}
    assert (await ask(stranger, Seek(public, END))).view.status.turn == 0
    assert "there is no line" in str(await refusal(stranger, AskWhy(public, len(current.history))))
    monkeypatch.setattr("server.services.tables.rights.now", lambda: now() + 600_000)
    assert (await ask(stranger, OpenReplay(public))).stops == current.stops


async def test_a_game_that_is_not_there_is_refused(site):
    ann, _ = await site.begun()
    sources = {
        Source("nowhere-1"): ErrorCode.NO_SUCH_TABLE,
        of(ann, game=2): ErrorCode.NOT_NOW,
        Source(ann.seated.table, "guess"): ErrorCode.BAD_TOKEN,
        Source(): ErrorCode.NOT_NOW,
    }
    assert {source: (await refusal(ann, OpenReplay(source))).code for source in sources} == sources


def cards_on(view):
    return sorted((card.zone, card.owner, view.faces[card.face].name) for card in view.objects.values())


async def test_a_fork_goes_on_from_that_position_against_a_bot_and_its_archive_passes_the_audit(site):
    ann, _ = await finished(site, spectators=False)
    stops = (await ask(ann, OpenReplay(of(ann, 1)))).stops
    position = max(place for place, stop in enumerate(stops, 1) if (stop.turn, stop.step) == (3, "precombat_main"))
    position = max(place for place, stop in enumerate(stops, 1) if stop.moment == stops[position - 1].moment - 1)
    then, player = (await ask(ann, Seek(of(ann, 1), position))).view, await site.visitor()
    await player.take_seat(await ask(ann, PlayOn(of(ann, 1), position, 1)), "Ann", None)
    await player.expect(Snapshot)
    assert (player.status.you, player.status.forked_from) == (1, of(ann).game)
    assert not player.status.settings.spectators
    assert (player.view.status.turn, cards_on(player.view)) == (then.status.turn, cards_on(then))
    await site.play([player], 6)
    await player.concede()
    await site.play([player])
    assert len((await ask(ann, OpenReplay(of(player)))).history) == len(player.history)
    past = (await ask(ann, Seek(of(player), 3))).view
    assert [each.name for each in past.players.values()] == ["Stand-in bot", "Ann"]
    played_on = "Stand-in bot (in place of Player 0) and Ann (in place of Player 1) play on from here"
    assert any(line.text.startswith(played_on) for line in player.history)
    assert audit(stored_tape(site.store, player.seated.table), "the fork").ok
    await send(ann, stored_tape(site.store, player.seated.table).pack())
    for source in (of(player), Source()):
        assert (await ask(ann, OpenReplay(source))).forked_from == of(ann).game


async def test_a_fork_whose_past_would_not_fit_in_its_first_move_is_refused(site, monkeypatch):
    ann, _ = await finished(site)
    monkeypatch.setattr("server.services.replays.forking.LONGEST_PAST_MIB", 0.01)
    assert "earlier point" in str(await refusal(ann, PlayOn(of(ann), END, 0)))


async def test_an_assisted_game_is_labelled_as_stored_as_a_tape_and_as_a_view(site):
    players = ann, _ = await site.begun(assisted=True)
    await site.play(players, 1)
    await ann.send(TakeStep(Life(1), (0,)))
    await ann.concede()
    await site.settled(ann)
    assert (await ask(ann, OpenReplay(of(ann)))).assisted
    for content in (stored_tape(site.store, ann.seated.table).pack(), (await ask(ann, ExportView(of(ann)))).content):
        await send(ann, content)
        assert (await ask(ann, OpenReplay(Source()))).assisted


async def test_a_friend_takes_a_seat_in_a_fork_and_sees_that_seats_cards_alone(site):
    ann, _ = await finished(site)
    host, friend = await site.visitor(), await site.visitor()
    assert "later point" in str(await refusal(ann, PlayOn(of(ann), 1, 0)))
    assert "no seat 2" in str(await refusal(ann, PlayOn(of(ann), END, 0, frozenset({2}))))
    table = await ask(ann, PlayOn(of(ann), END, 1, frozenset({0})))
    await host.take_seat(table, "Ann", None)
    await friend.take_seat(TableCreated(table.table, host.status.invitation), "Cy", None)
    await asyncio.gather(host.expect(Snapshot), friend.expect(Snapshot))
    assert [player.name for player in friend.view.players.values()] == ["Cy", "Ann"]
    assert {card.owner for card in friend.view.objects.values() if card.zone is Zone.HAND} == {0}
    assert {face.name for face in friend.view.faces} <= {face.name for face in ann.view.faces}
    assert await forbidden(friend, of(friend, 1))


async def test_a_tape_sent_in_parts_is_replayed_for_its_sender_alone(site):
    ann, _ = await finished(site)
    sender, other = await site.visitor(), await site.visitor()
    await send(sender, stored_tape(site.store, ann.seated.table).pack(), part=4000)
    outline, stored = await ask(sender, OpenReplay(Source())), await ask(ann, OpenReplay(of(ann, Onlooker.EVERYTHING)))
    assert (outline.game, outline.stops, outline.history) == (stored.game, stored.stops, stored.history)
    assert (outline.forkable, stored.forkable, outline.assisted, stored.assisted) == (False, True, False, False)
    assert "stored on this server" in str(await refusal(sender, PlayOn(Source(), END, 0)))
    assert await hands(sender, Source(viewpoint=1)) == {1}
    assert (await refusal(other, OpenReplay(Source()))).code is ErrorCode.NOT_NOW


async def test_a_player_exports_their_own_view_in_mid_game_and_it_opens_again(site):
    players = ann, _ = await site.begun()
    await site.play(players, 3)
    file, reader = await ask(ann, ExportView(of(ann))), await site.visitor()
    assert file.name == f"{ann.seated.table}-1-as-0.view"
    _, replay = files.read_view(io.BytesIO(file.content), file.name, 1)
    assert [caption.line.text for caption in replay.captions] == [line.text for line in ann.history]
    await send(reader, file.content)
    assert (await ask(reader, OpenReplay(Source()))).viewpoints == (0,)
    assert await ask(reader, AskWhy(Source(), 9)) == await ask(reader, AskWhy(of(ann), 9))
    scenario = json.loads((await ask(reader, ExportPosition(Source(), END))).content)
    own, other = (side["hand"] for side in scenario["players"].values())
    assert all("card" in entry for entry in own)
    assert other == [{"count": ann.view.players[1].hand, "hidden": True}]


async def test_corrupt_oversized_and_newer_files_get_a_clear_refusal(site):
    ann, _ = await finished(site)
    tape = stored_tape(site.store, ann.seated.table)
    causes = {
        tape.pack()[:-200]: "cannot be read",
        gzip.compress(b"x" * (uploads.MAX_UNPACKED_MIB * 2**20 + 1), 1): "over the limit",
        msgspec.structs.replace(tape, header=b'{"format":"tapedeck","version":99}').pack(): "format version 99",
        msgspec.structs.replace(tape, lines=tape.lines[:1] + tape.lines[9:]).pack(): "do not add up",
    }
    for content, cause in causes.items():
        await send(ann, content, part=200_000)
        assert cause in str(await refusal(ann, OpenReplay(Source())))
    assert "4 MiB at most" in str(await refusal(ann, SendFile(2**40, 0, b"")))
    await ask(ann, SendFile(10, 0, Random(0).randbytes(4)))
    assert "begin at 4" in str(await refusal(ann, SendFile(10, 5, b"x")))
    assert "end by 10" in str(await refusal(ann, SendFile(10, 4, bytes(7))))
    assert "only 4 of" in str(await refusal(ann, OpenReplay(Source())))


async def test_a_file_that_takes_too_long_is_given_up_and_the_next_is_read(site, monkeypatch):
    ann, _ = await finished(site)
    tape = stored_tape(site.store, ann.seated.table)
    last = tape.moves()[-1].events[-1].n
    returns = [{"e": "returned", "to": last, "reason": "illegal", "n": last + n} for n in range(1, 100_000)]
    endless = msgspec.json.encode({"number": 1, "at": 0, "input": {"i": "recover"}, "events": returns})
    await send(ann, msgspec.structs.replace(tape, lines=[*tape.lines, endless]).pack(), part=200_000)
    with monkeypatch.context() as patched:
        patched.setattr(uploads, "MAX_SECONDS", 0.3)
        assert "too large to open here" in str(await refusal(ann, OpenReplay(Source())))
    await send(ann, tape.pack())
    assert await hands(ann, Source()) == {0, 1}


async def test_a_stored_move_of_a_newer_format_is_neither_replayed_nor_forked(site, caplog):
    ann, _ = await finished(site)
    await pack_finished_games(site.store)
    lines = site.store.game(of(ann).game).lines
    lines[2] = json.dumps(json.loads(lines[2]) | {"version": 99}).encode()
    site.store.database.change(("UPDATE stored_events SET state = ? WHERE topic = ?", [pack(lines), PACK_TOPIC]))
    for request in (OpenReplay(of(ann)), PlayOn(of(ann), END, 0)):
        assert (await refusal(ann, request)).code is ErrorCode.UNAVAILABLE
    assert "move 3 cannot be read: it has format version 99" in caplog.text
