"""What the shuffle did for each player: their lands against the odds, and each draw against an average one."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from math import comb
from operator import attrgetter

from msgspec import Struct, field

from domain.engine.game import Game
from domain.events.game import Asked, MulliganTaken
from domain.events.objects import CardsCreated, LibraryArranged, ObjectMoved, Shuffled, Verb
from domain.events.terms import CardType, Seat, Zone
from domain.events.turn import PriorityGained
from domain.oracle import reader
from domain.state.state import State
from projections.knowledge import Knowledge
from server.protocol.review import Luck, ValuedDraw
from server.review.curve import Chances, chances_in, standing
from server.review.words import percent, points

_NOTABLE_GAIN, _UNUSUAL_ODDS = 0.02, 0.2


class _Tally(Struct):
    deck: list[bool] = field(default_factory=list)
    drawn: list[bool] = field(default_factory=list)
    """These two say of each card whether it is a land."""
    draws: list[ValuedDraw] = field(default_factory=list)
    all_draws: float = 0


def luck(final: State) -> list[Luck]:
    tallies = [_Tally() for _ in final.players]
    unvalued: list[tuple[ObjectMoved, int]] = []
    known: dict[Seat, Knowledge] = {}
    for state, event in standing(final):
        match event:
            case CardsCreated(owner, Zone.LIBRARY) if not state.turn:
                tallies[owner].deck += (_is_land(state, card) for card in event.cards)
            case MulliganTaken(player):
                tallies[player].drawn.clear()
            case ObjectMoved(verb=Verb.DRAW, controller=seat):
                known[seat] = known.get(seat) or Knowledge(state, seat)
                if not (state.turn and known[seat].knows_place_of(event.object)):
                    tallies[seat].drawn.append(_is_land(state, state.object(event.object).card))
                    unvalued.append((event, state.turn))
            case Asked() | Shuffled() | LibraryArranged():
                known.clear()
            case PriorityGained() if unvalued:
                with suppress(reader.Unsupported):
                    _value(state, unvalued, tallies)
                unvalued.clear()
                known.clear()
    return [_summed_up(tally, player.mulligans) for tally, player in zip(tallies, final.players, strict=True)]


def _is_land(state: State, card: str) -> bool:
    return card in state.cards and any(CardType.LAND in face.types for face in state.cards[card].faces[:1])


def _value(state: State, draws: Sequence[tuple[ObjectMoved, int]], tallies: Sequence[_Tally]) -> None:
    """Each card that is still in its hand, against all that it could have been. A draw comes with its turn."""
    game = Game(state.copy(), reader, b"")
    actual, objects = chances_in(game), game.state.objects
    for draw, turn in draws:
        if (card := objects.get(draw.became)) is None:
            continue
        drawn, average = card.now, [0.0] * len(actual)
        possible = Counter([drawn, *(objects[id].now for id in state.players[card.owner].library)])
        for card.now, count in possible.items():
            average = _plus(average, chances_in(game), count / possible.total())
        card.now = drawn
        for tally, got, usual in zip(tallies, actual, average, strict=True):
            tally.all_draws += got - usual
        tallies[card.owner].draws.append(ValuedDraw(draw.n, turn, drawn.name, actual[card.owner] - average[card.owner]))


def _plus(sums: Sequence[float], win: Chances, share: float) -> list[float]:
    return [so_far + share * own for so_far, own in zip(sums, win, strict=True)]


def land_odds(deck: int, lands: int, cards: int, drawn: int) -> float:
    """Of so many lands or fewer among so many cards or, if that is more than expected, of so many or more."""
    counts = range(drawn + 1) if drawn * deck <= cards * lands else range(drawn, cards + 1)
    return sum(comb(lands, count) * comb(deck - lands, cards - count) for count in counts) / comb(deck, cards)


def _summed_up(tally: _Tally, mulligans: int) -> Luck:
    drawn = tally.drawn[: len(tally.deck)]
    cards, lands, deck = len(drawn), sum(drawn), len(tally.deck)
    expected, odds = cards * sum(tally.deck) / (deck or 1), land_odds(deck, sum(tally.deck), cards, lands)
    own = sum(draw.gain for draw in tally.draws)
    best = max((it for it in tally.draws if it.gain >= _NOTABLE_GAIN), key=attrgetter("gain"), default=None)
    worst = min((it for it in tally.draws if it.gain <= -_NOTABLE_GAIN), key=attrgetter("gain"), default=None)
    text = f"{mulligans} mulligan{'s' * (mulligans > 1)}. " * bool(mulligans)
    text += f"{lands} land{'s' * (lands != 1)} in {cards} card{'s' * (cards != 1)}, where {expected:.1f} is average"
    if odds < _UNUSUAL_ODDS:
        text += f" (so {'few' if lands < expected else 'many'} come {percent(odds)} of the time)"
    text += f". Their draws were worth {points(own)}."
    return Luck(mulligans, cards, lands, expected, odds, own, tally.all_draws, best, worst, text)


def result(final: State, lucks: Sequence[Luck]) -> str:
    if not final.winners:
        return "Nobody won."
    climb, draws = 1 - len(final.active_team) / len(lucks), lucks[final.winners[0]].all_draws
    won = f"{' and '.join(map(final.name, final.winners))} won"
    if abs(draws) < _NOTABLE_GAIN:
        return f"{won}, and the draws favoured nobody."
    if draws < 0:
        return f"{won} against the draws, which were worth {points(draws)} to them."
    return (
        f"{won}. The draws gave them {points(draws)}, which is {percent(min(1, draws / climb))} of the way from even."
    )
