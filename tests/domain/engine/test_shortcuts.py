"""Fewer clicks, and never a skipped response."""

import pytest
from msgspec.structs import replace

from domain.engine.engine import Refused
from domain.engine.preview import Preview, preview
from domain.events.by_hand import Tokens
from domain.events.game import Asked, TokensWithheld
from domain.events.inputs import Answer, ByHand, Repeat, Rewind, SetStops
from domain.events.shortcuts import Interruption, LoopEnded
from domain.events.terms import Purpose, Step
from domain.events.values import Stops
from domain.rules.zones import entering
from tests.domain.engine.reading import assert_resumes, history


def stops(player, **changes):
    player.table.apply(SetStops(player.seat, Stops(**changes)))


def pass_the_turn(player, until=None):
    table = player.table
    passing = replace(player.state.stops, pass_turn=table.state.turn, pass_until=until)
    table.apply(Answer(player.seat, table.state.waiting.number, stops=passing))


def asked_at(table, seat, until):
    steps = []
    while not until():
        steps += [table.state.step] * (table.prompt.seat == seat and table.prompt.purpose is Purpose.PRIORITY)
        table.decide()
    return steps


@pytest.mark.parametrize(("until", "expected"), [(None, []), (Step.END, [Step.END])])
def test_passing_the_turn_skips_that_turns_stops_only(table, until, expected):
    you, _ = table(you="hand: Shock", them="")
    pass_the_turn(you, until)
    assert asked_at(table, you.seat, lambda: table.state.turn == 2) == expected
    assert asked_at(table, you.seat, lambda: table.state.step is Step.DRAW) == [Step.UPKEEP]


def test_an_opposing_spell_is_asked_about_all_the_same_and_ends_the_passing(table):
    you, them = table(you="hand: Shock", them="Mountain; hand: Shock")
    pass_the_turn(you)
    them.cast("Shock", at=you)
    table.answer()
    assert (table.prompt.seat, table.stack, you.state.stops.pass_turn) == (you.seat, ["Shock"], 0)
    assert_resumes(table)


def test_a_player_who_passes_the_turn_is_still_asked_when_attacked(table):
    you, them = table(you="Grizzly Bears", them="hand: Shock")
    stops(them, pass_turn=1)
    you.attack("Grizzly Bears")
    table.answer()
    assert (table.prompt.seat, table.state.step) == (them.seat, Step.DECLARE_ATTACKERS)


def test_a_late_request_to_pass_the_turn_changes_nothing(table):
    you, _ = table(you="", them="")
    with pytest.raises(Refused):
        table.apply(Answer(you.seat, table.state.waiting.number - 1, stops=Stops(pass_turn=1)))
    assert you.state.stops.pass_turn == 0


def test_a_yield_is_for_that_ability_alone(table):
    you, them = table(you="Soul Warden; 2 Forest; hand: Grizzly Bears", them="hand: Shock")
    stops(them, yields=("Soul Warden: Whenever",))
    you.cast("Grizzly Bears")
    assert len(asked_at(table, them.seat, lambda: you.life == 21)) == 1


def test_a_player_with_no_hand_may_still_sacrifice_in_response(table):
    you, them = table(you="Mountain; hand: Shock", them="Leech Altar; Grizzly Bears")
    stops(them)
    you.cast("Shock", at="Grizzly Bears")
    table.answer()
    assert (table.prompt.seat, table.stack) == (them.seat, ["Shock"])


@pytest.mark.parametrize("acts", [False, True])
def test_a_player_is_asked_about_their_own_spell_once_another_has_acted_without_the_stack(table, acts):
    you, them = table(you="Mountain; hand: 2 Shock", them="Leech Altar; Grizzly Bears")
    stops(you)
    you.cast("Shock", at=them)
    if acts:
        them.activate("Leech Altar")
    table.answer()
    assert table.stack == ["Shock"] * acts


def repeat(player, actions, times):
    table = player.table
    table.apply(
        Repeat(player.seat, table.state.waiting.number, times, table.engine.recent_answers.loop(player.seat, actions))
    )


def twin_loop(table, them):
    you, them = table(you="Twin Maker; Rouser; Grizzly Bears", them=them, step=None)
    table.advance_to(Step.PRECOMBAT_MAIN)
    you.activate("Twin Maker", at="Rouser")
    you.will("Twin Maker")
    table.resolve()
    return you, them


