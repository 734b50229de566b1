"""Sentences that change the ones before them: "instead", "otherwise", "it can't be regenerated"."""

from collections.abc import Callable
from typing import cast

from msgspec.structs import replace

from domain.abilities.amounts import ONE, Count, Statistic, Sum, ThatMuch
from domain.abilities.changes import GainAbilities, SetTypes
from domain.abilities.conditions import Compares, CostPaid, Fits, Negated
from domain.abilities.described_objects import Objects
from domain.abilities.effects import countering, zones
from domain.abilities.effects.damage import DealDamage, DivideDamage, GainLife, Hit, LoseLife
from domain.abilities.effects.flow import By, Did, If, May, OneOf, OnlyIf, Repeat, Select, Sequence
from domain.abilities.effects.lasting import Delayed, Lasting
from domain.abilities.effects.library import Reveal, Shuffle
from domain.abilities.effects.mana import AddMana
from domain.abilities.effects.permanents import CreateToken
from domain.abilities.filters import Attacking, Comparison, ControlledBy, Is, OwnedBy, PaidFor
from domain.abilities.groups import Among, Formerly, SourcesOf, TopUntil
from domain.abilities.kinds import Standing
from domain.abilities.node import Amount, Condition, Effect, Node, Quality, Selector
from domain.abilities.picks import Chosen, Target
from domain.abilities.printed_words import as_question
from domain.abilities.relations import is_extreme
from domain.abilities.replacements import EntersWithCounters
from domain.abilities.selectors import Actor, Attached, Players, Recalled, You
from domain.events.slots import Slot
from domain.events.terms import Zone
from domain.mechanics.copies import CreateCopy
from domain.oracle.grammar.conditions import SOME, counts
from domain.oracle.grammar.descriptions import CREATURE
from domain.oracle.grammar.keywords import line_of
from domain.oracle.grammar.numbers import rounded
from domain.oracle.grammar.sentences import in_order
from domain.oracle.pronouns import IT, SUBJECT, Pronoun, Refers, Topic, is_plural
from domain.oracle.syntax import Category, NotUnderstood, require
from domain.rules.zones.zone_changes import BOTTOM

# A sentence that changes what came before it. It is given the instructions so far, and returns them as they now are.
Instructions = tuple[Effect, ...]
Rider = Callable[[Instructions], Instructions]
RIDER = Category[Rider]("rider")


def amend_last(kind: type[Node] | tuple[type[Node], ...], change: Callable[..., Node]) -> Rider:
    """Changes the last node of a kind in the previous sentence, and the one that it is "instead" of."""

    def rider(effects: Instructions) -> Instructions:
        found = [node for effect in effects[-1:] for node in effect.walk() if isinstance(node, kind)]
        require(found)

        def visit(node: Node) -> Node:
            if isinstance(node, OnlyIf) and node.instead is found[-1] and isinstance(node.usual, kind):
                return replace(node, usual=change(node.usual), instead=change(node.instead))
            if isinstance(node, OnlyIf) and isinstance(node.instead, By) and node.usual.contains(kind):
                amended = any(it is found[-1] for it in node.instead.walk())
                node = replace(node, usual=rider((node.usual,))[0]) if amended else node
            return change(node) if node is found[-1] else node.mapped(visit)

        return Sequence(effects).mapped(visit).effects

    return rider


