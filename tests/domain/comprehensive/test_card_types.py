"""CR 300-310."""

import pytest

from domain.engine.prompts import ActionKind
from domain.events.terms import Step
from tests.domain.comprehensive.books import do
from tests.domain.comprehensive.workbench import cast, newest, use


def test_a_land_that_is_also_a_creature_cannot_be_cast(table):
    """CR 300.2a, 305.9."""
    you, _ = table(you="Omniscience; hand: Walking Grove", them="")
    assert you.actions(ActionKind.PLAY_LAND)
    assert not you.actions(ActionKind.CAST)


def test_an_aura_goes_to_the_graveyard_when_its_player_leaves(table):
    """CR 303.4c."""
    you, _, third = table(you="2 Mountain; hand: Curse of the Pierced Heart", them="", third="")
    cast(you, "Curse of the Pierced Heart", at=third)
    third.concede()
    table.answer()
    assert you.graveyard == ["Curse of the Pierced Heart"]


def test_an_aura_that_is_a_creature_enchants_nothing(table):
    """CR 303.4d."""
    you, _ = table(you="Workbench; March of the Machines; Memnite; 2 Plains; hand: Pacifism", them="")
    cast(you, "Pacifism")
    use(you, "becomes an artifact", at="Pacifism")
    assert you.graveyard == ["Pacifism"]


def test_an_aura_cannot_enchant_what_enters_along_with_it(table):
    """CR 303.4f-g."""
    you, _ = table(you="Workbench; graveyard: Memnite; Pacifism", them="")
    use(you, "Return all")
    assert you.graveyard == ["Pacifism"]


def test_an_aura_does_not_move_to_what_it_cannot_enchant(table):
    """CR 303.4j."""
    you, _ = table(you="Workbench; Memnite; Voice of All; 6 Plains; hand: Pacifism; Voice of All", them="")
    you.will("white")
    cast(you, "Voice of All")
    protected = newest(you)
    cast(you, "Pacifism", at="Memnite")
    use(you, "Attach", at=protected)
    assert you["Pacifism"].attached_to == you["Memnite"].id


@pytest.mark.parametrize("card", ["Fog", "Divination"])
def test_an_instant_or_sorcery_stays_out_of_the_battlefield(table, card):
    """CR 304.4, 307.4."""
    you, _ = table(you=f"Workbench; library: {card}", them="")
    use(you, "Manifest")
    use(you, "then return it", at=newest(you))
    assert you.exile == [card]


def test_as_an_instant_does_not_ask_whether_an_instant_could_be_cast(table):
    """CR 304.5."""
    you, _ = table(you="Workbench; Second Workbench", them="")
    use(you, "can't cast", at=you)
    use(you, "as an instant")
    assert you.life == 21


def test_lands_already_played_count_against_a_number_that_has_changed(table):
    """CR 305.2a."""
    you, _ = table(you="Workbench; Exploration; Forest; hand: 3 Forest; Exploration", them="")
    you.play("Forest")
    you.play("Forest")
    use(you, "Destroy target", at="Exploration")
    cast(you, "Exploration")
    assert not you.actions(ActionKind.PLAY_LAND)


def test_putting_a_land_onto_the_battlefield_is_not_playing_it(table):
    """CR 305.4."""
    you, _ = table(you="Workbench; hand: 2 Forest", them="")
    use(you, "put a land", True)
    assert "Forest" in you.battlefield
    assert you.actions(ActionKind.PLAY_LAND)


def test_a_land_with_a_new_basic_type_keeps_what_it_was_granted_and_its_other_types(table):
    """CR 305.7."""
    you, _ = table(you="Blood Moon; Walking Grove; Levitation", them="")
    grove = you["Walking Grove"].now
    assert (set(grove.subtypes), set(grove.abilities)) == ({"Mountain", "Dryad"}, {"{T}: Add {R}.", "Flying"})


def test_as_a_sorcery_does_not_ask_whether_a_sorcery_could_be_cast(table):
    """CR 307.5."""
    you, _ = table(you="Workbench; Leyline of Anticipation; Bonesplitter; Memnite; Plains", them="", step=Step.UPKEEP)
    assert not you.can_activate("Bonesplitter")
    table.advance_to(Step.PRECOMBAT_MAIN)
    use(you, "can't cast", at=you)
    assert you.can_activate("Bonesplitter")


def test_a_battle_loses_defense_to_damage(table):
    """CR 310.6-7."""
    you, _ = table(you="Workbench; hand: Plain Siege", them="")
    cast(you, "Plain Siege")
    use(you, "deals 1", at="Plain Siege")
    assert you["Plain Siege"].counters == {"defense": 3}


def test_a_protector_cannot_attack_its_battle(table):
    """CR 310.8b."""
    you, them = table(you="hand: Plain Siege", them="Memnite")
    cast(you, "Plain Siege")
    table.next_turn()
    them.possible_attackers()
    assert table.prompt.combatants[0].candidates == (you.seat,)


