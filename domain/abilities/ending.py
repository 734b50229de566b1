"""Lasting effects that a player may end (CR 116.2c)."""

from domain.abilities.node import Quality


class MayBeEnded(Quality, frozen=True):
    """A player who is its subject, or else the effect's controller, may pay to end the effect (CR 116.2c)."""

    mana: str
