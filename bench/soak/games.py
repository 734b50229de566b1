"""One soak game: random decks, mana to cast them with, and every check."""

import traceback
from contextlib import nullcontext
from functools import cache
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from bench.soak.checks import CheckedGame
from bench.soak.clauses import Sightings, Watcher
from domain.cards.facts import CardFacts
from domain.cards.starter import starter_cards
from domain.events.game_rules import GameRules
from domain.events.inputs import Placement, SeatSetup, Start
from domain.events.objects import ObjectMoved, Verb
from domain.events.stack import AbilityActivated, SpellCast
from domain.events.terms import Zone
from domain.events.values import Card
from domain.oracle.cards import Unsupported, pin
from domain.state.state import State
from projections.view import Onlooker
from server.bots.bot import BOT_STOPS
from tests.twins import Dealt, check_secrecy

DECK, HAND, LAST_TURN, LIFE = 14, 9, 10, 40
LANDS = ("Plains", "Island", "Swamp", "Mountain", "Forest") * 3 + ("Mind Stone",) * 2
"""On the battlefield from the start, so that nearly anything can be cast."""
GRAVEYARD = ("Llanowar Elves", "Lightning Bolt", "Bonesplitter", "Pacifism", "Forest")


class Soaking(NamedTuple):
    seed: int
    decks: tuple[tuple[Card, ...], ...]
    watched: bool = False
    """Whether to note which nodes act, which slows the game."""
    rules: GameRules | None = None


class Soaked(NamedTuple):
    seed: int
    used: frozenset[str]
    moves: int
    error: str
    sightings: Sightings


@cache
def _starter(name: str) -> Card:
    return pin(starter_cards()[name])


def supported(facts: CardFacts) -> Card | None:
    try:
        return pin(facts)
    except Unsupported:
        return None


def soak(soaking: Soaking) -> Soaked:
    rng, game = Random(soaking.seed), None
    dealt = [
        Dealt(seat, zone, card)
        for seat, deck in enumerate(soaking.decks)
        for zone, cards in (
            (Zone.LIBRARY, (*map(_starter, LANDS), *reversed(deck[HAND:]))),
            (Zone.HAND, deck[:HAND]),
            (Zone.GRAVEYARD, map(_starter, GRAVEYARD)),
            (Zone.BATTLEFIELD, map(_starter, LANDS)),
        )
        for card in cards
    ]
    seats = tuple(SeatSetup(f"P{seat}", life=LIFE, stops=BOT_STOPS) for seat in range(len(soaking.decks)))
    start = Start(seats, first=0, position=tuple(Placement(seat, zone, card.name) for seat, zone, card in dealt))
    start = replace(start, rules=soaking.rules)
    watcher = Watcher({card for deck in soaking.decks for card in deck} if soaking.watched else ())
    try:
        game = CheckedGame(b"soak %d" % soaking.seed, {card.name: card for _, _, card in dealt}.values(), start)
        with watcher.watching() if soaking.watched else nullcontext():
            game.play(rng, LAST_TURN, thoroughness=0.02)
        viewpoint = rng.choice([*range(len(seats)), Onlooker.SPECTATOR])
        check_secrecy(rng, viewpoint, dealt, [card for _, _, card in dealt], turns=3, rules=soaking.rules)
        error = ""
    except Exception:
        error = traceback.format_exc(limit=-6)
    used, moves = (_used(game.engine.state), len(game.moves)) if game else (frozenset(), 0)
    return Soaked(soaking.seed, used, moves, error, watcher.sightings())


def _used(state: State) -> frozenset[str]:
    """The cards that were cast, played or activated."""
    past = state.history.this_game
    lands = (moved.became for moved in past(ObjectMoved) if moved.verb is Verb.PLAY)
    ids = (*lands, *(cast.spell for cast in past(SpellCast)), *(used.source for used in past(AbilityActivated)))
    return frozenset(state.object(id).card for id in ids)
