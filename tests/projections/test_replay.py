from projections.replay.builder import ReplayBuilder
from projections.view import Onlooker


def test_every_viewer_has_the_same_count_of_public_events_at_the_same_line(table):
    you, them = table(you="Island; Mountain; hand: Preordain; Lightning Bolt; library: Forest; Swamp", them="")
    you.cast("Preordain")
    table.resolve()
    you.cast("Lightning Bolt", at=them)
    table.resolve()
    replays = [ReplayBuilder.after(viewpoint, table.moves).replay for viewpoint in (0, 1, *Onlooker)]
    lines = [[each.line.text for each in replay.captions].index("Lightning Bolt resolves") + 1 for replay in replays]
    counts = {
        replay.stops[replay.position_of_line(line) - 1].public for replay, line in zip(replays, lines, strict=True)
    }
    assert (len(set(lines)), len(counts)) == (2, 1)


def test_a_delayed_trigger_in_force_is_quoted_by_itself_and_a_continuous_effect_whole(table):
    you, _ = table(you="Hill Giant; hand: Careless Frenzy", them="")
    you.cast("Careless Frenzy", at=you["Hill Giant"])
    table.resolve()
    delayed = "Sacrifice it at the beginning of the next end step."
    effects = ReplayBuilder.after(0, table.moves).replay.last.effects
    assert [words[-1] for words in effects] == [
        f": Target creature gets +2/+0 until end of turn. {delayed}",
        f": {delayed}",
    ]


def test_the_timeline_knows_how_many_turns_came_before_a_restart(table):
    you, _ = table(you="Clock Breaker; library: 9 Forest", them="library: 9 Forest")
    turn = table.state.turn
    you.activate("Clock Breaker", "Restart")
    table.resolve()
    stops = ReplayBuilder.after(0, table.moves).replay.stops
    assert (stops[0].earlier_turns, stops[-1].earlier_turns) == (0, turn)
