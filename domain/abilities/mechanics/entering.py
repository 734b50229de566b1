"""Keywords that change how a permanent enters (CR 614.12)."""

from domain.abilities.context import Context
from domain.abilities.mechanics.designations import Designation
from domain.abilities.mechanics.progress import final_chapter
from domain.abilities.node import Amount, Effect, Selector
from domain.abilities.relations import Aspect, Shares
from domain.abilities.selectors import Source
from domain.events.objects import Revealed
from domain.events.values import Note
from domain.rules.choices import choose_entities, choose_number, confirm
from domain.rules.entering import Enter
from domain.rules.index import InForce
from domain.rules.prompts import Procedure
from domain.rules.proposals import Proposal, Replacement

Entry = InForce[Replacement]


class AsItEnters(Replacement, frozen=True):
    watches, commutes = Enter, True
    effect: Effect

    def replace(self, proposal: Enter, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from self.effect.resolve(ctx)
        return proposal


class Devour(Replacement, frozen=True):
    """CR 702.82."""

    watches, commutes = Enter, True
    sacrifice: Effect
    count: int

    def replace(self, proposal: Enter, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        yield from self.sacrifice.resolve(ctx)
        eaten = len(ctx.recall("sacrificed").entities)
        proposal.counters += (("+1/+1", self.count * eaten),)
        proposal.notes += (Note("devoured", number=eaten),)
        return proposal


class Devoured(Amount, frozen=True):
    """CR 702.82b."""

    by: Selector

    def value(self, ctx: Context) -> int:
        return sum(note.number for obj in ctx.about(self.by) for note in obj.notes if note.name == "devoured")


class MayEnterWithCounters(Replacement, frozen=True):
    """Riot, unleash and tribute."""

    watches, commutes = Enter, True
    count: int
    otherwise: Designation | None = None
    opponent_chooses: bool = False

    def replace(self, proposal: Enter, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        seats = [ctx.you]
        if self.opponent_chooses:
            text = "Choose the opponent who decides on the tribute."
            seats = yield from choose_entities(ctx.game, ctx.you, ctx.state.opponents(ctx.you), 1, 1, text)
        counters = f"{self.count} more +1/+1 counter{'s' * (self.count > 1)}"
        rather = " rather than gain haste" * (self.otherwise is Designation.RIOTOUS)
        text = f"Have {ctx.this.now.name} enter with {counters}{rather}?"
        if seats and (yield from confirm(ctx.game, seats[0], text)):
            proposal.counters += (("+1/+1", self.count),)
        elif self.otherwise:
            proposal.notes += (Note(self.otherwise.value, number=1),)
        return proposal


class Amplify(Replacement, frozen=True):
    """CR 702.38a."""

    watches, commutes = Enter, True
    count: int

    def replace(self, proposal: Enter, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        kin = Shares(Aspect.CREATURE_TYPE, Source())
        hand = [id for id in ctx.state.players[ctx.you].hand if id != proposal.object]
        able, text = [id for id in hand if kin.test(ctx.state.objects[id], ctx)], "Amplify: reveal any number."
        if shown := (yield from choose_entities(ctx.game, ctx.you, able, 0, len(hand), text, secret=True)):
            ctx.game.emit(Revealed(tuple(shown)))
            proposal.counters += (("+1/+1", self.count * len(shown)),)
        return proposal


class ReadAhead(Replacement, frozen=True):
    """CR 702.155b. Every Saga is given its first counter anyway."""

    watches, commutes = Enter, True

    def replace(self, proposal: Enter, ctx: Context, entry: Entry) -> Procedure[Proposal | None]:
        last, text = final_chapter(ctx.game.abilities(ctx.this)), f"Start {ctx.this.now.name} at which chapter?"
        chapter = yield from choose_number(ctx.game, ctx.you, 1, last, text, ctx.source)
        proposal.counters += (("lore", chapter - 1),)
        return proposal
