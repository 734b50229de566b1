"""What is told and shown of a game between teams."""

from domain.events.inputs import Notice
from domain.events.table import ClocksSet
from domain.events.terms import Zone
from projections.clocks import Clocks
from projections.transcript import status_text
from projections.view import Onlooker
from projections.viewer import Viewer
from tests.domain.comprehensive.books import do
from tests.domain.comprehensive.giants import BOOK, giants
from tests.domain.engine.reading import history


def test_turns_and_results_name_the_whole_team(table):
    you, mate, foe, _ = giants(table, you=BOOK)
    do(you, "Target player takes an extra turn", mate)
    do(you, "Target player skips their next turn", foe)
    table.next_turn()
    table.next_turn()
    with table.ending():
        do(you, "Target player loses 30 life", foe)
    assert {
        "you and mate sit down to play against foe and other",
        "you and mate go first",
        "you and mate will take an extra turn",
        "Turn 2 (extra): you and mate",
        "foe and other skip a turn",
        "foe and other lose the game, with no life left",
        "you and mate win the game",
    } <= set(history(table))
    assert status_text(Viewer.after(0, table.moves).view).startswith("Turn 3 (you")


def test_a_teammate_is_told_to_lose_along_with_a_player_who_concedes(table):
    giants(table)[2].concede()
    assert history(table)[-3:-1] == ["foe concedes", "other loses the game along with their teammate"]


def test_a_player_sees_the_hands_of_their_team_and_no_others(table):
    giants(table, *["hand: Grizzly Bears"] * 4)
    table.next_turn()

    def hands_seen(viewpoint):
        objects = Viewer.after(viewpoint, table.moves).view.objects.values()
        return sorted(each.owner for each in objects if each.zone is Zone.HAND and each.face is not None)

    assert [*map(hands_seen, (0, 1, 2, 3, Onlooker.SPECTATOR))] == [[0, 1], [0, 1], [2, 2, 3, 3], [2, 2, 3, 3], []]


def test_a_teams_turn_adds_time_for_both_its_players(table):
    giants(table)
    table.apply(Notice(ClocksSet((1000,) * 4, increment=500, grace=0)))
    table.next_turn()
    assert Clocks.after(table.moves).left(0) == (1000, 1000, 1500, 1500)
