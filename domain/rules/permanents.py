"""Tapping, untapping and attaching (CR 701.3, 701.26)."""

from collections import Counter
from collections.abc import Iterable

from domain.abilities.attaching_restrictions import AsItAttaches, AttachesOnlyTo, CantHost
from domain.abilities.keywords import Keyword, is_instance
from domain.abilities.kinds import Enchant
from domain.abilities.restrictions import CantTurn, CantUntap, Protection, StaysAttached
from domain.engine.game import Game
from domain.engine.prompts import Procedure
from domain.engine.proposals import ObjectProposal, Proposal
from domain.events.facts import PairedWith, WordChosen
from domain.events.objects import Attached, Noted, Tapped, Untapped
from domain.events.terms import CardType, Entity, ObjectId, Seat, Zone, is_player
from domain.rules.counters import RemoveCounters
from domain.state.objects import GameObject
from domain.state.state import State


def tap(game: Game, permanents: Iterable[ObjectId], by: Seat | None = None, rule: str = "") -> None:
    with game:
        for id in permanents:
            if id in game.state.objects and not game.state.objects[id].tapped:
                game.emit(Tapped(id, None if by == game.state.objects[id].controller else by, rule=rule))


class Untap(ObjectProposal):
    def stands(self, game: Game) -> bool:
        if game.ruled(CantUntap, self.object):
            return False
        return self.object in game.state.objects and game.state.objects[self.object].tapped

    def replaced_by_rule(self, game: Game) -> str:
        return "Remove a stun counter instead." if "stun" in game.state.objects[self.object].counters else ""

    def prepare(self, game: Game) -> Procedure[tuple[Proposal]]:
        yield from ()
        stunned = self.replaced_by_rule(game)
        return (RemoveCounters(self.object, "stun", 1, rule="122.1d") if stunned else self,)

    def emit(self, game: Game) -> None:
        game.emit(Untapped(self.object, rule=self.rule))


def is_summoning_sick(obj: GameObject) -> bool:
    """CR 302.6."""
    return obj.summoning_sick and obj.is_creature and Keyword.HASTE not in obj.now.abilities


def is_protected(game: Game, entity: Entity, source: ObjectId, state: State | None = None) -> bool:
    """CR 702.16."""
    if Protection not in game.index.keys:
        return False
    return any(rule.against.includes(source, ctx) for rule, ctx in game.rules(Protection, entity, state))


def _is_kept_off(game: Game, host: Entity, obj: GameObject, state: State) -> bool:
    if Protection not in game.index.keys:
        return False
    lines = [ctx.text for rule, ctx in game.rules(Protection, host, state) if rule.against.includes(obj.id, ctx)]
    spared = [ctx.spelled_out(rule.line) for rule, ctx in game.rules(StaysAttached, obj.id, state)]
    return bool(Counter(lines) - Counter(spared))


def refuses(game: Game, host: Entity, obj: GameObject) -> bool:
    if CantHost not in game.index.keys:
        return False
    return any(ban.what.includes(obj.id, ctx) for ban, ctx in game.rules(CantHost, host, game.supposing(obj)))


def _is_forbidden(game: Game, host: Entity, obj: GameObject) -> bool:
    if refuses(game, host, obj):
        return True
    own = game.abilities(obj).watches.get(Zone.BATTLEFIELD, ()) if AttachesOnlyTo in game.abilities(obj).keys else ()
    limits = (watch.node for _, watch in own if isinstance(watch.node, AttachesOnlyTo))
    return not all(limit.hosts.includes(host, game.context(obj.id, obj.controller)) for limit in limits)


def may_attach(game: Game, obj: GameObject, host: Entity, *, as_creature: bool = False) -> bool:
    """CR 301.5, 303.4, 310.9. The Aura or Equipment may be one that has yet to enter."""
    state = game.state if obj.id in game.state.objects else game.supposing(obj)
    if (
        host == obj.id
        or (obj.is_creature and not _reconfigures(obj))
        or CardType.BATTLE in obj.now.types
        or not state.exists(host)
        or _is_kept_off(game, host, obj, state)
        or _is_forbidden(game, host, obj)
    ):
        return False
    if "Aura" in obj.now.subtypes:
        ctx = game.context(obj.id, obj.controller)
        ctx.state = state
        return all(enchant.what.includes(host, ctx) for enchant in game.abilities(obj).of(Enchant))
    if is_player(host) or state.objects[host].zone is not Zone.BATTLEFIELD:
        return False
    if "Fortification" in obj.now.subtypes:  # CR 301.6
        return state.objects[host].is_land
    return "Equipment" in obj.now.subtypes and (as_creature or state.objects[host].is_creature)


def could_have_enchanted(game: Game, aura: GameObject, host: GameObject) -> bool:
    """By the last known information about a permanent that has left (CR 608.2h)."""
    ctx = game.context(aura.id, aura.controller)
    ctx.state = state = game.supposing(host)
    if any(own.node.against.includes(aura.id, own.context(game, state)) for own in game.own(host, Protection)):
        return False
    enchants = list(game.abilities(aura).of(Enchant))
    return bool(enchants) and all(enchant.what.includes(host.id, ctx) for enchant in enchants)


def partner_of(state: State, obj: GameObject) -> GameObject | None:
    """CR 702.95e."""
    pair = obj.fact(PairedWith)
    partner = state.objects.get(pair.entities[0]) if pair and pair.entities else None
    fits = partner and partner.is_creature and obj.is_creature and partner.controller == obj.controller
    return partner if fits and pair and pair.controller == obj.controller else None


def is_bestowed(obj: GameObject) -> bool:
    return obj.bindings.way == "bestow" and "Aura" in obj.own.subtypes and bool(obj.card or obj.bindings.beneath)


def _reconfigures(obj: GameObject) -> bool:
    """CR 301.5c."""
    return any(is_instance(line, "Reconfigure") for line in obj.now.abilities)


def attach_all(game: Game, ids: Iterable[ObjectId], host: Entity, *, as_creature: bool = False) -> Procedure[None]:
    """CR 701.3a-b."""
    objects = filter(None, map(game.state.objects.get, ids))
    able = [obj for obj in objects if obj.attached_to != host and may_attach(game, obj, host, as_creature=as_creature)]
    events: list[Noted | Attached] = []
    for obj in able:
        events += [
            *(Noted(obj.id, word) for word in (yield from chosen_as_it_attaches(game, obj))),
            Attached(obj.id, host),
        ]
    with game:
        for event in events:
            if game.state.exists(event.object) and game.state.exists(host):
                game.emit(event)


def chosen_as_it_attaches(game: Game, obj: GameObject) -> Procedure[list[WordChosen]]:
    words = []
    for entry in game.own(obj, AsItAttaches):
        words.append((yield from entry.node.choice.word(entry.context(game, game.supposing(obj)))))
    return words


def stays(game: Game, id: ObjectId, *, face_down: bool) -> bool:
    """Whether an effect keeps it from being turned face up, or else from transforming."""
    return any(rule.face_up is face_down for rule, _ in game.rules(CantTurn, id))
