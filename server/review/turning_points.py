"""The largest swings of the curve, and the moment in each that did most."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from operator import attrgetter
from textwrap import shorten

from msgspec import Struct

from domain.events.base import Event
from domain.events.combat import DamageDealt
from domain.events.game import Conceded, Forfeited, GameEnded, PlayerLost
from domain.events.move import Move
from domain.events.objects import ControlChanged, CountersAdded, ObjectCreated, ObjectMoved, Verb
from domain.events.players import LifeGained, LifeLost
from domain.events.stack import AbilityActivated, Countered, SpellCast
from domain.events.terms import Seat, Zone
from domain.events.turn import PriorityGained
from domain.state.fold import as_of, fold
from domain.state.state import State
from projections.history import Narrator
from projections.sight import Sight
from projections.view import Onlooker, Topic
from projections.viewer import states
from server.protocol.review import Point, TurningPoint
from server.review.curve import chances

_LEAST_SWING, _MOST, _MOST_LINES, _LONGEST_LINE = 0.15, 5, 3, 120
_LEAST_STEP = 0.05
"""A swing in which no one thing did so much has no moment to show."""
_MAIN_CAUSE = 2 / 3
"""A moment that did a smaller share of its swing says how much, or it would get the credit for all of it."""
_FOREGONE = 0.65
"""The end of the game turns nothing if the winner already had this chance."""
_TELLING = (
    *(SpellCast, AbilityActivated, Countered, DamageDealt, LifeLost, LifeGained, ObjectCreated, ControlChanged),
    *(CountersAdded, Conceded, Forfeited, PlayerLost, GameEnded),
)


class _Told(Struct, frozen=True):
    event: int
    line: int
    turn: int
    text: str


def turning_points(moves: Sequence[Move], final: State, points: Sequence[Point]) -> list[TurningPoint]:
    swings = []
    for before, after in pairwise(points):
        gain, seat = max((now - then, seat) for seat, (then, now) in enumerate(zip(before.win, after.win, strict=True)))
        ends = after is points[-1] and final.winners is not None
        if gain >= _LEAST_SWING and not (ends and (before.win[seat] >= _FOREGONE or not final.winners)):
            swings.append((gain, before.event, seat, before, after))
    told, found = _telling_lines(moves, final) if swings else [], []
    for gain, _, seat, before, after in sorted(swings, reverse=True)[:_MOST]:
        part, lines = _weightiest(told, final, seat, before, after)
        if lines:
            shown, cut = lines[:_MOST_LINES], len(lines) > _MOST_LINES
            text = "; ".join(shorten(line.text, _LONGEST_LINE, placeholder="…") for line in shown) + "; …" * cut
            if part < _MAIN_CAUSE * gain:
                whole = round(100 * after.win[seat]) - round(100 * before.win[seat])
                text += f" ({100 * part:.0f} of the {whole} points)"
            last = shown[-1]
            found.append(TurningPoint(last.event, last.line, last.turn, seat, before.win[seat], after.win[seat], text))
    return sorted(found, key=attrgetter("event"))


def _weightiest(
    told: Sequence[_Told], final: State, seat: Seat, before: Point, after: Point
) -> tuple[float, Sequence[_Told]]:
    """The most that the player gained in one stretch, from one empty stack to the next, and that stretch's lines."""
    state, marks = as_of(final, before.event), [(before.event, before.win[seat])]
    for event in final.log[before.event : after.event - 1]:
        fold(state, event)
        rests = isinstance(event, PriorityGained) and not state.stack and event.n not in final.undone
        if rests and (win := chances(state)):
            marks.append((event.n, win[seat]))
    stretches = []
    for (start, then), (end, now) in pairwise([*marks, (after.event, after.win[seat])]):
        first, last = (bisect_right(told, event, key=attrgetter("event")) for event in (start, end))
        if now - then >= _LEAST_STEP and (lines := told[first:last]):
            stretches.append((now - then, lines))
    return max(stretches, key=lambda each: each[0], default=(0, ()))


def _telling_lines(moves: Sequence[Move], final: State) -> list[_Told]:
    narrator, told, count = Narrator(Sight(Onlooker.EVERYTHING)), [], 0
    for move, state in zip(moves, states(moves), strict=True):
        for line, (event, *_) in zip(narrator.lines(state, list(move.events), 0), narrator.latest, strict=True):
            count += 1
            if line.topic is not Topic.TOTALS and _is_telling(event) and event.n not in final.undone:
                told.append(_Told(event.n, count, line.turn, line.text))
    return told


def _is_telling(event: Event) -> bool:
    if isinstance(event, ObjectMoved):
        return event.verb not in (Verb.CAST, Verb.RESOLVE) and Zone.STACK not in (event.origin, event.zone)
    return isinstance(event, _TELLING)
