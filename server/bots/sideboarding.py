"""Sideboarding by looking ahead: each card is tried in the bot's hand, at its own turns of the games so far."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import cycle, islice
from random import Random
from statistics import fmean, stdev
from typing import TypeAlias

from msgspec.structs import replace

from domain.cards.formats import DeckFormat
from domain.cards.house_rules import DeckRule, HouseRules
from domain.engine.engine import Engine, Progress
from domain.engine.guessing import Guess
from domain.engine.takebacks import checkpoint_at, is_checkpoint
from domain.events.inputs import SeatSetup
from domain.events.move import Move
from domain.events.stack import SpellCast
from domain.events.terms import CardType, ObjectId, Seat, Step, Zone
from domain.events.values import Card, Characteristics, Stops
from domain.mechanics.sideboard import Wish
from domain.oracle import reader
from domain.state.fold import as_of
from domain.state.state import State
from projections.knowledge import Knowledge
from projections.viewer import states
from server.bots.guessing import Guesser
from server.bots.intent import Use
from server.bots.search.lines import Line, World
from server.bots.search.plans import Plan
from server.bots.valuing.traits import traits
from server.cards.sideboarding import sideboarded
from server.model.table_facts import SeatTaken
from server.trust.tape import read_moves
from server.work.slices import Steps
from server.work.suspending import Budget, OverBudget, as_steps

STEPS = 80_000
BUDGET = Budget(cpu_seconds=2, memory_mib=200)
_SIZES_KEPT = HouseRules(waived=(DeckRule.SIZE,))
"""A swap leaves both sizes as the table accepted them."""
MOST_SWAPS = 6
_TURNS_A_GAME, _TURNS_A_LINE, _STEPS_A_LINE = 7, 2, 2_000
_FIRST_ROUNDS, _LEAST_ROUNDS, _MOST_ROUNDS = 4, 6, 28
"""In a round, each card is tried in one guessed game. After the first few, only the likeliest swaps are."""
_FINALISTS = 4
_MARGIN, _DOUBT = 0.06, 1.5
"""A swap must gain this much, and so many standard errors."""
_LARGEST_GAIN = 1.0
"""So that one line that happens to win does not outweigh all the others."""
_FOR_LYING_UNPLAYED = 0.12
"""About half of what any card in a hand is valued at, even one that will never have a use."""
_FOR_EACH_MANA = 0.1
"""It is the only spell in its hand, but in a real game others would want the mana."""
_ENOUGH_SEEN = 3
"""Spells, for an opponent's hidden ones to be taken for more of the same."""
_NOT_SHOWN_BY_LINES = (Use.MANA, Use.COUNTER, Use.TRICK, Use.EXTRA_COMBAT)
_BLANK = Card("(a blank)", (Characteristics("(a blank)", types=(CardType.SORCERY,)),), ("",))
_OWN_STOPS = Stops(other_turns=(Step.DECLARE_BLOCKERS, Step.END))
_OTHERS_STOPS = Stops((Step.PRECOMBAT_MAIN,), (), yields=("",))

Split: TypeAlias = tuple[SeatSetup, tuple[str, ...]]
"""A seat with its deck, and its sideboard."""


def choose_deck(
    taken: SeatTaken, format: DeckFormat, games: Sequence[list[bytes]], rng: Random, steps: int
) -> Steps[Split]:
    """For a worker. `games` are as they were stored. Past its budget, it goes by the rounds that it has finished."""
    trials = Trials(taken)
    with suppress(OverBudget):
        yield from as_steps(lambda: trials.run(map(read_moves, games), rng, steps), BUDGET)
    return (yield from as_steps(lambda: swapped(taken, format, trials.swaps()), BUDGET))


class Trials:
    def __init__(self, taken: SeatTaken) -> None:
        self._taken, self._cards = taken, {card.name: card for card in (*taken.cards, _BLANK)}
        self._outgoing: list[str] = []
        self._incoming: list[str] = []
        self._misplayed = set[str]()
        """Cards that it really cast, and that no line has found a use for. Its rules of thumb may not know how."""
        self.rounds: list[dict[str, float]] = []
        """How much better the line went with each card than with a blank one."""

    def run(self, games: Iterable[Sequence[Move]], rng: Random, steps: int) -> None:
        seat, turns, seen = self._taken.seat, list[State](), list[Card]()
        for moves in games:
            turns += _own_turns(moves, seat, state := State())
            seen += _opposing_spells(state, seat)
            casts = (cast for cast in state.history.this_game(SpellCast) if cast.player == seat)
            self._misplayed.update(state.object(cast.spell).card for cast in casts)
        rng.shuffle(turns)
        mana = max((_mana(state, seat) for state in turns), default=0)
        setup, sideboard = self._taken.setup, self._taken.sideboard
        self._outgoing = [name for name in sorted(set(setup.deck)) if _can_be_judged(self._cards[name], mana)]
        spare = sorted(set(sideboard) - {setup.companion})
        self._incoming = [name for name in spare if _can_be_judged(self._cards[name], mana)]
        for state in islice(cycle(turns), _MOST_ROUNDS):
            if steps <= 0 or not (self._outgoing and self._incoming):
                return
            steps -= self._play_round(state, _guess(state, seat, seen, rng), _slot(state, seat))
            if len(self.rounds) == _FIRST_ROUNDS:
                judged = (name for name in self._outgoing if name not in self._misplayed)
                self._outgoing = sorted(judged, key=self._mean)[:_FINALISTS]
                self._incoming = sorted(self._incoming, key=self._mean)[-_FINALISTS:]

    def swaps(self) -> list[tuple[str, str]]:
        """A card to take out and one to put in, for each clear gain. The largest comes first."""
        if len(self.rounds) < _LEAST_ROUNDS:
            return []
        gains = {(out, new): self._sure_gain(out, new) for out in self._outgoing for new in self._incoming}
        return sorted((pair for pair, gain in gains.items() if gain > _MARGIN), key=lambda pair: -gains[pair])

    def _play_round(self, state: State, guess: Guess, slot: ObjectId) -> int:
        """Returns the steps that it took."""
        lines = {}
        with closing(Engine.at(state.copy(), Progress(len(state.log), b"", ()))) as engine:
            for name in dict.fromkeys([*self._outgoing, *self._incoming, _BLANK.name]):
                world = World(engine, replace(guess, cards={**guess.cards, slot: self._cards[name]}))
                lines[name] = world.play(Plan(), _TURNS_A_LINE, _STEPS_A_LINE)
                world.engine.close()
        if all(line.whole for line in lines.values()):
            blank = lines[_BLANK.name]
            self.rounds.append({name: _gain(self._cards[name], line, blank) for name, line in lines.items()})
            self._misplayed -= {name for name, line in lines.items() if _is_played(self._cards[name], line)}
        return sum(line.steps for line in lines.values())

    def _mean(self, name: str) -> float:
        return fmean(values[name] for values in self.rounds)

    def _sure_gain(self, out: str, new: str) -> float:
        gains = [values[new] - values[out] for values in self.rounds]
        return float(fmean(gains) - _DOUBT * stdev(gains) / len(gains) ** 0.5)


