import subprocess
import sys
from pathlib import Path

import pytest

from domain.oracle import syntax
from domain.oracle.grammar.lines import LINE
from domain.oracle.reader import Unsupported, read
from domain.oracle.syntax import Ambiguous, Category, require
from domain.oracle.tokens import Tokens


@pytest.fixture
def animal(monkeypatch):
    monkeypatch.setattr(syntax, "_CATEGORIES", dict(syntax._CATEGORIES))
    category = Category[str]("animal")
    category.add("(black|white) cat", lambda: "cat")
    return category


def test_the_same_words_may_not_have_two_meanings(animal):
    animal.add("black (cat|dog)", lambda: "omen")
    assert animal.read(Tokens("white cat")) == "cat"
    with pytest.raises(Ambiguous, match="black cat"):
        animal.read(Tokens("black cat"))


def test_a_token_ties_like_a_phrase(animal):
    animal.token(str.upper)
    animal.words({"dog": "dog"})
    with pytest.raises(Ambiguous):
        animal.read(Tokens("dog"))


def test_a_phrase_that_agrees_or_turns_the_words_down_makes_no_tie(animal):
    animal.add("black (cat|kitten)", lambda: "cat")
    animal.add("black cat", lambda: require(False))
    assert animal.read(Tokens("black cat")) == "cat"


def test_a_fallback_gives_way_to_an_equal_match_but_not_to_a_shorter_one(animal):
    animal.add("black (cat|dog) [again]", lambda: "omen", fallback=True)
    assert [animal.read(Tokens(text)) for text in ("black cat", "black cat again")] == ["cat", "omen"]
    animal.add("(black|red) dog", lambda: "dog", fallback=True)
    with pytest.raises(Ambiguous):
        animal.read(Tokens("black dog"))


def test_a_line_with_a_tie_is_unsupported_and_the_message_names_both_phrases(monkeypatch):
    monkeypatch.setattr(LINE, "_phrases", [*LINE._phrases])
    monkeypatch.setattr(LINE, "_root", None)
    LINE.words({"waver .": ("Flying",), "waver [.]": ("Haste",)})
    with pytest.raises(Unsupported, match=r"Waver\. \(it can be read as 'waver \.' or as 'waver \[\.\]'\)"):
        read("Waver.")


TREES = """
import sys
from domain.oracle.cards import explain
from domain.oracle.assisted import pin_assisted
from domain.oracle.syntax import _CATEGORIES
from domain.cards.starter import starter_cards
for category in _CATEGORIES.values():
    category._phrases = category._phrases[:: int(sys.argv[1])]
for card in starter_cards().values():
    print(ascii(explain(pin_assisted(card))))
"""


def test_the_order_of_the_phrases_does_not_matter():
    root = Path(__file__).parents[3]
    forward, backward = (subprocess.check_output([sys.executable, "-c", TREES, step], cwd=root) for step in ("1", "-1"))
    assert forward == backward != b""
