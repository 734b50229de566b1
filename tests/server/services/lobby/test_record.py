import asyncio
import csv
import gzip
import io
from collections import Counter

from domain.cards.starter import starter_decks
from server.model.identity import player_of
from server.model.table_facts import Settings
from server.protocol.lobby import DeckText
from server.protocol.record import ExportRecord, Opponents, PlayerRecord, ReadRecord, RecordPart, RecordRows
from server.protocol.table import SeatPlan, Snapshot, TableStatus
from server.services.lobby import record
from server.store import game_summaries
from server.store.mapper import PACK_TOPIC
from server.store.packing import pack_finished_games

NEHEB = "\n".join(f"{count} {name}" for name, count in Counter(starter_decks()["neheb"].cards).items())


async def duel(site, player, keys, deck, *, last_turn=None, best_of=1):
    """The second player concedes the first game."""
    ann, bob = clients = [await player(key) for key in keys]
    table = await ann.create_table(SeatPlan(), SeatPlan(), settings=Settings(best_of))
    await ann.take_seat(table, "=Ann", deck)
    await bob.take_seat(table, "Bob", "arbiter")
    await asyncio.gather(ann.expect(Snapshot), bob.expect(Snapshot))
    if last_turn:
        await site.play(clients, last_turn)
    await bob.concede()
    while (await ann.expect(TableStatus)).stage not in ("over", "sideboarding"):
        pass
    async with asyncio.timeout(20):
        while not game_summaries.stored_summaries(site.store.database, [f"{table.table}-1"]):
            await asyncio.sleep(0.01)
    return table.table


def forget_summaries(site):
    site.store.database.change((f"DROP TABLE {game_summaries.TABLE}", ()))


async def read(client, **filters):
    await client.send(ReadRecord(**filters))
    reply = await client.expect(PlayerRecord)
    tables = {
        each.title: {row.label: (row.rate.count, row.rate.of) for row in each.rows} for each in reply.summary.sections
    }
    return reply, tables


async def exported(client, rows):
    content, after = b"", None
    while after or not content:
        await client.send(ExportRecord(rows, after))
        part = await client.expect(RecordPart)
        content, after = content + gzip.decompress(part.content), part.next
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


async def test_a_record_counts_the_players_own_games_and_only_the_colors_that_they_saw(site, player):
    ann, bob = await player(), await player()
    await duel(site, player, (ann.key, bob.key), "moraug")
    await duel(site, player, (ann.key, bob.key), DeckText(NEHEB, title="My burn"), last_turn=4)
    reply, tables = await read(ann)
    assert tables["By deck"] == {"My burn": (1, 1), "Fury of Akoum": (1, 1)}
    assert tables["By the opponent's colors"] == {"White": (1, 1), "None seen": (1, 1)}
    assert (tables["Mulligans"], reply.unread) == ({"No mulligan": (2, 2)}, 0)
    assert (await read(ann, deck="My burn"))[1]["By the opponent's colors"] == {"White": (1, 1)}
    assert (await read(ann, against=Opponents.BOTS))[1] == (await read(await player()))[1] == {}
    reply, tables = await read(bob)
    assert (tables["By deck"], "My burn" in repr(reply)) == ({"Higher Law": (0, 2)}, False)


async def test_a_long_record_is_read_over_several_replies(site, player, monkeypatch):
    monkeypatch.setattr(record, "READING_SECONDS", -1)
    ann, bob = await player(), await player()
    for _ in range(2):
        await duel(site, player, (ann.key, bob.key), DeckText("40 Mountain\n12 Firebolt\n8 Lightning Bolt"))
    forget_summaries(site)
    replies = [await read(ann) for _ in range(2)]
    assert [(reply.unread, tables["By deck"]) for reply, tables in replies] == [
        (1, {"Firebolt + Lightning Bolt": (1, 1)}),
        (0, {"Firebolt + Lightning Bolt": (2, 2)}),
    ]


async def test_a_game_whose_pack_is_damaged_is_left_out_and_the_rest_are_counted(site, player):
    ann, bob = await player(), await player()
    damaged, _ = [await duel(site, player, (ann.key, bob.key), deck) for deck in ("neheb", "moraug")]
    await pack_finished_games(site.store)
    sql = "UPDATE stored_events SET state = substr(state, 1, 50) WHERE originator_id = ? AND topic = ?"
    site.store.database.change((sql, [f"game/{damaged}-1", PACK_TOPIC]))
    forget_summaries(site)
    while (found := await read(ann))[0].unread:
        pass
    assert found[1]["By deck"] == {"Fury of Akoum": (1, 1)}


async def test_a_game_is_summarized_as_it_ends_just_as_its_log_would_be_and_only_once(site, player, monkeypatch):
    folded, fold = [], record.folded_summary
    monkeypatch.setattr(record, "folded_summary", lambda *game: folded.append(game[1]) or fold(*game))
    ann, bob = await player(), await player()
    table = await duel(site, player, (ann.key, bob.key), DeckText(NEHEB, title="My burn"), last_turn=4)
    live = await exported(ann, RecordRows.GAMES)
    assert ([(row["deck"], row["opponent_colors"]) for row in live], folded) == ([("My burn", "W")], [])
    assert "My burn" not in repr(site.store.database.query(f"SELECT * FROM {game_summaries.TABLE}"))
    forget_summaries(site)
    assert await exported(ann, RecordRows.GAMES) == await exported(ann, RecordRows.GAMES) == live
    assert folded == [f"{table}-1"]


async def test_exports_have_the_players_own_rows_and_no_event_of_a_match_that_goes_on(site, player, tapedeck, tmp_path):
    ann, bob = await player(), await player()
    over = await duel(site, player, (ann.key, bob.key), "neheb")
    going_on = await duel(site, player, (ann.key, bob.key), "neheb", best_of=3)
    games, events = await exported(ann, RecordRows.GAMES), await exported(ann, RecordRows.EVENTS)
    assert [(row["match"], row["name"], row["result"]) for row in games] == [
        (going_on, "'=Ann", "win"),
        (over, "'=Ann", "win"),
    ]
    assert {row["game"] for row in events} == {f"{over}-1"}
    assert player_of(bob.key) not in repr((games, events))

    db = ("--db", tmp_path / "tapedeck.db")
    await asyncio.to_thread(tapedeck.run, "games", "export", tmp_path / "out", "--player", player_of(ann.key), *db)
    for name, rows in (("games", games), ("events", events)):
        with (tmp_path / "out" / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
            assert list(csv.DictReader(file)) == rows
