"""Exchanging text boxes (CR 612.5)."""

from msgspec.structs import replace

from domain.abilities.changes import Layer
from domain.abilities.context import Context
from domain.abilities.effects.lasting import Lasting
from domain.abilities.node import Selector
from domain.abilities.text_changes import text_box
from domain.engine.choices import choose_entities
from domain.engine.game import SUPPOSED, Game
from domain.engine.index import InForce
from domain.engine.prompts import Procedure
from domain.engine.proposals import Proposal, Replacement
from domain.engine.secrecy import PUBLIC
from domain.events.values import Bindings, Characteristics, Clause
from domain.rules.continuous import layers
from domain.rules.zones.entering import Enter, for_good
from domain.state.objects import GameObject

EXCHANGE = "Exchange the text boxes of two target creatures."


def _text_of(game: Game, obj: GameObject) -> Bindings:
    """As copying and earlier changes have left it. Granted abilities are no part of it (CR 612.3)."""
    now = layers.compute(game, [obj], last=Layer.TEXT).get(obj.id, obj).now
    return Bindings(copied=Characteristics(abilities=text_box(now)))


class ExchangeTextBoxes(Lasting, frozen=True):
    """The effect's subject is the two permanents."""

    def resolve(self, ctx: Context) -> Procedure[None]:
        pair = [ctx.state.objects[id] for id in (yield from ctx.permanents(self.effect.subject))]
        if len(pair) == 2 and (not self.ends_unless or self.ends_unless.holds(ctx)):
            texts = [_text_of(ctx.game, obj) for obj in reversed(pair)]
            with ctx.game:
                for obj, text in zip(pair, texts, strict=True):
                    self.begin(replace(ctx, bindings=text), [obj.id], ctx.controller)


class EntersExchangingText(Replacement, frozen=True):
    """Its controller may exchange its text box and that of one of these."""

    watches = Enter
    others: Selector

    def replace(self, proposal: Enter, ctx: Context, entry: InForce[Replacement]) -> Procedure[Proposal | None]:
        game, text = ctx.game, ctx.asking("You may choose a creature to exchange text boxes with.")
        able = self.others.select(replace(ctx, state=game.state))
        for other in (yield from choose_entities(game, ctx.you, able, 0, 1, text, depends_on=PUBLIC)):
            own = Bindings(copied=Characteristics(abilities=text_box(proposal.printed(game))))
            texts = {SUPPOSED: _text_of(game, game.state.objects[other]), other: own}
            for on, bindings in texts.items():
                proposal.effects += (replace(for_good(game, Clause(EXCHANGE), on, ctx.you), bindings=bindings),)
        return proposal
