import pytest

from domain.events.facts import PairedWith
from domain.events.terms import Step


@pytest.mark.parametrize(("pays", "life", "graveyard"), [(True, 17, ["Owlin Shieldmage"]), (False, 20, [])])
def test_ward_counters_the_spell_unless_it_is_paid(table, pays, life, graveyard):
    you, them = table(you="Mountain; hand: Lightning Bolt", them="Owlin Shieldmage")
    you.will(pays).cast("Lightning Bolt", at="Owlin Shieldmage")
    table.resolve()
    assert (you.life, them.graveyard) == (life, graveyard)


def test_ward_counters_an_ability_too(table):
    you, them = table(you="Prodigal Pyromancer", them="Owlin Shieldmage")
    you.activate("Prodigal Pyromancer", at="Owlin Shieldmage")
    assert table.state.object(table.state.stack[-1]).now.abilities[0].endswith("unless that player pays 3 life.")
    table.resolve()
    assert them["Owlin Shieldmage"].damage == 0


@pytest.mark.parametrize(("pays", "left"), [(True, ["Mountain", "Goblin Patrol"]), (False, ["Mountain"])])
def test_echo_is_asked_for_once(table, pays, left):
    you, _ = table(you="Mountain; hand: Goblin Patrol", them="")
    you.will(pays).cast("Goblin Patrol")
    table.advance_to(Step.DRAW, turn=5)
    assert you.battlefield == left


def test_echo_is_not_asked_for_again_in_an_additional_upkeep(table):
    you, _ = table(you="Mountain; 3 Island; hand: Paradox Haze; Goblin Patrol", them="")
    you.cast("Goblin Patrol")
    table.resolve()
    you.cast("Paradox Haze", at=you)
    you.will(True)
    table.advance_to(Step.DRAW, turn=3)
    assert "Goblin Patrol" in you.battlefield


def test_cumulative_upkeep_grows_until_it_cannot_be_paid(table):
    you, _ = table(you="2 Island; Illusionary Forces", them="", step=None)
    you.will(True, True)
    table.advance_to(Step.DRAW, turn=3)
    assert you["Illusionary Forces"].counters == {"age": 2}
    table.advance_to(Step.DRAW, turn=5)
    assert you.graveyard == ["Illusionary Forces"]


@pytest.mark.parametrize(
    ("creature", "battlefield", "hand"),
    [
        ("Ministrant of Obligation", ["Spirit Token"] * 2, []),
        ("Kami of Empty Graves", [], ["Woodland Changeling"]),
        ("Young Wolf", ["Young Wolf"], []),
        ("Kitchen Finks", ["Kitchen Finks"], []),
    ],
)
def test_what_a_death_leaves_behind(table, creature, battlefield, hand):
    you, _ = table(you=f"Carrion Feeder; {creature}; graveyard: Woodland Changeling", them="")
    you.activate("Carrion Feeder", "", creature, *[True] * len(hand))
    table.resolve()
    assert (you.battlefield[1:], you.hand) == (battlefield, hand)


def test_a_champion_gives_back_what_it_exiled(table):
    you, them = table(you="5 Plains; Serra Angel; hand: Changeling Hero", them="Island; hand: Unsummon")
    you.cast("Changeling Hero", True)
    table.resolve()
    assert you.exile == ["Serra Angel"]
    them.cast("Unsummon")
    table.resolve()
    assert you.battlefield[5:] == ["Serra Angel"]


def test_a_champion_of_nobody_is_sacrificed(table):
    you, _ = table(you="5 Plains; hand: Changeling Hero", them="")
    you.cast("Changeling Hero")
    table.resolve()
    assert you.graveyard == ["Changeling Hero"]


@pytest.mark.parametrize(("pays", "zone"), [(True, "hand"), (False, "exile")])
def test_a_card_is_recovered_or_exiled(table, pays, zone):
    you, them = table(you="2 Plains; Mogg Fanatic; graveyard: Sun's Bounty", them="")
    you.will(pays).activate("Mogg Fanatic", at=them)
    table.resolve()
    assert you["Sun's Bounty"].zone == zone


@pytest.mark.parametrize(
    ("equipment", "token", "size"),
    [
        ("Flayer Husk", "Phyrexian Germ Token", "1/1"),
        ("Barbed Batterfist", "Rebel Token", "3/1"),
        ("Warrior's Sword", "Hero Token", "4/3"),
    ],
)
def test_equipment_that_brings_its_own_bearer(table, equipment, token, size):
    you, _ = table(you=f"4 Mountain; hand: {equipment}", them="")
    you.cast(equipment)
    table.resolve()
    assert you.size(token) == size


@pytest.mark.parametrize(("counters", "size", "servos"), [(True, "3/3", 0), (False, "2/2", 1)])
def test_fabricate_is_counters_or_servos(table, counters, size, servos):
    you, _ = table(you="3 Plains; hand: Glint-Sleeve Artisan", them="")
    you.cast("Glint-Sleeve Artisan", counters)
    table.resolve()
    assert (you.size("Glint-Sleeve Artisan"), you.battlefield.count("Servo Token")) == (size, servos)


