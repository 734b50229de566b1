"""Two games that differ only in what a viewer may not know must send that viewer the same frames.

A random game is played, and then its twin, with the same answers. In the twin, a card that the viewer had no right to
see is some other card, or only has another name if the play turned on what it does. The other players' hands are in
another order, and they change their stops now and then, which shifts the numbers of events, moves and questions.

Each card's name begins with a serial number, by which the twin makes the same choices and its shuffles, which start
from the order of names, come out the same. So the twin cannot show that a question has hidden cards in the order of
their names, and every question of either game is checked for that by itself.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from random import Random
from typing import NamedTuple

from msgspec import json
from msgspec.structs import replace

from domain.engine.engine import Engine
from domain.engine.prompts import Choose, ChooseAction, Picks, Prompt
from domain.events.base import Event
from domain.events.facts import Relation
from domain.events.game import RandomnessUsed, Reason, Returned
from domain.events.game_rules import GameRules
from domain.events.inputs import Answer, Input, Placement, SeatSetup, SetStops, Start
from domain.events.move import Move
from domain.events.objects import Revealed
from domain.events.players import PlayerControlled, TopCardShown
from domain.events.terms import Audience, ObjectId, Purpose, Seat, Zone, is_player
from domain.events.values import Card, Stops
from projections.replay.builder import ReplayBuilder
from projections.view import Viewpoint
from projections.viewer import Viewer
from server.bots.random_policy import RandomPolicy
from server.protocol.prompts import wire_prompt
from tests.telling_cards import acts_from_opening_hand, shows_in_a_deck, tells_of_unseen_cards

MOST_MOVES, MOST_EVENTS = 1500, 60_000
"""Random decks can hold a loop that a random player never leaves."""
_SERIAL, _RENAMED = re.compile(r"#\d{3}"), " (renamed)"
Meaning = tuple[str, int]
"""What a pick stands for, in terms that hold in both games, and how many earlier picks stand for the same."""


Thought = Callable[[Engine], object]
"""What a bot in the viewer's seat makes of its question. It must be the same in both games too."""


class Leak(AssertionError):
    pass


class Dealt(NamedTuple):
    seat: Seat
    zone: Zone
    card: Card


class Decision(NamedTuple):
    prompt: Prompt
    picks: Picks
    meanings: list[Meaning] | None
    """None if picks are plain numbers."""


