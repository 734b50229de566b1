"""Abilities in the graveyard, and losing them. No other real card has the Jailer's text, so a namesake stands in."""

import pytest

from domain.events.objects import ObjectMoved
from domain.events.terms import Zone

JAILERS = ["Yixlid Jailer", "Namesake of Yixlid Jailer"]


@pytest.fixture(params=JAILERS)
def jailer(request):
    return request.param


@pytest.fixture(params=["", *JAILERS])
def maybe_jailer(request):
    """Without one too, to show that the Jailer makes the difference."""
    return request.param


def under_yawgmoths_will(table, yours, jailer):
    you, them = table(you=f"3 Swamp; {yours}; hand: Yawgmoth's Will", them=f"{jailer}; Hill Giant")
    for _ in range(3):
        you.activate("Swamp")
    you.cast("Yawgmoth's Will")
    table.resolve()
    return you, them


@pytest.mark.parametrize(
    ("card", "way"), [("Firebolt", "flashback"), ("Think Twice", "flashback"), ("Gravecrawler", None)]
)
def test_a_cards_own_permission_to_be_cast_is_stopped(table, maybe_jailer, card, way):
    you, _ = table(you=f"5 Mountain; Island; Swamp; Diregraf Ghoul; graveyard: {card}", them=maybe_jailer)
    assert you.can_cast(card, way or "") is not bool(maybe_jailer)


def test_another_cards_permission_works_and_an_optional_cost_can_be_paid(table, jailer):
    you, them = under_yawgmoths_will(table, "5 Mountain; graveyard: Burst Lightning", jailer)
    you.cast("Burst Lightning", True, at=them)
    assert you["Burst Lightning"].zone is Zone.STACK
    table.resolve()
    assert (them.life, you.exile) == (16, ["Yawgmoth's Will", "Burst Lightning"])


def test_another_cards_permission_works_and_a_mandatory_cost_is_still_owed(table, jailer):
    you, them = under_yawgmoths_will(table, "Swamp; Ornithopter; graveyard: 2 Bone Splinters", jailer)
    you.cast("Bone Splinters", at="Hill Giant")
    table.resolve()
    assert ("Ornithopter" in you.exile, them.graveyard) == (True, ["Hill Giant"])


def test_another_cards_permission_works_with_an_alternative_cost(table, jailer):
    you, _ = under_yawgmoths_will(table, "3 Island; graveyard: Mulldrifter", jailer)
    you.cast("Mulldrifter", way="evoke")
    table.resolve()
    assert (len(you.hand), you.exile[-1]) == (2, "Mulldrifter")


def test_another_cards_permission_does_not_bring_flashback_back(table, jailer):
    you, _ = under_yawgmoths_will(table, "5 Mountain; graveyard: Firebolt; Forest", jailer)
    assert (you.can_cast("Firebolt"), you.can_cast("Firebolt", "flashback")) == (True, False)
    you.play("Forest")
    table.next_turn()
    table.next_turn()
    assert not you.can_cast("Firebolt")


def test_flashback_granted_after_the_jailer_came_works(table, jailer):
    you, them = table(you="2 Island; Mountain; hand: Snapcaster Mage; graveyard: Lightning Bolt", them=jailer)
    you.cast("Snapcaster Mage")
    table.resolve()
    you.cast("Lightning Bolt", at=them, way="flashback")
    table.resolve()
    assert (them.life, you.exile) == (17, ["Lightning Bolt"])


def test_flashback_granted_before_the_jailer_came_is_lost(table, jailer):
    you, _ = table(you=f"5 Island; 5 Swamp; hand: Snapcaster Mage; {jailer}; graveyard: Preordain", them="")
    you.cast("Snapcaster Mage")
    table.resolve()
    assert you.can_cast("Preordain", "flashback")
    you.cast(jailer)
    table.resolve()
    assert not you.can_cast("Preordain", "flashback")


def test_abilities_come_back_when_the_jailer_leaves(table, jailer):
    you, _ = table(you="6 Mountain; hand: Lightning Bolt; graveyard: Firebolt", them=jailer)
    you.cast("Lightning Bolt", at=jailer)
    table.resolve()
    assert you.can_cast("Firebolt", "flashback")


def test_activated_static_and_triggered_abilities_in_the_graveyard_are_lost(table, maybe_jailer):
    graveyard = "Reassembling Skeleton; Anger; Bloodghast"
    you, _ = table(you=f"Mountain; Swamp; Hill Giant; hand: Forest; graveyard: {graveyard}", them=maybe_jailer)
    working = [you.can_activate("Reassembling Skeleton"), "Haste" in you["Hill Giant"].now.abilities]
    you.play("Forest")
    assert [*working, table.stack == ["Bloodghast"]] == [not maybe_jailer] * 3


@pytest.mark.parametrize("card", ["Woodland Changeling", "Nameless Inversion", "Tarfire"])
def test_a_card_with_changeling_keeps_every_creature_type(table, jailer, card):
    you, _ = table(you=f"Swamp; hand: Boggart Birth Rite; graveyard: Grizzly Bears; {card}", them=jailer)
    assert you[card].now.abilities == ()
    you.cast("Boggart Birth Rite")
    table.resolve()
    assert you.hand == [card]


