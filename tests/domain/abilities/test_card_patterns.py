"""Triggers and questions about what has been done with cards."""

from domain.events.terms import Zone


def use(table, player, card, text="", *answers, at=None):
    player.activate(card, text, at=at)
    player.will(*answers)
    table.resolve()


def test_exploring_a_land_card_is_told_from_exploring_another(table):
    you, _ = table(you="Trail Guide; library: Forest; Hill Giant", them="")
    use(table, you, "Trail Guide")
    use(table, you, "Trail Guide")
    assert (you.life, you.size("Trail Guide")) == (21, "2/2")


def test_only_the_cards_scried_to_the_bottom_count(table):
    you, _ = table(you="Deep Anchor; library: Forest; Hill Giant", them="")
    use(table, you, "Deep Anchor", "", ["Forest"])
    assert (you.life, you.library[0]) == (21, "Forest")


def test_the_card_that_was_not_manifested_is_found_in_the_graveyard(table):
    you, _ = table(you="Dread Analyst; graveyard: Island; library: Forest; Hill Giant", them="")
    use(table, you, "Dread Analyst", "", "Hill Giant")
    assert (you.hand, you.graveyard) == (["Forest"], ["Island"])


def test_milling_triggers_once_for_each_player(table):
    you, _ = table(you="Mill Watcher", them="")
    use(table, you, "Mill Watcher")
    assert you.life == 22


def test_a_land_is_taken_from_the_cards_that_cascade_exiles(table):
    you, _ = table(you="Cascading Gardener; 3 Forest; hand: Small Cascade; library: Island; Grizzly Bears", them="")
    you.cast("Small Cascade")
    you.will(True, True)
    table.resolve()
    assert (you["Island"].tapped, "Grizzly Bears" in you.battlefield) == (True, True)


def test_the_greatest_mana_value_exiled_is_forgotten_with_the_turn(table):
    you, _ = table(you="Exile Clerk", them="Hill Giant; Grizzly Bears")
    use(table, you, "Exile Clerk", at="Hill Giant")
    use(table, you, "Exile Clerk", at="Grizzly Bears")
    assert you.size("Exile Clerk") == "4/5"
    table.next_turn()
    assert you.size("Exile Clerk") == "0/5"


def test_a_name_is_chosen_from_a_revealed_hand(table):
    you, them = table(you="hand: Hand Arbiter", them="Mountain; hand: Sunken Denial; Lightning Bolt")
    you.cast("Hand Arbiter")
    you.will("Lightning Bolt")
    table.resolve()
    assert not them.can_cast("Lightning Bolt")


def test_a_shuffle_counts_only_if_the_shuffler_controls_its_cause(table):
    you, them = table(you="Shuffle Tax", them="")
    use(table, you, "Shuffle Tax", at=them)
    use(table, you, "Shuffle Tax", at=you)
    assert (you.life, them.life) == (19, 20)


def test_a_countered_spell_goes_to_the_end_that_the_counterer_chooses(table):
    you, them = table(you="2 Forest; hand: Grizzly Bears", them="hand: Sunken Denial")
    you.cast("Grizzly Bears")
    them.cast("Sunken Denial", at="Grizzly Bears")
    them.will("ottom")
    table.resolve()
    assert (you.library[0], you.graveyard) == ("Grizzly Bears", [])


def test_cards_drawn_this_turn_were_not_in_hand_as_it_began(table):
    you, _ = table(you="Morning Count; hand: 2 Forest", them="")
    use(table, you, "Morning Count", "Draw")
    use(table, you, "Morning Count", "life")
    assert you.life == 22


def test_the_cards_that_surveil_leaves_on_top_are_counted(table):
    you, _ = table(you="hand: Careful Survey; library: Forest; Hill Giant", them="")
    you.cast("Careful Survey")
    you.will(["Forest"])
    table.resolve()
    assert (you.life, len(you.objects(Zone.GRAVEYARD))) == (21, 2)


def test_the_last_card_exiled_gives_its_size_and_creature_types(table):
    you, _ = table(you="Mimic of the Exiled", them="Hill Giant; Grizzly Bears")
    use(table, you, "Mimic of the Exiled", at="Hill Giant")
    use(table, you, "Mimic of the Exiled", at="Grizzly Bears")
    assert (you.size("Mimic of the Exiled"), you["Mimic of the Exiled"].now.subtypes) == ("2/2", ("Bear",))
