from domain.events import stack as e
from domain.events.terms import ObjectId, ObjectKind, Zone
from domain.events.values import Bindings
from domain.state.objects import GameObject
from projections.history.counts import count_words
from projections.history.registry import tells, untold
from projections.history.sentences import Sentence, ViewedState, say
from projections.history.zones import place
from projections.quotes import delayed_part, modes_of, without_modes
from projections.view import Topic, Words

# A trigger is told once it is on the stack: until then its source may be hidden.
untold(e.AbilityAnnounced, e.AbilityTriggered, e.TriggerDropped)

_WAYS = {
    "": "",
    "by hand": "",
    "free": " without paying its mana cost",
    "flash": " as though it had flash",
    "alternative": " for an alternative cost",
    "offered": " for an alternative cost",
}
"""Any other way to cast a spell is a keyword."""
_FIZZLES = {"608.2a": ", because its “if” no longer holds", "608.2b": ", because it has no legal target left"}


def _choices(viewed: ViewedState, id: ObjectId) -> Words:
    chosen = viewed.state.object(id).bindings
    targets = [target for group in chosen.targets for target in group]
    return (*((f" with X = {chosen.x}",) if chosen.x else ()), *((" at ", *viewed.names(targets)) if targets else ()))


def _subject(viewed: ViewedState, id: ObjectId) -> Words:
    return (viewed.name(id), "'s ability") if viewed.state.object(id).is_ability else (viewed.name(id),)


def _quoted(ability: GameObject) -> str:
    text = ability.now.abilities[0]
    return _said_by(ability, without_modes(text) if ability.clause is None else delayed_part(text, ability.clause))


def _modes(subject: GameObject, chosen: Bindings) -> str:
    modes = chosen.modes and modes_of(subject.now.abilities, chosen.modes)
    return _said_by(subject, " • ".join(modes)) if modes else ""


def _said_by(subject: GameObject, text: str) -> str:
    return f": {text.replace('~', subject.now.name or 'this')}"


def _way(cast: Bindings) -> str:
    way = _WAYS.get(cast.way, f" with {cast.way}")
    # Besides keywords, `paid` has numbered names for their instances.
    paid = " and ".join(dict.fromkeys(filter(str.isalpha, cast.paid)))
    return f"{way}{' and' * bool(way)} with {paid}" if paid else way


@tells(Topic.STACK)
def spell_cast(viewed: ViewedState, event: e.SpellCast) -> Sentence:
    spell = viewed.state.object(event.spell)
    origin = "" if event.origin is Zone.HAND else f" from {place(event.origin, 'the')}"
    # The way in which a spell was cast face down would tell what it may be.
    how = origin if spell.face_down else origin + _way(spell.bindings)
    words = viewed.name(spell.id), how, *_choices(viewed, spell.id), _modes(spell, spell.bindings)
    return say(viewed.name(event.player), " casts ", *filter(None, words))


@tells(Topic.STACK)
def ability_activated(viewed: ViewedState, event: e.AbilityActivated) -> Sentence | None:
    if (ability := event.object) is None:
        return None
    who, stacked = viewed.name(event.player), viewed.state.object(ability)
    return say(
        who,
        " activates ",
        viewed.name(ability),
        *_choices(viewed, ability),
        _modes(stacked, stacked.bindings) or _quoted(stacked),
    )


@tells(Topic.STACK)
def trigger_stacked(viewed: ViewedState, event: e.TriggerStacked) -> Sentence:
    return say(viewed.name(event.object), " triggers", _quoted(viewed.state.object(event.object)))


@tells(Topic.STACK)
def choices_made(viewed: ViewedState, event: e.ChoicesMade) -> Sentence | None:
    """Spells and activated abilities are told with their modes."""
    ability = viewed.state.object(event.object)
    if ability.kind is not ObjectKind.TRIGGERED_ABILITY or not (modes := _modes(ability, event.bindings)):
        return None
    chosen = viewed.state.history.since(e.ChoicesMade, ability.timestamp)
    first = next((each for each in chosen if each.object == ability.id and each.bindings.modes), None)
    return say("The choice for ", *_subject(viewed, ability.id), f" is{modes}") if first is event else None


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
    return say(*_subject(viewed, event.object), f" does not resolve{_FIZZLES.get(event.rule, '')}")


@tells(Topic.STACK)
def countered(viewed: ViewedState, event: e.Countered) -> Sentence:
    return say(*_subject(viewed, event.object), " is countered")


@tells(Topic.STACK)
def history_counted(viewed: ViewedState, event: e.HistoryCounted) -> Sentence:
    source = viewed.resolving(event)
    return say(*((source, " counts ") if source else ("The count is ",)), count_words(viewed.state, event))
