"""Permissions to play cards from elsewhere (CR 601.3), and to look at them."""

from collections.abc import Callable
from functools import partial
from typing import cast

from msgspec.structs import replace

from domain.abilities.amounts import ONE, ZERO, CombatsSoFar, OneIf, Period, Statistic, Total
from domain.abilities.casting_restrictions import CostChange
from domain.abilities.changes import GainAbilities
from domain.abilities.conditions import Both, Compares, During, Either, Fits, Negated
from domain.abilities.described_objects import Objects
from domain.abilities.effects.countering import InsteadOfCountering
from domain.abilities.effects.flow import By, If, Select, Sequence
from domain.abilities.effects.game import MayCast
from domain.abilities.effects.zones import Exile
from domain.abilities.filters import AllOf, AnyOf, Comparison, Is, Not, OfType, OwnedBy, Targeting
from domain.abilities.groups import Among, TopCards
from domain.abilities.kinds import Cost, Standing, Triggered
from domain.abilities.node import Amount, Effect, Filter, Selector
from domain.abilities.origins import LookersAt
from domain.abilities.permissions import CastWith, MayLook, MayPlay, NoteMoment, PaysLifeFor, ShowsTop, SpendsAsAny
from domain.abilities.picks import Chosen, Target
from domain.abilities.scripts import Script
from domain.abilities.selectors import (
    ActivePlayer,
    Actor,
    Affected,
    Linked,
    OwnerOf,
    Recalled,
    Source,
    SourceIn,
    TeamOf,
    Union,
    You,
)
from domain.events.slots import Slot
from domain.events.terms import CardType, Zone
from domain.events.values import Expiry
from domain.mechanics.days_and_turns import TheirNextTurn
from domain.mechanics.faces import FaceDown
from domain.mechanics.playing_from_outside import CastFromOutside, MayPlayFromOutside
from domain.oracle.grammar.conditions import COMBAT, happened
from domain.oracle.grammar.costs import COST
from domain.oracle.grammar.descriptions import BATTLEFIELD, PERMANENT, SPELL, STACK, UNPLACED, narrowed, placed
from domain.oracle.grammar.forms import CLAUSE
from domain.oracle.grammar.lines import LINE
from domain.oracle.grammar.nouns import EVERYONE
from domain.oracle.grammar.predicates import Qualities
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.grammar.riders import RIDER, Instructions, Rider, amend_last
from domain.oracle.grammar.statics import SENTENCE, cost_change
from domain.oracle.grammar.verbs.game import Term, on_terms
from domain.oracle.grammar.verbs.lasting import FOREVER, THIS_TURN, Duration, lasting
from domain.oracle.linking.mentions import types_of
from domain.oracle.pronouns import IT, SUBJECT, THAT_PLAYER, Other, Pronoun, Topic
from domain.oracle.syntax import Category, require, said
from domain.rules.zones.graveyard_order import TopOfGraveyard

Source_ = Callable[[tuple[Filter, ...]], Selector]
"""Given what the cards must be like, those that are in some place."""

FROM = Category[Source_]("played from")
FROM.add("<place>", lambda place: lambda tests: placed(Objects(tests, UNPLACED, True), place))
FROM.words({"the top of your library": lambda tests: Among(TopCards(ONE, You()), tests)})
FROM.words({"the top of your graveyard": partial(Among, TopOfGraveyard(1, (), You()))})
FROM.add(
    "your (hand (or|and/or) graveyard|graveyard (or|and/or) hand)",
    lambda: lambda tests: Objects((*tests, OwnedBy(You())), (Zone.HAND, Zone.GRAVEYARD), True),
)
FROM.add("among <group>", lambda group: partial(Among, group))
FROM.add(
    "among [the] <among>",
    lambda cards: require(cards.contains(Linked) or not cards.contains(Other)) or partial(Among, cards),
    fallback=True,
)
FROM.add(
    "the top of <player's> library",
    lambda whose: require(whose != You()) or partial(Among, TopCards(ONE, whose)),
)
FROM.add(
    "among <description>", lambda cards: require(cards.places != UNPLACED) or (lambda tests: narrowed(cards, *tests))
)

