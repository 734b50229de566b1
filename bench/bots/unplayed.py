"""The cards that bots hold and do not play."""

from collections import Counter
from pathlib import Path

from domain.events.objects import ObjectMoved, Verb
from domain.events.stack import AbilityActivated
from domain.events.terms import Zone
from domain.events.turn import TurnBegan
from domain.state.fold import replay
from server.trust.tape import Tape

_LONG_ENOUGH = 6
"""Turns of any player's."""


def held_and_played(tape: Path) -> tuple[Counter[str], Counter[str]]:
    """By name: the cards that were used or stayed long in a hand, and those of them that were used."""
    state = replay(event for move in Tape.read(tape).moves() for event in move.events)
    history, held, played = state.history, Counter[str](), Counter[str]()
    left = {moved.object: moved for moved in history.this_game(ObjectMoved) if moved.origin is Zone.HAND}
    activated = {ability.source for ability in history.this_game(AbilityActivated)}
    for came in (
        moved for moved in history.this_game(ObjectMoved) if moved.zone is Zone.HAND and state.object(moved.became).card
    ):
        name, went = state.object(came.became).card, left.get(came.became)
        used = came.became in activated or (
            went and (went.verb in (Verb.CAST, Verb.PLAY) or went.zone is Zone.BATTLEFIELD)
        )
        turns = history.count_since(TurnBegan, came.n) - (history.count_since(TurnBegan, went.n) if went else 0)
        held[name] += bool(used) or turns >= _LONG_ENOUGH
        played[name] += bool(used)
    return held, played
