"""Costs that an effect offers for other spells: instead of their mana costs, on top of them, or as a keyword."""

from msgspec.structs import replace

from domain.abilities.aiming import IsTargeted, TargetsOf
from domain.abilities.amounts import Count, Number, Product, X
from domain.abilities.casting_abilities import ADDITIONAL, AdditionalCost, AlternativeCost
from domain.abilities.casting_restrictions import CostChange, OptionalCostDiscount
from domain.abilities.changes import GainAbilities
from domain.abilities.conditions import Compares, CostPaid, During, Either, Fits, Negated, SorceryTiming
from domain.abilities.described_objects import Objects
from domain.abilities.effects.damage import PayLife
from domain.abilities.effects.game import MayCast
from domain.abilities.effects.lasting import Lasting
from domain.abilities.filters import ControlledBy, OwnedBy, PaidFor, Targeting
from domain.abilities.kinds import Cost, Standing
from domain.abilities.node import Filter, Selector
from domain.abilities.permissions import ExtraCost, GainsAsCast, MayPayMore, MayPlay, OffersCost
from domain.abilities.picks import Target
from domain.abilities.selectors import Source, You
from domain.events.terms import Zone
from domain.mechanics.casting_while_searching import CastsWhileSearching
from domain.oracle.grammar.casting import OF_SPELLS
from domain.oracle.grammar.descriptions import SPELL, STACK, narrowed
from domain.oracle.grammar.forms import CLAUSE
from domain.oracle.grammar.instructions import INSTRUCTIONS
from domain.oracle.grammar.keywords import Meaning, line_of
from domain.oracle.grammar.lines import LINE
from domain.oracle.grammar.nouns import EVERYONE
from domain.oracle.grammar.numbers import Bound, generic_mana
from domain.oracle.grammar.players import PLAYERS
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.grammar.statics import cost_change, static
from domain.oracle.grammar.verbs.game import Term
from domain.oracle.pronouns import Pronoun
from domain.oracle.syntax import require
from domain.rules.casting.casting_options import FREE

ONCE = "[<:once each turn|once during each of your turns> ,]"


def _offered(what: Selector, way: AlternativeCost, once: str | None) -> Standing:
    require(isinstance(what, Objects) and what.zones == STACK and what.plural is not bool(once))
    return Standing(what, (OffersCost(way, bool(once)),), During(You()) if once and "your" in once else None)


def _way(*terms: Term | None) -> AlternativeCost:
    permission = MayPlay()
    for term in filter(None, terms):
        permission = term(permission)
    require(permission.instead is not None and replace(permission, any_time=False).is_plain and not permission.only_if)
    keyword = FREE.keyword if permission.instead == Cost() else "offered"
    return AlternativeCost(keyword, permission.instead, permission.words, any_time=permission.any_time)


@STANDING(f"{ONCE} <:you|any player> may cast [a|an] <bare description> [<qualifier>] <terms> [<terms>]")
def _on_other_terms(once: str | None, who: str, what: Objects, more: Filter | None, *terms: Term | None) -> Standing:
    return _offered(narrowed(what, more, ControlledBy(You()) if who == "you" else None), _way(*terms), once)


@STANDING(f'{ONCE} you may <"cost> rather than pay the mana cost for [a|an] <spells>')
def _rather(once: str | None, cost: Cost, words: str, what: Selector) -> Standing:
    require(not cost.contains((Source, Pronoun)) and ControlledBy(You()) in what.children())
    return _offered(what, AlternativeCost("offered", cost, line_of(words)), once)


OF_SPELLS.add("can be cast <terms>", lambda term: (OffersCost(_way(term)),))

# Keywords with a cost.
_KEYWORD = "<:blitz|emerge|evoke|freerunning|offspring|prowl|warp|web-slinging>"
STANDING.add(
    f"<spells> ((has|have) {_KEYWORD} <mana>|gain {_KEYWORD} <mana> as you cast them)",
    lambda what, keyword, mana: require(what != Source()) or Standing(what, (GainsAsCast(keyword, mana),)),
)
STANDING.add(
    f"<spells> has {_KEYWORD} . the {_KEYWORD} cost is equal to its mana cost",
    lambda what, keyword, same: require(keyword == same) or Standing(what, (GainsAsCast(keyword, None),)),
)
INSTRUCTIONS.add(
    '~ gains <"keyword> as it is cast .',
    lambda _, words: Lasting(Standing(Source(), (GainAbilities((line_of(words),)),))),
)
STANDING.add(
    "<:blitz|dash|flashback> costs <players> pay cost <mana> <:less|more> [for each <counted>]",
    lambda keyword, who, *change: cost_change(Objects((SPELL, PaidFor(keyword), ControlledBy(who)), STACK), *change),
)


