"""A spell is judged as what it would be once X, its symbols and its face are announced (CR 601.2b, 601.3)."""

import pytest

from domain.events.terms import Purpose, Step, Zone


def tapped(player):
    return sum(obj.tapped for obj in player.objects(Zone.BATTLEFIELD))


def offered_xs(table, player, card):
    table.answer((player._find(("cast",), card, bool),))
    assert table.prompt.purpose is Purpose.NUMBER
    return table.prompt.least, table.prompt.most


@pytest.mark.parametrize(("lands", "able"), [(1, False), (2, False), (3, True)])
def test_life_paid_for_a_phyrexian_symbol_is_no_mana_for_a_minimum(table, lands, able):
    you, _ = table(you=f"Trinisphere; {lands} Mountain; hand: Sever Sinew", them="Grizzly Bears")
    assert you.can_cast("Sever Sinew") is able
    if able:
        you.cast("Sever Sinew")
        assert (you.life, tapped(you)) == (16, 3)


def test_life_that_an_effect_accepts_for_a_symbol_counts_toward_a_minimum(table):
    you, _ = table(you="Trinisphere; Blood Bargainer; 2 Mountain; hand: Dark Ritual", them="")
    you.cast("Dark Ritual")
    assert (you.life, tapped(you)) == (18, 2)


@pytest.mark.parametrize(("lands", "paid"), [("5 Island", 5), ("Plains; 3 Island", 4), ("3 Plains; 2 Island", 3)])
def test_a_reduction_comes_off_the_generic_half_of_a_symbol(table, lands, paid):
    you, _ = table(you=f"Goblin Electromancer; {lands}; hand: Spectral Procession", them="")
    you.cast("Spectral Procession")
    assert (table.stack, tapped(you)) == (["Spectral Procession"], paid)


def test_the_half_that_a_reduction_pays_entirely_is_announced(table):
    you, them = table(you="2 Goblin Electromancer; hand: Lone Spark", them="")
    you.cast("Lone Spark", at=them)
    assert table.stack == ["Lone Spark"]


@pytest.mark.parametrize(("lands", "able"), [("Mountain; Island", False), ("3 Island", True)])
def test_a_minimum_counts_the_half_that_is_paid(table, lands, able):
    you, _ = table(you=f"Trinisphere; {lands}; hand: Lone Spark", them="")
    assert you.can_cast("Lone Spark") is able


def test_a_colored_reduction_comes_off_hybrid_and_phyrexian_symbols(table):
    you, _ = table(you="Grave Chaplain; Island; hand: Dusk Novice; Oiled Novice", them="")
    you.cast("Dusk Novice")
    table.resolve()
    you.cast("Oiled Novice", False)
    assert (table.stack, you.life, tapped(you)) == (["Oiled Novice"], 20, 1)


def test_a_colored_reduction_comes_off_generic_mana_unless_it_says_otherwise(table):
    you, _ = table(you="Tide Tutor; Grave Chaplain; Mountain; hand: Pyromatics; Hearth Giant", them="")
    assert (you.can_cast("Pyromatics"), you.can_cast("Hearth Giant")) == (True, False)


@pytest.mark.parametrize(("life", "able"), [(4, False), (5, True)])
def test_payments_of_life_in_one_cost_add_up(table, life, able):
    you, _ = table(you="Double Toll", them="", life=life)
    assert you.can_activate("Double Toll") is able


def test_x_can_raise_a_spell_into_a_permission(table):
    you, _ = table(you="Lofty Seer; 6 Mountain; library: Blaze", them="")
    assert offered_xs(table, you, "Blaze") == (3, 5)


def test_a_permission_that_needs_an_x_that_cannot_be_paid_offers_nothing(table):
    you, _ = table(you="Lofty Seer; 3 Mountain; library: Blaze", them="")
    assert not you.can_cast("Blaze")


@pytest.mark.parametrize(("ban", "xs"), [("Odd Warden", (1, 3)), ("Meek Warden", (2, 4))])
def test_x_can_take_a_spell_out_of_a_prohibition(table, ban, xs):
    you, _ = table(you="6 Mountain; hand: Paired Flame", them=ban)
    assert offered_xs(table, you, "Paired Flame") == xs


def test_a_prohibition_stands_if_no_x_that_escapes_it_can_be_paid(table):
    you, _ = table(you="3 Mountain; hand: Paired Flame", them="Meek Warden")
    assert not you.can_cast("Paired Flame")