@pytest.mark.parametrize(
    ("card", "usually", "jailed"),
    [("Tarmogoyf", "2/3", "0/1"), ("Lhurgoyf", "1/2", "0/1"), ("Nightmare", "3/3", "0/0")],
)
def test_a_star_in_power_or_toughness_is_zero(table, jailer, card, usually, jailed):
    you, _ = table(you=f"3 Swamp; hand: {jailer}; graveyard: {card}; Forest", them="")
    assert you.size(card) == usually
    you.cast(jailer)
    table.resolve()
    assert you.size(card) == jailed


def test_a_star_is_still_defined_in_other_zones(table, jailer):
    you, _ = table(
        you="Tarmogoyf; 2 Swamp; hand: Nightmare; exile: Lhurgoyf; graveyard: Hill Giant; Tarfire", them=jailer
    )
    assert [you.size(card) for card in ("Tarmogoyf", "Nightmare", "Lhurgoyf")] == ["3/4", "2/2", "1/2"]


def test_a_card_returned_from_the_graveyard_enters_with_its_counters(table, jailer):
    you, _ = table(you="4 Swamp; hand: Zombify; graveyard: Spike Feeder", them=jailer)
    you.cast("Zombify")
    table.resolve()
    assert you["Spike Feeder"].counters == {"+1/+1": 2}


def test_a_card_returned_from_the_graveyard_makes_its_choice_as_it_enters(table, jailer):
    you, them = table(
        you="4 Swamp; hand: Zombify; graveyard: Voice of All", them=f"{jailer}; 2 Swamp; hand: Doom Blade"
    )
    you.cast("Zombify", "black")
    table.resolve()
    assert "Voice of All" in you.battlefield
    assert not them.can_cast("Doom Blade")


def test_a_card_returned_from_the_graveyard_enters_tapped_if_it_says_so(table, jailer):
    you, _ = table(you="4 Swamp; hand: Zombify; graveyard: Diregraf Ghoul", them=jailer)
    you.cast("Zombify")
    table.resolve()
    assert you["Diregraf Ghoul"].tapped


@pytest.mark.parametrize("card", ["Narcomoeba", "Creeping Chill", "Serra Avatar"])
def test_a_trigger_on_being_milled_is_stopped(table, maybe_jailer, card):
    you, _ = table(you=f"Island; hand: Tome Scour; library: {card}", them=maybe_jailer)
    you.cast("Tome Scour", at=you)
    table.resolve_top()
    assert table.stack == ([] if maybe_jailer else [card])


@pytest.mark.parametrize("card", ["Krosan Tusker", "Renewed Faith"])
def test_a_trigger_on_being_cycled_is_stopped_but_the_card_is_drawn(table, maybe_jailer, card):
    you, _ = table(you=f"2 Forest; Plains; hand: {card}", them=maybe_jailer)
    you.activate(card, "Draw")
    assert table.stack == [card] * (1 if maybe_jailer else 2)
    table.resolve()
    assert you.hand == ["Plains"]


def test_a_permanent_still_sees_a_card_being_cycled(table, jailer):
    you, them = table(you="Lightning Rift; 3 Plains; hand: Renewed Faith", them=jailer)
    you.activate("Renewed Faith", "Draw", them, True)
    table.resolve()
    assert them.life == 18


def test_a_trigger_from_anywhere_is_stopped_even_from_the_battlefield(table, maybe_jailer):
    you, _ = table(you="Serra Avatar; Carrion Feeder", them=maybe_jailer)
    you.activate("Carrion Feeder", "", "Serra Avatar")
    table.resolve()
    assert ("Serra Avatar" in you.graveyard, "Serra Avatar" in you.library) == (bool(maybe_jailer), not maybe_jailer)


def test_a_trigger_from_anywhere_works_if_the_jailer_dies_at_the_same_time(table, jailer):
    you, _ = table(you="Serra Avatar; 4 Swamp; hand: The Meathook Massacre", them=jailer, life=2)
    you.cast("The Meathook Massacre", 2)
    table.resolve()
    assert "Serra Avatar" in you.library


@pytest.mark.parametrize("card", ["Darksteel Colossus", "Blightsteel Colossus"])
@pytest.mark.parametrize("origin", ["", "hand: ", "library: "])
def test_a_replacement_keeps_the_card_out_of_the_graveyard(table, jailer, card, origin):
    spell = {"": "Chainer's Edict", "hand: ": "Lightning Axe", "library: ": "Tome Scour"}[origin]
    you, _ = table(you=f"2 Swamp; Island; Mountain; {origin}{card}; hand: {spell}", them=jailer)
    you.cast(spell, at=jailer if origin == "hand: " else you)
    table.resolve()
    buried = [table.state.name(move.object) for move in table.events(ObjectMoved) if move.zone is Zone.GRAVEYARD]
    assert card not in buried
    assert (card in you.library, spell in buried) == (True, True)


@pytest.mark.parametrize(
    ("card", "zone", "result"), [("Doomed Traveler", "battlefield", "Spirit Token"), ("Pelakka Wurm", "hand", "Plains")]
)
def test_a_dies_trigger_is_not_stopped(table, jailer, card, zone, result):
    you, _ = table(you=f"{card}; Carrion Feeder", them=jailer)
    you.activate("Carrion Feeder", "", card)
    table.resolve()
    assert result in getattr(you, zone)


def test_a_trigger_on_going_to_the_graveyard_from_the_battlefield_is_not_stopped(table, jailer):
    you, _ = table(you="Hill Giant; Rancor; 2 Plains; hand: Disenchant", them=jailer)
    you.cast("Disenchant")
    table.resolve()
    assert you.hand == ["Rancor"]
