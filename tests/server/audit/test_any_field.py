"""A host that holds every key changes one field, anywhere, at any stage, and signs the result."""

import json
from random import Random

import pytest

from server.audit.auditor import audit
from server.audit.findings import Verdict
from server.audit.integrity import open_envelope
from server.model.table_facts import Clock
from server.protocol.table import ConcedeMatch
from server.store.archives import stored_tape
from server.system.errors import Unusable
from server.trust.chain import Chain, line_digest
from server.trust.secret import Secret
from server.trust.tape import Tape
from tests.server.audit.forging import OTHER_RULES, kept_by, resealed

TRIES = 70


def dumps(value):
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False).encode()


def fields(value, path=()):
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, inner in items:
        yield (*path, key)
        yield from fields(inner, (*path, key))


def others(old):
    match old:
        case bool():
            return [not old]
        case int():
            return [old + 1, old - 1, None]
        case str():
            return [old[:-1] + ("1" if old.endswith("0") else "0"), "", None, OTHER_RULES, "2026-04.2"]
        case list():
            return [old[:-1], old[::-1], [*old, *old[-1:]], [*old, OTHER_RULES], None]
    return [None, 0, "x"]


def change_a_field(value, rng):
    """Each kind of field is as likely as any other, however often it occurs."""
    kinds = {}
    for path in fields(value):
        kinds.setdefault(tuple(key for key in path if isinstance(key, str)), []).append(path)
    *parents, last = path = rng.choice(rng.choice(list(kinds.values())))
    for key in parents:
        value = value[key]
    value[last] = rng.choice([new for new in others(value[last]) if dumps(new) != dumps(value[last])])
    return path, value[last]


def forged(tape, host, stage, rng):
    def signed(statement):
        text = dumps(statement)
        return {"text": text.decode(), "key": host.key, "signature": host._private.sign(text).hex()}

    header, lines, seal = json.loads(tape.header), list(tape.lines), json.loads(json.loads(tape.seal)["text"])
    if stage == "commitment":
        change = change_a_field(commitment := json.loads(header["commitment"]["text"]), rng)
        header["commitment"], seal["rules"] = signed(commitment), [commitment["rules"]]
    elif stage == "header":
        change = change_a_field(header, rng)
    elif stage != "seal":
        number = {"first move": 0, "a move": rng.randrange(1, len(lines)), "last move": -1}[stage]
        change = number, change_a_field(move := json.loads(lines[number]), rng)
        lines[number] = dumps(move)
    seal["lines"] = list(map(line_digest, [dumps(header), *lines]))
    chain = Chain(Secret.from_hex(open_envelope(tape).seal.secret), dumps(header))
    for line in lines:
        chain.heads.append(chain._link(chain.head + line))
    seal["head"] = chain.head.hex()
    if stage == "seal":
        change = change_a_field(seal, rng)
    elif rng.random() < 0.5:
        # It also tries each excuse: that other rules ran the game, or that the match goes on.
        seal |= rng.choice([{"rules": [*seal["rules"], OTHER_RULES]}, {"secret": None, "chain": chain._key.hex()}])
    return Tape(dumps(header), lines, dumps(signed(seal))), change


@pytest.mark.parametrize("stage", ["commitment", "header", "first move", "a move", "last move", "seal"])
async def test_whatever_field_the_host_changes_a_players_receipts_prove_it(judged, stage):
    players = await judged.begin(clock=Clock(600))
    await judged.site.play(players, 2)
    await judged.do(players[0], ConcedeMatch())
    tape, kept = stored_tape(judged.site.store, players[0].status.game), kept_by(players[1])
    assert [dumps(json.loads(line)) for line in tape.lines] == tape.lines
    assert audit(tape, "game", kept).ok
    for seed in range(TRIES):
        forgery, change = forged(tape, judged.site.host.signer, stage, Random(seed))
        try:
            report = audit(Tape.unpack(forgery.pack(), "game"), "game", kept)
        except Unusable:
            assert change[0] in [("format",), ("version",)]
        else:
            assert (report.verdict, report.winners) == (Verdict.TAMPERED, None), (change, report.problems)


def test_whatever_event_the_host_changes_the_rules_prove_it_without_receipts(played):
    tape = played.tape()
    for seed in range(TRIES):
        rng, lines = Random(seed), tape.lines[:25]
        move = json.loads(lines[number := rng.randrange(len(lines))])
        change = change_a_field(move["events"], rng)
        lines[number] = dumps(move)
        assert audit(resealed(tape, lines), "game").verdict is Verdict.TAMPERED, (number, change)
