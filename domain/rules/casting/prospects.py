"""The ways to cast a card, and the abilities, that a player may be able to use. Few are left to judge in full."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from domain.abilities.casting_abilities import AlternativeCost
from domain.abilities.casting_restrictions import CastAsThoughFlash
from domain.abilities.changes import Change
from domain.abilities.kinds import Activated
from domain.abilities.permissions import GainsAsCast, MayPlay, OffersCost
from domain.engine.game import Game
from domain.engine.index import InForce
from domain.events.facts import MayBeCast
from domain.events.terms import ObjectId, ObjectKind, Seat
from domain.rules.casting.affording import cannot_afford_ability, cannot_afford_spell
from domain.rules.casting.casting_options import from_exile, permitted_ways, ways_to_cast, with_offered_ways
from domain.rules.casting.permissions import permissions
from domain.rules.casting.spells import Casting
from domain.rules.casting.usability import abilities_open_to, is_out_of_the_question
from domain.rules.continuous.reach import is_beyond_reach
from domain.rules.mana.available import has_steady_mana, passing_mana
from domain.state.objects import GameObject

_CHANGING_WAYS = (CastAsThoughFlash, OffersCost, GainsAsCast)


class Prospects(Struct, frozen=True):
    castings: Sequence[Casting]
    abilities: Sequence[InForce[Activated]]


def prospects(game: Game, seat: Seat, at_sorcery_speed: bool) -> Prospects:
    """Most often they are the same as when the player last had priority."""
    kept, floating = game.index.kept.about_player[seat], game.state.players[seat].pool
    found: Prospects | None = None if floating else kept.get(at_sorcery_speed)
    if found is not None:
        return found
    granted = MayPlay in game.index.keys or CastAsThoughFlash in game.index.keys
    key = (Prospects, seat, at_sorcery_speed, granted and game.state.step, passing_mana(game, seat))
    if (found := game.memo.get(key)) is None:
        every = castings(game, seat)
        ways = list(every) if at_sorcery_speed else [way for way in every if way.is_instant_speed(game)]
        usable = [it for it in abilities_open_to(game, Activated, seat) if not is_out_of_the_question(game, it, seat)]
        found = game.memo[key] = Prospects(
            ways and [way for way in (dict.fromkeys(ways) if granted else ways) if not cannot_afford_spell(game, way)],
            usable and [entry for entry in usable if not cannot_afford_ability(game, seat, entry.node)],
        )
        if not floating and _has_only_own_ways(game, seat) and (not (ways or usable) or has_steady_mana(game, seat)):
            kept[at_sorcery_speed] = found
    return found


def castings(game: Game, seat: Seat) -> Iterable[Casting]:
    """Whatever the time and the cost."""
    objects, index = game.state.objects, game.index
    found: list[Casting] = []
    for id, permitted in _own_cards(game, seat).items():
        if id in index.two_faced and not is_beyond_reach(game, objects[id]):  # Its other face may have been changed.
            found += ways_to_cast(game, seat, objects[id], permitted=permitted)
            continue
        if (ways := (kept := index.kept.about_object[id]).get(Casting)) is None:
            ways = kept[Casting] = list(ways_to_cast(game, seat, objects[id], permitted=permitted))
        found += ways
    for obj, face, entry in permissions(game, seat, lands=False) if MayPlay in index.keys else ():
        found += permitted_ways(game, seat, obj, face, entry)
    for id in sorted(index.noted_in_exile):
        found += from_exile(game, seat, objects[id])
    return with_offered_ways(game, found)


def _own_cards(game: Game, seat: Seat) -> dict[ObjectId, bool]:
    """Each with whether the rules permit casting it from where it is. The others may have a way of their own."""
    state, index = game.state, game.index
    permitted = dict.fromkeys(state.players[seat].hand, True)
    for id in state.command:
        if (obj := state.objects[id]).commander and obj.owner == seat:
            permitted[id] = True
    for entry in index[AlternativeCost] if AlternativeCost in index.keys else ():
        if state.objects[entry.source].owner == seat:
            permitted.setdefault(entry.source, False)
    if index.two_faced and Change in index.keys:  # An effect may give flashback or the like to a face (CR 601.3e).
        for id in filter(index.two_faced.__contains__, state.players[seat].graveyard):
            permitted.setdefault(id, False)
    return permitted


def _has_only_own_ways(game: Game, seat: Seat) -> bool:
    """Whether the player's ways to cast cards follow from those cards alone."""
    objects, index = game.state.objects, game.index
    if not index.keys.isdisjoint(_CHANGING_WAYS):
        return False
    for entry in index[MayPlay] if MayPlay in index.keys else ():
        if entry.node.spells and (entry.node.who or entry.context(game).controller == seat):
            return False
    for id in index.two_faced:
        if objects[id].owner == seat and not is_beyond_reach(game, objects[id]):
            return False
    return not index.noted_in_exile or not any(_may_be_cast(objects[id], seat) for id in index.noted_in_exile)


def _may_be_cast(exiled: GameObject, seat: Seat) -> bool:
    allowed = (fact.entities for fact in exiled.facts if isinstance(fact, MayBeCast))
    return exiled.kind is ObjectKind.COPY or (seat,) in allowed
