"""Keyword abilities that an effect works out from other objects: "protection from each of its colors"."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from domain.abilities.changes import Change, Layer, LoseAbilities, ModifySize
from domain.abilities.context import Context
from domain.abilities.effects.flow import Where
from domain.abilities.effects.permanents import CreateToken
from domain.abilities.keywords import is_instance
from domain.abilities.kinds import Resolving, Triggered
from domain.abilities.mana_cost import mana_value
from domain.abilities.needs import Place
from domain.abilities.node import Amount, Effect, Node, Passive, Reads, Selector
from domain.abilities.selectors import Affected
from domain.abilities.subtypes import SUBTYPES, is_creature_type
from domain.engine.prompts import Procedure
from domain.events.facts import find
from domain.events.slots import AbilitiesGiven
from domain.events.terms import COLOR_NAMES, COLORS, CardType
from domain.state.objects import GameObject


class Derived(Passive, frozen=True):
    """Some abilities, as lines of text."""

    reads = Reads.ITS_SELECTION
    of: Selector

    def lines(self, ctx: Context) -> tuple[str, ...]:
        return tuple(dict.fromkeys(line for obj in ctx.about(self.of) for line in self.given_by(obj)))

    def given_by(self, obj: GameObject) -> Iterable[str]:
        raise NotImplementedError


class KeywordsOf(Derived, frozen=True):
    """Each variant that they have of these keywords, such as `Hexproof from white`."""

    keywords: tuple[str, ...]

    def given_by(self, obj: GameObject) -> Iterator[str]:
        return (line for line in obj.now.abilities if any(is_instance(line, word) for word in self.keywords))


class TriggeredAbilitiesOf(Derived, frozen=True):
    """Of a keyword that stands for several abilities, only those that are triggered."""

    def lines(self, ctx: Context) -> tuple[str, ...]:
        found = (each for obj in ctx.about(self.of) for each in ctx.game.abilities(obj).lines)
        return tuple(line for line, ability in found if isinstance(ability, Triggered))


class FromColors(Derived, frozen=True):
    """CR 702.11f, 702.16h."""

    keyword: str

    def given_by(self, obj: GameObject) -> Iterator[str]:
        return (f"{self.keyword} from {COLOR_NAMES[color]}" for color in obj.now.colors)


class FromManaValues(Derived, frozen=True):
    def given_by(self, obj: GameObject) -> Iterator[str]:
        yield f"Protection from mana value {mana_value(obj)}"


class FromCardTypes(Derived, frozen=True):
    def given_by(self, obj: GameObject) -> Iterator[str]:
        return (f"Protection from {type.lower().replace('sorcery', 'sorcerie')}s" for type in obj.now.types)


class Landwalks(Derived, frozen=True):
    def given_by(self, obj: GameObject) -> Iterator[str]:
        return (f"{word}walk" for word in obj.now.subtypes if SUBTYPES.get(word) is CardType.LAND)


class TriggersOf(Derived, frozen=True):
    def lines(self, ctx: Context) -> tuple[str, ...]:
        now = [ctx.state.objects[id] for id in ctx.present(self.of.select(ctx))]
        return tuple(line for obj in now for line in _triggered_lines(obj, ctx))


def _triggered_lines(obj: GameObject, ctx: Context) -> Iterable[str]:
    return dict.fromkeys(line for line, each in ctx.game.abilities(obj).lines if isinstance(each, Triggered))


class CreateWithDerived(Effect, frozen=True):
    """The abilities are among the token's copiable values."""

    create: CreateToken
    abilities: Derived

    def resolve(self, ctx: Context) -> Procedure[None]:
        token = replace(self.create.token, abilities=self.create.token.abilities + self.abilities.lines(ctx))
        return replace(self.create, token=token).resolve(ctx)


class ColorProtectionsOf(Derived, frozen=True):
    def given_by(self, obj: GameObject) -> Iterator[str]:
        for line in obj.now.abilities:
            named = re.split(r",? (?:and )?from ", line)[1:] if line.startswith("Protection from ") else []
            every = not {"all colors", "each color"}.isdisjoint(named)
            yield from (f"Protection from {color}" for color in map(COLOR_NAMES.get, COLORS) if every or color in named)


class SoMany(Derived, frozen=True):
    """A keyword whose number is the number of these."""

    keyword: str

    def lines(self, ctx: Context) -> tuple[str, ...]:
        return (f"{self.keyword} {len(self.of.select(ctx))}",)


class FromPlayers(Derived, frozen=True):
    """CR 702.16k."""

    def lines(self, ctx: Context) -> tuple[str, ...]:
        return tuple(f"Protection from player {seat + 1}" for seat in self.of.select(ctx))


class BushidoPoints(Amount, frozen=True):
    of: Selector

    def value(self, ctx: Context) -> int:
        return sum(points for obj in ctx.about(self.of) for points in self._each(obj, ctx))

    def _each(self, obj: GameObject, ctx: Context) -> Iterator[int]:
        its = replace(ctx, source=obj.id, controller=obj.controller, actors=(obj.controller,))
        for line, ability in ctx.game.abilities(obj).lines:
            if line.startswith("Bushido "):
                bonus = next(node for node in ability.walk() if isinstance(node, Where | ModifySize))
                yield (bonus.x if isinstance(bonus, Where) else bonus.power).value(its)


class GainDerived(Change, frozen=True):
    layer = Layer.ABILITIES
    abilities: Derived

    def apply(self, draft: GameObject, ctx: Context) -> None:
        draft.now = replace(draft.now, abilities=draft.now.abilities + self.particulars(draft, ctx))

    def particulars(self, draft: GameObject, ctx: Context) -> tuple[str, ...]:
        settled = find(ctx.bindings.values, AbilitiesGiven)
        return settled.lines if settled else self.abilities.lines(ctx)

    def settle(self, ctx: Context) -> None:
        ctx.note(AbilitiesGiven(self.abilities.lines(ctx)))

    def flaw(self, ability: Node) -> str | None:
        each = isinstance(ability, Resolving) and self.contains(Affected)
        return "would settle one object's abilities for them all" if each else None


class TakesCreatureTypes(Change, frozen=True):
    """In place of its own."""

    layer, reads = Layer.TYPE, Reads.ITS_SELECTION
    works_in = Place.CONTINUOUS_CHANGE
    of: Selector

    def apply(self, draft: GameObject, ctx: Context) -> None:
        faces = [obj.now for obj in ctx.about(self.of)]
        kept = (word for word in draft.now.subtypes if not is_creature_type(word))
        taken = (word for face in faces for word in face.subtypes if is_creature_type(word))
        every = any(face.every_creature_type for face in faces)
        draft.now = replace(draft.now, subtypes=tuple(dict.fromkeys((*kept, *taken))), every_creature_type=every)


class LoseKeywords(Change, frozen=True):
    """Whatever their costs and qualities."""

    layer = Layer.ABILITIES
    keywords: tuple[str, ...]

    def apply(self, draft: GameObject, ctx: Context) -> None:
        LoseAbilities(self.keywords).apply(draft, ctx)

    @property
    def disturbs_sources(self) -> bool:
        return True
