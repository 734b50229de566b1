"""The ways in which a card could be cast: its faces, its alternative costs, and the permissions that exile gives."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from domain.abilities.casting_abilities import AlternativeCost
from domain.abilities.copied_abilities import is_used_up
from domain.abilities.kinds import Cost
from domain.abilities.mana_cost import totalled
from domain.abilities.permissions import GainsAsCast, MayPlay, OffersCost
from domain.engine.game import Game
from domain.engine.index import InForce
from domain.events.facts import Later, MayBeCast, PermissionUsed
from domain.events.objects import Noted
from domain.events.terms import CardType, ObjectId, Seat, Zone
from domain.mechanics.preparing import preparer
from domain.rules.casting.permissions import as_face, permitted_xs, playable_faces
from domain.rules.casting.prohibitions import about_spell
from domain.rules.casting.spells import OFFERED, Casting
from domain.state.objects import GameObject

FREE = AlternativeCost("free", Cost(), "Without paying its mana cost")


def ways_to_cast(game: Game, seat: Seat, obj: GameObject, *, permitted: bool) -> Iterator[Casting]:
    """If `permitted` to cast it from where it is, its usual ways; and any way that is a permission of its own."""
    for face, printed in playable_faces(game, obj):
        here = game.abilities(obj if face is None else as_face(game, obj, printed)).of(AlternativeCost)
        # These function on the stack, where the card has its abilities again (CR 113.6d).
        alternatives = game.reader.abilities(printed.abilities).of(AlternativeCost)
        aftermath = any(way.keyword == "aftermath" for way in alternatives)
        ways = [way for way in here if way.zone is obj.zone and way.offered and obj.owner == seat]
        if permitted:
            ways += [way for way in dict.fromkeys(alternatives + here) if way.zone is None and way.offered]
        if permitted and not aftermath and CardType.LAND not in printed.types:
            yield Casting(seat, obj.id, face, printed)
        for way in ways:
            if way.face is not None and not game.state.sides(obj):
                continue
            form = way.form(printed if way.face is None else game.state.sides(obj)[way.face])
            if CardType.LAND not in form.types:
                yield Casting(seat, obj.id, way.face or face, form, way)


def usual_ways(game: Game, seat: Seat, obj: GameObject) -> list[Casting]:
    """Those that another effect's permission opens."""
    castings = ways_to_cast(game, seat, obj, permitted=True)
    return [each for each in castings if not each.way or not each.way.zone or each.way.keyword == "aftermath"]


def without_paying(castings: Iterable[Casting], instead: AlternativeCost = FREE) -> Iterator[Casting]:
    """Only one alternative cost can apply (CR 118.9a), and with no cost to pay X is 0 (CR 107.3b)."""
    for casting in castings:
        if (way := casting.way) is None:
            yield replace(casting, way=instead)
        elif way.cost is None:  # Prototype and aftermath are not alternative costs.
            label, any_time = f"{instead.label}: {way.label}", way.any_time or instead.any_time
            yield replace(casting, way=replace(way, cost=instead.cost, label=label, any_time=any_time))


def by_keyword(game: Game, seat: Seat, obj: GameObject, keyword: str) -> list[Casting]:
    """With an alternative cost that only its own keyword's other abilities offer."""
    ways = game.abilities(obj).of(AlternativeCost)
    return [Casting(seat, obj.id, None, obj.own, way) for way in ways if way.keyword == keyword][:1]


def when_suspended(game: Game, card: GameObject) -> list[Casting]:
    """CR 702.62a: as any of its faces."""
    plain = [casting for casting in usual_ways(game, card.owner, card) if casting.way is None]
    return [replace(casting, way=own.way) for own in by_keyword(game, card.owner, card, "suspend") for casting in plain]


def allow_later(game: Game, id: ObjectId, keyword: Later, seat: Seat) -> None:
    """Notes on a card in exile that the keyword lets this player cast it from there."""
    if (card := game.state.objects.get(id)) and card.zone is Zone.EXILE:
        game.emit(Noted(id, MayBeCast((seat,), keyword, game.state.turn)))


class _Permission(NamedTuple):
    ways: Callable[[Game, Seat, GameObject], Iterable[Casting]]
    at_once: bool = False
    """Otherwise only in a later turn."""


