"""How verbs make clauses, clauses make sentences, and sentences make an ability's instructions."""

from collections.abc import Callable
from functools import reduce

from msgspec.structs import asdict, replace

from domain.abilities import patterns as p
from domain.abilities.amounts import ONE, X
from domain.abilities.changes import GainAbilities, GainControl, SetTypes
from domain.abilities.conditions import Negated
from domain.abilities.effects import flow, zones
from domain.abilities.effects.damage import DealDamage, Hit
from domain.abilities.effects.flow import By, Did, If, May, OnlyIf, Sequence, Unless
from domain.abilities.effects.game import MayCast
from domain.abilities.effects.lasting import Delayed, Lasting, Reflexive
from domain.abilities.effects.mana import AddMana, Spelled
from domain.abilities.effects.permanents import AddCounters, CreateToken
from domain.abilities.kinds import Script, Standing, Triggered
from domain.abilities.node import Amount, Condition, Effect, Node, Pattern, Selector
from domain.abilities.selectors import Chosen, Target, TopCards, You
from domain.events.terms import Step, Zone
from domain.events.values import Expiry
from domain.oracle.grammar.happenings import Trigger
from domain.oracle.grammar.nouns import EVERYONE
from domain.oracle.grammar.numbers import scaled
from domain.oracle.grammar.verbs.forms import CLAUSE
from domain.oracle.grammar.verbs.lasting import until
from domain.oracle.pronouns import SUBJECT, THAT_PLAYER, Pronoun, Refers, Topic, is_plural
from domain.oracle.syntax import Category, NotUnderstood, require, series

AND_THEN = ", then|, and then|and then|, and|and|then|,"


def in_order(effects: tuple[Effect, ...]) -> Effect:
    return effects[0] if len(effects) == 1 else Sequence(effects)


def for_each(effect: Effect, count: Amount | None) -> Effect:
    if count is None:
        return effect
    if isinstance(effect, zones.Mill) and isinstance(effect.what, TopCards):
        return replace(effect, what=replace(effect.what, count=scaled(effect.what.count, count)))
    if isinstance(effect, zones.Sacrifice | zones.Discard) and isinstance(effect.what, Chosen):
        return replace(effect, what=replace(effect.what, count=scaled(effect.what.count or ONE, count)))
    require(not isinstance(effect, AddMana) or (isinstance(effect.kind, Spelled) and len(effect.kind.choices) == 1))
    if not isinstance(amount := asdict(effect).get("amount"), Amount):
        raise NotUnderstood
    return replace(effect, amount=scaled(amount, count))


for form in ("action", "act"):
    category = Category[Effect](form)
    category.add(f"<one {form}> [for each <counted>]", for_each)
    category.add(
        f'<"one {form}> or <"one {form}>',
        lambda first, words, second, others: (
            require(not second.contains(Target))
            or flow.OneOf((first, second), (words.capitalize(), others.capitalize()))
        ),
    )
    series(f"{form} list", form, AND_THEN)
    Category[Effect](f"{form}s").add(f"<{form} list>", in_order)
series("deeds", "deed", AND_THEN)


def by(who: Selector, effect: Effect) -> Effect:
    return effect if who == You() else By(who, effect)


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


CLAUSE.add("[you] <action>", lambda effect: effect)
CLAUSE.add("<players> <acts>", by)
CLAUSE.add("they <actions>", lambda effect: By(THAT_PLAYER, effect))
CLAUSE.add('<players> may <"actions>', lambda who, effect, words: by(who, May(effect, words)))
CLAUSE.add("<subject> <deeds>", done_by)
CLAUSE.add('you may <"causing>', May)
CAUSING = Category[Effect]("causing")
CAUSING.add("have <subject> <deeds>", done_by)
CAUSING.add("have <players> <actions>", By)

# The next time that a step comes (CR 603.7).
NEXT = Category[Pattern]("next moment")
NEXT.add("the beginning of the next [turn 's] <step>", lambda steps: p.StepBegins(steps, EVERYONE))
NEXT.add("the beginning of your next <step>", lambda steps: p.StepBegins(steps, You()))
NEXT.words({"the beginning of that combat": p.StepBegins((Step.BEGIN_COMBAT,), EVERYONE, added=True)})
NEXT.words({"end of combat": p.StepBegins((Step.END_COMBAT,), EVERYONE)})


def later(moment: Pattern, effect: Effect) -> Effect:
    this_turn = isinstance(moment, p.StepBegins) and (moment.added or moment.steps == (Step.END_COMBAT,))
    ability = Triggered((moment,), once=True, script=Script(effect))
    return Delayed(ability, Expiry.END_OF_TURN if this_turn else Expiry.NEVER)


