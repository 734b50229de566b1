"""What a client can ask for in a draft's room."""

from domain.limited.draft import outside_pool, pool_problems
from server.bots.drafting.building import build, lands_for
from server.model.draft_pod import CardPicked, DeckBuilt, DrafterLeft, DrafterSeated, DraftNonceGiven, DraftStage
from server.protocol import drafts as wire
from server.protocol.endpoints import Client
from server.protocol.frames import encode
from server.protocol.replay import File
from server.services.drafts import steps
from server.services.drafts.live_draft import LiveDraft, in_draft
from server.services.people import identified
from server.store.draft_archives import archiving, is_revealed
from server.system.rejections import ErrorCode, Rejected
from server.system.time import now
from server.trust.draft_archive import SUFFIX, PickMade
from server.trust.secret import pledge_of
from server.work.accounts import on_behalf_of
from server.work.loop import in_thread, on_loop
from server.work.suspending import in_slices

MOST_CHANGES = 500
_NOT_YET = "that shows other players' cards, so it can be had once the tournament is over"


@in_draft
async def join_draft(live: LiveDraft, client: Client, request: wire.JoinDraft) -> None:
    live.admit(client, identified(client))
    await live.tell_all()


@in_draft
async def sit_in_draft(live: LiveDraft, client: Client, request: wire.SitInDraft) -> None:
    pod, player = live.pod, live.members.viewpoints[client]
    live.check_stage(DraftStage.SEATING)
    free = [seat for seat, drafter in enumerate(pod.drafters) if drafter.player in (None, player)]
    seat = next((each for each in (request.seat, pod.seat_of(player), *free) if each is not None), None)
    if seat is None or seat not in free:
        raise Rejected(ErrorCode.TABLE_FULL, "that seat is not free" if free else "every seat in this draft is taken")
    _check_changes(live)
    await live.read_name(player)
    await live.store(DrafterSeated(player, seat, request.pledge))


@in_draft
async def leave_draft(live: LiveDraft, client: Client, request: wire.LeaveDraft) -> None:
    live.seat(client, DraftStage.SEATING)
    await live.store(DrafterLeft(live.members.viewpoints[client]))


@in_draft
async def start_draft(live: LiveDraft, client: Client, request: wire.StartDraft) -> None:
    live.seat(client, DraftStage.SEATING)
    if not live.may_start(live.members.viewpoints[client]):
        raise Rejected(ErrorCode.FORBIDDEN, "whoever opened the draft starts it, unless they are away")
    steps.commit(live.pod, live.host.signer)
    await live.store()


@in_draft
async def give_nonce(live: LiveDraft, client: Client, request: wire.GiveDraftNonce) -> None:
    seat = live.seat(client)
    if (drafter := live.pod.drafters[seat]).nonce == request.nonce:
        return
    live.check_stage(DraftStage.SHUFFLING)
    if pledge_of(request.nonce) != drafter.pledge:
        raise Rejected(ErrorCode.MALFORMED, "that is not the nonce that you pledged")
    await live.store(DraftNonceGiven(seat, request.nonce))


@in_draft
async def pick_card(live: LiveDraft, client: Client, request: wire.PickCard) -> None:
    seat, draft = live.seat(client), live.pod.draft
    if not draft or request.number != len(draft.pools[seat]) or not draft.pack(seat):
        raise Rejected(ErrorCode.STALE_PROMPT, "that pick has been made, or its pack has not come yet")
    if request.card not in draft.pack(seat):
        raise Rejected(ErrorCode.ILLEGAL_ANSWER, f"{request.card!r} is not in the pack")
    await live.store(CardPicked(now(), PickMade(seat, request.card, automatic=False)))


@in_draft
async def suggest_deck(live: LiveDraft, client: Client, request: wire.SuggestDeck) -> None:
    pool, rate, spells = live.pod.pool(live.seat(client, DraftStage.BUILDING)), live.rate, request.spells
    if problems := list(outside_pool(spells or (), pool)):
        raise Rejected(ErrorCode.UNPLAYABLE_DECK, "; ".join(problems))

    def suggested() -> list[str]:
        return build(pool, rate) if spells is None else [*spells, *lands_for(spells, pool, rate)]

    with on_behalf_of(client):
        deck = await in_slices(suggested)
    client.send(encode(wire.DeckSuggested(tuple(deck))))


@in_draft
async def submit_deck(live: LiveDraft, client: Client, request: wire.SubmitDeck) -> None:
    seat, pod = live.seat(client, DraftStage.BUILDING), live.pod
    if request.deck is not None and (problems := list(pool_problems(request.deck, pod.pool(seat)))):
        raise Rejected(ErrorCode.UNPLAYABLE_DECK, "; ".join(problems))
    if request.deck != pod.drafters[seat].deck:
        if pod.drafters[seat].deck:
            _check_changes(live)
        await live.store(DeckBuilt(seat, request.deck))


@in_draft
async def read_picks(live: LiveDraft, client: Client, request: wire.ReadPicks) -> None:
    own, pod, seat = live.seat(client, DraftStage.BUILDING, DraftStage.PLAYING), live.pod, request.seat
    if seat >= pod.rules.seats:
        raise Rejected(ErrorCode.MALFORMED, f"this draft has {pod.rules.seats} seats")
    if seat != own and not is_revealed(live.host.store, pod):
        raise Rejected(ErrorCode.FORBIDDEN, _NOT_YET)
    assert pod.draft
    picks, automatic = tuple(pod.draft.picks[seat]), tuple(each.automatic for each in pod.picks if each.seat == seat)
    reply = wire.PicksRead(seat, picks, automatic, pod.pool(seat), pod.drafters[seat].deck)
    names = {*reply.pool, *(name for pick in picks for name in pick.pack)}
    with on_behalf_of(client):
        await on_loop(live.telling(client, encode(reply), names))


@in_draft
async def export_draft(live: LiveDraft, client: Client, request: wire.ExportDraft) -> None:
    live.seat(client)
    if not is_revealed(live.host.store, live.pod):
        raise Rejected(ErrorCode.FORBIDDEN, _NOT_YET)
    with on_behalf_of(client):
        archive = await on_loop(archiving(live.host.store, live.pod, live.host.signer))
        client.send(encode(File(live.pod.id + SUFFIX, await in_thread(archive.pack))))


def _check_changes(live: LiveDraft) -> None:
    if live.pod.changes >= MOST_CHANGES:
        raise Rejected(ErrorCode.FORBIDDEN, "seats and decks have been changed too often in this draft")
