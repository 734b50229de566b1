"""Paying costs (CR 118), and the mana abilities that the engine activates for a player."""

import pytest

from domain.engine.prompts import ActionKind
from domain.events.game import Asked
from domain.events.inputs import SetStops
from domain.events.terms import Purpose
from domain.events.values import Stops
from tests.story import CANCEL


def untapped(player):
    return [obj.now.name for obj in player.objects("battlefield") if not obj.tapped]


@pytest.mark.parametrize(
    ("sources", "card", "castable"),
    [
        ("Island; Plains", "Counterspell", False),
        ("Island; Sulfur Falls", "Stormchaser Mage", True),
        ("Sulfur Falls; Forest", "Stormchaser Mage", False),
        ("Plains; Izzet Signet", "Stormchaser Mage", True),
        ("2 Izzet Signet", "Stormchaser Mage", False),
        ("Plains; 2 Izzet Signet", "Divination", True),
        ("2 Plains", "Spatial Contortion", False),
        ("Plains; Mind Stone", "Spatial Contortion", True),
        ("Forest; Plains; Island", "Kitchen Finks", True),
        ("Forest; 2 Island", "Kitchen Finks", False),
        ("Plains; 4 Island", "Spectral Procession", True),
        ("Plains; 3 Island", "Spectral Procession", False),
        ("Ancient Ziggurat", "Llanowar Elves", True),
        ("Ancient Ziggurat", "Lightning Bolt", False),
        ("Cascading Cataracts; 5 Plains", "Shivan Dragon", False),
        ("Cascading Cataracts; 6 Plains", "Shivan Dragon", True),
        ("Springleaf Drum", "Lightning Bolt", True),
        ("Ashnod's Altar", "Brain in a Jar", True),
    ],
)
def test_a_spell_is_offered_exactly_when_it_can_be_paid_for(table, sources, card, castable):
    you, _ = table(you=f"{sources}; Ornithopter; hand: {card}", them="")
    assert you.can_cast(card) is castable
    if castable:
        you.cast(card)
        assert table.stack == [card]


def test_restricted_mana_in_the_pool_pays_only_for_what_it_allows(table):
    you, _ = table(you="Ancient Ziggurat; Shivan Dragon; hand: Lightning Bolt; Mogg Fanatic", them="")
    you.activate("Ancient Ziggurat", "", "{R}")
    assert (you.can_cast("Lightning Bolt"), you.can_activate("Shivan Dragon")) == (False, False)
    you.cast("Mogg Fanatic")
    assert you.mana == ""


def test_mana_in_the_pool_is_spent_before_anything_is_tapped(table):
    you, _ = table(you="3 Forest; hand: Grizzly Bears", them="")
    you.activate("Forest")
    you.cast("Grizzly Bears")
    assert (untapped(you), you.mana) == (["Forest"], "")


@pytest.mark.parametrize("spared", ["Llanowar Elves", "Mind Stone", "Shivan Reef", "Lotus Petal", "Sol Ring"])
def test_automatic_payment_spares_the_more_useful_source(table, spared):
    you, _ = table(you=f"{spared}; 2 Forest; hand: Grizzly Bears", them="")
    you.cast("Grizzly Bears")
    assert untapped(you) == [spared]


def test_the_player_chooses_which_mana_in_the_pool_pays_a_generic_cost(table):
    you, _ = table(you="Forest; Island; hand: Bonesplitter", them="")
    you.activate("Forest")
    you.activate("Island")
    you.cast("Bonesplitter", "{U}")
    assert you.mana == "{G}"


@pytest.mark.parametrize("source", ["Shivan Reef", "Lotus Petal"])
def test_nothing_is_sacrificed_and_no_life_is_lost_unasked(table, source):
    you, _ = table(you=f"{source}; hand: Preordain", them="")
    you.cast("Preordain", CANCEL)
    assert (untapped(you), you.life) == ([source], 20)


@pytest.mark.parametrize("confirm", [False, True])
def test_a_player_can_ask_to_confirm_every_payment(table, confirm):
    you, _ = table(you="Island; hand: Preordain", them="")
    table.apply(SetStops(you.seat, Stops(confirm_payment=confirm, hold_priority=True)))
    you.cast("Preordain")
    assert (Purpose.PAYMENT in [asked.purpose for asked in table.events(Asked)]) is confirm


@pytest.mark.parametrize(
    ("lands", "answers", "life"), [("", [], 18), ("Mountain", [True], 18), ("Mountain", [False], 20)]
)
def test_phyrexian_mana_is_paid_with_mana_or_two_life(table, lands, answers, life):
    you, them = table(you=f"{lands}; hand: Gut Shot", them="")
    you.cast("Gut Shot", them, *answers)
    assert (you.life, table.stack) == (life, ["Gut Shot"])


@pytest.mark.parametrize(("life", "able"), [(1, False), (2, True)])
def test_life_can_be_paid_only_if_the_player_has_that_much(table, life, able):
    you, _ = table(you="Putrid Leech; hand: Gut Shot", them="", life=life)
    assert (you.can_cast("Gut Shot"), you.can_activate("Putrid Leech")) == (able, able)


def test_an_ability_limited_to_once_a_turn_can_be_used_in_each_players_turn(table):
    you, _ = table(you="Putrid Leech", them="")
    you.activate("Putrid Leech")
    assert not you.can_activate("Putrid Leech")
    table.next_turn()
    assert you.can_activate("Putrid Leech")


@pytest.mark.parametrize(("lands", "answers", "life"), [(3, [True], 17), (3, [False], 20), (2, [], 20)])
def test_mana_can_be_paid_during_a_resolution(table, lands, answers, life):
    you, them = table(you=f"{lands} Mountain; hand: Lightning Bolt", them="Island; Mountain; hand: Izzet Charm")
    you.cast("Lightning Bolt", at=them)
    them.cast("Izzet Charm", "Counter")
    you.will(*answers)
    table.resolve()
    assert them.life == life


def test_x_is_asked_for_even_if_a_hidden_hand_allows_only_zero(table):
    you, _ = table(you="Forest; Martyr of Spores; hand: Lightning Bolt", them="")
    table.answer([[action.kind for action in you.actions()].index(ActionKind.ACTIVATE)])
    assert (table.prompt.purpose, table.prompt.most) == (Purpose.NUMBER, 0)


def test_a_free_spell_is_offered_even_if_the_cards_looked_at_hold_none(table):
    you, _ = table(you="3 Forest; Perception Bobblehead", them="")
    you.activate("Perception Bobblehead", "Look")
    table.resolve()
    assert Purpose.OBJECTS in [asked.purpose for asked in table.events(Asked)]