Category[Source_]("played from either").add(
    "<played from> [, from <played from> ,] [or [from] <played from>]",
    lambda first, *more: (
        (lambda tests: Union(tuple(where(tests) for where in (first, *more) if where))) if any(more) else first
    ),
)

# The kinds of card, with what may be done with them, and whether the text allows only one.
Kinds = tuple[tuple[Filter, ...], MayPlay, bool]
KINDS = Category[Kinds]("played kinds")


def _of_spells(spells: Objects) -> tuple[Filter, ...]:
    require(spells.places == STACK)
    return tuple(test for test in spells.filters if test != SPELL)


SPELLS = Category[tuple[tuple[Filter, ...], bool]]("permitted spells")
SPELLS.add(
    "[a|an] <bare description> [<qualifier>]",
    lambda what, more: (_of_spells(narrowed(what, more)), not what.plural),
)
SPELLS.add(
    "<bare description> and <bare description>",
    lambda *both: (
        require(all(each.plural for each in both)) or ((AnyOf(tuple(AllOf(_of_spells(each)) for each in both)),), False)
    ),
)
KINDS.add("cast <permitted spells>", lambda spells: (spells[0], MayPlay(), spells[1]))
KINDS.words({"play cards": ((), MayPlay(lands=True), False)})


@KINDS("play [a|an] <bare description> [<:and|or> cast <permitted spells>]")
def _lands(lands: Objects, joint: str | None, spells: tuple[tuple[Filter, ...], bool] | None) -> Kinds:
    """ "A land and a spell" would be one of each."""
    require(lands.places == BATTLEFIELD and CardType.LAND in types_of(lands) and (lands.plural or joint != "and"))
    land = (*lands.filters, OfType(CardType.LAND))
    if spells is None:
        return land, MayPlay(lands=True, spells=False), not lands.plural
    either = AnyOf((AllOf(land), AllOf((*spells[0], Not(OfType(CardType.LAND))))))
    return (either,), MayPlay(lands=True), not lands.plural


PLAY = Category[Standing]("plain permission")


@PLAY("<played kinds> from <played from either> [with <feature>]")
def _from(kinds: Kinds, where: Source_, feature: Filter | None) -> Standing:
    tests, permission, only_one = kinds
    tests += (feature,) if feature else ()
    return Standing(where(tests), (replace(permission, uses=ONE if only_one else None),))


@PLAY("[<:look at and>] <:play|cast> <objects>")
def _named(look: str | None, how: str, what: Selector) -> Standing:
    uses = None
    if isinstance(what, Chosen) and isinstance(what.among, Among):
        uses = what.count or ONE
        what = what.among
    require(what.specific and not what.contains(Chosen))
    return Standing(what, (MayPlay(lands=how == "play", uses=uses), *[MayLook()] * bool(look)))


PLAY.add(
    "cast <objects> as an Adventure",
    lambda what: _amended(_named(None, "cast", what), lambda old: replace(old, face=1)),
)
PLAY.add(
    "cast ~ from your graveyard using its <:blitz|warp|mutate|bestow> ability",
    lambda keyword: Standing(SourceIn(Zone.GRAVEYARD), (MayPlay(keyword=keyword),)),
)

TERMS = Category[Term]("terms")
TERMS.words({"without paying (its|their|that card 's) mana (cost|costs)": MayPlay.for_free})
TERMS.words({"using their sneak abilities": partial(replace, keyword="sneak")})
TERMS.add("<loosely>", lambda spends: partial(replace, spends=spends))
TERMS.add('by <"paying> in addition to [paying] (its|their) other costs', lambda cost, _: partial(replace, extra=cost))
TERMS.add("while <condition>", lambda condition: partial(replace, only_if=condition))
TERMS.words({"[and] as though (it|they) had flash": partial(replace, any_time=True)})
TERMS.add(
    'by <"paying> rather than paying (its|their) mana (cost|costs)',
    lambda cost, words: partial(replace, instead=cost, words=f"By {words}"),
)


