"""Nouns: the objects and players that an ability speaks of."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import ClassVar

from domain.abilities.context import Context, NounPhrase
from domain.abilities.filters import Is, Not
from domain.abilities.needs import Link, Need, Needs
from domain.abilities.node import Condition, Filter, Reads, Selector
from domain.abilities.past import has_resolved
from domain.engine.prompts import Procedure
from domain.events.facts import Relation
from domain.events.slots import Mentioned, Slot
from domain.events.terms import Entity, Seat, Zone, is_player


class Source(Selector, frozen=True):
    """`~`."""

    def select(self, ctx: Context) -> Sequence[Entity]:
        return (ctx.source,)

    @property
    def found_in(self) -> tuple[Zone, ...]:
        return ()


class SourceIn(Selector, frozen=True):
    """ "~ from your graveyard". An ability that moves its source from a zone functions there (CR 113.6m)."""

    zone: Zone

    def select(self, ctx: Context) -> Sequence[Entity]:
        return [id for id in ctx.present((ctx.source,)) if ctx.state.objects[id].zone is self.zone]


class SourceAsSpell(Selector, frozen=True):
    """What "other" leaves out on the stack: the source, the spell that it was, and its ability that is resolving."""

    def select(self, ctx: Context) -> Sequence[Entity]:
        state = ctx.state
        own = (id for id in state.stack if state.objects[id].source == ctx.source and has_resolved(state, id))
        return (ctx.source, ctx.this.was or ctx.source, *own)


class FallenSource(Selector, frozen=True):
    """An Aura's ability that triggers when its host leaves finds the Aura in the graveyard (CR 400.7f)."""

    def select(self, ctx: Context) -> Sequence[Entity]:
        fallen = ctx.state.objects.get(ctx.this.became or 0)
        if fallen and fallen.zone is Zone.GRAVEYARD and "Aura" in ctx.this.now.subtypes:
            ctx.follow((ctx.source,))
        return (ctx.source,)


class Affected(Selector, frozen=True):
    """In a standing effect, "it": each thing that the effect applies to."""

    players: bool = False

    def select(self, ctx: Context) -> Sequence[Entity]:
        return (ctx.affected,)

    @property
    def means_players(self) -> bool:
        return self.players


class Attached(Selector, frozen=True):
    """ "Enchanted creature", "equipped creature"."""

    player: bool = False

    def select(self, ctx: Context) -> Sequence[Entity]:
        host = ctx.this.attached_to
        return () if host is None else (host,)

    @property
    def means_players(self) -> bool:
        return self.player


class Linked(Selector, frozen=True):
    """What another ability of the same object noted on it (CR 607), such as "the exiled card"."""

    reads = Reads.THE_BOARD
    name: Relation

    def select(self, ctx: Context) -> Sequence[Entity]:
        noted = ctx.linked(self.name)
        if self.means_players:
            return list(filter(ctx.state.exists, noted))
        # What was exiled along with the source was noted before it moved.
        ids = (obj.id if obj.zone is Zone.EXILE else obj.became for obj in map(ctx.state.object, noted))
        return [id for id in ids if id in ctx.state.objects and ctx.state.objects[id].zone is Zone.EXILE]

    def includes(self, entity: Entity, ctx: Context) -> bool:
        """The chosen player is still that as they lose the game."""
        return entity in (ctx.linked(self.name) if self.means_players else self.select(ctx))

    @property
    def means_players(self) -> bool:
        return self.name == Relation.CHOSEN_PLAYER

    @property
    def needs(self) -> Needs:
        return (Link(self.name),)


class PlayerSelector(Selector, frozen=True):
    @property
    def means_players(self) -> bool:
        return True


class You(PlayerSelector, frozen=True):
    def select(self, ctx: Context) -> Sequence[Entity]:
        return (ctx.controller,)

    def includes(self, entity: Entity, ctx: Context) -> bool:
        return entity == ctx.controller


