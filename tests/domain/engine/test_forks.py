"""Going on from a checkpoint of another game."""

from hashlib import sha256

import pytest
from msgspec import json

from domain.engine.engine import Engine, Refused
from domain.engine.forks import digest, fork_of
from domain.engine.takebacks import takeback_point
from domain.events.game import Omitted
from domain.events.inputs import Notice, Rewind, SeatSetup, Start
from domain.events.move import Move
from domain.events.table import Disconnected
from domain.events.terms import Step
from domain.events.values import EVERY_STOP
from tests.domain.engine.reading import history

SEATS = (SeatSetup("Cy", stops=EVERY_STOP), SeatSetup("Di", stops=EVERY_STOP))
LIBRARY = "library: Forest; Swamp; Island; Mountain; Shock; Serra Angel; Hill Giant; Giant Growth"


def go_on(table, key=b"a new key", event=10**9):
    fork, past = fork_of("parent", table.moves, event)
    table.engine, table.moves = Engine(key, past=past), []
    table.state = table.engine.state
    table.apply(Start(SEATS, fork=fork))


def test_a_fork_has_the_position_and_this_turns_past_under_new_names(table):
    you, them = table(you="Neheb, the Eternal; Mountain; hand: Shock", them="")
    table.apply(Notice(Disconnected(1)))
    you.cast("Shock", at=them)
    table.resolve()
    at = table.state.waiting.n
    them.concede()
    go_on(table)
    assert (table.state.winners, table.events(Disconnected), len(table.events(Omitted))) == (None, [], 1)
    assert history(table)[-3].startswith("Cy (in place of you) and Di (in place of them) play on from here")
    assert takeback_point(table.state, you.seat) is None
    with pytest.raises(Refused):
        table.apply(Rewind(at, you.seat))
    table.advance_to(Step.POSTCOMBAT_MAIN)
    assert you.mana == "{R}{R}"
    assert Engine.resume(b"a new key", table.moves).state == table.state
    again = Engine.opening(b"a new key", table.moves[0])
    assert [Move(m.number, 0, m.input, again.apply(m.input)) for m in table.moves] == table.moves


def test_only_what_nobody_knows_of_a_library_is_shuffled(table):
    you, _ = table(you=f"Island; hand: Opt; {LIBRARY}", them="")
    you.cast("Opt")
    you.will("Forest")
    table.resolve()
    parent, before, orders = table.moves, you.library, set()
    for key in (b"1", b"2", b"3"):
        table.moves = parent
        go_on(table, key)
        assert (you.library[0], sorted(you.library)) == ("Forest", sorted(before))
        orders.add(tuple(you.library))
    assert len(orders | {tuple(before)}) == 4


def test_a_card_that_was_left_on_top_stays_there(table):
    you, _ = table(you=f"Island; hand: Preordain; {LIBRARY}", them="")
    you.cast("Preordain")
    table.resolve()
    top = you.library[-1]
    go_on(table)
    assert you.library[-1] == top


def test_a_fork_needs_a_past_that_fits_it(table):
    table(you="", them="")
    assert fork_of("parent", table.moves, 3) is None
    fork, past = fork_of("parent", table.moves, 10**9)
    for start, given in (
        (Start(SEATS, fork=fork), past[1:]),
        (Start(SEATS, fork=fork), ()),
        (Start(SEATS), past),
        (Start(SEATS * 2, fork=fork), past),
    ):
        with pytest.raises(Refused, match="fork"):
            Engine(b"", past=given).apply(start)


@pytest.mark.parametrize("count", [0, 1, 3])
def test_the_digest_of_a_past_is_that_of_its_json(count):
    past = [Omitted(n=n) for n in range(1, count + 1)]
    assert digest(past) == sha256(json.encode(past)).hexdigest()