def test_the_protector_is_the_defending_player(table):
    """CR 310.8c-d."""
    you, them, third = table(you="Ulamog's Crusher; hand: Plain Siege", them="Memnite", third="2 Plains; Ornithopter")
    you.will(third)
    cast(you, "Plain Siege")
    you.attack("Ulamog's Crusher", at="Plain Siege")
    assert third.possible_blockers() == third.battlefield == ["Ornithopter"]
    assert them.battlefield


def test_a_battle_keeps_its_protector_while_it_is_something_else(table):
    """CR 310.8g."""
    you, _, third = table(you="Workbench; Memnite; hand: Plain Siege; Turn to Woods", them="", third="Ornithopter")
    you.will(third)
    cast(you, "Plain Siege")
    cast(you, "Turn to Woods", at="Plain Siege")
    use(you, "Destroy target", at="Turn to Woods")
    you.attack("Memnite", at="Plain Siege")
    assert third.possible_blockers() == ["Ornithopter"]


def test_a_battle_whose_protector_has_left_gets_another(table):
    """CR 310.10."""
    you, them, third = table(you="Memnite; hand: Plain Siege", them="Ornithopter", third="")
    you.will(third)
    cast(you, "Plain Siege")
    third.concede()
    you.attack("Memnite", at="Plain Siege")
    assert them.possible_blockers() == ["Ornithopter"]


@pytest.mark.parametrize(("card", "host"), [("Bonesplitter", "Ungraspable Ox"), ("Sol Ring", "Memnite")])
def test_an_artifact_that_cannot_be_attached_enters_unattached(table, card, host):
    """CR 301.5e, 303.4h."""
    you, _ = table(you=f"Attaching Spirit; {host}; graveyard: {card}", them="")
    you.activate("Attaching Spirit", "Return", at=host)
    table.resolve()
    assert (newest(you).now.name, newest(you).attached_to) == (card, None)


@pytest.mark.parametrize(("words", "left"), [("Return", "Pacifism"), ("Role", "Fog")])
def test_an_aura_that_cannot_be_attached_does_not_enter(table, words, left):
    """CR 303.4i."""
    you, _ = table(you=f"Attaching Spirit; Ungraspable Ox; graveyard: {left}", them="")
    card = you[left].id
    you.activate("Attaching Spirit", words, at="Ungraspable Ox")
    table.resolve()
    assert (len(you.battlefield), you[left].id, you.life) == (2, card, 20)


@pytest.mark.parametrize("card", ["Equipment in Name", "Aura in Name"])
def test_equipped_and_enchanted_both_mean_whatever_it_is_attached_to(table, card):
    """CR 301.5f, 303.4m."""
    you, _ = table(you=f"Book of Types; Memnite; {card}", them="")
    do(you, "Attach target", card)
    assert you.size("Memnite") == "2/2"


def test_an_aura_and_the_creature_each_keep_their_own_abilities(table):
    """CR 303.4e."""
    you, them = table(you="hand: Teaching Aura", them="Memnite")
    cast(you, "Teaching Aura")
    assert (you.can_activate("Teaching Aura"), you.can_activate("Memnite")) == (True, False)
    assert (them.can_activate("Teaching Aura"), them.can_activate("Memnite")) == (False, True)


def test_an_aura_that_is_turned_face_up_goes_by_its_own_enchant_ability(table):
    """CR 303.4k."""
    you, _ = table(you="3 Plains; Ungraspable Ox; Walking Boar; hand: Masked Aura", them="Hill Giant")
    you.cast("Masked Aura", way="morph")
    table.resolve()
    you.activate("", "Turn face up", True)
    assert you["Masked Aura"].attached_to == you["Walking Boar"].id


@pytest.mark.parametrize(("before", "played"), [("", True), ("a land", False), ("the next turn", False)])
def test_an_effect_plays_a_land_only_in_your_turn_and_as_your_land_for_it(table, before, played):
    """CR 305.2b, 305.3."""
    you, _ = table(you="Book of Types; hand: Forest; library: Island", them="")
    if before == "a land":
        you.play("Forest")
    elif before:
        table.next_turn()
    you.will("Island")
    do(you, "Reveal the top card")
    you.answers.clear()
    assert ("Island" in you.battlefield) == played


def test_printed_loyalty_and_defense_are_those_of_a_card_and_counters_those_of_a_permanent(table):
    """CR 306.5a-b, 310.4a-b."""
    you, _ = table(you="Doubling Season; hand: Idle Walker; Plain Siege", them="")
    assert (you["Idle Walker"].now.loyalty, you["Plain Siege"].now.defense) == (5, 4)
    cast(you, "Idle Walker")
    cast(you, "Plain Siege")
    assert (you["Idle Walker"].counters, you["Plain Siege"].counters) == ({"loyalty": 10}, {"defense": 8})


def test_a_battle_is_not_attached_even_as_equipment(table):
    """CR 310.9."""
    you, _ = table(you="Book of Types; Plain Siege; Memnite", them="")
    do(you, "Target permanent becomes an Equipment", "Plain Siege")
    do(you, "Attach target", "Plain Siege")
    assert you["Plain Siege"].attached_to is None
