"""How far "if you do" reaches, and what it asks about (CR 608.2c)."""

import pytest

from domain.events.players import CoinFlipped
from domain.events.terms import Step
from domain.oracle.reader import attempt


@pytest.mark.parametrize(("mine", "theirs", "life"), [(False, [], 20), (True, [True], 20), (True, [False], 18)])
def test_only_an_opponent_who_was_asked_can_fail_to_sacrifice(table, mine, theirs, life):
    you, them = table(you="Braids, Arisen Nightmare; Swamp", them="Plains")
    you.will(mine)
    them.will(*theirs)
    table.advance_to(Step.END)
    assert (them.life, len(you.hand)) == (life, int(life < 20))


@pytest.mark.parametrize("pays", [False, True])
def test_if_they_dont_is_inside_if_you_do(table, pays):
    you, _ = table(you="Toll Collector", them="")
    you.will(pays)
    table.advance_to(Step.END)
    assert len(you.hand) == pays


@pytest.mark.parametrize("pays", [False, True])
def test_only_a_card_that_returns_gains_haste(table, pays):
    you, _ = table(you="graveyard: Dawn Phoenix", them="")
    you.will(pays)
    table.advance_to(Step.END)
    assert ("Haste" in you["Dawn Phoenix"].now.abilities) is pays


def test_the_rest_go_to_the_bottom_even_if_you_dont(table):
    you, _ = table(you="Birthing Ritual; Memnite; library: 2 Island", them="")
    you.will(False)
    table.advance_to(Step.END)
    assert you.library[:2] == ["Island", "Island"]


@pytest.mark.parametrize("takes_land", [False, True])
def test_the_rest_go_to_the_bottom_whichever_is_done(table, takes_land):
    you, _ = table(you="hand: Planar Genesis; library: 4 Island", them="")
    you.cast("Planar Genesis")
    you.will(takes_land)
    table.resolve()
    assert you.library == ["Island"] * 3 + ["Plains"] * 10


def test_the_opposite_condition_is_not_inside_the_first(table):
    you, _ = table(you="Orcish Captain", them="")
    for _ in range(12):
        you.activate("Orcish Captain")
        table.resolve()
    wins = sum(flip.won for flip in table.events(CoinFlipped))
    assert 0 < wins < 12
    assert you.size("Orcish Captain") == f"{1 + 2 * wins}/{30 - 2 * (12 - wins)}"


def test_a_spell_cast_by_the_permission_has_the_keyword_while_it_is_paid_for(table):
    you, _ = table(you="Chiss-Goria, Forge Tyrant; 2 Memnite; 2 Plains; hand: Juggernaut; library: Juggernaut", them="")
    assert not you.can_cast("Juggernaut")
    you.attack("Chiss-Goria, Forge Tyrant")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert not you.can_cast(you.objects("hand")[0])
    you.cast(you.objects("exile")[0])
    table.resolve()
    assert "Juggernaut" in you.battlefield
    assert not you["Chiss-Goria, Forge Tyrant"].contributions


@pytest.mark.parametrize(
    ("understood", "more"),
    [
        ("Exile the top card of your library. You may cast it this turn.", "If you do, draw a card."),
        ("You may pay 1 life. If you do, you may discard a card.", "If you don't, draw a card."),
    ],
)
def test_a_question_that_cannot_be_answered_is_not_understood(understood, more):
    assert attempt(understood)
    assert not attempt(f"{understood} {more}")
