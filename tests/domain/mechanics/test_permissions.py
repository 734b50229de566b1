"""Playing cards from elsewhere, and what comes of the mana that they are cast with."""

from domain.engine.engine import Engine
from domain.events.terms import Step
from tests.story import KEY


def test_a_land_is_played_from_a_revealed_top_and_the_next_card_is_shown(table):
    you, _ = table(you="Courser of Kruphix; library: Forest; Grizzly Bears", them="")
    you.play("Forest")
    assert (table.state.name(you.state.open_top.card), you.state.open_top.to) == ("Grizzly Bears", None)


def test_only_its_owner_sees_a_top_card_that_they_may_look_at_and_cast_for_life(table):
    you, _ = table(you="Bolas's Citadel; library: Hill Giant", them="")
    assert you.state.open_top.to == (you.seat,)
    you.cast("Hill Giant", way="free")
    table.resolve()
    assert (you.life, "Hill Giant" in you.battlefield) == (16, True)


def test_a_card_exiled_face_down_is_seen_and_cast_with_any_mana_by_the_player_who_looked(table):
    you, them = table(you="6 Swamp; hand: Gonti, Lord of Luxury", them="library: Grizzly Bears")
    you.will("Grizzly Bears").cast("Gonti, Lord of Luxury")
    table.resolve()
    assert them["Grizzly Bears"].seen_by == (you.seat,)
    you.cast("Grizzly Bears")
    table.resolve()
    assert "Grizzly Bears" in you.battlefield


def test_a_hidden_away_land_needs_a_land_play(table):
    you, _ = table(you="4 Hill Giant; hand: Mosswort Bridge; library: Forest", them="")
    you.will("Forest").play("Mosswort Bridge")
    table.resolve()
    you.will("Forest").activate("Mosswort Bridge")
    table.resolve()
    assert you.exile == ["Forest"]
    table.next_turn()
    table.next_turn()
    you.activate("Mosswort Bridge")
    table.resolve()
    assert "Forest" in you.battlefield


def test_a_spell_cast_by_a_permission_is_exiled_if_that_says_so(table):
    you, them = table(you="3 Mountain; hand: Dire Fleet Daredevil", them="graveyard: Lightning Bolt")
    you.cast("Dire Fleet Daredevil")
    table.resolve()
    you.cast("Lightning Bolt", at=them)
    table.resolve()
    assert (them.life, them.exile) == (17, ["Lightning Bolt"])


def test_another_permanent_offers_an_alternative_cost(table):
    you, _ = table(you="Fist of Suns; Plains; Island; Swamp; Mountain; Forest; hand: Wretched Gryff", them="")
    assert (you.can_cast("Wretched Gryff"), you.can_cast("Wretched Gryff", way="offered")) == (False, True)


def test_a_spell_paid_for_with_cavern_mana_is_not_countered(table):
    you, them = table(you="hand: Cavern of Souls; Llanowar Elves", them="2 Island; hand: Counterspell")
    you.play("Cavern of Souls", "Elf")
    you.cast("Llanowar Elves")
    them.cast("Counterspell")
    table.resolve()
    assert "Llanowar Elves" in you.battlefield


def test_spending_mana_triggers_what_its_source_says(table):
    you, _ = table(you="Gilanra, Caller of Wirewood; hand: Llanowar Elves", them="")
    you.cast("Llanowar Elves")
    table.resolve_top()
    assert (you.hand, table.stack) == (["Plains"], ["Llanowar Elves"])


def test_haste_from_mana_stays_with_the_permanent(table):
    you, _ = table(you="Hall of the Bandit Lord; Forest; hand: Grizzly Bears", them="")
    you.cast("Grizzly Bears")
    table.resolve()
    assert you.possible_attackers() == ["Grizzly Bears"]


def test_only_the_next_creature_spell_cannot_be_countered(table):
    you, them = table(
        you="4 Forest; hand: Insist; Llanowar Elves; Grizzly Bears", them="4 Island; hand: 2 Counterspell"
    )
    you.cast("Insist")
    table.resolve()
    for name in ("Llanowar Elves", "Grizzly Bears"):
        you.cast(name)
        them.cast("Counterspell")
        table.resolve()
    assert you.graveyard == ["Insist", "Grizzly Bears"]


def test_a_spell_has_a_granted_keyword_while_it_is_only_proposed(table):
    you, _ = table(you="Chief Engineer; hand: Sol Ring", them="")
    you.cast("Sol Ring")
    assert (table.stack, you["Chief Engineer"].tapped) == (["Sol Ring"], True)


def test_emerge_takes_off_the_sacrificed_creatures_mana_value(table):
    you, _ = table(you="2 Island; Hill Giant; Memnite; hand: Wretched Gryff", them="")
    you.cast("Wretched Gryff", "Hill Giant", way="emerge")
    assert (table.stack, you.graveyard) == (["Wretched Gryff"], ["Hill Giant"])


def test_harmonize_taps_a_creature_for_its_power_and_exiles_the_spell(table):
    you, them = table(you="4 Mountain; Hill Giant; graveyard: Channeled Dragonfire", them="")
    you.cast("Channeled Dragonfire", them, way="harmonize")
    table.resolve()
    assert (them.life, you["Hill Giant"].tapped, you.exile) == (18, True, ["Channeled Dragonfire"])


