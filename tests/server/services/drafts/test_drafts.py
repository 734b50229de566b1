import asyncio
import gzip
import json
from collections import Counter
from contextlib import closing

import pytest
from msgspec.structs import replace

from domain.cards.formats import DeckFormat
from domain.events.values import Manual
from domain.limited.draft import DraftKind, DraftRules
from server.audit.drafts import audit_draft
from server.cards.catalogue import Catalogue
from server.model.draft_pod import DraftPod
from server.model.tournament import LockedDeck, Tournament
from server.net import session
from server.protocol import drafts as wire
from server.protocol.players import DataPart, DownloadData
from server.protocol.replay import File
from server.protocol.tournaments import JoinTournament, Register, TournamentStatus
from server.services.drafts import requests, steps
from server.store.backup import back_up
from server.store.draft_archives import stored_draft
from server.system.rejections import ErrorCode, Rejected
from server.trust.draft_archive import DraftArchive
from server.work.accounts import Account, bill, payer
from server.work.slices import at_once
from tests.card_service import card_service, page
from tests.drafters import Drafter, begin
from tests.limited import CUBE, set_file
from tests.server.audit.test_restores import restore

SMALL = DraftRules(seats=3, packs=2, pack_size=3)


@pytest.fixture
async def person(site, monkeypatch):
    people = []

    async def in_this_process(job, subject):
        return at_once(job(Catalogue(site.home), subject))

    monkeypatch.setattr(site.host.decks, "run", in_this_process)

    async def arrive(name):
        people.append(await Drafter(name).connect(site.url))
        return people[-1]

    yield arrive
    for each in people:
        each.socket.transport.abort()


async def refusal(drafter, request):
    with pytest.raises(Rejected) as refused:
        await drafter.ask(request, File)
    return refused.value


async def test_two_people_and_a_bot_draft_build_and_get_a_tournament(site, person):
    ann, bob = await person("Ann"), await person("Bob")
    await begin(SMALL, ann, bob)
    assert [seat.name for seat in bob.status.seats] == ["Ann", "Bob", "Bot 3"]
    await asyncio.gather(ann.pick_all(), bob.pick_all())
    assert "the pool has 0 of 'Black Lotus'" in str(await refusal(ann, wire.SubmitDeck(("Black Lotus",) * 40)))
    assert "needs at least 40" in str(await refusal(ann, wire.SubmitDeck(ann.status.you.pool)))
    await ann.build()
    await ann.ask(wire.SubmitDeck(None))
    await bob.build()
    assert not bob.status.tournament
    await ann.build()

    tournament = site.store.get(Tournament, ann.status.tournament)
    deck = site.store.get(LockedDeck, tournament.entries[0].deck).kept.deck
    assert (tournament.plan.format, deck.deck) == (DeckFormat.LIMITED, ann.status.you.deck)
    basics = Counter(dict.fromkeys(["Plains", "Island", "Swamp", "Mountain", "Forest"], 20))
    assert Counter(deck.deck + deck.sideboard) == Counter(ann.status.you.pool) | basics | Counter(deck.deck)
    assert len((await ann.ask(wire.ReadPicks(0), wire.PicksRead)).picks) == 6
    rows = map(json.loads, (await bob.ask(DownloadData("traces/"), DataPart)).lines.splitlines())
    (own,) = [row for row in rows if row["type"] == "draft"]
    assert Counter(pick["card"] for pick in own["picks"]) == Counter(own["pool"]) == Counter(bob.status.you.pool)
    assert tuple(own["deck"]) == bob.status.you.deck
    for request in (wire.ReadPicks(1), wire.ReadPicks(2), wire.ExportDraft()):
        assert (await refusal(ann, request)).code is ErrorCode.FORBIDDEN
    assert tournament.drafts == (ann.draft,)
    await ann.send(JoinTournament(tournament.id))
    assert "handed in at its draft" in str(await refusal(ann, Register("neheb")))


async def test_one_person_can_replay_any_seat_and_audit_as_soon_as_the_picks_are_over(person):
    ann = await person("Ann")
    await begin(SMALL, ann)
    assert (await refusal(ann, wire.ExportDraft())).code is ErrorCode.FORBIDDEN
    await ann.pick_all()
    assert [len(pick.pack) for pick in (await ann.ask(wire.ReadPicks(2), wire.PicksRead)).picks] == [3, 2, 1] * 2
    archive = DraftArchive(*gzip.decompress((await ann.ask(wire.ExportDraft(), File)).content).splitlines())
    assert audit_draft(archive, "draft", [], [ann.status.commitment.key]).ok


async def test_sealed_goes_straight_to_building(person):
    ann = await person("Ann")
    await begin(DraftRules(DraftKind.SEALED, seats=2), ann)
    assert (ann.status.stage, len(ann.status.you.pool), ann.status.seats[1].ready) == ("building", 90, True)