def test_x_can_earn_a_reduction(table):
    you, them = table(you="Great Drover; 4 Mountain; hand: Blaze", them="")
    you.cast("Blaze", 5, at=them)
    table.resolve()
    assert them.life == 15


@pytest.mark.parametrize(("yours", "theirs", "able"), [("", "Old Founder", False), ("Old Founder", "", True)])
def test_a_legendary_sorcery_needs_a_legend(table, yours, theirs, able):
    you, _ = table(you=f"Mountain; Grizzly Bears; {yours}; hand: Founder's Wrath", them=theirs)
    assert you.can_cast("Founder's Wrath") is able


def test_x_is_announced_before_a_cost_that_names_it_is_judged(table):
    you, them = table(you="Mountain; Weighing Altar; 2 Grizzly Bears; hand: Weighed Offering", them="")
    you.cast("Weighed Offering", at=them)
    you.activate("Weighing Altar")
    table.resolve()
    assert (you.life, them.life) == (22, 18)


def test_an_adventure_gets_the_flashback_that_instants_have(table):
    you, them = table(you="Drowned Scholar; 3 Mountain; graveyard: Hearth Giant", them="")
    assert not you.can_cast("Hearth Giant", "flashback")
    you.cast("Hearth Stamp", at=them, way="flashback")
    table.resolve()
    assert (them.life, you.exile) == (18, ["Hearth Giant"])


def test_an_adventure_cast_with_flashback_still_lets_the_creature_be_cast_from_exile(table):
    """CR 715.3d, 702.34a."""
    you, them = table(you="Drowned Scholar; 4 Mountain; graveyard: Hearth Giant", them="")
    you.cast("Hearth Stamp", at=them, way="flashback")
    table.resolve()
    assert (you.can_cast("Hearth Giant"), you.can_cast("Hearth Stamp")) == (True, False)


def test_if_it_is_an_instant_spell_is_asked_of_the_face_that_is_cast(table):
    you, them = table(you="Storm Oracle; library: Hearth Giant", them="")
    you.activate("Storm Oracle")
    you.will("Hearth Giant", them)
    table.resolve()
    assert (them.life, you.exile) == (18, ["Hearth Giant"])


def test_a_lasting_permission_for_an_instant_spell_is_for_that_face_alone(table):
    you, _ = table(you="Patient Oracle; 3 Mountain; library: Hearth Giant", them="")
    you.activate("Patient Oracle")
    table.resolve()
    assert (you.can_cast("Hearth Stamp"), you.can_cast("Hearth Giant")) == (True, False)


def test_a_cheap_front_face_does_not_let_a_costly_back_face_be_cast(table):
    you, _ = table(you="Small Oracle; library: Masked Trickster", them="")
    you.activate("Small Oracle")
    you.will("Masked Trickster", "Unmasked Tyrant")
    table.resolve()
    assert (you.battlefield, you.answers.pop()) == (["Small Oracle", "Masked Trickster"], "Unmasked Tyrant")


@pytest.mark.parametrize(
    ("card", "face"),
    [("Valley Mammoth", "Mammoth Valley"), ("Valley Mammoth",) * 2, ("Masked Trickster", "Unmasked Tyrant")],
)
def test_a_suspended_card_is_played_as_either_face(table, card, face):
    you, _ = table(you=f"Short Delay; hand: {card}", them="")
    you.activate("Short Delay")
    you.will(True, face)
    table.advance_to(Step.DRAW, 3)
    assert you.battlefield == ["Short Delay", face]
    assert ("Haste" in you[face].now.abilities) is you[face].is_creature


def test_an_alternative_cost_that_is_the_mana_cost_has_its_x(table):
    you, them = table(you="Song Teacher; 4 Mountain; graveyard: Blaze", them="")
    you.activate("Song Teacher")
    table.resolve()
    you.cast("Blaze", 2, at=them, way="harmonize")
    table.resolve()
    assert (them.life, sum(land.tapped for land in you.objects(Zone.BATTLEFIELD))) == (18, 3)


@pytest.mark.parametrize(("x", "cascades"), [(4, False), (5, True)])
def test_x_can_earn_a_spell_an_ability(table, x, cascades):
    """CR 202.3e."""
    you, them = table(you="Bountiful Celebrant; 6 Mountain; hand: Blaze", them="")
    you.cast("Blaze", x, at=them)
    assert len(table.stack) == 1 + cascades
