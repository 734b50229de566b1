"""What reaches a game from outside its rules: notices, takebacks, forfeits and decisions."""

import pytest

from domain.engine import engine
from domain.engine.engine import Engine, Refused
from domain.engine.takebacks import Seen, seen_since, takeback_point
from domain.events.game import Decision, Forfeiture, GameEnded, StartingPlayerChosen
from domain.events.inputs import Answer, Decide, Forfeit, Notice, Recover, Rewind, SeatSetup, Start
from domain.events.table import Back, Disconnected, Paused
from domain.events.terms import Purpose, Step
from domain.rules.turn import priority
from tests.domain.engine.reading import assert_resumes, history
from tests.story import KEY, pinned


def last_lines(table, count=1):
    return history(table)[-count:]


def test_a_notice_in_the_middle_of_a_cast_leaves_the_question_open_and_outlives_a_cancel(table):
    you, _ = table(you="Mountain; hand: Lightning Bolt", them="")
    table.answer((0,))
    asked, notice = table.state.waiting, Notice(Disconnected(1))
    table.apply(notice)
    assert (table.state.waiting, len(table.moves[-1].events), notice.event.n) == (asked, 1, 0)
    assert_resumes(table)
    table.answer(cancel=True)
    assert (you.hand, len(table.events(Disconnected))) == (["Lightning Bolt"], 1)


def test_a_takeback_restores_everything_and_asks_the_same_question_under_a_new_number(table):
    you, them = table(you="Mountain; hand: Lightning Bolt", them="Grizzly Bears")
    prompt, asked = table.prompt, table.state.waiting
    you.cast("Lightning Bolt", at="Grizzly Bears")
    table.resolve()
    assert takeback_point(table.state, you.seat) == asked.n
    table.apply(Rewind(asked.n, you.seat))
    assert (you.hand, you["Mountain"].tapped, them.battlefield) == (["Lightning Bolt"], False, ["Grizzly Bears"])
    assert table.prompt == prompt
    assert last_lines(table) == ["you takes the game back to you's first main phase in turn 1, with everyone's consent"]
    with pytest.raises(Refused, match="no longer open"):
        table.apply(Answer(you.seat, asked.number))
    assert_resumes(table)


def test_a_judge_rewinds_in_the_middle_of_a_resolution(table):
    you, _ = table(you="Island; hand: Preordain; library: Forest; Swamp", them="")
    start = table.state.waiting.n
    you.cast("Preordain")
    assert seen_since(table.state, start, you.seat) == Seen(cards=False, chance=False)
    assert seen_since(table.state, start) == Seen(cards=True, chance=False)
    table.run(lambda: table.prompt.purpose is Purpose.OBJECTS)
    assert seen_since(table.state, start, you.seat).cards
    table.apply(Rewind(start, "Jo"))
    assert you.hand == ["Preordain"]
    assert last_lines(table) == ["Judge Jo rewinds the game to you's first main phase in turn 1"]
    you.cast("Preordain")
    assert table.events(type(table.state.waiting))[-1].cause == 0
    assert_resumes(table)


def test_only_a_checkpoint_that_stands_can_be_returned_to(table):
    you, _ = table(you="Mountain; hand: Lightning Bolt", them="")
    start = table.state.waiting.n
    you.cast("Lightning Bolt", at=you)
    later = table.state.waiting.n
    table.apply(Rewind(start, you.seat))
    for to in (later, start - 1, 0, -1, 10**9):
        with pytest.raises(Refused, match="only to a question of priority"):
            table.apply(Rewind(to, you.seat))


def test_where_a_takeback_goes(table):
    you, them = table(you="Grizzly Bears; hand: Forest", them="")
    assert takeback_point(table.state, you.seat) is None
    table.advance_to(Step.BEGIN_COMBAT)
    table.answer()
    before_attacking = table.state.waiting.n
    table.answer()
    assert takeback_point(table.state, you.seat) is None, "the open question is no decision yet"
    you.attack("Grizzly Bears")
    assert takeback_point(table.state, you.seat) == before_attacking
    assert takeback_point(table.state, them.seat) is None
    assert takeback_point(table.state, them.seat, Back.PASS) == before_attacking
    table.apply(Rewind(takeback_point(table.state, you.seat, Back.TURN), you.seat))
    assert table.state.step is Step.UPKEEP
    assert takeback_point(table.state, you.seat, Back.TURN) is None


