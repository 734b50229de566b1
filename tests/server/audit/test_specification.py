"""A verifier that follows docs/trust.md and uses none of Tapedeck's code."""

import gzip
import hmac
import json
from hashlib import sha256
from itertools import count

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey


def verified(signed):
    key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(signed["key"]))
    key.verify(bytes.fromhex(signed["signature"]), signed["text"].encode())
    return json.loads(signed["text"])


def words(key, position):
    for place in count(position):
        block = hmac.digest(key, (place // 8).to_bytes(8, "big"), "sha256")
        yield int.from_bytes(block[place % 8 * 4 :][:4], "big")


def test_the_manual_is_enough_to_check_the_seal_the_chain_the_commitment_and_the_shuffles(played):
    *lines, last = gzip.decompress(played.tape().pack()).split(b"\n")[:-1]
    header, seal = json.loads(lines[0]), verified(json.loads(last))
    commitment, secret = verified(header["commitment"]), bytes.fromhex(seal["secret"])

    def derive(*parts):
        return hmac.digest(secret, "\n".join(parts).encode(), "sha256")

    head = b""
    for line in lines:
        head = hmac.digest(derive("chain"), head + line, "sha256")
    assert head.hex() == seal["head"]
    assert [sha256(line).digest()[:16].hex() for line in lines] == seal["lines"]
    assert sha256(secret).hexdigest() == commitment["secret"]

    first = json.loads(lines[1])
    key = derive("stream", *(nonce or "" for nonce in header["nonces"]))
    for seat, setup in enumerate(first["input"]["seats"]):
        assert derive("deck", str(seat), *sorted(setup["deck"]), "").hex() == commitment["seats"][seat]["deck"]
        created = next(e for e in first["events"] if e["e"] == "cards_created" and e["owner"] == seat)
        shuffled = next(e for e in first["events"] if e["e"] == "shuffled" and e["player"] == seat)
        order = [id for _, id in sorted(zip(created["cards"], count(created["first"])))]
        stream = words(key, shuffled["position"])
        for i in range(len(order) - 1, 0, -1):
            j = next(word for word in stream if word < 2**32 - 2**32 % (i + 1)) % (i + 1)
            order[i], order[j] = order[j], order[i]
        assert order == shuffled["order"]
