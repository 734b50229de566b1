import pytest

from server.scenarios.schema import Verdict
from tests.server.scenarios.writing import A, B, check, do, side


def test_payment_spares_what_later_actions_need(holds):
    holds(
        side("Mountain; Forest; Plains; Swamp", hand="Bonesplitter; Lightning Bolt; Llanowar Elves; Doomed Traveler"),
        side(),
        *(
            action
            for card in ("Bonesplitter", "Lightning Bolt", "Llanowar Elves", "Doomed Traveler")
            for action in (do("cast", card), do("wait"))
        ),
        expect=[check("count", 0, zone="hand", **A)],
    )


@pytest.mark.parametrize("lands", ["Mountain; Plains", "Plains; Mountain"])
def test_payment_is_tried_again_when_a_later_cost_could_not_be_foreseen(holds, lands):
    a = side(lands, hand=[{"card": "Bonesplitter"}, {"card": "Lightning Bolt", "id": "bolt"}])
    holds(a, side(), do("cast", "Bonesplitter"), do("cast", {"id": "bolt"}), expect=[check("life", 17, **B)])


def test_as_many_creatures_attack_as_can_be_paid_for(holds, invent):
    toll = "Creatures can't attack you unless their controller pays {2} for each of those creatures."
    invent("Toll Keeper", "Creature — Human", toll)
    holds(
        side("Plains; Plains; Boggart Brute; Flametongue Kavu"),
        side("Toll Keeper"),
        *(do("attack", card, step="declare_attackers") for card in ("Boggart Brute", "Flametongue Kavu")),
        expect=[check("life", 17, **B)],
    )


@pytest.mark.parametrize(("pays", "life"), [(True, 16), (False, 20)])
def test_a_cost_to_attack_takes_a_yes_or_no(holds, invent, pays, life):
    tax = "their controller pays {1} for each creature they control that's attacking you"
    invent("Toll", "Creature — Wall", f"Creatures can't attack you unless {tax}.")
    attack, expect = do("attack", "Serra Angel", step="declare_attackers"), [check("life", life, **B)]
    holds(side("Serra Angel; Plains"), side("Toll"), attack, answers={"A": [{"yes": pays}]}, expect=expect)


def test_payments_spare_the_colors_of_a_later_ability_that_is_named_by_its_effect(holds, invent):
    invent("Prism Altar", "Artifact", "{5}: Draw a card.\n{W}{U}{B}{R}{G}: You gain 3 life.")
    a = side("Prism Altar; Plains; Island; Swamp; Mountain; Forest; Mind Stone; Sol Ring; Sol Ring")
    first, second = (do("activate", "Prism Altar", effect=effect) for effect in ("Draw", "You gain"))
    holds(a, side(), first, second, expect=[check("life", 23, **A)])


@pytest.mark.parametrize(("adds", "verdict"), [("{R}", Verdict.PASS), ("{C}", Verdict.FAIL)])
def test_the_mana_to_add_picks_a_color_of_any_color(play, invent, adds, verdict):
    invent("Prism", "Artifact", "{T}: Add one mana of any color.")
    actions = do("activate", adds=adds), do("check", expect=[check("mana", 1, color="red", **A)])
    outcome = play(side("Prism"), side(), *actions)
    assert outcome.verdict is verdict
    assert all("is not a legal action" in problem for problem in outcome.problems)
