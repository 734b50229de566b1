"""The effects on a spell that is being proposed, and those that forbid casting it."""

from typing import TypeVar

from msgspec.structs import replace

from domain.abilities.casting_restrictions import CantCast, CastOnlyIf, CastsOnlyAsSorcery
from domain.abilities.context import Context
from domain.abilities.node import Quality
from domain.engine.illegal_reasons import IllegalReason, ban
from domain.events.terms import CardType, Zone
from domain.rules.casting.usability import has_sorcery_timing
from domain.state.signature_spells import is_signature_spell, leader_of

Q = TypeVar("Q", bound=Quality)


def about_spell(ctx: Context, kind: type[Q]) -> list[tuple[Q, Context]]:
    """The effects of a kind on a spell that may be only proposed, its own among them."""
    game, spell = ctx.game, ctx.state.object(ctx.source)
    if kind not in game.index.keys and kind not in game.reader.abilities(spell.now.abilities).keys:
        return []
    entries = [entry for entry in game.index[kind] if entry.source != spell.id] + game.own(spell, kind)
    return [(entry.node, its) for entry in entries if entry.covers(spell.id, its := entry.context(game, ctx.state))]


def prohibition_of(ctx: Context) -> IllegalReason | None:
    """CR 601.3."""
    game, seat, spell = ctx.game, ctx.controller, ctx.this.now
    if (
        spell.supertypes
        and "Legendary" in spell.supertypes
        and spell.is_instant_or_sorcery
        and not _controls_a_legend(ctx)
    ):
        return IllegalReason("you control no legendary creature or planeswalker", "205.4e")
    if ctx.this.commander and (reason := _by_the_format(ctx)):
        return reason
    if game.ruled(CastsOnlyAsSorcery, seat):
        others = replace(ctx.state, stack=[id for id in ctx.state.stack if id != ctx.source])
        if not has_sorcery_timing(others, seat):
            return ban((theirs for _, theirs in game.rules(CastsOnlyAsSorcery, seat)), "601.3")
    for rule, theirs in game.rules(CantCast, seat, ctx.state) if CantCast in game.index.keys else ():
        if rule.what.includes(ctx.source, theirs):
            return ban([theirs], "601.3")
    for limit, theirs in about_spell(ctx, CastOnlyIf):
        if not limit.condition.holds(ctx):
            return ban([theirs], "601.3")
    return None


def _by_the_format(ctx: Context) -> IllegalReason | None:
    """For a commander or a signature spell."""
    state, card = ctx.game.state, ctx.game.state.object(ctx.source)
    if is_signature_spell(state, card.card):
        leader = card.owner, leader_of(state, card.owner, card.card)
        controlled = (obj for obj in map(state.object, state.battlefield) if obj.controller == ctx.controller)
        if not any(obj.commander and (obj.owner, obj.commander_card) == leader for obj in controlled):
            return IllegalReason("a signature spell is cast only while you control its oathbreaker", "601.3")
    elif state.rules.one_commander_cast and card.zone is Zone.COMMAND:
        others = (name for name in state.players[card.owner].commanders if name != card.card)
        if any(state.casts_from_command(card.owner, name) for name in others):
            return IllegalReason("you have cast your other commander from the command zone", "601.3")
    return None


def _controls_a_legend(ctx: Context) -> bool:
    permanents = map(ctx.state.objects.__getitem__, ctx.state.battlefield)
    legends = (obj for obj in permanents if obj.controller == ctx.controller and "Legendary" in obj.now.supertypes)
    return any(obj.is_creature or CardType.PLANESWALKER in obj.now.types for obj in legends)
