from domain.events.terms import Step, Zone


def test_a_card_is_foretold_for_less_than_its_mana_cost(table):
    you, _ = table(you="Seer of Small Prices; 2 Mountain; hand: Hill Giant", them="")
    you.activate("Hill Giant", "Foretell")
    table.next_turn()
    table.next_turn()
    you.cast("Hill Giant", way="foretell")
    table.resolve()
    assert "Hill Giant" in you.battlefield


def test_a_miracle_cost_is_only_reduced_by_generic_mana(table):
    you, _ = table(you="Cheap Wonder; Mountain; library: Hill Giant", them="")
    you.will(True, True)
    table.next_turn()
    table.next_turn()
    assert ("Hill Giant" in you.battlefield, you["Mountain"].tapped) == (True, True)


def test_the_top_card_of_a_library_can_be_plotted(table):
    you, _ = table(you="Top Schemer; 2 Forest; library: Grizzly Bears", them="")
    you.activate("Grizzly Bears", "Plot")
    table.next_turn()
    table.next_turn()
    assert you.can_cast("Grizzly Bears", "plot")


def test_counters_remain_through_a_graveyard_but_not_a_hand(table):
    you, _ = table(you="Scarred Wanderer", them="")
    for ability, size in (("Put", "2/2"), ("Sacrifice", "2/2"), ("graveyard", "2/2"), ("owner's hand", "1/1")):
        you.activate("Scarred Wanderer", ability)
        table.resolve()
        assert you.size("Scarred Wanderer") == size


def test_a_land_returns_in_its_controllers_next_untap_step(table):
    you, _ = table(you="Fleeting Grove", them="")
    you.activate("Fleeting Grove")
    table.next_turn()
    assert you["Fleeting Grove"].zone is Zone.BATTLEFIELD
    table.next_turn()
    assert you["Fleeting Grove"].zone is Zone.HAND


def test_what_follows_exiling_a_resolving_spell_finds_it_in_exile(table):
    you, them = table(you="Patient Plotter; Mountain; hand: Lightning Bolt", them="")
    you.cast("Lightning Bolt", at=them)
    table.resolve()
    table.next_turn()
    table.next_turn()
    assert you.can_cast("Lightning Bolt", "plot")


def test_a_card_in_a_graveyard_is_cast_only_with_the_sneak_that_it_is_given(table):
    you, them = table(you="Sneaking Dead; Grizzly Bears; 4 Mountain; graveyard: Hill Giant", them="")
    assert not you.can_cast("Hill Giant")
    you.attack("Grizzly Bears")
    table.advance_to(Step.DECLARE_BLOCKERS)
    you.cast("Hill Giant", way="sneak")
    table.next_turn()
    assert (you.hand, them.life) == (["Grizzly Bears"], 17)


def test_only_the_triggered_abilities_of_a_card_are_taken(table):
    you, _ = table(you="Borrowed Habits", them="Healing Clock")
    you.activate("Borrowed Habits", at="Healing Clock")
    table.next_turn()
    assert (you.life, you.can_activate("Borrowed Habits", "5 life")) == (21, False)
