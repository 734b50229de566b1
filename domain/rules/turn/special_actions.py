"""Special actions (CR 116.2), which do not use the stack. Playing a land is with the other actions."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from domain.abilities.casting_abilities import IGNORES, DiscardsAtWill, MayBeIgnored, Special
from domain.abilities.casting_restrictions import ForetellsAnyTurn, SpecialDiscount
from domain.abilities.ending import MayBeEnded
from domain.abilities.kinds import Cost
from domain.abilities.node import Amount, Quality
from domain.engine.game import Game
from domain.engine.index import InForce
from domain.engine.prompts import Action, ActionKind, Procedure
from domain.engine.proposals import perform
from domain.events.facts import Later, Manifested, XPaid
from domain.events.objects import EffectEnded, Noted, Revealed, TurnedFaceUp, Verb
from domain.events.players import ActionPerformed
from domain.events.terms import CardType, ObjectId, Seat, Zone
from domain.events.values import Bindings
from domain.mechanics.decks import Companion
from domain.mechanics.doors import doors_of, unlock
from domain.rules.casting.casting_options import allow_later
from domain.rules.casting.spells import Casting
from domain.rules.continuous import layers
from domain.rules.counters import AddCounters
from domain.rules.mana.life_for_mana import PaysLifeForMana, most_for_life, pay_life_for_mana
from domain.rules.mana.payment import Bill
from domain.rules.permanents import stays
from domain.rules.stack.resolution import as_it_turns
from domain.rules.zones.entering import UNLOCKS
from domain.rules.zones.zone_changes import ZoneChange, move
from domain.state.merging import face_up, hides_a_spell
from domain.state.objects import GameObject


class SpecialAction(Struct, frozen=True):
    seat: Seat
    source: ObjectId
    label: str
    cost: Cost
    outcome: Callable[[Game, Seat, ObjectId], Procedure[None]]
    kind: str = ""
    """What effects on its cost call it."""
    discount: Amount | None = None

    @property
    def action(self) -> Action:
        return Action(ActionKind.ACTIVATE, self.source, self.label, self.label)

    @property
    def least_x(self) -> int:
        """Every card with "suspend X" says that X can't be 0."""
        return int(self.kind == "suspend" and "{X}" in self.cost.mana)

    def bill(self, game: Game) -> Bill:
        rules = game.rules(SpecialDiscount, self.seat)
        change = -sum(rule.generic.value(ctx) for rule, ctx in rules if rule.action == self.kind)
        ctx = game.context(self.source, self.seat, text=self.label, bindings=Bindings(x=self.least_x))
        change -= self.discount.value(ctx) if self.discount else 0
        return Bill(ctx, self.cost, change, resolving=True, action=self.kind)

    def take(self, game: Game) -> Procedure[None]:
        bill = self.bill(game)
        yield from bill.announce_x(allows=lambda x: x >= self.least_x)
        yield from bill.pay()
        if "{X}" in self.cost.mana and self.source in game.state.objects:
            game.emit(Noted(self.source, XPaid(bill.ctx.bindings.x)))
        yield from self.outcome(game, self.seat, self.source)


class OffersAction(Quality, frozen=True):
    """Of a player: something that they may do whenever they have priority."""

    label: ClassVar[str]

    @property
    def key(self) -> type:
        return OffersAction

    @property
    def cost(self) -> Cost:
        return Cost()

    def is_open(self, game: Game, seat: Seat) -> bool:
        raise NotImplementedError

    def take(self, game: Game, seat: Seat, entry: InForce["OffersAction"]) -> Procedure[None]:
        raise NotImplementedError


class PlotsFromTop(Quality, frozen=True):
    """Of a player: the top card of their library, if it has plot and is no land (CR 702.170f)."""


_OFFERING = (Special, DiscardsAtWill, PlotsFromTop, MayBeEnded, PaysLifeForMana, OffersAction, MayBeIgnored)


