"""What the rules cannot carry out in a game between teams."""

from collections.abc import Iterator

from domain.abilities.kinds import Static
from domain.abilities.node import Node
from domain.abilities.scripts import Script
from domain.abilities.selectors import ActivePlayer
from domain.events.values import Card
from domain.oracle.cards import explain


def unfit_for_teams(card: Card) -> str | None:
    """A line that means one of the active players (CR 805.9, 805.10c), but never resolves, so nobody says which."""
    statics = ((line, ability) for line, ability in explain(card) if isinstance(ability, Static))
    return next((line for line, ability in statics if ActivePlayer() in _outside_scripts(ability)), None)


def _outside_scripts(node: Node) -> Iterator[Node]:
    yield node
    for child in node.children():
        if not isinstance(child, Script):
            yield from _outside_scripts(child)