def instead(condition: Condition, effect: Effect) -> Rider:
    def rider(effects: Instructions) -> Instructions:
        require(effects)
        usual = effects[-1]
        require(isinstance(usual, Delayed) <= isinstance(effect, Delayed))  # It would replace a part of what waits.
        moves_one = isinstance(effect, _PUTTING) and not is_plural(effect.what)
        if isinstance(effect, May) or (moves_one and isinstance(usual, Sequence | May)):
            return _put_elsewhere(condition, effect)(effects)
        if isinstance(usual, DealDamage) and len(usual.hits) == 1 and not usual.contains(ThatMuch):
            # "Twice that much" is of the damage that it replaces.
            again = effect.substituted(ThatMuch(), usual.hits[0].amount)
            if again != effect and not again.contains(Target):
                return (*effects[:-1], OnlyIf(usual, condition, again))
        if effect.contains(Target):  # Which targets it has is settled by the costs (CR 601.2c).
            require(_is_about_costs(condition) and _verbs(usual)[-1] in _verbs(effect) and not isinstance(usual, If))
            return (*effects[:-1], If(condition, effect, usual))
        if (
            isinstance(usual, Sequence)
            and _verbs(usual) == _verbs(effect)
            and not (usual.contains(Target) or condition.contains(Pronoun))
        ):
            return (*effects[:-1], If(condition, effect, usual))
        if isinstance(usual, Sequence) and _moves_cards(usual) and _moves_cards(effect):
            require(not condition.contains(Pronoun) and usual.contains(Among))
            return (*effects[:-1], If(condition, effect, usual))
        same = isinstance(usual, OnlyIf) and isinstance(effect, OnlyIf) and _verbs(usual) == _verbs(effect)
        same |= isinstance(usual, OnlyIf) and not usual.instead and _verbs(usual.usual) == _verbs(effect)
        require(same or not isinstance(usual, Sequence | If | OnlyIf | May))
        return (*effects[:-1], OnlyIf(usual, condition, effect))

    return rider


_PUTTING = (zones.Put, zones.PutOntoBattlefield, zones.PutIntoLibrary)


def _put_elsewhere(condition: Condition, effect: Effect) -> Rider:
    """ "You may put that card onto the battlefield instead" replaces only the step that moves it."""
    other = effect.effect if isinstance(effect, May) else effect

    def change(usual: zones.Moving) -> Effect:
        require(isinstance(other, _PUTTING) and isinstance(other.what, Pronoun) and not is_plural(usual.what))
        plain, special = (replace(cast(zones.Moving, move), what=SUBJECT) for move in (usual, other))
        chosen = (
            OneOf((special, plain), (line_of(as_question(effect.words)), "Don't"))
            if isinstance(effect, May)
            else special
        )
        return Sequence((Select(Topic(usual.what)), If(condition, chosen, plain)))

    def rider(effects: Instructions) -> Instructions:
        require(sum(isinstance(node, zones.Moving) for node in effects[-1].walk()) == 1)
        return amend_last(_PUTTING, change)(effects)

    return rider


def _is_about_costs(condition: Condition) -> bool:
    return isinstance(condition, CostPaid) or (isinstance(condition, Fits) and condition.contains(PaidFor))


def _verbs(effect: Effect) -> list[type]:
    kinds = (type(node) for node in effect.walk() if isinstance(node, Effect))
    return [DealDamage if kind is DivideDamage else kind for kind in kinds]


def _moves_cards(effect: Effect) -> bool:
    return all(kind in (Sequence, zones.Put, zones.PutIntoLibrary, zones.PutOntoBattlefield) for kind in _verbs(effect))


def more_damage(condition: Condition, amount: Amount) -> Rider:
    """ "~ deals 4 damage instead", to the same recipient."""

    def change(usual: DealDamage) -> Effect:
        require(len(usual.hits) == 1 and isinstance(to := usual.hits[0].to, Selector))
        again = Hit(amount, Pronoun(Refers.TARGET) if to.contains(Target) else to)
        if not usual.contains(ThatMuch):
            again = again.substituted(ThatMuch(), usual.hits[0].amount)
        return OnlyIf(usual, condition, DealDamage(SUBJECT, (again,)))

    return amend_last(DealDamage, change)


def otherwise(effect: Effect) -> Rider:
    def rider(effects: Instructions) -> Instructions:
        require(effects)
        match effects[-2:]:
            case If(Fits(one), _, Sequence(())), If(Fits(other)) if one == other:
                raise NotUnderstood  # It may mean that neither holds.
        match effects[-1]:
            case If(condition, GainLife(amount) | LoseLife(amount) as then) if effect.contains(ThatMuch):
                return (*effects[:-1], If(condition, then, effect.substituted(ThatMuch(), amount)))
            case If(Fits(), May()) if not effect.contains(Target):
                return (*effects, If(Negated(Did()), effect))  # It is for a player who declines, too.
            case If(condition, then):
                return (*effects[:-1], If(condition, then, effect))
            case OnlyIf(usual, condition, None):
                if isinstance(usual, LoseLife) and effect.contains(ThatMuch):
                    return (*effects[:-1], If(condition, usual, effect.substituted(ThatMuch(), usual.amount)))
                if isinstance(usual, May):  # It is for a player who declines, too.
                    require(not effect.contains(Target))
                    usual = Sequence((usual, If(Negated(Did()), effect)))
                return (*effects[:-1], OnlyIf(usual, Negated(condition), effect))
        raise NotUnderstood

    return rider