def special_actions(game: Game, seat: Seat, at_sorcery_speed: bool) -> list[SpecialAction]:
    if not (game.index.shut or (at_sorcery_speed and game.state.command) or not game.index.keys.isdisjoint(_OFFERING)):
        return []
    return [action for action in _offered(game, seat, at_sorcery_speed) if action.bill(game).payable()]


def _offered(game: Game, seat: Seat, at_sorcery_speed: bool) -> Iterator[SpecialAction]:
    state = game.state
    for _, theirs in list(game.rules(PaysLifeForMana, seat))[:1]:
        if most_for_life(theirs.by(seat)):
            yield SpecialAction(seat, theirs.source, "Pay life for {C}", Cost(), _life_for_mana)
    for entry in game.index[OffersAction]:
        if entry.covers(seat, entry.context(game)) and entry.node.is_open(game, seat):
            yield SpecialAction(seat, entry.source, entry.node.label, entry.node.cost, partial(_take_offered, entry))
    for entry in game.index[Special]:
        card, special = state.objects[entry.source], entry.node
        if card.owner == seat and _is_time_for(game, card, special.keyword, at_sorcery_speed):
            yield SpecialAction(seat, card.id, entry.line, special.cost, partial(_set_aside, special), special.keyword)
    if at_sorcery_speed and game.ruled(PlotsFromTop, seat):
        for card in (card for card in map(state.object, state.top(seat, 1)) if not card.is_land):
            for plot in (each for each in game.abilities(card).of(Special) if each.keyword == "plot"):
                label = f"Plot {plot.cost.mana}"
                yield SpecialAction(seat, card.id, label, plot.cost, partial(_set_aside, plot), "plot from a library")
    for entry in game.index[DiscardsAtWill]:
        if state.objects[entry.source].owner == seat:
            yield SpecialAction(seat, entry.source, "Discard it", Cost(), _discard)
    for rule, ctx in game.rules(MayBeIgnored, seat):
        price = rule.words if rule.cost.actions else rule.cost.mana
        label = f"{price}: Any player may do this to ignore it until end of turn"
        yield SpecialAction(seat, ctx.source, label, rule.cost, _ignore)
    for entry in game.index[MayBeEnded]:
        own = entry.effect and entry.effect.controller == seat and entry.source in state.objects
        if seat in (entry.only or ()) if entry.holder.subject.means_players else own:
            label = f"End the effect: {entry.node.mana}"
            yield SpecialAction(seat, entry.source, label, Cost(entry.node.mana), partial(_end_effect, entry.owner))
    for obj in map(state.objects.__getitem__, sorted(game.index.shut)):
        if obj.controller == seat and obj.face_down and not stays(game, obj.id, face_down=True):
            yield from _ways_up(game, obj)
        elif obj.controller == seat and not obj.face_down and at_sorcery_speed:
            yield from _doors(game, obj)
    for card in map(state.objects.__getitem__, state.command if at_sorcery_speed else ()):
        if card.owner == seat and not card.commander and game.abilities(card).of(Companion):
            yield SpecialAction(seat, card.id, "Companion: put it into your hand for {3}", Cost("{3}"), _take_companion)


def _life_for_mana(game: Game, seat: Seat, source: ObjectId) -> Procedure[None]:
    return pay_life_for_mana(game, seat, 1, most_for_life(game.context(source, seat)))


def _take_offered(entry: InForce[OffersAction], game: Game, seat: Seat, _: ObjectId) -> Procedure[None]:
    return entry.node.take(game, seat, entry)


def _is_time_for(game: Game, card: GameObject, keyword: str, at_sorcery_speed: bool) -> bool:
    """CR 116.2f, 116.2h, 116.2k."""
    if keyword == "foretell":
        return game.state.is_active(card.owner) or game.ruled(ForetellsAnyTurn, card.owner)
    if keyword == "suspend":  # CR 702.62c
        casting = Casting(card.owner, card.id, None, card.own)
        return (at_sorcery_speed or casting.is_instant_speed(game)) and not casting.is_prohibited(game)
    return at_sorcery_speed


