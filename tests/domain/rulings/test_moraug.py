"""Additional phases, and counting attacks. No other real card has Moraug's text, so a namesake stands in."""

import pytest

from domain.events.combat import Attacked
from domain.events.terms import Step
from domain.events.turn import PhaseBegan


@pytest.fixture(params=["Moraug, Fury of Akoum", "Namesake of Moraug"])
def moraug(request):
    return request.param


def phases(table):
    """Plays out the turn, and names its phases after the first."""
    table.advance_to(Step.END)
    return " ".join(began.phase for began in table.state.this_turn(PhaseBegan)[1:])


def landfall(player, times=1):
    for _ in range(times):
        player.play("Mountain")
        player.table.resolve()


def test_landfall_before_combat_adds_a_combat_that_untaps_before_the_regular_one(table, moraug):
    you, _ = table(you=f"{moraug}; Llanowar Elves; hand: Mountain", them="")
    you.activate("Llanowar Elves")
    landfall(you)
    assert you["Llanowar Elves"].tapped
    table.advance_to(Step.BEGIN_COMBAT, resolve=False)
    assert (table.stack, you["Llanowar Elves"].tapped) == ([moraug], True)
    you.attack("Llanowar Elves")
    table.advance_to(Step.BEGIN_COMBAT, resolve=False)
    assert table.stack == []
    assert you.possible_attackers() == [moraug]
    assert phases(table) == "main combat combat main ending"


def test_two_landfalls_after_combat_add_two_combats_that_untap_and_no_main_phase(table, moraug):
    you, them = table(you=f"{moraug}; Grizzly Bears; Exploration; hand: 2 Mountain", them="")
    you.attack("Grizzly Bears")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    landfall(you, 2)
    for _ in range(2):
        table.advance_to(Step.BEGIN_COMBAT, resolve=False)
        assert table.stack == [moraug]
        you.attack("Grizzly Bears")
    assert phases(table) == "main combat main combat combat ending"
    assert them.life == 20 - 3 - 4 - 5


def test_five_landfalls_give_five_additional_combats(table, moraug):
    you, them = table(you=f"{moraug}; 4 Exploration; hand: 5 Mountain", them="", life=100)
    landfall(you, 5)
    for _ in range(5):
        table.advance_to(Step.BEGIN_COMBAT)
        you.attack(moraug)
    assert phases(table) == f"main {'combat ' * 6}main ending"
    assert them.life == 100 - 7 - 8 - 9 - 10 - 11


def test_lands_that_enter_together_each_add_a_combat(table, moraug):
    you, _ = table(you=f"{moraug}; 3 Forest; hand: Harrow; library: Island; Swamp", them="")
    you.cast("Harrow", ["Island", "Swamp"])
    table.resolve()
    assert phases(table) == "main combat combat combat main ending"


@pytest.mark.parametrize(("step", "turn"), [(Step.BEGIN_COMBAT, 1), (Step.PRECOMBAT_MAIN, 2)])
def test_landfall_outside_your_main_phase_does_nothing(table, moraug, step, turn):
    you, _ = table(you=f"{moraug}; Evolving Wilds; library: Swamp", them="")
    table.advance_to(step, turn)
    you.activate("Evolving Wilds", "", "Swamp")
    table.resolve_top()
    assert table.stack == []
    assert phases(table) == "main combat main ending"


def test_the_added_combat_untaps_even_if_moraug_has_left(table, moraug):
    you, them = table(you=f"{moraug}; Llanowar Elves; hand: Mountain", them="Island; hand: Unsummon")
    you.activate("Llanowar Elves")
    you.play("Mountain")
    them.cast("Unsummon", at=moraug)
    assert you.possible_attackers() == ["Llanowar Elves"]


def test_attacks_made_before_it_entered_count(table, moraug):
    you, _ = table(you=f"Grizzly Bears; Hill Giant; 6 Mountain; hand: {moraug}", them="")
    you.attack("Grizzly Bears")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    you.cast(moraug)
    table.resolve()
    assert [you.size(card) for card in ("Grizzly Bears", "Hill Giant", moraug)] == ["3/2", "3/3", "6/6"]


def test_the_bonus_ends_when_it_leaves(table, moraug):
    you, them = table(you=f"{moraug}; Grizzly Bears", them="Island; hand: Unsummon")
    you.attack("Grizzly Bears")
    assert you.size("Grizzly Bears") == "3/2"
    them.cast("Unsummon", at=moraug)
    table.advance_to(Step.END_COMBAT)
    assert them.life == 18