def unless(effect: Effect, who: Selector, cost: Effect, words: str) -> Effect:
    require(not isinstance(effect, By) or not isinstance(effect.effect, Sequence))
    if isinstance(effect, By) and who == THAT_PLAYER:
        return By(effect.who, Unless(effect.effect, None, cost, words))
    return Unless(effect, who, cost, words)


QUALIFIED = Category[Effect]("clause")
QUALIFIED.add("<plain clause>", lambda effect: effect)
QUALIFIED.add("<plain clause> if <condition>", OnlyIf)
QUALIFIED.add("<plain clause> unless <condition>", lambda effect, condition: OnlyIf(effect, Negated(condition)))
QUALIFIED.add(
    '<plain clause> unless <players> <"act>',
    lambda e, who, cost, words: unless(e, who, cost, words.replace("s ", " ", 1)),
)
QUALIFIED.add('<plain clause> unless <players> <"action>', unless)
QUALIFIED.add("<plain clause> at <next moment>", lambda effect, moment: later(moment, effect))

CLAUSES = Category[Effect]("clauses")
CLAUSES.add("<clause>", lambda effect: effect)


@CLAUSES(f"<clause> <:{AND_THEN}> <clauses>")
def _joined(first: Effect, joint: str, rest: Effect) -> Effect:
    """After "and", nothing shows whether an "if" or a delay at the end covers the first clause too."""
    if "then" not in joint:
        require(not isinstance(rest, OnlyIf | Unless | Delayed) or isinstance(first, zones.Exile))
        first = _sharing_duration(first, rest)
    return Sequence((first, *(rest.effects if isinstance(rest, Sequence) else (rest,))))


def _goes_through_several(node: Node) -> bool:
    """Then X may be different for each."""
    match node:
        case By(who) | Hit(_, who) | Standing(who) | AddCounters(_, who) | DealDamage(who):
            return is_plural(who)
    return False


def where(effect: Effect, x: Amount) -> Effect:
    require(X() in effect.walk())
    for_several = x.contains(Pronoun) and any(map(_goes_through_several, effect.walk()))
    if for_several or any(isinstance(node, Target) and node.contains(X) for node in effect.walk()):
        return effect.substituted(X(), x)
    return flow.Where(effect, x)


def whenever(trigger: Trigger, effect: Effect, *, once: bool = False) -> Effect:
    ability = Triggered(trigger.patterns, once_per_batch=trigger.once_per_batch, once=once, script=Script(effect))
    return Delayed(ability, Expiry.END_OF_TURN)


SENTENCE = Category[Effect]("sentence")
SENTENCE.add("<clauses>", lambda effect: effect)
SENTENCE.add("<clauses> , where X is <amount>", where)
SENTENCE.add("then <sentence>", lambda effect: effect)
SENTENCE.add("if <condition> , <sentence>", If)
SENTENCE.add("<duration> , <sentence>", until)
SENTENCE.add("at <next moment> , <sentence>", later)
SENTENCE.add("<trigger> this turn , <sentence>", whenever)
SENTENCE.add("until end of turn , <trigger> , <sentence>", whenever)

# A sentence that changes what came before it. It is given the instructions so far, and returns them as they now are.
Instructions = tuple[Effect, ...]
Rider = Callable[[Instructions], Instructions]
RIDER = Category[Rider]("rider")


def amend_last(kind: type[Node], change: Callable[..., Node]) -> Rider:
    """Changes the last node of a kind in the previous sentence."""

    def rider(effects: Instructions) -> Instructions:
        found = [node for effect in effects[-1:] for node in effect.walk() if isinstance(node, kind)]
        require(found)

        def visit(node: Node) -> Node:
            return change(node) if node is found[-1] else node.mapped(visit)

        return Sequence(effects).mapped(visit).effects

    return rider


def instead(condition: Condition, effect: Effect) -> Rider:
    def rider(effects: Instructions) -> Instructions:
        require(effects and not effect.contains(Target) and not isinstance(effect, May))
        require(not isinstance(effects[-1], Sequence | If | OnlyIf | May))
        return (*effects[:-1], OnlyIf(effects[-1], condition, effect))

    return rider


def more_damage(condition: Condition, amount: Amount) -> Rider:
    """ "~ deals 4 damage instead", to the same recipient."""

    def change(usual: DealDamage) -> Effect:
        require(len(usual.hits) == 1 and isinstance(to := usual.hits[0].to, Selector))
        again = Hit(amount, Pronoun(Refers.TARGET) if to.contains(Target) else to)
        return OnlyIf(usual, condition, DealDamage(SUBJECT, (again,)))

    return amend_last(DealDamage, change)


