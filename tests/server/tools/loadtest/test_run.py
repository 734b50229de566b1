import json
import shutil
import signal

import pytest

from tests.server.net.test_process import answers, under_load


@pytest.mark.parametrize("forgets", ["its last moves", "everything"])
def test_the_load_test_catches_a_server_that_forgets(tapedeck, tmp_path, forgets):
    older = tmp_path / "older"
    with tapedeck.serving() as server, under_load(tapedeck, server) as load:
        server.process.send_signal(signal.SIGSTOP)
        shutil.copytree(tapedeck.home, older, ignore=shutil.ignore_patterns("*-shm"))
        server.process.send_signal(signal.SIGCONT)
        since = answers(server)
        server.wait_for(lambda: answers(server) > since + 20)
        server.kill()
        shutil.rmtree(tapedeck.home)
        older.rename(tapedeck.home)
        if forgets == "everything":
            for file in tapedeck.home.glob("*.db*"):
                file.unlink()
        server.start()
        out, err = load.communicate()
    summary = json.loads(out)
    assert (load.returncode, len(summary["games"])) == (1, 4)
    assert summary["lost_moves"] >= (summary["moves"] if forgets == "everything" else 15)
    assert "the server lost moves" in err