def swapped(taken: SeatTaken, format: DeckFormat, swaps: Iterable[tuple[str, str]]) -> Split:
    """As many copies of each as there are, but never at the cost of the companion or of a card to wish for."""
    given = split = taken.setup, taken.sideboard
    main, spare, companion = Counter(taken.setup.deck), Counter(taken.sideboard), taken.setup.companion
    faces = (face for card in taken.cards if card.name in main for face in card.faces)
    if any(Wish in reader.abilities(face.abilities).nodes for face in faces):
        spare -= Counter(set(spare))
    left = MOST_SWAPS
    for out, new in swaps:
        if count := min(main[out], spare[new], left):
            deck = main - Counter({out: count}) + Counter({new: count})
            tried = sideboarded(*given, taken.cards, list(deck.elements()), format, companion, _SIZES_KEPT)
            if tried[0].companion == companion:
                split, main, spare, left = tried, deck, spare - Counter({new: count}), left - count
    return split


def _is_played(card: Card, line: Line) -> bool:
    return any(each.deed and each.deed[1:3] == (card.shown(None).name, Zone.HAND) for each in line.decisions)


def _gain(card: Card, line: Line, blank: Line) -> float:
    """No card is worse than a blank: where rules of thumb play it to a loss, the search would hold it back."""
    price = _FOR_EACH_MANA * traits(card.shown(None)).cost if _is_played(card, line) else _FOR_LYING_UNPLAYED
    return max(0, min(line.leads[-1] - blank.leads[-1] - price, _LARGEST_GAIN))


def _own_turns(moves: Sequence[Move], seat: Seat, folded: State) -> Iterator[State]:
    """As its first main phase begins, if it has a card in hand. `folded` is left at the game's end."""
    turns = set[int]()
    for state in states(moves, folded):
        own = is_checkpoint(state.log[-1]) and state.active == state.priority == state.decider(seat) == seat
        if own and state.step is Step.PRECOMBAT_MAIN and not state.stack and state.turn not in turns:
            turns.add(state.turn)
            if len(turns) <= _TURNS_A_GAME and state.players[seat].hand:
                yield state.copy()


def _opposing_spells(ended: State, seat: Seat) -> list[Card]:
    """Those that it could name at the game's last checkpoint."""
    if (last := checkpoint_at(ended, len(ended.log))) is None:
        return []
    knowledge = Knowledge(state := as_of(ended, last), seat)
    names = sorted(
        obj.card for obj in state.objects.values() if obj.card and obj.owner != seat and knowledge.knows(obj)
    )
    return [state.cards[name] for name in names if not _is_land(state.cards[name])]


def _guess(state: State, seat: Seat, seen: list[Card], rng: Random) -> Guess:
    """With blanks for its own spells in hand. It has since seen more of the opponent's deck than it had then."""
    stops = [_OWN_STOPS if player.seat == seat else _OTHERS_STOPS for player in state.players]
    guess = Guesser(state, seat).guess(rng, stops)
    cards = {**guess.cards, **{id: _BLANK for id in state.players[seat].hand if not state.objects[id].is_land}}
    for id, card in guess.cards.items():
        if len(seen) >= _ENOUGH_SEEN and state.object(id).owner != seat and not _is_land(card):
            cards[id] = rng.choice(seen)
    return replace(guess, cards=cards)


def _slot(state: State, seat: Seat) -> ObjectId:
    """The card in hand that gives way. A land does only if there is no spell."""
    return min(state.players[seat].hand, key=lambda id: state.objects[id].is_land)


def _mana(state: State, seat: Seat) -> int:
    """With a land for this turn."""
    permanents = map(state.objects.__getitem__, state.battlefield)
    return 1 + sum(traits(obj.now).mana for obj in permanents if obj.controller == seat)


def _is_land(card: Card) -> bool:
    return any(CardType.LAND in face.types for face in card.faces)


def _can_be_judged(card: Card, mana: int) -> bool:
    """A short line with one spell does not show what a counterspell or a trick is worth, one part of a combination,
    or a card that finds or pays for others."""
    its = traits(card.shown(None))
    combines = its.cheats or its.storm or its.madness or its.works_from_graveyard
    prepares = its.finds or its.mana or its.stored_mana
    return not (
        _is_land(card) or card.assisted or combines or prepares or its.use in _NOT_SHOWN_BY_LINES or its.cost > mana
    )
