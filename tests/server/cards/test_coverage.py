from domain.cards.facts import CardFacts, FaceFacts
from server.cards.coverage import Gap, find_gaps, rank


def test_many_cards_are_judged_in_order():
    texts = ["Draw a card.", "Juggle three cards."] * 600
    cards = [CardFacts(f"Card {n}", (FaceFacts(f"Card {n}", "Instant", text=text),)) for n, text in enumerate(texts)]
    gaps = list(find_gaps(cards))
    assert gaps[::2] == [None] * 600
    assert [gap.card for gap in gaps[1::2]] == [card.name for card in cards[1::2]]


def test_texts_that_differ_in_numbers_mana_or_colors_are_ranked_together():
    texts = [
        "Juggle {2}{R}",
        "Hum 2 red notes.",
        "hum three blue notes. Then rest.",
        "Hum X green notes",
        "Juggle {1}",
        "Nap",
    ]
    blockers = rank([Gap(str(n), text) for n, text in enumerate(texts)], words=4)
    assert [(blocker.wording, len(blocker.gaps)) for blocker in blockers] == [
        ("hum N COLOR notes", 3),
        ("juggle {M}", 2),
        ("nap", 1),
    ]


def test_a_card_that_breaks_the_compiler_is_one_more_gap(monkeypatch):
    monkeypatch.setattr("server.cards.pinning.pin", lambda facts: facts.faces[1])
    (gap,) = find_gaps([CardFacts("Odd", (FaceFacts("Odd", "Instant"),))])
    assert "the compiler failed with IndexError" in gap.text


def test_a_trigger_or_cost_that_is_understood_does_not_make_a_group():
    texts = ["When ~ enters, juggle.", "{T}: Juggle.", "Whenever you hum a merry little tune, draw a card."]
    assert [(blocker.wording, len(blocker.gaps)) for blocker in rank([Gap("", text) for text in texts], words=4)] == [
        ("juggle", 2),
        ("whenever you hum a merry little tune", 1),
    ]