@TERMS("by waterbending its mana value rather than paying its mana cost")
def _by_waterbending() -> Term:
    """The cost is written {0}, and the mana value is added to it."""
    cost, value = said(COST, "waterbend {0}"), Total(Statistic.MANA_VALUE, Source())
    cost = replace(cost, discounts=tuple(replace(each, most=value) for each in cost.discounts))
    more = CostChange(Total(Statistic.MANA_VALUE, Affected()))
    return partial(replace, instead=cost, words="By waterbending", changes=(more,))


_GERUNDS = {
    "paying": "pay",
    "discarding": "discard",
    "sacrificing": "sacrifice",
    "exiling": "exile",
    "removing": "remove",
    "tapping": "tap",
}
PAYMENT = Category[Cost]("one paying")
for gerund, command in _GERUNDS.items():
    PAYMENT.add(f'{gerund} <"paid>', lambda _, words, command=command: _payment(f"{command} {words}"))
PAYMENT.add("foraging", lambda: _payment("forage"))
PAID = Category[object]("paid")
PAID.add("(<mana>|<energy>|<number> life|<objects>|<paid amount> equal to <amount>)", lambda *_: True)
PAID.add("<how many> <counters of any kind> from [among] <objects>", lambda *_: True)
Category[bool]("paid amount").words({"(life|an amount of {E})": True})
Category[Cost]("paying").add("<one paying> [and <paying>]", lambda first, rest: first + (rest or Cost()))


def _payment(words: str) -> Cost:
    """It is paid as a part of the spell's cost, where `~` is the spell."""
    require("~" not in words)
    words = words.replace("with that spell", "with ~")
    cost = said(COST, words.replace("its mana value", "~'s mana value").replace("their mana value", "~'s mana value"))
    return cost.substituted(Other(), Not(Is(Source())))


_THOSE_SPELLS = "(it|them|that spell|those spells|spells this way|a spell this way|that card)"
ANY = Category[SpendsAsAny]("any mana")
ANY.add("mana of any <:color|type> can be spent", lambda kind: SpendsAsAny(kind == "type"))
ANY.add(
    "(you|they) may spend mana as though it were mana of any <:color|type>", lambda kind: SpendsAsAny(kind == "type")
)
Category[SpendsAsAny]("loosely").add(f"[,] and <any mana> to cast {_THOSE_SPELLS}", lambda spends: spends)
STANDING.add("<any mana> !(to)", lambda spends: Standing(You(), (spends,)))
STANDING.add("players may spend mana as though it were mana of any color", lambda: Standing(EVERYONE, (SpendsAsAny(),)))
STANDING.add(
    "<any mana> to cast <description>",
    lambda spends, what: require(what.zones == STACK) or Standing(You(), (replace(spends, on=what),)),
)
STANDING.add(
    "<any mana> to activate abilities of <description>",
    lambda spends, what: Standing(You(), (replace(spends, on=what),)),
)
STANDING.add(
    "for each <one mana> in a cost , you may pay 2 life rather than pay that mana",
    lambda color: Standing(You(), (PaysLifeFor(color),)),
)


def _amended(effect: Standing, *terms: Term | None) -> Standing:
    permission, *rest = effect.qualities
    require(isinstance(permission, MayPlay))
    for term in filter(None, terms):
        permission = term(cast(MayPlay, permission))
    return replace(effect, qualities=(permission, *rest))


