"""Revealing a card as it is drawn (CR 121.9), as for miracle (CR 702.94), and drawing one face down (CR 121.8)."""

from domain.abilities.changes import Change, GainAbilities
from domain.abilities.context import Context
from domain.abilities.needs import Link
from domain.abilities.node import Match, Pattern, Quality, Selector
from domain.abilities.selectors import Source
from domain.engine.choices import confirm, decline
from domain.engine.game import Game
from domain.engine.prompts import Procedure
from domain.engine.reversal import Reversal
from domain.events.objects import DrawnCardSeen, ObjectMoved, RevealBegan, Revealed, RevealedAsDrawn, Verb
from domain.events.slots import Slot
from domain.events.terms import ObjectId, Seat, Zone


class RevealsDraws(Quality, frozen=True):
    """Of a player: each card that they draw, or the first of each turn."""

    only_first: bool = True
    optional: bool = False
    links = (Link(RevealedAsDrawn),)

    @property
    def key(self) -> type:
        return RevealsDraws


class Miracle(RevealsDraws, frozen=True):
    """Only the card that has it."""

    optional: bool = True


class RevealsThisWay(Pattern, frozen=True):
    """A card is revealed for the source's own `RevealsDraws` (CR 603.11)."""

    watches, gives, needs = RevealedAsDrawn, (Slot.IT,), (Link(RevealedAsDrawn),)
    what: Selector

    def match(self, event: RevealedAsDrawn, ctx: Context) -> Match | None:
        fits = event.by == ctx.source and self.what.includes(event.object, ctx)
        return (Slot.IT.of(event.object),) if fits else None

    @property
    def zones(self) -> tuple[Zone, ...]:
        return (Zone.HAND,) if self.what == Source() else (Zone.BATTLEFIELD,)


def with_draws_face_down(game: Game, announcement: Procedure[None]) -> Procedure[None]:
    """Casts a spell or activates an ability. A draw cannot be reversed (CR 733.1), so it is seen in any case."""
    if game.drawn_face_down is not None:
        yield from announcement
        return
    game.drawn_face_down = []
    try:
        yield from announcement
    except Reversal:
        yield from _see_draws(game)
        raise
    yield from _see_draws(game)


def _see_draws(game: Game) -> Procedure[None]:
    drawn, game.drawn_face_down = game.drawn_face_down or (), None
    for card in filter(game.state.exists, drawn):
        game.emit(DrawnCardSeen(card, rule="121.8"))
        yield from reveal_as_drawn(game, game.state.objects[card].owner, card)


def reveal_as_drawn(game: Game, seat: Seat, card: ObjectId) -> Procedure[None]:
    """A player who could have drawn a miracle is asked whatever they drew, so that being asked tells nothing of it."""
    state = game.state
    could_be_miracle = seat in game.playing_with(Miracle) or state.stops(seat).rare_choices
    if state.phase is None or not (could_be_miracle or RevealsDraws in game.index.keys or _grants_miracle(game, seat)):
        return
    draws = (move for move in state.this_turn(ObjectMoved) if move.verb is Verb.DRAW and move.controller == seat)
    is_first = next(draws).became == card
    rules = {ctx.source: rule for rule, ctx in game.rules(RevealsDraws, seat) if is_first or not rule.only_first}
    question = f"Reveal {state.name(card)} as you draw it"
    for source, rule in rules.items():
        if isinstance(rule, Miracle):
            continue
        if not rule.optional or (yield from confirm(game, seat, f"{question}, for {state.name(source)}?", card)):
            _reveal(game, card, source)
    if card in rules:
        if (yield from confirm(game, seat, f"{question}, for its miracle?", card)):
            _reveal(game, card, card)
    elif is_first and (could_be_miracle or _grants_miracle(game, seat)):
        yield from decline(game, seat, f"You draw {state.name(card)}. It has no miracle.", card, (card,))


def _grants_miracle(game: Game, seat: Seat) -> bool:
    return any(
        isinstance(entry.node, GainAbilities)
        and any(line.startswith("Miracle") for line in entry.node.lines)
        and entry.context(game).controller == seat
        for entry in game.index.about(Change, ())
    )


def _reveal(game: Game, card: ObjectId, by: ObjectId) -> None:
    """It stays revealed until the abilities that this triggers have left the stack (CR 701.20a, 702.94b)."""
    if game.state.exists(card):
        game.emit(Revealed((card,)))
        revealed = game.emit(RevealedAsDrawn(card, by))
        for trigger in [trigger for trigger in game.state.triggers.values() if trigger.cause == revealed]:
            game.emit(RevealBegan(card, trigger.object, rule="701.20a"))
