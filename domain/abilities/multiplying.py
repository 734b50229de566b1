"""One effect in place of many that are alike, such as the one that each mana spent on a spell has (CR 106.6a)."""

from collections.abc import Iterable
from itertools import repeat

from msgspec.structs import replace

from domain.abilities.amounts import Number, Product
from domain.abilities.casting_restrictions import CantBeCountered
from domain.abilities.changes import GainAbilities
from domain.abilities.effects.lasting import Lasting
from domain.abilities.keywords import Keyword
from domain.abilities.node import Effect, Quality
from domain.abilities.replacements import EntersWithCounters


def multiplied(effect: Effect, times: int) -> Iterable[Effect]:
    """Instructions that do what following this one so many times would."""
    if times > 1 and isinstance(effect, Lasting):
        qualities = tuple(filter(None, (_in_one(quality, times) for quality in effect.effect.qualities)))
        if len(qualities) == len(effect.effect.qualities):
            return (replace(effect, effect=replace(effect.effect, qualities=qualities)),)
    return repeat(effect, times)


def _in_one(quality: Quality, times: int) -> Quality | None:
    match quality:
        case EntersWithCounters(kind, amount):
            return EntersWithCounters(kind, Product(amount, Number(times)))
        case GainAbilities(lines) if set(lines) <= set(Keyword):  # Further instances of these are redundant.
            return quality
        case CantBeCountered():
            return quality
    return None
