"""Damage and life."""

from msgspec.structs import replace

from domain.abilities.amounts import (
    ANY_NUMBER,
    ZERO,
    Count,
    Half,
    LifeTotal,
    Number,
    OneIf,
    Period,
    Product,
    Statistic,
    Sum,
    ThatMuch,
    Total,
)
from domain.abilities.changes import SetSize
from domain.abilities.combat_patterns import DealsDamage, HasToAttack, SoMuchDamage
from domain.abilities.combat_restrictions import DividesAttackersDamage
from domain.abilities.conditions import Compares
from domain.abilities.effects import damage as d
from domain.abilities.effects.flow import By, May
from domain.abilities.effects.life_totals import (
    ExchangeLife,
    ExchangeLifeAndSize,
    PayLifeForEach,
    RedistributeLife,
    SetLife,
)
from domain.abilities.filters import Comparison, Is, Not, ProtectedBy
from domain.abilities.kinds import Standing
from domain.abilities.node import Amount, Effect, Selector
from domain.abilities.occasions import GreatestOccurrence, IsActivated
from domain.abilities.patterns import Leaves
from domain.abilities.picks import Target
from domain.abilities.selectors import Actor, Affected, Players, Recalled, Source, Union, You
from domain.events.objects import Verb
from domain.events.slots import Quantity, Slot
from domain.oracle.grammar.conditions import CONDITION, happened
from domain.oracle.grammar.descriptions import BATTLEFIELD, SIZES, narrowed
from domain.oracle.grammar.forms import ACTION, CLAUSE, DEED, by, verb
from domain.oracle.grammar.happenings import DOES, HOLE
from domain.oracle.grammar.history import HAPPENED
from domain.oracle.grammar.nouns import ANY_TARGET, DAMAGEABLE, THING
from domain.oracle.grammar.numbers import COUNTED, TERM, scaled
from domain.oracle.grammar.players import PLAYERS
from domain.oracle.grammar.qualifiers import QUALIFIER, ever
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.grammar.sentences import CAUSING
from domain.oracle.pronouns import IT, SUBJECT, Pronoun, Refers
from domain.oracle.syntax import Category, require, series

verb("gain <number> life", d.GainLife)
verb("gain life equal to <amount>", d.GainLife)
verb("lose <number> life", d.LoseLife)
verb("lose life equal to <amount>", d.LoseLife)
verb("pay <number> life", d.PayLife)
verb("double (your|their) life total", lambda: SetLife(Sum(LifeTotal(Actor()), LifeTotal(Actor()))))
verb("pay life equal to <amount>", d.PayLife)
verb("pay half (your|their) life <rounded>", lambda up: d.PayLife(Half(LifeTotal(Actor()), up)))
CLAUSE.add("<player's> life total becomes [equal to] <amount>", lambda whose, total: By(whose, SetLife(total)))
CLAUSE.add("two target players exchange life totals", lambda: ExchangeLife(Target(Players(), Number(2))))
CLAUSE.add("you may have your life total become <amount>", lambda total: May(SetLife(total), "change your life total"))

# Something other than the subject, even if the text calls it "it".
RECIPIENT = Category[Selector]("other things")
RECIPIENT.add("!(itself) <things>", lambda what: Pronoun(Refers.IT_BESIDES) if what == IT else what)
RECIPIENT.words({"itself": SUBJECT})


def _its(amount: Amount) -> Amount:
    return amount.substituted(IT, SUBJECT)


HIT = Category[d.Hit | d.HitTo]("hit")
HIT.add("<number> damage to <other things>", d.Hit)
HIT.add("<number> damage to <other things> for each <counted>", lambda n, to, each: d.HitTo(to, scaled(n, each)))
HIT.add("damage equal to their <statistic> to <other things>", lambda of, to: d.Hit(Total(of, SUBJECT), to))
HIT.add("damage equal to <amount> to <other things>", lambda amount, to: d.Hit(amount, to))
HIT.add("damage to <other things> equal to <amount>", lambda to, amount: d.HitTo(to, _its(amount)))
DEED.add(
    "deals <hit> if <condition> and <hit> if <condition>",
    lambda one, first, other, second: d.DealDamage(
        SUBJECT,
        tuple(replace(hit, amount=Product(OneIf(so), hit.amount)) for hit, so in ((one, first), (other, second))),
    ),
)


@DEED("(deals|deal) <hits>")
def _deals(hits: tuple[d.Hit | d.HitTo, ...]) -> Effect:
    """In "damage equal to its power to A and that much damage to B", the amounts are the same."""
    first, *rest = hits
    if not isinstance(first.amount, Number) and not first.amount.contains(Target):
        rest = [hit.substituted(ThatMuch(), first.amount) for hit in rest]
    return d.DealDamage(SUBJECT, (first, *rest))


DEED.add("fights a different one of <things>", lambda others: d.FightInPairs(SUBJECT, others))
DEED.add("fight each other", lambda: d.Fight(SUBJECT))
DEED.add("(fights|fight) <other things>", lambda other: d.Fight(SUBJECT, other))


@DEED("(deals|deal) (<number> damage|damage equal to <amount>) divided as you choose among <divided among>")
def _divide(total: Amount, among: Target) -> Effect:
    return d.DivideDamage(SUBJECT, replace(among, divides=_its(total)))


