"""Answers and chances in plain words."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from textwrap import shorten

from domain.engine.prompts import Action, ActionKind, Choose, ChooseAction, Declare, Divide, Option, Picks, Prompt
from domain.events.terms import Entity, Purpose, Zone, is_player
from domain.events.values import with_names
from domain.state.state import State

_LONGEST_TEXT = 70
_PLAIN = (Purpose.MODES, Purpose.NUMBER)
"""The text of such a question says less than the name of its source."""


def percent(chance: float) -> str:
    return "under 1%" if 0 < chance < 0.005 else f"{chance:.0%}"


def points(change: float) -> str:
    """Of a chance."""
    amount = round(100 * change)
    return f"{amount:+} point{'s' * (abs(amount) != 1)}" if amount else "0 points"


def worded_first(state: State, prompt: Prompt, picks: Picks) -> str:
    """For the first step of a line, where nothing has said yet what the targets are for."""
    text = worded(state, prompt, picks)
    aims = prompt.purpose is Purpose.TARGETS and isinstance(prompt, Choose)
    return f"{text} with {_name(state, prompt.source)}" if aims and prompt.source is not None else text


def worded(state: State, prompt: Prompt, picks: Picks) -> str:
    match prompt:
        case ChooseAction(actions) if picks:
            return _action(state, actions[picks[0]])
        case ChooseAction():
            return f"let {_name(state, state.stack[-1])} resolve" if state.stack else "pass"
        case Declare():
            return _declaration(state, prompt, picks)
        case Choose(purpose=Purpose.MULLIGAN) if picks in ((0,), (1,)):
            return "take a mulligan" if picks[0] else "keep the hand"
        case Choose(options):
            chosen = _listed(_option(state, options[pick]) for pick in picks) or "nothing"
            return f"target {chosen}" if prompt.purpose is Purpose.TARGETS else _answer(state, prompt, chosen)
        case Divide(options):
            shares = (f"{share} to {_option(state, it)}" for it, share in zip(options, picks, strict=True) if share)
            return f"assign {_listed(shares)}"
    return _answer(state, prompt, _listed(map(str, picks)))


def _answer(state: State, prompt: Prompt, chosen: str) -> str:
    source = "" if prompt.source is None else _name(state, prompt.source)
    about = f"“{_short(prompt.text, source)}”" if prompt.text and not (source and prompt.purpose in _PLAIN) else source
    if prompt.purpose is Purpose.YES_OR_NO:
        return f"say {chosen.lower()} to {about}"
    return f"choose {chosen}" + f" for {about}" * bool(about)


def _action(state: State, action: Action) -> str:
    obj = state.object(action.object)
    name = obj.now.name if action.face is None or not obj.card else state.cards[obj.card].shown(action.face).name
    if action.kind is ActionKind.PLAY_LAND:
        return f"play {name}"
    verb = "cast" if action.kind is ActionKind.CAST else "activate"
    return f"{verb} {name}" + f" ({_short(action.text, name)})" * bool(action.text)


def _declaration(state: State, prompt: Declare, picks: Picks) -> str:
    sides = defaultdict[Entity, list[str]](list)
    for creature, foe in prompt.pairs(picks):
        sides[foe].append(_name(state, creature))
    verb = "attack" if prompt.purpose is Purpose.ATTACKERS else "block"
    parts = (f"{_name(state, foe)} with {_listed(own)}" for foe, own in sides.items())
    return f"{verb} {', and '.join(parts)}" if sides else f"do not {verb}"


def _option(state: State, option: Option) -> str:
    if option.entity is None or is_player(option.entity):
        return _short(option.label, "it") if option.entity is None else _name(state, option.entity)
    obj = state.object(option.entity)
    if obj.zone is Zone.BATTLEFIELD:
        return f"{_name(state, obj.controller)}'s {_name(state, obj.id)}"
    return option.label or "a hidden card"


def _name(state: State, entity: Entity) -> str:
    return state.name(entity) or "a face-down card"


def _short(text: str, name: str) -> str:
    return shorten(with_names(text, name), _LONGEST_TEXT, placeholder="…").rstrip(".")


def _listed(names: Iterable[str]) -> str:
    *others, last = [name + f" ×{count}" * (count > 1) for name, count in Counter(names).items()] or [""]
    return f"{', '.join(others)} and {last}" if others else last
