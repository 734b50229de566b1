"""Lasting effects that a player may end (CR 116.2c)."""

from domain.abilities.node import Quality


class MayBeEnded(Quality, frozen=True):
    """The controller of the lasting effect that this is a part of may pay to end it (CR 116.2c)."""

    mana: str
