"""Static abilities (CR 604), and the clauses about casting that they share with lasting effects."""

from msgspec.structs import astuple, replace

from domain.abilities import changes as ch
from domain.abilities import restrictions as r
from domain.abilities.amounts import Number, Occurrences, Sum, X
from domain.abilities.casting_restrictions import (
    ActivatesAsThoughHasty,
    CantActivate,
    CantBeCountered,
    CantCast,
    CastAsThoughFlash,
    CastOnlyIf,
    CostChange,
    XPaidWith,
)
from domain.abilities.conditions import Both, Compares, During, Either, Fits, IsIn, Negated
from domain.abilities.described_objects import Objects
from domain.abilities.filters import AllOf, Comparison, ControlledBy
from domain.abilities.kinds import BATTLEFIELD, EVERYWHERE, Standing, Static
from domain.abilities.mana_cost import spelled, symbols
from domain.abilities.node import Amount, Condition, Filter, Quality, Selector
from domain.abilities.patterns import Casts
from domain.abilities.permissions import ExtraCost, NthCast
from domain.abilities.picks import Target
from domain.abilities.relations import WasIn
from domain.abilities.replacements import GoesElsewhere, MayStayTapped
from domain.abilities.selectors import Affected, Attached, Source, SourceIn, You
from domain.events.terms import Step, Zone
from domain.oracle.grammar.descriptions import STACK, Place, narrowed, placed
from domain.oracle.grammar.numbers import scaled
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.pronouns import IT
from domain.oracle.syntax import Category, require, series


@STANDING("<subject> <predicates>")
def _is_so(subject: Selector, qualities: tuple[Quality, ...]) -> Standing:
    """Timing is judged by a card's printed face and by effects on spells."""
    flash = ch.GainAbilities(("Flash",)) in qualities and Zone.HAND in subject.zones
    require(not flash or Zone.STACK in subject.zones)
    return Standing(subject, (*qualities, *[CastAsThoughFlash()] * flash))


STANDING.add("<players> <player rules>", lambda who, rules: Standing(who, sum(rules, ())))
STANDING.add(
    "you control <particular>", lambda what: require(what == Attached()) or Standing(what, (ch.GainControl(),))
)
STANDING.add("<object's> activated abilities can't be activated", lambda what: Standing(what, (CantActivate(),)))
STANDING.add(
    "activated abilities of <description> can't be activated [<:unless they 're mana abilities>]",
    lambda what, except_mana: Standing(what, (CantActivate(bool(except_mana)),)),
)
STANDING.add(
    "you may activate abilities of <description> as though those creatures had haste",
    lambda what: Standing(what, (ActivatesAsThoughHasty(),)),
)


@STANDING("<spells> (cost|costs) <mana> <:less|more> to cast [for each <counted>]")
def cost_change(what: Selector, mana: str, way: str, each: Amount | None) -> Standing:
    (symbol, *others), sign = symbols(mana), Number(-1 if way == "less" else 1)
    generic = X() if symbol == "X" else Number(int(symbol)) if symbol.isdigit() else None
    parts = [(scaled(sign, generic), "")] if generic else []
    parts += [(sign, colored)] if (colored := spelled(others) if generic else mana) else []
    return Standing(what, tuple(CostChange(scaled(n, each) if each else n, colored) for n, colored in parts))


@STANDING("<players> can't cast more than <integer> <description> each turn")
def _spell_limit(who: Selector, most: int, what: Objects) -> Standing:
    cast = Occurrences(Casts(Affected(players=True), what))
    return Standing(who, (CantCast(what),), Compares(cast, Comparison.AT_LEAST, Number(most)))


@STANDING("you may cast <spells> as though (they|it) had flash")
def as_though_flash(what: Selector) -> Standing:
    return Standing(narrowed(what, ControlledBy(You())) if isinstance(what, Objects) else what, (CastAsThoughFlash(),))


STANDING.add("cast ~ only <timing>", lambda when: Standing(Source(), (CastOnlyIf(when),)))
STANDING.words({"you may choose not to untap ~ during your untap step": Standing(Source(), (MayStayTapped(),))})

