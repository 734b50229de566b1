import gzip

import pytest

from server.cards.download import download
from server.cards.records import CardDataError
from server.cards.sources import Source
from tests.card_service import card_service, page


@pytest.fixture
def service(monkeypatch):
    with card_service(monkeypatch) as service:
        yield service


def fetch(service, source, path):
    return download(source, service.url + path, lambda *_: None)


@pytest.mark.parametrize("field", ["jsonl_download_uri", "download_uri"])
def test_scryfalls_files_are_found_through_either_form_of_its_listing(service, printing, field):
    ruling = {"object": "ruling", "oracle_id": "id of Peek", "published_at": "2020-02-02", "comment": "Look."}
    kinds = ("all_cards", "rulings", "oracle_cards")
    service.pages = {
        "/bulk-data": page({"data": [{"type": kind, field: f"{service.url}/{kind}"} for kind in kinds]}),
        "/oracle_cards": (302, {"Location": "/today"}, b""),
        "/today": page(printing("Peek"), gzip.compress),
        "/rulings": page([ruling]),
    }
    cards, rulings = fetch(service, Source.SCRYFALL, "/bulk-data")
    assert (cards.cards[0].facts.name, list(rulings.rulings)) == ("Peek", ["id of Peek"])
    assert all(headers["User-Agent"].startswith("Tapedeck/") and headers["Accept"] for headers in service.requests)


def test_mtgjson_is_one_file(service):
    service.pages["/atomic"] = page({"data": {"Peek": [{"name": "Peek", "type": "Instant"}]}}, gzip.compress)
    (data,) = fetch(service, Source.MTGJSON, "/atomic")
    assert data.cards[0].facts.name == "Peek"


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((500, {}, b""), "answered 500"),
        ((429, {}, b""), "too many requests"),
        ((200, {}, b"<html>"), "not Scryfall's list"),
        ((200, {"Content-Length": 100}, b"{"), "complete message body"),
        ((200, {"Content-Length": 1 << 40}, b"{"), "larger than"),
        (page({"data": []}), "no link for oracle_cards"),
    ],
)
def test_a_failed_download_names_the_link_and_the_cause_and_is_not_repeated(service, answer, cause):
    service.pages["/bulk-data"] = answer
    with pytest.raises(CardDataError, match=f"/bulk-data: .*{cause}"):
        fetch(service, Source.SCRYFALL, "/bulk-data")
    assert len(service.requests) == 1
