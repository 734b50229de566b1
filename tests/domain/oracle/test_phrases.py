import pytest

import domain.oracle.grammar  # noqa: F401 (it fills the categories)
from domain.oracle import syntax
from domain.oracle.notation import first_step
from domain.oracle.syntax import _CATEGORIES, Category
from domain.oracle.tokens import Tokens


def test_every_phrase_can_be_read_to_its_end_and_names_categories_that_exist():
    """A phrase is read only as far as a card matches it, so a slip would otherwise show only on some card."""
    phrases = [phrase.text for category in _CATEGORIES.values() for phrase in category._phrases]
    for text in phrases:
        assert text.count("(") == text.count(")"), text
    waiting, seen = phrases, {""}
    while waiting:
        if (text := waiting.pop()) not in seen:
            seen.add(text)
            step = first_step(text)
            assert not step.slot or step.slot in _CATEGORIES, text
            waiting += [step.rest, *step.unless, *(option for _, option in step.options)]


@pytest.mark.parametrize(
    ("phrase", "text", "values"),
    [
        ("a <pet> [and [a] <pet>]", "a cat and dog", ("cat", "dog")),
        ("a <pet> [and (a <pet>|the <pet>) <:too|>]", "a cat", ("cat", None, None)),
        ('<:one|two more|> <"pet>', "Two more Cat", ("two more", "cat", "Cat")),
        ("<:one|two more|> <pet>", "cat", ("", "cat")),
        ("[<pet>] <:dog|cat>", "dog", (None, "dog")),
        ("[<pet>] [<pet>] .", "dog.", ("dog", None)),
        ("!(dog|<pet> ,) <pet> [,]", "cat", ("cat",)),
        ("!(dog|<pet> ,) <pet> [,]", "cat,", None),
        ("[<pet>] [,]", "", None),
        ("(<pet>|<pet> 's) bowl", "cat's bowl", ("cat",)),
    ],
)
def test_a_phrase_passes_on_one_value_for_each_slot(monkeypatch, phrase, text, values):
    monkeypatch.setattr(syntax, "_CATEGORIES", dict(_CATEGORIES))
    Category[str]("pet").words({"cat": "cat", "dog": "dog"})
    (category := Category[tuple]("pets")).add(phrase, lambda *given: given)
    assert category.read(Tokens(text)) == values


@pytest.mark.parametrize("text", ["(a|b", "[a", "] a", "| a"])
def test_a_slip_in_a_phrase_is_an_error(text):
    with pytest.raises(ValueError, match=r"phrase|bracket"):
        first_step(text)
