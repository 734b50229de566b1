"""Replacement and prevention effects, as whole clauses that a static ability or a duration can hold."""

from typing import NamedTuple

from msgspec.structs import replace

from domain.abilities import replacements as r
from domain.abilities.amounts import ONE, ZERO, Greater, Half, Number, Product, Sum, ThatMuch
from domain.abilities.effects.damage import PayAnyLife
from domain.abilities.effects.flow import By, May, Select, Sequence, Tried
from domain.abilities.effects.lasting import Delayed, Lasting
from domain.abilities.effects.mana import PayCost
from domain.abilities.effects.words import ChooseWord
from domain.abilities.effects.zones import Exile
from domain.abilities.filters import ControlledBy, Not, OwnedBy
from domain.abilities.groups import Among
from domain.abilities.kinds import Cost, Standing
from domain.abilities.node import Amount, Condition, Effect, Quality, Selector
from domain.abilities.selectors import Chosen, Objects, Recalled, Source, Target, Union, You
from domain.engine.proposals import Replacement
from domain.events.slots import Quantity, Slot
from domain.events.terms import Zone
from domain.events.values import Expiry
from domain.mechanics.entering import AsItEnters, Keep, PaidOnEntering
from domain.mechanics.mana_spent import Delved
from domain.oracle.grammar.descriptions import ANYWHERE, BATTLEFIELD, TOKEN, UNPLACED, Place, narrowed
from domain.oracle.grammar.forms import CLAUSE
from domain.oracle.grammar.happenings import card
from domain.oracle.grammar.nouns import EVERYONE, OPPONENTS
from domain.oracle.grammar.numbers import COUNTED, TERM, scaled
from domain.oracle.pronouns import Pronoun
from domain.oracle.syntax import Category, require, series
from domain.rules.zones.zone_changes import BOTTOM

EVERYTHING = Union((EVERYONE, Objects()))
STANDING = Category[Standing]("standing")
"""A clause that says what a continuous effect does, without saying for how long."""

ENTERING = Category[tuple[Quality, ...]]("entering")
ENTERING.words({"tapped": (r.EntersTapped(),)})
ENTERING.add(
    "with a <counters> on it for each <bare description> exiled with it",
    lambda kind, cards: (r.EntersWithCounters(kind, Delved(cards.filters)),),
)
ENTERING.add("tapped [and] <entering>", lambda more: (r.EntersTapped(), *more))
ENTERING.add(
    "with [an additional] <number> [additional] <counters> on (it|them|him|her) [for each <counted>]",
    lambda amount, kind, each: (r.EntersWithCounters(kind, scaled(amount, each) if each else amount),),
    fallback=True,
)
ENTERING.add(
    "with <counter list> on it", lambda kinds: tuple(r.EntersWithCounters(kind, count) for count, kind in kinds)
)
ENTERING.add(
    "with a number of [additional] <counters> on it equal to <amount>", lambda *what: (r.EntersWithCounters(*what),)
)
ENTERING.words({"untapped": (r.EntersUntapped(),)})

STANDING.add("<subject> (enters|enter) <entering>", Standing)
STANDING.add("if <condition> , (~|it) enters <entering>", lambda so, how: Standing(Source(), how, so))

STANDING.add("as (~|it) enters , choose <word choice>", lambda choice: Standing(Source(), (r.EntersChoosing(choice),)))
STANDING.add(
    "as ~ enters , choose <:an opponent|a player>",
    lambda who: Standing(Source(), (r.EntersChoosing(EVERYONE if who == "a player" else OPPONENTS),)),
)
STANDING.add(
    """as ~ enters , you may <"action> . if you don't , (it|~) enters tapped""",
    lambda cost, words: Standing(Source(), (r.EntersTapped(May(cost, words)),)),
)

