"""Views are tested on the projection of docs/storage.md, which counts, and so shows an event that is seen twice."""

import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from eventsourcing.persistence import StoredEvent

from domain.events.inputs import SeatSetup
from server.model.game import game_event
from server.model.table import Table
from server.model.table_facts import SeatTaken
from server.store.store import PAGE, Store
from server.store.views import SCANNED_PER_EVENT
from server.work.slices import at_once
from tests.stored import having


@pytest.fixture
def example(monkeypatch):
    page = (Path(__file__).parents[3] / "docs/storage.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names := {})
    monkeypatch.setitem(Store.projections, names["Regulars"], names["RegularsProjection"])
    return SimpleNamespace(**names)


def sit(store, table, *players):
    seated = Table(table, seats=[None])
    store.save(having(seated, *(SeatTaken(0, SeatSetup(player), "hash", (), player=player) for player in players)))


def counts(store, example):
    view = at_once(store.reading_view(example.Regulars))
    return [(regular.name, regular.seats) for regular in view.page("most", None, 9).entries]


def test_a_view_goes_on_from_its_position_after_reopening(store, url, example):
    sit(store, "t", "ann", "bo", "bo")
    assert counts(store, example) == [("bo", 2), ("ann", 1)]
    sit(store, "u", "ann", "ann")
    with Store(url) as reopened:
        assert counts(reopened, example) == counts(store, example) == [("ann", 3), ("bo", 2)]
        assert example.Regulars(store.database).has_tracking_id(store.name, store.recorder.max_notification_id())


def test_a_view_of_another_format_is_built_again(store, example):
    sit(store, "t", "ann")
    counts(store, example)
    store.database.change(("UPDATE regulars SET entry = ? WHERE id = 'ann'", ['{"name":"old","seats":9}']))
    assert counts(store, example) == [("old", 9)]
    example.Regulars.format += 1
    assert counts(store, example) == [("ann", 1)]


def test_a_server_catches_up_in_small_steps_past_any_number_of_moves(store, example):
    store.begin_serving()
    sit(store, "t", *["ann"] * 5 * PAGE)
    store.save(*(game_event("a", number, b"move") for number in range(1, 3 * PAGE * SCANNED_PER_EVENT)))
    sit(store, "u", "bo")
    assert len(list(store.reading_view(example.Regulars))) > 5
    assert counts(store, example) == [("ann", 5 * PAGE), ("bo", 1)]


def test_a_step_that_runs_out_of_time_leaves_the_rest_for_the_next(store, example, monkeypatch):
    monkeypatch.setattr("server.store.views.SECONDS_PER_EVENT", -1)
    sit(store, "t", "ann", "bo", "bo")
    assert len(list(store.reading_view(example.Regulars))) == 3
    assert counts(store, example) == [("bo", 2), ("ann", 1)]


def test_a_server_that_another_overtakes_counts_nothing_twice(store, url, example, monkeypatch):
    def overtaken(projection, event, tracking):
        monkeypatch.setattr(example.RegularsProjection, "process_event", process)
        with Store(url) as other:
            counts(other, example)
        sit(store, "u", "ann")
        process(projection, event, tracking)

    sit(store, "t", "ann", "ann")
    process = example.RegularsProjection.process_event
    monkeypatch.setattr(example.RegularsProjection, "process_event", overtaken)
    assert counts(store, example) == [("ann", 2)]
    assert counts(store, example) == [("ann", 3)]


def test_a_damaged_record_is_reported_and_stops_no_other(store, example, caplog):
    store.recorder.insert_events([StoredEvent("table/bad", 0, SeatTaken.topic(), b"{")])
    sit(store, "t", "ann")
    assert counts(store, example) == [("ann", 1)]
    assert "leaves out an event of table/bad" in caplog.text