@STANDING(
    'as an additional cost to cast <description> , you may <"cost> . those spells cost <one mana> less to cast if you'
    " paid life this way . this effect reduces only the amount of <color> mana you pay"
)
def _for_a_symbol(what: Objects, cost: Cost, words: str, type: str, color: str) -> Standing:
    require(what.zones == STACK and cost.contains(PayLife))
    if type != color:  # Its text has been changed, and so it saves nothing (CR 612.2).
        return Standing(narrowed(what, ControlledBy(You())), (MayPayMore(cost, f"{line_of(words)}?"),))
    saving = CostChange(Number(-1), f"{{{color}}}", only_colored=True)
    offer = MayPayMore(cost, f"{line_of(words)} for it to cost {saving.colored} less?", saving)
    return Standing(narrowed(what, ControlledBy(You())), (offer,))


@STANDING(
    "as an additional cost to cast <description> , you may pay any amount of mana . if you do , that creature enters"
    " with that many additional <counters> on it"
)
def _for_counters(what: Objects, kind: str) -> Standing:
    require(what.zones == STACK)
    rider = f"If you cast a spell this way, it enters with an additional {kind} counter on it."
    offer = MayPayMore(Cost("{1}"), f"Pay how much more, for as many {kind} counters?", rider=rider, repeatable=True)
    return Standing(narrowed(what, ControlledBy(You())), (offer,))


# A spell's own ways to be cast as though it had flash.
@LINE("you may cast ~ as though it had flash (if it targets <some>|provided that X is <bound>) .")
def _flash_as_announced(what: Selector | Bound) -> Meaning:
    so = Fits(Source(), (Targeting(what),)) if isinstance(what, Selector) else Compares(X(), *what)
    late = Negated(SorceryTiming())
    return (AlternativeCost("flash", None, "As though it had flash", only_if=late, any_time=True, as_announced=so),)


LINE.add(
    "if <condition> , you may cast ~ without paying its mana cost and as though it had flash .",
    lambda so: (AlternativeCost("alternative", Cost(), FREE.label, only_if=so, any_time=True),),
)

LINE.words({"while you 're searching your library , you may cast ~ from your library .": (CastsWhileSearching(),)})


# Costs that vary.
@STANDING("<spells> (cost|costs) up to <symbol> less to cast")
def _up_to_so_much_less(what: Selector, symbol: str) -> Standing:
    """To take less off is to pay that much more, all at the same step."""
    require(symbol[1:-1].isdigit())
    less = cost_change(what, symbol, "less", None)
    forgone = (MayPayMore(Cost("{1}"), "Take {1} less off its cost?"),) * int(symbol[1:-1])
    return replace(less, qualities=(*less.qualities, *forgone))


STANDING.add(
    "~ costs <integer> life more to cast for each target",
    lambda life: Standing(
        Source(), (ExtraCost(Cost(actions=(PayLife(Product(Number(life), Count(TargetsOf())), as_cost=True),))),)
    ),
)
LINE.add(
    "as an additional cost to cast ~ , you may pay <mana> any number of times .",
    lambda mana: (AdditionalCost((Cost(mana),), (f"Pay {mana} more",), ADDITIONAL, repeatable=True),),
)
LINE.add(
    "flashback <mana> . ~ costs {X} less to cast this way , where X is <amount> .",
    lambda mana, x: (
        f"Flashback {mana}",
        static(Standing(Source(), (CostChange(Product(Number(-1), x)),), CostPaid("flashback"))),
    ),
)
PLAYERS.add(
    "target <player noun> who <player predicate> as you activate this ability",
    lambda who, so: Target(replace(who, who=Either(IsTargeted(), so))),
    fallback=True,
)

CLAUSE.words(
    {
        "you may cast a spell from your hand for its suspend cost": MayCast(
            Objects((OwnedBy(You()),), (Zone.HAND,)), for_cost_of="suspend"
        )
    }
)
STANDING.add(
    "<:buyback|kicker> costs cost <symbol> less",
    lambda keyword, less: Standing(EVERYONE, (OptionalCostDiscount(keyword, generic_mana(less)),)),
)
