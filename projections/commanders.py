"""What Commander keeps count of for a whole game."""

from collections import Counter

from domain.events.combat import DamageDealt
from domain.events.game import Returned
from domain.events.objects import CardsCreated
from domain.events.positions import PositionResumed
from domain.events.stack import SpellCast
from domain.events.terms import Entity, is_player
from domain.state.signature_spells import is_signature_spell
from domain.state.state import State
from projections.sight import Sight
from projections.view import CommanderView, Tally

CHANGED_BY = frozenset({CardsCreated, SpellCast, DamageDealt, Returned, PositionResumed})


def commanders(state: State, sight: Sight) -> tuple[CommanderView, ...]:
    dealt = {(player.seat, name): Counter[Entity]() for player in state.players for name in player.commanders}
    if not dealt:
        return ()
    for damage in state.history.since_start(DamageDealt):
        if damage.combat and is_player(damage.to) and (source := state.object(damage.source)).commander:
            dealt[source.owner, source.commander_card][damage.to] += damage.amount
    for record in state.earlier_commanders():
        dealt[record.owner, record.card].update(dict(record.damage))
    lethal = state.rules.commander_damage or 0
    return tuple(
        CommanderView(
            owner,
            sight.named(state.cards[name].shown(None)),
            state.casts_from_command(owner, name),
            tuple(Tally(sight.mention(state, seat), amount) for seat, amount in sorted(amounts.items()) if lethal),
            lethal,
            is_signature_spell(state, name),
        )
        for (owner, name), amounts in dealt.items()
    )