class Actor(PlayerSelector, frozen=True):
    """Whoever follows the current instruction."""

    def select(self, ctx: Context) -> Sequence[Entity]:
        return ctx.actors


class Players(PlayerSelector, frozen=True):
    opponents: bool = False
    who: Condition | None = None
    others: bool = False
    """All but the controller, so teammates too (CR 102.3)."""

    def select(self, ctx: Context) -> Sequence[Entity]:
        return [seat for seat in ctx.state.in_turn_order() if self.includes(seat, ctx)]

    def includes(self, entity: Entity, ctx: Context) -> bool:
        """A player who has left still counts in questions about the past (CR 800.4i)."""
        if not is_player(entity) or (self.others and entity == ctx.controller):
            return False
        if self.opponents and entity in ctx.state.team(ctx.controller):
            return False
        return self.who is None or self.who.holds(ctx.by(entity))

    @property
    def specific(self) -> bool:
        return False


class TeamOf(PlayerSelector, frozen=True):
    """These players and their teammates (CR 102.4)."""

    who: Selector

    def select(self, ctx: Context) -> Sequence[Entity]:
        return [seat for team in ctx.state.teams_of(filter(is_player, self.who.select(ctx))) for seat in team]


class ActiveTeam(PlayerSelector, frozen=True):
    """Everybody whose turn it is."""

    reads = Reads.ANYTHING

    def select(self, ctx: Context) -> Sequence[Entity]:
        return ctx.state.active_team


class OneOfATeam(PlayerSelector, frozen=True):
    """It means one player where a team may have several. Which is noted as its ability begins to resolve."""

    reads = Reads.ANYTHING
    slot: ClassVar[Slot]
    role: ClassVar[str]

    def possible(self, ctx: Context) -> Sequence[Seat]:
        raise NotImplementedError

    def select(self, ctx: Context) -> Sequence[Entity]:
        seats = self.possible(ctx)
        return (seats[1:] and [seat for seat in seats if seat in ctx.recall(self.slot)]) or seats


class ActivePlayer(OneOfATeam, frozen=True):
    """CR 805.9, 805.10c. In a trigger, the one that it triggered for."""

    slot, role = Slot.ACTIVE_PLAYER, "active player"

    def possible(self, ctx: Context) -> Sequence[Seat]:
        team = ctx.state.active_team
        return (team[1:] and [seat for seat in team if seat in ctx.recall(Slot.PLAYER)]) or team


class DefendingPlayer(OneOfATeam, frozen=True):
    """CR 508.5: the one whom the creature in question is or was attacking."""

    slot, role = Slot.DEFENDING_PLAYER, "defending player"
    attacker: Selector = Source()

    def possible(self, ctx: Context) -> Sequence[Seat]:
        seats = {obj.defending_player for obj in ctx.about(self.attacker)} - {None}
        return [seat for seat in ctx.state.opponents(ctx.state.active) if seat in seats or not seats]


class ControllerOf(PlayerSelector, frozen=True):
    reads = Reads.THE_BOARD
    what: Selector

    def select(self, ctx: Context) -> Sequence[Entity]:
        """A player is their own: "that player or that planeswalker's controller"."""
        seats = filter(is_player, self.what.select(ctx))
        return list(dict.fromkeys((*seats, *(obj.controller for obj in ctx.about(self.what)))))


class OwnerOf(PlayerSelector, frozen=True):
    what: Selector

    def select(self, ctx: Context) -> Sequence[Entity]:
        return list(dict.fromkeys(obj.owner for obj in ctx.about(self.what)))


