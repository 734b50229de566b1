"""A host that keeps a check from being made, by what it does not sign or by how it labels what it signs."""

import asyncio
from itertools import count

import pytest
from msgspec.structs import replace

from domain.events.values import Stops
from server.audit.auditor import audit
from server.audit.findings import Verdict
from server.cards.playable_deck import PlayableDeck
from server.client import Dishonest, setup_witness
from server.model.table import Table
from server.model.table_facts import Restored
from server.protocol.lobby import DeckText
from server.protocol.table import SeatPlan, Snapshot
from server.services.tables import entering, live_game, progress, status
from server.trust.rules_version import FIRST_RELEASE
from tests.server.audit.forging import HOST, OTHER_RULES, assert_tampered, finished, kept_by, resealed
from tests.server.audit.test_setup import BURN, against_the_host, boltless, change_deck, ended, together, two_games
from tests.server.services.tables.test_allowing_assisted import allow


@pytest.fixture
def unwary(monkeypatch):
    """Clients that keep what they are given, and give a nonce for any commitment."""

    def sit(witness, seated, *_):
        witness._kept.extend(filter(None, [seated.seating]))

    monkeypatch.setattr(setup_witness.SetupWitness, "_sit", sit)
    monkeypatch.setattr(setup_witness, "breaches", lambda *_: ())


def change_seat(monkeypatch, seat, change):
    """Just before the commitment."""
    commit = progress._commit_game

    async def changed(match):
        match.table.seats[seat] = change(match.table.seats[seat])
        await commit(match)

    monkeypatch.setattr(progress, "_commit_game", changed)


def without_bolts(taken):
    return replace(taken, setup=replace(taken.setup, deck=boltless(taken.setup.deck)))


def withhold_seatings(monkeypatch):
    seated = entering.wire.Seated
    monkeypatch.setattr(entering, "encode", lambda reply, encode=entering.encode: encode(unsigned(reply)))

    def unsigned(reply):
        return replace(reply, seating=None) if isinstance(reply, seated) else reply


async def two_people(site, *decks, stops=None):
    players = [await site.visitor() for _ in decks]
    table = await players[0].create_table(SeatPlan(), SeatPlan())
    for player, name, deck in zip(players, ("Ann", "Bob"), decks, strict=True):
        await player.take_seat(table, name, deck, stops)
    await asyncio.gather(*(player.expect(Snapshot) for player in players))
    return players


async def test_a_shuffle_that_was_tried_under_another_key_counts_as_an_attempt(site, monkeypatch):
    nonces = (f"{number:064x}" for number in count())
    monkeypatch.setattr(setup_witness.secrets, "token_hex", lambda size: next(nonces))
    own, begin = site.host.signer, progress.Match.begin

    async def begin_again(match):
        if match.host.signer is own:
            return await begin(match)
        match.host.signer = own
        return await match.store(Restored("", "-again"))

    monkeypatch.setattr(progress.Match, "begin", begin_again)
    site.host.signer = HOST
    ann = await against_the_host(site)
    report = audit(await ended(site, ann), "game", kept_by(ann), {own.key})
    assert report.verdict is Verdict.UNVERIFIED
    assert "also committed to" in report.problems[0]


def refill_clocks(monkeypatch):
    terms = progress._terms
    monkeypatch.setattr(progress, "_terms", lambda table: replace(terms(table), clocks=(600_000, 600_000)))


async def test_a_suffix_on_the_first_game_alone_does_not_cut_the_second_loose(judged, monkeypatch):
    monkeypatch.setattr(Table, "game_id", lambda table, number: f"{table.id}-{number}" + "-abcdef" * (number == 1))
    refill_clocks(monkeypatch)
    (ann, _), tapes = await two_games(judged)
    assert [report.verdict for report in together(tapes, kept_by(ann))] == [Verdict.OK, Verdict.UNVERIFIED]


async def test_a_game_is_not_ok_beside_an_archive_of_the_game_before_that_stops_early(judged, monkeypatch):
    refill_clocks(monkeypatch)
    (ann, _), (first, second) = await two_games(judged)
    early = resealed(first, first.lines[:-1], host=judged.site.host.signer, reveal=False)
    assert together([early, second], kept_by(ann))[1].verdict is Verdict.UNVERIFIED
    assert together([early, first, second], kept_by(ann))[2].verdict is Verdict.TAMPERED


@pytest.mark.parametrize("with_seating", [True, False])
async def test_a_player_who_was_sent_no_receipt_is_told_that_nothing_covers_their_inputs(
    judged, monkeypatch, with_seating
):
    sign = live_game.sign_receipt
    monkeypatch.setattr(live_game, "sign_receipt", lambda *given: sign(*given) if given[3] else None)
    (ann, bob), tape = await finished(judged)
    kept = kept_by(ann) + kept_by(bob) if with_seating else kept_by(ann)[1:]
    assert any("no receipt" in note for note in audit(tape, "game", kept).notes)


