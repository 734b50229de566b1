import pytest

from domain.events.terms import Step


def cast_and_resolve(table, player, card, *answers, at=None):
    player.cast(card, *answers, at=at)
    table.resolve()


def test_amass_makes_one_army_and_then_grows_it_and_adds_the_type(table):
    you, _ = table(you="4 Swamp; hand: Lazotep Reaver; Orcish Medicine", them="")
    cast_and_resolve(table, you, "Lazotep Reaver")
    cast_and_resolve(table, you, "Orcish Medicine", at="Lazotep Reaver")
    army = you["Zombie Army Token"]
    assert (army.counters, army.now.subtypes, len(you.battlefield)) == ({"+1/+1": 2}, ("Zombie", "Army", "Orc"), 6)


def test_each_opponent_blights_a_creature_of_their_own(table):
    you, them, third = table(
        you="High Perfect Morcant; Forest; hand: Llanowar Elves", them="Serra Angel", third="Giant Spider"
    )
    cast_and_resolve(table, you, "Llanowar Elves")
    sizes = you.size("High Perfect Morcant"), them.size("Serra Angel"), third.size("Giant Spider")
    assert sizes == ("4/4", "3/3", "1/3")


def test_proliferate_adds_only_to_what_is_chosen(table):
    you, them = table(you="3 Island; 2 Swamp; hand: 2 Scar; Steady Progress", them="Serra Angel; Pelakka Wurm")
    for creature in ("Serra Angel", "Pelakka Wurm"):
        cast_and_resolve(table, you, "Scar", at=creature)
    cast_and_resolve(table, you.will(["Serra Angel"]), "Steady Progress")
    assert (them.size("Serra Angel"), them.size("Pelakka Wurm")) == ("2/2", "6/6")


@pytest.mark.parametrize(
    ("top", "size", "hand", "graveyard"), [("Forest", "2/1", ["Forest"], []), ("Blaze", "3/2", [], ["Blaze"])]
)
def test_exploring_takes_a_land_or_gives_a_counter(table, top, size, hand, graveyard):
    you, _ = table(you=f"2 Forest; hand: Merfolk Branchwalker; library: {top}", them="")
    cast_and_resolve(table, you.will(*[True] * len(graveyard)), "Merfolk Branchwalker")
    assert (you.size("Merfolk Branchwalker"), you.hand, you.graveyard) == (size, hand, graveyard)


@pytest.mark.parametrize(("discarded", "size"), [("Plains", "2/1"), ("Blaze", "3/2")])
def test_conniving_gives_a_counter_for_a_nonland_card(table, discarded, size):
    you, _ = table(you="2 Plains; hand: Raffine's Informant; Blaze", them="")
    cast_and_resolve(table, you.will(discarded), "Raffine's Informant")
    assert (you.size("Raffine's Informant"), you.graveyard) == (size, [discarded])


def test_enduring_is_a_counter_by_choice(table):
    you, _ = table(you="2 Plains; hand: Fortress Kin-Guard", them="")
    cast_and_resolve(table, you.will(True), "Fortress Kin-Guard")
    assert (you.size("Fortress Kin-Guard"), len(you.battlefield)) == ("2/3", 3)


def test_a_creature_that_has_left_endures_as_a_spirit(table):
    you, them = table(you="2 Plains; hand: Fortress Kin-Guard", them="Mountain; hand: Lightning Bolt")
    you.cast("Fortress Kin-Guard")
    table.resolve_top()
    cast_and_resolve(table, them, "Lightning Bolt", at="Fortress Kin-Guard")
    assert (you.size("Spirit Token"), you["Spirit Token"].now.colors) == ("1/1", "W")


def test_an_incubator_transforms_once_however_often_it_is_activated(table):
    you, _ = table(you="7 Island; hand: Eyes of Gitaxias", them="")
    cast_and_resolve(table, you, "Eyes of Gitaxias")
    you.activate("Incubator Token")
    you.activate("Incubator Token")
    table.resolve()
    assert you.size("Phyrexian Token") == "3/3"


@pytest.mark.parametrize(("creature", "size"), [("Ill-Tempered Cyclops", "6/6"), ("Aeromunculus", "3/4")])
def test_monstrosity_and_adapt_do_nothing_the_second_time(table, creature, size):
    you, _ = table(you=f"{creature}; 2 Forest; 2 Island; 12 Mountain", them="")
    you.activate(creature)
    you.activate(creature)
    table.resolve()
    assert you.size(creature) == size


