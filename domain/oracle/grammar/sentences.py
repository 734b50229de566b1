"""How verbs make clauses, clauses make sentences, and sentences make an ability's instructions."""

import re
from typing import cast

from msgspec.structs import asdict, replace

from domain.abilities import patterns as p
from domain.abilities.amounts import ANY_NUMBER, ONE, Count, Number, X
from domain.abilities.changes import GainControl
from domain.abilities.combat_patterns import Attacks
from domain.abilities.conditions import Negated
from domain.abilities.described_objects import Objects
from domain.abilities.effects import flow, zones
from domain.abilities.effects.damage import DealDamage, Hit
from domain.abilities.effects.flow import By, If, May, OnlyIf, Select, Sequence, Unless
from domain.abilities.effects.game import MayCast
from domain.abilities.effects.lasting import Delayed, Lasting
from domain.abilities.effects.mana import AddMana, PayMana, PayX, Spelled
from domain.abilities.effects.permanents import AddCounters, Tap
from domain.abilities.filters import ControlledBy, OwnedBy
from domain.abilities.groups import Among, TopCards
from domain.abilities.kinds import Standing, Triggered
from domain.abilities.node import Amount, Effect, Node, Pattern, Selector
from domain.abilities.permissions import NoteMoment
from domain.abilities.picks import Chosen, Manner, Target
from domain.abilities.relations import AllDiffer, Aspect
from domain.abilities.scripts import Script
from domain.abilities.selectors import Players, You
from domain.events.terms import Step, Zone
from domain.events.values import Expiry
from domain.mechanics.faces import Transform
from domain.oracle.grammar.descriptions import narrowed
from domain.oracle.grammar.forms import ACTS, CLAUSE, by
from domain.oracle.grammar.happenings import HOLE, about
from domain.oracle.grammar.keywords import line_of
from domain.oracle.grammar.nouns import ALL_BUT_YOU, EVERYONE, OPPONENTS
from domain.oracle.grammar.numbers import rounded, scaled
from domain.oracle.grammar.triggers import Trigger
from domain.oracle.grammar.verbs.lasting import until
from domain.oracle.pronouns import NAMED_PLAYER, SUBJECT, THAT_PLAYER, Pronoun, Refers, Topic, is_plural
from domain.oracle.syntax import Category, NotUnderstood, require, series

AND_THEN = ", then|, and then|and then|, and|and|then|,"


def in_order(effects: tuple[Effect, ...]) -> Effect:
    return effects[0] if len(effects) == 1 else Sequence(effects)


def _is_a_demand(effect: Effect) -> bool:
    return isinstance(effect.effect if isinstance(effect, By) else effect, Unless)


def for_each(effect: Effect, count: Amount | None) -> Effect:
    if count is None:
        return effect
    if isinstance(effect, zones.Mill | zones.Exile) and isinstance(effect.what, TopCards):
        return replace(effect, what=replace(effect.what, count=scaled(effect.what.count, count)))
    if _is_a_demand(effect):
        return flow.Repeat(effect, count)
    if isinstance(effect, zones.Sacrifice | zones.Discard | zones.Exile | Tap | Select) and isinstance(
        effect.what, Chosen
    ):
        return replace(effect, what=replace(effect.what, count=scaled(effect.what.count or ONE, count)))
    if isinstance(effect, Lasting) and isinstance(some := effect.effect.subject, Chosen):
        return effect.substituted(some, replace(some, count=scaled(some.count or ONE, count)))
    if isinstance(effect, AddMana):  # Each helping is chosen by itself.
        require(isinstance(effect.kind, Spelled) and (len(effect.kind.choices) == 1 or effect.amount == ONE))
        effect = replace(effect, mixed=len(cast(Spelled, effect.kind).choices) > 1)
    if not isinstance(amount := asdict(effect).get("amount"), Amount):
        raise NotUnderstood
    return replace(effect, amount=scaled(amount, count))


def _one_of(first: Effect, a: str, second: Effect | None, b: str | None, last: Effect, c: str) -> Effect:
    options = (first, *filter(None, [second]), last)
    require(not any(option.contains(Target) for option in options[1:]))
    return flow.OneOf(options, tuple(line_of(words) for words in (a, b, c) if words))


