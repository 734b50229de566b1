"""Matches a scenario's `cast`, `activate` and `play_land` to the actions that the rules offer."""

import re
from collections.abc import Sequence

from domain.abilities.mana_cost import symbols
from domain.cards.names import name_key
from domain.engine.prompts import Action, ActionKind
from domain.events.terms import Zone
from server.scenarios import wording
from server.scenarios.schema import Activate, Cast, Play, PlayLand, Reference, Reply
from server.scenarios.table import Table, described

_CHOICE_OF_MANA = re.compile(r"Add (?:\{\w\},? )+or \{\w\}(?=\. )")
_OF_A_COLOR = re.compile(r"\b[Aa]dds? [^.{]*\bmana\b[^.{]*\b(colors?|type)\b")
_OF_CARDS = (ActionKind.CAST, ActionKind.PLAY_LAND)


def matching(play: Play, actions: Sequence[Action], table: Table) -> list[Action]:
    """The preferred one first. A cast that names no way matches every way, the usual one first."""
    match play:
        case PlayLand():
            found = [action for action in actions if action.kind is ActionKind.PLAY_LAND]
        case Cast():
            found = [action for action in actions if action.kind is ActionKind.CAST]
            if play.way:
                found = [action for action in found if is_way(action, Reply(way=play.way, cost=play.cost), table)]
                found = [action for action in found if action.text.endswith(f" {play.cost}")] or found
        case Activate():
            found = _activations(play, actions, table)
    if play.card:
        found = [action for action in found if _plays(action, play.card, table)]

    def preference(action: Action) -> tuple[bool, bool, int]:
        elsewhere = table.state.objects[action.object].zone is not Zone.HAND
        is_card = action.kind in _OF_CARDS
        return is_card and elsewhere, is_card and bool(action.text or action.keyword), action.object

    return sorted(found, key=preference)


def is_way(action: Action, reply: Reply, table: Table) -> bool:
    """`action` is a cast, whose text names its way."""
    way, usual = name_key(reply.way or ""), not (action.text or action.keyword)
    if way == "normal" or usual:
        return way == "normal" and usual
    named = name_key(action.keyword) in (way, f"mega{way}") or name_key(action.text).startswith(way)
    if not named and (way != "alternative" or action.keyword == "free"):
        return False
    if action.keyword == "offered" and not symbols(f"{action.text} {reply.cost or ''}"):
        return True  # A cost that another card offers is worded in many ways, unless it is mana.
    # A way that names no mana, as granted flashback does, costs what the card costs.
    cost = "" if symbols(action.text) else table.state.object(action.object).now.mana_cost
    return wording.plain(reply.cost or "") in wording.plain(f"{action.text} {cost}")


def _plays(action: Action, card: Reference, table: Table) -> bool:
    """A front face's name means that face, unless a way such as disturb or fuse says what is cast."""
    obj, name = table.state.objects[action.object], name_key(described(card).card or "")
    if name and obj.card and action.kind in _OF_CARDS:
        printed = table.state.cards[obj.card]
        names = [printed.shown(action.face).name]
        way_says = action.keyword not in ("", "free") and printed.layout not in ("adventure", "modal_dfc")
        if way_says or printed.usual >= len(printed.faces):
            names.append(obj.now.name)
        if action.keyword == "fuse":
            names += [face.name for face in printed.faces]
        if len(printed.faces) > 1:
            return name in map(name_key, names)
    return obj.id in table.find(card, [obj.id])


def _activations(play: Activate, actions: Sequence[Action], table: Table) -> list[Action]:
    kinds = (ActionKind.MANA,) if play.mana or play.adds else (ActionKind.ACTIVATE, ActionKind.MANA)
    found = [action for action in actions if action.kind in kinds]
    if play.mana is False:
        found = [action for action in found if action.kind is not ActionKind.MANA]
    if play.adds:
        found = _adding(play.adds, found)
    if play.cost:
        found = [action for action in found if _has_cost(action, play.cost, table.state.name(action.object))]
    if play.keyword:
        found = [action for action in found if _has_label(action, play.keyword, table)]
    if play.door:
        found = [action for action in found if f"the {play.door} door" in action.keyword]
    if play.cost_starts:
        found = table.worded(play.cost_starts, [(a, a.text, table.state.name(a.object)) for a in found])
    if play.effect:
        found = table.worded(play.effect, [(a, text, table.state.name(a.object)) for a in found for text in _said(a)])
    return found


def _adding(mana: str, actions: Sequence[Action]) -> list[Action]:
    """Those that name the mana, or failing that those that leave its color or type open."""
    wanted = set(symbols(mana))
    if named := [action for action in actions if wanted <= set(symbols(_effect(action)))]:
        return [action for action in named if mana in _effect(action)] or named
    open_ = ((action, _OF_A_COLOR.search(_effect(action))) for action in actions)
    return [action for action, words in open_ if words and ("C" not in wanted or words[1] == "type")]


def _effect(action: Action) -> str:
    return action.text.partition(": ")[2]


def _said(action: Action) -> list[str]:
    """Its effect, and for "add {R} or {W}" also the effect with each of those alone."""
    effect = _effect(action)
    choice = _CHOICE_OF_MANA.match(effect)
    return [effect, *(f"Add {{{mana}}}{effect[choice.end() :]}" for mana in symbols(choice[0]))] if choice else [effect]


def _has_cost(action: Action, cost: str, name: str) -> bool:
    # A special action has no text but its keyword line, which ends with the cost.
    if action.text == action.keyword and action.text.endswith(f" {cost}"):
        return True
    return wording.body(action.text.partition(": ")[0], name) == wording.body(cost, name)


def _has_label(action: Action, label: str, table: Table) -> bool:
    if action.keyword:
        return wording.plain(action.keyword).startswith(wording.plain(label))
    return table.labelled(label, action.text, action.object)