def test_populate_copies_a_token_of_yours_or_nothing(table):
    you, _ = table(you="6 Plains; Serra Angel; hand: 2 Wake the Reflections; Raise the Alarm", them="")
    for card in ("Wake the Reflections", "Raise the Alarm", "Wake the Reflections"):
        cast_and_resolve(table, you, card)
    assert you.battlefield[6:] == ["Serra Angel", *["Soldier Token"] * 3]


def test_support_is_for_other_creatures(table):
    you, them = table(you="4 Forest; Fencing Ace; hand: Saddleback Lagac", them="Serra Angel")
    you.cast("Saddleback Lagac")
    table.run(lambda: table.prompt.purpose == "targets")
    assert [option.label for option in table.prompt.options] == ["Fencing Ace", "Serra Angel"]
    table.answer((0, 1))
    table.resolve()
    assert (you.size("Fencing Ace"), them.size("Serra Angel")) == ("2/2", "5/5")


def test_bolster_goes_to_your_least_toughness(table):
    you, _ = table(you="3 Plains; Serra Angel; Grizzly Bears; hand: Honor's Reward", them="Fencing Ace")
    cast_and_resolve(table, you, "Honor's Reward")
    assert you.size("Grizzly Bears") == "4/4"


@pytest.mark.parametrize("removal", ["Murder", "Swords to Plowshares"])
def test_an_earthbent_land_comes_back_as_a_land(table, removal):
    you, them = table(you="4 Forest; Island; hand: Earthbending Lesson", them=f"3 Swamp; Plains; hand: {removal}")
    cast_and_resolve(table, you, "Earthbending Lesson", at="Island")
    assert you.size("Island") == "4/4"
    cast_and_resolve(table, them, removal)
    assert (you["Island"].zone, you["Island"].tapped, you["Island"].is_creature) == ("battlefield", True, False)


def test_what_is_airbent_can_be_cast_by_its_owner_for_two(table):
    you, them = table(you="5 Plains; hand: Airbending Lesson", them="Serra Angel; 2 Swamp")
    cast_and_resolve(table, you, "Airbending Lesson")
    assert not you.can_cast("Serra Angel", way="airbend")
    table.next_turn()
    assert them.can_cast("Serra Angel", way="airbend")


@pytest.mark.parametrize(("graveyard", "life"), [("Serra Angel; Rancor", 22), ("Serra Angel", 20)])
def test_evidence_must_add_up(table, graveyard, life):
    you, _ = table(you=f"2 Forest; hand: Vitu-Ghazi Inspector; graveyard: {graveyard}", them="")
    cast_and_resolve(table, you, "Vitu-Ghazi Inspector", *[True] * (life > 20))
    assert (you.life, len(you.exile)) == (life, life - 20)


def test_a_detained_creature_does_nothing_until_your_next_turn(table):
    you, them = table(you="2 Plains; hand: Azorius Arrester", them="Prodigal Pyromancer")
    cast_and_resolve(table, you, "Azorius Arrester")
    table.next_turn()
    assert (them.can_activate("Prodigal Pyromancer"), them.possible_attackers()) == (False, [])
    table.next_turn()
    assert them.can_activate("Prodigal Pyromancer")


@pytest.mark.parametrize(("frog", "blockers"), [(False, []), (True, ["Person of Interest"])])
def test_a_suspect_cannot_block_unless_it_loses_its_abilities(table, frog, blockers):
    you, them = table(you="4 Mountain; hand: Person of Interest", them="Hill Giant; 2 Island; hand: Turn to Frog")
    cast_and_resolve(table, you, "Person of Interest")
    assert "Menace" in you["Person of Interest"].now.abilities
    table.next_turn()
    if frog:
        cast_and_resolve(table, them, "Turn to Frog", at="Person of Interest")
    them.attack("Hill Giant")
    assert you.possible_blockers() == [*blockers, "Detective Token"]


def test_an_exerted_creature_misses_one_untap_step(table):
    you, them = table(you="Gust Walker", them="")
    you.will(True).attack("Gust Walker")
    table.advance_to(Step.UPKEEP, turn=3)
    assert (them.life, you["Gust Walker"].tapped) == (17, True)
    table.advance_to(Step.UPKEEP, turn=5)
    assert not you["Gust Walker"].tapped


def test_doubling_a_negative_power_makes_it_worse(table):
    you, _ = table(you="2 Island; 2 Mountain; Grizzly Bears; hand: Dizzy Spell; Unleash Fury", them="")
    for card in ("Dizzy Spell", "Unleash Fury"):
        cast_and_resolve(table, you, card)
    assert you.size("Grizzly Bears") == "-2/2"