for form in ("action", "act"):
    category = Category[Effect](form)
    category.add(f"<one {form}> [for each <counted>]", for_each)
    category.add(f'<"one {form}> [, <"one {form}> ,] or <"one {form}>', _one_of)
    category.add(f"<one {form}> <times>", flow.Repeat)
    category.add(f"<one {form}> <rounded> [of their choice]", rounded)
    series(f"{form} list", form, AND_THEN)
    Category[Effect](f"{form}s").add(f"<{form} list>", in_order)
TIMES = Category[Amount]("times")
TIMES.words({"twice": Number(2)})
TIMES.add("<number> times", lambda count: count)
series("deeds", "deed", AND_THEN)


def done_by(subject: Selector, deeds: tuple[Effect, ...]) -> Effect:
    """The subject is named where it is first needed, and referred to from then on."""
    pending = [Topic(subject)]

    def named(node: Node) -> Node:
        return pending.pop() if node == SUBJECT and pending else node.mapped(named)

    for position in reversed(range(len(deeds) - 1)):
        deeds = (*deeds[:position], _sharing_duration(deeds[position], deeds[position + 1]), *deeds[position + 1 :])
    return in_order(Sequence(deeds).mapped(named).effects)


def _sharing_duration(first: Effect, then: Effect) -> Effect:
    """In "A gets +1/+0 and B gets +0/+1 until end of turn", both end."""
    last = then.effects[0] if isinstance(then, Sequence) else then
    if not isinstance(first, Lasting) or first.expiry is not Expiry.NEVER or not isinstance(last, Lasting):
        return first
    require(last.expiry is Expiry.NEVER or not first.contains(GainControl))
    return (
        first if last.expiry is Expiry.NEXT_UNTAP else replace(first, expiry=last.expiry, ends_unless=last.ends_unless)
    )


def _optional(effect: Effect, words: str) -> Effect:
    """In "you may reveal one of them, then put the rest on the bottom", the rest go there either way."""
    match effect:
        case Sequence((*first, last)) if ", then " in words and Pronoun(Refers.THE_REST) in last.walk():
            return Sequence((May(in_order(tuple(first)), words.rpartition(", then ")[0]), last))
    return May(effect, words)


CLAUSE.add("[you] <action>", lambda effect: effect, fallback=True)
CLAUSE.add("<players> <acts>", by)
CLAUSE.add("an opponent <acts>", lambda effect: By(Chosen(OPPONENTS), effect))
CLAUSE.add("they <actions>", lambda effect: By(THAT_PLAYER, effect))
CLAUSE.add('<players> may <"actions>', lambda who, effect, words: by(who, _optional(effect, words)))
CLAUSE.add('any <player noun> may <"actions>', lambda who, effect, words: By(who, May(effect, words)))
CLAUSE.add('any <player noun> may <"causing>', lambda who, effect, words: By(who, May(effect, words)))
CLAUSE.add('!(you) <players> may <"causing>', lambda who, effect, words: By(who, May(effect, words)))
CLAUSE.add('<"players> <actions>', lambda who, words, effect: require(words.endswith("each")) or By(who, effect))
CLAUSE.add("<subject> <deeds>", done_by)
CLAUSE.add('you may <"causing>', May)
CAUSING = Category[Effect]("causing")
CAUSING.add("have <subject> <deeds>", done_by)
CAUSING.add("have <players> <actions>", By)


@CAUSING("have an opponent <one action> [for each <counted>]")
def _by_opponents(effect: Effect, count: Amount | None) -> Effect:
    """It may be another opponent each time."""
    once = By(Chosen(Players(opponents=True, who=flow.Can(effect))), effect)
    return flow.Repeat(once, count) if count else once


ACTS.add("has <subject> <deeds>", done_by)

# The next time that a step comes (CR 603.7).
NEXT = Category[Pattern]("next moment")
NEXT.add("the beginning of the next [turn 's] <step>", lambda steps: p.StepBegins(steps, EVERYONE))
NEXT.add("the beginning of your next <step>", lambda steps: p.StepBegins(steps, You()))
NEXT.words({"the beginning of that combat": p.StepBegins((Step.BEGIN_COMBAT,), EVERYONE, added=True)})
NEXT.words({"the beginning of the next cleanup step": p.StepBegins((Step.CLEANUP,), EVERYONE)})
NEXT.words({"end of combat": p.StepBegins((Step.END_COMBAT,), EVERYONE)})
NEXT.words({"the beginning of the first upkeep": p.StepBegins((Step.UPKEEP,), EVERYONE)})
NEXT.add("the beginning of your first <step> [of the game]", lambda steps: p.StepBegins(steps, You()))