PERMISSION = Category[Standing]("permission")
PERMISSION.add("you may <plain permission> [<terms>] [<terms>]", _amended)
PERMISSION.add(
    "the active player may <plain permission> [<terms>] [<terms>]",
    lambda effect, *terms: _amended(effect, partial(replace, who=ActivePlayer()), *terms),
)
PERMISSION.add(
    "the <:owners of|players who may look at> <objects> may play them",
    lambda who, what: _amended(
        _named(None, "play", what), partial(replace, who=(OwnerOf if "owners" in who else LookersAt)(Affected()))
    ),
)
WHILE = Category[Duration]("permitted time")
WHILE.add("<duration>", lambda time: time)
_NEXT_TURN = TheirNextTurn(You())
_BEFORE_COMBAT_ENDS = Either(Compares(CombatsSoFar(), Comparison.EXACTLY, ZERO), During(You(), COMBAT))


@CLAUSE("<:during|until end of combat on> your next turn , <permission>")
def _in_your_next_turn(when: str, effect: Standing) -> Effect:
    first = Both(_BEFORE_COMBAT_ENDS, Compares(CombatsSoFar(), Comparison.AT_MOST, ONE))
    time = _NEXT_TURN if when == "during" else Either(Negated(_NEXT_TURN), first)
    timed = lasting(_amended(effect, partial(replace, only_if=time)), Duration(Expiry.END_OF_YOUR_NEXT_TURN))
    return Sequence((NoteMoment(), timed))


WHILE.words({"for as long as (it remains|they remain|that card remains|those cards remain) exiled": FOREVER})


@CLAUSE("<permission> <permitted time> [<terms>] [<terms>]")
def _for_a_time(effect: Standing, time: Duration, *terms: Term | None) -> Effect:
    require(not isinstance(effect.subject, SourceIn) or effect.contains(MayPlay))
    return lasting(_amended(effect, *terms), time)


@CLAUSE("<permission> <permitted time> . if you do , (it|that spell) <spell predicate>")
def _with_keyword(effect: Standing, time: Duration, qualities: Qualities) -> Effect:
    gain = qualities[0]
    require(isinstance(gain, GainAbilities))
    return _for_a_time(effect, time, partial(replace, gives=cast(GainAbilities, gain).lines[0]))


CLAUSE.add(
    "until that player 's next end step , they may <plain permission> [<terms>]",
    lambda effect, terms: By(THAT_PLAYER, _for_a_time(effect, Duration(Expiry.YOUR_NEXT_END_STEP), terms)),
)
CLAUSE.add("<permitted time> , <permission>", lambda time, effect: lasting(effect, time))
CLAUSE.add(
    "you may look at <objects> <permitted time>",
    lambda what, time: (
        require(what.specific and not what.contains(TopCards)) or lasting(Standing(what, (MayLook(),)), time)
    ),
)
CLAUSE.add(
    "during any turn you <player did> , <permission>",
    lambda deed, effect: lasting(
        _amended(effect, partial(replace, only_if=happened(deed.substituted(Actor(), You()), Period.THIS_TURN))),
        FOREVER,
    ),
)
THEIR_WHILE = Category[Duration]("their permitted time")
THEIR_WHILE.add("<permitted time>", lambda time: require(time in (THIS_TURN, FOREVER)) or time)
THEIR_WHILE.words({"until the end of their next turn": Duration(Expiry.END_OF_YOUR_NEXT_TURN)})


@CLAUSE("<their permitted time> , !(you) <players> may <plain permission> [<terms>]")
def _for_others(time: Duration, who: Selector, effect: Standing, term: Term | None) -> Effect:
    return By(who, lasting(_amended(effect, term), time))


CLAUSE.add(
    "!(you) <players> may <plain permission> <their permitted time> [<terms>]",
    lambda who, effect, time, term: _for_others(time, who, effect, term),
)


@CLAUSE("for each nonland card type , you may cast a spell of that type from <played from> [<terms>]")
def _each_type(where: Source_, term: Term | None) -> Effect:
    """The cards are named once, however many permissions there are for them."""
    types = (type for type in CardType if type is not CardType.LAND)
    each = (Standing(Among(SUBJECT, (OfType(type),)), (MayPlay(allowance=str(type), uses=ONE),)) for type in types)
    return Sequence((Select(Topic(where(()))), *(lasting(_amended(effect, term), FOREVER) for effect in each)))


