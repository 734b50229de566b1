"""Each player's chance to win, from their features. `python -m bench.bots fit` makes the weights."""

from collections.abc import Container
from importlib.resources import files
from math import exp, log
from operator import mul

from msgspec import json
from msgspec.structs import astuple

from domain.engine.game import Game
from domain.events.terms import ObjectId, Seat
from server.bots.valuing.features import Features, features

WEIGHTS = astuple(json.decode(files(__package__).joinpath("weights.json").read_bytes(), type=Features))
CERTAIN = 30.0
"""The lead of a player who has won."""
_KNOCKED_OUT = 1.0
"""What an opponent's leaving adds to a lead, beyond their share of the chances."""


def strengths(game: Game, unseen: Container[ObjectId] = ()) -> dict[Seat, float]:
    """Of the teams still in the game, each by its primary player. Their chances are in proportion to e to these
    powers."""
    found: dict[Seat, float] = {}
    for seat, own in features(game, unseen).items():
        primary = game.state.primary(seat)
        found[primary] = found.get(primary, 0) + sum(map(mul, WEIGHTS, astuple(own)))
    return found


def lead(game: Game, seat: Seat, unseen: Container[ObjectId] = ()) -> float:
    """The logarithm of the player's odds of winning. It still grows where the chance is all but 1."""
    state = game.state
    if state.winners is not None:
        return CERTAIN if seat in state.winners else -CERTAIN if state.winners else 0
    others = strengths(game, unseen)
    if (own := others.pop(state.primary(seat), None)) is None:
        return -CERTAIN
    best, gone = max(others.values(), default=own), len(state.players) // len(state.team(seat)) - 1 - len(others)
    odds = own - best - log(sum(exp(each - best) for each in others.values()) or 1) + _KNOCKED_OUT * gone
    return max(-CERTAIN / 1.5, min(CERTAIN / 1.5, odds))
