"""Bots draft the decks for a simulated tournament, in pods of at most eight."""

from collections.abc import Callable
from hashlib import sha256

import msgspec

from domain.limited.draft import MOST_SEATS, DraftRules
from server.bots.drafting.rating import ratings
from server.cards.catalogue import STARTER_POOL_ONLY
from server.cards.supplies import named_supply
from server.model.draft_pod import DraftPod
from server.services.drafts import steps
from server.system.errors import Unusable
from server.system.home import home
from server.system.rejections import Rejected
from server.trust.draft_archive import digest
from server.trust.secret import Secret
from server.trust.signing import Signer


class DraftedField:
    def __init__(self, named: str, players: int, seed: int, warn: Callable[[str], object]) -> None:
        """`named` is a set's code, or the path of a cube's list."""
        checked, count = named_supply(named, home()), -(-players // MOST_SEATS)
        if STARTER_POOL_ONLY in checked.faults:
            raise Unusable(f"{named} cannot be drafted: {STARTER_POOL_ONLY}")
        for fault in checked.faults:
            warn(f"left out: {fault}")
        rate = ratings({card.name: card for card in checked.cards}, checked.supply)
        self.signer = Signer(sha256(f"key draft {seed}".encode()).digest())
        event = f"{players} {digest(msgspec.json.encode(checked.supply))}"
        self.pods: list[DraftPod] = []
        for number in range(count):
            rules = DraftRules(seats=len(range(number, players, count)))
            try:
                pod = steps.open_pod(rules, checked, None, Secret.seeded(f"draft {seed} {number} of {event}"))
            except Rejected as rejection:
                raise Unusable(str(rejection)) from None
            steps.commit(pod, self.signer)
            steps.act_for(pod, rate)
            self.pods.append(pod)
        self.decks = [deck for pod in self.pods for deck in steps.playable_decks(pod)]
