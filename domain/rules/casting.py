"""Casting spells (CR 601)."""

from collections.abc import Iterator
from itertools import product
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from domain.abilities.amounts import AS_CAST, X
from domain.abilities.casting_restrictions import (
    CantCast,
    CastAsThoughFlash,
    CastOnlyIf,
    CastsOnlyAsSorcery,
    CostChange,
    CostsAtLeast,
    XPaidWith,
)
from domain.abilities.context import Context
from domain.abilities.keywords import Keyword
from domain.abilities.kinds import AdditionalCost, AlternativeCost, Cost, Modes, PerExtraMode, Script, Splice
from domain.abilities.mana_cost import adjusted
from domain.abilities.node import Quality
from domain.abilities.permissions import AppliesAsCast, ExtraCost, MayPlay
from domain.abilities.selectors import chooses_in_secret
from domain.events.objects import ObjectMoved, Verb
from domain.events.players import ManaSpent
from domain.events.stack import SpellCast
from domain.events.terms import CardType, ObjectId, Seat, Zone
from domain.events.values import Bindings, Characteristics, Note
from domain.rules import layers
from domain.rules.choices import choose_option, confirm, decline
from domain.rules.game import Game
from domain.rules.index import InForce
from domain.rules.objections import Objection, ban
from domain.rules.payment import Bill
from domain.rules.permissions import follow_rider, use_up
from domain.rules.preparing import preparer, unprepare
from domain.rules.prompts import Action, ActionKind, Procedure
from domain.rules.resolution import script_of
from domain.rules.reversal import Reversal
from domain.rules.splicing import splice
from domain.rules.targets import (
    announce_modes,
    announce_targets,
    become_targets,
    candidates,
    has_targets,
    record_choices,
    with_targets,
)
from domain.rules.usability import has_sorcery_timing
from domain.state.objects import NO_BINDINGS
from domain.state.state import OWNED_ZONES

Q = TypeVar("Q", bound=Quality)
UNPAYABLE = Objection("you cannot pay its cost", "601.2h")
NO_TARGETS = Objection("it has too few legal targets", "601.2c")
_NO_COST = Cost()
_INSTANT, _FLASH, _STACK = CardType.INSTANT, Keyword.FLASH, Zone.STACK


