from typing import get_args

import pytest

from domain.events.combat import Attacked, Blocked, DamageDealt
from domain.events.game import Conceded, PlayerLost, Reason, Returned
from domain.events.move import AnyEvent
from domain.events.objects import CountersAdded, ObjectCreated, Revealed, Verb
from domain.events.players import LifeGained, LifeLost
from domain.events.stack import ChoicesMade, SpellCast
from domain.events.table import Paused, TimeAdded
from domain.events.terms import ObjectKind, Zone
from domain.events.turn import TurnBegan
from domain.events.values import Bindings, Characteristics
from projections.history.registry import TELLERS
from projections.transcript import history_text
from projections.view import Onlooker

ANN, BOB = 0, 1


def test_every_event_is_either_told_or_listed_as_untold():
    assert set(TELLERS) == set(get_args(AnyEvent))


def test_only_the_player_who_draws_is_told_what(log):
    for name in ("Forest", "Shock", "Forest"):
        log.move(log.card(ANN, Zone.LIBRARY, name), Zone.HAND, Verb.DRAW)
    told = log.told()
    assert told[ANN] == told[Onlooker.EVERYTHING] == ["Ann draws Forest ×2 and Shock"]
    assert told[BOB] == told[Onlooker.SPECTATOR] == ["Ann draws 3 cards"]


def test_a_card_is_named_if_it_could_be_seen_at_either_end_of_its_move(log):
    log.move(log.card(ANN, Zone.HAND, "Shock"), Zone.GRAVEYARD, Verb.DISCARD)
    log.move(log.card(ANN, Zone.BATTLEFIELD, "Bear"), Zone.HAND)
    log.move(log.card(ANN, Zone.HAND, "Forest"), Zone.LIBRARY)
    assert log.told()[BOB] == [
        "Ann discards Shock",
        "Bear returns to Ann's hand",
        "Ann puts a card from their hand on top of their library",
    ]


def test_a_card_seen_going_into_a_library_is_not_named_coming_out(log):
    on_top = log.move(log.card(ANN, Zone.GRAVEYARD, "Bear"), Zone.LIBRARY, seen_by=None)
    log.end_move()
    log.move(on_top, Zone.HAND, Verb.DRAW)
    assert log.told()[BOB] == ["Ann draws a card"]


def test_a_private_look_shows_the_others_nothing_at_all(log):
    cards = log.card(ANN, Zone.LIBRARY, "Shock"), log.card(ANN, Zone.LIBRARY, "Bear")
    log.end_move()
    log.add(Revealed(cards, to=(ANN,)))
    updates = log.end_move()
    assert [line.text for line in updates[ANN].lines] == ["Ann sees Bear and Shock"]
    assert updates[BOB] is updates[Onlooker.SPECTATOR] is None


def test_a_spell_is_told_with_its_origin_its_x_and_its_targets(log):
    bear = log.card(BOB, Zone.BATTLEFIELD, "Bear")
    spell = log.move(log.card(ANN, Zone.GRAVEYARD, "Shock"), Zone.STACK, Verb.CAST)
    log.add(ChoicesMade(spell, Bindings(x=2, targets=((bear, BOB),))), SpellCast(spell, ANN, Zone.GRAVEYARD))
    assert log.told()[BOB] == ["Ann casts Shock from the graveyard with X = 2 at Bear and Bob"]


def test_life_lost_to_damage_is_told_once(log):
    damage = log.add(DamageDealt(log.card(ANN, Zone.BATTLEFIELD, "Bear"), BOB, 2))
    log.add(LifeLost(BOB, 2, cause=damage), LifeLost(ANN, 1))
    assert log.told()[BOB] == ["Bear deals 2 damage to Bob", "Ann loses 1 life"]


def test_this_turn_counts_life_lost_even_if_it_was_gained_back_and_each_attack(log):
    bear = log.card(ANN, Zone.BATTLEFIELD, "Bear")
    log.add(TurnBegan(1, ANN, ()), LifeLost(BOB, 2), LifeGained(BOB, 5), LifeLost(BOB, 1))
    log.add(Attacked(bear, ANN, BOB, BOB), Attacked(bear, ANN, BOB, BOB))
    log.end_move()
    totals = log.viewers[BOB].view.this_turn
    assert [(tally.of.name, tally.count) for tally in totals.life_lost + totals.attacks] == [("Bob", 3), ("Bear", 2)]


def test_a_turn_closes_with_its_totals_even_if_it_begins_and_ends_within_one_move(log):
    log.add(TurnBegan(1, ANN, ()), LifeLost(BOB, 2), TurnBegan(2, BOB, ()))
    update = log.end_move()[BOB]
    assert [(line.turn, line.text) for line in update.lines] == [
        (1, "Turn 1: Ann"),
        (1, "Bob loses 2 life"),
        (1, "In all, Bob lost 2 life"),
        (2, "Turn 2: Bob"),
    ]
    assert log.viewers[BOB].view.this_turn.life_lost == ()


