import sqlite3
from contextlib import closing

import pytest

from server.cards.records import Art, CardData, CardDataError, Ruling

RULING = {"object": "ruling", "oracle_id": "id of Peek", "published_at": "2020-02-02", "comment": "Look."}


def test_reading_an_empty_store_creates_nothing(store):
    assert (store.find("Peek"), store.count()) == (None, 0)
    assert not store.path.parent.exists()


def test_a_whole_name_beats_a_front_face_which_beats_a_back_face(store, read, printing):
    def pair(*names):
        return printing(" // ".join(names), card_faces=[{"name": name, "type_line": "Instant"} for name in names])

    store.save([read([pair("Adept", "Peek"), printing("Peek"), pair("Blue", "Hot"), pair("Hot", "Cold")])])
    found = [store.find(name).facts.name for name in ("peek", "hot", "cold", "hot/cold")]
    assert found == ["Peek", "Hot // Cold", "Hot // Cold", "Hot // Cold"]


def test_an_import_updates_a_card_and_keeps_what_the_new_data_lacks(store, read, printing):
    store.save([read([RULING]), read([printing("Peek", image_uris={"normal": "https://example.org/a.jpg"})])])
    store.save([read([printing("Peek", text="Scry 1."), printing("Glance")])])
    peek = store.find("Peek")
    assert peek.facts.faces[0].text == "Scry 1."
    assert (peek.rulings, peek.images) == ((Ruling("2020-02-02", "Look."),), ("https://example.org/a.jpg",))
    assert store.count() == 2


def test_cards_stored_without_art_still_open_and_gain_it_from_the_next_import(store, read, printing):
    links = {"normal": "https://example.org/a.jpg", "art_crop": "https://example.org/b.jpg"}
    pictured = read([printing("Peek", artist="Ann", image_uris=links)])
    store.save([pictured])
    with closing(sqlite3.connect(store.path)) as db, db:
        db.execute("UPDATE cards SET record = CAST(json_remove(CAST(record AS TEXT), '$.art') AS BLOB)")
    assert store.images(["Peek"]) == {"Peek": (links["normal"], None)}
    store.save([pictured])
    store.save([read([printing("Peek")])])
    assert store.images(["Peek"]) == {"Peek": (links["normal"], Art(links["art_crop"], "Ann"))}


def test_replacing_forgets_the_earlier_cards(store, read, printing):
    store.save([read([printing("Peek")])])
    store.save([read([printing("Glance")])], replace_all=True)
    assert store.names() == {"glance": "Glance"}


def test_an_import_is_unseen_while_it_runs_and_undone_if_interrupted(store, read, printing):
    store.save([read([printing("Peek")])])
    seen_meanwhile = []

    def interrupted():
        yield from read([printing("Glance")]).cards
        seen_meanwhile.extend(store.names())
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        store.save([CardData(interrupted(), {})], replace_all=True)
    assert seen_meanwhile == list(store.names()) == ["peek"]


def test_rulings_alone_cannot_replace_the_cards(store, read, printing):
    store.save([read([printing("Peek")])])
    with pytest.raises(CardDataError, match="rulings need their cards"):
        store.save([read([RULING])], replace_all=True)
    assert store.count() == 1


def test_a_damaged_store_says_what_to_do(store):
    store.path.parent.mkdir()
    store.path.write_text("not a database" * 100)
    with pytest.raises(CardDataError, match="delete the file and import"):
        store.find("Peek")
