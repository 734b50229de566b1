import pytest

from domain.abilities.printed_words import as_question, mode_labels

RESTATED = "return a card not in the first group to your hand"
TWO_OFFERS = "You may mill a card. You may return another card to your hand."


@pytest.mark.parametrize(
    ("words", "printed", "question"),
    [
        ("mill a card", TWO_OFFERS, "Mill a card?"),
        (RESTATED, "Mill a card. You may return another card to your hand.", "Return another card to your hand?"),
        (RESTATED, TWO_OFFERS, f"Do the next optional part? {TWO_OFFERS}"),
    ],
)
def test_an_offer_is_never_put_in_words_that_only_restatements_use(words, printed, question):
    assert as_question(words, printed) == question


def test_restated_modes_are_labelled_as_printed():
    labels = ("Draw a card.", "You may do the following [Untap it.].")
    printed = "Choose one —\n• Draw a card.\n• You may have it untap."
    assert mode_labels(labels, printed) == ["Draw a card.", "You may have it untap."]
    assert mode_labels(labels, "Draw a card or have it untap.") == labels
