"""Replacement and prevention effects, as whole clauses that a static ability or a duration can hold."""

from typing import NamedTuple

from msgspec.structs import replace

from domain.abilities import replacements as r
from domain.abilities.amounts import ONE, Half, Number, Product, Sum, ThatMuch
from domain.abilities.described_objects import Objects
from domain.abilities.effects.damage import PayAnyLife
from domain.abilities.effects.flow import By, May, Select, Sequence, Tried
from domain.abilities.effects.lasting import Delayed, Lasting
from domain.abilities.effects.mana import PayCost
from domain.abilities.effects.words import ChooseWord
from domain.abilities.effects.zones import Exile
from domain.abilities.filters import ControlledBy, Not, OwnedBy
from domain.abilities.groups import Among
from domain.abilities.kinds import Cost, Standing
from domain.abilities.node import Amount, Effect, Quality, Selector
from domain.abilities.picks import Chosen, Target
from domain.abilities.selectors import Recalled, Source, Union, You
from domain.engine.proposals import Replacement
from domain.events.slots import Quantity, Slot
from domain.events.terms import COLORS, Zone
from domain.events.values import Expiry
from domain.mechanics.entering import AsItEnters, Keep, MayEnterTapped, PaidOnEntering
from domain.mechanics.mana_spent import Delved
from domain.oracle.grammar.descriptions import ANYWHERE, BATTLEFIELD, TOKEN, UNPLACED, Place, narrowed
from domain.oracle.grammar.forms import CLAUSE
from domain.oracle.grammar.keywords import line_of
from domain.oracle.grammar.nouns import EVERYONE, OPPONENTS, chosen
from domain.oracle.grammar.numbers import TERM, scaled
from domain.oracle.pronouns import Pronoun
from domain.oracle.syntax import Category, require, series
from domain.rules.zones.zone_changes import BOTTOM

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
    "as ~ enters , [<:you may>] choose <indefinite>",
    lambda may, what: (
        require(what.zones == BATTLEFIELD)
        or Standing(Source(), (AsItEnters(Keep(chosen((None, bool(may)), what)), (Slot.CHOSEN,)),))
    ),
)
STANDING.add(
    "as ~ enters , pay any amount of life [up to <amount>]",
    lambda most: Standing(Source(), (AsItEnters(PayAnyLife(most), (Quantity.RESULT,)),)),
)


@STANDING("as ~ enters , <clauses> [. (~|it) enters <entering>]", fallback=True)
def _as_it_enters(effect: Effect, how: tuple[Replacement, ...] | None) -> Standing:
    """It is not there yet for anything to be done to it."""
    require(not effect.contains((Source, Pronoun, Lasting, Delayed, Select, Target)))
    several = any(isinstance(node, By) and not isinstance(node.who, Chosen) for node in effect.walk())
    require(not several or not effect.contains(ChooseWord))
    return Standing(Source(), (AsItEnters(effect, (Slot.EXILED,) * effect.contains(Exile), how or ()),))


STANDING.add(
    "if <some> would enter and it wasn't cast , exile it instead", lambda what: Standing(what, (r.ExiledUnlessCast(),))
)

TERM.words({"the life paid as (~|it) entered": PaidOnEntering()})

CLAUSE.add(
    "if <one indefinite> would enter under an opponent 's control this turn , it enters under your control instead",
    lambda what: Lasting(Standing(narrowed(what, ControlledBy(OPPONENTS)), (r.EntersUnderYou(),)), Expiry.END_OF_TURN),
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
        f"reveal {IT} and put it on the bottom of its owner 's library instead": r.GoesElsewhere(
            None, None, Zone.LIBRARY, BOTTOM, reveal=True
        ),
        f"reveal {IT} and shuffle it into its owner 's library instead": r.GoesElsewhere(
            None, None, Zone.LIBRARY, reveal=True, shuffle=True
        ),
    }
)


ELSEWHERE.add(
    f"[instead] exile {IT} with <number> <counters> on it [instead]",
    lambda n, kind: (
        require(isinstance(n, Number)) or r.GoesElsewhere(None, None, Zone.EXILE, counter=kind, counters=n.number)
    ),
)
ELSEWHERE.add('you may <"elsewhere>', lambda instead, words: replace(instead, offer=f"{line_of(words)}?"))
ELSEWHERE.add(
    f"(instead exile {IT}|exile {IT} instead) and <clause>",
    lambda then: require(not then.contains(Target)) or r.GoesElsewhere(None, None, Zone.EXILE, then=then),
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
    "if <tapped for mana> , it produces <:twice|three times> as much of that mana instead",
    lambda what, times: Standing(what, (r.MultipliesMana(2 if times == "twice" else 3),)),
)
STANDING.add(
    "if <tapped for mana> , it produces <one mana> instead of any other type [<:and amount>]",
    lambda what, type, amount_too: Standing(what, (r.ProducesInstead(type, not amount_too),)),
)
STANDING.add(
    "spells and abilities <players> (control|controls) that would add colored mana instead add that much <color> mana",
    lambda who, color: Standing(who, (r.ProducesInstead(color, True, only=COLORS),)),
)
STANDING.add(
    "if <some> is tapped for <integer> or more mana , it produces <one mana> instead of any other type and amount",
    lambda what, least, type: Standing(what, (r.ProducesInstead(type, least=least),)),
)


# A new amount, in terms of the old.
RESCALING = Category[Amount]("rescaling")
RESCALING.add("<:twice|double|three times|triple> that [many|much]", lambda times: _times(times))
RESCALING.add("that (many|much) [damage|life|cards] plus <number>", lambda more: Sum(ThatMuch(), more))
RESCALING.add("that (many|much) [damage|life] minus <integer>", lambda less: Sum(ThatMuch(), Number(-less)))


RESCALING.add("half that [many|much|damage] [<rounded>]", lambda up: Half(ThatMuch(), up))


def _times(word: str) -> Amount:
    return Product(Number(2 if word in ("twice", "double") else 3), ThatMuch())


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


STANDING.add("if ~ would be destroyed , regenerate it", lambda: Standing(Source(), (r.Regenerates(),)))


@STANDING('as <one indefinite> enters , it <"predicates>')
def _enters_changed(what: Selector, qualities: tuple[Quality, ...], words: str) -> Standing:
    amounts = (node for each in qualities for node in each.walk() if isinstance(node, Amount))
    require(words.startswith("becomes") and all(isinstance(amount, Number) for amount in amounts))
    return Standing(what, (r.EntersWithAbility(f"~ {words} for the rest of the game."),))


STANDING.add(
    "you may have ~ enter tapped . if you do , <clauses>", lambda then: Standing(Source(), (MayEnterTapped(then),))
)


STANDING.add(
    "if <some> would enter <cast from> or after being cast from there ,"
    " its owner shuffles it into their library instead",
    lambda what, zone: Standing(what, (r.ShuffledInstead(zone),)),
)