def test_a_cancelled_cast_strikes_out_what_was_paid_and_leaves_the_totals(log):
    checkpoint = log.add(TurnBegan(1, ANN, ()))
    log.end_move()
    log.add(LifeLost(ANN, 2))
    log.end_move()
    log.add(Returned(checkpoint, Reason.CANCELLED, ANN))
    log.end_move()
    viewer = log.viewers[BOB]
    assert list(history_text(viewer.history))[1:] == ["Turn 1: Ann", "  Ann loses 2 life [undone]", "  Ann cancels"]
    assert viewer.view.this_turn.life_lost == ()


def test_what_is_undone_within_its_own_move_is_never_told(log):
    checkpoint = len(log.state.log)
    log.move(log.card(ANN, Zone.HAND, "Bear"), Zone.GRAVEYARD, Verb.DISCARD)
    log.add(Returned(checkpoint, Reason.ILLEGAL, ANN))
    assert log.told()[BOB] == ["Ann cannot finish that action, and it is undone"]


def test_an_emblem_is_called_one(log):
    log.add(ObjectCreated(log.state.next_id, ObjectKind.EMBLEM, ANN, Zone.COMMAND, Characteristics()))
    assert log.told()[BOB] == ["Ann gets an emblem"]


def test_a_concession_is_told_as_one(log):
    log.add(Conceded(ANN), PlayerLost(ANN), PlayerLost(BOB, rule="704.5a"))
    assert log.told()[BOB] == ["Ann concedes", "Bob loses the game, with no life left"]


@pytest.mark.parametrize(
    ("rule", "reason"),
    [("704.5b", "having had to draw from an empty library"), ("704.5c", "with ten or more poison counters")],
)
def test_a_loss_has_its_reason_in_words(log, rule, reason):
    log.add(PlayerLost(BOB, rule=rule))
    assert log.told()[ANN] == [f"Bob loses the game, {reason}"]


def test_one_thing_that_acts_twice_is_not_told_as_two(log):
    shock, bear = log.card(ANN, Zone.STACK, "Shock"), log.card(ANN, Zone.BATTLEFIELD, "Bear")
    theirs = [log.card(BOB, Zone.BATTLEFIELD, "Bear") for _ in range(2)]
    log.add(*(DamageDealt(shock, each, 1) for each in theirs))
    log.add(*(Blocked(bear, each) for each in theirs))
    log.add(*(DamageDealt(each, bear, 2, combat=True) for each in theirs))
    log.add(*(DamageDealt(bear, each, 1, combat=True) for each in theirs))
    log.add(*[CountersAdded(bear, "+1/+1", 1)] * 2)
    assert log.told()[BOB] == [
        "Shock deals 1 damage to each of Bear ×2",
        *["Bear blocks Bear"] * 2,
        "Bear ×2 each deal 2 damage to Bear",
        *["Bear deals 1 damage to Bear"] * 2,
        *["Bear gets a +1/+1 counter"] * 2,
    ]


def test_a_card_that_goes_into_a_library_is_told_with_its_place(log):
    for _ in range(3):
        log.card(ANN, Zone.LIBRARY, "Forest")
    for depth in (3, 4, 2, 0):
        log.move(log.card(ANN, Zone.BATTLEFIELD, "Bear"), Zone.LIBRARY, depth=depth)
    assert log.told()[BOB] == [
        "Bear ×2 are put on the bottom of Ann's library",
        "Bear is put into Ann's library, under the top 2 cards",
        "Bear is put on top of Ann's library",
    ]


def test_a_mulligans_hand_is_shuffled_in_and_what_is_owed_goes_to_the_bottom(log):
    log.card(ANN, Zone.LIBRARY, "Forest")
    for depth in (0, 2):
        log.move(log.card(ANN, Zone.HAND, "Bear"), Zone.LIBRARY, depth=depth, rule="103.5")
    assert log.told()[BOB] == [
        "Ann puts a card from their hand into their library",
        "Ann puts a card from their hand on the bottom of their library",
    ]


def test_creatures_that_attacked_as_often_are_summed_up_together(log):
    bears = [log.card(ANN, Zone.BATTLEFIELD, "Bear") for _ in range(3)]
    log.add(TurnBegan(1, ANN, ()), *(Attacked(bear, ANN, BOB, BOB) for bear in bears * 2), TurnBegan(2, BOB, ()))
    assert log.told()[BOB][-2] == "In all, 3 creatures attacked; Bear ×3 attacked twice"


def test_a_judges_acts_are_marked_whatever_their_topic(log):
    log.add(Paused(5), Paused(judge="Jo"), TimeAdded(ANN, 1000, "Jo"))
    log.add(Returned(len(log.state.log), Reason.JUDGE, judge="Jo"))
    assert [line.by_judge for line in log.end_move()[BOB].lines] == [False, True, True, True]
