"""Refuses what the grammar can parse but the rules are not known to carry out.

One pass compares what each node declares that it needs with what its surroundings provide. It names no kind of node
but the ability itself. The declarations are in `domain/abilities/node.py`, and their terms in `needs.py` beside it.
"""

from collections.abc import Container, Hashable
from functools import cache

from msgspec.structs import fields

from domain.abilities.kinds import Ability
from domain.abilities.needs import Link, Need, Part, Place
from domain.abilities.node import Node

_DIRECT = frozenset({Need.CHOICE, Need.GROUP})
"""These reach a node's own parts, and go no deeper unless a part passes them on."""
_PLAIN = Part()


class Refused(Exception):
    """Says which node cannot work, and why."""

    def __init__(self, node: Node, reason: str) -> None:
        super().__init__(f"{type(node).__name__} {reason}")


def validate(ability: Ability, card: Container[Hashable] | None = None) -> None:
    """`card` is what the whole card provides. For a line by itself, the card is taken to provide all that it could."""
    run = _Pass(ability, card)
    run.visit(ability, Place.NOWHERE, frozenset({Need.X} if ability.x_from and run.on_card(ability.x_from) else ()))


class _Pass:
    def __init__(self, ability: Ability, card: Container[Hashable] | None) -> None:
        self.ability, self.card = ability, card
        self.noted = set(filter(self.on_card, ability.from_costs))
        """What the text so far provides to the text that follows."""

    def on_card(self, need: Hashable) -> bool:
        return self.card is None or need in self.card

    def visit(self, node: Node, place: Place, supplied: frozenset[Hashable]) -> None:
        """`supplied` is what the nodes around this one give it."""
        if node is not self.ability and not (place and place in node.works_in):
            raise Refused(node, f"is not known to work in a {str(place.name).lower().replace('_', ' ')}")
        for need in node.needs:
            if not (need in supplied or need in self.noted or (isinstance(need, Link) and self.on_card(need))):
                raise Refused(node, f"needs {_words(need)}")
        if flaw := node.flaw(self.ability):
            raise Refused(node, flaw)

        if not _DIRECT.isdisjoint(supplied):
            supplied -= _DIRECT.difference(node.passes_on)
        if isinstance(node, Ability) and node is not self.ability:
            supplied |= self.noted  # A delayed trigger keeps what had been noted when it was made.
        if supplies := node.supplies:
            supplied = supplied.union(supplies)
        for name, part in _parts(type(node)):
            value = getattr(node, name)
            for child in value if isinstance(value, tuple) else (value,):
                if isinstance(child, Node) and part is _PLAIN:
                    self.visit(child, node.place or place, supplied)
                elif isinstance(child, Node):
                    self.visit_part(child, part, node.place or place, supplied)
        self.noted.difference_update(node.loses)
        self.noted.update(node.provides)

    def visit_part(self, node: Node, part: Part, place: Place, supplied: frozenset[Hashable]) -> None:
        hidden = set(self.noted if part.announced else ())
        self.noted -= hidden
        self.visit(node, part.place or place, supplied.union(part.supplies).difference(part.withholds))
        self.noted |= hidden


@cache
def _parts(kind: type[Node]) -> list[tuple[str, Part]]:
    """The fields, in the order in which the rules read them."""
    parts = [(field.name, getattr(field.type, "__metadata__", (_PLAIN,))[0]) for field in fields(kind)]
    return sorted(parts, key=lambda named: not named[1].first)


def _words(need: Hashable) -> str:
    if isinstance(need, Link):
        return f'"{need.what}" from another part of its card'
    return need.value if isinstance(need, Need) else f'"{need}" from a trigger, a cost or an earlier instruction'
