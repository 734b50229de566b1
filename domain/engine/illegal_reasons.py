"""Why something may not be done. The checks of legality return these, so explanation and verdict always agree."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from domain.abilities.context import Context


class IllegalReason(Struct, frozen=True):
    why: str
    """Addressed to the player who tries. It names no card: only a viewer's sight may do that."""
    rule: str
    by: Context | None = None
    """The ability or effect that forbids it, if the rules alone do not."""


def ban(effects: Iterable[Context], rule: str) -> IllegalReason | None:
    """For the first of these effects, if there is one."""
    return next((IllegalReason("an effect forbids it", rule, ctx) for ctx in effects), None)
