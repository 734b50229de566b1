"""What sentences are made of."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec import Struct, field
from msgspec.structs import replace

from domain.events.base import Event
from domain.events.mana import total, written
from domain.events.players import ActionPerformed
from domain.events.stack import ResolutionBegan
from domain.events.terms import Entity, ObjectId, Seat, Step
from domain.events.values import Mana
from domain.state.state import State
from projections.sight import UNSEEN, Sight
from projections.view import Mention, Words

_STEPS = {
    Step.PRECOMBAT_MAIN: "first main phase",
    Step.POSTCOMBAT_MAIN: "postcombat main phase",
    Step.BEGIN_COMBAT: "beginning of combat step",
    Step.END_COMBAT: "end of combat step",
}


class ViewedState(Struct, gc=False):
    """A game at the end of a move, and who is looking."""

    state: State
    sight: Sight
    to_bottom: dict[int, bool] = field(default_factory=dict)
    """For the moves into a library that have been worked out, whether the card went under all the others."""

    def name(self, entity: Entity) -> Mention:
        """The one safe way to name something: a card that this viewer may not read is "a card"."""
        return self.sight.mention(self.state, entity)

    def names(self, entities: Iterable[Entity]) -> Words:
        return listing([self.name(entity) for entity in entities])

    def team(self, seat: Seat) -> Words:
        """That player and their teammates."""
        return self.names(self.state.team(seat))

    def team_does(self, seat: Seat, one: str, several: str) -> Words:
        """With the verb that agrees."""
        return (*self.team(seat), several if self.state.has_teams else one)

    def each(self, subject: Entity, tail: Words, plural_tail: Words) -> "Sentence":
        """For what can happen to one public thing twice running, which must not read as if there were two of it."""
        return Sentence((), [self.name(subject)], tail, plural_tail, subjects={subject})

    def resolving(self, event: Event) -> Mention | None:
        """The spell or ability whose instruction this was."""
        cause = self.state.log[event.cause - 1] if event.cause else None
        return self.name(cause.object) if isinstance(cause, ResolutionBegan) else None

    def caused_by(self, event: Event, kind: type[Event]) -> bool:
        return event.cause > 0 and type(self.state.log[event.cause - 1]) is kind

    def performed_next(self, event: Event, subject: ObjectId) -> bool:
        """Whether a keyword action on that object is what this event was part of."""
        later = self.state.history.since(ActionPerformed, event.n)
        return bool(later) and later[0].object == subject and later[0].cause == event.cause


class Sentence(Struct, gc=False):
    """Neighbours that differ only in their items become one: "Ann draws Shock and Forest"."""

    lead: Words
    items: list[Mention] | None = None
    tail: Words = ()
    plural_tail: Words | None = None
    plural_lead: Words | None = None
    subjects: set[Entity] | None = None

    def words(self) -> Words:
        if self.items is None:
            return _capitalized(self.lead)
        lead, tail = self.lead, self.tail
        if len(self.items) > 1:
            lead, tail = self.plural_lead or lead, self.plural_tail or tail
        return _capitalized((*lead, *listing(self.items), *tail))


def _capitalized(words: Words) -> Words:
    """For what stands in for a name, such as "a card". A player's name stays as they wrote it."""
    first = words[0]
    if isinstance(first, str):
        return (first[0].upper() + first[1:], *words[1:]) if first[0].islower() else words
    if first.seat is None and first.name[:1].islower():
        return (replace(first, name=first.name[0].upper() + first.name[1:]), *words[1:])
    return words


def say(*words: str | Mention) -> Sentence:
    return Sentence(words)


def extend(first: Sentence, second: Sentence) -> bool:
    """Adds the items of `second` to `first`, if they say the same of them."""
    if first.items is None or second.items is None or (first.lead, first.tail) != (second.lead, second.tail):
        return False
    if first.subjects and second.subjects:
        if not first.subjects.isdisjoint(second.subjects):
            return False
        first.subjects |= second.subjects
    first.items += second.items
    return True


def counted(amount: int, noun: str) -> str:
    return f"{amount} {noun}" if amount == 1 else f"{amount} {noun}s"


def cards(amount: int) -> str:
    return "a card" if amount == 1 else f"{amount} cards"


def step_name(step: Step) -> str:
    return _STEPS.get(step) or f"{step.replace('_', ' ')} step"


def listing(items: Sequence[Mention]) -> Words:
    """Such as "Shock, Forest ×2 and 3 cards"."""
    if len(items) == 1:
        return (UNSEEN.name if items[0] is UNSEEN else items[0],)
    phrases: list[Words] = []
    # Namesakes are counted together even if effects have made them differ.
    firsts: dict[tuple[str, Seat | None], Mention] = {}
    for item, count in Counter(firsts.setdefault((item.name, item.seat), item) for item in items).items():
        if item is UNSEEN:
            phrases.append((cards(count),))
        else:
            phrases.append((item,) if count == 1 else (item, f" ×{count}"))
    return joined(phrases)


def joined(phrases: Sequence[Words], between: str = ", ", before_last: str = " and ") -> Words:
    words: list[str | Mention] = []
    for place, phrase in enumerate(phrases):
        if place:
            words.append(before_last if place == len(phrases) - 1 else between)
        words += phrase
    return tuple(words)


def symbols(mana: Iterable[Mana]) -> str:
    return written((type, total(run)) for type, run in groupby(mana, key=lambda each: each.type))