STANDING.add(
    """as ~ enters , choose <word choice> . then you may <"action> . if you don't , (it|~) enters tapped""",
    lambda choice, cost, words: Standing(Source(), (r.EntersTapped(Sequence((choice, May(cost, words)))),)),
)
STANDING.add(
    "as ~ enters , choose <indefinite>",
    lambda what: (
        require(what.zones == BATTLEFIELD) or Standing(Source(), (AsItEnters(Keep(Chosen(what)), (Slot.CHOSEN,)),))
    ),
)
STANDING.words(
    {"as ~ enters , pay any amount of life": Standing(Source(), (AsItEnters(PayAnyLife(), (Quantity.RESULT,)),))}
)


@STANDING("as ~ enters , <clauses> [. (~|it) enters <entering>]", fallback=True)
def _as_it_enters(effect: Effect, how: tuple[Replacement, ...] | None) -> Standing:
    """It is not there yet for anything to be done to it."""
    require(not effect.contains((Source, Pronoun, Lasting, Delayed, Select, Target)))
    require(not effect.contains(By) or not effect.contains(ChooseWord))
    return Standing(Source(), (AsItEnters(effect, (Slot.EXILED,) * effect.contains(Exile), how or ()),))


STANDING.add(
    "if <some> would enter and it wasn't cast , exile it instead", lambda what: Standing(what, (r.ExiledUnlessCast(),))
)

TERM.words({"the life paid as (~|it) entered": PaidOnEntering()})
TERM.words({"the [amount of] damage prevented this way": ThatMuch()})

CLAUSE.add(
    "if <one indefinite> would enter under an opponent 's control this turn , it enters under your control instead",
    lambda what: Lasting(Standing(narrowed(what, ControlledBy(OPPONENTS)), (r.EntersUnderYou(),)), Expiry.END_OF_TURN),
)
CLAUSE.add(
    "the next time you would draw a card this turn , <clauses> instead",
    lambda effect: Lasting(Standing(You(), (r.InsteadOfDrawing(effect, once=True),)), Expiry.END_OF_TURN),
)

STANDING.add(
    """if ~ would enter , [<:you may>] <"action> instead . if you do , put ~ onto the battlefield ."""
    " if you don't , put it into its owner 's graveyard",
    lambda may, price, words: Standing(Source(), (r.EntersAtAPrice(May(price, words) if may else _in_full(price)),)),
)


def _in_full(price: Effect) -> Effect:
    return Tried(PayCost(Cost(actions=(price,))))


# Where something goes instead.
IT = "(it|~|that card|that creature|that permanent|that spell|him|her)"
ELSEWHERE = Category[r.GoesElsewhere]("elsewhere")
ELSEWHERE.words({f"(exile {IT} instead|instead exile {IT})": r.GoesElsewhere(None, None, Zone.EXILE)})
ELSEWHERE.words({f"return {IT} to its owner 's hand instead": r.GoesElsewhere(None, None, Zone.HAND)})
ELSEWHERE.words({f"put {IT} on top of its owner 's library instead": r.GoesElsewhere(None, None, Zone.LIBRARY)})
ELSEWHERE.words(
    {
        f"put {IT} on the bottom of its owner 's library instead": r.GoesElsewhere(None, None, Zone.LIBRARY, BOTTOM),
        f"reveal {IT} and shuffle it into its owner 's library instead": r.GoesElsewhere(
            None, None, Zone.LIBRARY, reveal=True, shuffle=True
        ),
    }
)


ELSEWHERE.add(
    f"[instead] exile {IT} with (a|an) <counters> on it [instead]",
    lambda kind: r.GoesElsewhere(None, None, Zone.EXILE, counter=kind),
)
ELSEWHERE.add(
    f"(instead exile {IT}|exile {IT} instead) and <clause>",
    lambda then: require(not then.contains((Pronoun, Target))) or r.GoesElsewhere(None, None, Zone.EXILE, then=then),
)


class Journey(NamedTuple):
    """What would move, from where and to where."""

    what: Selector
    origin: Zone | None
    bound_for: Zone | None

    def redirected(self, instead: r.GoesElsewhere) -> Standing:
        return Standing(self.what, (replace(instead, origin=self.origin, bound_for=self.bound_for),))


