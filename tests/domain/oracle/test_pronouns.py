"""What "it", "that player", "other" and "that many" mean."""

from domain.events.terms import Step, Zone


def test_that_player_is_the_controller_of_the_source_and_not_you(table):
    you, them = table(you="Mountain; hand: Lightning Bolt", them="Michiko Konda, Truth Seeker")
    you.cast("Lightning Bolt", at=them)
    table.resolve()
    assert you.battlefield == []
    assert them.battlefield == ["Michiko Konda, Truth Seeker"]


def test_that_source_is_what_dealt_the_damage_and_not_what_was_dealt_it(table):
    you, them = table(you="Mountain; hand: Lightning Bolt", them="Flameblade Angel")
    them.will(True)
    you.cast("Lightning Bolt", at="Flameblade Angel")
    table.resolve()
    assert (you.life, them.life) == (19, 20)


def test_that_creature_is_not_the_spell_that_targets_it(table):
    you, _ = table(you="Willbreaker; Mountain; hand: Lightning Bolt", them="Serra Angel")
    you.cast("Lightning Bolt", at="Serra Angel")
    table.resolve()
    assert "Serra Angel" in you.battlefield


def test_it_is_not_the_token_that_was_just_sacrificed(table):
    you, _ = table(you="4 Swamp; hand: Bloodcrazed Socialite", them="")
    you.cast("Bloodcrazed Socialite")
    table.advance_to(Step.PRECOMBAT_MAIN, 3)
    you.will(True).attack("Bloodcrazed Socialite")
    table.resolve()
    assert you.size("Bloodcrazed Socialite") == "5/5"


def test_it_is_not_a_token_from_the_other_branch(table):
    you, _ = table(you="Bruse Tarl, Roving Rancher; Mountain; library: Lightning Bolt", them="")
    you.attack("Bruse Tarl, Roving Rancher")
    table.resolve()
    assert you.can_cast("Lightning Bolt")


def test_its_power_is_not_that_of_the_tokens_still_to_be_made(table):
    you, _ = table(you="Grizzly Bears; 2 Plains; Mountain; hand: Murder Investigation; Lightning Bolt", them="")
    you.cast("Murder Investigation")
    table.resolve()
    you.cast("Lightning Bolt", at="Grizzly Bears")
    table.resolve()
    assert you.battlefield.count("Soldier Token") == 2


def test_what_cannot_block_it_cannot_block_the_source(table):
    you, them = table(you="Wandering Wolf", them="Memnite; Grizzly Bears")
    you.attack("Wandering Wolf")
    assert them.possible_blockers() == ["Grizzly Bears"]


def test_an_equipment_is_not_attached_to_itself(table):
    you, _ = table(you="Shagrat, Loot Bearer; Bonesplitter", them="")
    you.will("Bonesplitter").attack("Shagrat, Loot Bearer")
    table.resolve()
    assert you.size("Shagrat, Loot Bearer") == "6/4"


def test_the_exiled_cards_are_those_of_the_linked_ability(table):
    you, _ = table(you="Memnite; 7 Island; Plains; hand: Day of the Dragons; Demystify", them="")
    you.cast("Day of the Dragons")
    table.resolve()
    you.cast("Demystify")
    table.resolve()
    assert "Memnite" in you.battlefield
    assert "Dragon Token" not in you.battlefield


def test_an_aura_finds_itself_in_the_graveyard(table):
    you, _ = table(you="Grizzly Bears; 4 Plains; hand: Angelic Destiny", them="2 Swamp; hand: Doom Blade")
    you.cast("Angelic Destiny")
    table.resolve()
    table.players[1].cast("Doom Blade")
    table.resolve()
    assert you.hand == ["Angelic Destiny"]


def test_another_card_is_not_the_one_that_just_died(table):
    you, _ = table(you="Myr Retriever; Mountain; hand: Lightning Bolt", them="")
    you.cast("Lightning Bolt", at="Myr Retriever")
    table.resolve()
    assert you.hand == []


def test_other_creatures_are_other_than_the_source_when_a_spell_triggers_it(table):
    you, them = table(you="Kodama of the South Tree; Memnite; Mountain; hand: Lava Spike", them="")
    you.cast("Lava Spike", at=them)
    table.resolve()
    assert (you.size("Kodama of the South Tree"), you.size("Memnite")) == ("4/4", "2/2")


def test_a_spells_other_creatures_are_other_than_its_target(table):
    you, _ = table(you="Grizzly Bears; Memnite; Forest; Plains; hand: Sigil Blessing", them="")
    you.cast("Sigil Blessing", at="Grizzly Bears")
    table.resolve()
    assert (you.size("Grizzly Bears"), you.size("Memnite")) == ("5/5", "2/2")


