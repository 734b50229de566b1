from domain.events import stack as e
from domain.events.terms import ObjectId, ObjectKind, Zone
from projections.history.objects import place
from projections.history.registry import tells, untold
from projections.history.sentences import Sentence, ViewedState, say
from projections.view import Topic, Words

# A trigger is told once it is on the stack: until then its source may be hidden.
untold(e.AbilityAnnounced, e.ChoicesMade, e.AbilityTriggered, e.TriggerDropped)


def _choices(viewed: ViewedState, id: ObjectId) -> Words:
    chosen = viewed.state.object(id).bindings
    targets = [target for group in chosen.targets for target in group]
    return (*((f" with X = {chosen.x}",) if chosen.x else ()), *((" at ", *viewed.names(targets)) if targets else ()))


def _subject(viewed: ViewedState, id: ObjectId) -> Words:
    return (viewed.name(id), "'s ability") if viewed.state.object(id).is_ability else (viewed.name(id),)


def _quoted(viewed: ViewedState, ability: ObjectId) -> str:
    face = viewed.state.object(ability).now
    return f": {face.abilities[0].replace('~', face.name or 'this')}"


@tells(Topic.STACK)
def spell_cast(viewed: ViewedState, event: e.SpellCast) -> Sentence:
    origin = () if event.origin is Zone.HAND else (f" from {place(event.origin, 'the')}",)
    return say(viewed.name(event.player), " casts ", viewed.name(event.spell), *origin, *_choices(viewed, event.spell))


@tells(Topic.STACK)
def ability_activated(viewed: ViewedState, event: e.AbilityActivated) -> Sentence | None:
    if (ability := event.object) is None:
        return None
    who = viewed.name(event.player)
    return say(who, " activates ", viewed.name(ability), *_choices(viewed, ability), _quoted(viewed, ability))


@tells(Topic.STACK)
def trigger_stacked(viewed: ViewedState, event: e.TriggerStacked) -> Sentence:
    return say(viewed.name(event.object), " triggers", _quoted(viewed, event.object))


@tells(Topic.STACK)
def targeted(viewed: ViewedState, event: e.Targeted) -> Sentence | None:
    """Spells and activated abilities are told with their targets."""
    if viewed.state.object(event.by).kind is not ObjectKind.TRIGGERED_ABILITY:
        return None
    return Sentence((*_subject(viewed, event.by), " targets "), [viewed.name(event.target)])


@tells(Topic.STACK)
def resolution_began(viewed: ViewedState, event: e.ResolutionBegan) -> Sentence | None:
    now = viewed.state.object(event.object).now
    enters = now.types and not now.is_instant_or_sorcery
    return None if enters else say(*_subject(viewed, event.object), " resolves")


@tells(Topic.STACK)
def fizzled(viewed: ViewedState, event: e.Fizzled) -> Sentence:
    return say(*_subject(viewed, event.object), " does not resolve", *((f" (CR {event.rule})",) if event.rule else ()))


@tells(Topic.STACK)
def countered(viewed: ViewedState, event: e.Countered) -> Sentence:
    return say(*_subject(viewed, event.object), " is countered")


@tells(Topic.STACK)
def history_counted(viewed: ViewedState, event: e.HistoryCounted) -> Sentence:
    cause = viewed.state.log[event.cause - 1] if event.cause else None
    who = viewed.name(cause.object) if isinstance(cause, e.ResolutionBegan) else "It"
    return say(who, f" counts {event.amount} from the history")
