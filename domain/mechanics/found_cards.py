"""Exiling the cards that a player finds in a search, for another player to play."""

from collections.abc import Sequence
from itertools import product

from domain.abilities.context import Context
from domain.abilities.effects.zones import carry_out
from domain.abilities.node import Quality
from domain.engine.choices import choose_entities
from domain.engine.prompts import Procedure
from domain.events.slots import Slot
from domain.events.terms import ObjectId, Seat, Zone
from domain.rules.stack.resolution import follow
from domain.rules.zones.zone_changes import ZoneChange

PLAY_IT = (
    "You may play ~ for as long as it remains exiled,"
    " and you may spend mana as though it were mana of any color to cast it."
)


class ExilesWhatIsFound(Quality, frozen=True):
    """Of a player who searches their own library. The effect's controller may play those cards."""


def exile_found(ctx: Context, seat: Seat, found: Sequence[ObjectId]) -> Procedure[None]:
    """The rest of the searching ability can see them in exile, but does not move them."""
    game = ctx.game
    takers = list(dict.fromkeys(theirs.controller for _, theirs in game.rules(ExilesWhatIsFound, seat)))
    if not (takers and found):
        return
    chosen = yield from choose_entities(game, seat, takers, 1, 1, "Choose who may play the cards.", ctx.source)
    exiled = ctx.present((yield from carry_out(ctx, [ZoneChange(card, Zone.EXILE) for card in found])))
    ctx.bind(Slot.TAKEN, (*ctx.recall(Slot.TAKEN), *exiled))
    for taker, card in product(chosen, exiled):
        yield from follow(game, PLAY_IT, card, taker)
