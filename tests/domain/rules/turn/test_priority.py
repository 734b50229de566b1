"""Priority, the stack and timing (CR 117, 405), and when a player's stops have them asked."""

import pytest

from domain.engine.prompts import ActionKind
from domain.events.game import Asked
from domain.events.inputs import SetStops
from domain.events.terms import Purpose, Step
from domain.events.values import Stops

BOLT = "Mountain; hand: Lightning Bolt"
NO_STOPS = Stops(own_turn=(), other_turns=())


def steps_asked(table, player, turn):
    """Where the player is given priority from now until that turn."""
    asked = []
    while table.state.turn < turn:
        if table.prompt.seat == player.seat and table.prompt.purpose is Purpose.PRIORITY:
            asked.append(table.state.step)
        table.decide()
    return asked


def test_the_last_spell_cast_resolves_first(table):
    you, them = table(you=BOLT, them="Grizzly Bears; Forest; hand: Giant Growth")
    you.cast("Lightning Bolt", at="Grizzly Bears")
    them.cast("Giant Growth")
    table.resolve()
    assert (them.size("Grizzly Bears"), them["Grizzly Bears"].damage) == ("5/5", 3)


def test_the_caster_keeps_priority_and_the_active_player_gets_it_after_a_resolution(table):
    you, them = table(you="", them=BOLT)
    them.cast("Lightning Bolt", at=you)
    assert table.prompt.seat == them.seat
    table.answer()
    assert (table.prompt.seat, you.life) == (you.seat, 20)
    table.answer()
    assert (table.prompt.seat, you.life, table.state.step) == (you.seat, 17, Step.PRECOMBAT_MAIN)


def test_every_player_must_pass_in_succession(table):
    you, _, third = table(you=BOLT, them="", third="Forest")
    you.cast("Lightning Bolt", at=third)
    third.activate("Forest")
    order = []
    while table.stack:
        order.append(table.prompt.seat)
        table.answer()
    assert order == [2, 0, 1]


def test_sorceries_creatures_and_lands_need_your_main_phase_and_an_empty_stack(table):
    side = "3 Mountain; hand: Firebolt; Ornithopter; Forest; 2 Lightning Bolt"
    you, them = table(you=side, them=side)

    def playable(player):
        return {table.state.name(action.object) for action in player.actions() if action.kind is not ActionKind.MANA}

    assert playable(you) == {"Firebolt", "Ornithopter", "Forest", "Lightning Bolt"}
    you.cast("Lightning Bolt", at=them)
    assert playable(you) == {"Lightning Bolt"}
    table.resolve()
    assert playable(them) == {"Lightning Bolt"}
    assert playable(you) == {"Lightning Bolt"}


def test_flash_lets_a_creature_be_cast_in_response(table):
    you, them = table(you=BOLT, them="3 Island; hand: Nimble Obstructionist")
    you.cast("Lightning Bolt", at=them)
    them.cast("Nimble Obstructionist")
    assert table.stack == ["Nimble Obstructionist", "Lightning Bolt"]


def test_nobody_gets_priority_in_the_untap_or_cleanup_step(table):
    you, _ = table(you="", them="")
    assert {Step.UNTAP, Step.CLEANUP}.isdisjoint(steps_asked(table, you, turn=3))


def test_a_trigger_in_cleanup_gives_priority_and_another_cleanup(table):
    you, them = table(you="hand: 8 Plains", them="Megrim; Grizzly Bears; Forest; hand: Giant Growth")
    table.advance_to(Step.CLEANUP)
    them.cast("Giant Growth")
    table.resolve()
    assert (you.life, them.size("Grizzly Bears")) == (18, "5/5")
    table.advance_to(Step.UPKEEP)
    assert them.size("Grizzly Bears") == "2/2"


def test_the_extra_turn_made_last_is_taken_first(table):
    you, them, third = table(you="10 Island; hand: 2 Time Warp", them="", third="")
    for player in (you, third):
        you.cast("Time Warp", at=player)
        table.resolve()
    order = []
    for _ in range(3):
        table.next_turn()
        order.append(table.state.active)
    assert order == [third.seat, you.seat, them.seat]


def test_a_player_is_asked_only_at_their_stops(table):
    _, them = table(you="", them=BOLT)
    table.apply(SetStops(them.seat, Stops(own_turn=(Step.DRAW,), other_turns=(Step.END,))))
    assert steps_asked(table, them, turn=3) == [Step.END, Step.DRAW]


@pytest.mark.parametrize(
    ("hand", "pass_when_idle", "asked"),
    [
        ("hand: Forest", False, True),
        ("hand: Forest", True, False),
        ("hand: Lightning Bolt", True, True),
        ("", False, False),
    ],
)
def test_an_opposing_spell_is_a_stop_unless_all_can_see_no_answer_or_the_player_opted_out(
    table, hand, pass_when_idle, asked
):
    you, them = table(you=BOLT, them=f"Mountain; {hand}")
    table.apply(SetStops(them.seat, Stops(own_turn=(), other_turns=(), pass_when_idle=pass_when_idle)))
    you.cast("Lightning Bolt", at=them)
    table.resolve()
    assert (
        them.seat in [event.player for event in table.events(Asked) if event.n > table.moves[-3].events[0].n]
    ) is asked


@pytest.mark.parametrize("hold", [False, True])
def test_your_own_spell_is_a_stop_only_if_you_hold_priority(table, hold):
    you, them = table(you=f"Mountain; {BOLT}; Lightning Bolt", them="")
    table.apply(SetStops(you.seat, Stops(hold_priority=hold)))
    you.cast("Lightning Bolt", at=them)
    assert table.prompt.seat == (you.seat if hold else them.seat)


def test_a_player_with_no_stops_is_still_asked_to_block(table):
    you, them = table(you="Hill Giant", them="Grizzly Bears")
    table.apply(SetStops(them.seat, NO_STOPS))
    you.attack("Hill Giant")
    assert them.possible_blockers() == ["Grizzly Bears"]
