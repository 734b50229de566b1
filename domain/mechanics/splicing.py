"""Splicing the text of cards in a hand onto a spell (CR 702.47)."""

from domain.abilities.casting_abilities import Splice, SpliceOntoAny
from domain.abilities.kinds import Cost, Spell
from domain.engine.choices import choose_entities, choose_order
from domain.engine.game import Game
from domain.engine.prompts import Procedure
from domain.engine.secrecy import PUBLIC
from domain.events.objects import Revealed
from domain.events.slots import Slot
from domain.events.terms import ObjectId
from domain.rules.stack.targets import has_targets, record_choices
from domain.state.objects import GameObject


def _has_its_targets(game: Game, spell: GameObject, card: ObjectId) -> bool:
    """CR 702.47b."""
    text = game.abilities(game.state.objects[card]).of(Spell)[0].text
    return has_targets(
        game.context(spell.id, spell.controller, text=text), game.reader.resolving(text).script, spell.id
    )


def splice(game: Game, spell: ObjectId) -> Procedure[Cost]:
    """Returns what is added to the cost. The spell notes the cards, in the order in which their text follows its
    own."""
    state, obj = game.state, game.state.objects[spell]
    ctx, seat = game.context(spell, obj.controller, obj.bindings), obj.controller
    entries = (entry for entry in game.index[Splice] if state.objects[entry.source].owner == seat)
    costs = {entry.source: entry.node.cost for entry in entries if entry.node.onto.test(obj, ctx)}
    costs = {card: cost for card, cost in costs.items() if _has_its_targets(game, obj, card)}
    # Whether a hand holds such a card is secret. Other than for Arcane, only a deck with one is asked every time.
    possible = "Arcane" in obj.now.subtypes or (
        obj.now.is_instant_or_sorcery and seat in game.playing_with(SpliceOntoAny)
    )
    hand, text = state.players[seat].hand if possible else PUBLIC, "Splice any cards onto it."
    cards = yield from choose_entities(game, seat, list(costs), 0, len(costs), text, spell, depends_on=hand)
    if len(cards) > 1:
        cards = yield from choose_order(game, seat, cards, "Order the spliced cards.", spell)
    if cards:
        game.emit(Revealed(tuple(cards)))
        ctx.bind(Slot.SPLICED, cards)
        record_choices(ctx, spell)
    return sum((costs[card] for card in cards), Cost())