def test_another_spell_is_not_the_one_that_the_permanent_was(table):
    you, _ = table(you="4 Mountain; hand: Hotheaded Giant", them="")
    you.cast("Hotheaded Giant")
    table.resolve()
    assert you.size("Hotheaded Giant") == "2/2"


def test_that_many_is_the_cards_discarded_and_not_the_damage(table):
    you, them = table(you="Barbed Shocker", them="hand: 3 Island")
    you.attack("Barbed Shocker")
    table.advance_to(Step.END_COMBAT)
    assert them.hand == ["Plains"] * 3


def test_their_graveyard_in_a_target_is_the_target_players(table):
    you, them = table(you="Forest; hand: Dwell on the Past; graveyard: Memnite", them="graveyard: Serra Angel")
    you.cast("Dwell on the Past", them, ["Serra Angel"])
    table.resolve()
    assert them.graveyard == []
    assert "Memnite" in you.graveyard


def test_all_other_cards_revealed_are_the_rest(table):
    you, _ = table(you="Hermit Druid; Forest; library: Memnite; Darksteel Citadel; Island", them="")
    you.activate("Hermit Druid")
    table.resolve()
    assert you.hand == ["Island"]
    assert sorted(you.graveyard) == ["Darksteel Citadel", "Memnite"]


def test_a_spells_exiled_card_is_the_one_exiled_as_its_cost(table):
    you, them = table(you="2 Swamp; Mountain; hand: Corpse Explosion; graveyard: Grizzly Bears", them="Serra Angel")
    you.cast("Corpse Explosion")
    table.resolve()
    assert them["Serra Angel"].damage == 2


def test_each_other_creature_is_other_than_the_one_that_was_damaged(table):
    you, them = table(you="Kusari-Gama; Grizzly Bears; 3 Forest", them="Wall of Omens; Serra Angel")
    you.activate("Kusari-Gama", "Equip")
    table.resolve()
    you.attack("Grizzly Bears")
    them.block(("Wall of Omens", "Grizzly Bears"))
    table.advance_to(Step.END_COMBAT)
    assert (them["Wall of Omens"].damage, them["Serra Angel"].damage) == (2, 2)


def test_that_creature_is_not_a_card_in_a_library(table):
    you, them = table(you="Grizzly Bears", them="Lost in the Woods; library: Forest")
    you.attack("Grizzly Bears")
    table.advance_to(Step.END_COMBAT)
    assert them.life == 20


def test_what_must_block_it_must_block_the_source(table):
    you, them = table(you="4 Forest; Mountain; hand: Giant Ambush Beetle", them="Grizzly Bears")
    you.will("Grizzly Bears", True).cast("Giant Ambush Beetle")
    table.resolve()
    you.attack("Giant Ambush Beetle")
    table.advance_to(Step.END_COMBAT)
    assert them.graveyard == ["Grizzly Bears"]


def test_each_other_creature_is_other_than_the_target_and_may_be_the_source(table):
    you, them = table(you="Izzet Staticaster", them="Izzet Staticaster")
    you.activate("Izzet Staticaster", at=them["Izzet Staticaster"])
    table.resolve()
    assert (you["Izzet Staticaster"].damage, them["Izzet Staticaster"].damage) == (1, 1)


def test_that_creature_is_nothing_that_a_keyword_actions_definition_names(table):
    you, _ = table(you="Beifong's Bounty Hunters; Grizzly Bears; Mountain; hand: Lightning Bolt", them="")
    you.cast("Lightning Bolt", at="Grizzly Bears")
    table.resolve()
    assert you.size("Mountain") == "2/2"


def test_it_may_be_the_first_half_of_the_same_subject(table):
    you, _ = table(you="2 Grizzly Bears; Memnite; 2 Island; hand: Crown of Ascension", them="")
    you.cast("Crown of Ascension", at="Grizzly Bears")
    table.resolve()
    you.activate("Crown of Ascension")
    table.resolve()
    assert [obj.now.name for obj in you.objects(Zone.BATTLEFIELD) if "Flying" in obj.now.abilities] == [
        "Grizzly Bears"
    ] * 2


def test_another_card_is_not_the_other_creature_that_just_died(table):
    you, _ = table(you="Kindly Undertaker; Memnite; Mountain; hand: Lightning Bolt", them="")
    you.cast("Lightning Bolt", at="Memnite")
    table.resolve()
    assert you.hand == []