_as_usual = partial(ways_to_cast, permitted=True)
_AIRBENT, _PLOTTED = AlternativeCost("airbend", Cost("{2}"), "For {2}"), replace(FREE, keyword="plot")
_FROM_EXILE = {
    Later.ADVENTURE: _Permission(lambda *card: (way for way in _as_usual(*card) if way.face is None), at_once=True),
    Later.AIRBEND: _Permission(lambda *card: without_paying(_as_usual(*card), _AIRBENT), at_once=True),
    Later.FORETELL: _Permission(partial(by_keyword, keyword="foretell")),
    Later.FORETELL_FOR_LESS: _Permission(lambda *card: for_less(_as_usual(*card), "foretell", 2)),
    Later.PLOT: _Permission(
        lambda *card: (replace(way, as_sorcery=True) for way in without_paying(_as_usual(*card), _PLOTTED))
    ),
    Later.WARP: _Permission(_as_usual),
}
"""CR 715.3d, 701.65a, 702.143a, 702.170d, 702.185a."""


def for_less(castings: Iterable[Casting], keyword: str, less: int) -> Iterator[Casting]:
    """With a keyword whose cost is so much less than the mana cost of the face that is cast."""
    for casting in castings:
        if casting.way is None and (mana := casting.printed.mana_cost):
            price = f"{mana}, less {{{less}}}" if "{X}" in mana else totalled(mana, 0, -less) or "{0}"
            label = f"{keyword.capitalize()} {price}"
            yield replace(casting, way=AlternativeCost(keyword, Cost(mana), label, less=less))


def from_exile(game: Game, seat: Seat, obj: GameObject) -> Iterator[Casting]:
    if (permanent := preparer(game.state, obj)) and game.state.exists(permanent.id) and permanent.controller == seat:
        yield from ways_to_cast(game, seat, obj, permitted=True)  # CR 722.3c
    for fact in obj.facts:
        if isinstance(fact, MayBeCast) and fact.entities == (seat,):
            rule = _FROM_EXILE[fact.keyword]
            if rule.at_once or fact.turn < game.state.turn:
                yield from rule.ways(game, seat, obj)


def castings_during_resolution(
    game: Game, seat: Seat, id: ObjectId, *, free: bool, permission: InForce[MayPlay] | None = None
) -> list[Casting]:
    """CR 608.2g."""
    ways = usual_ways(game, seat, game.state.objects[id])
    if permission:
        ways = [replace(way, permission=permission, thanks_to=game.state.name(permission.source)) for way in ways]
    instead = FREE if free else _instead(permission.node) if permission else None
    castings = without_paying(ways, instead) if instead else with_offered_ways(game, ways)
    return [casting for casting in castings if casting.is_possible(game)]


def _instead(permission: MayPlay) -> AlternativeCost | None:
    return None if permission.instead is None else replace(FREE, cost=permission.instead, label=permission.words)


def permitted_ways(game: Game, seat: Seat, obj: GameObject, face: int | None, entry: InForce[MayPlay]) -> list[Casting]:
    permission = entry.node
    if permission.keyword:
        return by_keyword(game, seat, obj, permission.keyword)
    ways = [
        replace(way, xs=xs, permission=None if permission.is_plain else entry)
        for way in usual_ways(game, seat, obj)
        if way.face == face and permission.face in (None, face) and (xs := permitted_xs(game, entry, obj, way.printed))
    ]
    if not permission.is_plain:
        ways = [replace(way, thanks_to=game.state.object(entry.source).now.name) for way in ways]
    return list(without_paying(ways, instead)) if (instead := _instead(permission)) else ways


def with_offered_ways(game: Game, usual: Sequence[Casting]) -> Iterable[Casting]:
    """With the alternative costs that other objects offer."""
    if OffersCost not in game.index.keys and GainsAsCast not in game.index.keys:
        return usual
    more = (way for casting in usual for ways in (_offered, _gained) for way in ways(game, casting))
    return dict.fromkeys((*usual, *more))


def _offered(game: Game, casting: Casting) -> Iterator[Casting]:
    for rule, theirs in about_spell(casting.proposed(game), OffersCost):
        if not rule.once_a_turn:
            yield from without_paying([casting], rule.way)
        elif not is_used_up(game, theirs.source, theirs.text, PermissionUsed(OFFERED, game.state.turn)):
            way = replace(rule.way, label=f"{rule.way.label}. With {theirs.this.now.name}, once this turn")
            yield from without_paying([replace(casting, offered_by=theirs.source)], way)


def _gained(game: Game, casting: Casting) -> Iterator[Casting]:
    """A card that has the keyword already needs no second instance, as only one is used (CR 702.152b)."""
    for entry in game.index[GainsAsCast] if casting.way is None else ():
        spell = casting.proposed(game).this
        if (line := entry.node.line(spell)) and (xs := casting.xs_under(game, entry)):
            own = {way.keyword for way in game.abilities(spell).of(AlternativeCost)}
            for way in game.reader.abilities((line,)).of(AlternativeCost):
                yield replace(casting, way=way, xs=xs, gains="" if way.keyword in own else line)
