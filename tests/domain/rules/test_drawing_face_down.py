"""A card that is drawn while a spell is being cast or an ability activated (CR 121.8)."""

import pytest
from msgspec import json

from domain.engine.prompts import ActionKind
from domain.events.terms import Purpose
from projections.viewer import Viewer


def crack_the_egg(you, card):
    """Begins to cast or activate that card, and pays with Ritual Egg as far as the next question."""
    table = you.table
    actions = enumerate(you.actions())
    table.answer((next(n for n, it in actions if it.kind is not ActionKind.MANA and it.object == you[card].id),))
    assert table.prompt.purpose is Purpose.PAYMENT
    table.answer((next(n for n, it in enumerate(table.prompt.actions) if it.object == you["Ritual Egg"].id),))


def offered(table):
    return sorted(option.label for option in table.prompt.options)


def test_the_card_is_seen_only_once_the_spell_is_cast(table):
    you, _ = table(you="Ritual Egg; hand: Careless Insight; Fog; library: Hill Giant", them="")
    yours, theirs = Viewer(0), Viewer(1)
    crack_the_egg(you, "Careless Insight")
    assert offered(table) == ["", "Fog"]
    assert not table.prompt.cancellable
    assert b"Hill Giant" not in json.encode(yours.advance(table.state))
    you.will("Fog")
    table.settle()
    assert you.hand == ["Hill Giant"]
    assert [face.name for face in yours.advance(table.state).patch.faces].count("Hill Giant") == 1
    assert b"Hill Giant" not in json.encode(theirs.advance(table.state))


def test_it_can_be_discarded_as_a_card(table):
    you, _ = table(you="Ritual Egg; hand: Careless Insight; Fog; library: Hill Giant", them="")
    crack_the_egg(you, "Careless Insight")
    table.answer((1,))
    table.resolve()
    assert (you.hand, you.graveyard) == (["Fog"], ["Ritual Egg", "Hill Giant", "Careless Insight"])


@pytest.mark.parametrize(("side", "card"), [("hand: ", "Costly Insight"), ("", "Picky Altar")])
def test_it_cannot_pay_a_cost_that_asks_what_it_is(table, side, card):
    you, _ = table(you=f"Ritual Egg; {side}{card}; hand: Memnite; Ornithopter; library: Hill Giant", them="")
    crack_the_egg(you, card)
    assert offered(table) == ["Memnite", "Ornithopter"]


def test_it_has_no_mana_ability_yet(table):
    you, _ = table(you="2 Ritual Egg; hand: Mind Stone; library: Ember Spirit", them="")
    crack_the_egg(you, "Mind Stone")
    assert [action.object for action in table.prompt.actions] == [you["Ritual Egg"].id]
    table.resolve()
    assert you.can_activate("Ember Spirit")


def test_it_is_seen_if_the_casting_is_reversed(table):
    you, _ = table(you="Wasteful Egg; hand: Costly Insight; Fog; library: Hill Giant", them="")
    you.cast("Costly Insight")
    assert (table.stack, sorted(you.hand)) == ([], ["Costly Insight", "Hill Giant"])


def test_a_miracle_is_revealed_after_the_spell_is_cast(table):
    you, _ = table(you="Ritual Egg; hand: Careless Insight; Fog; library: Sudden Wrath", them="")
    crack_the_egg(you, "Careless Insight")
    assert offered(table) == ["", "Fog"]
    you.will("Fog", True)
    table.settle()
    assert table.stack == ["Sudden Wrath", "Careless Insight"]
