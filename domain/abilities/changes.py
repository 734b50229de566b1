"""Changes to characteristics and control, each in its layer (CR 613)."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property
from typing import ClassVar

from msgspec.structs import replace

from domain.abilities.context import Context
from domain.abilities.keywords import is_instance
from domain.abilities.kinds import Activated
from domain.abilities.mana_cost import mana_value
from domain.abilities.named_groups import Grouped
from domain.abilities.needs import Place
from domain.abilities.node import Amount, Quality, Reads, Selector
from domain.abilities.picks import Target, TargetChosen
from domain.abilities.subtypes import BASIC_LAND_TYPES, SUBTYPES, land_abilities
from domain.events.facts import WordKind
from domain.events.terms import COLORS, CardType
from domain.state.halves import copied_values, half_shown
from domain.state.objects import GameObject


class Layer(StrEnum):
    COPY = "1"
    CONTROL = "2"
    TEXT = "3"
    TYPE = "4"
    COLOR = "5"
    ABILITIES = "6"
    DEFINE_SIZE = "7a"
    SET_SIZE = "7b"
    MODIFY_SIZE = "7c"
    SWITCH_SIZE = "7d"


class Change(Quality, frozen=True):
    layer: ClassVar[Layer]
    defining: ClassVar[bool] = False
    """A characteristic-defining ability comes first in its layer (CR 613.3)."""

    @property
    def key(self) -> type:
        return Change

    @property
    def fixes_subject(self) -> bool:
        return True

    def apply(self, draft: GameObject, ctx: Context) -> None:
        """Changes a working copy, never the state."""
        raise NotImplementedError

    def particulars(self, draft: GameObject, ctx: Context) -> object:
        """Whatever the state of the game decides about what it does to this object (CR 613.8a)."""
        return [amount.value(ctx) for amount in self.amounts]

    @cached_property
    def amounts(self) -> list[Amount]:
        return [child for child in self.children() if isinstance(child, Amount)]

    @cached_property
    def goes_by_its_amounts(self) -> bool:
        """Whether they are all that it reads of the game, besides its source and the object that it changes."""
        plain = type(self).particulars is Change.particulars and self.reads is Reads.ITS_OBJECT
        return plain and self.amounts == list(self.children())

    @property
    def disturbs_sources(self) -> bool:
        """Whether it might take a static ability from an object, or change whom the ability means by "you"."""
        return False

    @property
    def works_in(self) -> Place:
        return Place.STANDING | Place.COPY_EXCEPTION


class IsCopy(Change, frozen=True):
    """Of what its ability noted as it resolved."""

    layer = Layer.COPY

    def apply(self, draft: GameObject, ctx: Context) -> None:
        values, halves = ctx.bindings.copied, ctx.bindings.halves
        if values and not draft.face_down:
            draft.now = (
                half_shown(ctx.state, draft, halves) if halves else copied_values(ctx.state, draft, ctx.bindings)
            )


class GainControl(Change, frozen=True):
    layer = Layer.CONTROL

    def apply(self, draft: GameObject, ctx: Context) -> None:
        if ctx.state.exists(ctx.controller):  # CR 800.4a
            draft.controller = ctx.controller

    def particulars(self, draft: GameObject, ctx: Context) -> object:
        return ctx.controller

    @property
    def disturbs_sources(self) -> bool:
        return True


class SetName(Change, frozen=True):
    """CR 612.8."""

    layer = Layer.TEXT
    name: str

    def apply(self, draft: GameObject, ctx: Context) -> None:
        draft.now = replace(draft.now, name=self.name)


class SetTypes(Change, frozen=True):
    """CR 205.1. New subtypes replace those of the same card type, unless they come "in addition"."""

    layer = Layer.TYPE
    types: tuple[CardType, ...] = ()
    subtypes: tuple[str, ...] = ()
    supertypes: tuple[str, ...] = ()
    keeps_types: bool = False
    keeps_subtypes: bool = False

    def apply(self, draft: GameObject, ctx: Context) -> None:
        now = draft.now
        new = tuple(word for word in (ctx.chosen(WordKind.TYPE) if s == "chosen" else s for s in self.subtypes) if word)
        types = tuple(dict.fromkeys(now.types + self.types)) if self.keeps_types or not self.types else self.types
        replaced = set() if self.keeps_subtypes else {SUBTYPES[word] for word in new}
        if CardType.KINDRED not in types:
            replaced |= set(now.types) - set(types)
        kept = tuple(word for word in now.subtypes if SUBTYPES.get(word, CardType.PLANESWALKER) not in replaced)
        overwritten = not self.keeps_subtypes and any(word in BASIC_LAND_TYPES for word in new)  # CR 305.7
        abilities = () if overwritten else now.abilities
        draft.now = replace(
            now,
            supertypes=tuple(dict.fromkeys(now.supertypes + self.supertypes)),
            types=types,
            subtypes=tuple(dict.fromkeys(kept + new)),
            every_creature_type=now.every_creature_type and CardType.CREATURE not in replaced,
            abilities=abilities + tuple(line for line in land_abilities(new) if line not in abilities),
        )

    @property
    def disturbs_sources(self) -> bool:
        return not self.keeps_subtypes


class DefineTypes(SetTypes, frozen=True):
    defining = True


class LoseTypes(Change, frozen=True):
    """ "Isn't a creature", "isn't legendary". Subtypes go with their card type (CR 205.1a)."""

    layer = Layer.TYPE
    word: str

    def apply(self, draft: GameObject, ctx: Context) -> None:
        now = draft.now
        draft.now = replace(
            now,
            supertypes=tuple(word for word in now.supertypes if word != self.word),
            types=tuple(type for type in now.types if type != self.word),
            subtypes=tuple(word for word in now.subtypes if self.word not in (word, SUBTYPES.get(word))),
        )


class LoseLandTypes(Change, frozen=True):
    layer = Layer.TYPE

    def apply(self, draft: GameObject, ctx: Context) -> None:
        kept = tuple(word for word in draft.now.subtypes if SUBTYPES.get(word) is not CardType.LAND)
        draft.now = replace(draft.now, subtypes=kept)


class EveryCreatureType(Change, frozen=True):
    layer = Layer.TYPE
    has: bool = True

    def apply(self, draft: GameObject, ctx: Context) -> None:
        kept = tuple(word for word in draft.now.subtypes if self.has or SUBTYPES.get(word) is not CardType.CREATURE)
        draft.now = replace(draft.now, every_creature_type=self.has, subtypes=kept)


class Changeling(EveryCreatureType, frozen=True):
    defining = True


class SetColors(Change, frozen=True):
    layer = Layer.COLOR
    colors: str | None
    """None is the chosen color."""
    in_addition: bool = False

    def apply(self, draft: GameObject, ctx: Context) -> None:
        wanted = (
            ctx.chosen(WordKind.COLOR) if self.colors is None else self.colors
        ) + draft.now.colors * self.in_addition
        draft.now = replace(draft.now, colors="".join(color for color in COLORS if color in wanted))


class DefineColors(SetColors, frozen=True):
    defining = True


class GainAbilities(Change, frozen=True):
    layer = Layer.ABILITIES
    lines: tuple[str, ...]

    def apply(self, draft: GameObject, ctx: Context) -> None:
        draft.now = replace(draft.now, abilities=draft.now.abilities + tuple(map(ctx.spelled_out, self.lines)))


class GainAtOwnCost(GainAbilities, frozen=True):
    """The `{0}` of each line stands for the object's mana cost. With none it could not be paid (CR 118.6). An X in it
    is the spell's X if it is paid to cast the spell (CR 107.3a), and otherwise 0 (CR 107.3h)."""

    def apply(self, draft: GameObject, ctx: Context) -> None:
        if cost := draft.now.mana_cost:
            without_x = cost.replace("{X}", "") or "{0}"
            lines = (line.replace("{0}", cost if line.startswith(_CAST_WITH) else without_x) for line in self.lines)
            GainAbilities(tuple(lines)).apply(draft, ctx)


