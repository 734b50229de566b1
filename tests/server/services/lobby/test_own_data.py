import asyncio
import json
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from projections.view import Onlooker
from projections.viewer import Viewer
from server.audit.auditor import Audit, Evidence, audit, conclude
from server.bots.bot import BOT_STOPS
from server.model.account import ErasureDone
from server.model.table_facts import Settings
from server.protocol import judging, moderation, replay
from server.protocol.fairness import Chat, Say
from server.protocol.lobby import DeckText, ListTables, PlayerProfile, SaveDeck, TableGroup, Tables
from server.protocol.players import (
    ClaimName,
    DataPart,
    DownloadData,
    ErasePlayer,
    MakeRecoveryCode,
    PlayerErased,
    RecoverAccount,
    RecoveryCode,
)
from server.protocol.table import AskRematch, ConcedeMatch, LeaveSeat, SeatPlan, Snapshot, TableCreated, TableStatus
from server.services.judging.appointments import appoint
from server.store import erasure
from server.store.archives import stored_tape
from server.store.database import Unavailable
from server.store.mapper import expanded
from server.system.rejections import ErrorCode
from server.trust.tape import Tape
from server.trust.texts import Text
from tests.server.audit.forging import assert_tampered, kept_by
from tests.server.services.people import ask, gather, named, person, refusal, refused

MARK = "Zq"
"""All that is to be erased has it, and nothing else does."""


async def until(client, holds):
    while not holds(client.status):
        await client.expect(TableStatus)


async def played(site):
    """Ann leaves her name and words wherever she can, in and around a match with Bob."""
    ann, bob, judge = await named(site, "Zq Old"), await person(site), await person(site)
    await ask(ann, ClaimName("Zq Ann"), PlayerProfile)
    code = (await ask(ann, MakeRecoveryCode(), RecoveryCode)).code
    ann = await person(site, ann.key, device="Zq phone")
    for text in "// Zq first\n40 Mountain", "// Zq second\n40 Mountain":
        await ask(ann, SaveDeck("zq", "Zq burn", text), PlayerProfile)
    await gather(site, 3, {"Bob": bob, "Zq Ann": ann})
    await ask(ann, Say("Zq wrong table"), Chat)
    await ann.send(LeaveSeat())
    await until(ann, lambda status: status.you is None)
    ann, bob = await person(site, ann.key), await person(site, bob.key)

    table = await ann.create_table(SeatPlan(), SeatPlan(), settings=Settings())
    await ann.take_seat(table, "Zq Ann", DeckText("60 Mountain", title="Zq title"), BOT_STOPS)
    await bob.take_seat(table, "Bob", site.decks[1], BOT_STOPS)
    await asyncio.gather(ann.expect(Snapshot), bob.expect(Snapshot))
    await site.play([ann, bob], 2)
    await ask(ann, Say("Zq hello"), Chat)
    await bob.send(Say("Good luck"))
    _, token = appoint(site.store, "Jo")
    await ask(ann, judging.CallJudge("Zq help"), judging.JudgeLog)
    await ask(judge, judging.JoinAsJudge(table.table, token), Snapshot)
    await judge.send(judging.Annotate(1, "Seen"))
    while not any("Seen" in line.text for line in judge.history):
        await judge.receive()
    await ask(ann, moderation.MakeReport(seat=1, reason="Zq rude"), moderation.Reported)
    await ask(bob, moderation.MakeReport(seat=0, reason="Slow"), moderation.Reported)
    await ann.send(ConcedeMatch())
    for client in ann, bob:
        await until(client, lambda status: status.result)
    await ann.send(AskRematch())
    await ask(bob, AskRematch(), TableCreated)
    return SimpleNamespace(ann=ann, bob=bob, code=code, game=ann.status.game)


async def erased(site, client):
    await ask(client, ErasePlayer(client.id), PlayerErased)
    await finished(site)


async def finished(site):
    while not site.store.database.query("SELECT 1 FROM stored_events WHERE topic = ?", [ErasureDone.topic()]):
        await asyncio.sleep(0.02)


def held(site):
    """Whatever in the store has the mark. Random ids and keys may have its letters, but no space after them."""
    tables = {"stored_events": "state", "listings": "entry", "reports": "entry", "traces": "entry"}
    rows = [
        row for table, column in tables.items() for row in site.store.database.query(f"SELECT {column} FROM {table}")
    ]
    found = [cell.encode() if isinstance(cell, str) else expanded(bytes(cell), "a record") for (cell,) in rows if cell]
    found += [file.read_bytes() for file in site.home.iterdir() if file.is_file() and not site.db]
    return [each[max(at - 80, 0) : at + 40] for each in found if (at := each.find(f"{MARK} ".encode())) >= 0]


def history(tape):
    return [line.text for line in Viewer.after(Onlooker.EVERYTHING, tape.named_moves()).history]


@pytest.fixture(params=["sqlite", "postgres"])
def url(request):
    return request.getfixturevalue("postgres_url") if request.param == "postgres" else None


@pytest.fixture
async def either(url, site):
    if url:
        site.db = url
        await site.restart()
    return site


