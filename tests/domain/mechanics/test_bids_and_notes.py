import pytest

from domain.events.players import ActionPerformed
from domain.events.terms import Step


def test_bidding_goes_round_until_the_high_bid_stands(table):
    you, them, third = table(you="hand: Life Auction", them="", third="")
    you.will(3, 4).cast("Life Auction")
    them.will(2, 4)
    third.will(2, 4)
    table.resolve()
    assert [each.life for each in (you, them, third)] == [20, 16, 20]


def test_each_type_is_noted_once(table):
    you, _ = table(you="Type Journal; hand: 3 Elf Scout", them="")
    you.will("Scout")
    for _ in range(3):
        you.cast("Elf Scout")
        table.resolve()
    you.activate("Type Journal")
    table.resolve()
    assert you.life == 22


def test_a_creature_is_no_longer_goaded_by_an_earlier_static_ability(table):
    you, _ = table(you="Elf Scout; hand: 2 Calm Count", them="Standing Goad")
    for _ in range(2):
        you.cast("Calm Count")
        table.resolve()
    assert you.life == 21


def test_another_player_may_be_the_one_who_controls(table):
    you, them = table(you="hand: Puppet Strings", them="")
    you.cast("Puppet Strings")
    table.advance_to(Step.UPKEEP, 3)
    assert table.state.decider(you.seat) == them.seat


@pytest.mark.parametrize(("theirs", "yours"), [("2 Serra Angel", "Serra Angel"), ("Serra Angel", "Elf Scout")])
def test_only_equal_numbers_are_exchanged(table, theirs, yours):
    you, _ = table(you="2 Elf Scout; hand: Even Trade", them=theirs)
    you.cast("Even Trade")
    table.resolve()
    assert you.battlefield == [yours] * 2


def test_choices_may_proceed_to_the_right(table):
    you, _, third = table(you="Elf Scout; hand: Rightward Picks", them="Serra Angel; Picky Guard", third="")
    third.will("Serra Angel")
    you.will("Elf Scout").cast("Rightward Picks")
    table.resolve()
    assert [done.player for done in table.events(ActionPerformed) if done.action == "choose"] == [0, 2, 1]


def test_the_direction_is_the_last_one_chosen(table):
    you, _, third = table(you="Last Direction; Serra Angel", them="", third="")
    for side in ("left", "right"):
        you.will(side).activate("Last Direction")
        table.resolve()
    you.attack("Serra Angel")
    table.advance_to(Step.END)
    assert third.life == 16


def test_venturing_may_be_limited(table):
    you, _ = table(you="Dungeon Sentry; Dungeon Tally", them="")
    you.will("Mad Mage")
    for _ in range(2):
        you.activate("Dungeon Tally", "Venture")
        table.resolve()
    assert sum(done.action == "venture into" for done in table.events(ActionPerformed)) == 1


def test_a_dungeon_completed_twice_counts_once(table):
    you, _ = table(you="Dungeon Tally", them="")
    for _ in range(2):
        for room in ("Tomb of", "Oubliette", None):
            you.will(*filter(None, [room])).activate("Dungeon Tally", "Venture")
            table.resolve()
    you.activate("Dungeon Tally", "You gain")
    table.resolve()
    assert you.life == 28


def test_only_the_life_lost_to_radiation_is_replaced(table):
    you, _ = table(you="Glowing Brute; library: 4 Serra Angel", them="")
    you.activate("Glowing Brute")
    table.advance_to(Step.BEGIN_COMBAT, 3)
    assert you.life == 21


@pytest.mark.parametrize(("card", "life"), [("Costly Rite", 24), ("Late Rite", 20)])
def test_a_spell_is_being_cast_only_until_its_costs_are_paid(table, card, life):
    you, _ = table(you=f"Eager Offering; hand: {card}", them="")
    you.cast(card)
    table.resolve()
    assert you.life == life


def test_casting_a_card(table):
    you, _ = table(you="Card Watcher; hand: Elf Scout", them="")
    you.cast("Elf Scout")
    table.resolve()
    assert you.life == 21


def test_madness_at_a_cards_own_cost(table):
    you, _ = table(you="Mad Granter; 5 Plains; hand: Serra Angel", them="")
    you.will(True).activate("Mad Granter")
    table.resolve()
    assert you["Serra Angel"].zone == "battlefield"
    assert you["Plains"].tapped


def test_soulshift_counts_its_own_spirit(table):
    you, _ = table(you="Shifting Kami; hand: Late Rite", them="")
    assert "Soulshift 1" in you["Shifting Kami"].now.abilities
    you.will(True).cast("Late Rite")
    table.resolve()
    assert you.hand == ["Shifting Kami"]


def test_protection_from_a_player(table):
    you, them = table(you="Elf Scout; hand: Player Ward", them="Mountain; hand: Lightning Bolt")
    you.cast("Player Ward")
    table.resolve()
    them.cast("Lightning Bolt")
    table.resolve()
    assert (you.life, you.battlefield, them.life) == (20, ["Elf Scout"], 17)


def test_points_of_bushido_are_added_up(table):
    you, _ = table(you="Samurai Chief; 3 Plains; Elf Scout", them="")
    assert (you.size("Samurai Chief"), you.size("Elf Scout")) == ("6/6", "1/1")


def test_devouring_as_many_times_as_were_devoured(table):
    you, _ = table(you="3 Elf Scout; hand: Square Eater", them="")
    you.will(["Elf Scout"] * 3).cast("Square Eater")
    table.resolve()
    assert you.size("Square Eater") == "9/9"


def test_recovering_for_life(table):
    you, _ = table(you="Elf Scout; hand: Late Rite; graveyard: Costly Recovery", them="")
    you.will(True).cast("Late Rite")
    table.resolve()
    assert (you.life, you.hand) == (10, ["Costly Recovery"])


def test_a_ward_with_two_ways_to_pay(table):
    you, them = table(you="Mountain; hand: Lightning Bolt; Forest", them="Picky Guard")
    you.cast("Lightning Bolt", at=them["Picky Guard"])
    you.will(True)
    table.resolve()
    assert (you.hand, them.battlefield) == ([], [])


@pytest.mark.parametrize(("elves", "able"), [("", False), ("Elf Scout", True)])
def test_beholding_several(table, elves, able):
    you, _ = table(you=f"{elves}; hand: Elf Scout; Elf Viewing", them="")
    assert you.can_cast("Elf Viewing") is able
