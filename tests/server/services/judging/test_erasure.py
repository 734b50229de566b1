"""What players and judges type into a game is shown as typed, and goes when they are erased."""

import asyncio
import json

from domain.events.by_hand import Counters, Tokens
from server.audit.auditor import audit
from server.bots.bot import BOT_STOPS
from server.model.table_facts import Settings
from server.protocol import judging, replay
from server.protocol.play import TakeStep
from server.protocol.players import DataPart, DownloadData
from server.protocol.table import SeatPlan, Snapshot
from server.services.judging.appointments import appoint
from server.store.archives import stored_tape
from server.trust.tape import Tape
from tests.server.services.lobby.test_own_data import erased, held, history, until
from tests.server.services.people import ask, person


async def told(client, words):
    while not any(words in line.text for line in client.history):
        await client.receive()


async def typed(site, client):
    rows = (await ask(await person(site, client.key), DownloadData("traces/"), DataPart)).lines.splitlines()
    return {row["text"] for row in map(json.loads, rows) if row["type"] == "typed"}


async def test_words_in_manual_steps_and_rulings_go_with_their_author_and_the_game_still_audits(site):
    ann, bob, judge = [await person(site) for _ in range(3)]
    table = await ann.create_table(SeatPlan(), SeatPlan(), settings=Settings(assisted=True))
    for name, client in ("Ann", ann), ("Bob", bob):
        await client.take_seat(table, name, site.decks[0], BOT_STOPS)
    await asyncio.gather(ann.expect(Snapshot), bob.expect(Snapshot))
    await site.play([ann, bob], 1)
    await site.settled(ann, bob)
    author, other = (ann, bob) if ann.prompt else (bob, ann)
    seat = (author.seated.seat,)
    await author.send(TakeStep(Tokens(1, 'Zq "pet"', "Creature — Cat", "", 1, 1, "Zq lives here."), seat))
    await author.send(TakeStep(Counters("annlee", 2), seat))
    await told(other, "annlee")
    await told(author, "annlee")
    assert not author.witness.elsewhere

    await site.restart()
    author, other, judge = [await person(site, each.key) for each in (author, other, judge)]
    for client in author, other:
        await client.join(table.table)
    await author.send(TakeStep(Counters("annlee", -1), seat))
    while dict(other.view.players[seat[0]].counters) != {"annlee": 1}:
        await other.receive()
    assert 'Zq "pet"' in [face.name for face in other.view.faces]
    await ask(judge, judging.JoinAsJudge(table.table, appoint(site.store, "Jo")[1]), Snapshot)
    await judge.send(judging.Address("Zq in private", seat=1 - seat[0]))
    await judge.send(judging.Award(seat, match=True, text="Zq ruling"))
    await until(other, lambda status: status.result)
    game = other.status.game
    before = Tape.unpack(stored_tape(site.store, game).pack(), "tape")
    assert b"Zq " not in b"".join(before.lines)
    assert all(words in "\n".join(history(before)) for words in ('Zq "pet"', "annlee", "Zq ruling"))
    assert (await typed(site, author), await typed(site, judge)) == (
        {'Zq "pet"', "Zq lives here", "annlee"},
        {"Zq ruling"},
    )
    await ask(other, replay.OpenReplay(replay.Source(game)), replay.Outline)

    await erased(site, author)
    assert "Zq ruling" in (lines := "\n".join(history(stored_tape(site.store, game))))
    assert "pet" not in lines
    assert "annlee" not in lines
    await erased(site, judge)
    while held(site):
        await asyncio.sleep(0.02)
    after = stored_tape(site.store, game)
    assert after.lines == before.lines
    assert "Judge Jo says: erased" in history(after)
    assert [audit(tape, "game").problems for tape in (before, after)] == [[], []]
