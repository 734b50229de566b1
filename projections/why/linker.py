"""Turns events into links, in the words and numbers of one viewer."""

from collections.abc import Callable, Iterable
from typing import Any

from domain.events.base import Event
from domain.events.combat import Attacked, Blocked, DamageDealt, DamagePrevented
from domain.events.objects import ObjectMoved, Verb
from domain.events.players import ManaSpent
from domain.events.stack import AbilityActivated, HistoryCounted, SpellCast, TriggerStacked
from domain.events.terms import ObjectId, Zone
from domain.events.turn import PhaseBegan, StepBegan
from domain.state.objects import GameObject
from projections.history.registry import TELLERS
from projections.history.sentences import ViewedState
from projections.replay.replay import Link, LinkIndex, Working
from projections.view import FaceIndex, HistoryLine, Onlooker, Words
from projections.why.grounds import cause_of
from projections.why.rules import rule_of
from projections.why.unspoken import DESCRIBERS
from projections.why.workings import WORKINGS, payment, size, turn_totals

_COMPLETES_ITS_CAUSE = (SpellCast, AbilityActivated, TriggerStacked)
"""The log has an event for the start of each of these, which later events name as their cause."""
_CARDS: dict[type[Event], Callable[[Any], ObjectId | None]] = {
    SpellCast: lambda event: event.spell,
    Attacked: lambda event: event.creature,
    Blocked: lambda event: event.blocker,
    DamageDealt: lambda event: event.source if event.combat else None,
    DamagePrevented: lambda event: event.by,
    ObjectMoved: lambda event: event.became if event.zone is Zone.BATTLEFIELD and event.verb is Verb.PLAY else None,
}


class Linker:
    """Words come from the end of the move, like the history's. Workings come from the game just before the event."""

    def __init__(self, ahead: ViewedState, behind: ViewedState) -> None:
        self.links: list[Link] = []
        self._ahead, self._behind = ahead, behind
        self._linked: dict[int, LinkIndex] = {}
        self._added_by: dict[int, int] = {}
        """For a step or phase of an additional phase, the event that added it."""
        self._count: HistoryCounted | None = None
        self._counted_for = 0
        """The batch that used that count."""
        self._spent: list[Event] = []

    def notice(self, event: Event) -> None:
        """Each event, once it has been folded."""
        if isinstance(event, StepBegan | PhaseBegan):
            self._spent.clear()
            if added_by := self._behind.state.phase_added_by:
                self._added_by[event.n] = added_by
        elif isinstance(event, ManaSpent):
            self._spent = [event]
        elif isinstance(event, AbilityActivated):
            self._spent.clear()

    def told(self, event: Event, line: int, words: Words | None) -> LinkIndex:
        """For an event that has a line, just before it is folded. `words` are the line's, if it has no other event."""
        state, cause = self._behind.state, self._cause(event)
        workings = self._workings(event)
        if completes := cause and isinstance(event, _COMPLETES_ITS_CAUSE):
            cause = state.log[cause - 1].cause
        link = self._link(event, words or self._words(event) or (), cause, workings, line)
        if completes:
            self._linked[event.cause] = link
        return link

    def totals(self, line: HistoryLine, number: int) -> LinkIndex:
        workings = tuple(turn_totals(self._behind, line.turn, self.cite))
        return self._add(Link(line.words, workings=workings, line=number))

    def size(self, subject: GameObject) -> LinkIndex:
        working = size(self._behind, subject, self.cite)
        return self._add(Link(working.words, None, "613.1", self._behind.sight.face(subject.now), (working,)))

    def cite(self, events: Iterable[int]) -> tuple[LinkIndex, ...]:
        return tuple([link for number in events if number and (link := self._own(number)) is not None])

    def any_event(self, number: int) -> LinkIndex:
        """For somebody who holds the log, and may ask about an event that has no words."""
        if number in self._linked and self.links[self._linked[number]].event != number:
            del self._linked[number]
        if (link := self._own(number)) is not None:
            return link
        event = self._ahead.state.log[number - 1]
        return self._link(event, (str(event.__struct_config__.tag).replace("_", " ").capitalize(),), event.cause)

    def _cause(self, event: Event) -> int:
        """An amount is counted just before the instruction that uses it."""
        count = self._count
        if isinstance(event, HistoryCounted):
            self._count, self._counted_for = event, 0
        elif count and count.cause == event.cause and self._counted_for in (0, event.batch or event.n):
            self._counted_for = event.batch or event.n
            return count.n
        return cause_of(self._behind.state, event)

    def _workings(self, event: Event) -> tuple[Working, ...]:
        work = WORKINGS.get(type(event))
        workings = tuple(work(self._behind, event, self.cite)) if work else ()
        # A special action, or an instruction that asks for mana, has no event of its own to be the payment's cause.
        paid = [
            spent for spent in self._spent if spent.cause == event.cause and spent.n not in self._ahead.state.undone
        ]
        self._spent.clear()
        return workings or tuple(payment(self._behind, [] if self._is_cost(event) else paid, self.cite))

    def _is_cost(self, event: Event) -> bool:
        state = self._behind.state
        return bool(state.stack) and state.object(state.stack[-1]).timestamp == event.cause

    def _own(self, number: int) -> LinkIndex | None:
        """None if the event is hidden."""
        if (link := self._linked.get(number)) is not None:
            return link
        state = self._ahead.state
        event = state.log[number - 1]
        describe = None if number in state.undone else DESCRIBERS.get(type(event))
        if sentence := describe and describe(self._ahead, event):
            return self._link(event, sentence.words(), self._added_by.get(number, event.cause))
        return None

    def _words(self, event: Event) -> Words | None:
        teller = TELLERS[type(event)]
        sentence = teller and teller[1](self._ahead, event)
        return sentence.words() if sentence else None

    def _link(
        self, event: Event, words: Words, cause: int, workings: tuple[Working, ...] = (), line: int = 0
    ) -> LinkIndex:
        earlier = None
        while cause and (earlier := self._own(cause)) is None:
            cause = self._ahead.state.log[cause - 1].cause
        number = event.n if self._ahead.sight.viewpoint is Onlooker.EVERYTHING else 0
        link = Link(words, earlier, rule_of(event), self._card(event), workings, line, number)
        self._linked[event.n] = self._add(link)
        return self._linked[event.n]

    def _card(self, event: Event) -> FaceIndex | None:
        id = _CARDS[type(event)](event) if type(event) in _CARDS else None
        subject, sight = id and self._ahead.state.object(id), self._ahead.sight
        return sight.face(subject.own) if subject and sight.knows(subject) and subject.own.name else None

    def _add(self, link: Link) -> LinkIndex:
        self.links.append(link)
        return len(self.links) - 1