class Union(Selector, frozen=True):
    passes_on = (Need.CHOICE,)
    parts: tuple[Selector, ...]

    def select(self, ctx: Context) -> Sequence[Entity]:
        return list(self.scan(ctx))

    def scan(self, ctx: Context) -> Iterator[Entity]:
        seen: set[Entity] = set()
        for part in self.parts:
            for entity in part.scan(ctx):
                if entity not in seen:
                    seen.add(entity)
                    yield entity

    def includes(self, entity: Entity, ctx: Context) -> bool:
        return any(part.includes(entity, ctx) for part in self.parts)

    def choose(self, ctx: Context) -> Procedure[Sequence[Entity]]:
        chosen: list[Entity] = []
        for part in self.parts:
            chosen += yield from part.choose(ctx)
        return list(dict.fromkeys(chosen))

    def available(self, ctx: Context) -> bool:
        return all(part.available(ctx) for part in self.parts)

    @property
    def specific(self) -> bool:
        return all(part.specific for part in self.parts)

    @property
    def zones(self) -> tuple[Zone, ...]:
        return tuple(zone for part in self.parts for zone in part.zones)

    @property
    def means_players(self) -> bool:
        return all(part.means_players for part in self.parts)


class Except(PlayerSelector, frozen=True):
    """Players other than those that the filter, which is `Not(Is(...))`, names."""

    players: Selector
    others: Filter

    def select(self, ctx: Context) -> Sequence[Entity]:
        return [seat for seat in self.players.select(ctx) if self.includes(seat, ctx)]

    def includes(self, entity: Entity, ctx: Context) -> bool:
        named = (node.what for node in self.others.walk() if isinstance(node, Is))
        return self.players.includes(entity, ctx) and not any(node.includes(entity, ctx) for node in named)

    @property
    def specific(self) -> bool:
        return False


def opponents_of(who: Selector) -> Selector:
    return Except(Players(), Not(Is(TeamOf(who))))


class Remembered(Selector, frozen=True):
    """Notes what its selector picked, because the text refers to it again."""

    passes_on = (Need.CHOICE,)
    what: Selector
    name: NounPhrase

    def select(self, ctx: Context) -> Sequence[Entity]:
        return self._noted(self.what.select(ctx), ctx)

    def choose(self, ctx: Context) -> Procedure[Sequence[Entity]]:
        return self._noted((yield from self.what.choose(ctx)), ctx)

    def _noted(self, picked: Sequence[Entity], ctx: Context) -> Sequence[Entity]:
        ctx.note(Mentioned(tuple(picked), self.name.words))
        return picked

    def available(self, ctx: Context) -> bool:
        return self.what.available(ctx)

    @property
    def specific(self) -> bool:
        return self.what.specific

    @property
    def zones(self) -> tuple[Zone, ...]:
        return self.what.zones

    @property
    def means_players(self) -> bool:
        return self.what.means_players

    @property
    def provides(self) -> Needs:
        return (self.name,)


class Recalled(Selector, frozen=True):
    """What was noted under a name, by a trigger, an instruction or `Remembered`."""

    name: Slot | NounPhrase
    players: bool = False

    def select(self, ctx: Context) -> Sequence[Entity]:
        return self.name.meant(ctx.bindings) if isinstance(self.name, NounPhrase) else ctx.recall(self.name)

    @property
    def means_players(self) -> bool:
        return self.players

    @property
    def needs(self) -> Needs:
        return (self.name,)


class Each(Recalled, frozen=True):
    """The one whose turn it is, of several that an instruction goes through."""

    name: Slot = Slot.EACH

    def over(self, entities: Iterable[Entity], ctx: Context) -> Iterator[Entity]:
        for entity in entities:
            ctx.note(self.name.of(entity))
            yield entity


class PlayersAmong(PlayerSelector, frozen=True):
    group: Selector

    def select(self, ctx: Context) -> Sequence[Entity]:
        return list(filter(is_player, self.group.select(ctx)))


class ThePlayer(PlayerSelector, frozen=True):
    """The only one of whom something is true, if there is just one."""

    reads = Reads.ANYTHING
    who: Condition

    def select(self, ctx: Context) -> Sequence[Entity]:
        seats = Players(who=self.who).select(ctx)
        return seats if len(seats) == 1 else ()
