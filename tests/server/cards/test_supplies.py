import pytest

from domain.cards.decklists import DeckError
from domain.cards.facts import CardFacts, FaceFacts
from domain.limited.packs import Booster, Layout, Sheet, SheetCard
from server.cards.catalogue import Catalogue
from server.cards.records import CardData, CardRecord
from server.cards.store import CardStore
from server.cards.supplies import checking_booster, checking_cube
from server.work.slices import at_once


@pytest.fixture
def catalogue(tmp_path):
    texts = {"Ann, the First": "", "Bear": "", "Riddle": "Gyre and gimble."}
    faces = [FaceFacts(name, "Creature — Bear", "{G}", text, "G", "1", "1") for name, text in texts.items()]
    CardStore(tmp_path).save([CardData([CardRecord(CardFacts(face.name, (face,))) for face in faces], {})])
    return Catalogue(tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        "Ann, the First\nBear\nBear\n",
        "\ufeff# mainboard\r\nann, the first\r\nBear\r\nBear\r\n\r\n# maybeboard\r\nRiddle\r\n",
        "White (1)\n1 Ann, the First (SET) 12\n\nGreen:\n2x Bear",
        "Name\nAnn, the First\nBear\nBear",
        'name,CMC,Color Category,maybeboard,Notes\n"Ann, the First",1,Green,false,"two\nlines"\n'
        "Bear,1,Green,false,\nBear,1,Green,FALSE,\nRiddle,1,Green,true,",
        "My cube\n\nName;CMC;board\nAnn, the First;1;mainboard\n;;\nBear;1;mainboard\nBear;1;\nRiddle;1;maybeboard",
        "Count\tName\n1\tAnn, the First\n2\tBear",
    ],
)
def test_a_cube_reads_the_same_however_it_was_saved(catalogue, text):
    checked = at_once(checking_cube(text, "Cube", catalogue))
    assert (checked.supply.cards, checked.faults) == (("Ann, the First", "Bear", "Bear"), ())


def test_unknown_and_unsupported_cards_are_named_and_left_out_of_a_cube(catalogue):
    checked = at_once(checking_cube("Bear\nRiddle\nAnn, the Frist", "Cube", catalogue))
    assert checked.supply.cards == ("Bear",)
    assert checked.faults[0].startswith("line 2: Riddle is not supported")
    assert checked.faults[1] == "line 3: there is no card named 'Ann, the Frist' (did you mean Ann, the First?)"


def test_they_are_named_and_left_out_of_a_booster_too(catalogue):
    sheet = Sheet(tuple(SheetCard(name, 1) for name in ("BEAR", "Nobody", "Riddle")))
    checked = at_once(checking_booster(Booster("Set", (Layout(1, (("all", 1),)),), {"all": sheet}), catalogue))
    assert checked.supply.names == ["Bear"]
    assert ["Nobody" in checked.faults[0], "Riddle" in checked.faults[1]] == [True, True]


def test_a_cube_past_the_limit_is_refused(catalogue):
    with pytest.raises(DeckError, match="a cube may have at most 4,000 cards"):
        at_once(checking_cube("4001 Bear", "Cube", catalogue))