JOURNEY = Category[Journey]("journey")
JOURNEY.add("<some> would die", lambda what: Journey(what, Zone.BATTLEFIELD, Zone.GRAVEYARD))
JOURNEY.add("<some> would leave the battlefield", lambda what: Journey(what, Zone.BATTLEFIELD, None))
JOURNEY.add("a <bare description> dealt damage this way would die", lambda what: _damaged(what))


@JOURNEY("<some> would be put into <place> [from <:anywhere|the battlefield|the stack>]")
def _would_be_put(what: Selector, place: Place, origin: str | None) -> Journey:
    zone, whose = place
    if isinstance(what, Objects):
        what = narrowed(replace(what, places=ANYWHERE), Not(TOKEN)) if what.places == UNPLACED else what
        what = narrowed(what, OwnedBy(whose)) if whose else what
    return Journey(what, Zone(origin[4:]) if origin and origin != "anywhere" else None, zone)


@JOURNEY("a card or token would be put into <:a|your> graveyard from anywhere")
def _anything(whose: str) -> Journey:
    return Journey(Objects((OwnedBy(You()),) * (whose == "your"), ANYWHERE), None, Zone.GRAVEYARD)


def _damaged(what: Objects) -> Journey:
    return Journey(Among(Recalled(Slot.DAMAGED), what.filters), Zone.BATTLEFIELD, Zone.GRAVEYARD)


STANDING.add(
    "if <one indefinite> would die or <bare article> not on the battlefield would be put into <place> , <elsewhere>",
    lambda dying, card, place, instead: Journey(
        Union((dying, narrowed(replace(card, places=(*UNPLACED, Zone.STACK)), OwnedBy(place[1] or EVERYONE)))),
        None,
        place[0],
    ).redirected(instead),
)
STANDING.add("if <journey> , <elsewhere> [of putting it anywhere else]", Journey.redirected)
STANDING.add(
    "if a spell or ability an opponent controls causes you to discard ~ ,"
    " put it onto the battlefield instead of putting it into your graveyard",
    lambda: Standing(Source(), (r.GoesElsewhere(Zone.HAND, Zone.GRAVEYARD, Zone.BATTLEFIELD, discarded_by=OPPONENTS),)),
)
Category[Objects]("bare article").add("(a|an) <bare description>", lambda what: what)


def source_of_damage(by: Selector | None) -> Selector | None:
    return by and card(by, *ANYWHERE)


def prevents(combat: bool | None, to: Selector | None, by: Selector | None) -> Standing:
    return Standing(to or EVERYTHING, (r.Prevents(combat=combat, by=source_of_damage(by)),))


STANDING.add("prevent all <damage> that would be dealt [to <things>] [by <things>]", prevents)
STANDING.add("prevent all <damage> [that] <things> would deal [to <things>]", lambda c, by, to: prevents(c, to, by))
STANDING.add(
    "if <some> would deal <damage> to <some> , prevent <number> of that damage",
    lambda by, combat, to, n: Standing(to, (r.Prevents(n, combat=combat, by=by),)),
)


@STANDING('if <coming damage> [while <condition>] , prevent that damage [(and|.|,) <"sentence>]')
def _prevents_then(
    damage: tuple[Selector, Selector | None, bool | None],
    so: Condition | None,
    effect: Effect | None,
    words: str | None,
) -> Standing:
    to, by, combat = damage
    if effect is None:
        return Standing(to, (r.Prevents(by=by, combat=combat),), so)
    return Standing(to, (r.PreventsThen(effect, "prevented this way" in str(words), by=by, combat=combat),), so)


@STANDING("if <coming damage> , <clauses> instead")
@STANDING("if <coming damage> , <actions> instead")
def _instead_of_damage(damage: tuple[Selector, Selector | None, bool | None], effect: Effect) -> Standing:
    return Standing(damage[0], (r.InsteadOfDamage(effect, by=damage[1], combat=damage[2]),))