class Watched:
    """A game, with all that one viewer is sent of it. If all the cards are in libraries, it begins with mulligans."""

    def __init__(
        self,
        viewpoint: Viewpoint,
        cards: Sequence[Dealt],
        thought: Thought | None = None,
        key: bytes = b"twins",
        rules: GameRules | None = None,
    ) -> None:
        self.thought = thought
        self.viewpoint, self.viewer = viewpoint, Viewer(viewpoint)
        self.engine = Engine(key, {card.name: card for _, _, card in cards}.values())
        self.state = self.engine.state
        self.frames: list[str] = []
        self._controlled: dict[Seat, Seat] = {}
        self.controlled_once: set[Viewpoint] = set()
        """The players whose hands the viewer has held, with the viewer."""
        self.told_of: set[str] = set()
        """The cards that a player held as they announced something that tells of their hand at any table."""
        self.moves: list[Move] = []
        self._shuffled = False
        """Whether chance has had a part since the last answer."""
        self.seen: set[str] = set()
        """The cards that the rules let the viewer see. It is read off the game, since the frames are on trial."""
        position = tuple(Placement(seat, zone, card.name) for seat, zone, card in cards)
        shuffled = all(placed.zone is Zone.LIBRARY for placed in position)
        seats = tuple(
            SeatSetup(f"P{seat}", tuple(placed.card for placed in position if shuffled and placed.seat == seat))
            for seat in sorted({placed.seat for placed in position})
        )
        self.apply(Start(seats, first=0, position=None if shuffled else position, rules=rules))

    def apply(self, input: Input) -> None:
        first = self.state.next_id
        before = {id for id, obj in self.state.objects.items() if obj.zone is not Zone.LIBRARY}
        self.moves.append(Move(len(self.moves) + 1, 0, input, events := self.engine.apply(input)))
        self._shuffled &= not isinstance(input, Answer)
        self._shuffled |= any(isinstance(event, RandomnessUsed) for event in events)
        self._check_order()
        for event in events:
            # A player who announces X and cannot exile a card with that mana value holds none (CR 601.2b, 733.1).
            if isinstance(event, Returned) and event.reason is Reason.ILLEGAL and event.player is not None:
                self._tell_of_hand(event.player)
        shown = self._shown(events, {*before, *range(first, self.state.next_id)})
        self.seen.update(self.state.object(id).card for id in shown)
        update, prompt = self.viewer.advance(self.state), self.engine.prompt
        asked = prompt and prompt.seat == self.viewpoint and wire_prompt(prompt, self.state, self.viewer)
        if update or asked:
            self.frames.append(json.encode([update, asked or None]).decode())
        if asked and self.thought:
            self.frames.append(repr(self.thought(self.engine)))

    def _tell_of_hand(self, seat: Seat) -> None:
        self.told_of.update(self.state.objects[id].card for id in self.state.players[seat].hand)

    def _check_order(self) -> None:
        """Cards of a hand or library that are picked blind come last, in an order that is drawn for the question."""
        options = prompt.options if isinstance(prompt := self.engine.prompt, Choose) else ()
        cards = [None if option.label else self.state.objects.get(option.entity) for option in options]
        blind = [bool(card) and card.zone in (Zone.HAND, Zone.LIBRARY) for card in cards]
        if blind != sorted(blind) or (sum(blind) > 1 and not self._shuffled):
            raise Leak(f"the order of the options tells of hidden cards: {prompt}")

    def _shown(self, events: Sequence[Event], ids: set[ObjectId]) -> Iterator[ObjectId]:
        taken = [(event.player, event.by) for event in events if isinstance(event, PlayerControlled)]
        eyes = {self.viewpoint}
        for _ in self.state.players:
            eyes.update([seat for seat, by in (*self._controlled.items(), *taken) if by in eyes])
        self._controlled = dict(self.state.controlled)
        hands = {member for seat in eyes if isinstance(seat, int) for member in self.state.team(seat)}  # CR 810.5
        self.controlled_once |= eyes | hands

        def among(audience: Audience) -> bool:
            return audience is None or not eyes.isdisjoint(audience)

        for event in events:
            if isinstance(event, Revealed) and among(event.to):
                yield from event.objects
            elif isinstance(event, TopCardShown) and event.card and among(event.to):
                yield event.card
        for obj in filter(None, (self.state.objects.get(id) or self.state.former.get(id) for id in ids)):
            audience = (obj.controller, *obj.linked(Relation.ONLOOKER)) if obj.face_down else obj.seen_by
            if (obj.zone is Zone.HAND and obj.owner in hands) or (obj.zone is not Zone.LIBRARY and among(audience)):
                yield obj.id

    def answer(self, picks: Picks) -> None:
        assert self.engine.prompt
        seat = self.engine.prompt.seat
        self.apply(Answer(seat, self.state.questions[seat], picks))

    def meanings(self) -> list[Meaning] | None:
        match self.engine.prompt:
            case ChooseAction(actions=actions):
                words = [f"{self.state.object(a.object).card} {a.kind} {a.text}" for a in actions]
            case Choose(options=options):
                words = [
                    (o.entity and not is_player(o.entity) and self.state.object(o.entity).card) or o.label
                    for o in options
                ]
            case _:
                return None
        words = [word.replace(_RENAMED, "") for word in words]
        return [(word, words[:place].count(word)) for place, word in enumerate(words)]

    def play(self, rng: Random, last_turn: int) -> list[Decision]:
        """Up to a question of priority, so that nothing is left half done."""
        policy, decisions = RandomPolicy(rng), list[Decision]()
        while prompt := self.engine.prompt:
            long = self.state.turn > last_turn or len(decisions) > MOST_MOVES or len(self.state.log) > MOST_EVENTS
            if long and prompt.purpose is Purpose.PRIORITY:
                break
            picks, meanings = policy.decide(prompt), self.meanings()
            decisions.append(Decision(prompt, picks, meanings and [meanings[pick] for pick in picks]))
            if isinstance(prompt, ChooseAction) and any(prompt.actions[pick].keyword == "splice" for pick in picks):
                self._tell_of_hand(prompt.player)  # To announce a splice is to show such a card (CR 601.2b).
            self.answer(picks)
        return decisions

    def repeat(self, decision: Decision) -> None:
        """Gives the answer that was given in the other game."""
        asked, (was, picks, wanted) = self.engine.prompt, decision
        meanings = self.meanings() or []
        if asked and (asked.seat, asked.purpose) == (was.seat, was.purpose):
            if asked.purpose is Purpose.YES_OR_NO and picks == was.default:
                return self.answer(asked.default)  # No, which is also the answer of a player who cannot say yes.
            if set(wanted or ()) <= set(meanings):
                picks = picks if wanted is None else tuple(map(meanings.index, wanted))
                if not asked.fault(picks):
                    return self.answer(picks)
        raise Leak(f"hidden cards changed who is asked what: {decision}, and in the twin {asked}")