RIDER.add("if <condition> , <clauses> instead", instead)
RIDER.add("if <condition> , instead [only] <clauses>", instead)
RIDER.add("<clauses> instead if <condition>", lambda effect, condition: instead(condition, effect))
RIDER.add("if <condition> , (~|it) deals <number> damage instead", more_damage)
RIDER.add("(~|it) deals <number> damage instead if <condition>", lambda amount, so: more_damage(so, amount))
RIDER.add("otherwise , <sentence>", otherwise)


@RIDER("(a creature|creatures) destroyed this way can't be regenerated")
def _creatures_stay_dead() -> Rider:
    def visit(node: Node) -> Node:
        if not isinstance(node, zones.Destroy):
            return node.mapped(visit)
        only_creatures = any(isinstance(part, Objects) and CREATURE in part.filters for part in node.what.walk())
        return replace(node, regenerable=False, others_regenerable=not only_creatures)

    def rider(effects: Instructions) -> Instructions:
        require(effects and effects[-1].contains(zones.Destroy))
        return (*effects[:-1], *Sequence(effects[-1:]).mapped(visit).effects)

    return rider


_DESTROYED = "(it|they|that creature|the creature)"
RIDER.words(
    {
        f"{_DESTROYED} can't be regenerated": amend_last(zones.Destroy, lambda old: replace(old, regenerable=False)),
        "(it 's|he 's|she 's|they 're) still (a land|lands|an artifact|an enchantment|a planeswalker)": amend_last(
            SetTypes, lambda old: replace(old, keeps_types=True, keeps_subtypes=True)
        ),
        "if that spell is countered this way , exile it instead of putting it into its owner 's graveyard": amend_last(
            countering.Counter, lambda old: replace(old, to=Zone.EXILE)
        ),
        "the flashback cost is equal to (its|that card 's) mana cost": amend_last(
            GainAbilities, lambda old: require(old.lines == ("Flashback",)) or old
        ),
    }
)
RIDER.add(
    "(it has|they have|(the|that) token has|the tokens have|those tokens have) <abilities>",
    lambda lines: amend_last(
        CreateToken, lambda old: replace(old, token=replace(old.token, abilities=old.token.abilities + lines))
    ),
)
RIDER.add(
    'spend this mana only to <"spending>',
    lambda _, words: amend_last(AddMana, lambda old: replace(old, restriction=words)),
)


@RIDER(
    "for each permanent destroyed this way , its controller reveals cards from the top of their library until"
    " <one indefinite> is revealed and exiles that card . those players put the exiled cards onto the battlefield ,"
    " then shuffle"
)
def _replacing_each(wanted: Objects) -> Rider:
    """Each search starts from the top again, so together they find the first so many."""
    lost, theirs = Count(Formerly(Recalled(Slot.DESTROYED), (ControlledBy(Actor()),))), OwnedBy(Actor())
    steps = (
        Reveal(TopUntil(Actor(), lost, wanted.filters)),
        zones.Exile(Among(Recalled(Slot.REVEALED), (*wanted.filters, theirs))),
        zones.PutOntoBattlefield(Among(Recalled(Slot.EXILED), (theirs,), moved=True), True),
        Shuffle(),
    )
    return lambda effects: (*effects, By(Players(who=Compares(lost, *SOME)), Sequence(steps)))


@RIDER("if <condition> , create <number> of those tokens instead")
def _more_tokens(condition: Condition, count: Amount) -> Rider:
    def change(usual: CreateToken | CreateCopy) -> Effect:
        more = replace(usual, amount=count)
        return OnlyIf(usual, condition, replace(more, of=Pronoun(Refers.TARGET)) if usual.contains(Target) else more)

    return amend_last((CreateToken, CreateCopy), change)


