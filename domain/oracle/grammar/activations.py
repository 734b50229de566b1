"""What text says of activated abilities: which ones, what they cost, and how often they may be activated."""

from typing import Any, NamedTuple

from msgspec.structs import astuple, replace

from domain.abilities.activations import (
    LOYALTY,
    ActivatesMore,
    HasActivated,
    IsLoyaltyAbility,
    LentOnceATurn,
)
from domain.abilities.amounts import ZERO, Number, Product
from domain.abilities.casting_restrictions import (
    ActivationCostChange,
    CantActivateAny,
    CantPayLife,
    OffersActivationCost,
)
from domain.abilities.changes import GainActivated
from domain.abilities.described_objects import Objects
from domain.abilities.filters import ControlledBy, Targeting
from domain.abilities.kinds import Activated, Cost, Standing
from domain.abilities.node import Amount, Effect, Selector
from domain.abilities.restrictions import CantBeTargeted
from domain.abilities.scripts import Script
from domain.abilities.selectors import Source, You
from domain.events.terms import Zone
from domain.mechanics.decks import HasManaAbility
from domain.mechanics.standing_offers import MayPayAnyTime
from domain.oracle.grammar.descriptions import ABILITY, ANYWHERE, HEAD, STACK
from domain.oracle.grammar.forms import CLAUSE
from domain.oracle.grammar.keywords import KEYWORD, line_of
from domain.oracle.grammar.lines import LINE
from domain.oracle.grammar.nouns import EVERYONE, OPPONENTS
from domain.oracle.grammar.numbers import generic_mana, scaled
from domain.oracle.grammar.predicates import HAS, PREDICATE, RULE
from domain.oracle.grammar.qualifiers import FEATURE
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.grammar.statics import SENTENCE, static
from domain.oracle.grammar.verbs.lasting import THIS_TURN, has
from domain.oracle.pronouns import Pronoun
from domain.oracle.syntax import Category, require
from domain.rules.casting.activation_costs import ExileAtItsCost

_ANYTHING = Objects((), ANYWHERE)


class Activations(NamedTuple):
    of: Selector
    """The objects that have them."""
    rule: ActivationCostChange
    """Says which of their abilities, and as yet no change."""


def _these(of: Selector | None, keyword: str | None = None, **how: Any) -> Activations:
    return Activations(of or _ANYTHING, ActivationCostChange(ZERO, (keyword or "").capitalize(), **how))


ACTIVATIONS = Category[Activations]("activations")
_KEYWORD = "<:equip|cycling|ninjutsu|exhaust|boast|power-up|unearth|loyalty|crew>"
ACTIVATIONS.add("activated abilities [of <things>]", _these)
ACTIVATIONS.add("<object's> activated abilities", _these)
ACTIVATIONS.add("mana abilities of <things>", lambda of: _these(of, only_mana_abilities=True))
ACTIVATIONS.add(f"{_KEYWORD} abilities of <things>", lambda keyword, what: _these(what, keyword))
ACTIVATIONS.add(
    f"[{_KEYWORD}] (abilities|costs) <players> (activate|pay)",
    lambda keyword, who: _these(Objects((ControlledBy(who),), ANYWHERE), keyword),
)
ACTIVATIONS.add(
    f"{_KEYWORD} abilities of <bare description> you activate", lambda keyword, of: _these(of, keyword, by=You())
)
ACTIVATIONS.add(
    f"the first ({_KEYWORD}|<:activated>) ability [of <one indefinite>] you activate each turn",
    lambda keyword, of: _these(of, None if keyword == "activated" else keyword, by=You(), first=True),
)
ACTIVATIONS.add(f"{_KEYWORD} costs !(<players>)", lambda keyword: _these(None, keyword))
ACTIVATIONS.add(f"~ 's {_KEYWORD} cost", lambda keyword: _these(Source(), keyword))


@STANDING(
    "<activations> [<:that aren't mana abilities>] [that (target|targets) <some>] (cost|costs) <symbol> <:less|more>"
    " [to activate] [for each <counted>]"
    " [, where X is <amount>] [if it targets <some>] [<:unless they 're mana abilities>]"
    " [. <:this effect can't reduce the mana in that cost to less than one mana>]"
)
def _activation_cost(
    which: Activations,
    no_mana: str | None,
    aimed_at: Selector | None,
    symbol: str,
    way: str,
    each: Amount | None,
    x: Amount | None,
    if_aimed_at: Selector | None,
    not_mana: str | None,
    floor: str | None,
) -> Standing:
    require(not which.of.contains(Targeting))  # In "abilities of Equipment that target ~", the abilities do.
    change = scaled(Number(1 if way == "more" else -1), generic_mana(symbol, x))
    rule = replace(
        which.rule,
        generic=Product(change, each) if each else change,
        leaves_one=bool(floor),
        except_mana_abilities=bool(not_mana or no_mana),
        targeting=aimed_at or if_aimed_at,
    )
    return Standing(which.of, (rule,))


