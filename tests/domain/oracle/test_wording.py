import pytest

from domain.abilities.effects.lasting import Delayed
from domain.abilities.scripts import Outlasting
from domain.abilities.selectors import Remembered
from domain.oracle import reader

PUMP, LATER = "Target creature gets +2/+0 until end of turn.", "Sacrifice it at the beginning of the next end step."


def clauses(text):
    return [node.words for node in reader.resolving(text).walk() if isinstance(node, Outlasting)]


def nouns(text):
    return [node.name.words for node in reader.resolving(text).walk() if isinstance(node, Remembered)]


def test_the_only_part_of_its_kind_needs_no_words():
    assert clauses(PUMP) == [""]
    assert nouns(f"Tap a creature you control. {LATER}") == [""]


def test_a_clause_has_the_same_name_whatever_comes_before_it():
    assert clauses(f"{PUMP} {LATER}") == [PUMP, LATER]
    longer = reader.resolving(f"~ gains flying until end of turn. {PUMP} {LATER}")
    assert isinstance(longer.script.clause(LATER), Delayed)


def test_a_noun_phrase_goes_by_its_sentence():
    first, second = "Tap a creature you control.", "Tap an artifact you control."
    assert nouns(f"{first} {LATER} {second} {LATER}") == [first, second]


def test_words_that_come_again_are_counted():
    assert len(set(clauses(f"{PUMP}\n{PUMP}\n{PUMP}"))) == 3


def test_no_other_clause_stands_in_for_one_that_is_gone():
    with pytest.raises(LookupError):
        reader.resolving(PUMP).script.clause(LATER)
