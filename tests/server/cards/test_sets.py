import gzip
import json
from io import BufferedReader, BytesIO

import pytest

from server.cards.files import read_card_file
from server.cards.records import CardDataError
from server.cards.set_files import SetTitle
from server.cards.sets import NoBoosters, Sets
from tests.card_service import card_service, page
from tests.limited import set_file


@pytest.fixture
def service(monkeypatch):
    with card_service(monkeypatch) as service:
        monkeypatch.setenv("TAPEDECK_SETS_URL", service.url)
        yield service


@pytest.fixture
def sets(tmp_path, service):
    return Sets(tmp_path)


def read(value, **options):
    return read_card_file(BufferedReader(BytesIO(json.dumps(value, **options).encode()))).card_set


def test_a_set_and_its_bonus_sheet_are_downloaded_once(sets, service):
    service.pages["/TST.json.gz"] = page(set_file("TST", ["Shock", "Opt"], 2, guests="GST"), gzip.compress)
    service.pages["/GST.json.gz"] = page(set_file("GST", ["Guest"], 0), gzip.compress)
    assert sets.booster("tst").names == sets.booster("TST").names == ["Guest", "Opt", "Shock"]
    assert (len(service.requests), sets.titles()) == (2, [SetTitle("TST", "Set TST")])


def test_a_bonus_set_that_lacks_a_newer_printing_is_downloaded_again(sets, service):
    sets.save(read(set_file("TST", ["Shock", "Opt"], 2, guests="GST"), indent=2))
    sets.save(read(set_file("GST", [], 0)))
    with pytest.raises(NoBoosters, match=r"GST, which TST's boosters draw on, could not be downloaded: .*404"):
        sets.booster("TST")
    service.pages["/GST.json.gz"] = page(set_file("GST", ["Guest"], 0))
    assert "Guest" in sets.booster("TST").names


def test_the_booster_for_drafting_is_taken_unless_another_kind_is_named(sets):
    sets.save(read(set_file(size=9)))
    assert [sets.booster("TST", kind).layouts[0].contents[0][1] for kind in (None, "collector")] == [9, 1]
    with pytest.raises(NoBoosters, match="no jumpstart booster; its kinds are collector, play"):
        sets.booster("TST", "jumpstart")


def test_a_code_that_windows_reserves_takes_an_underscore(sets, service):
    service.pages["/CON_.json.gz"] = page(set_file("CON"))
    assert sets.booster("con").name == "Set CON"


@pytest.mark.parametrize(
    ("code", "served", "cause"),
    [
        ("../x", set_file(), "is not a set's code"),
        ("TST", set_file("OTH"), "not that set's"),
        ("TST", set_file(size=0), "no boosters of its own"),
        ("TST", set_file(names=[]), "a sheet that has none: common"),
        ("TST", set_file(size=10**9), "from 1 to 200 cards"),
    ],
)
def test_a_set_that_cannot_fill_a_booster_says_why(sets, service, code, served, cause):
    service.pages["/TST.json.gz"] = page(served)
    with pytest.raises(NoBoosters, match=cause):
        sets.booster(code)


def test_a_files_code_cannot_name_another_folder():
    with pytest.raises(CardDataError, match="is not a set's code"):
        read(set_file("../key"))
