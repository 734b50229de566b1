"""What must hold of any game, whatever its cards. The property tests and the soak both play through this."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from msgspec import json
from msgspec.structs import replace

from domain.engine.engine import Engine
from domain.engine.game import Game
from domain.events.inputs import Answer, Concede, Input, SetStops, Start
from domain.events.move import Move
from domain.events.objects import CardsCreated
from domain.events.terms import Purpose, Zone
from domain.events.values import Card
from domain.oracle import reader
from domain.rules.continuous import layers
from domain.state.fold import fold
from domain.state.state import State
from server.bots.bot import BOT_STOPS
from server.bots.random_policy import RandomPolicy
from tests.twins import MOST_EVENTS, MOST_MOVES

_DECODER = json.Decoder(Move)
_BUSY_TURN = 80
"""Moves after which everybody passes for the rest of the turn. A random player would use a free ability for ever."""


class Broken(Exception):
    """A check failed."""


def _expect(holds: object, what: str) -> None:
    if not holds:
        raise Broken(what)


class CheckedGame:
    """Stores each move as JSON, and keeps a second state by folding what was stored."""

    def __init__(self, key: bytes, cards: Iterable[Card], start: Start) -> None:
        self.key, self.engine = key, Engine(key, cards)
        self.moves: list[Move] = []
        self.folded = State()
        self.apply(start)

    def apply(self, input: Input) -> None:
        move = Move(len(self.moves) + 1, 0, input, self.engine.apply(input))
        self.moves.append(_DECODER.decode(json.encode(move)))
        for event in self.moves[-1].events:
            fold(self.folded, event)

    def check_fold(self) -> None:
        _expect(self.folded == self.engine.state, "the fold of the stored events differs from the live state")

    def check_resumption(self) -> None:
        """The game goes on with the resumed engine, so that a later check sees any difference that it makes."""
        resumed = Engine.resume(self.key, self.moves)
        _expect(not resumed.diverged, "the moves since the last checkpoint were not reproduced")
        _expect(resumed.prompt == self.engine.prompt, "a resumed game asks another question")
        _expect(resumed.state == self.engine.state, "a resumed game has another state")
        self.engine = resumed

    def check_rerun(self) -> None:
        """An engine that was never resumed gives the same events for the same inputs."""
        fresh = Engine(self.key, self.engine.state.cards.values())
        for move in self.moves:
            _expect(fresh.apply(move.input) == move.events, f"move {move.number} comes out differently")

    def check_cards(self) -> None:
        state = self.engine.state
        dealt = Counter((made.owner, name) for made in state.history.since_start(CardsCreated) for name in made.cards)
        everything = (*state.objects.values(), *map(state.object, state.phased_out))
        held = Counter((obj.owner, part.card) for obj in everything for part in obj.components or (obj,) if part.card)
        staying = {player.seat for player in state.players if not player.lost}
        _expect(all(dealt[key] == held[key] for key in dealt | held if key[0] in staying), "a card was made or lost")
        listed = {(id, zone) for zone in Zone for seat in range(len(state.players)) for id in state.zone(zone, seat)}
        placed = {(obj.id, obj.zone) for obj in state.objects.values()}
        _expect(listed == placed, "the zones do not list exactly the objects")

    def check_layers(self) -> None:
        """The characteristics kept up piece by piece are those that a run over everything gives."""
        state = self.engine.state
        if state.winners is None:
            for draft in layers.compute(Game(state, reader, self.key), list(state.objects.values())).values():
                obj = state.objects[draft.id]
                _expect((draft.now, draft.controller) == (obj.now, obj.controller), f"{obj.own.name} is out of date")

    def play(self, rng: Random, last_turn: int, thoroughness: float) -> None:
        """Random play, with mulligans, cancelled actions, changes of stops and concessions thrown in.

        `thoroughness` is the share of moves after which everything is checked. The last always is.
        """
        policy, moves_in = RandomPolicy(rng), Counter[int]()
        while (prompt := self.engine.prompt) and (state := self.engine.state).turn <= last_turn:
            if len(self.moves) > MOST_MOVES or len(state.log) > MOST_EVENTS:
                break
            moves_in[state.turn] += 1
            roll, anyone, number = rng.random(), rng.choice(state.in_turn_order()), state.questions[prompt.seat]
            if roll < (0.0005 if prompt.purpose is Purpose.PRIORITY else 0.01) * (len(state.in_turn_order()) - 1.9):
                self.apply(Concede(anyone))
            elif roll < 0.02:
                self.apply(SetStops(anyone, replace(BOT_STOPS, confirm_payment=rng.random() < 0.3)))
            elif roll < 0.3 and prompt.purpose is Purpose.MULLIGAN and prompt.fault((1,)) is None:
                self.apply(Answer(prompt.seat, number, (1,)))
            elif prompt.purpose is Purpose.PRIORITY and moves_in[state.turn] > _BUSY_TURN:
                self.apply(Answer(prompt.seat, number, prompt.default))
            else:
                self.apply(Answer(prompt.seat, number, policy.decide(prompt), roll < 0.1 and prompt.cancellable))
            _expect(not self.engine.prompt or not self.engine.prompt.fault(self.engine.prompt.default), "a bad default")
            if rng.random() < thoroughness:
                self.check()
        self.check()
        self.check_rerun()

    def check(self) -> None:
        self.check_fold()
        self.check_cards()
        self.check_layers()
        self.check_resumption()