STANDING.add(
    "<activations> cost an additional <integer> life to activate",
    lambda which, life: Standing(which.of, (replace(which.rule, life=life),)),
)
STANDING.add(
    "<activations> cost an additional loyalty counter put on to activate",
    lambda which: require(which.rule.keyword == LOYALTY) or Standing(which.of, (replace(which.rule, loyalty=1),)),
)


@STANDING('you may <"cost> rather than pay [for] <activations>')
def _another_cost(cost: Cost, words: str, which: Activations) -> Standing:
    require(which.rule.keyword and not cost.contains((Source, Pronoun)))
    rule = OffersActivationCost(*astuple(replace(which.rule, by=You())), cost=cost, words=line_of(words))
    return Standing(which.of, (rule,))


_TWICE = (ActivatesMore(LOYALTY, adds_up=False),)
_LOYALTY_OF = "you may activate [the] loyalty abilities of <things> twice"
STANDING.add(f"{_LOYALTY_OF} each turn rather than only once", lambda what: Standing(what, _TWICE))
CLAUSE.add(f"{_LOYALTY_OF} this turn rather than only once", lambda what: has(_TWICE, THIS_TURN, what))
STANDING.add(
    "each <:loyalty|power-up|exhaust> ability of <things> can be activated an additional time",
    lambda keyword, what: Standing(what, (ActivatesMore(keyword.capitalize()),)),
)
RULE.add("can't activate abilities !(of|that)", lambda: (CantActivateAny(),))
RULE.words(
    {
        "can't activate abilities that aren't mana abilities or loyalty abilities": (
            CantActivateAny(None, True, False, True),
        )
    }
)
STANDING.add(
    "players can't pay life to cast spells or to activate abilities that aren't mana abilities",
    lambda: Standing(EVERYONE, (CantPayLife(except_mana_abilities=True),)),
)

# Abilities on the stack, and objects that have them.
HEAD.words({"loyalty ability": Objects((ABILITY, IsLoyaltyAbility()), STACK)})


FEATURE.words(
    {
        "(an activated ability that isn't a mana ability|activated abilities that aren't mana abilities)": HasActivated(
            only_nonmana=True
        ),
        "an activated ability with {T} in its cost": HasActivated(only_tapping=True),
        "two or more activated abilities": HasActivated(least=2),
        "mana abilities": HasManaAbility(),
    }
)
PREDICATE.add(f"{HAS} (all|the) loyalty abilities of <things>", lambda of: (GainActivated(of, loyalty=True),))
PREDICATE.add(
    f"{HAS} all activated abilities of <things> except [for] <:mana|loyalty> abilities",
    lambda of, but: (GainActivated(of, None if but == "mana" else False, but == "mana"),),
)
PREDICATE.add(
    "can't be the (target|targets) of abilities [<:your opponents control>] [from <description>]",
    lambda theirs, by: (CantBeTargeted(False, by, OPPONENTS if theirs else None, only_abilities=True),),
)
KEYWORD.add(
    "hexproof from activated and triggered abilities",
    lambda: (static(Standing(Source(), (CantBeTargeted(True, only_abilities=True),))),),
)


def lent(effect: Standing) -> Selector:
    """The objects whose abilities "those abilities" are."""
    gains = [quality for quality in effect.qualities if isinstance(quality, GainActivated)]
    require(len(gains) == 1)
    return gains[0].of


SENTENCE.add(
    "<standing> . you may activate each of those abilities only once each turn",
    lambda effect: (effect, replace(effect, qualities=(LentOnceATurn(lent(effect)),))),
)


CLAUSE.add(
    "you may activate a loyalty ability of ~ one more time this turn",
    lambda: has((ActivatesMore(LOYALTY),), THIS_TURN, Source()),
)
CLAUSE.add(
    "<duration> , you may pay <mana> any time you could cast an instant . if you do , <sentence>",
    lambda time, mana, effect: has((MayPayAnyTime(mana, effect),), time, You()),
)


@LINE("exile <one indefinite> and pay its mana cost : <instructions> activate only as a sorcery .")
def _at_the_cards_cost(among: Objects, effect: Effect) -> tuple[Activated]:
    require(among.places == (Zone.GRAVEYARD,))
    return (Activated(Cost(actions=(ExileAtItsCost(among),)), as_sorcery=True, script=Script(effect)),)
