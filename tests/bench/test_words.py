import pytest

from bench.corpus.words import changes, unnoticed
from domain.oracle.grammar.lines import LINE
from domain.oracle.reader import read
from domain.oracle.syntax import said


def places(line):
    return [change.place for change in unnoticed(list(changes([line], times=1)))]


def test_no_word_of_a_line_that_is_read_properly_goes_unnoticed():
    assert places("When ~ enters, destroy all tapped creatures you don't control, then draw two cards.") == []


def test_a_phrase_that_ignores_a_word_is_found(monkeypatch):
    def carelessly(tokens):
        return said(LINE, "Draw a card.") if "ponder" in tokens.words else real(tokens)

    real = LINE.read
    monkeypatch.setattr(LINE, "read", carelessly)
    try:
        assert places("Ponder 2 times.") == ["ponder [N>] times", "ponder [N>N] times", "N [times>] ."]
    finally:
        read.cache_clear()


@pytest.mark.parametrize(("times", "lines"), [(1, 1), (2, 2)])
def test_a_word_is_changed_only_so_often_between_the_same_neighbors(times, lines):
    tried = changes(["Draw two cards.", "Draw two cards. Scry 1.", "Draw two cards. Scry 2."], times)
    assert sum(change.place == "draw [two>three] cards" for change in tried) == lines