def test_a_discovered_card_that_is_not_cast_goes_to_the_hand(table):
    you, _ = table(you="5 Mountain; hand: Daring Discovery; library: Serra Angel; Giant Spider", them="")
    cast_and_resolve(table, you, "Daring Discovery")
    assert (you.hand, you.library[0]) == (["Giant Spider"], "Serra Angel")


@pytest.mark.parametrize(("top", "hand"), [("Pelakka Wurm", ["Release the Ants"]), ("Shivan Dragon", [])])
def test_a_clash_is_won_only_by_the_higher_mana_value(table, top, hand):
    you, them = table(you=f"2 Mountain; hand: Release the Ants; library: {top}", them="library: Shivan Dragon")
    them.will("Bottom")
    cast_and_resolve(table, you, "Release the Ants", at=them)
    assert (you.hand, you.library[-1], them.library[0]) == (hand, top, "Shivan Dragon")


def test_manifesting_dread_mills_the_other_card(table):
    you, _ = table(you="2 Forest; hand: Manifest Dread; library: Blaze; Serra Angel", them="")
    cast_and_resolve(table, you.will("Serra Angel"), "Manifest Dread")
    assert (you[""].card, you.graveyard) == ("Serra Angel", ["Blaze", "Manifest Dread"])


def test_a_cloaked_card_has_ward(table):
    you, them = table(you="2 Forest; Ransom Note", them="Mountain; hand: Lightning Bolt")
    you.activate("Ransom Note", "", "Cloak")
    table.resolve()
    cast_and_resolve(table, them, "Lightning Bolt", at=you[""])
    assert you.size("") == "2/2"


def test_the_ring_bearer_is_legendary_and_slips_past_greater_power(table):
    you, them = table(you="Island; Grizzly Bears; hand: Birthday Escape", them="Hill Giant; Giant Spider")
    cast_and_resolve(table, you, "Birthday Escape")
    you.attack("Grizzly Bears")
    assert (you["Grizzly Bears"].now.supertypes, them.possible_blockers()) == (("Legendary",), ["Giant Spider"])


def test_the_ring_gains_its_powers_one_by_one(table):
    you, them = table(you="4 Island; Serra Angel; hand: 4 Birthday Escape", them="")
    for _ in range(4):
        cast_and_resolve(table, you, "Birthday Escape")
    you.attack("Serra Angel")
    table.advance_to(Step.END)
    assert (them.life, len(you.hand), len(you.graveyard)) == (13, 4, 5)


def test_what_blocks_the_ring_bearer_is_sacrificed(table):
    you, them = table(you="3 Island; Giant Spider; hand: 3 Birthday Escape", them="Wall of Omens")
    for _ in range(3):
        cast_and_resolve(table, you, "Birthday Escape")
    you.attack("Giant Spider")
    them.block(("Wall of Omens", "Giant Spider"))
    table.advance_to(Step.END)
    assert them.graveyard == ["Wall of Omens"]


def test_a_newer_role_of_the_same_player_replaces_the_older(table):
    you, _ = table(you="2 Mountain; Grizzly Bears; hand: 2 Monstrous Rage", them="")
    for _ in range(2):
        cast_and_resolve(table, you, "Monstrous Rage")
    table.next_turn()
    assert (you.size("Grizzly Bears"), you.battlefield.count("Monster")) == ("3/3", 1)


@pytest.mark.parametrize(("dragon", "life"), [("Shivan Dragon", 22), ("hand: Shivan Dragon", 22), ("Atog", 20)])
def test_a_dragon_is_beheld_on_the_battlefield_or_in_the_hand(table, dragon, life):
    you, _ = table(you=f"2 Plains; {dragon}; hand: Osseous Exhale", them="Serra Angel")
    table.next_turn()
    table.players[1].attack("Serra Angel")
    cast_and_resolve(table, you, "Osseous Exhale", *[True] * (life > 20))
    assert you.life == life


def test_foraging_needs_three_cards_or_a_food(table):
    you, _ = table(you="4 Forest; hand: 2 Treetop Sentries; graveyard: 4 Duress", them="")
    cast_and_resolve(table, you, "Treetop Sentries", True)
    table.advance_to(Step.PRECOMBAT_MAIN, turn=3)
    cast_and_resolve(table, you, "Treetop Sentries")
    assert (you.hand, you.graveyard) == (["Plains"] * 2, ["Duress"])


def test_exerting_can_be_a_cost(table):
    you, _ = table(you="Steward of Solidarity", them="")
    you.activate("Steward of Solidarity")
    table.advance_to(Step.UPKEEP, turn=3)
    assert (you["Steward of Solidarity"].tapped, you.battlefield[1:]) == (True, ["Warrior Token"])
