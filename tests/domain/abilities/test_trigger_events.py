from domain.events.terms import Step


def use(table, player, text, *answers, card="Event Maker"):
    player.activate(card, text, *answers)
    table.resolve()


def test_paying_life_and_scrying_give_their_amounts(table):
    you, _ = table(you="Event Tally; Event Maker", them="")
    use(table, you, "Scry")
    assert you.life == 20 - 3 + 3 + 2


def test_fighting_clashing_and_choosing_a_ring_bearer_are_events(table):
    you, _ = table(you="Event Tally; Event Maker; Hill Giant; library: Hill Giant", them="Grizzly Bears")
    for text in ("fights", "Clash", "Ring"):
        use(table, you, text)
    assert you.state.counters == {"fight": 1, "clash": 1, "victory": 1, "ring": 1}


def test_tapping_to_attack_is_told_from_other_tapping(table):
    you, _ = table(you="Event Tally; Event Maker; Hill Giant; Grizzly Bears", them="")
    use(table, you, "Tap", "Hill Giant")
    you.attack("Grizzly Bears")
    table.resolve()
    assert you.state.counters == {"tap": 1}


def test_only_the_last_of_two_chapters_on_one_line_is_final(table):
    you, _ = table(you="Event Tally; hand: Short Story; Forest", them="")
    you.play("Forest")
    table.resolve()
    you.cast("Short Story")
    table.resolve()
    assert you.state.counters == {"play": 2}
    table.advance_to(Step.PRECOMBAT_MAIN, 3)
    assert you.state.counters["saga"] == 1


def test_equipment_becomes_unattached_when_it_is_moved(table):
    you, _ = table(you="Cursed Saddle; Hill Giant; Grizzly Bears", them="")
    use(table, you, "Equip", "Hill Giant", card="Cursed Saddle")
    assert not you.graveyard
    use(table, you, "Equip", "Grizzly Bears", card="Cursed Saddle")
    assert you.graveyard == ["Hill Giant"]


def test_the_player_who_loses_control_controls_the_trigger(table):
    you, them = table(you="hand: Brief Loan", them="Fickle Brute")
    you.cast("Brief Loan")
    table.resolve()
    assert (you.life, them.life) == (20, 22)
    table.next_turn()
    assert (you.life, them.life) == (27, 22)


def test_becoming_monstrous_passes_on_x(table):
    you, _ = table(you="Hungry Monster; 3 Forest", them="")
    use(table, you, "Monstrosity", 3, card="Hungry Monster")
    assert you.life == 23


def test_a_regeneration_shield_triggers_only_when_it_is_used(table):
    you, _ = table(you="Scarred Troll; Event Maker", them="")
    use(table, you, "Regenerate", card="Scarred Troll")
    assert you.size("Scarred Troll") == "1/1"
    use(table, you, "Destroy")
    assert you.size("Scarred Troll") == "2/2"


def test_only_counters_from_evolve_are_evolving(table):
    you, _ = table(you="Proud Mutant; 4 Mountain; hand: Hill Giant", them="")
    use(table, you, "Put", card="Proud Mutant")
    you.cast("Hill Giant")
    table.resolve()
    assert (you.size("Proud Mutant"), you.life) == ("2/3", 21)


def test_a_creature_that_is_no_longer_suspected_loses_menace(table):
    you, _ = table(you="Event Maker; Hill Giant", them="")
    use(table, you, "Suspect")
    assert "Menace" in you["Hill Giant"].now.abilities
    use(table, you, "no longer")
    assert not you["Hill Giant"].now.abilities
