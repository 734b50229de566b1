import re

import pytest
from msgspec.structs import replace

from domain.abilities.effects.flow import May
from domain.cards.facts import CardFacts, FaceFacts
from domain.oracle.cards import Unsupported, pin, restatements_in
from domain.oracle.reader import read, reworded
from domain.oracle.restatements import by_digest, digest_of, entries


@pytest.fixture
def restate(monkeypatch):
    yield lambda real, text: monkeypatch.setitem(by_digest(), digest_of(real), text)
    read.cache_clear()
    reworded.cache_clear()


def lines(type_line, text):
    return pin(CardFacts("Oddity", (FaceFacts("Oddity", type_line, text=text),))).faces[0].abilities


def test_a_restated_line_has_the_meaning_of_its_restatement_and_keeps_its_real_text(restate):
    restate("When ~ enters, muse.", "When ~ enters, draw a card.")
    (line,) = lines("Enchantment", "When Oddity enters the battlefield, muse. (To muse, draw.)")
    assert line == "When ~ enters, muse."
    assert read(line) == (replace(read("When ~ enters, draw a card.")[0], text=line),)


def test_new_wording_is_refused(restate):
    restate("Muse.", "Draw a card.")
    with pytest.raises(Unsupported, match="Muse twice"):
        lines("Sorcery", "Muse twice.")


@pytest.mark.parametrize(
    ("real", "text"),
    [("Sting its controller.", "Its controller loses 1 life."), ("Tap target land.\nSting its controller.", None)],
)
def test_paragraphs_are_restated_inside_the_line_that_a_spell_joins_them_into(restate, real, text):
    restate(real, text or r"Tap target land.\nIts controller loses 1 life.")
    (line,) = lines("Sorcery", "Scry 1.\nTap target land.\nSting its controller.\nDraw a card.")
    assert read(line)[0].script == read(line.replace("Sting its controller", "Its controller loses 1 life"))[0].script


def test_a_quotation_stays_the_real_one_and_can_have_an_entry_of_its_own(restate):
    real = 'Your creatures learn "{T}: Muse."'
    restate(real, 'Creatures you control have "1"')
    restate("{T}: Muse.", "{T}: Draw a card.")
    assert list(restatements_in(lines("Enchantment", real))) == [
        (real, 'Creatures you control have "{T}: Muse."'),
        ("{T}: Muse.", "{T}: Draw a card."),
    ]


def test_a_line_may_be_several_abilities_if_only_one_uses_the_stack(restate):
    restate("Soar.", r"Flying\n\nHaste")
    assert read("Soar.") == read("Flying") + read("Haste")
    restate("Cycle on.", r"When ~ enters, scry 1.\n\nWhen ~ dies, scry 2.")
    with pytest.raises(Unsupported):
        read("Cycle on.")


def test_each_entry_has_a_digest_of_its_own_and_is_not_the_real_text():
    digests = [entry.digest for entry in entries()]
    assert len(set(digests)) == len(digests) > 0
    for entry in entries():
        assert re.fullmatch("[0-9a-f]{16}", entry.digest), entry
        assert digest_of(entry.text.replace(r"\n", "\n")) != entry.digest, entry


def test_offers_are_put_in_the_cards_own_words(restate):
    real = "You may glimpse a red card. You may rest."
    restate(real, "You may discard a red card. You may gain 1 life.")

    def offers(line):
        return [node.words for node in read(line)[0].walk() if isinstance(node, May)]

    assert offers(real) == ["glimpse a red card", "rest"]
    assert offers(reworded(real, "red", "blue")) == ["glimpse a blue card", "rest"]


def test_modes_are_labelled_in_the_cards_own_words(restate):
    real = "Choose one —\n• Glimpse.\n• Rest."
    restate(real, "Choose one —\n• Scry 1.\n• You gain 1 life.")
    assert read(real)[0].script.modal.labels == ("Glimpse.", "Rest.")


def test_a_changed_word_is_noted_beside_the_real_text(restate):
    restate("Smite the red.", "Destroy all red creatures.")
    twice = reworded(reworded("Smite the red.", "red", "blue"), "blue", "white")
    assert twice == "Smite the red. (Read red as blue). (Read blue as white)."
    assert read(twice)[0].script == read("Destroy all white creatures.")[0].script
    assert read(f"{twice}\nDraw a card.")[0].script == read("Destroy all white creatures.\nDraw a card.")[0].script


def test_a_word_that_only_the_restatement_has_is_not_changed(restate):
    restate("Smite the fiery.", "Destroy all red creatures.")
    assert reworded("Smite the fiery.", "red", "blue") == "Smite the fiery."


def test_a_changed_word_is_noted_in_a_restated_quotation(restate):
    restate("{T}: Smite the red.", "{T}: Destroy all red creatures.")
    changed = reworded('Red creatures have "{T}: Smite the red."', "red", "blue")
    assert changed == 'Blue creatures have "{T}: Smite the red. (Read red as blue)."'
