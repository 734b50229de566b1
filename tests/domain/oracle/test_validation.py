"""A combination of nodes is supported only if their declarations say that it works."""

import pytest

from domain.abilities.amounts import ONE, Occurrences
from domain.abilities.described_objects import Objects
from domain.abilities.effects.library import Draw
from domain.abilities.kinds import Activated, Cost, Spell, Triggered
from domain.abilities.needs import Place
from domain.abilities.node import Effect, Node, Pattern, Picked, Selector
from domain.abilities.picks import Chosen
from domain.abilities.scripts import Script
from domain.cards.shorthand import read_cards
from domain.events.terms import Zone
from domain.oracle.cards import Unsupported, pin
from domain.oracle.reader import read
from domain.oracle.validation import Refused, validate

DRAW = Script(Draw(ONE))


class Juggle(Effect, frozen=True):
    what: Selector | None = None


class DeclaredJuggle(Effect, frozen=True):
    works_in = Place.INSTRUCTIONS | Place.COST
    what: Picked


class Juggles(Pattern, frozen=True):
    pass


class OfNoKind(Node, frozen=True):
    pass


def test_a_node_of_no_known_kind_works_nowhere():
    with pytest.raises(Refused, match="OfNoKind is not known to work in a resolution"):
        validate(Spell(script=Script(OfNoKind())))


def test_a_new_instruction_is_no_cost_until_it_says_so():
    validate(Spell(script=Script(Juggle())))
    with pytest.raises(Refused, match="Juggle is not known to work in a cost"):
        validate(Activated(Cost(actions=(Juggle(),)), script=DRAW))
    validate(Activated(Cost(actions=(DeclaredJuggle(Objects()),)), script=DRAW))


def test_a_field_holds_no_choice_until_it_says_that_it_asks():
    with pytest.raises(Refused, match="Chosen needs an instruction that asks a player"):
        validate(Spell(script=Script(Juggle(Chosen(Objects())))))
    validate(Spell(script=Script(DeclaredJuggle(Chosen(Objects())))))


def test_a_new_trigger_is_no_question_about_the_past():
    validate(Triggered((Juggles(),), script=DRAW))
    with pytest.raises(Refused, match="Juggles is not known to work in a question about the past"):
        validate(Spell(script=Script(Draw(Occurrences(Juggles())))))


@pytest.mark.parametrize(
    ("works", "refused", "reason"),
    [
        (
            "{T}: Destroy target creature. You gain 1 life for each creature destroyed this way.",
            "{T}: You gain 1 life for each creature destroyed this way. Destroy target creature.",
            'needs "destroyed"',
        ),
        (
            "Sacrifice a creature: Draw cards equal to the sacrificed creature's power.",
            "Sacrifice a creature: Destroy target creature with power less than the sacrificed creature's power.",
            'needs "sacrificed"',
        ),
        (
            "Draw cards equal to the sacrificed creature's power.",
            "Destroy target creature with power less than the sacrificed creature's power.",
            'needs "sacrificed"',
        ),
        (
            "Whenever a creature dies, you gain life equal to the power of the creature that died.",
            "At the beginning of your upkeep, you gain life equal to the power of the creature that died.",
            'needs "it"',
        ),
        ("{X}: Draw X cards.", "{1}: Draw X cards.", "needs a value for X"),
        (
            "{T}: Choose one —\n• Draw a card.\n• You gain 1 life.",
            "{T}: Choose one —\n• Add {G}.\n• You gain 1 life.",
            "not known to work in a mana ability",
        ),
        (
            "When ~ enters, you may pay {X}. If you do, draw a card.",
            "When ~ enters, sacrifice it unless you pay {X}.",
            "PayX is not known to work in a cost",
        ),
    ],
)
def test_a_refusal_names_the_need_that_is_not_met(works, refused, reason):
    assert read(works)
    with pytest.raises(Unsupported) as refusal:
        read(refused)
    assert reason in refusal.value.reason


RETURNS = "When ~ leaves the battlefield, put each card exiled with it into its owner's hand."


@pytest.mark.parametrize(
    ("kind", "partner", "line", "reason"),
    [
        ("Artifact", "When ~ enters, exile target creature.", RETURNS, '"exiled"'),
        ("Artifact", "As an additional cost to cast ~, exile a creature you control.", RETURNS, '"exiled"'),
        ("Artifact", "As ~ enters, choose a color.", "{T}: Add one mana of the chosen color.", '"color"'),
        ("Artifact", "Cycling {X}", "When you cycle ~, draw X cards.", "a value for X"),
        (
            "Sorcery",
            "As an additional cost to cast ~, sacrifice a creature.",
            "Draw cards equal to the sacrificed creature's power.",
            '"sacrificed"',
        ),
    ],
)
def test_another_ability_of_the_card_can_meet_a_need(kind, partner, line, reason):
    assert pin(read_cards(f"Oddity {{1}}\n{kind}\n{partner}\n{line}")["Oddity"])
    with pytest.raises(Unsupported) as refusal:
        pin(read_cards(f"Oddity {{1}}\n{kind}\n{line}")["Oddity"])
    assert reason in refusal.value.reason


def test_an_x_that_is_paid_on_resolution_is_the_targets_mana_value(table):
    you, _ = table(you="Relentless Dead; 3 Mountain; hand: Lightning Bolt; graveyard: Shambling Neighbor", them="")
    you.cast("Lightning Bolt", at="Relentless Dead")
    you.will(True)
    table.resolve()
    assert "Shambling Neighbor" in you.battlefield
    assert all(land.tapped for land in you.objects(Zone.BATTLEFIELD) if land.is_land)


@pytest.mark.parametrize(("pays", "ogres"), [(True, 0), (False, 1)])
def test_the_attacker_is_asked_to_pay_before_the_token_exists(table, pays, ogres):
    you, them = table(you="Grizzly Bears; 3 Forest", them="Kazuul, Tyrant of the Cliffs")
    you.will(pays)
    you.attack("Grizzly Bears")
    table.resolve()
    assert (them.battlefield.count("Ogre Token"), you["Forest"].tapped) == (ogres, pays)
