from bench.soak.clauses import Tally, Watcher
from domain.abilities.effects.damage import DealDamage
from domain.oracle import reader
from tests.story import pinned


def idle_after_a_bolt(table):
    # Nodes are told apart by identity, and other tests make the reader forget some of its trees.
    for cache in (reader.read, reader.abilities, reader.resolving):
        cache.cache_clear()
    you, them = table(you="Mountain; hand: Lightning Bolt; Giant Growth", them="Hill Giant")
    cards, tally = [pinned("Lightning Bolt"), pinned("Giant Growth")], Tally()
    watcher = Watcher(cards)
    with watcher.watching():
        you.cast("Lightning Bolt", at=them["Hill Giant"])
        table.resolve()
    tally.add(watcher.sightings())
    return {(games, card, node.partition("(")[0]) for games, _, card, node in tally.rows(cards)[1]}


def test_an_instruction_that_did_something_is_not_idle_but_one_never_followed_is(table):
    idle = idle_after_a_bolt(table)
    assert (0, "Giant Growth", "Lasting") in idle
    assert "DealDamage" not in {node for _, _, node in idle}


def test_an_instruction_that_is_followed_and_does_nothing_is_found(table, monkeypatch):
    monkeypatch.setattr(DealDamage, "resolve", lambda *_: (yield from ()))
    assert (1, "Lightning Bolt", "DealDamage") in idle_after_a_bolt(table)