# What a later sentence says of the spells.
SEQUEL = Category[Term]("permission sequel")
THIS_WAY = "if you cast (a spell|it|~|that card) this way ,"
SEQUEL.add(f"[{THIS_WAY}] <any mana> to cast {_THOSE_SPELLS}", lambda spends: partial(replace, spends=spends))
SEQUEL.add(
    f"{THIS_WAY} [you] pay life equal to its mana value rather than (pay|paying) its mana cost",
    lambda: partial(
        replace, instead=_payment("pay life equal to its mana value"), words="For life equal to its mana value"
    ),
)
SEQUEL.add(
    f'{THIS_WAY} <"sentence>',
    lambda _, words: partial(replace, rider=f"If you cast a spell this way, {words.replace('~', 'it')}."),
)
SEQUEL.words({f"{THIS_WAY} you may cast it as though it had flash": partial(replace, any_time=True)})
SEQUEL.add(
    'if you cast !(a spell this) <"one indefinite> this way , <"sentence>',
    lambda _, spell, __, words: (
        require("~" not in words.split('"')[0])
        or partial(replace, rider=f"If you cast {spell} this way, {words}" + "." * (not words.endswith('."')))
    ),
)
SEQUEL.words({"each land played this way enters tapped": partial(replace, tapped=True)})
SEQUEL.add(
    "if you do , it gains <granted ability>", lambda line: require(line[-1] == ".") or partial(replace, gives=line)
)
SEQUEL.add(
    'when a player plays a card this way , <"sentence>',
    lambda _, words: partial(replace, rider=f"When a player plays a card this way, {words}."),
)
SEQUEL.add(
    'when you cast a spell this way , <"sentence>',
    lambda _, words: partial(replace, rider=f"When you cast a spell this way, {words}."),
)


@SEQUEL(
    "((a|each) spell cast|spells you cast) this way (cost|costs) <mana> <:more|less> to cast [for each <counted>]"
    " [unless it targets <some>]"
)
def _at_another_price(mana: str, way: str, each: Amount | None, aimed_at: Selector | None) -> Term:
    if way == "more" and not each and not aimed_at:
        return partial(replace, extra=Cost(mana))
    require(not (each and aimed_at))
    missed = OneIf(Negated(Fits(Affected(), (Targeting(aimed_at),)))) if aimed_at else None
    return partial(replace, changes=cost_change(You(), mana, way, missed if each is None else each).qualities)


_EXILED = "If you cast a spell this way, if it would be put into a graveyard from the stack,"
_EXILED += " exile it instead of putting it anywhere else."
SEQUEL.add(
    'if <"one indefinite> cast this way would be put into (a|your) graveyard , exile it instead',
    lambda _, words: partial(replace, rider=_EXILED.replace("a spell", words, 1)),
)
SEQUEL.add(
    "if that spell would be put into a graveyard , put it on the bottom of its owner 's library instead",
    lambda: partial(
        replace, rider=_EXILED.replace("exile it instead", "put it on the bottom of its owner's library instead")
    ),
)
SEQUEL.words(
    {
        "if (that spell|a spell cast this way) would be put into (a|your|their) graveyard , exile it instead": partial(
            replace, rider=_EXILED
        )
    },
    fallback=True,
)
LINE.add(
    "<:if|when> you cast <some> this way , <instructions>",
    lambda word, what, effect: (Triggered((CastWith(what, word == "when"),), script=Script(effect)),),
)
LINE.add(
    "when a player plays a card this way , <instructions>",
    lambda effect: (Triggered((CastWith(Objects((), STACK + BATTLEFIELD), True, EVERYONE),), script=Script(effect)),),
)


