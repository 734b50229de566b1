"""What a format's or a table's own rules change about a game."""

import pytest

from domain.events.game_rules import GameRules
from domain.events.terms import Format, Step
from projections.viewer import Viewer

OATH = {"format": Format.COMMANDER, "rules": GameRules(commanders=True, signature_spells=True)}
SWORN = "command: Sworn Walker; Sworn Blessing"


def commanded(**rules):
    return {"format": Format.COMMANDER, "rules": GameRules(commanders=True, **rules)}


def resolve(player, *cards):
    for card in cards:
        player.cast(card)
        player.table.resolve()


def test_a_signature_spell_is_cast_only_while_its_owner_controls_the_oathbreaker(table):
    you, them = table(you=f"4 Plains; {SWORN}", them="Book of Oaths", **OATH)
    assert not you.can_cast("Sworn Blessing")
    resolve(you, "Sworn Walker")
    assert you.can_cast("Sworn Blessing")
    them.activate("Book of Oaths", "Gain control", at=you["Sworn Walker"])
    table.resolve()
    assert not you.can_cast("Sworn Blessing")


def test_a_signature_spell_returns_and_has_a_tax_of_its_own(table):
    you, _ = table(you=f"5 Plains; {SWORN}", them="", **OATH)
    resolve(you, "Sworn Walker", "Sworn Blessing", "Sworn Blessing")
    assert (you.life, you.command, you.graveyard) == (26, ["Sworn Blessing"], [])
    assert sum(land.tapped for land in you.objects("battlefield")) == 2
    assert not you.can_cast("Sworn Blessing")


@pytest.mark.parametrize("answer", ["Counter", "Return", "Exile"])
def test_a_signature_spell_goes_to_the_command_zone_instead_of_anywhere_else(table, answer):
    you, them = table(you=SWORN, them="Book of Oaths", **OATH)
    resolve(you, "Sworn Walker")
    you.cast("Sworn Blessing")
    them.activate("Book of Oaths", answer)
    table.resolve()
    assert (you.life, you.command, you.hand + you.graveyard + you.exile) == (20, ["Sworn Blessing"], [])


def test_a_signature_spell_is_not_a_commander(table):
    you, _ = table(you=f"Book of Oaths; {SWORN}", them="", **OATH)
    resolve(you, "Sworn Walker")
    before = you.objects("command")[0].id
    you.activate("Book of Oaths", "Put your commander")
    table.resolve()
    assert (you.hand, [card.id for card in you.objects("command")]) == ([], [before])


def test_each_of_two_oathbreakers_has_its_own_signature_spell(table):
    you, _ = table(you="command: Sworn Walker; Sworn Sister; Sworn Blessing; Sworn Study", them="", **OATH)
    resolve(you, "Sworn Sister")
    assert (you.can_cast("Sworn Blessing"), you.can_cast("Sworn Study")) == (False, True)


@pytest.mark.parametrize(("lethal", "lost"), [(11, True), (12, False), (None, False)])
def test_the_game_says_how_much_commander_damage_loses(table, lethal, lost):
    you, them, _ = table(you="command: Free General", them="", third="", **commanded(commander_damage=lethal))
    resolve(you, "Free General")
    you.attack("Free General", at=them)
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert them.state.lost is lost
    (viewer := Viewer(0)).advance(table.state)
    (shown,) = viewer.view.commanders
    assert (shown.lethal, [tally.count for tally in shown.damage]) == ((lethal, [11]) if lethal else (0, []))


@pytest.mark.parametrize("only_one", [True, False])
def test_casting_one_partner_can_keep_the_other_in_the_command_zone(table, only_one):
    side = "2 Plains; Book of Oaths; command: Free General; Other General"
    you, _ = table(you=side, them="", **commanded(one_commander_cast=only_one))
    resolve(you, "Free General")
    you.activate("Book of Oaths", "Destroy", you["Free General"], True)
    table.resolve()
    assert (you.can_cast("Free General"), you.can_cast("Other General")) == (True, not only_one)


def test_cards_read_the_games_starting_life_total(table):
    you, _ = table(you="Book of Oaths", them="", life=1, rules=GameRules(life=33))
    you.activate("Book of Oaths", "starting life")
    table.resolve()
    assert you.life == 34