DEED.add(
    "deals <number> damage divided evenly , rounded down , among (any number of targets|<things>)",
    lambda total, among=None: d.DivideEvenly(SUBJECT, total, among or Target(ANY_TARGET, ANY_NUMBER, optional=True)),
)
DEED.add(
    "deals damage equal to <amount> divided as its controller chooses among <things>",
    lambda total, among: d.DivideNow(SUBJECT, _its(total), among),
)
DEED.add(
    "(deals|deal) <hits> and the damage can't be prevented",
    lambda hits: d.DealDamage(SUBJECT, hits, unpreventable=True),
)
DEED.add("also deals <hits>", lambda hits: d.DealDamage(SUBJECT, hits))
series("hits", "hit", ", and|and|,")

DIVIDED = Category[Target]("divided among")
_MOST = {"one or two": Number(2), "one , two , or three": Number(3), "any number of": ANY_NUMBER}
_HOW_MANY = f"<:{'|'.join(_MOST)}>"
DIVIDED.add(f"{_HOW_MANY} targets", lambda how_many: _divided(how_many, ANY_TARGET))
DIVIDED.add(f"{_HOW_MANY} target <targetable>", lambda how_many, among: _divided(how_many, among))
DIVIDED.add("!(any) <how many> target <targetable>", lambda n, among: require(n[0]) or Target(among, *n))


def _divided(how_many: str, among: Selector) -> Target:
    return Target(among, _MOST[how_many], optional=how_many == "any number of", at_least_one=True)


verb("pay any amount of life", d.PayAnyLife)
verb("exchange life totals with <players>", lambda other: ExchangeLife(Union((Actor(), other))))
CAUSING.words({"have two target players exchange life totals": ExchangeLife(Target(Players(), Number(2)))})
verb("lose <share> (your|their) life", lambda share: d.LoseLife(share(LifeTotal(Actor()))))
TERM.words({"(that|the [amount of]) excess damage [dealt [to that creature] this way]": ThatMuch(Quantity.EXCESS)})
CONDITION.words(
    {
        "excess damage was dealt [to that (creature|permanent)] this way": Compares(
            ThatMuch(Quantity.EXCESS), Comparison.MORE, ZERO
        )
    }
)


verb("redistribute any number of players ' life totals", RedistributeLife)
TERM.add("<object's> life total , loyalty , or toughness", d.Endurance)
PLAYERS.words({"each damaged player": Recalled(Slot.PLAYER, players=True)})
COUNTED.words({"damaged (player|players)": Count(Recalled(Slot.PLAYER, players=True))})
QUALIFIER.words({"that (was|were) dealt damage this way": Is(Recalled(Slot.DAMAGED))})
CONDITION.add(
    "<quantity> <counters of any kind> (are|were) removed this way",
    lambda bound, _: Compares(ThatMuch(Quantity.RESULT), *bound),
)


@ACTION("exchange <player's> life total with ~ 's <statistic>")
def _life_for_size(whose: Selector, statistic: Statistic) -> Effect:
    require(statistic in SIZES and whose.specific)
    size = SetSize(*(LifeTotal(Actor()) if statistic is each else None for each in SIZES))
    return by(whose, ExchangeLifeAndSize(Standing(Source(), (size,)), statistic=statistic))


DOES.add("(is|are) dealt excess <damage>", lambda combat: DealsDamage(None, HOLE, combat, excess=True))
HAPPENED.add("(was|were) dealt excess <damage>", lambda combat: DealsDamage(None, HOLE, combat, excess=True))
DOES.add("deals <bound> <damage> [to <some>]", lambda n, combat, to: SoMuchDamage(DealsDamage(HOLE, to, combat), *n))
DOES.add("is dealt <bound> <damage>", lambda bound, combat: SoMuchDamage(DealsDamage(None, HOLE, combat), *bound))

verb(
    "pay <number> life each for any number of chosen <description>",
    lambda life, among: require(among.places == BATTLEFIELD) or PayLifeForEach(among, life),
)


THING.add(
    "any target other than <particular>",
    lambda but: Target(Union((Players(), narrowed(DAMAGEABLE, Not(Is(but)))))),
)
THING.add(
    "any target that <object did> this turn",
    lambda did: Target(
        Union(
            (
                Players(who=happened(did.substituted(HOLE, Actor()), Period.THIS_TURN)),
                narrowed(DAMAGEABLE, ever(did.substituted(HOLE, Affected()))),
            )
        )
    ),
)
TERM.add(
    "the greatest amount of <damage> dealt by a source to a permanent or player <period>",
    lambda combat, period: GreatestOccurrence(DealsDamage(combat=combat), period),
)
verb("remove all damage from <objects>", d.RemoveDamage)
QUALIFIER.add("<someone> (protect|protects)", ProtectedBy)
DOES.add(
    "is <:destroyed|sacrificed>", lambda how: Leaves(HOLE, verb=Verb.DESTROY if how == "destroyed" else Verb.SACRIFICE)
)
DOES.add(
    "has an ability [<:without {T} in its cost>] activated [<:by its controller>] [<:by an opponent>]",
    lambda untapping, own, other: IsActivated(
        HOLE, bool(untapping), bool(own), Players(opponents=True) if other else None
    ),
)


HAPPENED.words({"had to attack": HasToAttack(HOLE)})
THING.words({"any target chosen at random": Target(ANY_TARGET, at_random=True)})
STANDING.words(
    {"you divide the combat damage of creatures attacking you": Standing(You(), (DividesAttackersDamage(),))}
)
