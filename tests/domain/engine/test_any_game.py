"""Random games with takebacks, notices, manual steps and shortcuts in them."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from msgspec import json
from msgspec.structs import replace

from bench.soak.checks import CheckedGame
from domain.cards.starter import starter_decks
from domain.engine.by_hand.assisted import assistable
from domain.engine.engine import Engine, Refused
from domain.engine.forks import fork_of
from domain.engine.preview import preview
from domain.engine.shortcuts import stack_label
from domain.engine.takebacks import seen_since, takeback_point
from domain.events import by_hand as steps
from domain.events.game import Forfeiture
from domain.events.inputs import Answer, Assist, ByHand, Correct, Forfeit, Notice, Repeat, Rewind, SeatSetup, Start
from domain.events.objects import ObjectCreated, Revealed, Verb
from domain.events.stack import AbilityAnnounced
from domain.events.table import Back, Disconnected
from domain.events.terms import Purpose, Zone
from domain.events.values import Stops
from domain.oracle.assisted import wholly_by_hand
from projections.viewer import Viewer
from server.bots.random_policy import RandomPolicy
from server.protocol.prompts import wire_prompt
from server.services.tables.illegal_reasons import illegal_reasons
from tests import story

PUTS = [steps.Put(zone) for zone in Zone] + [
    steps.Put(Zone.LIBRARY, depth=-1),
    steps.Put(Zone.EXILE, face_down=True),
    steps.Put(Zone.BATTLEFIELD, face_down=True, yours=True),
    *(steps.Put(Zone.GRAVEYARD, verb) for verb in (Verb.DESTROY, Verb.DISCARD, Verb.COUNTER)),
]


def any_step(rng):
    to, yes, few = rng.choice(PUTS), rng.random() < 0.5, rng.randint(1, 2)
    return rng.choice(
        [
            *(to, steps.Announce(few - 1), steps.Play(rng.choice([None, ""])), steps.Take(few, to), steps.Reveal()),
            *(steps.Search(Zone.LIBRARY, few, to, 3, PUTS[0]), steps.Search(Zone.HAND, 1, to, theirs=yes)),
            *(steps.Look(few - 1, yes), steps.Shuffle(), steps.Draw(1), steps.Life(few), steps.Damage(1)),
            *(steps.Counters("+1/+1", few * 2 - 3), steps.Tokens(few, "Treasure"), steps.Copy(), steps.Tap(yes)),
            *(steps.AddMana("{R}{G}"), steps.Pay("{1}"), steps.Resize(few, few, yes, not yes), steps.Restore()),
            *(steps.Grant("flying", yes, True), steps.Grant("Frobnicate"), steps.Control(few - 1, yes)),
            *(steps.Attach(), steps.TurnOver(), steps.Instruct("Scry 1. Tap target creature.")),
        ]
    )


def any_input(rng, engine):
    state, prompt = engine.state, engine.prompt
    seat, number, anyone = prompt.seat, state.waiting.number, rng.choice(state.in_turn_order())
    roll = rng.random()
    if roll < 0.35 and state.turn:
        seen = [obj.id for obj in state.objects.values() if obj.seen_by is None or seat in obj.seen_by]
        pool = rng.choice([state.in_turn_order(), seen, state.battlefield, state.stack]) or [seat]
        things = tuple(rng.sample(pool, min(len(pool), rng.choice([1, 1, 1, 2]))))
        return ByHand(seat, any_step(rng), things) if roll < 0.3 else Correct("Jo", seat, any_step(rng), things)
    if roll < 0.37 and (to := takeback_point(state, anyone, rng.choice(list(Back)))):
        seen_since(state, to, anyone)
        return Rewind(to, anyone)
    if roll < 0.39:
        return Notice(Disconnected(anyone))
    if roll < 0.395:
        return Assist(rng.choice([*assistable(state), ""]))
    if roll < 0.397 and len(state.in_turn_order()) > 2:
        return Forfeit(anyone, Forfeiture.ABSENCE)
    if roll < 0.45 and (loop := engine.recent_answers.loop(seat, 1)):
        return Repeat(seat, number, 3, loop)
    yields = tuple(stack_label(state, id) for id in state.stack[-1:])
    stops = Stops(pass_turn=state.turn, yields=yields) if roll < 0.47 else None
    cancel = roll > 0.95 and prompt.cancellable
    return Answer(seat, number, RandomPolicy(rng).decide(prompt), cancel, stops)


def begin(rng, players):
    decks = rng.sample(list(starter_decks().values()), players)
    cards = [story.pinned(name) for name in sorted({name for deck in decks for name in deck.cards})]
    cards = [wholly_by_hand(card) if rng.random() < 0.3 else card for card in cards]
    return cards, Start(tuple(SeatSetup(deck.id, deck.cards) for deck in decks))


@pytest.mark.parametrize("seed", range(8))
def test_such_a_game_resumes_and_reruns_identically_and_can_be_forked(seed):
    rng, taken = Random(seed), Counter()
    cards, start = begin(rng, 2 + seed % 4 // 3)
    game = CheckedGame(story.KEY, cards, start)
    while (prompt := game.engine.prompt) and len(game.moves) < 300:
        if prompt.purpose is Purpose.PRIORITY and prompt.actions:
            preview(game.engine.game, prompt.seat, rng.randrange(len(prompt.actions)))
        with suppress(Refused):
            game.apply(input := any_input(rng, game.engine))
            taken[type(input)] += 1
            if rng.random() < 0.15:
                game.check()
    game.check()
    again = Engine.opening(story.KEY, game.moves[0])
    assert all(again.apply(move.input) == move.events for move in game.moves)
    assert taken[ByHand] > 5
    fork, past = fork_of("parent", game.moves, len(again.state.log) // 2)
    forked = Engine(b"another", past=past)
    forked.apply(replace(start, fork=fork))
    assert forked.prompt or forked.state.winners is not None


class Watched:
    """A game, with all that seat 0 is sent of it."""

    def __init__(self, cards, start):
        self.engine, self.viewer, self.inputs, self.frames = Engine(story.KEY, cards), Viewer(0), [], []
        self.apply(start)

    def apply(self, input):
        self.engine.apply(input)
        self.inputs.append(input)
        state, prompt, game, sight = self.engine.state, self.engine.prompt, self.engine.game, self.viewer.sight
        update = self.viewer.advance(state)
        asked = prompt and prompt.seat == 0 and wire_prompt(prompt, state, self.viewer)
        mine = [id for id in sight.ids if id in state.objects][-3:] if asked and state.turn else []
        reasons = [illegal_reasons(game, 0, sight, id) for id in mine]
        self.frames.append(
            json.encode([update, asked, reasons, self.engine.recent_answers.loop(0, 1), assistable(state, 0)])
        )


@pytest.mark.parametrize("seed", range(8))
def test_such_a_game_shows_nothing_of_a_card_that_a_seat_never_saw(seed):
    """Each card has a name of its own, so none may occur in a frame unless the log says that it was shown."""
    rng = Random(seed)
    cards, start = begin(rng, 2)
    by_name, named, seats = {card.name: card for card in cards}, [], []
    for seat in start.seats:
        names = [f"{name} #{len(named) + n:03}" for n, name in enumerate(seat.deck)]
        for name, card in zip(names, map(by_name.get, seat.deck), strict=True):
            named.append(replace(card, name=name, faces=tuple(replace(face, name=name) for face in card.faces)))
        seats.append(replace(seat, deck=tuple(names)))
    game, shown = Watched(named, Start(tuple(seats))), set()
    state = game.engine.state
    while game.engine.prompt and len(game.inputs) < 200:
        before = len(state.log)
        with suppress(Refused):
            game.apply(any_input(rng, game.engine))
        for obj in (*state.objects.values(), *state.former.values()):
            if 0 in ((obj.controller,) if obj.face_down else (0,) if obj.seen_by is None else obj.seen_by):
                shown.add(obj.card)
        for event in state.log[before:]:
            if isinstance(event, Revealed) and 0 in (event.to or (0,)) and event.n not in state.undone:
                shown.update(state.object(id).card for id in event.objects)
            elif isinstance(event, AbilityAnnounced):  # CR 602.2a
                shown.add(state.object(event.source).card)
            elif isinstance(event, ObjectCreated):
                shown.add(event.characteristics.name)
        secrets = [card.name for card in named if card.name not in shown]
        assert [name for name in secrets if name.encode() in game.frames[-1]] == []
    assert len(secrets) > 10