def _discard(game: Game, seat: Seat, id: ObjectId) -> Procedure[None]:
    yield from move(game, [ZoneChange(id, Zone.GRAVEYARD, Verb.DISCARD, rule="116.2e")])


def _set_aside(special: Special, game: Game, seat: Seat, id: ObjectId) -> Procedure[None]:
    paid = game.state.object(id).fact(XPaid)
    yield from move(game, [ZoneChange(id, Zone.EXILE, seen_by=(seat,) if special.keyword == "foretell" else None)])
    exiled = game.state.object(id).became or id
    game.emit(ActionPerformed(seat, special.keyword, object=exiled))
    if special.keyword == "suspend":
        yield from perform(game, [AddCounters(exiled, "time", paid.x if paid else special.counters, by_effect=False)])
    else:
        for keyword in (Later(special.keyword), *[Later.FORETELL_FOR_LESS] * special.for_less):
            allow_later(game, exiled, keyword, seat)


def _ways_up(game: Game, obj: GameObject) -> Iterator[SpecialAction]:
    """CR 702.37e, 701.40b."""
    face, seat = face_up(game.state, obj), obj.controller
    turned = replace(obj, own=face, now=face, face_down=False)
    for special in game.abilities(layers.compute(game, [turned]).get(obj.id, turned)).of(Special):
        if special.keyword not in Special.FROM_HAND:
            label = f"Turn face up: {special.keyword} {special.cost.mana}".strip()
            kind = special.keyword.removeprefix("mega")  # CR 702.37b
            outcome = partial(_turn_up, special.counters)
            yield SpecialAction(seat, obj.id, label, special.cost, outcome, kind, special.discount)
    if obj.fact(Manifested) and CardType.CREATURE in face.types and face.mana_cost:
        label, kind = f"Turn face up: {face.mana_cost}", "cloak" if obj.own.abilities else "manifest"
        yield SpecialAction(seat, obj.id, label, Cost(face.mana_cost), partial(_turn_up, 0), kind)


def _turn_up(counters: int, game: Game, seat: Seat, id: ObjectId) -> Procedure[None]:
    if id in game.state.objects and hides_a_spell(game.state, game.state.objects[id]):
        game.emit(Revealed((id,), rule="730.2g"))
    elif id in game.state.objects:
        with game.as_one_event():  # CR 708.11
            game.emit(TurnedFaceUp(id))
            yield from as_it_turns(game, [id], face_up=True)
            yield from perform(game, [AddCounters(id, "+1/+1", counters, rule="702.37b")])


def _doors(game: Game, room: GameObject) -> Iterator[SpecialAction]:
    """CR 709.5e."""
    for door, face, is_open in doors_of(game.state, room):
        if not is_open:
            label = f"{UNLOCKS[door].capitalize()}, {face.name}: {face.mana_cost}"
            yield SpecialAction(room.controller, room.id, label, Cost(face.mana_cost), partial(_unlock, door), "unlock")


def _unlock(door: int, game: Game, seat: Seat, id: ObjectId) -> Procedure[None]:
    yield from ()
    if room := game.state.objects.get(id):
        unlock(game, seat, room, door)


def _ignore(game: Game, seat: Seat, id: ObjectId) -> Procedure[None]:
    yield from ()
    game.emit(ActionPerformed(seat, IGNORES, object=id, rule="116.2d"))


def _end_effect(effect: int, game: Game, seat: Seat, id: ObjectId) -> Procedure[None]:
    """CR 116.2c."""
    yield from ()
    if effect in game.state.effects:
        with game:
            game.emit(EffectEnded(effect, rule="116.2c"))
            game.emit(ActionPerformed(seat, "end an effect of", object=id))


def _take_companion(game: Game, seat: Seat, id: ObjectId) -> Procedure[None]:
    yield from move(game, [ZoneChange(id, Zone.HAND, rule="702.139a")])
