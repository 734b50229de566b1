"""The engine's questions as their seat is sent them. Answers are indices, so they need no translation back."""

from typing import Any, TypeAlias

from msgspec.structs import astuple

from domain.engine import prompts as engine
from domain.engine.prompts import ActionKind, Picks
from domain.events.base import Value
from domain.events.terms import Purpose, Seat
from domain.events.values import Characteristics, with_names
from domain.state.state import State
from projections.sight import Sight
from projections.view import ViewId
from projections.viewer import Viewer


class Question(Value, frozen=True, kw_only=True, tag_field="kind"):
    number: int
    """What the answer must name."""
    purpose: Purpose
    text: str = ""
    source: ViewId | None = None
    """The spell, ability or permanent that asks."""
    default: Picks = ()
    """A legal answer."""
    cancellable: bool = False
    acting_for: Seat | None = None
    """The player whose decision it is, if you control them (CR 723)."""


class Action(Value, frozen=True):
    kind: ActionKind
    name: str
    """Of the object, or of the face to be played."""
    object: ViewId | None = None
    text: str = ""
    """The ability's text; for a spell, the way to cast it unless that is the usual way."""
    card: Characteristics | None = None
    """A card that is not on the viewer's table, such as the top one of a library."""


class ChooseAction(Question, frozen=True, tag="choose_action"):
    """Pick one action. Picking none passes priority or, in a payment, lets `planned` pay the rest of `cost`."""

    actions: tuple[Action, ...]
    cost: str = ""
    planned: tuple[ViewId, ...] = ()


class Option(Value, frozen=True):
    label: str
    """Empty for an object that has no name, or none that this seat may know."""
    id: ViewId | None = None
    """The player or object, if it is on the viewer's table."""
    card: Characteristics | None = None
    """A card that is shown for this question only, as in a search."""


class Choose(Question, frozen=True, tag="choose"):
    """Pick from `least` to `most` different options."""

    options: tuple[Option, ...]
    least: int
    most: int
    ordered: bool = False
    """The order of the picks matters. Triggers go on the stack in that order; cards are placed from the top down."""
    harmful: bool | None = None
    """Whether being picked is bad for what is picked, where the rules can tell."""
    write_in: bool = False
    """Any other card's name may be given instead: the picks are the number of options, then its code points."""
    formality: bool = False
    """Yes only leads to a choice in which picking nothing is as good as no, so a client may say yes unasked."""


class ChooseNumber(Question, frozen=True, tag="choose_number"):
    """The one pick is the number."""

    least: int
    most: int


class Divide(Question, frozen=True, tag="divide"):
    """One pick for each option: its share of the total, at least `least`."""

    options: tuple[Option, ...]
    total: int
    least: int = 0
    lethal: tuple[int, ...] = ()
    """Lethal damage for each of the first options. Later options get a share only if these all have that much."""


class Combatant(Value, frozen=True):
    creature: ViewId
    candidates: int
    """Which of the prompt's `foes` it may attack or block. One that can block several is listed once for each."""


class Crowd(Value, frozen=True):
    """An attacker that is blocked by nothing or by this many creatures."""

    attacker: ViewId
    least: int
    most: int | None = None


class Quota(Value, frozen=True):
    """From `least` to `most` of these creatures are declared against these foes."""

    creatures: tuple[ViewId, ...]
    foes: tuple[ViewId, ...]
    least: int = 0
    most: int | None = None
    given: tuple[ViewId, ...] = ()
    """If there are any, it is met whenever none of them is declared."""
    text: str = ""


class Declare(Question, frozen=True, tag="declare"):
    """Attackers or blockers. Picks come in pairs: the index of a combatant, then the index of one of its candidates."""

    combatants: tuple[Combatant, ...]
    foes: tuple[tuple[ViewId, ...], ...]
    """Lists of candidates. Combatants share them, or an army's would be sent once for each creature."""
    crowds: tuple[Crowd, ...] = ()
    required: tuple[ViewId, ...] = ()
    """Creatures that must be declared."""
    not_alone: tuple[ViewId, ...] = ()
    """Creatures that cannot be the only one declared."""
    restrictions: tuple[Quota, ...] = ()
    """Each must be met."""
    requirements: tuple[Quota, ...] = ()
    obeyed: int = 0
    """So many of the requirements must be met."""
    proposed: Picks = ()
    """What teammates have declared. It is `required` too, unless it is not legal by itself."""

    def spelled_out(self) -> engine.Declare:
        """As the rules have it, so that it can judge an answer. Its ids are still the viewer's."""
        return engine.Declare(
            tuple(engine.Combatant(row.creature, self.foes[row.candidates]) for row in self.combatants),
            tuple(engine.Crowd(*astuple(crowd)) for crowd in self.crowds),
            self.required,
            self.not_alone,
            tuple(engine.Quota(*astuple(quota)) for quota in self.restrictions),
            tuple(engine.Quota(*astuple(quota)) for quota in self.requirements),
            self.obeyed,
            self.proposed,
            seat=0,
            purpose=self.purpose,
            default=self.default,
        )