@STANDING(
    "if <some> would deal <damage> [to <some>] , (it|that source) deals <rescaling> [damage] [to <recipient>] instead"
)
def more_damage(by: Selector, combat: bool | None, to: Selector | None, amount: Amount, _: object) -> Standing:
    return Standing(to or EVERYTHING, (r.ChangesDamage(r.Rescaling(amount), by=by, combat=combat),))


STANDING.add(
    "if <someone> would gain life , (you gain|that player gains|they gain) <rescaling> [life] instead",
    lambda who, amount: Standing(who, (r.ChangesLifeGain(r.Rescaling(amount)),)),
)


@STANDING(
    "if <someone> would put one or more <counters of any kind> on <some> , [they] put <rescaling>"
    " [of each of those kinds of counters] [<counters>] on (it|that creature|that permanent [or player])"
    " instead [<rounded>]"
)
def _puts_other_amount(who: Selector, kind: str, on: Selector, amount: Amount, *rest: object) -> Standing:
    require(rest[0] in (kind, None))
    rounded = (
        replace(amount, rounded_up=bool(rest[-1])) if isinstance(amount, Half) and rest[-1] is not None else amount
    )
    return Standing(on, (r.ChangesCounters(r.Rescaling(rounded), kind or None, put_by=who),))


STANDING.add(
    "if one or more <counters> would be put on <some> ,"
    " <rescaling> [<counters>] are put on (it|that creature|that permanent) instead",
    lambda kind, on, amount, same: (
        require(same in (kind, None)) or Standing(on, (r.ChangesCounters(r.Rescaling(amount), kind),))
    ),
)
STANDING.add(
    "if one or more counters would be put on <some> ,"
    " <rescaling> of each of those kinds of counters are put on (it|you|that permanent|that creature) instead",
    lambda on, amount: Standing(on, (r.ChangesCounters(r.Rescaling(amount)),)),
)
STANDING.add(
    "if an effect would put one or more counters on <some> ,"
    " it puts <rescaling> of those counters on that permanent instead",
    lambda on, amount: Standing(on, (r.ChangesCounters(r.Rescaling(amount), by_effect=True),)),
)
STANDING.add(
    "if you would draw a card [while <condition>] , [you] <actions> instead",
    lambda so, effect: Standing(You(), (r.InsteadOfDrawing(effect),), so),
)
STANDING.add(
    "if <someone> would draw a card <:except the first one they draw in each of their draw steps|except the first one"
    " you draw in each of your draw steps> , [instead] <clauses> [instead]",
    lambda who, _, effect: (
        require(not effect.contains(Pronoun)) or Standing(who, (r.InsteadOfDrawing(effect, spares_first=True),))
    ),
)
STANDING.add(
    "if <tapped for mana> , it produces <:twice|three times> as much of that mana instead",
    lambda what, times: Standing(what, (r.MultipliesMana(2 if times == "twice" else 3),)),
)
STANDING.add(
    "if <tapped for mana> , it produces <one mana> instead of any other type [<:and amount>]",
    lambda what, type, amount_too: Standing(what, (r.ProducesInstead(type, not amount_too),)),
)
STANDING.add(
    "if <some> is tapped for <integer> or more mana , it produces <one mana> instead of any other type and amount",
    lambda what, least, type: Standing(what, (r.ProducesInstead(type, least=least),)),
)
STANDING.add(
    "if <some> would deal <damage> to <some> , prevent all but <number> of that damage",
    lambda by, combat, to, n: Standing(to, (r.Prevents(n, all_but=True, combat=combat, by=by),)),
)
STANDING.add(
    "if <someone> would gain life , that player gains no life instead",
    lambda who: Standing(who, (r.ChangesLifeGain(r.Rescaling(ZERO)),)),
)