async def test_a_repeated_pick_takes_nothing_from_the_next_pack(site, person):
    ann = await person("Ann")
    await begin(SMALL, ann)
    await ann.pick()
    records = site.records()
    assert (await refusal(ann, wire.PickCard(0, ann.status.you.pack[0]))).code is ErrorCode.STALE_PROMPT
    assert (await refusal(ann, wire.PickCard(1, "Black Lotus"))).code is ErrorCode.ILLEGAL_ANSWER
    assert site.records() == records


async def test_somebody_without_a_seat_sees_no_card_and_can_do_nothing(site, person):
    ann, eve = await person("Ann"), await person("Eve")
    await begin(SMALL, ann)
    await eve.join(ann.draft)
    await ann.pick_all()
    records = site.records()
    for request in [
        wire.LeaveDraft(),
        wire.StartDraft(),
        wire.GiveDraftNonce(ann.nonce),
        wire.PickCard(0, "Shock"),
        wire.SuggestDeck(),
        wire.SubmitDeck(None),
        wire.ReadPicks(0),
        wire.ExportDraft(),
    ]:
        assert (await refusal(eve, request)).code is ErrorCode.FORBIDDEN
    assert (await refusal(eve, wire.SitInDraft("0" * 64))).code is ErrorCode.NOT_NOW
    told = {card.name for frame in eve.frames if isinstance(frame, wire.DraftCards) for card in frame.cards}
    assert (site.records(), eve.status.you, len(told)) == (records, None, 5)


async def test_people_choose_their_seats_and_only_the_opener_starts(person):
    ann, bob = await person("Ann"), await person("Bob")
    await ann.sit(await ann.open(SMALL), 2)
    await bob.sit(ann.draft)
    assert (await refusal(bob, wire.SitInDraft("0" * 64, 2))).code is ErrorCode.TABLE_FULL
    assert (await refusal(bob, wire.StartDraft())).code is ErrorCode.FORBIDDEN
    await ann.socket.close()
    await bob.until(lambda status: status.may_start)
    assert [seat.name for seat in (await bob.ask(wire.StartDraft())).seats] == ["Bob", "Bot 2", "Ann"]
    assert "not the nonce that you pledged" in str(await refusal(bob, wire.GiveDraftNonce("1" * 64)))


async def test_a_pick_is_made_when_its_time_runs_out(site, person, monkeypatch):
    site.stop_time(monkeypatch)
    ann = await person("Ann")
    await begin(DraftRules(seats=2, pick_seconds=30), ann)
    site.wait(29)
    await ann.join(ann.draft)
    assert (ann.status.you.pool, ann.status.you.time_left) == ((), 1000)
    site.wait(1)
    you = (await ann.until(lambda status: status.you.pool)).you
    assert (len(you.pool), you.time_left) == (1, 30_000)


async def test_picks_are_made_for_an_absent_person_until_they_return(site, person, monkeypatch):
    site.stop_time(monkeypatch)
    ann, bob = await person("Ann"), await person("Bob")
    await begin(DraftRules(seats=2), ann, bob)
    await bob.socket.close()
    await ann.until(lambda status: not status.seats[1].connected)
    site.wait(60)
    for _ in range(3):
        await ann.pick()
    await ann.until(lambda status: not status.seats[1].packs)
    await bob.connect(site.url)
    await ann.pick()
    await bob.pick()
    pod = site.store.get(DraftPod, ann.draft)
    assert [pick.automatic for pick in pod.picks if pick.seat == 1] == [True] * 4 + [False]


async def test_a_draft_waits_while_nobody_is_there(site, person, monkeypatch):
    site.stop_time(monkeypatch)
    ann, eve = await person("Ann"), await person("Eve")
    await begin(DraftRules(seats=2, pick_seconds=30), ann)
    await eve.join(ann.draft)
    await ann.socket.close()
    await eve.until(lambda status: not status.seats[0].connected)
    site.wait(3600)
    await ann.connect(site.url)
    assert (ann.status.you.pool, ann.status.you.time_left) == ((), 30_000)


async def test_cards_that_cannot_be_played_are_named_before_any_draft_exists(site, person):
    ann, cube = await person("Ann"), wire.CubeText(f"Shoc\n{CUBE}")
    refused = await ann.ask(wire.OpenDraft(cube), wire.DraftCreated)
    assert refused.draft is None
    assert "line 1: there is no card named 'Shoc'" in refused.left_out[-1]
    await ann.join((await ann.ask(wire.OpenDraft(cube, leave_out=True), wire.DraftCreated)).draft)
    assert ann.status.left_out == refused.left_out
    assert "need 360 cards, and the cube has 9" in str(await refusal(ann, wire.OpenDraft(wire.CubeText("9 Mountain"))))
    assert (await ann.ask(wire.OpenDraft(), wire.DraftCreated)).draft


async def test_a_set_is_downloaded_for_its_first_draft(person, monkeypatch):
    ann = await person("Ann")
    with card_service(monkeypatch) as service:
        monkeypatch.setenv("TAPEDECK_SETS_URL", service.url)
        service.pages["/TST.json.gz"] = page(set_file())
        assert "404" in str(await refusal(ann, wire.OpenDraft("XYZ")))
        await ann.join(await ann.open(SMALL, "tst"))
    assert [each.name for each in (await ann.ask(wire.ListSets(), wire.SetList)).sets] == [ann.status.title]