SPELLS = Category[Selector]("spells")
SPELLS.words({"~": Source()})


@SPELLS("<description> <someone> (cast|casts) from <place>")
def _spells_from(what: Objects, who: Selector, place: Place) -> Selector:
    return _spells(placed(what, place), who, None)


@SPELLS("<description> [<someone> (cast|casts)] [<qualifier>]")
def _spells(what: Objects, who: Selector | None, more: Filter | None) -> Selector:
    require(what.zones == STACK)
    return narrowed(what, *([ControlledBy(who)] if who else []), *([more] if more else []))


SPELLS.add("each <spells>", lambda what: what)


@SPELLS("the <ordinal> <description> you cast [<qualifier>] each turn")
def _nth_spell(nth: int, what: Objects, more: Filter | None) -> Selector:
    spells = narrowed(what, *filter(None, [more]))
    return _spells(spells, You(), NthCast(nth, spells))


DEFINITION = Category[ch.DefineSize]("definition")
DEFINITION.add("power and toughness are each equal to <amount>", lambda amount: ch.DefineSize(amount, amount))
DEFINITION.add("power is equal to <amount>", lambda amount: ch.DefineSize(amount, None))
DEFINITION.add("toughness is equal to <amount>", lambda amount: ch.DefineSize(None, amount))
DEFINITION.add(
    "power is equal to <amount> and its toughness is equal to that number plus <integer>",
    lambda amount, more: ch.DefineSize(amount, Sum(amount, Number(more))),
)

Standings = tuple[Standing, ...]
series("standings", "standing", ", and|and")


def provided(effects: Standings, condition: Condition) -> Standings:
    """In "as long as enchanted creature is red, it has haste", the subject comes from the condition."""
    named = next((node for node in condition.walk() if node in (Source(), Attached())), IT)
    assert isinstance(named, Selector)
    return tuple(
        Standing(
            named if e.subject == IT else e.subject,
            e.qualities,
            Both(e.condition, condition) if e.condition else condition,
        )
        for e in effects
    )


SENTENCE = Category[Standings]("static sentence")
SENTENCE.add("~ (is|'s) <colors>", lambda colors: (Standing(Source(), (ch.SetColors(colors),)),))
SENTENCE.add("~ has flash as long as <condition>", lambda so: provided((as_though_flash(Source()),), so))


SENTENCE.add("<standings>", lambda effects: effects)
SENTENCE.add("<standings> as long as <condition>", provided, fallback=True)
SENTENCE.add(
    "as long as <condition> , <static sentence>", lambda condition, effects: provided(effects, condition), fallback=True
)
SENTENCE.add("~ enters <entering> and <predicates>", lambda *both: tuple(Standing(Source(), each) for each in both))


@SENTENCE("if <condition> , <standings>")
def _while_being_cast(condition: Condition, effects: Standings) -> Standings:
    require(all(effect.subject == Source() for effect in effects))
    require(all(zones_of(effect) == STACK or effect == as_though_flash(Source()) for effect in effects))
    return provided(effects, condition)


SENTENCE.add("<standings> unless <condition>", lambda effects, condition: provided(effects, Negated(condition)))
SENTENCE.add("<standings> if <condition>", provided)
SENTENCE.add("during <player's> turn , <static sentence>", lambda whose, effects: provided(effects, During(whose)))
SENTENCE.add(
    "<standings> as long as <condition> . otherwise , <standings>",
    lambda first, so, other: provided(first, so) + provided(other, Negated(so)),
)
SENTENCE.add(
    "<players> and <thing> (have|has) <:hexproof|shroud>",
    lambda who, what, word: (
        Standing(who, (r.CantBeTargeted(word == "hexproof"),)),
        Standing(what, (ch.GainAbilities((word.title(),)),)),
    ),
)
SENTENCE.add("<standings> during <player's> turn", lambda effects, whose: provided(effects, During(whose)))
SENTENCE.add("during turns other than yours , <standings>", lambda effects: provided(effects, Negated(During(You()))))
SENTENCE.add(
    "<standings> [as long as <condition>] , where X is <amount>",
    lambda effects, so, x: tuple(e.substituted(X(), x) for e in (provided(effects, so) if so else effects)),
)
SENTENCE.add("~ 's <definition>", lambda change: (Standing(Source(), (change,)),))