WirePrompt: TypeAlias = ChooseAction | Choose | ChooseNumber | Divide | Declare


def wire_prompt(prompt: engine.Prompt, state: State, viewer: Viewer) -> WirePrompt:
    """`viewer` is that of the prompt's seat, advanced to `state`. It is only read: prompts are not in the log."""
    assert state.waiting is not None
    sight = viewer.sight
    common: dict[str, Any] = {
        "number": state.waiting.number,
        "purpose": prompt.purpose,
        "text": _text(prompt, state, sight),
        "source": sight.id(prompt.source),
        "default": prompt.default,
        "cancellable": prompt.cancellable,
        "acting_for": prompt.acting_for,
    }
    match prompt:
        case engine.ChooseAction():
            actions = tuple([_action(action, state, sight) for action in prompt.actions])
            return ChooseAction(actions, prompt.cost, sight.known_ids(prompt.planned), **common)
        case engine.Choose():
            options = tuple(_option(option, state, sight) for option in prompt.options)
            hints = prompt.harmful, prompt.write_in, prompt.formality
            return Choose(options, prompt.least, prompt.most, prompt.ordered, *hints, **common)
        case engine.ChooseNumber():
            return ChooseNumber(prompt.least, prompt.most, **common)
        case engine.Divide():
            options = tuple(_option(option, state, sight) for option in prompt.options)
            return Divide(options, prompt.total, prompt.least, prompt.lethal, **common)
        case engine.Declare():
            return _declare(prompt, sight, common)
    raise TypeError(f"{type(prompt).__name__} has no form on the wire")


def _declare(prompt: engine.Declare, sight: Sight, common: dict[str, Any]) -> Declare:
    # Creatures that are alike share one tuple, and to hash it for each would take as long as to send it.
    shared = {id(row.candidates): row.candidates for row in prompt.combatants}
    foes: dict[tuple[ViewId, ...], int] = {}
    places = {key: foes.setdefault(sight.known_ids(each), len(foes)) for key, each in shared.items()}
    return Declare(
        tuple(Combatant(sight.ids[row.creature], places[id(row.candidates)]) for row in prompt.combatants),
        tuple(foes),
        tuple(Crowd(sight.ids[crowd.attacker], crowd.least, crowd.most) for crowd in prompt.crowds),
        sight.known_ids(prompt.required),
        sight.known_ids(prompt.not_alone),
        tuple(_quota(quota, sight) for quota in prompt.restrictions),
        tuple(_quota(quota, sight) for quota in prompt.requirements),
        prompt.obeyed,
        prompt.proposed,
        **common,
    )


def _quota(quota: engine.Quota, sight: Sight) -> Quota:
    creatures, foes, given = map(sight.known_ids, (quota.creatures, quota.foes, quota.given))
    return Quota(creatures, foes, quota.least, quota.most, given, quota.text)


def _text(prompt: engine.Prompt, state: State, sight: Sight) -> str:
    """With a name for `~`, because the source may have left the table."""
    if prompt.source is None or "~" not in prompt.text:
        return with_names(prompt.text, "~")
    source = state.object(prompt.source)
    return with_names(prompt.text, (sight.knows(source) and source.now.name) or "this card")


def _action(action: engine.Action, state: State, sight: Sight) -> Action:
    subject = state.object(action.object)
    face = subject.now if action.face is None else state.cards[subject.card].shown(action.face)
    id = sight.ids.get(action.object)
    return Action(action.kind, face.name, id, action.text, face if id is None else None)


def _option(option: engine.Option, state: State, sight: Sight) -> Option:
    id = sight.id(option.entity)
    off_table = state.objects.get(option.entity) if option.readable and option.entity and id is None else None
    return Option(option.label, id, off_table.now if off_table else None)
