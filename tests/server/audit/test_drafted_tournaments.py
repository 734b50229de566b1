"""A host who runs a true draft, and then a tournament with other decks."""

import asyncio
import gzip
import tarfile
from io import BytesIO
from pathlib import Path

import pytest
from msgspec.structs import replace

from domain.limited.draft import DraftRules
from server.audit.auditor import Evidence
from server.audit.receipts import Kept
from server.audit.tournaments import audit_tournament
from server.bots.drafting.rating import ratings
from server.bots.policy import Policy
from server.cards.supplies import CheckedSupply
from server.model.draft_pod import DrafterSeated, DraftNonceGiven, DraftRestored
from server.services.drafts import steps
from server.services.tournaments import simulation
from server.store import draft_archives
from server.store.tournament_archives import archive_opening, archive_parts
from server.system.errors import Unusable
from server.trust import tournament_archive as archive
from server.trust.secret import Secret, pledge_of
from server.trust.signing import Signer
from server.work.slices import at_once
from tests.limited import BOOSTER, FACTS
from tests.server.audit.forging import signed_by
from tests.server.audit.test_tournaments import Forgery

HOST, NONCE = Signer(bytes(32)), "ab" * 32


def drafted(secret, *people):
    """Its decks are nearly all lands, so its games are quick."""
    supply = CheckedSupply(BOOSTER, (*FACTS.values(),), ())
    pod = steps.open_pod(DraftRules(seats=2, packs=1, pack_size=4), supply, None, Secret(secret))
    for seat, person in enumerate(people):
        pod.trigger_event(DrafterSeated(person, seat, pledge_of(NONCE)))
    steps.commit(pod, HOST)
    for seat in pod.people:
        pod.trigger_event(DraftNonceGiven(seat, NONCE))
    while not all(drafter.deck for drafter in pod.drafters):
        steps.act_for(pod, ratings(pod.cards, pod.supply), pod.people)
    return pod


def played(folder, pods, change=list, signer=HOST, seed=1):
    decks = change([deck for pod in pods for deck in steps.playable_decks(pod)])
    with simulation.open_store(folder) as store:
        event = asyncio.run(simulation.simulate(store, decks, seed, Policy.RANDOM, 1, pods=pods, signer=signer))
        whole = b"".join(archive_parts(store, event, at_once(archive_opening(store, event, signer))))
    with tarfile.open(fileobj=BytesIO(whole)) as tar:
        return {info.name: tar.extractfile(info).read() for info in tar}


def audited(files, kept=None, keys=(HOST.key,), heads=()):
    packed = BytesIO(b"".join(archive.member(*each) for each in files.items()) + archive.END)
    return audit_tournament(archive.TournamentArchive(packed, Path("cup.tar")), Evidence(kept, keys), heads)


def test_each_pod_is_checked_and_none_can_be_left_out_or_exchanged(tmp_path):
    files = played(tmp_path, [drafted(b"one"), drafted(b"two")])
    report = audited(files)
    assert (report.problems, report.notes, report.drafts) == ([], [], 2)
    first, second = (name for name in files if name.startswith("drafts/"))
    other = files.pop(second)
    assert audited(files).problems == [f"draft 2: cup.tar lacks {second}"]
    assert "draft 1 is not the one that the log names" in audited(files | {first: other}).problems


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (lambda decks: decks[::-1], "draft 1: the tournament's list for seat 1: the pool has 0 of"),
        (
            lambda decks: [decks[0], replace(decks[1], deck=decks[1].deck + decks[1].deck[-1:])],
            "draft 1: the tournament's list for seat 2 is not the deck that was handed in",
        ),
        (lambda decks: [*decks, decks[0]], "its drafts have 2 seats, and it has 3 entrants"),
    ],
)
def test_a_deck_that_was_not_drafted_is_caught_though_the_draft_hides_its_games(tmp_path, monkeypatch, change, problem):
    record = draft_archives.DraftRecord
    monkeypatch.setattr(draft_archives, "DraftRecord", lambda *parts: replace(record(*parts), played=()))
    report = audited(played(tmp_path, [drafted(b"one")], change))
    assert (report.verdict, len(report.problems)) == ("tampered", 1)
    assert report.problems[0].startswith(problem)


def test_the_tournament_keeps_to_the_people_and_the_matches_that_the_draft_committed_to(tmp_path):
    report = audited(played(tmp_path, [drafted(b"one", "ann")]))
    assert (report.verdict, report.problems) == (
        "tampered",
        [
            "draft 1: seat 1 is a person's, and a bot's in the tournament",
            "draft 1: the tournament does not have the format and the length of match that its players sat down to",
        ],
    )


def test_after_the_key_is_replaced_in_a_draft_the_old_key_is_unverified_and_both_are_ok(tmp_path):
    files = played(tmp_path, [drafted(b"one")], signer=(new := Signer(b"n" * 32)))
    assert [audited(files, keys=keys).verdict for keys in ([HOST.key], [HOST.key, new.key])] == ["unverified", "ok"]


def test_the_log_cannot_name_another_draft_than_the_players_sat_in(tmp_path):
    files = played(tmp_path, [named := drafted(b"one")])
    assert audited(files, [Kept.of(named.commitment)]).problems == []
    report = audited(files, [Kept.of(each.commitment) for each in (named, drafted(b"true"))])
    assert (report.verdict, "which the log does not name" in report.problems[0]) == ("unverified", True)


def test_a_head_may_be_of_a_tournament_that_the_restore_of_its_draft_lost(tmp_path_factory):
    lost = Forgery(played(tmp_path_factory.mktemp("lost"), [drafted(b"one")]), HOST).seal["head"]
    (pod := drafted(b"one")).trigger_event(DraftRestored("restore", None))
    files = played(tmp_path_factory.mktemp("restored"), [pod], seed=2)
    assert [audited(files, heads=heads).verdict for heads in ([], [lost])] == ["ok", "unverified"]


def test_a_draft_that_only_a_later_release_can_read_is_not_tampered(tmp_path):
    files = played(tmp_path, [pod := drafted(b"one")])
    later = {archive.draft_name(pod.id): gzip.compress(b'{"format":"tapedeck-draft","version":2}\n')}
    with pytest.raises(Unusable, match="audit it with a newer"):
        audited(files | later)
    forgery = Forgery(files, HOST)
    forgery.header["commitment"] = signed_by(HOST, pod.commitment.text.replace('"kind":"draft"', '"kind":"winston"'))
    with pytest.raises(Unusable, match="audit it with a newer"):
        forgery.audit()


def test_a_log_names_no_more_drafts_than_its_entrants_fill(tmp_path):
    forgery = Forgery(played(tmp_path, [drafted(b"one")]), HOST)
    forgery.log[0]["drafts"] *= 1000
    assert forgery.audit() == "draft 2 has none of the entrants"
