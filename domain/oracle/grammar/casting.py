"""What effects say of spells being cast, of the mana that they are cast with, and of their targets."""

from msgspec.structs import replace

from domain.abilities.aiming import TargetsOf
from domain.abilities.amounts import AsCast, Count, Number
from domain.abilities.casting_restrictions import (
    CantBeCountered,
    CantCast,
    CastAsThoughFlash,
    CastOnlyIf,
    CostChange,
)
from domain.abilities.changes import GainAbilities, GainAtOwnCost
from domain.abilities.conditions import Compares, Fits
from domain.abilities.described_objects import Objects
from domain.abilities.effects.damage import PayLife
from domain.abilities.effects.flow import Sequence
from domain.abilities.effects.mana import AddMana
from domain.abilities.filters import AllOf, AnyOf, ControlledBy, Is, Such
from domain.abilities.groups import Formerly
from domain.abilities.kinds import Cost, Standing, Triggered
from domain.abilities.mana_cost import symbols
from domain.abilities.node import Effect, Filter, Selector
from domain.abilities.permissions import (
    AppliesAsCast,
    CastWith,
    ExtraCost,
    LoyaltyAnyTime,
    NextSpell,
    NoteMoment,
)
from domain.abilities.relations import CastFrom, HasOneTarget, TargetingOnly
from domain.abilities.scripts import Script
from domain.abilities.selectors import Affected, Source, Union, You
from domain.events.terms import COLORS, Zone
from domain.events.values import Expiry
from domain.mechanics.copies import Retarget
from domain.mechanics.mana_spent import ManaSpentOn
from domain.oracle.grammar.conditions import SOME
from domain.oracle.grammar.descriptions import ANYWHERE, STACK, narrowed, placed
from domain.oracle.grammar.forms import CLAUSE, verb, verbs
from domain.oracle.grammar.keywords import Meaning, line_of
from domain.oracle.grammar.lines import LINE
from domain.oracle.grammar.mechanics.copies import NEW_TARGETS
from domain.oracle.grammar.nouns import EVERYONE
from domain.oracle.grammar.numbers import AMOUNT, COUNTED
from domain.oracle.grammar.predicates import Qualities
from domain.oracle.grammar.qualifiers import QUALIFIER
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.grammar.riders import RIDER, Rider, amend_last
from domain.oracle.grammar.statics import SPELLS, cost_change
from domain.oracle.grammar.verbs.lasting import THIS_TURN, lasting
from domain.oracle.pronouns import THAT_PLAYER, Pronoun
from domain.oracle.syntax import Category, require

_AS_CAST = (
    "Convoke",
    "Delve",
    "Improvise",
    "Affinity",
    "Undaunted",
    "Cascade",
    "Storm",
    "Casualty",
    "Conspire",
    "Replicate",
    "Demonstrate",
    "Rebound",
    "Ripple",
    "Split",
    "Wither",
)
"""The keywords that do all their work while a spell is on the stack."""


OF_SPELLS = Category[Qualities]("spell predicate")
OF_SPELLS.words({"can't be countered": (CantBeCountered(),)})
OF_SPELLS.words({"can be cast as though (it|they) had flash": (CastAsThoughFlash(),)})
OF_SPELLS.add(
    "(cost|costs) <mana> <:less|more> to cast [for each <counted>]",
    lambda *change: cost_change(You(), *change).qualities,
)


@OF_SPELLS('(has|have) <"keyword>')
def _keyword(_: Meaning, words: str) -> Qualities:
    require(line_of(words).split()[0] in _AS_CAST)
    return GainAbilities((line_of(words),)), AppliesAsCast()


STANDING.add(
    "<spells> <spell predicate>",
    lambda what, how: require(AppliesAsCast() in how) or Standing(what, how),
    fallback=True,
)
STANDING.add(
    "<spells> (cost|costs) an additional <integer> life to cast",
    lambda what, life: Standing(what, (ExtraCost(Cost(actions=(PayLife(Number(life)),))),)),
)
STANDING.add("<spells> can't be cast", lambda what: require(what != Source()) or Standing(EVERYONE, (CantCast(what),)))


@STANDING("<spells> (cost|costs) <mana> less to cast . this effect reduces only the amount of colored mana you pay")
def _only_colored(what: Selector, mana: str) -> Standing:
    require(all(symbol in COLORS for symbol in symbols(mana)))
    return Standing(what, (CostChange(Number(-1), mana, only_colored=True),))


