"""Drafts without sockets, so that there can be many."""

from collections import Counter
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from domain.limited.draft import Draft, DraftKind, DraftRules, deal
from domain.limited.packs import Cube
from server.cards.supplies import CheckedSupply
from server.model.draft_pod import CardPicked, DrafterSeated, PacksDealt
from server.services.drafts import steps
from server.services.drafts.live_draft import LiveDraft
from server.trust.draft_archive import PickMade
from server.trust.secret import Secret
from server.trust.signing import Signer
from tests.limited import BOOSTER, FACTS, NAMES

HOST = SimpleNamespace(signer=Signer(bytes(32)), store=None)


def random_rules(rng):
    return DraftRules(rng.choice([DraftKind.DRAFT] * 4 + [DraftKind.SEALED]), *(rng.randint(2, n) for n in (8, 3, 6)))


def test_a_thousand_drafts_lose_no_card_and_show_a_seat_only_its_own_packs():
    cube = Cube("Cube", tuple(f"card {number}" for number in range(150)))
    for seed in range(1000):
        rng = Random(seed)
        rules = random_rules(rng)
        rounds = deal(rules, cube, b"%d" % seed)
        draft, taken = Draft(rules.kind, rounds), set()
        while not draft.over:
            seat = rng.choice([seat for seat in range(rules.seats) if draft.queues[seat]])
            made = sum(pick.round == draft.round for pick in draft.picks[seat])
            opened = rounds[draft.round][(seat - draft.direction * made) % rules.seats]
            assert set(draft.pack(seat)) == set(opened) - taken
            taken.add(card := rng.choice(draft.pack(seat)))
            draft.pick(seat, card)
        dealt = Counter(name for packs in rounds for pack in packs for name in pack)
        assert Counter(name for pool in draft.pools for name in pool) == dealt
        assert ({len(pool) for pool in draft.pools}, set(dealt.values())) == ({rules.packs * rules.pack_size}, {1})


class Listener:
    def __init__(self):
        self.frames = []
        self.send = self.frames.append


async def heard(rules, packs, picks):
    """All that the person in the first seat is sent."""
    pod = steps.open_pod(rules, CheckedSupply(BOOSTER, tuple(FACTS.values()), ()), None, Secret(b"secret"))
    live, listener = LiveDraft(HOST, pod), Listener()
    for seat, player in enumerate(["ann", "bob"]):
        pod.trigger_event(DrafterSeated(player, seat, player))
        live.names[player] = player
    with patch.object(steps, "draw_spare_key", lambda: ("", "")):
        steps.commit(pod, HOST.signer)
    live.admit(listener, "ann")
    for fact in [PacksDealt(0, packs), *(CardPicked(0, PickMade(*pick, automatic=False)) for pick in picks)]:
        pod.trigger_event(fact)
        await live.tell_all()
    return listener.frames


@pytest.mark.parametrize("seed", range(20))
async def test_twin_drafts_that_differ_only_in_unseen_cards_send_a_seat_the_same_frames(seed):
    rng = Random(seed)
    rules = random_rules(rng)
    rounds = deal(rules, Cube("Cube", tuple(NAMES)), b"%d" % seed)
    draft, picks = Draft(rules.kind, rounds), []
    while not draft.over:
        seat = rng.choice([seat for seat in range(rules.seats) if draft.queues[seat]])
        picks.append((seat, rng.choice(draft.pack(seat))))
        draft.pick(*picks[-1])
    seen = {*draft.pools[0], *(name for pick in draft.picks[0] for name in pick.pack)}
    unseen = [name for name in NAMES if name not in seen]
    swapped = dict(zip(unseen, unseen[1:] + unseen[:1], strict=True))
    twin = [[tuple(swapped.get(name, name) for name in reversed(pack)) for pack in packs] for packs in rounds]
    if rules.kind is DraftKind.SEALED:
        twin = [[own[0], *others[1:]] for own, others in zip(rounds, twin, strict=True)]

    frames = await heard(rules, rounds, picks)
    assert frames == await heard(rules, twin, [(seat, swapped.get(card, card)) for seat, card in picks])
    assert all(f'"{name}"'.encode() in b"".join(frames) for name in draft.pools[0])