@pytest.mark.parametrize(("exploits", "drawn"), [(True, 2), (False, 0)])
def test_a_creature_can_exploit_itself(table, exploits, drawn):
    you, _ = table(you="4 Swamp; hand: Vulturous Aven", them="")
    you.cast("Vulturous Aven", exploits)
    table.resolve()
    assert (len(you.hand), "Vulturous Aven" in you.graveyard) == (drawn, exploits)


def test_a_creature_that_has_left_exploits_nothing(table):
    you, them = table(you="4 Swamp; Fencing Ace; hand: Vulturous Aven", them="Mountain; hand: Lightning Bolt")
    you.cast("Vulturous Aven", True)
    table.resolve_top()
    them.cast("Lightning Bolt", at="Vulturous Aven")
    table.resolve()
    assert (you.hand, you.graveyard) == ([], ["Vulturous Aven", "Fencing Ace"])


def test_evolve_compares_again_as_it_resolves(table):
    you, _ = table(you="2 Plains; Cloudfin Raptor; hand: Raise the Alarm", them="")
    you.cast("Raise the Alarm")
    table.resolve_top()
    assert table.stack == ["Cloudfin Raptor"] * 2
    table.resolve()
    assert you.size("Cloudfin Raptor") == "1/2"


@pytest.mark.parametrize(("x", "size"), [(2, "3/4"), (3, "4/5")])
def test_increment_needs_more_mana_than_its_power_or_toughness(table, x, size):
    you, them = table(you="4 Mountain; Hungry Graffalon; hand: Blaze", them="")
    you.cast("Blaze", x, at=them)
    table.resolve()
    assert you.size("Hungry Graffalon") == size


def test_extort_gains_what_all_opponents_lose(table):
    you, them, third = table(you="Syndic of Tithes; Swamp; hand: Ornithopter", them="", third="")
    you.cast("Ornithopter", True)
    table.resolve()
    assert (you.life, them.life, third.life) == (22, 19, 19)


def test_a_pair_is_broken_for_good_by_a_change_of_control(table):
    you, them = table(you="3 Forest; Grizzly Bears; hand: Trusted Forcemage", them="3 Mountain; hand: Act of Treason")
    you.cast("Trusted Forcemage", True)
    table.next_turn()
    assert (you.size("Grizzly Bears"), you.size("Trusted Forcemage")) == ("3/3", "3/3")
    them.cast("Act of Treason", at="Grizzly Bears")
    table.next_turn()
    assert (you.size("Grizzly Bears"), you.size("Trusted Forcemage")) == ("2/2", "2/2")


def test_soulbond_pairs_with_one_newcomer_only(table):
    you, _ = table(you="2 Plains; Trusted Forcemage; hand: Raise the Alarm", them="")
    you.cast("Raise the Alarm", True)
    table.resolve()
    assert sorted(obj.now.power for obj in you.objects("battlefield")[2:]) == [1, 2, 3]


def test_a_creature_is_unpaired_as_soon_as_its_partner_leaves(table):
    """CR 702.95e. If that were noted later, a resumed game would note it at another moment."""
    you, _ = table(you="2 Forest; Mountain; Plain Comrade; hand: Grizzly Bears; Lightning Bolt", them="")
    you.cast("Grizzly Bears", True)
    table.resolve()
    assert you["Plain Comrade"].fact(PairedWith).entities == (you["Grizzly Bears"].id,)
    you.cast("Lightning Bolt", at="Grizzly Bears")
    table.resolve()
    assert you["Plain Comrade"].fact(PairedWith).entities == ()


def test_a_partner_fetches_the_other(table):
    you, _ = table(you="4 Forest; hand: Ley Weaver; library: Ley Weaver; Lore Weaver", them="")
    you.cast("Ley Weaver", you, True, ["Lore Weaver"])
    table.resolve()
    assert you.hand == ["Lore Weaver"]


def test_a_trigger_while_in_the_graveyard_works_from_there(table):
    you, _ = table(you="2 Swamp; Carrion Feeder; Shivan Dragon; graveyard: Boneyard Scourge", them="")
    you.activate("Carrion Feeder", "", "Shivan Dragon", True)
    table.resolve()
    assert "Boneyard Scourge" in you.battlefield


@pytest.mark.parametrize(("evidence", "damage"), [("Serra Angel", 3), ("Rancor", 0)])
def test_a_ward_of_evidence_is_paid_from_the_casters_graveyard(table, evidence, damage):
    you, them = table(you=f"Mountain; hand: Lightning Bolt; graveyard: {evidence}", them="Axebane Ferox")
    you.will(*[True] * bool(damage)).cast("Lightning Bolt", at="Axebane Ferox")
    table.resolve()
    assert them["Axebane Ferox"].damage == damage
