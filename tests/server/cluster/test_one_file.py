"""What is particular to SQLite: one server, and backups."""

import shutil
import stat

from bench.processes import Tapedeck


async def test_a_second_server_on_the_same_file_is_refused_and_the_first_goes_on(farm):
    server = farm.serve()
    players = await farm.duel(server, server)
    (alias := farm.folder / "alias.db").symlink_to(farm.db)
    farm.tapedeck.run("serve", "--port", 0, "--db", alias, status=2)
    assert "another Tapedeck server is using" in farm.tapedeck.err
    await farm.finish(players)


async def test_a_server_is_moved_by_its_backup_and_its_game_goes_on(farm):
    server = farm.serve()
    players = ann, _ = await farm.duel(server, server)
    await farm.play(players, 2)
    farm.tapedeck.run("backup", backup := farm.folder / "backups" / "today", "--db", farm.db)
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in [backup, *backup.iterdir()]}
    assert modes == {"today": 0o700, "tapedeck.db": 0o600, "signing.key": 0o600}

    seen = list(ann.history)
    server.kill()
    moved = Tapedeck(shutil.copytree(backup, farm.folder / "moved"))
    farm.db = str(farm.folder / "moved" / "tapedeck.db")
    moved.run("store", "moved")
    with moved.serving() as server:
        for player in players:
            await farm.rejoin(player, server)
        assert ann.history[: len(seen)] == seen
        await farm.finish(players)

    keyless = Tapedeck(farm.folder / "without the key")
    keyless.run("serve", "--port", 0, "--db", farm.db, status=2)
    assert "tapedeck key --new" in keyless.err
