import re

import domain.oracle.grammar  # noqa: F401 (it fills the categories)
from domain.oracle.syntax import _CATEGORIES


def test_every_phrase_compiles_and_names_categories_that_exist():
    """Phrases are compiled on first use, so a slip in one would otherwise show only on some card."""
    for category in _CATEGORIES.values():
        for phrase in category._phrases:
            assert phrase.parser
            assert set(re.findall(r'<"?([^:>][^>]*)>', phrase.text)) <= _CATEGORIES.keys(), phrase.text
            assert not phrase._first_word or phrase._part.starts(phrase._first_word), phrase.text
