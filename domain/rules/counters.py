"""Counters (CR 122)."""

from collections.abc import Iterable

from domain.abilities.counter_restrictions import KeepsCounters
from domain.abilities.restrictions import CantGetCounters
from domain.abilities.selectors import Source
from domain.engine.game import Game
from domain.engine.proposals import Candidate, Proposal
from domain.events.objects import CountersAdded, CountersRemoved
from domain.events.terms import POISON, Entity, Seat, Zone, is_player
from domain.mechanics.game_designations import begin_honing, irradiate
from domain.state.objects import GameObject


class AddCounters(Proposal):
    to: Entity
    kind: str
    amount: int
    by_effect: bool = True
    entering: GameObject | None = None
    """The permanent as it would be, while it has yet to enter with these counters."""
    by: Seat | None = None
    """Who puts them, if perhaps not their holder's controller."""
    total: int | None = None
    """The most that it may leave on a permanent."""

    def putter(self, game: Game) -> Seat:
        return self.chooser(game) if self.by is None else self.by

    @property
    def subject(self) -> Entity:
        return self.to

    def chooser(self, game: Game) -> Seat:
        return self.entering.controller if self.entering else super().chooser(game)

    def candidates(self, game: Game) -> Iterable[Candidate]:
        yield from self.watching(game, self.entering)
        if obj := self.entering:
            for entry in game.own(obj, AddCounters):  # CR 614.12: those that affect only the permanent itself.
                ctx = entry.context(game, game.supposing(obj))
                if entry.holder.subject == Source() and entry.covers(obj.id, ctx):
                    yield entry, ctx

    def stands(self, game: Game) -> bool:
        if self.total is not None and game.state.exists(self.to):
            self.amount = min(self.amount, self.total - game.state.objects[self.to].counters.get(self.kind, 0))
        if self.amount <= 0 or not (self.entering or game.state.exists(self.to)):
            return False
        own = game.own(self.entering, CantGetCounters) if self.entering else ()
        if any(ban.holder.subject == Source() and ban.node.kind in (None, self.kind) for ban in own):
            return False
        if CantGetCounters not in game.index.keys:
            return True
        holders = game.state.team(self.to) if self.kind == POISON and is_player(self.to) else (self.to,)  # CR 810.10c
        state = game.supposing(self.entering) if self.entering else None
        bans = (ban for holder in holders for ban, _ in game.rules(CantGetCounters, holder, state))
        return not any(ban.kind in (None, self.kind) for ban in bans)

    def emit(self, game: Game) -> None:
        by = None if self.by == self.chooser(game) else self.by
        game.emit(CountersAdded(self.to, self.kind, self.amount, by, rule=self.rule))
        if self.kind == "rad" and is_player(self.to):
            irradiate(game, self.to)
        elif self.kind == "hone" and not is_player(self.to) and game.state.object(self.to).zone is Zone.BATTLEFIELD:
            begin_honing(game)


class RemoveCounters(Proposal):
    of: Entity
    kind: str
    amount: int

    @property
    def subject(self) -> Entity:
        return self.of

    def stands(self, game: Game) -> bool:
        if KeepsCounters in game.index.keys and any(r.kind == self.kind for r, _ in game.rules(KeepsCounters, self.of)):
            return False
        return self.amount > 0 and game.state.exists(self.of) and self.kind in game.state.counters(self.of)

    def emit(self, game: Game) -> None:
        self.amount = min(self.amount, game.state.counters(self.of)[self.kind])
        game.emit(CountersRemoved(self.of, self.kind, self.amount, rule=self.rule))
