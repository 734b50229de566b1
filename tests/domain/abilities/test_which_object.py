"""Which face, which moment and which incarnation of an object the text means."""

from domain.engine.prompts import ActionKind
from domain.events.terms import Step


def test_a_free_spell_is_judged_by_the_half_that_is_cast(table):
    you, them = table(you="3 Mountain; hand: Electrodominance; Rimrock Knight", them="Grizzly Bears")
    you.cast("Electrodominance", 1, at=them)
    you.will("Rimrock Knight")
    table.resolve()
    assert them.size("Grizzly Bears") == "4/2"


def test_a_free_spell_is_not_let_in_by_its_cheaper_face(table):
    you, them = table(you="2 Mountain; hand: Electrodominance; Akoum Warrior", them="")
    you.cast("Electrodominance", at=them)
    table.resolve()
    assert you.hand == ["Akoum Warrior"]


def test_a_permission_that_limits_mana_value_limits_x(table):
    you, _ = table(you="6 Mountain; Lurrus of the Dream-Den; graveyard: Walking Ballista", them="")
    table.answer([[action.kind for action in you.actions()].index(ActionKind.CAST)])
    assert table.prompt.most == 1


def test_a_permanent_that_exiles_itself_is_linked_to_its_own_card(table):
    you, them = table(you="4 Plains; Opalescence; hand: Parallax Wave", them="Grizzly Bears")
    you.cast("Parallax Wave")
    table.resolve()
    you.activate("Parallax Wave", at="Grizzly Bears")
    table.resolve()
    you.activate("Parallax Wave", at="Parallax Wave")
    table.resolve()
    assert you["Parallax Wave"].counters == {"fade": 5}
    assert them.battlefield == ["Grizzly Bears"]


def test_that_card_is_not_the_copy_that_it_entered_as(table):
    you, _ = table(you="Swamp; hand: Reanimate; graveyard: Clone", them="Serra Angel")
    you.cast("Reanimate")
    you.will(True)
    table.resolve()
    assert "Serra Angel" in you.battlefield
    assert you.life == 16


def test_stealing_a_creature_stays_a_crime(table):
    you, _ = table(you="3 Mountain; Slickshot Vault-Buster; hand: Act of Treason", them="Grizzly Bears")
    you.cast("Act of Treason", at="Grizzly Bears")
    table.resolve()
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert you.size("Slickshot Vault-Buster") == "3/4"


def test_a_land_that_is_animated_later_did_not_enter_as_a_creature(table):
    you, _ = table(you="2 Forest; Saddled Rimestag; hand: Mutavault; Llanowar Elves", them="")
    you.play("Mutavault")
    you.activate("Mutavault", "becomes")
    table.resolve()
    assert you.size("Saddled Rimestag") == "2/2"
    you.cast("Llanowar Elves")
    table.resolve()
    assert you.size("Saddled Rimestag") == "4/4"


def test_before_attackers_are_declared_means_in_the_first_combat(table):
    you, _ = table(you="4 Mountain; Fire Bowman; hand: Relentless Assault", them="", step=Step.BEGIN_COMBAT)
    assert you.can_activate("Fire Bowman")
    table.advance_to(Step.POSTCOMBAT_MAIN)
    you.cast("Relentless Assault")
    table.advance_to(Step.BEGIN_COMBAT)
    assert table.state.turn == 1
    assert not you.can_activate("Fire Bowman")


def test_a_permanent_is_not_tapped_twice_for_one_cost(table):
    you, _ = table(you="Gene Pollinator; hand: Llanowar Elves", them="")
    assert not you.can_activate("Gene Pollinator")
    assert not you.can_cast("Llanowar Elves")


def test_a_spell_no_longer_targets_what_has_gone(table):
    you, them = table(you="Island; Fugitive Droid", them="Mountain; hand: Lightning Bolt")
    them.cast("Lightning Bolt", at="Fugitive Droid")
    you.activate("Fugitive Droid")
    table.resolve_top()
    assert table.stack == ["Lightning Bolt"]


def test_a_spell_is_not_in_the_hand_to_be_revealed_for_itself(table):
    you, _ = table(you="2 Island; hand: Silvergill Adept", them="")
    assert not you.can_cast("Silvergill Adept")


def test_its_controller_is_that_of_each_possible_target(table):
    you, _ = table(you="hand: Drown in the Loch; graveyard: 2 Forest", them="Grizzly Bears; graveyard: Forest")
    assert not you.can_cast("Drown in the Loch")
    you, _ = table(you="hand: Drown in the Loch", them="Grizzly Bears; graveyard: 2 Forest")
    assert you.can_cast("Drown in the Loch")


def test_a_card_has_a_keyword_that_is_an_alternative_cost(table):
    you, _ = table(you="hand: Tidecaller's Call; graveyard: Murder; Clutch of Currents", them="")
    you.cast("Tidecaller's Call")
    table.resolve()
    assert you.hand == ["Clutch of Currents"]