class Casting(Struct, frozen=True):
    """One way to cast one card."""

    seat: Seat
    card: ObjectId
    face: int | None
    printed: Characteristics
    way: AlternativeCost | None = None
    as_sorcery: bool = False
    """Only then, even if it is an instant."""
    permission: InForce[MayPlay] | None = None
    """If it matters which it is cast with."""
    thanks_to: str = ""
    """The name of that permission's source."""
    most_x: int | None = None
    """The greatest X for which its permission holds, if that depends on its mana value (CR 601.2e)."""

    @property
    def action(self) -> Action:
        label, keyword = (self.way.label, self.way.keyword) if self.way else ("", "")
        if self.permission:
            once = ", once this turn" * self.permission.node.once_a_turn
            once += f", as the {kind.lower()}" if (kind := self.permission.node.allowance) else ""
            label = f"{label}. With {self.thanks_to}{once}".removeprefix(". ")
        if self.face is None and Keyword.FUSE in self.printed.abilities:
            label, keyword = f"Fuse, {label.lower()}".removesuffix(", "), "fuse"
        return Action(ActionKind.CAST, self.card, label, keyword, self.face)

    def proposed(self, game: Game) -> Context:
        """The card as the spell that it would be (CR 601.3e)."""
        face, seat = self.printed, self.seat
        bindings = Bindings(way=self.way.keyword) if self.way else NO_BINDINGS
        card = game.state.objects[self.card]
        spell = replace(
            card, zone=_STACK, own=face, now=face, controller=seat, bindings=bindings, face_down=not face.name
        )
        if AppliesAsCast in game.index.keys:
            spell = layers.compute(game, [replace(spell, default_controller=seat)]).get(spell.id, spell)
        state = game.supposing(spell)
        if card.zone in OWNED_ZONES:
            rest = state.zone(card.zone, card.owner)[:]
            rest.remove(card.id)
            state.players = state.players[:]
            state.players[card.owner] = replace(state.players[card.owner], **{card.zone: rest})
        return Context(game, state, self.card, seat, (seat,), bindings)

    def is_instant_speed(self, game: Game) -> bool:
        if self.as_sorcery:
            return False
        if _INSTANT in self.printed.types or _FLASH in self.printed.abilities or (self.way and self.way.any_time):
            return True
        return CastAsThoughFlash in game.index.keys and bool(about_spell(self.proposed(game), CastAsThoughFlash))

    def is_prohibited(self, game: Game) -> bool:
        return _prohibition(self.proposed(game)) is not None

    def is_possible(self, game: Game) -> bool:
        return self.objection(game) is None

    def objection(self, game: Game) -> Objection | None:
        """Timing aside: none if nothing forbids it, and it can be given targets and be paid for."""
        if not self.printed.mana_cost and (self.way is None or self.way.cost is None):
            return Objection("it has no mana cost to pay", "118.6")
        ctx = self.proposed(game)
        if self.way and self.way.only_if and not self.way.only_if.holds(ctx):
            return Objection("the condition for casting it that way is not met", "118.9")
        if prohibition := _prohibition(ctx):
            return prohibition
        _, script = script_of(game, ctx.this)
        if (bill := self._least_bill(ctx, script)) is None:
            return UNPAYABLE
        if script and script.least_x and bill.most_x() < script.least_x:
            return UNPAYABLE
        if script is None or has_targets(ctx, script, self.card):
            return None
        optional = (extra for extra in game.abilities(ctx.this).of(AdditionalCost) if extra.keyword)
        for extra in optional if any(target.only_if for target in script.targets) else ():
            paying = _paying(ctx, extra.keyword)
            if self._bill(paying, extra.options[0]).payable() and has_targets(paying, script, self.card):
                return None
        values = range(1, bill.most_x() + 1) if any(target.contains(X) for target in script.targets) else ()
        return None if any(has_targets(ctx.with_x(x), script, self.card) for x in values) else NO_TARGETS

    def bill(self, game: Game) -> Bill:
        """Before any choice is made: the first way of paying that is open, or else the plain cost."""
        ctx = self.proposed(game)
        return self._least_bill(ctx, script_of(game, ctx.this)[1]) or self._bill(ctx, Cost())

    def _least_bill(self, ctx: Context, script: Script | None) -> Bill | None:
        abilities = ctx.game.abilities(ctx.this)
        mandatory = abilities.mandatory_costs
        if script and script.modal and script.modal.prices:
            mandatory = (*mandatory, tuple(map(Cost, script.modal.prices)))
        for extras in product(*mandatory):
            if _may_be_paid(bill := self._bill(ctx, sum(extras, _NO_COST))):
                return bill
        return next(filter(_may_be_paid, self._discounted(ctx, script)), None) if CostChange in abilities.keys else None

    def _discounted(self, ctx: Context, script: Script | None) -> Iterator[Bill]:
        """An optional cost, such as bargain, or a certain target may make the spell cheaper."""
        for extra in ctx.game.abilities(ctx.this).of(AdditionalCost):
            yield from (self._bill(_paying(ctx, extra.keyword), cost) for cost in extra.options)
        for target in script.targets if script else ():
            for entity in candidates(ctx, target, self.card):
                yield self._bill(_having_chosen(with_targets(ctx, target.slot, (entity,))), Cost())

    def _bill(self, ctx: Context, extra: Cost) -> Bill:
        """CR 601.2f."""
        way, game = self.way, ctx.game
        base = way.cost if way and way.cost is not None else Cost(self.printed.mana_cost, way.extra if way else ())
        total, change = base if extra is _NO_COST else base + extra, 0
        if way and way.surcharge:
            total += Cost(way.surcharge)
        permission = self.permission.node if self.permission else None
        if permission:
            total += permission.extra
        if ExtraCost in game.index.keys:
            total = sum((rule.cost for rule, _ in about_spell(ctx, ExtraCost)), total)
        for rule, theirs in about_spell(ctx, CostChange):
            amount = rule.generic.value(theirs)
            if rule.colored:
                total = replace(total, mana=adjusted(total.mana, rule.colored, amount))
            else:
                change += amount
        origin = game.state.object(self.card)
        if origin.zone is Zone.COMMAND:  # CR 903.8
            earlier = (cast for cast in game.state.history.this_game(SpellCast) if cast.origin is Zone.COMMAND)
            spells = [game.state.object(cast.spell) for cast in earlier if cast.player == self.seat]
            change += 2 * sum(spell.card == origin.card for spell in spells)
        colors = "".join(rule.colors for rule, _ in about_spell(ctx, XPaidWith)) if "{X}" in total.mana else ""
        least = max((rule.mana for rule, _ in about_spell(ctx, CostsAtLeast)), default=0)
        return Bill(ctx, total, change, least, spends=permission.spends if permission else None, x_colors=colors)

    def take(self, game: Game) -> Procedure[None]:
        """CR 601.2."""
        state, seat = game.state, self.seat
        origin, spell = state.objects[self.card].zone, state.next_id
        bindings = Bindings(way=self.way.keyword) if self.way else None
        moved = ObjectMoved(self.card, spell, origin, _STACK, seat, Verb.CAST, face=self.face, bindings=bindings)
        obj = state.objects[self.card]
        if self.printed != (state.cards[obj.card].shown(self.face) if obj.card else obj.own):
            moved = replace(moved, own=self.printed, face_down=not self.printed.name)
        with game.because(game.emit(moved)):
            extra = (
                (yield from splice(game, spell))
                if Splice in game.index.keys or "Arcane" in self.printed.subtypes
                else Cost()
            )
            if spell not in state.objects:
                raise Reversal
            text, script = script_of(game, state.objects[spell])
            ctx = game.context(spell, seat, state.objects[spell].bindings, text)
            for amount in game.abilities(ctx.this).as_cast:
                ctx.note(Note(AS_CAST, number=amount.amount.value(ctx)))
            extra += yield from self._announce_additional_costs(ctx)
            if script and script.modal:
                extra += yield from _announce_modes(ctx, script, script.modal)
            yield from self._bill(ctx, extra).announce_x(script, spell, self.most_x)
            if not record_choices(ctx, spell) or (script and not (yield from announce_targets(ctx, script, spell))):
                raise Reversal
            if _prohibition(ctx):
                raise Reversal  # CR 601.2e
            yield from self._bill(ctx, extra).pay()
            if not record_choices(ctx, spell):
                raise Reversal
            with game:
                game.emit(cast := SpellCast(spell, seat, origin))
                if self.permission:
                    use_up(game, self.permission)
                if permanent := obj.notes and preparer(state, obj):
                    unprepare(game, permanent.id)
                if script:
                    become_targets(ctx, script, spell)
            payments = (spent for spent in state.history.since(ManaSpent, moved.n) if spent.on == spell)
            riders = [(mana.rider, mana.source) for spent in payments for mana in spent.mana if mana.rider]
            if self.permission and self.permission.node.rider:
                riders.append((self.permission.node.rider, self.permission.source))
            for rider in riders:
                yield from follow_rider(game, *rider, cast)

    def _announce_additional_costs(self, ctx: Context) -> Procedure[Cost]:
        """Mandatory ones first, so that an optional one is offered only if it can be paid on top of them."""
        game, total = ctx.game, Cost()
        for extra in sorted(game.abilities(ctx.this).of(AdditionalCost), key=lambda extra: bool(extra.keyword)):
            paying = _paying(ctx, extra.keyword)
            secret = chooses_in_secret(extra, ctx)
            while able := [i for i, cost in enumerate(extra.options) if self._bill(paying, total + cost).payable()]:
                labels = [extra.labels[i] for i in able]
                if extra.keyword and not (yield from confirm(game, self.seat, f"{' or '.join(labels)}?", ctx.source)):
                    break
                text, tells = "Choose the additional cost.", secret and len(extra.options) > 1
                pick = yield from choose_option(game, self.seat, labels, text, ctx.source, secret=tells)
                total += extra.options[able[pick]]
                if extra.keyword:
                    paid = (*ctx.bindings.paid, *filter(None, (extra.keyword, extra.alias)))
                    ctx.bindings = replace(ctx.bindings, paid=paid)
                    record_choices(ctx, ctx.source)
                if not extra.repeatable:
                    break
            else:
                if not extra.keyword:
                    raise Reversal
                if secret:
                    yield from decline(game, self.seat, f"{' or '.join(extra.labels)}?", ctx.source)
        return total