@RIDER(
    "if that spell is countered this way , put (it|that card) <:on top of|on the bottom of|into> its owner 's"
    " <:library|hand> instead of into (that player 's|its owner 's|their) graveyard"
)
def _countered_to(end: str, zone: str) -> Rider:
    require((end == "into") == (zone == "hand"))
    return amend_last(countering.Counter, lambda old: replace(old, to=Zone(zone), depth=BOTTOM * ("bottom" in end)))


@RIDER(
    "[if <condition> ,] (it|they|that creature|that artifact|that permanent|the token|the tokens|those"
    " creatures) (enters|enter) <entering>"
)
def _enters_so(condition: Condition | None, how: tuple[Quality, ...]) -> Rider:
    """Of what was just put onto the battlefield, or else of a spell."""

    def changed(usual: zones.PutOntoBattlefield) -> Effect:
        match how:
            case (EntersWithCounters(kind, amount),) if usual.counters is None:
                return replace(usual, counter=kind, counters=amount, counters_if=condition)
        raise NotUnderstood

    def created(usual: CreateToken | CreateCopy) -> Effect:
        match how:
            case (EntersWithCounters(kind, amount),) if condition is None:
                return replace(usual, counter=kind, counters=amount)
        raise NotUnderstood

    def rider(effects: Instructions) -> Instructions:
        if effects and effects[-1].contains((CreateToken, CreateCopy)):
            return amend_last((CreateToken, CreateCopy), created)(effects)
        if effects and effects[-1].contains(zones.PutOntoBattlefield):
            return amend_last(zones.PutOntoBattlefield, changed)(effects)
        require(condition is None)
        return (*effects, Lasting(Standing(IT, how)))

    return rider


RIDER.words({"the damage can't be prevented": amend_last(DealDamage, lambda old: replace(old, unpreventable=True))})
RIDER.add(
    "[if <condition> ,] excess damage is dealt to that creature 's controller instead",
    lambda so: amend_last(DealDamage, lambda old: replace(old, overflows=so or Compares(ONE, Comparison.EXACTLY, ONE))),
)
RIDER.add("round <:up|down> each time", lambda way: lambda effects: rounded(Sequence(effects), way == "up").effects)
RIDER.add(
    "[then] repeat this process <number> more (time|times)",
    lambda more: lambda effects: require(effects) or (Repeat(in_order(effects), Sum(more, ONE)),),
)


RIDER.words(
    {
        "each opponent attacking that player does the same": lambda effects: (
            *effects,
            By(
                Players(True, counts(SOME, Objects((ControlledBy(Actor()), Attacking(Attached(player=True)))))),
                by_each(effects),
            ),
        )
    }
)


RIDER.add(
    "if the spell is countered this way , exile it with <integer> time counters on it instead of putting it into its"
    " owner 's graveyard",
    lambda count: amend_last(countering.Counter, lambda old: replace(old, to=Zone.EXILE, time_counters=count)),
)


@RIDER("if two or more <bare description> are tied for <:greatest|least> <statistic> , you choose one of them")
def _tie_broken(_: Objects, end: str, statistic: Statistic) -> Rider:
    return amend_last(Chosen, lambda chosen: require(is_extreme(chosen, end == "greatest", statistic)) or chosen)


@RIDER("if (an ability of <indefinite>|<one indefinite> 's ability) is countered this way , <sentence>")
def _to_its_source(kind: Selector, effect: Effect) -> Rider:
    require(isinstance(kind, Objects) and kind.zones == (Zone.BATTLEFIELD,))
    source = Among(SourcesOf(Recalled(Slot.COUNTERED)), (Is(kind),))
    done = effect.substituted(Pronoun(Refers.THAT, "permanent"), source)
    require(done != effect)
    return lambda effects: (*effects, done)


def by_each(effects: Instructions) -> Effect:
    require(len(effects) == 1 and not effects[0].contains((Pronoun, Target)))
    return effects[0].substituted(You(), Actor())


RIDER.add(
    "only <description> can be enchanted this way",
    lambda hosts: amend_last(zones.PutOntoBattlefield, lambda old: replace(old, hosts=hosts)),
)