@RIDER("<permission sequel>")
def _sequel(term: Term) -> Rider:
    def rider(effects: Instructions) -> Instructions:
        if effects and not effects[-1].contains(MayPlay):
            return amend_last(MayCast, lambda old: on_terms(old, term))(effects)
        return amend_last(MayPlay, term)(effects)

    return rider


@RIDER("a spell cast by an opponent this way costs <mana> more to cast")
def _dearer_for_opponents(mana: str) -> Rider:
    def rider(effects: Instructions) -> Instructions:
        require(effects and isinstance(effects[-1], By) and effects[-1].who == OwnerOf(IT))
        (dearer,) = amend_last(MayPlay, partial(replace, extra=Cost(mana)))(effects[-1:])
        return (*effects[:-1], If(Fits(IT, (OwnedBy(TeamOf(You())),)), effects[-1], dearer))

    return rider


def _static(effect: Standing, sequel: Term | None) -> Standing:
    """A static ability has no cards of its own to speak of, unless they were exiled with it."""
    require(not effect.subject.contains((Pronoun, Target)) and effect.subject != Source())
    return _amended(effect, sequel)


@STANDING("<permission> !(<permitted time>) [. <permission sequel>]")
def _always(effect: Standing, sequel: Term | None) -> Standing:
    require(not any(isinstance(node, MayPlay) and node.uses for node in effect.qualities))
    return _static(effect, sequel)


@STANDING("once <:during each of your turns|each turn> , <permission> [. <permission sequel>]")
def _once_a_turn(when: str, effect: Standing, sequel: Term | None) -> Standing:
    once = _amended(_static(effect, sequel), partial(replace, uses=None, once_a_turn=True))
    return replace(once, condition=During(You()) if "your" in when else None)


STANDING.add(
    "you may look at the top card of !(your) <player's> library any time",
    lambda whose: Standing(whose, (ShowsTop(False, to_controller=True),)),
)
STANDING.add(
    "if a spell or ability you control would counter a spell , instead exile that spell and you may play that card"
    " without paying its mana cost",
    lambda: Standing(
        You(), (InsteadOfCountering(Sequence((Exile(Affected()), MayCast(Recalled(Slot.EXILED), True, lands=True)))),)
    ),
)
STANDING.add("you may look at <among>", lambda cards: require(cards.contains(Linked)) or Standing(cards, (MayLook(),)))
STANDING.words(
    {
        "you may look at the top card of your library any time": Standing(You(), (ShowsTop(False),)),
        "play with the top card of your library revealed": Standing(You(), (ShowsTop(True),)),
        "players play with the top card of their libraries revealed": Standing(EVERYONE, (ShowsTop(True),)),
    }
)


@SENTENCE(
    "during each of your turns , you may play a land and cast a [<:permanent>] spell [<:of each permanent type>]"
    " from <played from>"
)
def _one_of_each(permanent: str | None, each_type: str | None, where: Source_) -> tuple[Standing, ...]:
    land = OfType(CardType.LAND)
    kinds = {str(test.type): test for test in PERMANENT.filters if isinstance(test, OfType) and test != land}
    spells = [
        Standing(where((test, Not(land))), (MayPlay(once_a_turn=True, allowance=name),), During(You()))
        for name, test in (kinds if each_type else {"": PERMANENT if permanent else AllOf(())}).items()
    ]
    return Standing(where((land,)), (MayPlay(lands=True, spells=False, once_a_turn=True),), During(You())), *spells


CLAUSE.add(
    "you may play a card you own from outside the game this turn",
    lambda: lasting(Standing(You(), (MayPlayFromOutside(),)), THIS_TURN),
)
CLAUSE.add(
    "cast any number of <bare description> from among cards you own outside the game without paying their mana costs",
    lambda spells: CastFromOutside(_of_spells(spells)),
)


@STANDING("you may look at <description> any time")
def _look_beneath(what: Objects) -> Standing:
    require(what.places == BATTLEFIELD and FaceDown() in what.filters)
    return Standing(what, (MayLook(),))