def test_a_loop_is_repeated_with_its_targets_in_one_move_if_the_others_yield(table):
    you, them = twin_loop(table, "")
    stops(them, yields=("Twin Maker: ", "Rouser: "))
    (action,) = table.engine.recent_answers.actions(you.seat)
    assert action.startswith("Twin Maker: {T}: Create")
    repeat(you, 1, 30)
    assert (you.battlefield.count("Rouser"), table.stack, you["Twin Maker"].tapped) == (32, [], False)
    assert (table.prompt.seat, history(table, 1)[-1]) == (you.seat, "you's loop ends after 30 rounds")
    assert sum(isinstance(event, Asked) for event in table.moves[-1].events) == 1


def test_an_opponent_is_asked_in_every_round_and_a_response_stops_the_loop(table):
    you, them = twin_loop(table, "Mountain; hand: Shock")
    repeat(you, 1, 30)
    for _ in range(4):
        assert table.prompt.seat == them.seat
        assert_resumes(table)
        table.answer()
    them.cast("Shock", at="Twin Maker")
    table.answer()
    (ended,) = table.events(LoopEnded)
    assert (ended.rounds, ended.interruption, table.prompt.seat) == (2, Interruption.RESPONSE, you.seat)
    assert table.stack == ["Shock", "Twin Maker"]


def test_a_loop_stops_when_its_action_is_no_longer_possible(table):
    you, them = table(you="3 Mountain; hand: 5 Shock", them="")
    stops(them)
    you.cast("Shock", at=them)
    table.resolve()
    repeat(you, 1, 4)
    assert (them.life, table.state.step) == (14, Step.PRECOMBAT_MAIN)
    assert history(table)[-1] == "you's loop ends after 2 rounds, because something is different"


def test_a_takeback_into_the_middle_of_a_loop_does_not_set_it_going_again(table):
    you, them = twin_loop(table, "")
    repeat(you, 1, 30)
    table.apply(Rewind(table.state.waiting.n, them.seat))
    table.answer()
    assert (table.prompt.seat, table.events(LoopEnded)[0].rounds) == (you.seat, 0)


def test_only_actions_that_stand_in_this_step_make_a_loop(table):
    you, _ = table(you="Spinning Top; Mountain; hand: Shock", them="")
    you.activate("Spinning Top")
    table.resolve()
    table.answer((0,))
    table.answer(cancel=True)
    assert table.engine.recent_answers.actions(you.seat) == ["Spinning Top: {0}: You gain 1 life."]
    assert table.engine.recent_answers.loop(you.seat, 2) is None
    with pytest.raises(Refused, match="1 to 1,000 times"):
        repeat(you, 1, 1001)
    table.advance_to(Step.END)
    assert table.engine.recent_answers.actions(you.seat) == []


def test_tokens_beyond_the_limit_are_left_out_and_everybody_is_told(table, monkeypatch):
    monkeypatch.setattr(entering, "MOST_PERMANENTS", 10)
    you, _ = table(you="Plains", them="")
    table.apply(ByHand(you.seat, Tokens(12, "Treasure"), (you.seat,)))
    assert (len(you.battlefield), table.events(TokensWithheld)[0].amount) == (10, 3)
    assert any("goes without 3 tokens" in line for line in history(table, 1))


@pytest.mark.parametrize(
    ("other", "tapped"), [("Counterspell", ["Forest", "Forest"]), ("Giant Growth", ["Forest", "Island"])]
)
def test_the_preview_is_what_gets_tapped_and_leaves_the_hands_colors_open(table, other, tapped):
    you, _ = table(you=f"2 Forest; 2 Island; hand: Grizzly Bears; {other}", them="")
    stops(you, spare_colors=True, hold_priority=True)
    before = len(table.state.log)
    foreseen = preview(table.engine.game, you.seat, 0)
    assert (foreseen.cost, foreseen.asks, len(table.state.log)) == ("{1}{G}", False, before)
    you.cast("Grizzly Bears")
    assert sorted(foreseen.taps) == [id for id in table.state.battlefield if table.state.objects[id].tapped]
    assert sorted(map(table.state.name, foreseen.taps)) == tapped


def test_the_preview_warns_of_a_sacrifice_and_is_empty_for_a_land(table):
    you, _ = table(you="Leech Altar; Grizzly Bears; hand: Plains; Bonesplitter", them="")
    assert preview(table.engine.game, you.seat, 0) == Preview()
    assert preview(table.engine.game, you.seat, 1) == Preview("{1}", (you["Leech Altar"].id,), asks=True)
