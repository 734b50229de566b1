"""Two games that differ only in what a viewer may not know must send that viewer the same frames.

A random game is played, and then its twin. In the twin every card that the viewer never saw is some other card, the
other players' opening hands are in another order, and they change their stops now and then, which shifts the numbers
of events, moves and questions. Each card's name begins with a serial number, by which the twin makes the same choices
and its shuffles, which start from the order of names, come out the same.
"""

import re
from collections.abc import Sequence
from itertools import zip_longest
from random import Random
from typing import NamedTuple

from msgspec import json
from msgspec.structs import replace

from bench.soak.checks import MOST_EVENTS, MOST_MOVES, Broken
from domain.engine.engine import Engine
from domain.engine.prompts import Choose, ChooseAction, Picks
from domain.events.inputs import Answer, Input, Placement, SeatSetup, SetStops, Start
from domain.events.move import Move
from domain.events.objects import Revealed
from domain.events.terms import Purpose, Seat, Zone
from domain.events.values import Card, Stops
from projections.replay.builder import ReplayBuilder
from projections.view import Viewpoint
from projections.viewer import Viewer
from server.bots.random_policy import RandomPolicy
from server.protocol.prompts import wire_prompt

_SERIAL = re.compile(r"#\d{3}")
_PRICED_BY_HAND = re.compile(r"less to cast if there are no \w+ cards in your hand")
Meaning = tuple[tuple[str, ...], int]


class Dealt(NamedTuple):
    seat: Seat
    zone: Zone
    card: Card


class _Watched:
    """A game, with all that one viewer is sent of it."""

    def __init__(self, viewpoint: Viewpoint, dealt: dict[str, Dealt]) -> None:
        cards = [_labelled(serial, card) for serial, (_, _, card) in dealt.items()]
        position = tuple(
            Placement(seat, zone, card.name) for (seat, zone, _), card in zip(dealt.values(), cards, strict=True)
        )
        self.engine, self.viewer = Engine(b"twins", cards), Viewer(viewpoint)
        self.state = self.engine.state
        self.frames: list[str] = []
        self.moves: list[Move] = []
        seats = tuple(SeatSetup(f"P{seat}") for seat in sorted({placed.seat for placed in position}))
        self.apply(Start(seats, first=0, position=position))

    def apply(self, input: Input) -> None:
        self.moves.append(Move(len(self.moves) + 1, 0, input, self.engine.apply(input)))
        update, prompt = self.viewer.advance(self.state), self.engine.prompt
        asked = prompt and prompt.seat == self.viewer.sight.viewpoint and wire_prompt(prompt, self.state, self.viewer)
        if update or asked:
            self.frames.append(json.encode([update, asked]).decode())

    def answer(self, seat: Seat, picks: Picks) -> None:
        self.apply(Answer(seat, self.state.questions[seat], picks))

    def choices(self) -> list[Meaning] | None:
        """What each pick stands for, in terms that hold in both games; None if picks are plain numbers."""
        match self.engine.prompt:
            case ChooseAction(actions=actions):
                meanings: list[tuple[str, ...]] = [(self.state.object(a.object).card, a.kind, a.text) for a in actions]
            case Choose(options=options):
                meanings = [(option.label,) for option in options]
            case _:
                return None
        return [(meaning, meanings[:place].count(meaning)) for place, meaning in enumerate(meanings)]


def _labelled(serial: str, card: Card) -> Card:
    faces, forms = (tuple(replace(f, name=f"{serial} {f.name}") for f in each) for each in (card.faces, card.forms))
    return replace(card, name=f"{serial} {card.name}", faces=faces, forms=forms)


def check_secrecy(
    rng: Random, viewpoint: Viewpoint, cards: Sequence[Dealt], pool: Sequence[Card], last_turn: int
) -> int:
    """Returns how many cards the twin could replace with cards from the pool."""
    dealt = {f"#{serial:03}": card for serial, card in enumerate(cards)}
    game, policy = _Watched(viewpoint, dealt), RandomPolicy(rng)
    decisions: list[tuple[Seat, Picks, list[Meaning] | None]] = []
    while (prompt := game.engine.prompt) and game.state.turn <= last_turn:
        if len(decisions) > MOST_MOVES or len(game.state.log) > MOST_EVENTS:
            break
        picks, choices = policy.decide(prompt), game.choices()
        decisions.append((prompt.seat, picks, choices and [choices[pick] for pick in picks]))
        game.answer(prompt.seat, picks)

    looks = [look for look in game.state.history.this_game(Revealed) if viewpoint in (look.to or ())]
    looked_at = [game.state.name(id) for look in looks for id in look.objects]
    # A game from a position has no keeping of hands to fold an opening-hand action into, so that is asked outright.
    openers = [serial for serial, (_, _, card) in dealt.items() if "opening hand" in card.texts[0]]
    kept = set(_SERIAL.findall(f"{game.frames} {looked_at} {decisions} {openers}"))
    # What is paid for such a spell says something of the hand, at any table.
    telling = {seat for seat, _, card in cards if _PRICED_BY_HAND.search(card.texts[0])}
    kept |= {serial for serial, card in dealt.items() if card.seat in telling}
    others = {
        serial: card if serial in kept else card._replace(card=rng.choice(pool)) for serial, card in dealt.items()
    }
    order = list(others)
    for seat in {card.seat for card in cards} - {viewpoint} - {dealt[serial].seat for serial in openers}:
        places = [place for place, card in enumerate(cards) if card[:2] == (seat, Zone.HAND)]
        for place, serial in zip(places, rng.sample([order[place] for place in places], len(places)), strict=True):
            order[place] = serial
    twin = _Watched(viewpoint, {serial: others[serial] for serial in order})
    for seat, picks, meanings in decisions:
        if seat != viewpoint and rng.random() < 0.1:
            twin.apply(SetStops(seat, Stops()))
        asked, choices = twin.engine.prompt, twin.choices() or []
        if asked and asked.seat == seat and asked.purpose is Purpose.YES_OR_NO and not (choices and meanings):
            twin.answer(seat, asked.default)  # An offer that only one of the two hands could accept.
        elif asked and asked.seat == seat != viewpoint and asked.purpose is Purpose.NUMBER and asked.fault(picks):
            return 0  # An X that only one of the two hands allows: from here on they are different games.
        elif asked and asked.seat == seat and set(meanings or ()) <= set(choices):
            twin.answer(seat, picks if meanings is None else tuple(map(choices.index, meanings)))
        else:
            raise Broken(f"hidden cards changed who is asked what: {seat} {meanings}, {asked}")
    # Every replay, explanation and export is read off the viewer's reel.
    reels = [ReplayBuilder.after(viewpoint, each.moves).reel.positions for each in (game, twin)]
    for pair in (*zip_longest(game.frames, twin.frames), *zip_longest(*reels)):
        if pair[0] != pair[1]:
            raise Broken(f"hidden cards changed what viewpoint {viewpoint} was sent: {pair}")
    return len(set(dealt) - kept)