@CLAUSE("the next <description> <:you|they> cast [<qualifier>] this turn <spell predicate>")
def _next_spell(what: Objects, who: str, more: Filter | None, qualities: Qualities) -> Effect:
    require(what.zones == STACK)
    spell = NextSpell(narrowed(what, more), You() if who == "you" else THAT_PLAYER)
    return Sequence((NoteMoment(), lasting(Standing(spell, qualities), THIS_TURN)))


CLAUSE.add(
    "the next <description> you cast this turn enters <entering>",
    lambda what, how: _next_spell(what, "you", None, how),
)
CLAUSE.add(
    "<subject> gains <:embalm|encore|harmonize> until end of turn ."
    " (the|its) <:embalm|encore|harmonize> cost is equal to its mana cost",
    lambda what, keyword, same: (
        require(keyword == same)
        or lasting(Standing(what, (GainAtOwnCost((f"{keyword.capitalize()} {{0}}",)),)), THIS_TURN)
    ),
)


SPELLS.add(
    "<description> <someone> (cast|casts) from <place> <qualifier>",
    lambda what, who, place, more: (
        require(what.zones == STACK) or narrowed(placed(what, place), ControlledBy(who), more)
    ),
)
QUALIFIER.add("cast from <place>", lambda place: AllOf(placed(Objects((), STACK), place).filters))
QUALIFIER.add(
    "(that mana from <one indefinite> was spent to cast|using mana produced by <particular>)",
    lambda source: Such(Compares(ManaSpentOn(Affected(), source=source), *SOME)),
)
COUNTED.words({"target !(<targetable>|<player noun>|beyond)": Count(TargetsOf(Affected()))})
COUNTED.add("<bare description> it targets", lambda what: Count(Formerly(TargetsOf(Affected()), (Is(what),))))
STANDING.add(
    "~ can be cast only from <place>",
    lambda place: Standing(Source(), (CastOnlyIf(Fits(Source(), placed(Objects((), STACK), place).filters)),)),
)
STANDING.add(
    "you may activate loyalty abilities of <things> on any player 's turn any time you could cast an instant",
    lambda what: Standing(what, (LoyaltyAnyTime(),)),
)


Category[Zone]("zone").words({"graveyards": Zone.GRAVEYARD, "libraries": Zone.LIBRARY, "[from] exile": Zone.EXILE})
QUALIFIER.add("from <zone> or <zone>", lambda *zones: AnyOf(tuple(map(CastFrom, zones))))

STANDING.add(
    "<spells> <spell predicate> and <spell predicate>",
    lambda what, first, more: require(what != Source()) or Standing(what, first + more),
)


# What happens when mana is spent (CR 106.6).
SPENT = "((that|this) mana is spent (to cast|on)|you spend this mana to cast)"
LINE.add(
    f"<:when|if> {SPENT} <some> , <instructions>",
    lambda word, what, effect: (Triggered((CastWith(_as_spell(what), word == "when"),), script=Script(effect)),),
)


LINE.add(
    f"when {SPENT} a spell or activate an ability , <instructions>",
    lambda effect: (Triggered((CastWith(Objects((), STACK), True),), script=Script(effect)),),
)


def _as_spell(what: Selector) -> Selector:
    require(isinstance(what, Objects))
    return replace(what, places=STACK)


def _mana(**how: object) -> Rider:
    return amend_last(AddMana, lambda old: replace(old, **how))


Category[bool]("mana rider").add(
    f"(when|if) {SPENT} <some> [or activate an ability] , <sentence> [. {NEW_TARGETS}]", lambda *_: True
)
RIDER.add('<"mana rider>', lambda _, words: _mana(rider=f"{words}."))
RIDER.add(
    "until end of <:turn|combat> , (you|they) don't lose this mana as steps [and phases] end",
    lambda period: _mana(lasts=Expiry.END_OF_TURN if period == "turn" else Expiry.END_OF_COMBAT),
)


@verbs("change the target of <objects> [. the new target must be <some>]")
def _change_the_target(what: Selector, among: Selector | None) -> Effect:
    if what.contains(HasOneTarget) and among is None:
        return Retarget(what, must=True)
    require(what.contains((HasOneTarget, TargetingOnly)) or isinstance(what, Pronoun))
    return Retarget(what, must=True, among=among or Union((EVERYONE, Objects((), ANYWHERE))))


verb("change the targets of <objects>", lambda what: Retarget(what, must=True))
verb("change a target of <objects> to ~", lambda what: Retarget(what, to=Source()))
verb("choose new targets for !(the copy|the copies|that copy) <objects>", Retarget)
AMOUNT.add("<term> as you cast ~", AsCast)
