import pytest

from domain.events.terms import Step

LANDS = "2 Plains; 2 Island; 2 Swamp; 2 Mountain; 2 Forest"


@pytest.mark.parametrize(
    ("card", "place", "size"),
    [
        ("Drudge Beetle", "graveyard", "4/3"),
        ("Burrenton Bombardier", "hand", "4/3"),
        ("Steeling Stance", "hand", "3/2"),
    ],
)
def test_abilities_that_help_a_creature_from_another_zone(table, card, place, size):
    step = Step.UPKEEP if card == "Steeling Stance" else Step.PRECOMBAT_MAIN
    you, _ = table(you=f"{LANDS}; Ainok Bond-Kin; {place}: {card}", them="", step=step)
    you.activate(card)
    table.resolve()
    assert (you.size("Ainok Bond-Kin"), you.can_activate(card)) == (size, False)


def test_forecast_is_only_for_your_upkeep(table):
    you, _ = table(you="Plains; Fencing Ace; hand: Steeling Stance", them="")
    assert not you.can_activate("Steeling Stance")


def test_outlast_taps_for_a_counter(table):
    you, _ = table(you="2 Plains; Ainok Bond-Kin", them="")
    you.activate("Ainok Bond-Kin", "Outlast")
    table.resolve()
    assert (you.size("Ainok Bond-Kin"), you["Ainok Bond-Kin"].tapped) == ("3/2", True)


def test_an_unearthed_creature_attacks_and_is_exiled(table):
    you, them = table(you="Swamp; graveyard: Dregscape Zombie", them="")
    you.activate("Dregscape Zombie")
    you.attack("Dregscape Zombie")
    table.next_turn()
    assert (them.life, you.exile) == (18, ["Dregscape Zombie"])


def test_an_unearthed_creature_is_exiled_instead_of_bounced(table):
    you, _ = table(you="Swamp; Island; hand: Unsummon; graveyard: Dregscape Zombie", them="")
    you.activate("Dregscape Zombie")
    table.resolve()
    you.cast("Unsummon")
    table.resolve()
    assert you.exile == ["Dregscape Zombie"]


@pytest.mark.parametrize(
    ("card", "found", "zone"),
    [
        ("hand: Dizzy Spell", "Rancor", "hand"),
        ("hand: Noble Templar", "Plains", "hand"),
        ("Fleshwrither", "Giant Spider", "battlefield"),
    ],
)
def test_keywords_that_search(table, card, found, zone):
    you, _ = table(you=f"{LANDS}; {card}; library: Serra Angel; Rancor; Giant Spider", them="")
    you.activate(card.removeprefix("hand: "))
    table.run(lambda: table.prompt.purpose == "objects")
    assert {option.label for option in table.prompt.options} == {found}
    table.answer((0,))
    assert getattr(you, zone)[-1] == found


def test_reconfigured_equipment_is_a_creature_only_while_unattached(table):
    you, _ = table(you="2 Mountain; Rabbit Battery; Grizzly Bears", them="")
    seen = []
    for ability in ("Attach", "Unattach"):
        you.activate("Rabbit Battery", ability)
        table.resolve()
        seen.append((you.size("Grizzly Bears"), you["Rabbit Battery"].is_creature))
    assert seen == [("3/3", False), ("2/2", True)]


def test_an_eternalized_token_is_a_black_four_four(table):
    you, _ = table(you="6 Island; graveyard: Proven Combatant", them="")
    you.activate("Proven Combatant")
    table.resolve()
    token = you["Proven Combatant"].now
    assert (token.power, token.colors, token.mana_cost, token.subtypes[-1]) == (4, "B", "", "Zombie")


def test_a_crew_may_be_larger_than_it_needs_to_be(table):
    you, _ = table(you="Sky Skiff; Fencing Ace; Ornithopter; Hill Giant", them="")
    you.activate("Sky Skiff", "Crew", ["Fencing Ace", "Ornithopter"])
    assert [obj.tapped for obj in you.objects("battlefield")] == [False, True, True, False]


def test_a_mount_is_saddled_only_for_the_turn(table):
    you, them = table(you="Brightfield Glider; Grizzly Bears; Fencing Ace", them="")
    you.activate("Brightfield Glider", "Saddle")
    for turn in (3, 5):
        you.attack("Brightfield Glider")
        table.advance_to(Step.PRECOMBAT_MAIN, turn)
    assert them.life == 20 - 2 - 1


def test_a_spacecraft_becomes_a_creature_at_its_last_station(table):
    you, _ = table(you="Wedgelight Rammer; Pelakka Wurm; Grizzly Bears", them="")
    seen = []
    for _ in range(2):
        you.activate("Wedgelight Rammer", "Station")
        table.resolve()
        seen.append((you["Wedgelight Rammer"].is_creature, "Flying" in you["Wedgelight Rammer"].now.abilities))
    assert (seen, you.size("Wedgelight Rammer")) == ([(False, False), (True, True)], "3/4")


def test_a_creature_boasts_once_and_only_after_attacking(table):
    you, _ = table(you="6 Mountain; Fearless Pup", them="")
    assert not you.can_activate("Fearless Pup")
    you.attack("Fearless Pup")
    you.activate("Fearless Pup")
    assert not you.can_activate("Fearless Pup")


def test_an_exhaust_ability_is_used_once_in_the_game(table):
    you, _ = table(you="3 Mountain; Pacesetter Paragon", them="")
    you.activate("Pacesetter Paragon")
    table.advance_to(Step.PRECOMBAT_MAIN, turn=3)
    assert (you.size("Pacesetter Paragon"), you.can_activate("Pacesetter Paragon")) == ("3/4", False)


def test_an_equip_cost_can_be_discounted(table):
    you, _ = table(you="Plains; Plate Armor; 2 Bonesplitter; Grizzly Bears", them="")
    you.activate("Plate Armor", "Equip")
    table.resolve()
    assert you.size("Grizzly Bears") == "5/5"