async def test_an_erased_player_is_gone_from_the_store_and_their_games_still_replay_and_audit(either):
    site = either
    match = await played(site)
    ann, bob, before = match.ann, match.bob, stored_tape(site.store, match.game)
    assert "Zq Ann" in history(Tape.unpack(before.pack(), "tape"))[0]
    assert any("notes, of “Zq Ann and Bob" in line for line in history(before))
    assert (await ask(bob, replay.OpenReplay(replay.Source(match.game)), replay.Outline)).players[0] == "Zq Ann"
    assert held(site)

    await erased(site, ann)
    assert held(site) == []
    after = stored_tape(site.store, match.game)
    assert (after.header, after.lines, after.seal) == (before.header, before.lines, before.seal)
    assert history(after) == [line.replace("Zq Ann", "Erased player 1") for line in history(before)]
    report = audit(after, "game", kept_by(bob))
    assert (report.problems, [player.name for player in report.players]) == ([], ["Erased player 1", "Bob"])

    await bob.socket.wait_closed()
    bob = await person(site, bob.key)
    assert (await ask(bob, replay.OpenReplay(replay.Source(match.game)), replay.Outline)).players[
        0
    ] == "Erased player 1"
    (listed,) = (await ask(bob, ListTables(TableGroup.FINISHED), Tables)).tables
    assert [seat.name for seat in listed.seats] == ["Erased player 1", "Bob"]
    await bob.join(listed.table)
    assert [line.text for line in (await bob.expect(Chat)).lines] == ["Good luck"]
    assert (await refusal(person(site, ann.key))).code is ErrorCode.SIGNED_OUT
    assert await refused(bob, RecoverAccount(match.code)) is ErrorCode.BAD_CODE
    await named(site, "Zq Ann")


async def test_a_fork_by_somebody_else_loses_the_name_too_and_still_descends_from_its_parent(site):
    match = await played(site)
    bob, source = await person(site, match.bob.key), replay.Source(match.game)
    outline = await ask(bob, replay.OpenReplay(source), replay.Outline)
    await bob.take_seat(await ask(bob, replay.PlayOn(source, outline.positions, 1), TableCreated), "Bob", None)
    await bob.expect(Snapshot)
    assert any("in place of Zq Ann" in line.text for line in bob.history)
    await bob.send(ConcedeMatch())
    await until(bob, lambda status: status.result)

    await erased(site, match.ann)
    assert held(site) == []
    tapes = [stored_tape(site.store, game) for game in (match.game, bob.status.game)]
    assert any("in place of Erased player 1" in line for line in history(tapes[1]))
    assert [report.problems for report in conclude([Audit(tape, "game", Evidence()) for tape in tapes])] == [[], []]


async def test_a_tables_facts_are_erased_a_few_at_a_time(site, monkeypatch):
    match, overwrite, early = await played(site), site.store.overwrite, []

    def counting(changed, added=()):
        early.extend(len(changed) for event in changed if event.originator_id.startswith("table/") and not added)
        overwrite(changed, added)

    monkeypatch.setattr(erasure, "_AT_ONCE", 1)
    monkeypatch.setattr(site.store, "overwrite", counting)
    await erased(site, match.ann)
    assert (set(early), held(site)) == ({1}, [])


async def test_an_erasure_that_is_cut_off_is_finished_by_the_next_server(site, monkeypatch):
    match, cut_off, overwrite = await played(site), asyncio.Event(), site.store.overwrite

    def only_once(*arguments):
        if cut_off.is_set():
            raise Unavailable("killed")
        overwrite(*arguments)
        cut_off.set()

    monkeypatch.setattr(site.store, "overwrite", only_once)
    await ask(match.ann, ErasePlayer(match.ann.id), PlayerErased)
    await cut_off.wait()
    assert held(site)
    await site.restart()
    await finished(site)
    assert held(site) == []


async def test_a_game_goes_on_for_the_others_when_one_of_its_players_is_erased(site):
    ann, bob = await person(site), await person(site)
    table = await ann.create_table(SeatPlan(), SeatPlan(), SeatPlan(True, DeckText("60 Forest", title="Zq elves")))
    await ann.take_seat(table, "Zq Ann", site.decks[0])
    await bob.take_seat(table, "Bob", site.decks[0])
    await asyncio.gather(ann.expect(Snapshot), bob.expect(Snapshot))
    assert await refused(ann, ErasePlayer(bob.id)) is ErrorCode.FORBIDDEN
    await erased(site, ann)
    await bob.socket.wait_closed()
    await site.rejoin(bob)
    assert [player.name for player in bob.view.players.values()] == ["Erased player 1", "Bob", "Erased player 3"]
    await bob.concede()
    while not bob.view.players[1].lost:
        await bob.receive()
    assert held(site) == []


async def test_a_name_beside_an_archive_can_be_left_out_but_not_changed(site):
    tape = stored_tape(site.store, (await played(site)).game)
    own, other, _ = tape.texts
    assert audit(replace(tape, texts=(other,)), "game").ok
    for forged in Text(own.salt, "Eve"), Text(own.salt + own.text[0], own.text[1:]):
        assert_tampered(Tape.unpack(replace(tape, texts=(forged, other)).pack(), "tape"), "not one that its log refers")


async def test_the_download_has_ones_own_data_and_nobody_elses_words(site):
    match = await played(site)
    rows, part = [], DataPart("", None)
    while not rows or part.next:
        part = await ask(match.ann, DownloadData(part.next), DataPart)
        rows += map(json.loads, part.lines.splitlines())
    of = {kind: [row for row in rows if row["type"] == kind] for kind in ("player", "deck", "table", "report")}
    assert (of["player"][0]["name"], of["player"][0]["devices"][0]["label"]) == ("Zq Ann", "Zq phone")
    assert [deck["text"] for deck in of["deck"]] == ["// Zq second\n40 Mountain"]
    assert [line["text"] for table in of["table"] for line in table["chat"]] == ["Zq hello", "Zq wrong table"]
    assert [(table["games"], len(table["deck"])) for table in of["table"] if "deck" in table] == [([match.game], 60)]
    assert [report["reason"] for report in of["report"]] == ["Zq rude"]
    assert await refused(match.ann, DownloadData("nowhere")) is ErrorCode.MALFORMED