def otherwise(effect: Effect) -> Rider:
    def rider(effects: Instructions) -> Instructions:
        require(effects)
        match effects[-1]:
            case If(condition, then):
                return (*effects[:-1], If(condition, then, effect))
            case OnlyIf(usual, condition, None):
                return (*effects[:-1], OnlyIf(usual, Negated(condition), effect))
        raise NotUnderstood

    return rider


RIDER.add("if <condition> , <clauses> instead", instead)
RIDER.add("if <condition> , instead <clauses>", instead)
RIDER.add("<clauses> instead if <condition>", lambda effect, condition: instead(condition, effect))
RIDER.add("if <condition> , (~|it) deals <number> damage instead", more_damage)
RIDER.add("(~|it) deals <number> damage instead if <condition>", lambda amount, so: more_damage(so, amount))
RIDER.add("otherwise , <sentence>", otherwise)
RIDER.words(
    {
        "(it|they) can't be regenerated": amend_last(zones.Destroy, lambda old: replace(old, regenerable=False)),
        "(it 's|they 're) still (a land|lands)": amend_last(
            SetTypes, lambda old: replace(old, keeps_types=True, keeps_subtypes=True)
        ),
        "if that spell is countered this way , exile it instead of putting it into its owner 's graveyard": amend_last(
            zones.Counter, lambda old: replace(old, to=Zone.EXILE)
        ),
        "the flashback cost is equal to (its|that card 's) mana cost": amend_last(
            GainAbilities, lambda old: require(old.lines == ("Flashback",)) or old
        ),
    }
)
RIDER.add(
    "(it has|they have) <abilities>",
    lambda lines: amend_last(
        CreateToken, lambda old: replace(old, token=replace(old.token, abilities=old.token.abilities + lines))
    ),
)
RIDER.add(
    'spend this mana only to <"spending>',
    lambda _, words: amend_last(AddMana, lambda old: replace(old, restriction=words)),
)

Part = Effect | Rider
_PART = Category[tuple[Part, ...]]("sentence list")
_PART.add("<rider> . [\n] [<sentence list>]", lambda rider, rest: (rider, *(rest or ())))
_PART.add("!(<rider> .) <sentence> . [\n] [<sentence list>]", lambda effect, rest: (effect, *(rest or ())))
_PART.add(
    "when you do , [if <condition> ,] <instructions>",
    lambda condition, effect: (Reflexive(Triggered((), condition, script=Script(effect))),),
)


def _append(effects: Instructions, part: Part) -> Instructions:
    if not isinstance(part, Effect):
        return part(effects)
    asking = part.condition if isinstance(part, If) else part
    if not isinstance(part, Reflexive) and not asking.contains(Did):
        return (*effects, part)
    require(effects)
    *earlier, last = effects
    if isinstance(last, Delayed):
        script = Script(in_order(_append((last.ability.script.effect,), part)))
        return (*earlier, replace(last, ability=replace(last.ability, script=script)))
    answered = last.contains((flow.Offer, MayCast, flow.Tried, Did, Reflexive))
    return (*earlier, last if answered else _tried(last), part)


def _tried(effect: Effect) -> Effect:
    """Marks the instruction that a later "if you do" asks about."""
    match effect:
        case By(_, inner) | flow.Where(inner):
            return replace(effect, effect=_tried(inner))
        case OnlyIf(usual, _, None):
            return replace(effect, usual=_tried(usual))
        case If(_, then, Sequence(())):
            return replace(effect, then=_tried(then))
    require(not isinstance(effect, If | OnlyIf))
    return flow.Tried(effect)


INSTRUCTIONS = Category[Effect]("instructions")
INSTRUCTIONS.add("<sentence list>", lambda parts: in_order(reduce(_append, parts, ())))

MODE_COUNT = Category[tuple[int, int]]("mode count")
MODE_COUNT.add("<integer>", lambda count: (count, count))
MODE_COUNT.words({"one or both": (1, 2), "one or more": (1, 99), "up to one": (0, 1), "any number": (0, 99)})
MODES = Category[tuple[tuple[Effect, str], ...]]("modes")
MODES.add('• <"instructions> [<modes>]', lambda effect, words, rest: ((effect, words.strip()), *(rest or ())))


@INSTRUCTIONS("choose <mode count> — \n <modes>")
def _modal(count: tuple[int, int], modes: tuple[tuple[Effect, str], ...]) -> Effect:
    effects, labels = zip(*modes, strict=True)
    return flow.Modal(effects, labels, count[0], min(count[1], len(modes)))
