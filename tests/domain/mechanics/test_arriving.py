"""What a permanent enters as, and what it remembers of how it was paid for."""

from domain.events.terms import Step


def test_a_copy_of_a_card_exiles_it_with_a_reflexive_trigger(table):
    you, them = table(you="hand: Tomb Double", them="graveyard: Serra Angel")
    you.will(True).cast("Tomb Double")
    table.resolve_top()
    assert (you.battlefield, them.graveyard) == (["Serra Angel"], ["Serra Angel"])
    table.resolve()
    assert them.exile == ["Serra Angel"]


def test_an_embalmed_clone_stays_a_white_zombie(table):
    you, _ = table(you="graveyard: Vizier of Many Faces", them="Free Pinger")
    you.will(True).activate("Vizier of Many Faces")
    table.resolve()
    copy = you["Free Pinger"].now
    assert (copy.colors, copy.subtypes, copy.mana_cost) == ("W", ("Wizard", "Zombie"), "")


def test_what_is_done_as_it_enters_says_how_many_counters_it_gets(table):
    you, _ = table(you="hand: Thief of Blood", them="2 Chimeric Mass")
    you.cast("Thief of Blood")
    table.resolve()
    assert you.size("Thief of Blood") == "7/7"


def test_counters_are_paid_from_among_several_permanents(table):
    you, _ = table(you="Counter Sink; 2 Chimeric Mass", them="")
    you.activate("Counter Sink")
    table.resolve()
    assert (you.life, you.can_activate("Counter Sink")) == (24, False)


def test_a_card_returns_face_down_as_a_land(table):
    you, _ = table(you="Yedora, Grave Gardener; Serra Angel; hand: Free Removal", them="")
    you.will(True).cast("Free Removal", at="Serra Angel")
    table.resolve()
    you.activate("")
    assert you.mana == "{G}"


def test_the_x_of_a_morph_cost_reaches_the_trigger(table):
    you, _ = table(you="6 Mountain; hand: Warbreak Trumpeter", them="")
    you.cast("Warbreak Trumpeter", way="morph")
    table.resolve()
    you.activate("", "Turn face up", 2)
    table.resolve()
    assert you.battlefield.count("Goblin Token") == 2


def test_the_creatures_that_convoked_it_are_remembered(table):
    you, _ = table(you="Serra Angel; Free Pinger; Fencing Ace; hand: Venerated Loxodon", them="")
    you.cast("Venerated Loxodon", ["Serra Angel", "Free Pinger"])
    table.resolve()
    assert [you.size(name) for name in ("Serra Angel", "Free Pinger", "Fencing Ace")] == ["5/5", "2/2", "1/1"]


def test_base_size_leaves_out_what_modifies_it(table):
    you, _ = table(you="2 Little Leader; Free Pinger; Serra Angel", them="")
    assert (you.size("Free Pinger"), you.size("Serra Angel")) == ("5/5", "4/4")


def test_a_power_up_is_cheaper_in_the_turn_that_it_entered_and_is_used_once(table):
    you, _ = table(you="8 Plains; hand: Brave Brawler", them="")
    you.cast("Brave Brawler")
    table.resolve()
    you.activate("Brave Brawler")
    table.resolve()
    assert (sum(obj.tapped for obj in you.objects("battlefield")), you.can_activate("Brave Brawler")) == (3, False)


def test_a_draw_may_be_replaced_by_several_sentences(table):
    you, _ = table(you="Abundance; library: Island; Serra Angel", them="")
    you.will(True, "nonland").activate("Abundance")
    table.resolve()
    assert (you.hand, you.library[0]) == (["Serra Angel"], "Island")


def test_radiation_mills_and_wears_off(table):
    you, them = table(you="hand: Free Radiation", them="library: Island; Serra Angel; Island")
    you.cast("Free Radiation", at=them)
    table.next_turn()
    assert (them.life, them.state.counters) == (19, {"rad": 1})


def test_blocking_at_a_price(table):
    you, them = table(you="Block Tax; Fencing Ace", them="Wall of Omens; Plains")
    you.attack("Fencing Ace")
    them.will(True).block(("Wall of Omens", "Fencing Ace"))
    table.advance_to(Step.END)
    assert (them.life, them["Plains"].tapped) == (20, True)


def test_damage_becomes_lethal_when_it_is_no_longer_measured_against_power(table):
    you, _ = table(you="Part of Zilortha; Brave Brawler; Free Pinger; hand: Free Removal", them="")
    you.activate("Free Pinger", at="Brave Brawler")
    table.resolve()
    assert "Brave Brawler" in you.battlefield
    you.cast("Free Removal", at="Part of Zilortha")
    table.resolve()
    assert "Brave Brawler" in you.graveyard


def test_x_is_paid_only_with_the_color_demanded(table):
    you, them = table(you="3 Swamp; 3 Island; hand: Consume Spirit", them="")
    you.cast("Consume Spirit", at=them)
    table.resolve()
    assert them.life == 18


def test_what_is_already_controlled_leaves_out_what_is_entering(table):
    you, _ = table(you="Giada, Font of Hope; 5 Plains; hand: Serra Angel", them="")
    you.cast("Serra Angel")
    table.resolve()
    assert you.size("Serra Angel") == "5/5"
