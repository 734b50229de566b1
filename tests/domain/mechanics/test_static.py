import pytest

from domain.events.terms import Step
from domain.oracle.reader import Unsupported, read


def test_the_creatures_controller_picks_the_umbra_that_is_destroyed(table):
    you, them = table(
        you="Plains; Forest; Grizzly Bears; hand: Hyena Umbra; Spider Umbra", them="2 Swamp; hand: Doom Blade"
    )
    for aura in ("Hyena Umbra", "Spider Umbra"):
        you.cast(aura)
        table.resolve()
    you.will("Spider Umbra")
    them.cast("Doom Blade")
    table.resolve()
    assert (you.size("Grizzly Bears"), you.graveyard) == ("3/3", ["Spider Umbra"])


def test_umbra_armor_saves_from_deathtouch(table):
    you, them = table(you="Forest; Grizzly Bears; hand: Spider Umbra", them="Typhoid Rats")
    you.cast("Spider Umbra")
    you.attack("Grizzly Bears")
    them.block(("Typhoid Rats", "Grizzly Bears"))
    table.next_turn()
    assert you.graveyard == ["Spider Umbra"]


def test_hexproof_from_a_color_stops_only_that_color(table):
    you, _ = table(you="2 Swamp; Plains; hand: Doom Blade; Swords to Plowshares", them="Knight of Grace")
    assert (you.can_cast("Doom Blade"), you.can_cast("Swords to Plowshares")) == (False, True)


def test_protection_from_instants_lets_other_spells_through(table):
    you, _ = table(you="Hexdrinker; 9 Plains; Forest; hand: Giant Growth; Rancor", them="")
    for _ in range(3):
        you.activate("Hexdrinker")
        table.resolve()
    assert (you.can_cast("Giant Growth"), you.can_cast("Rancor")) == (False, True)


def test_the_citys_blessing_comes_with_the_tenth_permanent(table):
    you, them = table(you="8 Plains; Skymarcher Aspirant; hand: Mountain", them="")
    assert "Flying" not in you["Skymarcher Aspirant"].now.abilities
    you.play("Mountain")
    assert "Flying" in you["Skymarcher Aspirant"].now.abilities
    assert them.state.titles == {}


def test_speed_rises_once_a_turn_up_to_four(table):
    you, them = table(you="Walking Sarcophagus; 2 Prodigal Pyromancer", them="")
    sizes = []
    for _ in range(3):
        for _ in range(2):
            you.activate("Prodigal Pyromancer", at=them)
            table.resolve()
        sizes.append(you.size("Walking Sarcophagus"))
        table.next_turn()
        table.next_turn()
    assert sizes == ["2/1", "2/1", "3/3"]


@pytest.mark.parametrize(
    "line",
    [
        "Artifact cards in your hand have warp {2}{R}.",
        "Whenever you cycle ~ or cycle another card while ~ is on the battlefield, draw a card.",
        "When ~ dies, you may exile it and collect evidence 4. If you do, draw a card.",
    ],
)
def test_what_would_not_be_carried_out_is_not_understood(line):
    with pytest.raises(Unsupported):
        read(line)


def test_an_ability_for_max_speed_works_from_the_graveyard(table):
    you, them = table(you="3 Mountain; Walking Sarcophagus; Prodigal Pyromancer; graveyard: Goblin Surveyor", them="")
    offered = []
    for turn in (3, 5, 7):
        you.activate("Prodigal Pyromancer", at=them)
        table.advance_to(Step.PRECOMBAT_MAIN, turn)
        offered.append(you.can_activate("Goblin Surveyor"))
    assert offered == [False, False, True]


def test_a_gain_that_became_a_loss_can_be_doubled(table):
    _, them = table(you="Bloodletter of Aclazotz; Tainted Remedy", them="Costly Scholar; 2 Island")
    them.activate("Costly Scholar")
    table.resolve()
    assert them.life == 18


def test_an_aura_can_rename_a_creature(table):
    you, them = table(you="Island; hand: Witness Protection", them="Serra Angel")
    you.cast("Witness Protection", at="Serra Angel")
    table.resolve()
    assert them.size("Legitimate Businessperson") == "1/1"


def test_ward_can_be_kept_from_triggering(table):
    you, them = table(you="Nowhere to Run; hand: Free Removal", them="Tomakul Honor Guard")
    you.cast("Free Removal", at="Tomakul Honor Guard")
    table.resolve()
    assert them.battlefield == []


def test_a_decayed_counter_gives_decayed(table):
    you, _ = table(you="Grizzly Bears; hand: Free Rot", them="")
    you.cast("Free Rot")
    table.resolve()
    you.attack("Grizzly Bears")
    table.next_turn()
    assert you.battlefield == []


def test_an_aura_is_not_the_other_aura_that_it_needs(table):
    you, _ = table(you="Serra Angel; Island; 2 Plains; hand: Witness Protection; Daybreak Coronet; Disenchant", them="")
    assert not you.can_cast("Daybreak Coronet")
    for card, target in ("Witness Protection", None), ("Daybreak Coronet", None), ("Disenchant", "Witness Protection"):
        you.cast(card, at=target)
        table.resolve()
    assert "Daybreak Coronet" in you.graveyard


def test_each_creature_is_compared_with_itself(table):
    you, them = table(you="hand: Cull the Stout", them="Ornithopter; Grizzly Bears; Tomakul Honor Guard")
    you.cast("Cull the Stout")
    table.resolve()
    assert them.graveyard == ["Ornithopter"]