class GainAtManaValue(GainAbilities, frozen=True):
    """The `{0}` of each line stands for as much generic mana as the object's mana value."""

    def apply(self, draft: GameObject, ctx: Context) -> None:
        GainAbilities(tuple(line.replace("{0}", f"{{{mana_value(draft)}}}") for line in self.lines)).apply(draft, ctx)


_CAST_WITH = ("Harmonize", "Madness", "Mayhem", "Replicate")


class GainActivated(Change, frozen=True):
    """ "Has all activated abilities of ...". Those that are linked to others stay behind (CR 607.5a)."""

    layer, reads = Layer.ABILITIES, Reads.THE_BOARD
    of: Selector
    loyalty: bool | None = None
    """Only loyalty abilities, or only the others."""
    except_mana_abilities: bool = False

    def _takes(self, ability: Activated) -> bool:
        return self.loyalty in (None, ability.loyalty) and not (self.except_mana_abilities and ability.is_mana_ability)

    def settle(self, ctx: Context) -> None:
        """As an effect begins: it notes the abilities that the object named has then, or last had (CR 608.2h)."""
        for id in self.of.select(ctx)[:1] if self._is_settled else ():
            ctx.bindings = replace(ctx.bindings, copied=ctx.state.object(id).now)

    @property
    def _is_settled(self) -> bool:
        return isinstance(self.of, Target | TargetChosen) or self.of.contains(Grouped)

    def _models(self, ctx: Context) -> Sequence[GameObject]:
        if self._is_settled and (noted := ctx.bindings.copied):
            return [replace(ctx.state.object(id), now=noted) for id in self.of.select(ctx)[:1]]
        return sorted(ctx.about(self.of), key=lambda obj: obj.id)  # Not in turn order, which changes every turn.

    def apply(self, draft: GameObject, ctx: Context) -> None:
        draft.now = replace(draft.now, abilities=(*draft.now.abilities, *self.particulars(draft, ctx)))

    def particulars(self, draft: GameObject, ctx: Context) -> list[str]:
        """A second instance matters only if each has a limit of its own (CR 602.5c)."""
        gained = dict.fromkeys(
            (ability.keyword or line, obj.id if ability.per_turn or ability.once else None)
            for obj in self._models(ctx)
            if obj.id != draft.id
            for line, ability in ctx.game.abilities(obj).lines
            if isinstance(ability, Activated) and self._takes(ability)
        )
        return [line for line, _ in gained]

    @property
    def works_in(self) -> Place:
        """From a resolution, the abilities would go on changing as the objects do."""
        return Place.STANDING if self.of.specific else Place.CONTINUOUS_CHANGE


