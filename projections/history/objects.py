from domain.events import objects as e
from domain.events.facts import Designation, Flipped, HasDesignation
from domain.events.players import ActionPerformed
from domain.events.stack import ResolutionBegan
from domain.events.terms import ObjectKind
from domain.state.halves import copied_halves_at
from domain.state.merging import combined
from projections.history.registry import tells, untold
from projections.history.sentences import Sentence, ViewedState, say
from projections.sight import UNSEEN
from projections.view import Topic, Words

untold(e.CardsCreated, e.ObjectCeased, e.CharacteristicsChanged, e.EffectBegan, e.EffectUsed, e.EffectEnded)
untold(e.RevealedAsDrawn, e.RevealBegan, e.RevealEnded)  # The spell or ability names the card.


def _counters(amount: int, kind: str) -> str:
    return f"{'an' if kind[:1] in 'aeiou' else 'a'} {kind} counter" if amount == 1 else f"{amount} {kind} counters"


@tells(Topic.CARDS)
def merged(viewed: ViewedState, event: e.Merged) -> Sentence:
    permanent, part = viewed.state.object(event.object), viewed.name(event.part)
    before = [each for each in permanent.components if each.since < event.n]
    old = viewed.sight.named(combined(before))
    if event.melded:
        return say(viewed.name(permanent.was or permanent.id), " and ", part, " meld into ", old)
    return say(
        part, " mutates over " if event.on_top else " mutates under ", old if old.name else "a face-down creature"
    )


@tells(Topic.CARDS)
def object_created(viewed: ViewedState, event: e.ObjectCreated) -> Sentence | None:
    if event.kind is ObjectKind.DESIGNATION:
        return None  # Its title is told.
    verb = {ObjectKind.TOKEN: " creates ", ObjectKind.EMBLEM: " gets "}.get(event.kind, " copies ")
    return Sentence((viewed.name(event.owner), verb), [viewed.name(event.object)])


@tells(Topic.CARDS)
def shuffled(viewed: ViewedState, event: e.Shuffled) -> Sentence:
    return say(viewed.name(event.player), " shuffles")


@tells(Topic.REVEAL)
def revealed(viewed: ViewedState, event: e.Revealed) -> Sentence | None:
    if not event.objects or not viewed.sight.among(event.to):
        return None
    before = viewed.state.log[event.n - 2]
    if isinstance(before, ActionPerformed) and before.action == "search":
        return None  # A whole library would make a long line.
    # By name, because a hand's order tells when each card was drawn.
    cards = sorted(map(viewed.state.object, event.objects), key=lambda card: card.now.name)
    if event.to is None:
        lead: Words = viewed.name(cards[0].owner), " reveals "
    else:
        lead = *viewed.names(event.to), " sees " if len(event.to) == 1 else " see "
    beneath = [part.up for card in cards if event.rule == "708.9" for part in card.components[1:] if part.down]
    shown = [viewed.sight.reveal(viewed.state, card) for card in cards]
    return Sentence(lead, [*shown, *map(viewed.sight.named, beneath)])


@tells(Topic.CARDS)
def tapped(viewed: ViewedState, event: e.Tapped) -> Sentence | None:
    return _by_effect(viewed, event, "tapped")


@tells(Topic.CARDS)
def untapped(viewed: ViewedState, event: e.Untapped) -> Sentence | None:
    return _by_effect(viewed, event, "untapped")


def _by_effect(viewed: ViewedState, event: e.Tapped | e.Untapped, status: str) -> Sentence | None:
    """Paying, attacking and the untap step would drown the rest."""
    if not viewed.caused_by(event, ResolutionBegan):
        return None
    return viewed.each(event.object, (f" becomes {status}",), (f" become {status}",))


@tells(Topic.CARDS)
def transformed(viewed: ViewedState, event: e.Transformed) -> Sentence | None:
    permanent = viewed.state.object(event.object)
    if permanent.components:
        return say(viewed.name(permanent.id), " flips" if event.rule == "730.2h" else " is transformed")
    sides = viewed.state.sides(permanent) or viewed.state.cards[permanent.card].faces
    if viewed.state.can_flip(permanent):
        sides = copied_halves_at(viewed.state, permanent, event.n) or sides
    if "Room" in sides[0].subtypes:
        return None  # The door that is unlocked is told.
    old, new = (viewed.sight.named(sides[face]) for face in (1 - event.face, event.face))
    return say(old, " flips into " if viewed.state.can_flip(permanent) else " transforms into ", new)


@tells(Topic.CARDS)
def attached(viewed: ViewedState, event: e.Attached) -> Sentence:
    if event.to is None:
        return say(viewed.name(event.object), " becomes unattached")
    return say(viewed.name(event.object), " is attached to ", viewed.name(event.to))


@tells(Topic.CARDS)
def counters_added(viewed: ViewedState, event: e.CountersAdded) -> Sentence:
    counters = _counters(event.amount, event.kind)
    return viewed.each(event.to, (f" gets {counters}",), (f" each get {counters}",))


@tells(Topic.CARDS)
def counters_removed(viewed: ViewedState, event: e.CountersRemoved) -> Sentence:
    return say(viewed.name(event.of), f" loses {_counters(event.amount, event.kind)}")


@tells(Topic.CARDS)
def noted(viewed: ViewedState, event: e.Noted) -> Sentence | None:
    holder, fact = viewed.name(event.object), event.fact
    if holder is UNSEEN or not fact.public:
        return None
    match fact:
        case Flipped():
            upright, flipped = copied_halves_at(viewed.state, viewed.state.object(event.object), event.n)
            return say(viewed.sight.named(upright), " flips into ", viewed.sight.named(flipped))
        case HasDesignation(kind, level) if kind is not Designation.UNPAID:
            becomes = f" becomes level {level}" if kind is Designation.LEVEL else f" becomes {kind}"
            return say(holder, becomes if level else f" is no longer {kind}")
    return say("The choice for ", holder, f" is {fact.label}") if fact.label else None


@tells(Topic.CARDS)
def control_changed(viewed: ViewedState, event: e.ControlChanged) -> Sentence:
    return Sentence((viewed.name(event.controller), " gains control of "), [viewed.name(event.object)])


@tells(Topic.CARDS)
def drawn_card_seen(viewed: ViewedState, event: e.DrawnCardSeen) -> Sentence:
    owner = viewed.state.object(event.object).owner
    return Sentence((viewed.name(owner), " looks at "), [viewed.name(event.object)], (", drawn face down",))


@tells(Topic.REVEAL)
def look_allowed(viewed: ViewedState, event: e.LookAllowed) -> Sentence:
    if event.seen_by is None:
        return Sentence((), [viewed.name(event.object)], (" is turned face up",), (" are turned face up",))
    return Sentence((*viewed.names(event.seen_by), " may look at "), [viewed.name(event.object)])
