"""Miracle, and other cards that are revealed as they are drawn (CR 121.9)."""

from domain.abilities.casting_abilities import AlternativeCost
from domain.abilities.conditions import During
from domain.abilities.kinds import Cost, Standing, Static, Triggered
from domain.abilities.node import Effect, Selector
from domain.abilities.scripts import Script
from domain.abilities.selectors import Source, You
from domain.events.terms import Zone
from domain.mechanics.casting_later import CastForMiracle
from domain.oracle.grammar.happenings import card
from domain.oracle.grammar.keywords import KEYWORD, Meaning
from domain.oracle.grammar.lines import LINE
from domain.oracle.grammar.statics import SENTENCE
from domain.rules.zones.revealing_draws import Miracle, RevealsDraws, RevealsThisWay


@KEYWORD("miracle <mana>")
def _miracle(mana: str) -> Meaning:
    return with_miracle(AlternativeCost("miracle", Cost(mana), f"Miracle {mana}", offered=False))


def with_miracle(cost: AlternativeCost) -> Meaning:
    """CR 702.94a."""
    return (
        cost,
        Static((Standing(You(), (Miracle(),)),), (Zone.HAND,)),
        Triggered((RevealsThisWay(Source()),), script=Script(CastForMiracle())),
    )


SENTENCE.add(
    "<players> (reveal|reveals) each card (you|they) draw", lambda who: (Standing(who, (RevealsDraws(False),)),)
)


@LINE(
    "[<:you may>] reveal the first card you draw <:each turn|on each of your turns> [as you draw it] ."
    " whenever you reveal <indefinite> this way , <instructions>"
)
def _first_card(may: str | None, turns: str, what: Selector, effect: Effect) -> Meaning:
    revealing = Standing(You(), (RevealsDraws(optional=bool(may)),), During(You()) if "your" in turns else None)
    return Static((revealing,)), Triggered((RevealsThisWay(card(what, Zone.HAND)),), script=Script(effect))


LINE.add(
    "whenever you reveal <indefinite> this way , <instructions>",
    lambda what, effect: (Triggered((RevealsThisWay(card(what, Zone.HAND)),), script=Script(effect)),),
)
