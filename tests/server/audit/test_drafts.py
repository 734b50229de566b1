from copy import copy

import msgspec
import pytest
from msgspec.structs import replace

from domain.limited.draft import DraftRules
from domain.limited.packs import Booster, Layout, Sheet, SheetCard
from server.audit.drafts import audit_draft, audit_drafts
from server.audit.receipts import Kept
from server.bots.drafting.rating import ratings
from server.cards.supplies import CheckedSupply
from server.model.draft_pod import DrafterSeated, DraftNonceGiven
from server.services.drafts import steps
from server.store.draft_archives import archiving
from server.trust.draft_archive import (
    DeckPlayed,
    DraftArchive,
    DraftCommitment,
    DraftReceipt,
    DraftRecord,
    PickMade,
    digest,
)
from server.trust.secret import Secret, pledge_of
from server.trust.signing import Signer
from server.trust.statements import Decklist, Signed
from server.trust.tape import Header, Tape
from server.work.slices import at_once
from tests.limited import BOOSTER, FACTS

SIGNER, NONCE = Signer(bytes(32)), "ab" * 32


def drafted(nonce=NONCE, secret=b"secret"):
    pod = steps.open_pod(
        DraftRules(seats=2, packs=1), CheckedSupply(BOOSTER, (*FACTS.values(),), ()), None, Secret(secret)
    )
    pod.trigger_event(DrafterSeated("ann", 0, pledge_of(NONCE)))
    steps.commit(pod, SIGNER)
    if nonce:
        pod.trigger_event(DraftNonceGiven(0, nonce))
    while not pod.drafters[0].deck:
        steps.act_for(pod, ratings(pod.cards, pod.supply), [0])
    return pod


def audited(pod, kept=(), keys=(), tapes=(), supply=None, secret=None, **changes):
    """As a host would seal it again after making those changes."""
    record = msgspec.json.decode(at_once(archiving(None, pod, SIGNER)).record, type=DraftRecord)
    parts = supply or pod.supply, replace(record, **changes), secret or pod.secret
    archive = DraftArchive.sealed(pod.id, pod.commitment, *parts, SIGNER)
    return audit_drafts({"file": archive}, [Kept.of(each) for each in kept], keys, tapes)[0]


@pytest.fixture(scope="module")
def pod():
    return drafted()


def test_an_honest_draft_passes_with_its_receipts(pod):
    report = audited(pod, [pod.commitment, SIGNER.sign(DraftReceipt(pod.id, 0, NONCE, pod.pool(0)))])
    assert (report.ok, report.vouched_by, report.notes) == (
        True,
        ["receipts"],
        ["the receipts are for seat 1", "picks made for the person in seat 1: 14"],
    )


def test_a_draft_without_a_persons_nonce_is_unverified():
    assert audited(drafted(nonce=None)).verdict == "unverified"


@pytest.mark.parametrize(
    ("forgery", "problem"),
    [
        (lambda pod: {"packs": (pod.packs[0][::-1],)}, "the packs are not those"),
        (lambda pod: {"secret": Secret(b"other")}, "the secret is not that"),
        (lambda pod: {"supply": pod.supply.without({"Shock", "Lightning Bolt"})}, "the cards are not those"),
        (lambda pod: {"nonces": ("cd" * 32, None)}, "not the one it pledged"),
        (lambda pod: {"nonces": (NONCE, "cd" * 32)}, "the nonce of seat 2"),
        (lambda pod: {"picks": (PickMade(0, "Black Lotus", False), *pod.picks[1:])}, "is not in the pack"),
        (lambda pod: {"picks": tuple(pod.picks[:-1])}, "cards are left"),
        (lambda pod: {"decks": (None, ("Black Lotus",) * 40)}, "the deck of seat 2: the pool has 0"),
        (lambda pod: {"played": (DeckPlayed(1, "g", 0, ("Black Lotus",)),)}, "seat 2 in game g"),
        (lambda pod: {"keys": ["0" * 64]}, "another key"),
        (lambda pod: {"kept": [SIGNER.sign(DraftReceipt(pod.id, 0, NONCE, pod.pool(1)))]}, "another nonce or pool"),
        (
            lambda pod: {
                "played": (DeckPlayed(1, "g", 0, ("Plains",)),),
                "tapes": [Tape(b'{"game":"g"}', [b'{"input":{"seats":[{"deck":["Black Lotus"]}]}}'], b"")],
            },
            "are not those of its tape",
        ),
    ],
)
def test_a_host_that_cheats_is_caught(pod, forgery, problem):
    report = audited(pod, **forgery(pod))
    assert (report.ok, report.verdict) == (False, "tampered")
    assert problem in report.problems[0]


def test_anybody_elses_edit_breaks_the_seal(pod):
    archive = at_once(archiving(None, pod, SIGNER))
    report = audit_draft(replace(archive, record=archive.record.replace(b"true", b"false")), "file", [], ())
    assert report.problems == ["the record is not the sealed one"]


def test_receipts_of_another_draft_leave_it_unverified(pod):
    assert audited(pod, [drafted(secret=b"other").commitment]).verdict == "unverified"


