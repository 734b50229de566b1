"""Happenings of combat and damage."""

from typing import ClassVar

from domain.abilities.amounts import Past, Period
from domain.abilities.context import Context
from domain.abilities.filters import Comparison
from domain.abilities.needs import Place
from domain.abilities.node import Amount, Condition, Match, Node, ObjectPattern, Pattern, Selector
from domain.abilities.past import as_it_was, fitted
from domain.abilities.patterns import Narrowed
from domain.abilities.selectors import Recalled, You
from domain.events import combat
from domain.events.base import Event
from domain.events.combat import DamageDealt
from domain.events.slots import Quantity, Slot
from domain.events.terms import Seat, is_player
from domain.events.turn import TurnBegan


class Attacks(Pattern, frozen=True):
    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches, gives = combat.Attacked, (Slot.IT, Slot.PLAYER)
    what: Selector | None = None
    whom: Selector | None = None
    by: Selector | None = None
    alone: bool = False
    per_defender: bool = False
    """ "Whenever you attack a player" happens once for each player attacked."""

    def match(self, event: combat.Attacked, ctx: Context) -> Match | None:
        for selector, entity in ((self.what, event.creature), (self.whom, event.defender), (self.by, event.player)):
            if selector and not fitted(selector, entity, event.n, ctx):
                return None
        if self.alone and len(ctx.state.attackers) > 1:
            return None
        player = Slot.PLAYER.of(event.player if self.by not in (None, You()) else event.defending_player)
        return (Slot.OTHER.of(event.defender), Slot.IT.of(event.creature), player)[not self.per_defender :]

    def doer(self, event: combat.Attacked) -> Seat | None:
        """CR 508.3d-e."""
        return event.player if self.by else None

    def described(self, slot: Slot) -> Selector | None:
        if slot is not Slot.PLAYER:
            return self.what if slot is Slot.IT else None
        return self.by if self.by not in (None, You()) else self.whom

    @property
    def slots(self) -> tuple[Slot | Quantity, ...]:
        return (*self.gives, Slot.OTHER) if self.per_defender else self.gives

    @property
    def totals(self) -> bool:
        return self.per_defender

    @property
    def subjects(self) -> tuple[Selector | None, ...]:
        return (self.what,)


ATTACKED_PLAYER = Recalled(Slot.OTHER, players=True)
"""Of "whenever a player attacks one of your opponents"."""


class HasToAttack(Attacks, frozen=True):
    def match(self, event: combat.Attacked, ctx: Context) -> Match | None:
        return super().match(event, ctx) if event.required else None


def mistaken_defender(ability: Node) -> str | None:
    """The flaw of "attacking that opponent" where another player's attack is the trigger."""
    theirs = any(isinstance(seen, Attacks) and seen.by not in (None, You()) for seen in ability.walk())
    mistaken = theirs and ATTACKED_PLAYER not in ability.walk()
    return "would take the attacking player for the one to attack" if mistaken else None


class Blocks(ObjectPattern, frozen=True):
    """Once for each pair of blocker and attacker. "It" is the one that the text names first."""

    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches, gives = combat.Blocked, (Slot.OTHER, Slot.IT)
    other: Selector | None = None
    passive: bool = False

    def match(self, event: combat.Blocked, ctx: Context) -> Match | None:
        if event.entered and not self.passive:
            return None  # CR 509.4
        first, second = (event.attacker, event.blocker) if self.passive else (event.blocker, event.attacker)
        fits = fitted(self.what, first, event.n, ctx) and (not self.other or fitted(self.other, second, event.n, ctx))
        return (Slot.IT.of(first), Slot.OTHER.of(second)) if fits else None

    @property
    def totals(self) -> bool:
        return self.other is None


class BecomesBlocked(ObjectPattern, frozen=True):
    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches: ClassVar[type[Event]] = combat.BecameBlocked
    gives = (Slot.IT,)

    def match(self, event: combat.BecameBlocked | combat.WentUnblocked, ctx: Context) -> Match | None:
        if isinstance(event, combat.WentUnblocked) and event.after_all:
            return None  # CR 509.3g
        return (Slot.IT.of(event.attacker),) if self.what.includes(event.attacker, ctx) else None


class GoesUnblocked(BecomesBlocked, frozen=True):
    watches = combat.WentUnblocked