class LoseAbilities(Change, frozen=True):
    layer = Layer.ABILITIES
    lines: tuple[str, ...] | None = None
    """None is all of them."""

    def apply(self, draft: GameObject, ctx: Context) -> None:
        had, lost = draft.now.abilities, self.lines
        kept = () if lost is None else tuple(line for line in had if not any(is_instance(line, one) for one in lost))
        draft.now = replace(draft.now, abilities=kept)

    @property
    def disturbs_sources(self) -> bool:
        return True


class LoseAllButMana(LoseAbilities, frozen=True):
    def apply(self, draft: GameObject, ctx: Context) -> None:
        mana = [line for line, each in ctx.game.abilities(draft).lines if getattr(each, "is_mana_ability", False)]
        draft.now = replace(draft.now, abilities=tuple(line for line in draft.now.abilities if line in mana))


class CantHave(LoseAbilities, frozen=True):
    """It is applied after everything else in its layer (CR 113.11)."""


class LoseOthers(LoseAbilities, frozen=True):
    """ "And loses all other abilities": it goes before what the same sentence gives."""

    card_types: bool = False
    """The sentence's card types replace the old ones."""


class SetSize(Change, frozen=True):
    layer = Layer.SET_SIZE
    power: Amount | None
    toughness: Amount | None

    def apply(self, draft: GameObject, ctx: Context) -> None:
        power = self.power.value(ctx) if self.power else draft.now.power
        toughness = self.toughness.value(ctx) if self.toughness else draft.now.toughness
        draft.now = replace(draft.now, power=power, toughness=toughness)


class DefineSize(SetSize, frozen=True):
    layer, defining = Layer.DEFINE_SIZE, True


def resize(draft: GameObject, power: int, toughness: int) -> None:
    now = draft.now
    if draft.is_creature:
        draft.now = replace(now, power=(now.power or 0) + power, toughness=(now.toughness or 0) + toughness)


class ModifySize(Change, frozen=True):
    layer = Layer.MODIFY_SIZE
    power: Amount
    toughness: Amount

    def apply(self, draft: GameObject, ctx: Context) -> None:
        resize(draft, self.power.value(ctx), self.toughness.value(ctx))


class SwitchSize(Change, frozen=True):
    layer = Layer.SWITCH_SIZE

    def apply(self, draft: GameObject, ctx: Context) -> None:
        draft.now = replace(draft.now, power=draft.now.toughness, toughness=draft.now.power)