@pytest.mark.parametrize("pledge", [None, ""])
def test_a_person_whom_the_commitment_calls_a_bot_catches_that_with_their_receipt(pledge):
    pod = drafted(nonce=None)
    promise = msgspec.json.decode(pod.commitment.text, type=DraftCommitment)
    pod.commitment = SIGNER.sign(replace(promise, pledges=(pledge, None)))
    report = audited(pod, [SIGNER.sign(DraftReceipt(pod.id, 0, None, pod.pool(0)))])
    assert (report.verdict, "a bot in seat 1" in report.problems[0]) == ("tampered", True)


@pytest.mark.parametrize(("restored", "verdict"), [(True, "unverified"), (False, "tampered")])
def test_a_pool_that_was_lost_in_a_restore_is_not_tampered(pod, restored, verdict):
    lost = SIGNER.sign(DraftReceipt(pod.id, 0, NONCE, pod.pool(1)))
    assert audited(pod, [lost], restored=restored).verdict == verdict


@pytest.mark.parametrize(
    ("format", "seats", "verdict", "words"),
    [
        ("limited", [0], "unverified", "1 deck that no record holds"),
        ("casual", [0, 0], "unverified", "1 deck that no record holds"),
        ("limited", [], "unverified", "2 decks that no record holds"),
        ("casual", [], "ok", "not one of this draft's"),
        ("limited", [0, 1], "tampered", "not those of its tape"),
    ],
)
def test_a_host_cannot_leave_its_deck_out_of_the_record(pod, format, seats, verdict, words):
    commitment = Signed(msgspec.json.encode({"match": {"rules": {"format": format}}}).decode(), "", "")
    header = msgspec.json.encode(Header("tapedeck", 2, "g", commitment, ()))
    tape = Tape(header, [b'{"input":{"seats":[{"deck":["Plains"]},{"deck":["Black Lotus"]}]}}'], b"")
    played = tuple(DeckPlayed(seat, "g", at, ("Plains",)) for seat, at in enumerate(seats))
    report = audited(pod, tapes=[tape], played=played)
    assert (report.verdict, words in str(report.problems + report.notes)) == (verdict, True)


def test_a_commitment_alone_vouches_for_no_pick(pod):
    assert "nothing vouches for any player's picks" in audited(pod, [pod.commitment]).notes[0]


def test_a_draft_that_is_sealed_after_the_key_was_replaced_passes_with_the_old_key(pod):
    archive = at_once(archiving(None, pod, new := Signer(b"n" * 32)))
    for keys in [], [SIGNER.key], [SIGNER.key, new.key]:
        assert audit_draft(archive, "file", [], keys).problems == []


def test_nobody_else_can_seal_a_draft_again(pod):
    record = msgspec.json.decode(at_once(archiving(None, pod, SIGNER)).record, type=DraftRecord)
    archive = DraftArchive.sealed(pod.id, pod.commitment, pod.supply, record, pod.secret, Signer(b"n" * 32))
    assert audit_draft(archive, "file", [Kept.of(pod.commitment)], []).verdict == "tampered"


@pytest.mark.parametrize(
    "start",
    [
        {"seats": [{"deck": ["Plains"], "companion": "Black Lotus"}]},
        {"seats": [{"deck": ["Plains"], "commanders": ["Black Lotus"]}]},
        {"seats": [{"deck": ["Plains"]}], "fork": {"game": "other"}},
        {"seats": [{"deck": ["Plains"]}], "position": {}},
    ],
)
def test_no_card_comes_into_a_game_but_from_a_pool(pod, start):
    tape = Tape(b'{"game":"g"}', [msgspec.json.encode({"input": start})], b"")
    assert audited(pod, tapes=[tape], played=(DeckPlayed(1, "g", 0, ("Plains",)),)).verdict == "tampered"


def test_another_draft_cannot_pass_for_the_one_of_the_receipts_by_listing_its_games(pod):
    kept = [drafted(secret=b"other").commitment, SIGNER.sign(Decklist("g", 0, ("Plains",)))]
    assert audited(pod, kept, played=(DeckPlayed(0, "g", 0, ("Plains",)),)).verdict == "unverified"


@pytest.mark.parametrize(
    ("colors", "weight", "empty_parts"), [("WUBRGX", 1, 0), ("WUBRGG", 2**128, 0), ("WUBRGG", 1, 200)]
)
def test_a_booster_that_cannot_be_opened_is_tampered(pod, colors, weight, empty_parts):
    cards = tuple(SheetCard(color, weight, color) for color in colors)
    supply = Booster("", (Layout(1, (("all", 6), *[("all", 0)] * empty_parts)),), {"all": Sheet(cards, balanced=True)})
    promise = msgspec.json.decode(pod.commitment.text, type=DraftCommitment)
    (forged := copy(pod)).commitment = SIGNER.sign(replace(promise, supply=digest(msgspec.json.encode(supply))))
    assert audited(forged, supply=supply).problems == ["such boosters cannot be opened"]