def _may_be_paid(bill: Bill) -> bool:
    return bill.payable() or bool(bill.cost.actions and bill.exact_xs())


def _paying(ctx: Context, keyword: str) -> Context:
    """As if an optional cost were to be paid."""
    return _having_chosen(replace(ctx, bindings=replace(ctx.bindings, paid=(*ctx.bindings.paid, keyword))))


def _having_chosen(ctx: Context) -> Context:
    """As if the context's choices were already on the spell, where other effects can see them."""
    objects = ctx.state.objects | {ctx.source: replace(ctx.this, bindings=ctx.bindings)}
    return replace(ctx, state=replace(ctx.state, objects=objects))


def _announce_modes(ctx: Context, script: Script, modal: Modes) -> Procedure[Cost]:
    """Returns what the modes add to the cost (CR 702.42, 702.120, 702.172)."""
    if "entwine" in ctx.bindings.paid:
        ctx.bindings = replace(ctx.bindings, modes=tuple(range(len(modal.modes))))
    else:
        yield from announce_modes(ctx, script, ctx.source)
    modes = ctx.bindings.modes
    escalations = [each.cost for each in ctx.game.abilities(ctx.this).of(PerExtraMode)] * (len(modes) - 1)
    return sum(escalations, Cost("".join(modal.prices[mode] for mode in modes if modal.prices)))


def about_spell(ctx: Context, kind: type[Q]) -> list[tuple[Q, Context]]:
    """The effects of a kind on a spell that may be only proposed, its own among them."""
    game, spell = ctx.game, ctx.this
    if kind not in game.index.keys and kind not in game.abilities(spell).keys:
        return []
    entries = [entry for entry in game.index[kind] if entry.source != spell.id] + game.own(spell, kind)
    return [(entry.node, its) for entry in entries if entry.covers(spell.id, its := entry.context(game, ctx.state))]


def _prohibition(ctx: Context) -> Objection | None:
    """CR 601.3."""
    game, seat = ctx.game, ctx.controller
    if game.ruled(CastsOnlyAsSorcery, seat):
        others = replace(ctx.state, stack=[id for id in ctx.state.stack if id != ctx.source])
        if not has_sorcery_timing(others, seat):
            return ban((theirs for _, theirs in game.rules(CastsOnlyAsSorcery, seat)), "601.3")
    for rule, theirs in game.rules(CantCast, seat, ctx.state):
        if rule.what.includes(ctx.source, theirs):
            return ban([theirs], "601.3")
    for limit, theirs in about_spell(ctx, CastOnlyIf):
        if not limit.condition.holds(ctx):
            return ban([theirs], "601.3")
    return None
