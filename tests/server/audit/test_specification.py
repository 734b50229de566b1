"""A verifier that follows docs/trust.md and uses none of Tapedeck's code."""

import gzip
import hmac
import json
import re
from hashlib import sha256
from itertools import count

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from msgspec.structs import replace

from domain.events.inputs import Concede
from domain.events.table import Motion
from server.protocol.fairness import Propose, Vote
from server.store.archives import stored_tape
from tests.server.audit.forging import replayed, resealed
from tests.server.services.judging.judged_table import JudgedTable


def verified(signed, host):
    Ed25519PublicKey.from_public_bytes(bytes.fromhex(host)).verify(
        bytes.fromhex(signed["signature"]), signed["text"].encode()
    )
    return json.loads(signed["text"])


def stored_input(line, before='"input":'):
    start = re.search(before, text := line.decode()).end()
    return text[start : json.JSONDecoder().raw_decode(text, start)[1]]


def sender(input):
    if input["i"] == "notice":
        return input["event"]["player"] if input["event"]["e"] in ("motion_made", "voted") else None
    return input["seat"] if input["i"] in ("answer", "set_stops", "concede", "repeat", "by_hand") else None


def shuffled(key, position, library):
    blocks = (hmac.digest(key, (place // 8).to_bytes(8, "big"), "sha256")[place % 8 * 4 :] for place in count(position))
    words = (int.from_bytes(block[:4], "big") for block in blocks)
    order = sorted(library, key=lambda id: (library[id], id))
    for i in range(len(order) - 1, 0, -1):
        j = next(word for word in words if word < 2**32 - 2**32 % (i + 1)) % (i + 1)
        order[i], order[j] = order[j], order[i]
    return order


def verify(archive, receipts_file, host):
    """Returns how many shuffles and receipts it has checked."""
    *lines, last = gzip.decompress(archive).split(b"\n")[:-1]
    header, seal, moves = json.loads(lines[0]), verified(json.loads(last), host), list(map(json.loads, lines[1:]))
    commitment, secret = verified(header["commitment"], host), bytes.fromhex(seal["secret"])

    def derive(*parts):
        return hmac.digest(secret, "\n".join(parts).encode(), "sha256")

    assert [sha256(line).digest()[:16].hex() for line in lines] == seal["lines"]
    assert sha256(secret).hexdigest() == commitment["secret"]
    assert sha256(derive("chain")).hexdigest() == commitment["chain"]
    assert derive("start", stored_input(lines[1])).hex() == commitment["start"]
    assert derive("cards", stored_input(lines[1], '"e":"cards_pinned".*?"cards":')).hex() == commitment["cards"]
    for seat, setup in enumerate(moves[0]["input"]["seats"]):
        assert sha256(header["nonces"][seat].encode()).hexdigest() == commitment["seats"][seat]["pledge"]
        assert derive("deck", str(seat), *sorted(setup["deck"]), "").hex() == commitment["seats"][seat]["deck"]

    head, answers, answers_at = hmac.digest(derive("chain"), lines[0], "sha256"), [bytes(32)] * 6, {}
    for line, move in zip(lines[1:], moves, strict=True):
        head = hmac.digest(derive("chain"), head + line, "sha256")
        if (seat := sender(move["input"])) is not None:
            answers[seat] = sha256(answers[seat] + stored_input(line).encode()).digest()
        answers_at[head.hex()] = [digest.hex() for digest in answers]
    assert head.hex() == seal["head"]
    kept = list(map(json.loads, receipts_file.splitlines()))
    seating, kept_commitment, *receipts = (verified(signed, host) for signed in kept)
    assert kept_commitment == commitment
    assert sha256(kept[0]["text"].encode()).hexdigest() == commitment["seats"][seating["seat"]]["seating"]
    assert sorted(seating["deck"]) == sorted(moves[0]["input"]["seats"][seating["seat"]]["deck"])
    for receipt in receipts:
        assert receipt["head"] in answers_at, "another history"
        assert receipt["answers"] == answers_at[receipt["head"]][receipt["seat"]]
        move = f"move\n{receipt['seat']}\n{list(answers_at).index(receipt['head']) + 1}"
        assert receipt["move"] == hmac.digest(derive("chain"), move.encode(), "sha256")[:16].hex()
        assert receipt["nonce"] == header["nonces"][receipt["seat"]]

    key, names, shuffles, unread = derive("stream", *(nonce or "" for nonce in header["nonces"])), {}, 0, 0
    for event in (event for move in moves for event in move["events"]):
        if event["e"] == "cards_created":
            names.update(zip(count(event["first"]), event["cards"]))
        elif event["e"] == "object_moved":
            names[event["became"]] = names.get(event["object"])
        elif event["e"] == "randomness_used":
            unread = event["position"]
        elif event["e"] == "shuffled":
            library = {id: names[id] for id in event["order"]}
            assert event["order"] == shuffled(key, unread, library), "stacked"
            shuffles += 1
    return shuffles, len(receipts)


async def test_the_manual_is_enough_to_check_a_game_and_to_catch_its_host(site, monkeypatch):
    judged = JudgedTable(site, monkeypatch)
    ann, bob = await judged.begin()
    await site.play([ann, bob], 6)
    await judged.do(ann, Propose(Motion.DRAW))
    await judged.do(bob, Vote(bob.status.motion.number, yes=True))
    tape, host = stored_tape(site.store, ann.status.game), site.host.signer
    for player in (ann, bob):
        shuffles, receipts = verify(tape.pack(), player.witness.file(), host.key)
        assert (shuffles > 2, receipts > 6) == (True, True)

    with pytest.raises(AssertionError, match="another history"):
        verify(replayed(tape, 9, Concede(0), host=host).pack(), ann.witness.file(), host.key)
    first = tape.moves()[0]
    events = tuple(replace(each, order=each.order[::-1]) if hasattr(each, "order") else each for each in first.events)
    with pytest.raises(AssertionError, match="stacked"):
        verify(
            resealed(tape, [replace(first, events=events)], host=host).pack(),
            b"\n".join(ann.witness.file().split(b"\n")[:2]),
            host.key,
        )
