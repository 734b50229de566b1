"""Pins a release: has it write everything that users keep, and records what it says about each.

Install the release, with its `postgres` extra, in an environment of its own. Make an empty PostgreSQL database, put
`pg_dump` on the path, and run this file with that environment's interpreter:

    RELEASE/bin/python tests/released/write.py tests/released/VERSION postgresql://USER@HOST/EMPTY

Then copy the release's docs/example_bot.py into the new folder. The tests find it by themselves. Never write a
folder again once its release is out of use: it stands for what users have on their disks.
"""

import asyncio
import gzip
import json
import lzma
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import readings
from games import Stories, card_data, caught_up
from readings import Commands, Visitors

from server.protocol.lobby import DeleteDeck, Identified, Identify, PlayerProfile, SaveDeck, SetName
from server.protocol.table import TableCreated

TOURNAMENT = "Spring Cup"
PAIRINGS = """Table,Player 1,ID 1,Deck 1,Player 2,ID 2,Deck 2
1,Ann,1001,neheb,Bob,1002,arbiter
2,Cy,1003,brain,Di,1004,jailer
3,Ed,1005,moraug,Flo,1006,graveyard
"""
SAVED = (
    SaveDeck("burn", "Burn", "4 Lightning Bolt\n36 Mountain", colors="R"),
    SaveDeck("burn", "Burn, again", "8 Firebolt\n32 Mountain\n\nSideboard\n2 Abrade", colors="R"),
    SaveDeck("neheb", "Neheb’s pile", "1 Neheb, the Eternal\n99 Mountain", ("Neheb, the Eternal",), "R"),
    SaveDeck("draft", "Unfinished", "3 No Such Card"),
    SaveDeck("deleted", "Deleted", "40 Island"),
    DeleteDeck("deleted"),
)


@contextmanager
def serving(commands):
    """Stops it as an operator would."""
    command = [Path(sys.executable).with_name("tapedeck"), "serve", "--port", "0"]
    with subprocess.Popen(command, env=os.environ | commands.environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f"ws://{urlsplit(server.stdout.readline().split()[-1]).netloc}/ws"
        finally:
            server.terminate()


async def new_key(visitors, *requests):
    player = await visitors.new()
    key = (await player.ask(Identify(), Identified)).key
    for request in requests:
        await player.ask(request, PlayerProfile)
    return key


def paired(commands, scratch):
    """The invitations of each table."""
    (scratch / "pairings.csv").write_text(PAIRINGS)
    tables = {}
    for row in commands.json("tournament", "pair", TOURNAMENT, scratch / "pairings.csv", "--best-of", 3, "--withhold"):
        link = parse_qs(urlsplit(row["link"]).fragment)
        tables.setdefault(link["table"][0], []).append(TableCreated(link["table"][0], link["invitation"][0]))
    return tables.values()


async def fill(url, commands, scratch, folder):
    """Plays every story, keeps the receipts, and returns the manifest."""
    async with Visitors(url) as visitors:
        keys = {"Ann": await new_key(visitors, SetName("Ann"), *SAVED), "Bob": await new_key(visitors)}
        judge = {"token": commands.run("judges", "issue", "Jo").strip(), "key": await new_key(visitors)}
        revoked = commands.run("judges", "issue", "Max").strip()
        commands.run("judges", "revoke", "Max")
        match, no_show, unplayed = paired(commands, scratch)
        stories = Stories(visitors, keys, judge)
        parent = await stories.played_out()
        groups = {
            "finished": {
                "conceded": stories.conceded(),
                "takeback": stories.takeback(),
                "clocks": stories.clocks(),
                "pod": stories.pod(),
                "assisted": stories.assisted(),
                "fork": stories.fork(parent),
                "judged": stories.judged(),
                "tournament": stories.tournament_match(match),
                "no-show": stories.no_show(no_show),
            },
            "seating": {"seating": stories.seating()},
            "waiting": stories.waiting(),
            "sideboarding": {"between-games": stories.between_games()},
        }
        people = {"played-out": ("finished", parent)}
        for state, group in groups.items():
            for name, story in group.items():
                print(name, file=sys.stderr)
                people[name] = state, await story
        tables = {}
        for name, (state, players) in people.items():
            if players[0].status.games:
                await caught_up(players)
                receipts = b"".join(player.witness.file() for player in players)
                save(folder / f"{name}.receipts.jsonl.xz", receipts)
            tables[name] = {
                "state": state,
                "id": players[0].seated.table,
                "tokens": [player.seated.token for player in players],
                "games": [game.game for game in players[0].status.games],
            }
        tournament = {"name": TOURNAMENT, "unplayed": [readings.plain(each) for each in unplayed]}
        return {"players": keys, "judge": judge, "revoked": revoked, "tournament": tournament, "tables": tables}


async def ask_server(url, manifest):
    async with Visitors(url) as visitors:
        said = {
            "players": {name: await readings.profile(visitors, key) for name, key in manifest["players"].items()},
            "calls": await readings.calls(visitors, manifest["judge"]),
            "tables": {},
            "next_turn": {},
        }
        for name, table in manifest["tables"].items():
            players = await visitors.seated(table)
            said["tables"][name] = [await readings.table_shown(player) for player in players]
            # A bot's choices are not fixed.
            if table["state"] == "waiting" and len(players) > 1:
                said["next_turn"][name] = await readings.next_turn(players)
        return said


def ask_commands(commands, manifest, scratch, folder):
    said = {"records": readings.records(commands, TOURNAMENT), "games": {}}
    for name, table in manifest["tables"].items():
        for number, game in enumerate(table["games"] if table["state"] != "waiting" else (), 1):
            tape, receipts = folder / f"{name}-{number}.tape", scratch / "receipts.jsonl"
            commands.run("export", game, tape)
            receipts.write_bytes(lzma.decompress((folder / f"{name}.receipts.jsonl.xz").read_bytes()))
            (audit,) = commands.json("audit", tape, "--receipts", receipts)
            assert audit["verdict"] == ("ok" if table["state"] == "finished" else "unverified"), audit
            said["games"][game] = {
                "tape": tape.name,
                "audit": audit | {"game": game},
                "replay": commands.replay(game),
                "seat": commands.replay(game, "--as", 0),
            }
    return said


def pin_store(folder, scratch, db, keep):
    """`keep` saves the store, once its server has stopped and before anything else has opened it."""
    folder.mkdir(parents=True)
    scratch.mkdir()
    commands = Commands(scratch, db)
    (scratch / "cards.json").write_text(json.dumps(card_data()))
    commands.run("cards", "import", scratch / "cards.json")
    with serving(commands) as url:
        manifest = asyncio.run(fill(url, commands, scratch, folder))
    keep()
    said = ask_commands(commands, manifest, scratch, folder)
    with serving(commands) as url:
        said |= asyncio.run(ask_server(url, manifest))
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=1) + "\n")
    save(folder / "said.json.xz", json.dumps(said).encode())
    return commands, manifest


