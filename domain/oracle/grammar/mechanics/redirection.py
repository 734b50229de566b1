"""Damage that is redirected (CR 614.9) or cannot be prevented (CR 615.12)."""

from domain.abilities import restrictions as r
from domain.abilities.effects.lasting import Lasting
from domain.abilities.kinds import Standing
from domain.abilities.node import Amount, Effect, Selector
from domain.abilities.selectors import Objects
from domain.events.terms import Zone
from domain.events.values import Expiry
from domain.mechanics.replacing import Redirects
from domain.oracle.grammar.forms import CLAUSE
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.syntax import require

STANDING.add(
    "[<:combat>] damage can't be prevented",
    lambda combat: Standing(Objects((), tuple(Zone)), (r.Unpreventable(bool(combat)),)),
)
STANDING.add(
    "[<:combat>] damage that would be dealt by <things> can't be prevented",
    lambda combat, by: Standing(by, (r.Unpreventable(bool(combat)),)),
)

INSTEAD = "is dealt to <other things> instead"
STANDING.add(
    f"all <damage> that would be dealt to <things> [by <things>] {INSTEAD}",
    lambda combat, to, by, other: require(other.specific) or Standing(to, (Redirects(other, by=by, combat=combat),)),
)


@CLAUSE(f"the next <number> damage that would be dealt to <things> this turn {INSTEAD}")
def _redirect_next(amount: Amount, to: Selector, other: Selector) -> Effect:
    return Lasting(Standing(to, (Redirects(other, amount),)), Expiry.END_OF_TURN)


@CLAUSE(f"all <damage> that would be dealt to <things> this turn [by <things>] {INSTEAD}")
def _redirect_all(combat: bool | None, to: Selector, by: Selector | None, other: Selector) -> Effect:
    return Lasting(Standing(to, (Redirects(other, by=by, combat=combat),)), Expiry.END_OF_TURN)
