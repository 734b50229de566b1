"""Linked abilities (CR 607). One that is gained or copied is linked only to those that came with it (CR 607.5)."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING

from domain.abilities.copied_abilities import is_copiable
from domain.abilities.needs import Link
from domain.events.facts import ExiledBy, F, Relation, find
from domain.events.objects import Noted, ObjectMoved
from domain.events.terms import Entity

if TYPE_CHECKING:
    from domain.abilities.context import Context


def remembered(ctx: Context, kind: type[F], key: Hashable, link: Link) -> F | None:
    """What was last chosen for the source by an ability that is linked to this one."""
    obj, history = ctx.this, ctx.state.history
    fact = obj.fact(kind, key)
    if fact and obj.copying:
        notes = ((note.n, find((note.fact,), kind, key)) for note in history.this_game(Noted) if note.object == obj.id)
        by_copy = {obj.copying.at(number).began: noted for number, noted in notes if noted}
        if (copy := _copy(ctx)) and copy in by_copy:
            return by_copy[copy]
        if by_copy:
            entered = (fact for move in history.this_game(ObjectMoved) if move.became == obj.id for fact in move.facts)
            fact = by_copy.get(0) or find(entered, kind, key)
    return fact if fact and _shares_own(ctx, link) else None


def exiled(ctx: Context) -> tuple[Entity, ...]:
    """The cards that were exiled with the source, by the abilities that are linked to this one."""
    obj, copy = ctx.this, _copy(ctx)
    found = obj.linked(Relation.EXILED)
    shares = not found or _shares_own(ctx, Link(Relation.EXILED))
    if when := obj.copying:  # What was added while it was a copy, a replacement effect of that copy exiled.
        meant = {copy, 0} if shares else {copy} - {0}
        found = tuple(id for id in found if when.at(ctx.state.object(id).timestamp).began in meant)
    elif not shares:
        found = ()
    for fact in obj.facts:
        if isinstance(fact, ExiledBy) and fact.copy == (copy if fact.ability else 0):
            linked = lenders(ctx) & _printing(ctx, fact.ability) if fact.ability else not lenders(ctx)
            found += fact.entities if linked else ()
    return found


def exiled_apart(ctx: Context, cards: Sequence[Entity]) -> ExiledBy | None:
    """What the source is to remember once this ability has exiled these, if it is a copy or has gained the ability."""
    ability, copy = (ctx.text, _copy(ctx)) if lenders(ctx) else ("", 0)
    if not ability and not (ctx.this.copying and ctx.this.copying.effects):
        return None
    earlier = ctx.this.fact(ExiledBy, (ability, copy))
    return ExiledBy((*(earlier.entities if earlier else ()), *cards), ability, copy)


def _shares_own(ctx: Context, link: Link) -> bool:
    """An ability from another card knows nothing of what the source's own abilities noted."""
    return not lenders(ctx) or link not in ctx.game.reader.abilities(ctx.this.own.abilities).links


def _copy(ctx: Context) -> int:
    """The event with which the source became the copy that has this ability, or else 0. An ability on the stack goes
    by when it was put there, and one that makes a copy "except it has this ability" stays what it was."""
    obj, state = ctx.this, ctx.state
    if not obj.copying or not ctx.text:
        return 0
    copy, top = obj.copying.now, state.objects[state.stack[-1]] if state.stack else None
    if top and (top.source, top.now.abilities) == (obj.id, (ctx.text,)):
        copy = obj.copying.at(top.timestamp)
    gained = copy == obj.copying.now and obj.id in state.objects and not is_copiable(ctx.game, obj, ctx.text)
    return 0 if gained or copy.text == ctx.text else copy.began


def lenders(ctx: Context) -> set[str]:
    """The names of the cards that print this ability, if the source has it only as a copy or by gaining it."""
    obj, copy = ctx.this, _copy(ctx)
    if not copy and ctx.text in obj.own.abilities:
        return set()
    faces = (obj.own, *obj.sides, *(ctx.state.cards[obj.card].faces if obj.card else ()))
    if not any(ctx.text in ctx.game.reader.abilities(face.abilities).wording for face in faces):
        return _printing(ctx, ctx.text)
    return _printing(ctx, ctx.text) & {obj.now.name} if copy else set()


def _printing(ctx: Context, ability: str) -> set[str]:
    read, cards = ctx.game.reader.abilities, ctx.state.cards.values()
    printing = (card for card in cards if any(ability in read(face.abilities).wording for face in card.faces))
    return {face.name for card in printing for face in card.faces}
