"""What was paid, and how amounts came about. Each function is given the game just before the event."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, TypeAlias

from domain.events.base import Event
from domain.events.combat import Attacked, DamageDealt
from domain.events.game import PlayerLost
from domain.events.objects import CountersAdded, CountersRemoved, ObjectMoved, Tapped, Untapped
from domain.events.players import LifeLost, ManaAdded, ManaSpent
from domain.events.stack import AbilityActivated, Fizzled, HistoryCounted, SpellCast
from domain.events.terms import ITS_COUNTERS, ObjectId, Zone
from domain.events.values import Characteristics, Mana, with_names
from domain.state.objects import GameObject
from projections.history.sentences import ViewedState, say, symbols
from projections.replay.replay import LinkIndex, Row, Working
from projections.view import Mention, Words
from projections.why.grounds import departure, latest
from projections.why.rules import LAYERS

Cite: TypeAlias = Callable[[Iterable[int]], tuple[LinkIndex, ...]]
"""The links for those of these events that the viewer may know of."""
MOST_ORIGINS = 20
_COSTS = (Tapped, Untapped, LifeLost, ObjectMoved, CountersAdded, CountersRemoved)


def with_name(text: str, source: Mention) -> str:
    return with_names(text, source.name)


def quoted(viewed: ViewedState, source: ObjectId, text: str) -> Words:
    name = viewed.name(source)
    return say(name, f": {with_name(text, name)}").words()


def _figures(face: Characteristics) -> str:
    return f"{face.power or 0}/{face.toughness or 0}"


def size(viewed: ViewedState, subject: GameObject, cite: Cite) -> Working:
    """Each effect on an object, in the order of CR 613."""
    name, own = viewed.name(subject.id), subject.own
    title = say(name, f" is {_figures(subject.now)}") if subject.is_creature else say("Effects on ", name)
    base = [] if own.power is None else [Row((f"Without effects it is {_figures(own)}",))]
    return Working(title.words(), (*base, *_effects(viewed, subject, cite)))


def _effects(viewed: ViewedState, subject: GameObject, cite: Cite) -> Iterator[Row]:
    """Like effects, such as those of one ability activated again and again, share a row."""
    state, origins = viewed.state, defaultdict[tuple[ObjectId, str], list[int]](list)
    for id, lasting in state.effects.items():
        if subject.id in lasting.affected:
            origins[lasting.source, lasting.clause.text].append(state.log[state.effect_timestamps[id] - 1].cause)
    for effect, alike in groupby(subject.contributions):
        layer, rule, times = f"Layer {effect.layer}, ", LAYERS.get(effect.layer, ""), len(list(alike))
        if effect.source == ITS_COUNTERS:
            yield Row((layer, f"{effect.text} ×{subject.counters.get(effect.text.removesuffix(' counter'), 0)}"), rule)
        else:
            words = layer, *quoted(viewed, effect.source, effect.text), *([f" ×{times}"] if times > 1 else [])
            latest_origins = origins[effect.source, effect.text][-MOST_ORIGINS:]
            yield Row(words, rule, cite((*effect.counted, *dict.fromkeys(latest_origins))))


def payment(viewed: ViewedState, paid: Sequence[Event], cite: Cite) -> Iterator[Working]:
    spent = [mana for event in paid if isinstance(event, ManaSpent) for mana in event.mana]
    sources = defaultdict[Mention, list[Mana]](list)
    for mana in spent:
        sources[viewed.name(mana.source)].append(mana)
    rows = [_mana(viewed, source, mana, cite) for source, mana in sources.items()]
    if others := cite(event.n for event in paid if isinstance(event, _COSTS)):
        rows.append(Row(("Other costs" if rows else "Costs",), cites=others))
    if rows:
        yield Working((f"Paid {symbols(spent)}" if spent else "Paid",), tuple(rows))


def _mana(viewed: ViewedState, source: Mention, mana: list[Mana], cite: Cite) -> Row:
    added = latest(viewed.state, ManaAdded, lambda event: any(map(mana[0].is_like, event.mana)))
    by_tapping = getattr(viewed.state.log[added - 1], "tapped", None) is not None
    return Row((f"{symbols(mana)} from ", source), cites=() if by_tapping else cite([added]))


def _costs(viewed: ViewedState, event: SpellCast | AbilityActivated, cite: Cite) -> Iterator[Working]:
    """What comes before the last mana ability paid for mana abilities (CR 601.2g)."""
    state, paid = viewed.state, list[Event]()
    for step in state.log[event.cause :] if event.cause else ():
        if step.cause == event.cause and step.n not in state.undone:
            paid.append(step)
            if isinstance(step, AbilityActivated):
                paid.clear()
    return payment(viewed, paid, cite)


def _counted(viewed: ViewedState, event: HistoryCounted, cite: Cite) -> Iterator[Working]:
    yield Working((f"It counted {event.amount}",), (Row(("From these events",), cites=cite(event.events)),))


def _power(viewed: ViewedState, event: DamageDealt, cite: Cite) -> Iterator[Working]:
    source = viewed.state.object(event.source)
    by_power = source.is_creature and (event.combat or event.amount == source.now.power)
    if by_power and source.contributions and viewed.sight.knows(source):
        yield size(viewed, source, cite)


def _death(viewed: ViewedState, event: ObjectMoved, cite: Cite) -> Iterator[Working]:
    if event.origin is not Zone.BATTLEFIELD or event.rule not in ("704.5f", "704.5g"):
        return
    creature = viewed.state.object(event.object)
    if creature.contributions:
        yield size(viewed, creature, cite)
    if creature.damage:
        wounds = cite(damage.n for damage in viewed.state.this_turn(DamageDealt) if damage.to == creature.id)
        title = f"It had {creature.damage} damage and toughness {creature.now.toughness}"
        yield Working((title,), (Row(("Damage this turn",), cites=wounds),))


def _loss(viewed: ViewedState, event: PlayerLost, cite: Cite) -> Iterator[Working]:
    state = viewed.state
    if event.rule in ("704.5a", "704.6a"):
        losses = cite(loss.n for loss in state.this_turn(LifeLost) if loss.player in state.team(event.player))
        title = *viewed.team(event.player), f" had {state.players[event.player].life} life"
        yield Working(title, (Row(("Lost this turn",), cites=losses),))
    elif event.rule == "704.6c":
        hits = (hit for hit in state.history.since_start(DamageDealt) if hit.to == event.player and hit.combat)
        cites = cite(hit.n for hit in hits if state.object(hit.source).commander)
        yield Working(("Commanders' combat damage",), (Row(("In this game",), cites=cites),))


def _lost_targets(viewed: ViewedState, event: Fizzled, cite: Cite) -> Iterator[Working]:
    targets = [target for group in viewed.state.object(event.object).bindings.targets for target in group]
    rows = (Row((viewed.name(target),), cites=cite([departure(viewed.state, target)])) for target in targets)
    if targets:
        yield Working(("Its targets",), tuple(rows))


def turn_totals(viewed: ViewedState, turn: int, cite: Cite) -> Iterator[Working]:
    kinds: dict[str, type[Event]] = {"Life lost": LifeLost, "Spells cast": SpellCast, "Attacks": Attacked}
    rows = (Row((label,), cites=cite(e.n for e in viewed.state.history.during(k, turn))) for label, k in kinds.items())
    yield Working((f"Counted in turn {turn}",), tuple(row for row in rows if row.cites))


WORKINGS: dict[type[Event], Callable[[ViewedState, Any, Cite], Iterator[Working]]] = {
    SpellCast: _costs,
    AbilityActivated: _costs,
    HistoryCounted: _counted,
    DamageDealt: _power,
    ObjectMoved: _death,
    PlayerLost: _loss,
    Fizzled: _lost_targets,
}