@pytest.mark.parametrize("gone", [0, 2])
def test_a_forfeit_stands_when_the_game_goes_back(table, gone):
    table(you="Forest", them="", third="Plains")
    start = table.state.waiting.n
    table.apply(Forfeit(gone, Forfeiture.CLOCK))
    table.apply(Rewind(start, 1))
    assert table.state.players[gone].lost
    assert (len(table.state.battlefield), table.prompt.seat) == (1, int(gone == 0))
    assert any("runs out of time" in line for line in last_lines(table, 3))
    assert_resumes(table)


@pytest.mark.parametrize(
    ("input", "winners", "line"),
    [
        (Decide((), Decision.AGREED_DRAW), (), "The players agree to a draw"),
        (Decide((), Decision.NO_RESULT), (), "The game ends with no result"),
        (Decide((1,), Decision.AWARD, "Jo"), (1,), "Judge Jo awards the game to them"),
        (Forfeit(0, Forfeiture.CLOCK), (1,), "them wins the game"),
    ],
)
@pytest.mark.parametrize("broken", [False, True])
def test_a_game_can_be_ended_even_when_its_cards_no_longer_load(table, monkeypatch, broken, input, winners, line):
    table(you="Mountain; hand: Lightning Bolt", them="")
    table.answer((0,))
    if broken:
        monkeypatch.setattr(engine.reader, "abilities", lambda lines: 1 / 0)
    table.engine = Engine.resume(KEY, table.moves)
    assert table.engine.diverged == broken
    table.apply(Notice(Paused(5)))
    table.apply(input)
    assert (table.engine.state.winners, last_lines(table)) == (winners, [line])
    assert isinstance(table.moves[-1].events[-1], GameEnded)


def test_a_checkpoint_that_the_engine_fails_on_can_be_rewound_from(table, monkeypatch):
    you, _ = table(you="Mountain; hand: Lightning Bolt", them="")
    start, sound = table.state.waiting.n, priority.legal_actions
    you.cast("Lightning Bolt", at=you)
    monkeypatch.setattr(priority, "legal_actions", lambda game, seat: 1 / 0 if game.state.stack else sound(game, seat))
    with pytest.raises(ZeroDivisionError):
        Engine.resume(KEY, table.moves).apply(Recover())
    resumed = Engine.resume(KEY, table.moves)
    resumed.apply(Rewind(start, you.seat))
    assert (resumed.diverged, resumed.state.stack, resumed.prompt.purpose) == (False, [], Purpose.PRIORITY)


@pytest.mark.parametrize(
    "input", [Decide((0,), Decision.AGREED_DRAW), Decide((0, 0), Decision.AWARD), Decide((2,), Decision.AWARD)]
)
def test_a_decision_must_make_sense(table, input):
    table(you="", them="")
    with pytest.raises(Refused, match="winners"):
        table.apply(input)


@pytest.mark.parametrize("chooser", [0, 1])
def test_the_seat_named_chooses_who_plays_first(chooser):
    game = Engine(KEY, [pinned("Plains")])
    game.apply(Start((SeatSetup("a", ("Plains",) * 9), SeatSetup("b", ("Plains",) * 9)), chooser=chooser))
    assert (game.prompt.seat, game.prompt.purpose) == (chooser, Purpose.STARTING_PLAYER)
    game.apply(Answer(chooser, 1, (1,)))
    (chosen,) = game.state.history.this_game(StartingPlayerChosen)
    assert (chosen.by, chosen.player) == (chooser, 1 - chooser)


def test_a_takeback_warns_of_a_card_that_was_shown_on_top_of_a_library(table):
    you, _ = table(you="3 Forest; hand: Courser of Kruphix; library: Serra Angel", them="")
    you.cast("Courser of Kruphix")
    table.resolve()
    assert seen_since(table.state, takeback_point(table.state, 0), 0).cards
