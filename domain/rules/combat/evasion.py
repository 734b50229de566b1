"""Which creature may block which (CR 509.1b)."""

from collections.abc import Hashable

from msgspec import Struct
from msgspec.structs import replace

from domain.abilities.combat_restrictions import BlocksAsThough, CantBeBlocked, CantBlock
from domain.abilities.context import Context
from domain.abilities.keywords import Keyword, is_instance
from domain.abilities.node import Selector
from domain.abilities.restrictions import Protection
from domain.engine.game import Game
from domain.engine.illegal_reasons import IllegalReason, ban
from domain.events.terms import ObjectId
from domain.state.objects import GameObject

_PROTECTED = IllegalReason("the attacker has protection from it", "702.16f")


class _Bar(Struct):
    """An effect that keeps one creature apart from others in combat."""

    others: Selector | None
    """None is all."""
    ctx: Context
    is_protection: bool = False

    def keeps_off(self, other: ObjectId) -> bool:
        return self.others is None or self.others.includes(other, self.ctx)

    def likeness(self) -> Hashable:
        """The same only for those that keep off the same creatures."""
        basis = () if self.others is None else self.others.basis(self.ctx)
        return id(self) if basis is None else (self.others, basis)


class _Side(Struct):
    """All that bears on whom a creature may block, or be blocked by."""

    id: ObjectId
    abilities: tuple[str, ...]
    bars: list[_Bar]
    pretences: tuple[tuple[BlocksAsThough, Context], ...] = ()


def _as_blocker(game: Game, creature: GameObject) -> _Side:
    bars = [_Bar(rule.what, ctx) for rule, ctx in game.rules(CantBlock, creature.id)]
    return _Side(creature.id, creature.now.abilities, bars, tuple(game.rules(BlocksAsThough, creature.id)))


def _as_attacker(game: Game, creature: GameObject) -> _Side:
    bars = [_Bar(rule.by, ctx) for rule, ctx in game.rules(CantBeBlocked, creature.id)]
    bars += [_Bar(rule.against, ctx, is_protection=True) for rule, ctx in game.rules(Protection, creature.id)]
    return _Side(creature.id, creature.now.abilities, bars)


def by_candidates(
    game: Game, blockers: list[GameObject], attackers: list[GameObject]
) -> dict[tuple[ObjectId, ...], list[ObjectId]]:
    """Those that can block, by the attackers that they may block. Those that nothing tells apart are judged once."""
    foes = [_as_attacker(game, attacker) for attacker in attackers]
    bars = {bar.likeness(): bar for foe in foes for bar in foe.bars}.values()
    alike: dict[object, list[_Side]] = {}
    for side in (_as_blocker(game, blocker) for blocker in blockers):
        if any(bar.others is None for bar in side.bars):
            continue
        kept_off = bytes([bar.keeps_off(side.id) for bar in bars])
        likeness = side.id if side.pretences else (side.abilities, kept_off, *map(_Bar.likeness, side.bars))
        alike.setdefault(likeness, []).append(side)
    groups: dict[tuple[ObjectId, ...], list[ObjectId]] = {}
    for sides in alike.values():
        candidates = tuple([foe.id for foe in foes if not _why_not(sides[0], foe)])
        groups.setdefault(candidates, []).extend(side.id for side in sides)
    return groups


def why_not_block(game: Game, blocker: GameObject, attacker: GameObject) -> IllegalReason | None:
    return _why_not(_as_blocker(game, blocker), _as_attacker(game, attacker))


def _why_not(blocker: _Side, attacker: _Side) -> IllegalReason | None:
    """A creature need not use an effect that lets it block "as though" (CR 609.4)."""
    reason = _evasion(blocker, attacker)
    for place, (rule, ctx) in enumerate(blocker.pretences if reason else ()):
        if rule.what is None or rule.what.includes(attacker.id, ctx):
            rest = replace(blocker, pretences=blocker.pretences[place + 1 :])
            if not _why_not(*_pretending(rule, rest, attacker, ctx.game)):
                return None
    return reason


def _pretending(rule: BlocksAsThough, blocker: _Side, attacker: _Side, game: Game) -> tuple[_Side, _Side]:
    if not rule.has_it:
        kept = tuple(line for line in attacker.abilities if not is_instance(line, rule.keyword))
        return blocker, _Side(
            attacker.id, kept, [bar for bar in attacker.bars if not is_instance(bar.ctx.text, rule.keyword)]
        )
    creature, abilities = game.state.objects[blocker.id], (*blocker.abilities, rule.keyword)
    state = game.supposing(replace(creature, now=replace(creature.now, abilities=abilities)))
    bars = [replace(bar, ctx=replace(bar.ctx, state=state)) for bar in attacker.bars]
    return replace(blocker, abilities=abilities), replace(attacker, bars=bars)


def _evasion(blocker: _Side, attacker: _Side) -> IllegalReason | None:
    """CR 509.1b."""
    mine, theirs = blocker.abilities, attacker.abilities
    if Keyword.FLYING in theirs and Keyword.FLYING not in mine and Keyword.REACH not in mine:
        return IllegalReason("the attacker has flying, and it has neither flying nor reach", "702.9b")
    if (Keyword.SHADOW in theirs) != (Keyword.SHADOW in mine):
        return IllegalReason("only one of the two has shadow", "702.28b")
    if Keyword.HORSEMANSHIP in theirs and Keyword.HORSEMANSHIP not in mine:
        return IllegalReason("only the attacker has horsemanship", "702.31b")
    for side, other in ((blocker, attacker), (attacker, blocker)):
        for bar in side.bars:
            if bar.keeps_off(other.id):
                return _PROTECTED if bar.is_protection else ban([bar.ctx], "509.1b")
    return None
