from domain.engine.takebacks import is_checkpoint
from domain.events.inputs import Rewind
from projections.event_rows import event_rows


def test_each_event_has_a_row_that_names_its_cards_and_players(table):
    you, them = table(you="2 Mountain; hand: Firebolt; Lightning Bolt", them="Hill Giant")
    you.cast("Lightning Bolt", at=them["Hill Giant"])
    table.resolve()
    you.cast("Firebolt", at=them)
    table.resolve()
    rows = event_rows("game", table.moves)
    assert [row.event for row in rows] == [event.n for event in table.state.log]
    assert [(row.name, row.card, row.target, row.amount) for row in rows if row.kind == "damage_dealt"] == [
        ("you", "Lightning Bolt", "Hill Giant", 3),
        ("you", "Firebolt", "them", 2),
    ]
    (death,) = (row for row in rows if (row.origin, row.zone) == ("battlefield", "graveyard"))
    assert (death.card, death.seat, death.turn, death.rule, death.text) == (
        "Hill Giant",
        1,
        1,
        "704.5g",
        "Hill Giant dies",
    )


def test_what_was_taken_back_is_marked(table):
    you, _ = table(you="hand: Forest", them="Plains")
    before = table.state.log[-1]
    assert is_checkpoint(before)
    you.play("Forest")
    table.apply(Rewind(before.n, 0))
    you.play("Forest")
    assert [row.undone for row in event_rows("game", table.moves) if row.verb == "play"] == [True, False]