DAMAGE = Category[tuple[Selector, Selector | None, bool | None]]("coming damage")
DAMAGE.add("<damage> would be dealt to <some> [by <some>]", lambda combat, to, by: (to, by, combat))
DAMAGE.add("<some> would deal <damage> to <some>", lambda by, combat, to: (to, by, combat))


COUNTED.words({"1 damage prevented this way": ThatMuch()})


# A new amount, in terms of the old.
RESCALING = Category[Amount]("rescaling")
RESCALING.add("<:twice|double|three times|triple> that [many|much]", lambda times: _times(times))
RESCALING.add("that (many|much) [damage|life] plus <number>", lambda more: Sum(ThatMuch(), more))
RESCALING.add("that (many|much) [damage|life] minus <integer>", lambda less: Sum(ThatMuch(), Number(-less)))


RESCALING.add("half that [many|much|damage]", lambda: Half(ThatMuch(), None))


def _times(word: str) -> Amount:
    return Product(Number(2 if word in ("twice", "double") else 3), ThatMuch())


Category[None]("recipient").add("that (permanent|creature|player) [or (player|permanent)]", lambda: None)
TAPPED = Category[Selector]("tapped for mana")
TAPPED.add("you tap (a|an) <description> for mana", lambda what: narrowed(what, ControlledBy(You())))
TAPPED.add("<some> is tapped for mana", lambda what: what)


def _with_ability(line: str) -> Quality:
    words = f'"{line}"' if line.endswith(".") else line[0].lower() + line[1:]
    return r.EntersWithAbility(f"~ gains {words} for the rest of the game.")


ENTERING.add(
    "with <number> <counters> on it and with <granted ability>",
    lambda count, kind, line: (r.EntersWithCounters(kind, count), _with_ability(line)),
)
ENTERING.add("with your choice of <kinds of counter> on it", lambda kinds: (r.EntersWithChoice(kinds),))
ENTERING.add(
    "with your choice of <integer> different counters on it from among <counter kinds>",
    lambda count, kinds: (r.EntersWithChoice(kinds, count),),
)
ENTERING.add(
    "with a number of additional <counters> on it equal to <amount> and as a <subtype> in addition to its other types",
    lambda kind, count, word: (
        r.EntersWithCounters(kind, count),
        r.EntersWithAbility(f"~ becomes a {word} in addition to its other types for the rest of the game."),
    ),
)
series("counter kinds", "counter kind", ", or|, and|or|and|,")
KINDS_OF_COUNTER = Category[tuple[str, ...]]("kinds of counter")
KINDS_OF_COUNTER.add("(a|an) <counter kinds> counter", lambda kinds: kinds)
KINDS_OF_COUNTER.add(
    "<counter choices>", lambda each: require(all(n == ONE for n, _ in each)) or tuple(kind for _, kind in each)
)
STANDING.add(
    "double all damage [that] <things> would deal",
    lambda by: more_damage(source_of_damage(by) or by, None, None, _times("double"), None),
)
STANDING.add(
    "if <some> would deal an amount of <damage> less than <amount> to <some> ,"
    " that source deals damage equal to <amount> instead",
    lambda by, combat, least, to, same: (
        require(least == same) or more_damage(by, combat, to, Greater(ThatMuch(), least), None)
    ),
)


STANDING.add(
    "if <someone> would lose life [<timing>] , (they lose|that player loses) <rescaling> [life] instead",
    lambda who, when, amount: Standing(who, (r.ChangesLifeLoss(r.Rescaling(amount)),), when),
)
STANDING.add(
    "if <someone> would gain life , that player loses that much life instead",
    lambda who: Standing(who, (r.LosesInstead(),)),
)
STANDING.add("if ~ would be destroyed , regenerate it", lambda: Standing(Source(), (r.Regenerates(),)))

STANDING.add(
    "if you would draw a card while <condition> , skip that draw instead",
    lambda so: Standing(You(), (r.InsteadOfDrawing(Sequence(())),), so),
)
