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
