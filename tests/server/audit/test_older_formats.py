"""What is forgiven in a move of release 0.1.0 must not hide a change, there or in a later move."""

import pytest
from msgspec.structs import replace

from domain.engine.engine import Engine
from domain.events.inputs import Answer, Notice
from domain.events.move import Move
from domain.events.objects import EffectBegan
from domain.events.slots import Numbered
from domain.events.stack import AbilityTriggered
from domain.events.table import RulesChanged
from domain.events.upcasting import read_move
from server.audit.rerun import misses
from server.trust.rules_version import RULES_VERSION
from tests.domain.engine.test_mulligans import deal
from tests.domain.events.test_upcasting_facts import LINES
from tests.server.audit.forging import OTHER_RULES, assert_tampered, resealed, with_event_changed
from tests.story import KEY

RELEASED = list(map(read_move, LINES[:15]))
"""Up to where the last lasting effect begins."""


def numbered(nth):
    def change(began):
        return replace(began, effect=replace(began.effect, clause=replace(began.effect.clause, words=Numbered(nth))))

    return change


@pytest.mark.parametrize("ending", [b',"version":1}', b"}", b',"version":1,"a\\"version":2}'])
@pytest.mark.parametrize("rules", [RULES_VERSION, OTHER_RULES])
def test_no_rules_with_a_digest_write_a_move_in_the_first_format(played, ending, rules):
    lines = played.tape().lines
    lines[9] = lines[9].removesuffix(b',"version":2}') + ending
    assert_tampered(resealed(played.tape(), lines, rules=rules), "move 10 has the format of release 0.1.0", at=10)


def test_a_number_stands_for_words_only_in_a_game_that_the_first_release_ran(played):
    moves, number = with_event_changed(played.moves, EffectBegan, numbered(7))
    assert_tampered(resealed(played.tape(), moves), "the rules give", at=number)


def upgraded(moves):
    """Today's server loads these moves, and plays the turn out."""
    moves, engine = list(moves), Engine.resume(KEY, moves)
    input = Notice(RulesChanged(RULES_VERSION))
    while engine.state.turn == 1:
        moves.append(Move(len(moves) + 1, 0, input, engine.apply(input)))
        input = Answer(engine.prompt.seat, engine.state.waiting.number, engine.prompt.default)
    return moves


def missed(moves):
    return list(misses(KEY, moves, lambda number: number > len(RELEASED), first_release=True))


def test_a_released_moves_number_is_not_verified_if_later_moves_show_that_it_meant_other_words():
    assert missed(upgraded(RELEASED)) == []
    forged, number = with_event_changed(RELEASED, EffectBegan, numbered(1), 1)
    found = missed(upgraded(forged))
    assert number in [miss.move for miss in found]
    assert not any(miss.finding for miss in found)


def test_a_move_after_the_upgrade_only_hands_on_the_numbers_that_were_stored():
    forged, number = with_event_changed(
        upgraded(RELEASED), AbilityTriggered, lambda event: replace(event, clause=Numbered(7))
    )
    (miss,) = missed(forged)
    assert (miss.move, "a number for them" in str(miss.finding)) == (number, True)


def test_only_the_first_release_ignored_the_order_of_the_cards_picked_after_a_mulligan(table):
    deal(table)[0].will("Mulligan", "Mulligan")
    table.run(lambda: getattr(table.prompt, "ordered", False))
    table.answer((0, 6))
    *before, last = table.moves
    moves = [*before, replace(last, input=replace(last.input, picks=(6, 0)))]
    assert list(misses(KEY, moves, lambda _: False, first_release=True)) == []
    assert [miss.move for miss in misses(KEY, moves, lambda _: True, first_release=True)] == [len(moves)]
