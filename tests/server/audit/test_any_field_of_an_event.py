"""A host that holds every key changes one field of a draft's or a tournament's records, and seals the result."""

import asyncio
import json
from copy import deepcopy
from random import Random

import pytest

from server.audit.drafts import audit_drafts
from server.audit.receipts import Kept
from server.protocol import tournaments as wire
from server.protocol.table import Snapshot
from server.store.draft_archives import archiving
from server.system.errors import Unusable
from server.tournament.schedule import Structure
from server.trust.draft_archive import DraftArchive, DraftReceipt, digest
from server.work.slices import at_once
from tests.server.audit.forging import kept_by, signed_by
from tests.server.audit.test_any_field import dumps, fields, others
from tests.server.audit.test_drafts import NONCE, SIGNER, drafted
from tests.server.audit.test_tournaments_of_people import archived, played
from tests.server.services.tournaments.playing import Hall

TRIES = 80
MALFORMED = [
    None,
    True,
    -1,
    0,
    7,
    2**63,
    -(2**63),
    10**400,
    0.5,
    "",
    "\0",
    "é" * 64,
    [],
    [[]],
    [-1],
    [0, 0],
    [None],
    {},
]
WORDS = [
    ["played", "conceded", "time", "removed", "judge", "all_lost", "no_result", "no_show", "round_over", "abandoned"],
    ["active", "expected", "dropped", "absent", "removed"],
    ["swiss", "round_robin", "pods", "elimination"],
    ["win", "draw", "loss"],
    ["draft", "sealed"],
]
HOSTS_WORD = {
    *("at", "arrival_minutes", "break_seconds", "most_players", "delay", "listed", "spectators", "takebacks"),
    *("stops", "score", "round_extended"),
}
"""Only a kept head binds these: times, terms that no game shows, an organiser's score, and the lists' unused stops."""


def change_a_field(records, rng, malformed, depth):
    """Each kind of field is as likely as any other. Returns that kind, as its keys, and the new value."""
    kinds = {}
    for path in fields(records):
        if path[depth:]:
            kinds.setdefault(tuple(key for key in path if isinstance(key, str)), []).append(path)
    *parents, last = rng.choice(kinds[kind := rng.choice(list(kinds))])
    for key in parents:
        records = records[key]
    old = records[last]
    choices = MALFORMED if malformed else next((words for words in WORDS if old in words), None) or others(old)
    records[last] = deepcopy(rng.choice([new for new in choices if dumps(new) != dumps(old)]))
    return kind, records[last]


def signed(statement):
    return signed_by(SIGNER, dumps(statement).decode())


@pytest.mark.parametrize("malformed", [False, True])
@pytest.mark.parametrize("committed", [False, True])
def test_a_draft_with_any_field_changed_is_ok_only_where_the_host_has_the_say(committed, malformed):
    """Until it has `committed`, the host also chooses the commitment that the player keeps."""
    pod = drafted(nonce=NONCE if committed else None)
    true = at_once(archiving(None, pod, SIGNER))
    receipt = Kept.of(SIGNER.sign(DraftReceipt(pod.id, 0, pod.drafters[0].nonce, pod.pool(0))))
    for seed in range(TRIES):
        parts = {"promise": json.loads(pod.commitment.text), "supply": json.loads(true.supply)}
        parts |= {"record": json.loads(true.record), "seal": json.loads(json.loads(true.seal)["text"])}
        kind, new = change_a_field(parts, Random(seed), malformed, 1)
        if kind[0] == "supply":
            parts["promise"]["supply"] = digest(dumps(parts["supply"]))
        if kind[0] == "record":
            parts["seal"]["record"] = digest(dumps(parts["record"]))
        header = json.loads(true.header) | {"commitment": signed(parts["promise"])}
        forged = DraftArchive(*map(dumps, [header, parts["supply"], parts["record"], signed(parts["seal"])]))
        (report,) = audit_drafts({"file": forged}, [receipt, *[Kept.of(pod.commitment)] * committed], [SIGNER.key], [])
        # Whether a bot made a pick, a deck from the pool, and a restore once the picks were over.
        excused = committed and kind[:2] in [("record", "picks"), ("record", "decks"), ("record", "restored")]
        assert report.ok == (not report.problems)
        assert excused or not report.ok, (kind, new)


async def swiss(site):
    """Its first round is cancelled once. Its second has a latecomer and a bye, and is extended and corrected."""
    hall = await Hall(site).open(2, rounds=2)
    await hall.pair()
    await hall.organiser.ask(wire.CancelRound(1))
    winner, loser = await played(hall)
    await hall.register()
    await hall.pair()
    await hall.organiser.ask(wire.ExtendRound(5))
    await hall.settle()
    await hall.organiser.ask(wire.SetResult(hall.round.pairings[0].table, (0, 1)))
    await loser.ask(wire.Drop())
    return hall, winner.at_table


async def pods_and_a_cut(site):
    """One of five does not come to the only pod, and the organiser decides the final."""
    hall = await Hall(site).open(5, structure=Structure.PODS, rounds=1, cut=4)
    ((_, *present),) = await hall.pair()
    clients = [await person.sit() for person in present]
    site.wait(600)
    await asyncio.gather(*(client.expect(Snapshot) for client in clients))
    for client in clients[1:]:
        await client.concede()
    await hall.results()
    await hall.pair()
    await hall.settle()
    return hall, clients[0]


async def bracket(site):
    """Of three. The first seed has a bye, and the other finalist does not come."""
    hall = await Hall(site).open(3, structure=Structure.ELIMINATION)
    _, people = await hall.pair()
    clients = [await person.sit() for person in people]
    await asyncio.gather(*(client.expect(Snapshot) for client in clients))
    await clients[0].concede()
    await hall.results()
    ((first_seed, _),) = await hall.pair()
    await first_seed.sit()
    site.wait(600)
    await hall.results()
    return hall, clients[1]


@pytest.mark.parametrize(
    ("run", "malformed", "unused_terms"),
    [
        (swiss, False, []),
        (swiss, True, []),
        (pods_and_a_cut, False, ["late_entries"]),
        (bracket, False, ["late_entries", "round_minutes"]),
    ],
)
async def test_a_tournament_with_any_field_changed_is_ok_only_with_a_note_or_on_the_hosts_word(
    site, monkeypatch, run, malformed, unused_terms
):
    site.stop_time(monkeypatch)
    hall, client = await run(site)
    true, kept = await archived(hall), kept_by(client)
    assert true.audit(kept=kept) == ""
    for seed in range(TRIES):
        forgery, rng = true.copy(), Random(seed)
        parts = {"players": forgery.players}
        for line in forgery.log:
            parts.setdefault(line["type"].removeprefix("event."), []).append(line)
        kind, new = change_a_field(parts, rng, malformed, 2)
        if "result" not in kind:
            forgery.make_consistent()
        try:
            forgery.audit(kept=kept)
        except Unusable:
            assert kind[:2] == ("announced", "plan")
            continue
        excused = HOSTS_WORD.intersection(kind) or kind[-1] == "settings" or forgery.report.notes != true.report.notes
        assert excused or kind[-1] in unused_terms or not forgery.report.ok, (kind, new)