async def test_a_slow_download_of_a_set_holds_up_no_other_work(person, monkeypatch):
    ann, bob, asked = await person("Ann"), await person("Bob"), asyncio.Queue()
    async with await asyncio.start_server(lambda _, writer: asked.put_nowait(writer), "127.0.0.1") as silent:
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("TAPEDECK_SETS_URL", f"http://127.0.0.1:{silent.sockets[0].getsockname()[1]}")
        opening = asyncio.create_task(refusal(ann, wire.OpenDraft("XYZ")))
        with closing(await asked.get()):
            async with asyncio.timeout(20):
                assert (await bob.ask(wire.ListSets(), wire.SetList)).sets == ()
            assert not opening.done()
    assert "could not be downloaded" in str(await opening)


async def test_a_drafts_work_takes_turns_as_its_drafters_address(site, person, monkeypatch):
    ann, address, payers = await person("Ann"), Account(), []
    monkeypatch.setattr(session, "bill", lambda asker, _: bill(asker, Account(address)))
    await ann.socket.close()
    await ann.connect(site.url)
    for module in steps, requests:
        monkeypatch.setattr(module, "build", lambda *_: payers.append(payer().client) or ["Plains"] * 40)
    await begin(DraftRules(DraftKind.SEALED, seats=2, packs=1), ann)
    await ann.until(lambda status: status.stage == "building")
    await ann.ask(wire.SuggestDeck(), wire.DeckSuggested)
    assert payers == [address, address]


async def finish_picks(ann):
    if ann.status.stage == "seating":
        await ann.send(wire.StartDraft())
        await ann.until(lambda status: status.commitment)
        await ann.send(wire.GiveDraftNonce(ann.nonce))
        await ann.until(lambda status: status.stage != "shuffling")
    await ann.pick_all()


@pytest.mark.parametrize(("stage", "verdict"), [("seating", "ok"), ("picking", "unverified"), ("building", "ok")])
async def test_a_restored_draft_is_ok_only_if_nobody_could_foresee_its_packs(
    site, person, tmp_path_factory, stage, verdict
):
    ann = await person("Ann")
    await (ann.sit(await ann.open(SMALL)) if stage == "seating" else begin(SMALL, ann))
    if stage == "building":
        await ann.pick_all()
    back_up(None, backup := tmp_path_factory.mktemp("backup"))
    await finish_picks(ann)
    published = site.store.get(DraftPod, ann.draft).secret.hex()
    ann.socket.transport.abort()
    await restore(site, backup)
    await ann.connect(site.url)
    assert (ann.status.stage, ann.status.foreseeable) == (stage, verdict == "unverified")
    await finish_picks(ann)
    assert (site.store.get(DraftPod, ann.draft).secret.hex() != published) == (stage == "seating")
    report = audit_draft(stored_draft(site.store, ann.draft), "draft", [], ())
    assert (report.verdict, "restored a backup" in str(report.problems + report.notes)) == (verdict, True)


async def test_a_tournament_tells_its_players_that_its_draft_was_restored(site, person, tmp_path_factory):
    ann = await person("Ann")
    await begin(SMALL, ann)
    back_up(None, backup := tmp_path_factory.mktemp("backup"))
    ann.socket.transport.abort()
    await restore(site, backup)
    await ann.connect(site.url)
    await ann.pick_all()
    await ann.build()
    status = await ann.ask(JoinTournament(ann.status.tournament), TournamentStatus)
    assert (status.restored, status.foreseeable_packs) == (False, True)


@pytest.mark.parametrize("in_the_deck", [False, True])
async def test_a_card_that_an_upgrade_no_longer_reads_is_played_by_hand_or_left_out(
    site, person, monkeypatch, in_the_deck
):
    ann = await person("Ann")
    await begin(DraftRules(seats=2, packs=1, pack_size=3), ann)
    await ann.pick_all()
    pod, usual = site.store.get(DraftPod, ann.draft), steps.compiled_or_assisted
    lost = next(name for name in pod.pool(0) if name not in pod.pool(1))
    card = usual(pod.cards[lost])[0]
    unread = replace(card, faces=(replace(card.faces[0], abilities=(f"{Manual.ANY_TIME}Dance.",)),)), "Dance."
    monkeypatch.setattr(steps, "compiled_or_assisted", lambda facts: unread if facts.name == lost else usual(facts))
    await ann.send(wire.SubmitDeck(("Plains",) * 40 + (lost,) * in_the_deck))
    tournament = site.store.get(Tournament, (await ann.until(lambda status: status.tournament)).tournament)
    deck = site.store.get(LockedDeck, tournament.entries[0].deck).kept.deck
    assert any(card.assisted for card in deck.cards) == tournament.plan.settings.assisted == in_the_deck
    assert {*deck.deck, *deck.sideboard} == {card.name for card in deck.cards}
