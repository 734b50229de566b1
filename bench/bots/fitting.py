"""The weights that best foretell who won, from the position at the start of each turn's first main phase."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from msgspec import json
from msgspec.structs import astuple
from scipy.optimize import NonlinearConstraint, minimize
from scipy.special import logsumexp

from domain.engine.game import Game
from domain.engine.takebacks import is_checkpoint
from domain.events.terms import MAX_PLAYERS, Step
from domain.oracle import reader
from projections.viewer import states
from server.bots.valuing.features import Features, features
from server.trust.tape import Tape

Position = tuple[list[tuple[float, ...]], int]
"""The features of each player who is still in, and which of them won."""
BELIEFS = np.array(astuple(json.decode(Path(__file__).with_name("beliefs.json").read_bytes(), type=Features)))
"""What a player would guess each feature to be worth. Winners have many things that did not make them win, such as
cards that they had no need to cast, and a bot that believed the games alone would play for those."""
PLAYS = [
    Features(first_mana=1, wanted_lands=-1, next_land=-1),
    Features(middle_mana=1, wanted_lands=-1, next_land=-1),
    Features(late_mana=0.7, spare_lands=-1),
    Features(creatures=1, power=1, toughness=1, creature_cost=1, threats=-1, spell_cost=-1),
    Features(other_permanents=1, other_abilities=1, other_cost=1, threats=-1, spell_cost=-1),
    Features(middle_mana=1, other_cost=2, threats=-1, spell_cost=-2),
    Features(threats=0.35, answers=0.15, spare_lands=0.4, other_spells=-0.9, spell_cost=0.4),
]
"""What playing a card changes: a land at each stage, the least of creatures and other permanents, a mana rock, and a
spell that only draws a card. Each must gain at least `_LEAST_GAIN`, or the bot would keep such cards in its hand."""
_LEAST_GAIN = 0.04
_DOUBT = 0.25
"""The standard deviation of each belief, as a share of it."""
_POSITIONS_A_RESULT = 5
"""The positions of one game have one result, so they are not independent."""


def positions(tape: Path) -> list[Position]:
    found, turn = [], 0
    for state in states(Tape.read(tape).moves()):
        if state.turn > turn and state.step is Step.PRECOMBAT_MAIN and is_checkpoint(state.log[-1]):
            turn = state.turn
            found.append(features(Game(state, reader, b"")))
    if not state.winners:
        return []
    return [([astuple(own) for own in each.values()], list(each).index(state.winners[0])) for each in found]


class Games:
    def __init__(self, games: Sequence[list[Position]]) -> None:
        every = [position for game in games for position in game]
        self.features = np.zeros((len(every), MAX_PLAYERS, len(BELIEFS)))
        self.absent = np.full((len(every), MAX_PLAYERS), -np.inf)
        for row, (players, _) in enumerate(every):
            self.features[row, : len(players)], self.absent[row, : len(players)] = players, 0
        self.won = np.eye(MAX_PLAYERS)[[winner for _, winner in every]]
        self.counts = np.concatenate([np.full(len(game), _POSITIONS_A_RESULT / len(game)) for game in games if game])

    def chances(self, weights: np.ndarray) -> np.ndarray:
        strengths = self.features @ weights + self.absent
        return np.exp(strengths - logsumexp(strengths, axis=1, keepdims=True))

    def brier(self, weights: np.ndarray) -> float:
        """Of each player's chance."""
        return float(((self.chances(weights) - self.won) ** 2)[self.absent == 0].mean())

    def fit(self) -> np.ndarray:
        """The likeliest weights, given the games and the beliefs. All of the beliefs may be too bold or too timid."""

        def surprise(guess: np.ndarray) -> tuple[float, np.ndarray]:
            scale, shares = guess[0], guess[1:]
            chances = self.chances(scale * shares * BELIEFS)
            loss = -self.counts @ np.log((chances * self.won).sum(axis=1) + 1e-12)
            slope = np.einsum("r,rp,rpf->f", self.counts, chances - self.won, self.features) * BELIEFS
            doubt = (shares - 1) / _DOUBT
            return loss + doubt @ doubt / 2, np.append(slope @ shares, slope * scale + doubt / _DOUBT)

        start = np.ones(len(BELIEFS) + 1)
        plays = np.array([astuple(play) for play in PLAYS]) * BELIEFS
        gains = NonlinearConstraint(lambda guess: guess[0] * plays @ guess[1:], _LEAST_GAIN, np.inf)
        found = minimize(surprise, start, jac=True, bounds=[(0.3, None)] * len(start), constraints=gains, tol=1e-4)
        assert found.success, found.message
        best = found.x
        return best[0] * best[1:] * BELIEFS


def written(weights: np.ndarray) -> bytes:
    return json.format(json.encode(Features(*np.round(weights, 4).tolist()))) + b"\n"
