"""What an ability asks the rules to look out for."""

from __future__ import annotations

from msgspec import Struct

from domain.abilities.node import Node


class Watch(Struct, frozen=True):
    """One thing that the rules must be able to look up while an ability functions."""

    key: type
    node: Node
    holder: Node
    """The ability or standing effect that the node is part of."""
    only_source: bool = False
    """It need not be looked up for any other object."""
