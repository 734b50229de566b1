"""A question quotes only the part of a card that it is about."""

import pytest

from domain.abilities.printed_words import instructions
from domain.events.inputs import Answer


def pick(table, *picks):
    table.apply(Answer(table.prompt.seat, table.state.waiting.number, picks))


def play(table, name):
    pick(table, [table.state.name(action.object) for action in table.prompt.actions].index(name))


def both_pass(table):
    pick(table)
    pick(table)


@pytest.mark.parametrize(
    ("printed", "modes", "asked"),
    [
        ("{T}, Pay 1 life, Sacrifice ~: Search your library.", (), "Search your library."),
        ('Target land gains "{T}: Add {C}."', (), 'Target land gains "{T}: Add {C}."'),
        ("Spree\n+ {1} — Draw a card.\n+ {2}{R} — Tap target land.", (1,), "Tap target land."),
        ("Choose three.\n• Scry 1.\n• Draw a card.", (1, 3), "Draw a card."),
    ],
)
def test_costs_and_other_modes_are_left_out(printed, modes, asked):
    assert instructions(printed, modes) == asked


def test_a_search_does_not_repeat_the_cost_that_was_paid_for_it(table):
    table(you="Evolving Wilds", them="Plains")
    play(table, "Evolving Wilds")
    both_pass(table)
    assert table.prompt.text.startswith("Choose what to find: Search your library for a basic land card")


def test_only_the_chosen_mode_is_quoted(table):
    table(you="hand: 2 Wordy Choice", them="2 Hill Giant")
    play(table, "Wordy Choice")
    pick(table, 0)
    assert table.prompt.text == "Destroy target creature."
    pick(table, 0)
    play(table, "Wordy Choice")
    pick(table, 1)
    both_pass(table)
    assert table.prompt.text == "Choose what to discard: Draw two cards, then discard a card."


@pytest.mark.parametrize(
    ("card", "formality"), [("Wordy Rummage", True), ("Wordy Loot", False), ("Wordy Search", False)]
)
def test_an_offer_is_a_formality_if_picking_nothing_declines_it(table, card, formality):
    table(you=f"hand: {card}; 2 Island", them="Plains")
    play(table, card)
    both_pass(table)
    assert (table.prompt.purpose, table.prompt.formality) == ("yes_or_no", formality)
