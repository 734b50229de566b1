import json

import pytest

from server.cards.catalogue import Catalogue
from server.cards.files import read_card_file
from server.cards.store import CardStore


@pytest.fixture
def printing():
    """Makes a Scryfall card object."""

    def make(name, type_line="Instant", text="Draw a card.", **fields):
        usual = {
            "object": "card",
            "oracle_id": f"id of {name}",
            "legalities": {"modern": "legal", "commander": "legal"},
        }
        return usual | {"name": name, "type_line": type_line, "oracle_text": text} | fields

    return make


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "cards.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        with path.open("rb") as file:
            return read_card_file(file)

    return read


@pytest.fixture
def store(tmp_path):
    return CardStore(tmp_path / "home")


@pytest.fixture
def catalogue(tmp_path):
    return Catalogue(tmp_path / "home")
