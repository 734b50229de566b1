"""Splicing the text of cards in a hand onto a spell (CR 702.47)."""

from domain.abilities.casting_abilities import Splice, SpliceOntoAny
from domain.abilities.context import Context
from domain.abilities.kinds import Cost, Spell
from domain.engine.choices import choose_entities, choose_order
from domain.engine.game import Game
from domain.engine.prompts import Procedure
from domain.events.objects import Revealed
from domain.events.slots import Slot
from domain.events.terms import ObjectId, Seat
from domain.events.values import Characteristics
from domain.rules.stack.targets import has_targets, record_choices
from domain.state.objects import GameObject


def _has_its_targets(game: Game, spell: GameObject, card: ObjectId) -> bool:
    """CR 702.47b."""
    text = game.abilities(game.state.objects[card]).of(Spell)[0].text
    return has_targets(
        game.context(spell.id, spell.controller, text=text), game.reader.resolving(text).script, spell.id
    )


def asks_about_splicing(game: Game, seat: Seat, spell: Characteristics) -> bool:
    """As it is cast. Whether a hand holds such a card is secret, so this does not depend on that unless they let it."""
    stops = game.state.stops(seat)
    wanted = stops.rare_choices or (stops.pass_when_idle and Splice in game.index.keys)
    return "Arcane" in spell.subtypes or (wanted and spell.is_instant_or_sorcery)


def may_choose_to_splice(spell: Context) -> bool:
    """A player who would not be asked is offered it as another way to cast the spell, which nobody else sees."""
    game, seat = spell.game, spell.controller
    own = (entry.node for entry in game.index[Splice] if game.state.objects[entry.source].owner == seat)
    fits = any(isinstance(node, SpliceOntoAny) and node.onto.test(spell.this, spell) for node in own)
    return fits and not asks_about_splicing(game, seat, spell.this.now)


def splice(game: Game, spell: ObjectId) -> Procedure[Cost]:
    """Returns what is added to the cost. The spell notes the cards, in the order in which their text follows its
    own."""
    state, obj = game.state, game.state.objects[spell]
    ctx, seat = game.context(spell, obj.controller, obj.bindings), obj.controller
    entries = (entry for entry in game.index[Splice] if state.objects[entry.source].owner == seat)
    costs = {entry.source: entry.node.cost for entry in entries if entry.node.onto.test(obj, ctx)}
    costs = {card: cost for card, cost in costs.items() if _has_its_targets(game, obj, card)}
    hand, text = state.players[seat].hand, "Splice any cards onto it."
    cards = yield from choose_entities(game, seat, list(costs), 0, len(costs), text, spell, depends_on=hand)
    if len(cards) > 1:
        cards = yield from choose_order(game, seat, cards, "Order the spliced cards.", spell)
    if cards:
        game.emit(Revealed(tuple(cards)))
        ctx.bind(Slot.SPLICED, cards)
        record_choices(ctx, spell)
    return sum((costs[card] for card in cards), Cost())
