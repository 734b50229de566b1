from domain.events import stack as e
from domain.events.terms import CardType, ObjectId, ObjectKind, Zone
from projections.history.objects import place
from projections.history.registry import tells, untold
from projections.history.sentences import Scene, Sentence, say
from projections.view import Topic, Words

# A trigger is told once it is on the stack: until then its source may be hidden.
untold(e.AbilityAnnounced, e.ChoicesMade, e.AbilityTriggered, e.TriggerDropped)


def _choices(scene: Scene, id: ObjectId) -> Words:
    chosen = scene.state.object(id).bindings
    targets = [target for group in chosen.targets for target in group]
    return (*((f" with X = {chosen.x}",) if chosen.x else ()), *((" at ", *scene.names(targets)) if targets else ()))


def _subject(scene: Scene, id: ObjectId) -> Words:
    return (scene.name(id), "'s ability") if scene.state.object(id).is_ability else (scene.name(id),)


def _quoted(scene: Scene, ability: ObjectId) -> str:
    face = scene.state.object(ability).now
    return f": {face.abilities[0].replace('~', face.name or 'this')}"


@tells(Topic.STACK)
def spell_cast(scene: Scene, event: e.SpellCast) -> Sentence:
    origin = () if event.origin is Zone.HAND else (f" from {place(event.origin, 'the')}",)
    return say(scene.name(event.player), " casts ", scene.name(event.spell), *origin, *_choices(scene, event.spell))


@tells(Topic.STACK)
def ability_activated(scene: Scene, event: e.AbilityActivated) -> Sentence | None:
    if (ability := event.object) is None:
        return None
    who = scene.name(event.player)
    return say(who, " activates ", scene.name(ability), *_choices(scene, ability), _quoted(scene, ability))


@tells(Topic.STACK)
def trigger_stacked(scene: Scene, event: e.TriggerStacked) -> Sentence:
    return say(scene.name(event.object), " triggers", _quoted(scene, event.object))


@tells(Topic.STACK)
def targeted(scene: Scene, event: e.Targeted) -> Sentence | None:
    """Spells and activated abilities are told with their targets."""
    if scene.state.object(event.by).kind is not ObjectKind.TRIGGERED_ABILITY:
        return None
    return Sentence((*_subject(scene, event.by), " targets "), [scene.name(event.target)])


@tells(Topic.STACK)
def resolution_began(scene: Scene, event: e.ResolutionBegan) -> Sentence | None:
    types = scene.state.object(event.object).now.types
    enters = types and CardType.INSTANT not in types and CardType.SORCERY not in types
    return None if enters else say(*_subject(scene, event.object), " resolves")


@tells(Topic.STACK)
def fizzled(scene: Scene, event: e.Fizzled) -> Sentence:
    return say(*_subject(scene, event.object), " does not resolve", *((f" (CR {event.rule})",) if event.rule else ()))


@tells(Topic.STACK)
def countered(scene: Scene, event: e.Countered) -> Sentence:
    return say(*_subject(scene, event.object), " is countered")


@tells(Topic.STACK)
def history_counted(scene: Scene, event: e.HistoryCounted) -> Sentence:
    cause = scene.state.log[event.cause - 1] if event.cause else None
    who = scene.name(cause.object) if isinstance(cause, e.ResolutionBegan) else "It"
    return say(who, f" counts {event.amount} from the history")