class DealsDamage(Pattern, frozen=True):
    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    watches = DamageDealt
    source: Selector | None = None
    to: Selector | None = None
    combat: bool | None = None
    per_recipient: bool = False
    """ "One or more creatures deal damage to a player" happens once for each player."""
    excess: bool = False
    """Only damage beyond lethal damage, which is then its amount (CR 120.10)."""
    together: bool = False
    """ "One or more creatures are dealt damage" happens once for them all."""

    def match(self, event: DamageDealt, ctx: Context) -> Match | None:
        if self.combat not in (None, event.combat) or (self.excess and not event.excess):
            return None
        if self.source and not fitted(self.source, event.source, event.n, ctx):
            return None
        if self.to and not fitted(self.to, event.to, event.n, ctx):
            return None
        to = (self._recipient.of(event.to),) if self.to or not self.source else ()
        amount = Quantity.AMOUNT.of(event.excess if self.excess else event.amount)
        return (*to, *([Slot.IT.of(event.source)] if self.source else []), amount)

    @property
    def _recipient(self) -> Slot:
        return Slot.PLAYER if self.to and self.to.means_players else Slot.OTHER if self.source else Slot.IT

    @property
    def slots(self) -> tuple[Slot | Quantity, ...]:
        if self.to is None:
            return (Slot.IT, Quantity.AMOUNT)
        return (self._recipient, Slot.IT, Quantity.AMOUNT) if self.source else (self._recipient, Quantity.AMOUNT)

    @property
    def totals(self) -> bool:
        return not self.together and (self.source is None or self.to is None or self.per_recipient)

    @property
    def subjects(self) -> tuple[Selector | None, ...]:
        return self.source, self.to


class SoMuchDamage(Narrowed, frozen=True):
    """The amount of all the simultaneous damage that makes one happening is within a bound."""

    works_in = Place.TRIGGER | Place.QUESTION_ABOUT_THE_PAST
    comparison: Comparison
    amount: Amount

    def match(self, event: DamageDealt, ctx: Context) -> Match | None:
        if (match := self.pattern.match(event, ctx)) is None:
            return None
        first, same = event.batch or event.n, 1 if self.totals else 2
        batch = (each for each in ctx.state.history.since(DamageDealt, first) if (each.batch or each.n) == first)
        total = sum(each.amount for each in batch if (self.pattern.match(each, ctx) or ())[:same] == match[:same])
        return match if self.comparison(total, self.amount.value(ctx)) else None


class Attackers(Past, frozen=True):
    """How many different creatures like these the actor has attacked with this turn."""

    like: Selector

    def value(self, ctx: Context) -> int:
        attacks = (attack for attack in ctx.state.this_turn(combat.Attacked) if attack.player == ctx.you)
        return len({attack.creature for attack in attacks if fitted(self.like, attack.creature, attack.n, ctx)})


class OpponentsAttacked(Amount, frozen=True):
    period: Period

    def value(self, ctx: Context) -> int:
        attacks = (each for each in self.period.events(ctx.state, combat.Attacked) if isinstance(each, combat.Attacked))
        return len({each.defender for each in attacks if each.player == ctx.controller and is_player(each.defender)})


class AttackingPower(Past, frozen=True):
    """That of the creatures that the actor attacked with this combat, as they were then."""

    def value(self, ctx: Context) -> int:
        attacks = Period.THIS_COMBAT.events(ctx.state, combat.Attacked)
        mine = (each for each in attacks if isinstance(each, combat.Attacked) and each.player == ctx.you)
        return sum(as_it_was(ctx.state, attack.creature, attack.n).now.power or 0 for attack in mine)


class IsPrevented(Pattern, frozen=True):
    watches, gives = combat.DamagePrevented, (Slot.PLAYER, Quantity.AMOUNT)
    to: Selector

    def match(self, event: combat.DamagePrevented, ctx: Context) -> Match | None:
        return (Slot.PLAYER.of(event.to), Quantity.AMOUNT.of(event.amount)) if self.to.includes(event.to, ctx) else None

    @property
    def totals(self) -> bool:
        return True


class AttackedYouLastTurn(Condition, frozen=True):
    """The actor attacked the controller in the actor's last turn."""

    def holds(self, ctx: Context) -> bool:
        state = ctx.state
        turns = [began.turn for began in state.history.since_start(TurnBegan) if began.player in state.team(ctx.you)]
        earlier = [number for number in turns if number < state.turn][-1:]
        attacks = (attack for number in earlier for attack in state.history.during(combat.Attacked, number))
        return any(attack.player == ctx.you and attack.defender == ctx.controller for attack in attacks)
