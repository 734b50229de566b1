"""Losing unspent mana (CR 106.4, 500.5)."""

from collections.abc import Iterable

from domain.abilities.node import Quality
from domain.abilities.restrictions import KeepsMana
from domain.engine.choices import choose_option
from domain.engine.game import Game
from domain.engine.prompts import Procedure
from domain.engine.proposals import perform
from domain.engine.secrecy import PUBLIC
from domain.events.mana import merged, total
from domain.events.players import ManaConverted, ManaLost
from domain.events.terms import Purpose, Seat, Step
from domain.events.values import Expiry, Mana
from domain.rules.life import LoseLife
from domain.state.objects import Player

_OVER_AFTER: dict[Step | None, tuple[Expiry | None, ...]] = {
    Step.END_COMBAT: (None, Expiry.END_OF_COMBAT),
    Step.CLEANUP: (None, Expiry.END_OF_COMBAT, Expiry.END_OF_TURN),
}


class ConvertsLostMana(Quality, frozen=True):
    """Of a player: mana that they would lose becomes this type instead."""

    type: str


class LosesLifeWithMana(Quality, frozen=True):
    """Of a player: as much life as the mana that they lose."""


def due_to_be_lost(game: Game, player: Player) -> list[Mana]:
    """As this step ends."""
    over = _OVER_AFTER.get(game.state.step, (None,))
    kept = "".join(rule.types for rule, _ in game.rules(KeepsMana, player.seat))
    return [mana for mana in player.pool if mana.type not in kept and mana.lasts in over]


def empty_pool(game: Game, player: Player) -> Procedure[None]:
    yield from lose_mana(game, player.seat, due_to_be_lost(game, player), "500.5")


def lose_mana(game: Game, seat: Seat, mana: Iterable[Mana], rule: str = "") -> Procedure[tuple[Mana, ...]]:
    """Returns what was lost."""
    if not (lost := merged(mana)):
        return ()
    if types := list(dict.fromkeys(each.type for each, _ in game.rules(ConvertsLostMana, seat))):
        labels, text = [f"{{{type}}}" for type in types], "Choose what your unspent mana becomes."
        type = types[(yield from choose_option(game, seat, labels, text, None, Purpose.MANA, depends_on=PUBLIC))]
        changed = tuple(each for each in lost if each.type != type or each.lasts)
        if changed and game.state.exists(seat):
            game.emit(ManaConverted(seat, changed, type))
        return ()
    game.emit(ManaLost(seat, lost, rule=rule))
    for _ in list(game.rules(LosesLifeWithMana, seat)):
        yield from perform(game, [LoseLife(seat, total(lost))])
    return lost
