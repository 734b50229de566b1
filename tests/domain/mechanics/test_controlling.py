"""Controlling another player (CR 723)."""

import pytest

from domain.engine.admission import Refused
from domain.engine.engine import Engine
from domain.events.inputs import Answer, SetStops
from domain.events.terms import Purpose, Step, Zone
from domain.events.turn import TurnBegan
from domain.events.values import Stops
from projections.replay.builder import ReplayBuilder
from projections.viewer import Viewer
from tests.server.bots.playing import let_bot_play
from tests.story import KEY


def hand_seen(table, viewer, owner):
    view = Viewer.after(viewer.seat, table.moves).view
    cards = (obj for obj in view.objects.values() if obj.zone is Zone.HAND and obj.owner == owner.seat)
    return [view.faces[card.face].name for card in cards]


def told(table, player):
    return [line.text for line in Viewer.after(player.seat, table.moves).history]


def leashed(table, them, **others):
    players = table(you="hand: Mind Leash", them=them, **others)
    players[0].cast("Mind Leash", at=players[1])
    table.resolve()
    return players


def test_the_controller_is_asked_and_spends_the_other_players_cards(table):
    you, them = leashed(table, "Mountain; Grizzly Bears; hand: Lightning Bolt")
    table.next_turn()
    assert (table.prompt.seat, table.prompt.acting_for) == (you.seat, them.seat)
    with pytest.raises(Refused):
        table.apply(Answer(them.seat, table.state.questions[them.seat] + 1))
    them.cast("Lightning Bolt", at=them["Grizzly Bears"])
    assert table.state.objects[table.state.stack[-1]].controller == them.seat
    table.resolve()
    assert them.graveyard == ["Lightning Bolt", "Grizzly Bears"]
    assert Engine.resume(KEY, table.moves).prompt == table.prompt


def test_the_controller_sees_the_hand_for_that_turn_only_and_nobody_else_does(table):
    you, them, third = leashed(table, "hand: Lightning Bolt; Forest; library: Serra Angel; Grizzly Bears", third="")
    assert hand_seen(table, you, them) == []
    table.next_turn()
    assert hand_seen(table, you, them) == ["Forest", "Lightning Bolt", "Serra Angel"]
    assert hand_seen(table, third, them) == []
    table.advance_to(Step.PRECOMBAT_MAIN, turn=5)
    assert hand_seen(table, you, them) == []
    assert table.prompt.seat == them.seat
    draws = [line for line in told(table, you) if line.startswith("them draws")]
    assert draws == ["them draws Serra Angel", "them draws a card"]
    assert {"you controls them", "them is no longer controlled"} <= set(told(table, third))
    assert [caption.line.text for caption in ReplayBuilder.after(0, table.moves).replay.captions] == told(table, you)
    assert not table.state.effects


def test_a_player_cannot_escape_by_setting_their_stops(table):
    you, them = leashed(table, "hand: Forest")
    table.apply(SetStops(them.seat, Stops((), (), pass_when_idle=True, pass_turn=2)))
    table.next_turn()
    assert (table.prompt.seat, table.state.priority) == (you.seat, them.seat)


def test_control_ends_when_the_controller_leaves_the_game(table):
    you, them, _ = leashed(table, "", third="")
    table.next_turn()
    you.concede()
    assert (table.prompt.seat, table.prompt.acting_for) == (them.seat, None)


def test_the_extra_turn_comes_after_the_controlled_one_and_is_free(table):
    you, them = table(you="hand: Borrowed Day", them="")
    you.cast("Borrowed Day")
    askers = []
    for _ in range(3):
        table.next_turn()
        askers.append(table.prompt.seat)
    assert [turn.player for turn in table.events(TurnBegan)] == [0, 1, 1, 0]
    assert askers == [you.seat, them.seat, you.seat]


def test_control_for_a_combat_covers_that_phase_alone(table):
    you, them = table(you="hand: Borrowed Battle", them="Grizzly Bears")
    you.cast("Borrowed Battle")
    table.next_turn()
    assert table.prompt.seat == them.seat
    assert them.possible_attackers() == ["Grizzly Bears"]
    assert table.prompt.seat == you.seat
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert table.prompt.seat == them.seat


def test_the_controller_of_a_search_picks_the_card_and_may_cast_it(table):
    you, them = table(you="hand: Free Tutor; Lightning Bolt; library: Grizzly Bears", them="Library Spy; 2 Swamp")
    you.cast("Free Tutor")
    table.run(lambda: table.prompt.purpose is Purpose.OBJECTS)
    assert table.prompt.seat == them.seat
    assert hand_seen(table, them, you) == ["Lightning Bolt"]
    table.answer((0,))
    assert (you.hand, you.exile, hand_seen(table, them, you)) == (["Lightning Bolt"], ["Grizzly Bears"], [])
    table.next_turn()
    them.cast("Grizzly Bears")
    table.resolve()
    assert "Grizzly Bears" in them.battlefield


def test_a_bot_turns_a_controlled_players_removal_on_them(table):
    you, them = leashed(table, "Mountain; Grizzly Bears; hand: Lightning Bolt; Forest")
    let_bot_play(table, you, until=lambda: table.state.turn == 3)
    assert (them.battlefield, you.life) == (["Mountain"], 20)
