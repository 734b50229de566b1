import pytest

from server.model.game import GameBegun, game_event
from server.store.store import Store


@pytest.fixture(params=["sqlite", "postgres"])
def url(request, tmp_path, monkeypatch):
    monkeypatch.setenv("TAPEDECK_HOME", str(tmp_path / "home"))
    if request.param == "postgres":
        return request.getfixturevalue("postgres_url")
    return f"sqlite:///{tmp_path / 'odd name?mode=memory#.db'}"


@pytest.fixture
def store(url):
    with Store(url, create=True) as store:
        store.save(*(game_event(game, 0, GameBegun("t", "header")) for game in "abc"))
        yield store