async def test_a_client_gives_no_nonce_for_a_seating_that_it_was_not_shown(site, monkeypatch):
    withhold_seatings(monkeypatch)
    with pytest.raises(Dishonest, match="seating"):
        await against_the_host(site)


@pytest.mark.parametrize("checked_by", [None, FIRST_RELEASE])
async def test_only_a_seat_that_was_taken_under_the_first_release_has_no_seating(site, monkeypatch, unwary, checked_by):
    withhold_seatings(monkeypatch)
    change_seat(monkeypatch, 0, lambda taken: replace(taken, seating=None, checked_by=checked_by or taken.checked_by))
    ann = await against_the_host(site)
    tape = await ended(site, ann)
    if checked_by:
        assert any("nothing binds it to Ann's list" in note for note in audit(tape, "game", kept_by(ann)).notes)
    else:
        assert_tampered(tape, "names no seating", kept_by(ann))


@pytest.mark.parametrize("label", [{"table": "another"}, {"seat": 1}])
async def test_a_seating_that_the_commitment_names_binds_whatever_place_it_gives(site, monkeypatch, unwary, label):
    seating = entering.Seating
    monkeypatch.setattr("server.services.tables.receipts.Seating", lambda *given: replace(seating(*given), **label))
    change_seat(monkeypatch, 0, without_bolts)
    ann = await against_the_host(site)
    assert_tampered(await ended(site, ann), "sat down", kept_by(ann))


async def test_a_host_cannot_escape_a_seating_by_playing_its_holder_in_another_seat(site, monkeypatch):
    """It signs for the bot's seat, and keeps the seating of the seat that is played."""
    encode = entering.encode

    def shown(reply):
        if not isinstance(reply, entering.wire.Seated):
            return encode(reply)
        seating = replace(setup_witness.opened(reply.seating, entering.Seating), seat=1)
        return encode(replace(reply, seat=1, seating=site.host.signer.sign(seating)))

    monkeypatch.setattr(entering, "encode", shown)
    with monkeypatch.context() as patch:
        patch.setattr(setup_witness.SetupWitness, "_agreed", lambda _, __, signed: opened_commitment(signed))
        ann = await against_the_host(site)
    assert audit(await ended(site, ann), "game", kept_by(ann)).verdict is Verdict.UNVERIFIED
    with pytest.raises(Dishonest, match="another seat"):
        await against_the_host(site)


def opened_commitment(signed):
    return setup_witness.opened(signed, setup_witness.Commitment)


@pytest.mark.parametrize("label", [{"game": "another-2"}, {"seat": 7}])
async def test_a_client_gives_no_nonce_for_the_decklist_of_another_game_or_seat(judged, monkeypatch, label):
    sign = status.sign_decklist

    def mislabelled(host, table, seat):
        signed = sign(host, table, seat)
        return signed and host.sign(replace(setup_witness.opened(signed, setup_witness.Decklist), **label))

    monkeypatch.setattr(status, "sign_decklist", mislabelled)
    ann, _ = await judged.begin(best_of=3)
    await ann.concede()
    await judged.do(ann, None)
    with pytest.raises(Dishonest, match="which deck"):
        await judged.next_game()


async def test_a_doubt_about_one_list_does_not_excuse_another_players_deck(site, monkeypatch):
    change_deck(monkeypatch, lambda deck: replace(deck, deck=(*deck.deck, "Mountain")) if deck.name != "Bob" else deck)
    change_seat(monkeypatch, 0, lambda taken: replace(taken, checked_by=OTHER_RULES))
    change_seat(monkeypatch, 1, without_bolts)
    ann, bob = await two_people(site, "neheb", replace(BURN, title="Bob"))
    assert_tampered(await ended(site, ann), "Bob did not get the deck", kept_by(ann) + kept_by(bob))


async def test_the_usual_stops_against_bots_are_not_those_against_a_person(site, monkeypatch):
    setup, quick = PlayableDeck.setup, Stops(pass_when_idle=True, spare_colors=True)
    monkeypatch.setattr(PlayableDeck, "setup", lambda deck, name, _: setup(deck, name, quick))
    ann, _ = await two_people(site, BURN, BURN)
    assert_tampered(await ended(site, ann), "Ann did not get the stops", kept_by(ann))


async def test_a_seating_from_before_assisted_cards_were_allowed_does_not_make_a_game_tampered(site):
    """The device that asked lost its connection before the new seating came."""
    laptop, phone, bob = [await site.visitor() for _ in range(3)]
    table = await laptop.create_table(SeatPlan(), SeatPlan())
    await laptop.take_seat(table, "Ann", BURN)
    await laptop.socket.close()
    await phone.join(table.table, laptop.seated.token)
    await allow(phone, laptop.seated.seating)
    await bob.take_seat(table, "Bob", DeckText("60 Forest"), assisted=True)
    await asyncio.gather(phone.expect(Snapshot), bob.expect(Snapshot))
    report = audit(await ended(site, phone), "game", kept_by(laptop) + kept_by(phone))
    assert (report.verdict, "allowed assisted cards" in report.problems[0]) == (Verdict.UNVERIFIED, True)
