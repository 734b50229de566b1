"""Replacement and prevention effects, as whole clauses that a static ability or a duration can hold."""

from typing import NamedTuple

from msgspec.structs import replace

from domain.abilities import replacements as r
from domain.abilities.amounts import Number, Product, Sum, ThatMuch
from domain.abilities.effects.flow import May
from domain.abilities.filters import ControlledBy, Not, OwnedBy
from domain.abilities.groups import Among
from domain.abilities.kinds import Standing
from domain.abilities.node import Amount, Effect, Quality, Selector
from domain.abilities.selectors import Objects, Recalled, Source, Union, You
from domain.events.terms import Zone
from domain.oracle.grammar.descriptions import ANYWHERE, TOKEN, UNPLACED, Place, narrowed
from domain.oracle.grammar.happenings import card
from domain.oracle.grammar.nouns import EVERYONE, OPPONENTS
from domain.oracle.grammar.numbers import scaled
from domain.oracle.syntax import Category, require
from domain.rules.zones import BOTTOM

EVERYTHING = Union((EVERYONE, Objects()))
STANDING = Category[Standing]("standing")
"""A clause that says what a continuous effect does, without saying for how long."""

ENTERING = Category[tuple[Quality, ...]]("entering")
ENTERING.words({"tapped": (r.EntersTapped(),)})
ENTERING.add("tapped [and] <entering>", lambda more: (r.EntersTapped(), *more))
ENTERING.add(
    "with [an additional] <number> [additional] <counters> on (it|them|him|her) [for each <counted>]",
    lambda amount, kind, each: (r.EntersWithCounters(kind, scaled(amount, each) if each else amount),),
)
ENTERING.add(
    "with <counter list> on it", lambda kinds: tuple(r.EntersWithCounters(kind, count) for count, kind in kinds)
)
ENTERING.add(
    "with a number of [additional] <counters> on it equal to <amount>", lambda *what: (r.EntersWithCounters(*what),)
)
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


def _damaged(what: Objects) -> Journey:
    return Journey(Among(Recalled("damaged"), what.filters), Zone.BATTLEFIELD, Zone.GRAVEYARD)


@JOURNEY("<some> would be put into <place> [from <:anywhere|the battlefield|the stack>]")
def _would_be_put(what: Selector, place: Place, origin: str | None) -> Journey:
    zone, whose = place
    if isinstance(what, Objects):
        what = narrowed(replace(what, places=ANYWHERE), Not(TOKEN)) if what.places == UNPLACED else what
        what = narrowed(what, OwnedBy(whose)) if whose else what
    return Journey(what, Zone(origin[4:]) if origin and origin != "anywhere" else None, zone)


@JOURNEY("a card or token would be put into a graveyard from anywhere")
def _anything() -> Journey:
    return Journey(Objects((), ANYWHERE), None, Zone.GRAVEYARD)


STANDING.add("if <journey> , <elsewhere> [of putting it anywhere else]", Journey.redirected)
STANDING.add(
    "if a spell or ability an opponent controls causes you to discard ~ ,"
    " put it onto the battlefield instead of putting it into your graveyard",
    lambda: Standing(Source(), (r.GoesElsewhere(Zone.HAND, Zone.GRAVEYARD, Zone.BATTLEFIELD, discarded_by=OPPONENTS),)),
)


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
STANDING.add(
    "if <damage> would be dealt to <some> [by <some>] , prevent <number> of that damage",
    lambda combat, to, by, n: Standing(to, (r.Prevents(n, combat=combat, by=by),)),
)

DAMAGE = Category[tuple[Selector, Selector | None, bool | None]]("coming damage")
DAMAGE.add("<damage> would be dealt to <some> [by <some>]", lambda combat, to, by: (to, by, combat))
DAMAGE.add("<some> would deal <damage> to <some>", lambda by, combat, to: (to, by, combat))


@STANDING("if <coming damage> , prevent that damage [(and|.) <clauses>]")
def _prevents_then(damage: tuple[Selector, Selector | None, bool | None], effect: Effect | None) -> Standing:
    to, by, combat = damage
    # Done once for each source, it is right for simultaneous damage only if it goes by the amount.
    require(effect is None or by is not None or effect.contains(ThatMuch))
    return Standing(to, (r.PreventsThen(effect, by=by, combat=combat) if effect else r.Prevents(by=by, combat=combat),))


@STANDING("if <coming damage> , <actions> instead")
def _instead_of_damage(damage: tuple[Selector, Selector | None, bool | None], effect: Effect) -> Standing:
    return Standing(damage[0], (r.InsteadOfDamage(effect, by=damage[1], combat=damage[2]),))


# A new amount, in terms of the old.
RESCALING = Category[Amount]("rescaling")
RESCALING.add("<:twice|double|three times|triple> that [many|much]", lambda times: _times(times))
RESCALING.add("that (many|much) [damage|life] plus <integer>", lambda more: Sum(ThatMuch(), Number(more)))


def _times(word: str) -> Amount:
    return Product(Number(2 if word in ("twice", "double") else 3), ThatMuch())


@STANDING(
    "if <some> would deal <damage> [to <some>] , (it|that source) deals <rescaling> [damage] [to <recipient>] instead"
)
def more_damage(by: Selector, combat: bool | None, to: Selector | None, amount: Amount, _: object) -> Standing:
    return Standing(to or EVERYTHING, (r.ChangesDamage(r.Rescaling(amount), by=by, combat=combat),))


Category[None]("recipient").add("that (permanent|creature|player) [or (player|permanent)]", lambda: None)
STANDING.add(
    "if <someone> would gain life , (you gain|that player gains|they gain) <rescaling> [life] instead",
    lambda who, amount: Standing(who, (r.ChangesLifeGain(r.Rescaling(amount)),)),
)
STANDING.add(
    "if (an effect would create one or more tokens|one or more tokens would be created) under your control ,"
    " [it creates] <rescaling> of those tokens [are created] instead",
    lambda amount: Standing(You(), (r.ChangesTokens(r.Rescaling(amount)),)),
)
STANDING.add(
    "if one or more <counters> would be put on <some> ,"
    " <rescaling> <counters> are put on (it|that creature|that permanent) instead",
    lambda kind, on, amount, same: (
        require(kind == same) or Standing(on, (r.ChangesCounters(r.Rescaling(amount), kind),))
    ),
)
STANDING.add(
    "if one or more counters would be put on <some> ,"
    " <rescaling> of each of those kinds of counters are put on (it|that permanent|that creature) instead",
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
    "if you would draw a card [while <condition>] , instead <actions>",
    lambda so, effect: Standing(You(), (r.InsteadOfDrawing(effect),), so),
)

TAPPED = Category[Selector]("tapped for mana")
TAPPED.add("you tap (a|an) <description> for mana", lambda what: narrowed(what, ControlledBy(You())))
TAPPED.add("<some> is tapped for mana", lambda what: what)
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
