"""Two games that differ only in what a viewer may not know send that viewer the same frames.

A random game is played, and then its twin. In the twin every card that the viewer never saw is some other card, the
other players' opening hands are in another order, and they change their stops now and then, which shifts the numbers
of events, moves and questions. Each card's name begins with a serial number, by which the twin makes the same choices
and its shuffles, which start from the order of names, come out the same.
"""

import re
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from domain.cards.starter import starter_cards, starter_decks
from domain.events.inputs import Answer, Placement, SeatSetup, SetStops, Start
from domain.events.objects import Revealed
from domain.events.terms import Zone
from domain.events.values import Stops
from domain.rules.engine import Engine
from domain.rules.prompts import Choose, ChooseAction
from projections.view import Onlooker
from projections.viewer import Viewer
from server.bots.random_policy import RandomPolicy
from server.prompts import wire_prompt
from server.starters import pin_starters

HAND, LAST_TURN = 7, 16
SERIAL = re.compile(r"#\d{3}")
# A game from a position has no mulligan decision in which to hide the question that this card raises (CR 103.6).
POOL = sorted(set(starter_cards()) - {"Leyline of Anticipation"})


class Watched:
    """A game, with all that one viewer is sent of it."""

    def __init__(self, viewpoint, decks):
        cards, position = [], []
        for seat, deck in enumerate(decks):
            for place, (serial, name) in enumerate(deck):
                (card,), label = pin_starters([name]), f"{serial} {name}"
                cards.append(replace(card, name=label, faces=(replace(card.faces[0], name=label),)))
                position.append(Placement(seat, Zone.HAND if place < HAND else Zone.LIBRARY, label))
        self.engine, self.viewer, self.frames = Engine(b"key", cards), Viewer(viewpoint), []
        self.state = self.engine.state
        self.apply(Start(tuple(SeatSetup(f"P{seat}") for seat in range(len(decks))), first=0, position=tuple(position)))

    def apply(self, input):
        self.engine.apply(input)
        update, prompt = self.viewer.advance(self.state), self.engine.prompt
        asked = prompt and prompt.seat == self.viewer.sight.viewpoint and wire_prompt(prompt, self.state, self.viewer)
        if update or asked:
            self.frames.append(msgspec.json.encode([update, asked]).decode())

    def answer(self, picks):
        self.apply(Answer(self.engine.prompt.seat, self.state.waiting.number, picks))

    def choices(self):
        """What each pick stands for, in terms that hold in both games; None if picks are plain numbers."""
        match self.engine.prompt:
            case ChooseAction(actions=actions):
                meanings = [(self.state.name(each.object), each.kind, each.text) for each in actions]
            case Choose(options=options):
                meanings = [(each.label,) for each in options]
            case _:
                return None
        return [(meaning, meanings[:place].count(meaning)) for place, meaning in enumerate(meanings)]


def deal(rng, players):
    lists = [starter_decks()[deck].cards for deck in rng.sample(sorted(starter_decks()), players)]
    decks = [rng.sample([name for name in names if name in POOL], 40) for names in lists]
    return [[(f"#{seat}{place:02}", name) for place, name in enumerate(deck)] for seat, deck in enumerate(decks)]


@pytest.mark.parametrize("viewpoint", [0, 1, Onlooker.SPECTATOR])
@pytest.mark.parametrize("seed", range(12))
def test_games_that_differ_only_in_secrets_send_the_same_frames(seed, viewpoint):
    rng = Random(seed)
    decks = deal(rng, players=3 if seed % 4 == 3 else 2)
    game, policy, decisions = Watched(viewpoint, decks), RandomPolicy(rng), []
    while (prompt := game.engine.prompt) and game.state.turn <= LAST_TURN:
        picks, choices = policy.decide(prompt), game.choices()
        decisions.append(picks if choices is None else [choices[pick] for pick in picks])
        game.answer(picks)

    looks = [look for look in game.state.history.this_game(Revealed) if viewpoint in (look.to or ())]
    searched = [game.state.name(id) for look in looks for id in look.objects]
    kept = set(SERIAL.findall(f"{game.frames} {searched} {decisions}"))
    others = [[(serial, name if serial in kept else rng.choice(POOL)) for serial, name in deck] for deck in decks]
    for seat, deck in enumerate(others):
        if seat != viewpoint:
            deck[:HAND] = rng.sample(deck[:HAND], HAND)
    twin = Watched(viewpoint, others)
    for decision in decisions:
        if (seat := twin.engine.prompt.seat) != viewpoint and rng.random() < 0.1:
            twin.apply(SetStops(seat, Stops()))
        choices = twin.choices()
        twin.answer(decision if choices is None else tuple(map(choices.index, decision)))

    assert others != decks
    assert twin.frames == game.frames
