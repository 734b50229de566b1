"""Asking why an action is not allowed."""

import pytest

from domain.events.terms import Step
from projections.viewer import Viewer
from server.services.tables.illegal_reasons import illegal_reasons


def why(player, obj):
    table = player.table
    obj = player[obj] if isinstance(obj, str) else obj
    found = illegal_reasons(table.engine.game, player.seat, Viewer.after(player.seat, table.moves).sight, obj.id)
    return [f"{each.attempt}{f' {each.what}' * bool(each.what)}: {each.why}" for each in found]


def test_angelic_arbiter_names_the_spell_that_was_cast(table):
    you, them = table(you="Mountain; Grizzly Bears; hand: Shock", them="Angelic Arbiter")
    assert why(you, "Grizzly Bears") == []
    you.cast("Shock", at=them)
    table.resolve()
    assert why(you, "Grizzly Bears") == ["attack them: Angelic Arbiter: you cast Shock this turn"]


def test_angelic_arbiter_names_the_creature_that_attacked(table):
    you, _ = table(you="Mountain; Grizzly Bears; hand: Shock", them="Angelic Arbiter")
    you.attack("Grizzly Bears")
    assert why(you, "Shock") == ["cast: Angelic Arbiter: you attacked with Grizzly Bears this turn"]


@pytest.mark.parametrize(
    ("side", "card", "expected"),
    [
        ("Mountain; hand: Shock", "Shock", []),
        ("Forest; hand: Shock", "Shock", ["cast: you cannot pay its cost"]),
        ("Forest; hand: Giant Growth", "Giant Growth", ["cast: it has too few legal targets"]),
        ("Mountain; graveyard: Shock", "Shock", ["cast: nothing lets you cast it from where it is"]),
        ("Bonesplitter; Plains", "Bonesplitter", ["activate Equip {1}: it has too few legal targets"]),
    ],
)
def test_the_rules_own_reasons(table, side, card, expected):
    you, _ = table(you=side, them="")
    assert why(you, card) == expected


def test_timing_land_drops_and_priority(table):
    you, them = table(you="2 Forest; hand: 2 Plains; Grizzly Bears", them="Mountain; hand: Shock")
    assert why(them, "Shock") == ["cast: you do not have priority"]
    you.play("Plains")
    assert why(you, you.objects("hand")[0]) == ["play: you have played all the lands that you may this turn"]
    table.advance_to(Step.END)
    assert why(you, "Grizzly Bears") == ["cast: that takes your own main phase and an empty stack"]


def test_each_attacker_that_cannot_be_blocked_has_its_reason(table):
    you, them = table(you="Serra Angel; Grizzly Bears", them="Hill Giant")
    you.attack("Serra Angel", "Grizzly Bears")
    assert why(them, "Hill Giant") == [
        "block Serra Angel: the attacker has flying, and it has neither flying nor reach"
    ]


def test_a_ban_that_counts_nothing_is_quoted(table):
    you, them = table(you="2 Plains; hand: Pacifism", them="Grizzly Bears")
    you.cast("Pacifism", at="Grizzly Bears")
    table.next_turn()
    assert why(them, "Grizzly Bears") == ["attack you: Pacifism: Enchanted creature can't attack or block."]


def test_what_is_tapped(table):
    you, _ = table(you="Llanowar Elves", them="")
    you.activate("Llanowar Elves")
    assert why(you, "Llanowar Elves") == ["activate {T}: Add {G}.: it is tapped", "attack: it is tapped"]