def test_a_copy_of_an_imprinted_card_is_cast_and_the_card_stays(table):
    you, them = table(you="2 Mountain; hand: Isochron Scepter; Lightning Bolt", them="")
    you.will(True, "Lightning Bolt").cast("Isochron Scepter")
    table.resolve()
    you.answers = []
    you.will(True, "Lightning Bolt", them).activate("Isochron Scepter")
    table.resolve()
    assert (them.life, you.exile, you.graveyard) == (17, ["Lightning Bolt"], [])


def test_a_prepared_spell_is_cast_once(table):
    you, _ = table(you="3 Forest; hand: Studious First-Year", them="")
    you.cast("Studious First-Year")
    table.resolve()
    you.cast("Quick Lesson")
    table.resolve()
    assert (you.life, you.can_cast("Quick Lesson"), you.graveyard) == (23, False, [])


def test_a_prepared_spell_goes_with_its_permanent(table):
    you, _ = table(you="Mountain; Studious First-Year; hand: Lightning Bolt", them="")
    assert you.exile == ["Quick Lesson"]
    you.cast("Lightning Bolt", at="Studious First-Year")
    table.resolve()
    assert you.exile == []


def test_a_prepared_spell_goes_with_its_permanent_in_a_resumed_game_too(table):
    you, _ = table(you="Mountain; Studious First-Year; hand: Lightning Bolt", them="")
    table.next_turn()
    table.next_turn()
    table.engine = Engine.resume(KEY, table.moves)
    table.state = table.engine.state
    you.cast("Lightning Bolt", at="Studious First-Year")
    table.resolve()
    assert you.exile == []


def test_a_spliced_card_adds_its_text_and_stays_in_hand(table):
    you, them = table(you="4 Mountain; hand: 2 Glacial Ray", them="")
    you.cast("Glacial Ray", "Glacial Ray", them, them)
    table.resolve()
    assert (them.life, you.hand) == (16, ["Glacial Ray"])


def test_a_paradigm_comes_back_each_turn_but_only_once(table):
    you, _ = table(you="Swamp; hand: Decorum Dissertation", them="")
    you.cast("Decorum Dissertation")
    table.resolve()
    for turn in (3, 5):
        you.will("Decorum Dissertation")
        table.advance_to(Step.PRECOMBAT_MAIN, turn)
    assert (you.life, you.exile) == (26, ["Decorum Dissertation"])


def test_whoever_activates_an_open_ability_pays_for_it_and_is_its_you(table):
    you, them = table(you="Squallmonger", them="2 Plains")
    them.activate("Squallmonger")
    table.resolve()
    assert (you.life, them.life) == (20, 21)


def test_craft_exiles_a_card_from_the_graveyard_and_returns_transformed(table):
    you, _ = table(you="Tithing Blade; Swamp; graveyard: Memnite", them="")
    you.activate("Tithing Blade")
    table.resolve()
    assert (you.battlefield, you.exile) == (["Swamp", "Consuming Sepulcher"], ["Memnite"])


def test_one_card_of_each_permanent_type_may_be_played_from_the_graveyard(table):
    you, _ = table(you="Muldrotha, the Gravetide; graveyard: 2 Intrepid Adversary; Lotus Petal", them="")
    you.cast("Intrepid Adversary")
    table.resolve()
    assert (you.can_cast("Intrepid Adversary"), you.can_cast("Lotus Petal")) == (False, True)


def test_plotting_can_be_cheaper_and_can_trigger(table):
    you, them = table(you="Doc Aurlock, Grizzled Genius; 2 Mountain; hand: Longhorn Sharpshooter", them="")
    you.activate("Longhorn Sharpshooter", "Plot", at=them)
    table.resolve()
    assert them.life == 18


def test_a_permission_can_be_for_one_alternative_cost_only(table):
    you, _ = table(you="2 Swamp; graveyard: Tenacious Underdog", them="")
    assert (you.can_cast("Tenacious Underdog"), you.can_cast("Tenacious Underdog", "blitz")) == (False, True)


def test_an_exiled_card_is_dearer_only_for_an_opponent(table):
    you, them = table(you="Ornithopter; hand: 2 Soul Partition", them="Lotus Petal; Island")
    for target in ("Ornithopter", "Lotus Petal"):
        you.cast("Soul Partition", at=target)
        table.resolve()
    assert you.can_cast("Ornithopter")
    table.next_turn()
    assert not them.can_cast("Lotus Petal")


def test_a_copy_is_cast_for_each_exiled_card(table):
    you, _ = table(you="hand: Mizzix's Mastery; graveyard: Divination", them="")
    you.cast("Mizzix's Mastery")
    you.will("Divination")
    table.resolve()
    assert (len(you.hand), you.exile) == (2, ["Divination"])


def test_a_spell_can_be_airbent(table):
    you, _ = table(you="hand: Ornithopter; Swift Savior", them="")
    you.cast("Ornithopter")
    you.cast("Swift Savior")
    you.will("Ornithopter")
    table.resolve()
    assert you.exile == ["Ornithopter"]