def later(moment: Pattern, effect: Effect) -> Effect:
    this_turn = isinstance(moment, p.StepBegins) and (moment.added or moment.steps == (Step.END_COMBAT,))
    ability = Triggered((moment,), once=True, script=Script(effect))
    delayed = Delayed(ability, Expiry.END_OF_TURN if this_turn else Expiry.NEVER)
    return Sequence((NoteMoment(), delayed)) if effect.contains(Transform) else delayed  # CR 701.27f


def unless(effect: Effect, who: Selector, cost: Effect, words: str) -> Effect:
    require(not isinstance(effect, By) or not isinstance(effect.effect, Sequence))
    if isinstance(effect, By) and who in (THAT_PLAYER, NAMED_PLAYER):
        return By(effect.who, Unless(effect.effect, None, cost, words))
    return Unless(effect, who, cost, words)


QUALIFIED = Category[Effect]("clause")
QUALIFIED.add("<plain clause>", lambda effect: effect)
QUALIFIED.add("<plain clause> if <condition>", OnlyIf)
QUALIFIED.add("<plain clause> unless <condition>", lambda effect, condition: OnlyIf(effect, Negated(condition)))
QUALIFIED.add(
    '<plain clause> unless <players> <"act>',
    lambda e, who, cost, words: unless(e, who, cost, re.sub(r"^has ", "haves ", words).replace("s ", " ", 1)),
)
QUALIFIED.add('<plain clause> unless <players> <"action>', unless)
QUALIFIED.add(
    '<plain clause> unless any <player noun> <"act>',
    lambda effect, who, cost, words: Unless(effect, who, cost, words.replace("s ", " ", 1)),
)
# A target that is named first is chosen now, and the delayed ability would choose it only then.
QUALIFIED.add(
    "<plain clause> at <next moment>",
    lambda effect, moment: require(not effect.contains(Target)) or later(moment, effect),
)

CLAUSES = Category[Effect]("clauses")
CLAUSES.add("<clause>", lambda effect: effect)


@CLAUSES(f"<clause> <:{AND_THEN}> <clauses>")
def _joined(first: Effect, joint: str, rest: Effect) -> Effect:
    """After "and", nothing shows whether an "if" or a delay at the end covers the first clause too."""
    if "then" not in joint:
        require(not isinstance(rest, OnlyIf | Unless | Delayed) or isinstance(first, zones.Exile))
        require(
            not isinstance(first, Unless) or not rest.contains(flow.Again)
        )  # Repeating would be a part of the cost.
        first = _sharing_duration(first, rest)
    return Sequence((first, *(rest.effects if type(rest) is Sequence else (rest,))))


def _goes_through_several(node: Node) -> bool:
    """Then X may be different for each."""
    match node:
        case By(who) | Hit(_, who) | Standing(who) | AddCounters(_, who) | DealDamage(who):
            return is_plural(who)
    return False


def _paying_given_x(node: Node) -> Node:
    if isinstance(node, PayX):
        require(node.mana == "{X}")
        return PayMana("{1}", X())
    return node.mapped(_paying_given_x)


def where(effect: Effect, x: Amount) -> Effect:
    require(X() in effect.walk() or effect.contains(PayX))
    effect = Sequence((effect,)).mapped(_paying_given_x).effects[0]
    for_several = x.contains(Pronoun) and any(map(_goes_through_several, effect.walk()))
    if for_several or any(isinstance(node, Target) and node.contains(X) for node in effect.walk()):
        return effect.substituted(X(), x)
    return _as_late_as_possible(effect, x)


def _as_late_as_possible(effect: Effect, x: Amount) -> Effect:
    """X is worked out for the first instruction that needs it, after those before that."""
    match effect:
        case Sequence((first, *rest)) if not first.contains(X) and not isinstance(effect, flow.Paragraph):
            return Sequence((first, _as_late_as_possible(in_order(tuple(rest)), x)))
        case By(who, Sequence() as steps) if not is_plural(who):
            return By(who, _as_late_as_possible(steps, x))
    return flow.Where(effect, x)


def whenever(trigger: Trigger, effect: Effect, *, once: bool = False) -> Delayed:
    ability = Triggered(trigger.patterns, once_per_batch=trigger.once_per_batch, once=once, script=Script(effect))
    return Delayed(ability, Expiry.END_OF_TURN)


