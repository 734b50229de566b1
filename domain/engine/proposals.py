"""The one path for every change that a card could replace or prevent (CR 614-616).

Propose, let replacement effects rewrite the proposals, then emit them all as one batch.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from msgspec import Struct

from domain.abilities.context import Context
from domain.abilities.needs import Place
from domain.abilities.node import Quality
from domain.abilities.selectors import Attached, Source
from domain.engine.choices import choose_option, confirm
from domain.engine.index import InForce
from domain.engine.prompts import Option, Procedure
from domain.events.terms import Entity, ObjectId, Purpose, Seat, Zone, is_player
from domain.mechanics.game_designations import keep_up_titles
from domain.rules.zones.visibility import keep_in_sight
from domain.state.objects import GameObject

if TYPE_CHECKING:
    from domain.engine.game import Game

Candidate = tuple[InForce["Replacement"], Context]


class Proposal(Struct, kw_only=True, eq=False):
    """Something that is about to happen. Replacement effects change it in place."""

    rule: str = ""

    @property
    def subject(self) -> Entity:
        """The object or player that it affects, which is the subject of any effect that replaces it."""
        raise NotImplementedError

    def chooser(self, game: Game) -> Seat:
        """Who orders the replacement effects (CR 616.1)."""
        return self.subject if is_player(self.subject) else game.state.object(self.subject).controller

    def candidates(self, game: Game) -> Iterable[Candidate]:
        """The replacement effects that watch this kind of thing happening to this subject."""
        return self.watching(game, None)

    def watching(self, game: Game, supposed: GameObject | None) -> Iterable[Candidate]:
        if type(self) not in game.index.keys:
            return ()
        subject = supposed.id if supposed else self.subject
        entries = game.index.about(type(self), (subject,))
        state = game.supposing(supposed) if supposed and entries else game.state
        return ((entry, ctx) for entry in entries if entry.covers(subject, ctx := entry.context(game, state)))

    def replaced_by_rule(self, game: Game) -> str:
        """What a counter or a keyword does to it, as an option. `prepare` does that, after any other effects."""
        return ""

    def put_rule_first(self) -> bool:
        """The affected player chose that option (CR 616.1). Says whether other effects may still apply."""
        return False

    def stands(self, game: Game) -> bool:
        """False if it cannot happen at all, or there is nothing left of it."""
        return game.state.exists(self.subject)

    def prepare(self, game: Game) -> Procedure[Sequence[Proposal]]:
        """Makes any remaining choices. Returns what is to be emitted: itself, or its results."""
        yield from ()
        return (self,)

    def emit(self, game: Game) -> None:
        raise NotImplementedError


class ObjectProposal(Proposal):
    object: ObjectId

    @property
    def subject(self) -> Entity:
        return self.object


class Several(Proposal):
    """What a replacement effect has made of one proposal. The effects that were applied to that are spent for each."""

    parts: list[Proposal]


class Replacement(Quality, frozen=True, kw_only=True):
    """CR 614.1."""

    works_in, place = Place.STANDING | Place.REPLACEMENT, Place.REPLACEMENT
    watches: ClassVar[type[Proposal]]
    commutes: ClassVar[bool] = False
    """Its place in the order makes no difference among others that commute, so nobody is asked."""
    taps: ClassVar[bool | None] = None
    """Whether it has a permanent enter tapped or untapped. Two that disagree do not commute."""
    prevents: ClassVar[bool] = False
    """It is a prevention effect (CR 615)."""
    resizes: ClassVar[bool] = False
    """It only changes an amount, which does not matter if a rule then prevents it all."""
    precedence: ClassVar[int] = 0
    """Higher ones must be chosen first (CR 616.1b-d)."""
    offer: str = ""
    """The question for its controller, if they need not apply it."""

    @property
    def key(self) -> type:
        return self.watches

    def applies(self, proposal: Any, ctx: Context) -> bool:
        return True

    def replace(self, proposal: Any, ctx: Context, entry: InForce[Replacement]) -> Procedure[Proposal | None]:
        """What happens instead, if anything is still to happen."""
        raise NotImplementedError


def rewrite(game: Game, proposal: Proposal, earlier: Sequence[object] = ()) -> Procedure[Sequence[Proposal]]:
    """CR 616.1. Each effect gets one opportunity (CR 614.5)."""
    applied = list(earlier)
    for entry in game.replacing:
        applied.append(entry.identity)
    while proposal.stands(game):
        candidates, spent = [], applied[:]
        for entry, ctx in proposal.candidates(game):
            if entry.identity in spent:
                spent.remove(entry.identity)  # An object may have the same ability twice.
            elif entry.node.applies(proposal, ctx):
                candidates.append((entry, ctx))
        if not candidates:
            return (yield from proposal.prepare(game))
        if not (chosen := (yield from _choose(game, proposal, candidates))):
            if proposal.put_rule_first():
                continue
            return (yield from proposal.prepare(game))
        entry, ctx = chosen
        applied.append(entry.identity)
        if entry.node.offer and not (yield from _accepts(game, proposal, entry.node.offer, ctx)):
            continue
        game.replacing.append(entry)
        try:
            instead = yield from entry.node.replace(proposal, ctx, entry)
        finally:
            game.replacing.pop()
        if instead is None:
            break
        if isinstance(instead, Several):
            final: list[Proposal] = []
            for part in instead.parts:
                final += yield from rewrite(
                    game, part, applied[: len(earlier)] + applied[len(earlier) + len(game.replacing) :]
                )
            return final
        proposal = instead
    return ()


def _accepts(game: Game, proposal: Proposal, offer: str, ctx: Context) -> Procedure[bool]:
    """One effect may be offered for each of several things, so the question says which."""
    obj = game.state.objects.get(proposal.subject)
    named = proposal.subject != ctx.controller and (
        is_player(proposal.subject) or (obj and obj.zone is Zone.BATTLEFIELD)
    )
    return confirm(
        game, ctx.controller, f"{game.state.name(proposal.subject)}: {offer}" if named else offer, ctx.source
    )


def _choose(game: Game, proposal: Proposal, candidates: list[Candidate]) -> Procedure[Candidate | None]:
    """None is what a rule does."""
    highest = max(entry.node.precedence for entry, _ in candidates)
    candidates = [candidate for candidate in candidates if candidate[0].node.precedence == highest]
    disagree = {entry.node.taps for entry, _ in candidates} >= {True, False}
    if disagree:  # The first option is the default, and leaves the permanent untapped.
        candidates.sort(key=lambda candidate: not candidate[0].node.taps)
    first = candidates[0][0]
    alike = all(entry.node == first.node and not entry.effect for entry, _ in candidates)
    alike &= not first.node.contains((Source, Attached))
    if len(candidates) == 1 or alike or (not disagree and all(entry.node.commutes for entry, _ in candidates)):
        candidates = candidates[:1]
    rule = "" if highest or all(entry.node.resizes for entry, _ in candidates) else proposal.replaced_by_rule(game)
    if len(candidates) == 1 and not rule:
        return candidates[0]
    # An option that pointed at a card in a library would lose its label.
    on_table = {id for id, obj in game.state.objects.items() if obj.zone is not Zone.LIBRARY}
    options = [Option(entry.line, entry.source if entry.source in on_table else None) for entry, _ in candidates]
    text = "Choose the replacement effect to apply first."
    options += [Option(rule)] * bool(rule)
    pick = yield from choose_option(game, proposal.chooser(game), options, text, None, Purpose.REPLACEMENT)
    return candidates[pick] if pick < len(candidates) else None


def rewrite_all(game: Game, proposals: Iterable[Proposal]) -> Procedure[list[Proposal]]:
    """Players make their choices in turn order (CR 616.1), and the proposals keep their own."""
    waiting, state = list(enumerate(proposals)), game.state
    if len(waiting) == 1:
        return list((yield from rewrite(game, waiting[0][1])))
    waiting.sort(key=lambda each: (each[1].chooser(game) - state.active) % len(state.players))
    results: list[Sequence[Proposal]] = [()] * len(waiting)
    for place, proposal in waiting:
        results[place] = yield from rewrite(game, proposal)
    return [proposal for result in results for proposal in result]


def perform(game: Game, proposals: Iterable[Proposal]) -> Procedure[list[Proposal]]:
    """Returns what happened in the end."""
    return emit_all(game, (yield from rewrite_all(game, proposals)))


def emit_all(game: Game, final: Iterable[Proposal]) -> list[Proposal]:
    happened = []
    with game:
        for proposal in final:
            if proposal.stands(game):
                proposal.emit(game)
                happened.append(proposal)
    keep_up_titles(game)  # Ascend does not wait for state-based actions (CR 702.131b).
    keep_in_sight(game)
    return happened
