"""Who belongs to a group that an effect speaks of, and what several players do at once."""

from domain.events.terms import Purpose, Step, Zone


def test_the_greatest_among_a_players_creatures_is_one_of_theirs(table):
    you, first, second = table(you="Hill Giant; hand: Banish the Champions", first="Hill Giant", second="Grizzly Bears")
    you.cast("Banish the Champions")
    table.resolve()
    assert (you.exile, first.exile, second.exile) == ([], ["Hill Giant"], ["Grizzly Bears"])


def test_a_creature_that_died_can_have_been_the_greatest(table):
    you, _ = table(you="Trophy Taker; 2 Mountain; hand: 2 Lightning Bolt", them="Hill Giant; Grizzly Bears")
    you.cast("Lightning Bolt", at="Grizzly Bears")
    table.resolve()
    assert you.life == 20
    you.cast("Lightning Bolt", at="Hill Giant")
    table.resolve()
    assert you.life == 21


def test_the_permanents_of_players_without_votes_enter_together(table):
    you, first, second = table(you="Círdan the Shipwright", first="hand: Grizzly Bears", second="hand: Soul Warden")
    you.will(you)
    first.will(you, True)
    second.will(you, True)
    you.attack("Círdan the Shipwright", at=first)
    table.resolve()
    assert (first.battlefield, second.life) == (["Grizzly Bears"], 21)


def test_nobody_cast_a_copy_of_hellish_rebuke(table):
    you, them = table(you="Hill Giant", them="3 Swamp; 2 Island; hand: Hellish Rebuke; Twincast")
    you.attack("Hill Giant")
    for _ in range(3):
        them.activate("Swamp")
    them.cast("Hellish Rebuke")
    them.cast("Twincast", at="Hellish Rebuke")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert (you.graveyard, you.life) == (["Hill Giant"], 18)


def test_each_instance_of_a_granted_trigger_watches_for_its_own_granter(table):
    rebuking = "3 Swamp; hand: Hellish Rebuke"
    you, first, second = table(you="Hill Giant", first=rebuking, second=rebuking)
    you.attack("Hill Giant", at=first)
    first.cast("Hellish Rebuke")
    second.cast("Hellish Rebuke")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert (you.graveyard, you.life) == (["Hill Giant"], 18)


def test_trial_of_agony_damages_only_the_creature_that_its_controller_chooses(table):
    you, them = table(you="Mountain; Hill Giant; hand: Trial of Agony", them="Grizzly Bears; Serra Angel")
    them.will("Grizzly Bears")
    you.cast("Trial of Agony")
    table.resolve()
    assert them.battlefield == ["Serra Angel"]
    you.attack("Hill Giant")
    assert not them.possible_blockers()


def test_a_permanent_that_two_players_choose_gets_a_counter_from_each(table):
    you, them = table(you="4 Mountain; hand: Eye of Doom", them="Hill Giant")
    you.cast("Eye of Doom")
    you.will("Hill Giant")
    them.will("Hill Giant")
    table.resolve()
    assert them["Hill Giant"].counters == {"doom": 2}


def test_fulgent_distraction_unattaches_the_equipment_of_both_targets_only(table):
    creatures = ["Grizzly Bears", "Hill Giant", "Serra Angel"]
    you, _ = table(you=f"3 Plains; 3 Spare Cudgel; {'; '.join(creatures)}; hand: Fulgent Distraction", them="")
    cudgels = [obj for obj in you.objects(Zone.BATTLEFIELD) if obj.now.name == "Spare Cudgel"]
    for cudgel, creature in zip(cudgels, creatures, strict=True):
        you.activate(cudgel, "", at=creature)
        table.resolve()
    you.cast("Fulgent Distraction", ["Grizzly Bears", "Hill Giant"])
    table.resolve()
    assert [you.size(creature) for creature in creatures] == ["2/2", "3/3", "5/4"]


def test_an_aura_is_found_for_a_creature_as_it_last_was(table):
    you, them = table(
        you="6 Plains; hand: Auratouched Mage; library: Wild Growth; Spare Blessing",
        them="Mountain; hand: Lightning Bolt",
    )
    you.cast("Auratouched Mage")
    table.resolve_top()
    them.cast("Lightning Bolt", at="Auratouched Mage")
    table.resolve_top()
    table.run(until=lambda: table.prompt.purpose is not Purpose.PRIORITY)
    assert [option.label for option in table.prompt.options] == ["Spare Blessing"]
    table.answer([0])
    assert you.hand == ["Spare Blessing"]


def test_players_vote_for_the_whole_name_that_the_card_gives(table):
    you, them = table(you="6 Forest; hand: Travel Through Caradhras; graveyard: Hill Giant; Serra Angel", them="")
    you.cast("Travel Through Caradhras")
    you.will("Mines of Moria")
    them.will("Mines of Moria")
    table.resolve()
    assert sorted(you.hand) == ["Hill Giant", "Serra Angel"]
