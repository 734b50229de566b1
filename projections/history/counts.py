"""An amount that a card works out from what has happened, in words."""

from domain.events.base import Event
from domain.events.combat import Attacked, DamageDealt, DamagePrevented
from domain.events.objects import CountersAdded, ObjectCreated, ObjectMoved, Verb
from domain.events.players import DieRolled, LifeGained, LifeLost, ManaSpent
from domain.events.stack import AbilityActivated, HistoryCounted, ResolutionBegan, SpellCast
from domain.events.terms import Zone
from domain.events.turn import TurnBegan
from domain.state.state import State

_KINDS: dict[type[Event] | Verb, str] = {
    LifeLost: "life lost",
    LifeGained: "life gained",
    DamageDealt: "damage dealt",
    DamagePrevented: "damage prevented",
    CountersAdded: "counter(s) put on",
    ManaSpent: "mana spent",
    SpellCast: "spell(s) cast",
    Attacked: "attack(s)",
    AbilityActivated: "activation(s)",
    ResolutionBegan: "resolution(s)",
    ObjectCreated: "token(s) created",
    DieRolled: "roll(s)",
    Verb.DRAW: "card(s) drawn",
    Verb.DISCARD: "card(s) discarded",
    Verb.MILL: "card(s) milled",
    Verb.SACRIFICE: "sacrifice(s)",
}


def count_words(state: State, count: HistoryCounted) -> str:
    """Such as "4 life lost this turn" or, if it is not their plain total, "1, going by the life lost this turn"."""
    events = [state.log[number - 1] for number in count.events]
    turns = state.history.this_game(TurnBegan)
    began = next((turn.n for turn in reversed(turns) if turn.n < count.n), 0)
    when = "this turn" if min(count.events, default=began) >= began else "earlier in the game"
    kinds = {_kind(state, event) for event in events}
    if len(kinds) != 1 or not (kind := kinds.pop()):
        return f"{count.amount}, going by what happened {when}"
    total = sum(map(_size, events))
    if count.amount != total:
        return f"{count.amount}, going by the {kind.replace('(s)', 's')} {when}"
    return f"{total} {kind.replace('(s)', '' if total == 1 else 's')} {when}"


def _size(event: Event) -> int:
    return sum(mana.count for mana in event.mana) if isinstance(event, ManaSpent) else getattr(event, "amount", 1)


def _kind(state: State, event: Event) -> str:
    if not isinstance(event, ObjectMoved):
        return _KINDS.get(type(event), "")
    if event.origin is Zone.BATTLEFIELD and event.verb is not Verb.SACRIFICE:
        died = event.zone is Zone.GRAVEYARD and state.object(event.object).is_creature
        return "creature(s) that died" if died else "permanent(s) that left"
    return "permanent(s) that entered" if event.zone is Zone.BATTLEFIELD else _KINDS.get(event.verb, "")
