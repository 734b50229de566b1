"""Effects on what can be attached, and on equip abilities (CR 701.3, 702.6)."""

from typing import Annotated

from domain.abilities.needs import Part, Place
from domain.abilities.node import Effect, Quality, Selector


class AttachesOnlyTo(Quality, frozen=True):
    hosts: Selector


class CantHost(Quality, frozen=True):
    """ "Can't be equipped", "can't be enchanted by other Auras"."""

    what: Selector


class AsItAttaches(Quality, frozen=True):
    """A word is chosen as it becomes attached (CR 614.1)."""

    choice: Annotated[Effect, Part(Place.REPLACEMENT)]
    """A `ChooseWord`."""


class EquipsAnyTime(Quality, frozen=True):
    """Of a player."""
