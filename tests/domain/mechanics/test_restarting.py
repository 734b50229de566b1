"""Restarting the game (CR 727)."""

import pytest

from domain.engine.engine import Engine
from domain.events.inputs import Rewind
from domain.events.terms import Format, Purpose, Step
from projections.replay.builder import ReplayBuilder
from projections.viewer import Viewer
from tests.story import KEY


def restart(table, player, taking):
    player.activate("Clock Breaker", "Exile", at=taking)
    table.resolve()
    player.activate("Clock Breaker", "Restart")
    table.run(lambda: table.prompt.purpose is Purpose.MULLIGAN)


def test_a_new_game_begins_with_the_exiled_cards_under_the_restarters_control(table):
    you, them = table(you="Mountain; Serra Angel; hand: Lightning Bolt", them="Clock Breaker")
    you.cast("Lightning Bolt", at=them)
    table.resolve()
    restart(table, them, you["Serra Angel"])
    assert Engine.resume(KEY, table.moves).prompt == table.prompt
    table.advance_to(Step.PRECOMBAT_MAIN)
    assert (table.state.active, them.life, them.battlefield, you.battlefield) == (them.seat, 20, ["Serra Angel"], [])
    assert [(len(each.hand), len(each.library), each.graveyard) for each in (you, them)] == [(7, 5, []), (7, 4, [])]
    assert them.possible_attackers() == ["Serra Angel"]
    viewer = Viewer.after(you.seat, table.moves)
    assert len(viewer.view.objects) == 8
    assert "The game restarts, and them goes first" in [line.text for line in viewer.history]
    assert "Turn 1 of the new game, 2 in all: them" in [line.text for line in viewer.history]
    assert (viewer.view.status.turn, viewer.view.status.earlier_turns) == (2, 1)
    assert len(ReplayBuilder.after(you.seat, table.moves).replay.captions) == len(viewer.history)


def test_a_commander_goes_home_and_has_never_been_cast(table):
    side = "Clock Breaker; 5 Mountain; command: Neheb, the Eternal"
    you, _ = table(you=side, them="", format=Format.COMMANDER)
    you.cast("Neheb, the Eternal")
    table.resolve()
    restart(table, you, you["Mountain"])
    assert you.command == ["Neheb, the Eternal"]
    assert table.state.casts_from_command(you.seat, "Neheb, the Eternal") == 0


def test_a_restart_can_be_taken_back(table):
    you, _ = table(you="Clock Breaker; Forest", them="")
    checkpoint = table.state.waiting.n
    restart(table, you, you["Forest"])
    table.apply(Rewind(checkpoint, "a judge"))
    assert (you.battlefield, you.hand) == (["Clock Breaker", "Forest"], [])


@pytest.mark.parametrize("card", ["Grudge Keeper", "Late Raider"])
def test_the_turns_of_the_old_game_are_no_part_of_the_new(table, card):
    you, _ = table(you=f"Clock Breaker; {card}; Mountain; hand: Lightning Bolt", them="")
    table.next_turn()
    you.cast("Lightning Bolt", at=you)
    table.resolve()
    restart(table, you, you[card])
    table.advance_to(Step.PRECOMBAT_MAIN)
    if you.can_activate(card):
        you.activate(card)
        table.resolve()
    assert (you.life, you[card].counters) == (20, {})
