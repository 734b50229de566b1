"""The guessed games for one decision."""

from random import Random

from domain.abilities.kinds import Activated, Resolving
from domain.engine.engine import Engine
from domain.events.terms import Seat, Step
from domain.events.values import Characteristics, Stops
from domain.oracle import reader
from server.bots.guessing import Guesser
from server.bots.intent import Use, intent_of
from server.bots.playout import Style
from server.bots.search.lines import World

_EVERYTHING = ("",)
_IN_A_DUEL = Stops((Step.PRECOMBAT_MAIN,), (), hold_priority=True, yields=_EVERYTHING)
_IN_A_POD = Stops((), (), pass_when_idle=True, yields=_EVERYTHING)
"""A whole round would cost too much, so there the others only attack and block."""


class Worlds:
    """Each is made when it is first wanted. The real game is read only to make them."""

    def __init__(self, engine: Engine, seat: Seat, rng: Random, *, open_lists: bool = False) -> None:
        """With `open_lists`, the others' hidden cards are dealt from their real lists, and they play all of them."""
        self._engine, self._rng = engine, rng
        self._guesser = Guesser(engine.state, seat, open_lists=open_lists)
        self._opposing = Style.USUAL if open_lists else Style.OPPOSING
        self._made: list[World] = []
        state = engine.state
        held = [state.objects[id].now for id in state.players[seat].hand]
        held += [obj.now for obj in map(state.objects.__getitem__, state.battlefield) if obj.controller == seat]
        deck = [face for name in set(self._guesser.own_cards) for face in state.cards[name].faces]
        others = _IN_A_POD if state.opponents(seat)[1:] else _IN_A_DUEL
        self._stops = [_own_stops(held, deck) if each.seat == seat else others for each in state.players]
        if open_lists:
            every = [face for card in state.cards.values() for face in card.faces]
            self._stops = [_own_stops(every, every)] * len(state.players)

    def __getitem__(self, number: int) -> World:
        while len(self._made) <= number:
            self._made.append(World(self._engine, self._guesser.guess(self._rng, self._stops), self._opposing))
        return self._made[number]


def _own_stops(held: list[Characteristics], deck: list[Characteristics]) -> Stops:
    """Listing a player's actions is most of a line's work, so they are asked only where they may want to act."""
    responds = any(_has(face, Use.COUNTER) for face in held) or any(map(_adds_mana_as_an_instant, deck))
    own_turn = (Step.PRECOMBAT_MAIN, Step.DECLARE_BLOCKERS, Step.POSTCOMBAT_MAIN)
    crews = any(_has(face, Use.ANIMATION) for face in (*held, *deck))
    return Stops(
        own_turn + (Step.BEGIN_COMBAT,) * crews,
        (Step.DECLARE_ATTACKERS,) * any(_has(face, Use.ANIMATION) for face in held) + (Step.DECLARE_BLOCKERS, Step.END),
        hold_priority=True,
        yields=() if responds else _EVERYTHING,
    )


def _has(face: Characteristics, use: Use) -> bool:
    lines = reader.abilities(face.abilities).lines
    return any(isinstance(ability, Resolving) and intent_of(ability.script).use is use for _, ability in lines)


def _adds_mana_as_an_instant(face: Characteristics) -> bool:
    return any(it.as_instant and it.is_mana_ability for it in reader.abilities(face.abilities).of(Activated))