def test_the_count_starts_again_each_turn(table, moraug):
    you, them = table(you=f"{moraug}; Grizzly Bears", them="Hill Giant")
    you.attack("Grizzly Bears")
    table.advance_to(Step.UPKEEP)
    assert you.size("Grizzly Bears") == "2/2"
    them.attack("Hill Giant")
    assert them.size("Hill Giant") == "3/3"
    table.next_turn()
    you.attack("Grizzly Bears")
    assert you.size("Grizzly Bears") == "3/2"


def test_a_creature_that_left_and_came_back_has_not_attacked(table, moraug):
    you, _ = table(you=f"{moraug}; Grizzly Bears; Plains; hand: Cloudshift", them="")
    you.attack("Grizzly Bears")
    you.cast("Cloudshift", at="Grizzly Bears")
    table.resolve()
    assert you.size("Grizzly Bears") == "2/2"


@pytest.mark.parametrize(
    ("maker", "token", "life"), [("Skyknight Vanguard", "Soldier Token", 17), ("Hanweir Garrison", "Human Token", 15)]
)
@pytest.mark.parametrize("haste", ["", "Fervor"])
def test_entering_attacking_is_not_attacking_and_does_not_give_haste(table, moraug, maker, token, life, haste):
    you, them = table(you=f"{moraug}; {maker}; {haste}; hand: Mountain", them="")
    you.attack(maker)
    table.resolve()
    assert (you[token].attacking, you.size(token), len(table.events(Attacked))) == (them.seat, "1/1", 1)
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert them.life == life
    landfall(you)
    assert (token in you.possible_attackers()) is bool(haste)
    assert not you[token].tapped


def test_the_first_attack_already_deals_the_bonus_and_damage_adds_no_more(table, moraug):
    you, them = table(you=f"{moraug}; Fencing Ace", them="")
    you.attack("Fencing Ace")
    table.advance_to(Step.END_COMBAT)
    assert (them.life, you.size("Fencing Ace")) == (16, "2/1")


def test_an_attack_that_deals_no_damage_counts(table, moraug):
    you, them = table(you=f"{moraug}; Grizzly Bears; hand: Mountain", them="Forest; hand: Fog")
    landfall(you)
    them.cast("Fog")
    you.attack("Grizzly Bears")
    table.advance_to(Step.END)
    assert (them.life, you.size("Grizzly Bears")) == (20, "3/2")


def test_aurelia_also_adds_a_combat_with_no_main_phase_and_counts_her_attacks(table):
    you, them = table(you="Aurelia, the Warleader", them="")
    for _ in range(2):
        table.advance_to(Step.BEGIN_COMBAT)
        you.attack("Aurelia, the Warleader")
    assert (phases(table), them.life) == ("main combat combat main ending", 14)


def test_relentless_assault_untaps_only_what_attacked_and_adds_combat_and_main(table):
    you, _ = table(you="Hill Giant; Prodigal Pyromancer; 4 Mountain; hand: Relentless Assault", them="")
    you.attack("Hill Giant")
    you.activate("Prodigal Pyromancer")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    you.cast("Relentless Assault")
    assert you.possible_attackers() == ["Hill Giant"]
    assert phases(table) == "main combat main combat main ending"


def test_relentless_assault_outside_a_main_phase_adds_nothing(table):
    you, _ = table(you="Vedalken Orrery; 4 Mountain; hand: Relentless Assault", them="", step=Step.BEGIN_COMBAT)
    you.cast("Relentless Assault")
    assert phases(table) == "main combat main ending"


@pytest.mark.parametrize(
    ("land_first", "order"),
    [(True, "main combat main combat combat main ending"), (False, "main combat combat main combat main ending")],
)
def test_the_phases_added_last_come_first(table, moraug, land_first, order):
    you, _ = table(you=f"{moraug}; Aggravated Assault; 5 Mountain; hand: Mountain", them="")
    landfall(you, land_first)
    you.activate("Aggravated Assault")
    table.resolve()
    landfall(you, not land_first)
    table.advance_to(Step.BEGIN_COMBAT, resolve=False)
    assert table.stack == ([] if land_first else [moraug])
    assert phases(table) == order
