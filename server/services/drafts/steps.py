"""What the host does in a draft. Each function only adds facts to the pod, which its caller saves."""

from collections import Counter
from collections.abc import Collection, Iterable

import msgspec

from domain.cards.formats import DeckFormat
from domain.limited.draft import BASIC_LANDS, DraftRules, deal
from server.bots.drafting.building import build
from server.bots.drafting.picking import choose
from server.bots.drafting.rating import Ratings
from server.cards.pinning import compiled_or_assisted
from server.cards.playable_deck import PlayableDeck
from server.cards.supplies import CheckedSupply
from server.model.draft_pod import CardPicked, DeckBuilt, DraftCommitted, DraftOpened, DraftPod, DraftStage, PacksDealt
from server.model.table_facts import Settings
from server.model.tournament_facts import Plan
from server.system.rejections import ErrorCode, Rejected
from server.system.time import now
from server.trust.draft_archive import DraftCommitment, PickMade, digest
from server.trust.secret import Secret
from server.trust.signing import Signer, draw_spare_key

SPARE_BASICS = 20
"""Of each kind, in a person's deck and sideboard together, so that they can change colors between games."""
_A_WEEK = 7 * 24 * 60


def open_pod(rules: DraftRules, checked: CheckedSupply, organiser: str | None, secret: Secret) -> DraftPod:
    if shortage := rules.shortage(checked.supply):
        raise Rejected(ErrorCode.UNPLAYABLE_DECK, shortage)
    pod = DraftPod(secret.public_id("draft"))
    pod.trigger_event(DraftOpened(now(), organiser, secret.hex(), rules, checked.supply, checked.cards, checked.faults))
    return pod


def commit(pod: DraftPod, signer: Signer) -> None:
    pledges = tuple(drafter.pledge for drafter in pod.drafters)
    supply, (private, public) = digest(msgspec.json.encode(pod.supply)), draw_spare_key()
    promise = DraftCommitment(pod.id, pod.secret.digest(), pod.rules, supply, pledges, public)
    pod.trigger_event(DraftCommitted(now(), signer.sign(promise), private))


def act_for(pod: DraftPod, rate: Ratings, overdue: Collection[int] = ()) -> None:
    """Does all that waits for no person. Bots also make one decision for each seat that is `overdue`."""
    late, seats = set(overdue), range(pod.rules.seats)
    if pod.stage is DraftStage.SHUFFLING and late.issuperset(seat for seat in seats if pod.is_awaited(seat)):
        key = pod.secret.stream_key(drafter.nonce for drafter in pod.drafters)
        pod.trigger_event(PacksDealt(now(), tuple(map(tuple, deal(pod.rules, pod.supply, key)))))
        late.clear()
    if not (draft := pod.draft):
        return
    total = sum(len(packs[0]) for packs in pod.packs)
    while due := [seat for seat in seats if pod.is_awaited(seat) and (seat in late or seat not in pod.people)]:
        late.discard(seat := due[0])
        if draft.over:
            pod.trigger_event(DeckBuilt(seat, tuple(build(draft.pools[seat], rate))))
        else:
            card = choose(draft.pack(seat), draft.picks[seat], total, rate)
            pod.trigger_event(CardPicked(now(), PickMade(seat, card, automatic=True)))


def playable_decks(pod: DraftPod) -> list[PlayableDeck]:
    """The rest of each pool is its sideboard (CR 100.4b), but for any card that an upgrade has left unsupported."""
    decks = []
    for seat, drafter in enumerate(pod.drafters):
        assert drafter.deck
        spare = Counter(dict.fromkeys(BASIC_LANDS.values(), SPARE_BASICS) if drafter.player else ())
        own = Counter(pod.pool(seat)) | spare | Counter(drafter.deck)
        pins = {name: card for name in sorted(own) if (card := compiled_or_assisted(pod.cards[name])[0])}
        pins = {name: card for name, card in pins.items() if name in drafter.deck or not card.assisted}
        sideboard = sorted(name for name in (own - Counter(drafter.deck)).elements() if name in pins)
        decks.append(PlayableDeck("Drafted", drafter.deck, tuple(pins.values()), sideboard=tuple(sideboard)))
    return decks


def tournament_plan(pod: DraftPod, decks: Iterable[PlayableDeck]) -> Plan:
    """One person alone keeps nobody waiting. Only after an upgrade can a deck have a card that is played by hand."""
    alone, assisted = len(pod.people) == 1, any(card.assisted for deck in decks for card in deck.cards)
    return Plan(
        DeckFormat.LIMITED,
        Settings(pod.rules.best_of, assisted=assisted, takebacks=3 if alone else 0),
        round_minutes=50 if pod.rules.pick_seconds and not alone else None,
        arrival_minutes=_A_WEEK if alone else 15,
        break_seconds=0 if alone else 30,
        late_entries=False,
    )
