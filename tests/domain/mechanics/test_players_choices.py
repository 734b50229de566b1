"""Votes, and other choices that are made by several players or by somebody other than the controller."""

from domain.events.terms import Purpose, Step
from projections.viewer import Viewer


def test_an_extra_vote_counts_and_a_trigger_sees_who_disagreed(table):
    you, them, third = table(you="Sore Loser; hand: Town Meeting", them="", third="")
    you.cast("Town Meeting")
    you.will("time", "time"), them.will("money"), third.will("time")
    table.resolve()
    assert (you.life, them.life, third.life) == (23, 17, 20)


def test_one_player_can_cast_every_vote(table):
    you, them = table(you="hand: Town Meeting; Stuffed Ballot", them="")
    you.cast("Town Meeting")
    you.cast("Stuffed Ballot")
    you.will("time", "money")
    table.resolve()
    assert (you.life, them.life) == (21, 19)


def test_each_player_knows_the_choices_made_before_theirs(table):
    you, them = table(you="Grizzly Bears; Llanowar Elves; hand: Round of Blame", them="Serra Angel")
    you.cast("Round of Blame")
    them.will("Grizzly Bears")
    table.run(lambda: table.prompt.purpose is Purpose.OBJECTS and table.prompt.seat == you.seat)
    assert Viewer.after(you.seat, table.moves).history[-1].text == "them chooses Grizzly Bears"
    assert [option.label for option in table.prompt.options] == ["Llanowar Elves", "Serra Angel"]
    you.will("Serra Angel")
    table.resolve()
    assert (you.battlefield, them.battlefield) == (["Llanowar Elves"], [])


def test_friends_and_foes_are_treated_differently(table):
    you, them = table(you="hand: Sorting Day", them="")
    you.cast("Sorting Day")
    you.will("Friend", "Foe")
    table.resolve()
    assert (you.life, them.life) == (22, 18)


def test_a_secret_choice_shows_nothing_until_it_is_revealed(table):
    def play(pick):
        you, *others = table(you="hand: Hidden Grudge", them="", third="")
        you.cast("Hidden Grudge")
        you.will(others[pick])
        table.resolve()
        viewer = Viewer.after(1, table.moves)
        you.activate("Hidden Grudge")
        table.resolve()
        assert others[pick].life == 17
        return viewer.view, viewer.history

    assert play(0) == play(1)


def test_an_opponent_chooses_the_target_among_their_own(table):
    you, them, third = table(you="hand: Their Pick", them="Serra Angel", third="Grizzly Bears; Llanowar Elves")
    third.will("Llanowar Elves")
    you.cast("Their Pick", third)
    table.resolve()
    assert (you.battlefield, them.battlefield) == (["Llanowar Elves"], ["Serra Angel"])


def test_the_named_player_chooses_a_triggers_target(table):
    _, them = table(you="Slow Pit", them="Serra Angel; Grizzly Bears")
    them.will("Grizzly Bears")
    table.advance_to(Step.DRAW)
    assert them.battlefield == ["Serra Angel"]


def test_an_opponent_who_chooses_the_mode_is_that_player(table):
    you, them, third = table(you="hand: Hard Bargain", them="", third="")
    third.will("loses")
    you.cast("Hard Bargain", third)
    table.resolve()
    assert (them.life, third.life) == (20, 18)


def test_x_limits_the_number_of_modes(table):
    you, _ = table(you="2 Plains; hand: Measured Response", them="")
    you.actions()
    table.answer((0,))
    assert table.prompt.purpose is Purpose.MODES
    assert (table.prompt.least, table.prompt.most) == (0, 2)