def pin_files(folder, commands, manifest):
    """Those that need no store."""
    folder.mkdir()
    commands.run("simulate", "--games", 2, "--seed", 1, "--out", folder)
    commands.run("simulate", "arbiter", "graveyard", "--games", 1, "--seed", 3, "--policy", "smart", "--out", folder)
    for name, viewer in (("takeback", 0), ("assisted", "spectator")):
        commands.run("replay", manifest["tables"][name]["games"][0], "--as", viewer, "--view", folder / f"{name}.view")
    said = {file.name: commands.replay(file) for file in sorted(folder.iterdir())}
    save(folder / "said.json.xz", json.dumps(said).encode())
    save(folder / "cards.sqlite3.xz", (Path(commands.environment["TAPEDECK_HOME"]) / "cards.sqlite3").read_bytes())


def save(file, content):
    file.write_bytes(lzma.compress(content))


def main(folder, postgres, scratch):
    def keep_file():
        assert not (scratch / "sqlite/tapedeck.db-wal").exists()
        save(folder / "sqlite/tapedeck.db.xz", (scratch / "sqlite/tapedeck.db").read_bytes())
        shutil.copyfile(scratch / "sqlite/signing.key", folder / "sqlite/signing.key")

    def keep_dump():
        dump = subprocess.check_output(["pg_dump", "--no-owner", "--no-privileges", postgres])
        # Only the newest versions of psql know these commands.
        dump = re.sub(rb"(?m)^\\(un)?restrict .*\n", b"", dump)
        (folder / "postgresql/dump.sql.gz").write_bytes(gzip.compress(dump, mtime=0))

    pin_files(folder / "files", *pin_store(folder / "sqlite", scratch / "sqlite", "", keep_file))
    pin_store(folder / "postgresql", scratch / "postgresql", postgres, keep_dump)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), sys.argv[2], Path(scratch))
