"""Evaluates a scenario's checks."""

from collections.abc import Iterable, Iterator
from typing import assert_never, cast

import msgspec

from domain.abilities.changes import Layer
from domain.abilities.subtypes import is_creature_type
from domain.cards.names import name_key
from domain.events.terms import COLOR_NAMES, ObjectKind, Zone
from domain.mechanics.game_designations import MONARCH
from domain.rules.continuous import layers
from domain.rules.turn.actions import legal_actions, mana_actions
from domain.state.objects import GameObject
from server.scenarios import schema as s
from server.scenarios.aiming import may_aim
from server.scenarios.plays import matching
from server.scenarios.table import Table


def spelled(value: object) -> str:
    """As a scenario would write it."""
    return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()


def failures(checks: Iterable[s.AnyCheck], table: Table) -> Iterator[tuple[s.AnyCheck, str]]:
    """Each check that does not hold, with a sentence about it."""
    for check in checks:
        found = _values(check, table)
        every = isinstance(check, s.OfObjects) and check.all
        holds = bool(found) and (all if every else any)(value == check.expected for value in found)
        if not holds and not (isinstance(check, s.HasAttached) and not found and not check.expected):
            yield check, f"{spelled(check)}, but found {' and '.join(map(spelled, found)) or 'no such object'}"


def _values(check: s.AnyCheck, table: Table) -> list[object]:
    if isinstance(check, s.OfPlayer):
        return [_of_player(check, table)]
    if isinstance(check, s.Drawn):
        return [table.state.winners == ()]
    if isinstance(check, s.Counters) and check.card is None and check.player:
        return [_counters(table.state.counters(table.seat(check.player)), check.counter)]
    objects = table.candidates(check.card, check.zone)
    if check.player:
        seat = table.seat(check.player)
        objects = [obj for obj in objects if seat == (obj.controller if obj.zone is Zone.BATTLEFIELD else obj.owner)]
    if check.card:
        objects = [table.state.objects[id] for id in table.find(check.card, [obj.id for obj in objects])]
    if isinstance(check, s.ObjectCount):
        objects = [obj for obj in objects if check.token in (None, obj.kind is ObjectKind.TOKEN)]
        return [sum(check.tapped in (None, obj.tapped) for obj in objects)]
    return [_of_object(check, obj, table) for obj in objects]


def _of_player(check: s.PlayerCheck, table: Table) -> object:
    state, seat = table.state, table.seat(check.player)
    player = state.players[seat]
    match check:
        case s.Life():
            return player.life
        case s.Emblems():
            return sum(obj.kind is ObjectKind.EMBLEM and obj.owner == seat for obj in table.zone(Zone.COMMAND))
        case s.UnspentMana():
            return sum(mana.count for mana in player.pool if check.color in (None, COLOR_NAMES[mana.type]))
        case s.Won():
            return seat in (state.winners or ())
        case s.Lost():
            return player.lost or seat not in (state.winners or (seat,))
        case s.Monarch():
            return MONARCH in player.titles
        case s.Offered():
            return check in table.offered
        case s.Can():
            game = table.rules()
            plays = (*legal_actions(game, seat), *mana_actions(game, seat))
            fitting = matching(check.action, [play.action for play in plays], table)
            return any(play.action in fitting and may_aim(check.action, play, game, table) for play in plays)
    assert_never(check)


def _of_object(check: s.ObjectCheck, obj: GameObject, table: Table) -> object:
    now = obj.now
    match check:
        case s.Size():
            return now.power or 0, now.toughness or 0  # CR 107.2
        case s.BaseSize():
            base = layers.compute(table.rules(), [obj], last=Layer.SET_SIZE).get(obj.id, obj).now  # CR 208.4b
            return base.power or 0, base.toughness or 0
        case s.IsTapped():
            return obj.tapped
        case s.IsAttacking():
            return obj.attacking is not None
        case s.Damage():
            return obj.damage
        case s.Counters():
            return _counters(obj.counters, check.counter)
        case s.HasType():
            listed = name_key(check.type) in map(name_key, (*now.supertypes, *now.types, *now.subtypes))
            return listed or (now.every_creature_type and is_creature_type(check.type))
        case s.HasColor():
            return check.color in [COLOR_NAMES[color] for color in now.colors or "C"]
        case s.HasKeyword():
            return any(_is_keyword(ability, check.keyword) for ability in now.abilities)
        case s.HasAttached():
            attached = [other.id for other in table.zone(Zone.BATTLEFIELD) if other.attached_to == obj.id]
            return bool(table.find(check.attachment, attached))
        case s.IsPermanent():
            return s.Permanent.of(
                now,
                cast("s.PlayerName", table.state.name(obj.controller)),
                tapped=obj.tapped,
                damage=obj.damage,
                counters=dict(obj.counters),
                chosen=tuple(fact.label for fact in obj.facts if fact.label),
                attached_to=None if obj.attached_to is None else table.link(obj.attached_to),
                attacking=obj.attacking is not None,
            )
    assert_never(check)


def _counters(counters: dict[str, int], kind: str) -> int:
    return sum(amount for name, amount in counters.items() if name_key(name) == name_key(kind))


def _is_keyword(ability: str, keyword: str) -> bool:
    """`ward` is any ward, but hexproof from a color is not `hexproof`."""
    ability, keyword = name_key(ability), name_key(keyword)
    rest = ability.removeprefix(keyword).lstrip()
    return ability.startswith(keyword) and (not rest or rest[0] in "{-" or rest[0].isdigit())
