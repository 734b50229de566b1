"""Signature spells, which a game keeps among the commanders so that they are cast and taxed alike."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from domain.events.terms import Seat
from domain.state.state import State


class HasIdentity(Protocol):
    @property
    def color_identity(self) -> str: ...


C = TypeVar("C", bound=HasIdentity)


def paired(leaders: Sequence[C], spells: Sequence[C]) -> list[tuple[C, C]]:
    """In the order listed, unless only the other way round keeps each spell within its commander's colors."""
    listed, swapped = (list(zip(leaders, each, strict=False)) for each in (spells, spells[::-1]))
    return next((pairs for pairs in (listed, swapped) if all(fits(*pair) for pair in pairs)), listed)


def fits(leader: HasIdentity, spell: HasIdentity) -> bool:
    return set(spell.color_identity) <= set(leader.color_identity)


def is_signature_spell(state: State, commander: str) -> bool:
    """`commander` names its card. A merged token has none."""
    card = state.cards.get(commander) if state.rules.signature_spells else None
    return card is not None and card.faces[0].is_instant_or_sorcery


def leader_of(state: State, owner: Seat, spell: str) -> str | None:
    cards = [state.cards[name] for name in state.players[owner].commanders]
    spells = [card for card in cards if is_signature_spell(state, card.name)]
    pairs = paired([card for card in cards if card not in spells], spells)
    return next((leader.name for leader, own in pairs if own.name == spell), None)
