"""A release's tapes get the checks that came after it, as far as their format allows."""

from contextlib import suppress

import msgspec
import pytest

from domain.events.inputs import Concede, Notice, Start
from domain.events.table import RulesChanged
from server.audit.auditor import audit
from server.audit.integrity import open_envelope
from server.audit.receipts import read_receipts
from server.trust.rules_version import RULES_VERSION
from server.trust.secret import Secret
from server.trust.signing import Signer
from server.trust.tape import Tape
from tests.released.pinned import STORES
from tests.server.audit.forging import assert_tampered, replayed, resealed

STORE = STORES[0]
HOST = Signer((STORE.folder / "signing.key").read_bytes())


@pytest.fixture
def duel(tmp_path):
    """A single game between people that was played to its end, with their receipts."""
    for name, table in STORE.tables.items():
        if table["state"] == "finished" and len(table["games"]) == 1:
            tape = Tape.read(STORE.folder / STORE.said["games"][table["games"][0]]["tape"])
            with suppress(ValueError):
                (_,), start = tape.moves()[-1].events[-1].winners, tape.moves()[0].input
                if len(start.seats) == 2 and not start.fork:
                    return tape, read_receipts(STORE.receipts(name, tmp_path))
    raise AssertionError("the release has left no such game")


def edited(tape, index, edit):
    lines, move = list(tape.lines), msgspec.json.decode(tape.lines[index])
    edit(move)
    lines[index] = msgspec.json.encode(move)
    return lines


def test_an_honest_tape_has_a_note_on_what_its_format_does_not_bind(duel):
    tape, kept = duel
    report = audit(resealed(tape, host=HOST), "game", kept)
    assert report.ok
    assert any("release 0.1.0" in note for note in report.notes)


def test_a_game_that_the_release_committed_to_may_begin_after_an_upgrade(duel):
    begun = replayed(duel[0], 1, Notice(RulesChanged(RULES_VERSION)), Concede(0), host=HOST, upgrades=[RULES_VERSION])
    assert audit(begun, "game").problems == []
    lines = edited(begun, 0, lambda move: move["input"]["seats"][0]["stops"].update(rare_choices=True))
    assert_tampered(resealed(begun, lines, host=HOST, upgrades=[RULES_VERSION]), "that the host committed to")


def test_two_names_whose_cards_are_swapped(duel):
    def swap(move):
        (cards,) = (event["cards"] for event in move["events"] if event["e"] == "cards_pinned")
        cards[0]["name"], cards[1]["name"] = cards[1]["name"], cards[0]["name"]

    assert_tampered(resealed(duel[0], edited(duel[0], 0, swap), host=HOST), "is pinned to", at=1)


def test_a_host_that_named_itself_to_start(duel):
    tape, _ = duel
    lines = edited(tape, 0, lambda move: move["input"].update(first=0))
    start = msgspec.json.encode(msgspec.json.decode(lines[0])["input"])
    assert msgspec.json.decode(start, type=Start).first == 0
    digest = Secret.from_hex(open_envelope(tape).seal.secret).start_hash(start)
    assert_tampered(resealed(tape, lines, host=HOST, start=digest), "the host named who starts")


def test_a_flipped_winner_with_the_secret_withheld(duel):
    def flip(move):
        move["events"][-1]["winners"] = [1 - move["events"][-1]["winners"][0]]

    tape, kept = duel
    assert_tampered(resealed(tape, edited(tape, -1, flip), host=HOST, reveal=False), "the result does not follow", kept)


def test_a_seal_that_names_rules_which_no_later_release_had(duel):
    assert_tampered(resealed(duel[0], host=HOST, upgrades=["2026-05.1"]), "other versions of the rules")