SENTENCE = Category[Effect]("sentence")
SENTENCE.add("<clauses>", lambda effect: effect)
SENTENCE.add("<clauses> , where X is <amount>", where)
SENTENCE.add(
    "<clauses> , where X is <amount> (, then|, and|,) <clauses>",
    lambda first, x, rest: require(not rest.contains(X)) or Sequence((where(first, x), rest)),
)
SENTENCE.add("also <sentence>", lambda effect: effect)
SENTENCE.add("then <sentence>", lambda effect: effect)
SENTENCE.add("if <condition> , <sentence>", If, fallback=True)
SENTENCE.add("<duration> , <sentence>", until)
SENTENCE.add("at <next moment> , <sentence>", later)
SENTENCE.add("<trigger> this turn , <sentence>", whenever)
SENTENCE.add("until end of turn , <trigger> , <sentence>", whenever)
SENTENCE.add(
    "until your next turn , <trigger> , <sentence>",
    lambda *parts: replace(whenever(*parts), expiry=Expiry.YOUR_NEXT_TURN),
)
SENTENCE.add(
    "when you next <player happenings> this turn , <sentence>",
    lambda verbs, effect: whenever(Trigger(tuple(verb.substituted(HOLE, You()) for verb in verbs)), effect, once=True),
)
SENTENCE.add(
    "when you next attack this turn , <sentence>",
    lambda effect: whenever(Trigger((Attacks(by=You()),), True), effect, once=True),
)


@SENTENCE("for each <counted> , <sentence>")
def _so_many_times(count: Amount, effect: Effect) -> Effect:
    """What does not depend on which one it is for is done all at once."""
    require(not effect.contains((Pronoun, Target)) and (_is_a_demand(effect) or not effect.contains(Chosen)))
    return for_each(effect, count)


@SENTENCE("for <:each|any number of> <player noun> , <sentence>")
def _one_of_each_players(how_many: str, who: Selector, effect: Effect) -> Effect:
    """ "Exile up to one target creature that player controls": one choice of several, no two the same player's."""
    theirs = (ControlledBy(THAT_PLAYER), OwnedBy(THAT_PLAYER))
    effect = effect.substituted(NAMED_PLAYER, THAT_PLAYER)
    picks = [node for node in effect.walk() if isinstance(node, Target | Chosen)]
    require(len(picks) == 1 and not is_plural(picks[0]) and isinstance(picks[0].among, Objects | Among))
    require(not effect.contains((By, May)) or isinstance(picks[0], Target))
    among = cast(Objects, picks[0].among)
    effect = replace(effect, most=ANY_NUMBER) if isinstance(effect, MayCast) else effect
    whose = [test for test in among.filters if test in theirs]
    require(len(whose) == 1 and sum(isinstance(node, Pronoun) for node in effect.walk()) == 1)
    among = narrowed(among.substituted(THAT_PLAYER, who), AllDiffer(Aspect.CONTROLLER))
    match pick := picks[0]:
        case Target():
            optional = pick.optional or how_many != "each"
            each: Selector = replace(pick, among=among, most=ANY_NUMBER, optional=optional, one_each=True)
        case Chosen():
            each = replace(pick, among=among, count=Count(who))
    if isinstance(effect, May):  # It may be done for some of the players and not for others.
        some = Chosen(Among(SUBJECT), ANY_NUMBER, Manner.ONE_OR_MORE)
        return Sequence((Select(Topic(each)), effect.substituted(pick, some)))
    return Sequence((effect,)).substituted(pick, each).effects[0]


SENTENCE.add("for each other player , <sentence>", lambda effect: _one_of_each_players("each", ALL_BUT_YOU, effect))
SENTENCE.add("for each <each> , <sentence>", flow.ForEach, fallback=True)


@SENTENCE("when <particular> <object happening> , <sentence>")
def _when_it_leaves(what: Selector, verb: Pattern, effect: Effect) -> Effect:
    """A delayed trigger with no duration (CR 603.7b)."""
    require(isinstance(verb, p.Leaves) and verb.origin is Zone.BATTLEFIELD)
    return Delayed(Triggered((about(verb, what),), once=True, script=Script(effect)))


EACH = Category[Selector]("each")
EACH.add("<those moved>", lambda group: group)
EACH.add("<description>", lambda objects: objects)
EACH.add("<player noun> [who <player predicate>]", lambda who, condition: replace(who, who=condition))
EACH.words({"other player": ALL_BUT_YOU})
EACH.add("of <things>", lambda group: require(isinstance(group, Pronoun)) or group)
EACH.add("of <how many> target <targetable>", lambda how_many, among: Target(among, *how_many))