@SENTENCE("<standing> . (it 's|they 're) still (a land|lands)")
def _still_lands(effect: Standing) -> Standings:
    require(effect.contains(ch.SetTypes) and not effect.contains(Target))
    kept = (
        replace(q, keeps_types=True, keeps_subtypes=True) if isinstance(q, ch.SetTypes) else q for q in effect.qualities
    )
    return (replace(effect, qualities=tuple(kept)),)


@SENTENCE("<standing> . <standing> instead as long as <condition>")
def _other_bonus(usual: Standing, other: Standing, condition: Condition) -> Standings:
    require(usual.subject.specific and all(isinstance(q, ch.ModifySize) for q in usual.qualities + other.qualities))
    return *provided((usual,), Negated(condition)), replace(other, subject=usual.subject, condition=condition)


SENTENCE.add(
    "~ is also a <listed subtypes too>",
    lambda words: (Standing(Source(), (ch.SetTypes((), words, (), True, True),)),),
)
SENTENCE.add(
    "~ costs <mana> less to cast during your end step",
    lambda mana: provided((cost_change(Source(), mana, "less", None),), During(You(), (Step.END,))),
)


def zones_asked(condition: Condition) -> tuple[Zone, ...]:
    """Where the source must be for the condition to hold, if it says."""
    match condition:
        case IsIn(Source(), zone):
            return (zone,)
        case Fits(Source(), (AllOf((WasIn(zone), *_)),)):
            return (zone,)
        case Negated(IsIn(Source(), Zone.BATTLEFIELD)):
            return tuple(zone for zone in Zone if zone is not Zone.BATTLEFIELD)
        case Both(first, second):
            return zones_asked(first) or zones_asked(second)
        case Either(first, second) if zones_asked(first) and zones_asked(second):
            return zones_asked(first) + zones_asked(second)
    require(not any(isinstance(part, IsIn) and part.what == Source() for part in condition.walk()))
    return ()


def zones_of(effect: Standing) -> tuple[Zone, ...]:
    """CR 113.6."""
    if isinstance(effect.subject, SourceIn):
        return (effect.subject.zone,)
    require(effect.subject != Source() or ch.GainAbilities(("Flash",)) not in effect.qualities)
    if effect.condition and (zones := zones_asked(effect.condition)):
        return zones
    quality = effect.qualities[0]
    if effect.subject != Source():
        return BATTLEFIELD
    if isinstance(quality, CastAsThoughFlash):
        return EVERYWHERE  # CR 113.6e
    if isinstance(quality, XPaidWith | ExtraCost | CostChange | CastOnlyIf | CantBeCountered):
        return STACK
    if quality in (ch.GainAbilities(("Cascade",)), ch.GainAbilities(("Storm",))):
        return STACK
    if isinstance(quality, GoesElsewhere):
        return (quality.origin,) if quality.origin else EVERYWHERE
    return EVERYWHERE if isinstance(quality, ch.Change) and quality.defining else BATTLEFIELD


def _as_defining(effect: Standing) -> Standing:
    """An ability that gives only its own object subtypes or colors, come what may, defines them (CR 604.3a)."""
    match effect:
        case Standing(Source(), (ch.SetTypes((), _, ()) as change,), None):
            return replace(effect, qualities=(ch.DefineTypes(*astuple(change)),))
        case Standing(Source(), (ch.SetColors() as change,), None):
            return replace(effect, qualities=(ch.DefineColors(*astuple(change)),))
        case Standing(Source(), (ch.EveryCreatureType(True),), None):
            return replace(effect, qualities=(ch.Changeling(),))
    return effect


def static(*effects: Standing) -> Static:
    effects = tuple(map(_as_defining, effects))
    zones = {zones_of(effect) for effect in effects}
    require(len(zones) == 1)
    return Static(effects, zones.pop())


series("static sentences", "static sentence", ".")


series("listed subtypes too", "subtype", ", and|and|,")