def _called(card: Card, prefix: str = "", suffix: str = "") -> Card:
    faces, forms = (tuple(replace(f, name=prefix + f.name + suffix) for f in fs) for fs in (card.faces, card.forms))
    return replace(card, name=prefix + card.name + suffix, faces=faces, forms=forms)


def _twin_cards(
    rng: Random, game: Watched, cards: list[Dealt], played: list[Decision], pool: list[Card]
) -> list[Dealt]:
    named = [it.meanings for it in played if isinstance(it.prompt, Choose) and it.prompt.write_in]
    known = set(_SERIAL.findall(f"{game.seen} {named}"))
    if game.thought:  # A bot knows its own list.
        known |= {card.name[:4] for seat, _, card in cards if seat == game.viewpoint}
    used = set(_SERIAL.findall(f"{[it.meanings for it in played]} {game.told_of}"))
    telling = any(card.name[:4] in known and tells_of_unseen_cards(card) for _, _, card in cards)
    used |= {card.name[:4] for _, _, card in cards if telling or shows_in_a_deck(card)}
    twins = []
    for dealt in cards:
        serial = dealt.card.name[:4]
        if serial not in known:
            card = _called(dealt.card, suffix=_RENAMED) if serial in used else _called(rng.choice(pool), f"{serial} ")
            dealt = dealt._replace(card=card)
        twins.append(dealt)
    for seat in {dealt.seat for dealt in cards} - game.controlled_once:
        places = [place for place, dealt in enumerate(cards) if dealt[:2] == (seat, Zone.HAND)]
        for place, dealt in zip(places, rng.sample([twins[place] for place in places], len(places)), strict=True):
            twins[place] = dealt
    return twins


def check_secrecy(
    rng: Random,
    viewpoint: Viewpoint,
    cards: Sequence[Dealt],
    pool: Sequence[Card],
    turns: int,
    thought: Thought | None = None,
    rules: GameRules | None = None,
) -> Watched:
    """Returns the first game. The twin's other cards come from `pool`.

    A card that acts from an opening hand shows itself, so it stands in for none. It is also kept out of the hands of
    a position, where there is no mulligan decision in which to hide its question (CR 103.6).
    """
    numbered = [
        Dealt(seat, Zone.LIBRARY if acts_from_opening_hand(card) else zone, _called(card, f"#{serial:03} "))
        for serial, (seat, zone, card) in enumerate(cards)
    ]
    game = Watched(viewpoint, numbered, thought, rules=rules)
    decisions = game.play(rng, turns)
    others = [card for card in pool if not (acts_from_opening_hand(card) or shows_in_a_deck(card))]
    twin = Watched(viewpoint, _twin_cards(rng, game, numbered, decisions, others), thought, rules=rules)
    for decision in decisions:
        if decision.prompt.seat != viewpoint and rng.random() < 0.1:
            twin.apply(SetStops(decision.prompt.seat, Stops()))
        twin.repeat(decision)
    # Every replay, explanation and export is read off these positions.
    replays = [ReplayBuilder.after(viewpoint, each.moves).replay.positions for each in (game, twin)]
    for first, second in (*zip_longest(game.frames, twin.frames), *zip_longest(*replays)):
        if first != second:
            raise Leak(f"hidden cards changed what viewpoint {viewpoint} was sent:\n{first}\n{second}")
    return game
