"""What is particular to SQLite: one server, and backups."""

import shutil
import stat

from bench.processes import Tapedeck


async def test_a_second_server_on_the_same_file_is_refused_and_the_first_goes_on(cluster):
    server = cluster.serve()
    players = await cluster.duel(server, server)
    (alias := cluster.folder / "alias.db").symlink_to(cluster.db)
    cluster.tapedeck.run("serve", "--port", 0, "--db", alias, status=2)
    assert "another Tapedeck server is using" in cluster.tapedeck.err
    await cluster.finish(players)


async def test_a_server_is_moved_by_its_backup_and_its_game_goes_on(cluster):
    server = cluster.serve()
    players = ann, _ = await cluster.duel(server, server)
    await cluster.play(players, 2)
    cluster.tapedeck.run("backup", backup := cluster.folder / "backups" / "today", "--db", cluster.db)
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in [backup, *backup.iterdir()]}
    assert modes == {"today": 0o700, "tapedeck.db": 0o600, "signing.key": 0o600}

    seen = list(ann.history)
    server.kill()
    moved = Tapedeck(shutil.copytree(backup, cluster.folder / "moved"))
    cluster.db = str(cluster.folder / "moved" / "tapedeck.db")
    moved.run("store", "moved")
    with moved.serving() as server:
        for player in players:
            await cluster.rejoin(player, server)
        assert ann.history[: len(seen)] == seen
        await cluster.finish(players)

    keyless = Tapedeck(cluster.folder / "without the key")
    keyless.run("serve", "--port", 0, "--db", cluster.db, status=2)
    assert "tapedeck key --new" in keyless.err
