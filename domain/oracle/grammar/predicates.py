"""What a continuous effect can say of its subject. The same words serve static abilities and lasting effects."""

from typing import NamedTuple

from msgspec.structs import replace

from domain.abilities import changes as ch
from domain.abilities import restrictions as r
from domain.abilities.amounts import Number
from domain.abilities.casting_restrictions import CantActivate, CantBeCountered, CantCast, ExtraLands
from domain.abilities.combat_restrictions import (
    AssignsDamageByToughness,
    AttacksAsThoughHasty,
    BlockedOnlyBy,
    CantAttack,
    CantBeBlocked,
    CantBlock,
    IgnoresDefender,
    MustAttack,
    MustBlock,
)
from domain.abilities.described_objects import Objects
from domain.abilities.filters import AllOf, AnyOf, Not
from domain.abilities.node import Amount, Filter, Quality, Selector
from domain.abilities.subtypes import BASIC_LAND_TYPES, SUBTYPES
from domain.events.terms import CardType
from domain.oracle.grammar.descriptions import ANYWHERE, SPELL, STACK
from domain.oracle.grammar.nouns import ALL_BUT_YOU, OPPONENTS
from domain.oracle.grammar.numbers import scaled
from domain.oracle.syntax import Category, require, series

Qualities = tuple[Quality, ...]
Size = tuple[Amount, Amount]
GETS, HAS, IS = "(get|gets)", "(has|have|gains|gain)", "(is|are|'s|'re|becomes|become)"

PREDICATE = Category[Qualities]("predicate")


def bonus(size: Size, each: Amount | None) -> Qualities:
    return (ch.ModifySize(*(scaled(part, each) if each else part for part in size)),)


PREDICATE.add(f"[also] {GETS} [an additional] <bonus> [for each <counted>]", bonus)


def gains(lines: tuple[str, ...]) -> Qualities:
    """What is granted defines no characteristic (CR 604.3a), so it sets one."""
    setting = ("~'s power and toughness are each", "~ has base power and toughness each")
    return (ch.GainAbilities(tuple(line.replace(*setting) for line in lines)),)


PREDICATE.add(f"[also] {HAS} <abilities>", gains)
PREDICATE.add("(loses|lose) <abilities>", lambda lines: (ch.LoseAbilities(lines),))
PREDICATE.add(
    "can't have [or gain] <granted ability> [or <granted ability>]",
    lambda *lines: (ch.CantHave(tuple(filter(None, lines))),),
)
PREDICATE.add(f"{HAS} all activated abilities of <things> !(except)", lambda of: (ch.GainActivated(of),))
PREDICATE.words({"((loses|lose) all|has no) abilities": (ch.LoseAbilities(),)})
_LAND_TYPES = tuple(word for word, type in SUBTYPES.items() if type is CardType.LAND)
_EVERY = {
    "land": _LAND_TYPES,
    "basic land": tuple(BASIC_LAND_TYPES),
    "nonbasic land": tuple(word for word in _LAND_TYPES if word not in BASIC_LAND_TYPES),
}
_LAND = f"<:{'|'.join(_EVERY)}>"
PREDICATE.add(
    f"({IS} every {_LAND} type [in addition to (its|their) other types]|{HAS} all {_LAND} types)",
    lambda which: (ch.SetTypes((), _EVERY[which], (), True, True),),
)
PREDICATE.words({"(loses|lose) all creature types": (ch.EveryCreatureType(False),)})
PREDICATE.words(
    {f"({HAS} all creature types|{IS} (every creature type|all creature types))": (ch.EveryCreatureType(),)}
)
PREDICATE.words({"(loses|lose) all abilities except mana abilities": (ch.LoseAllButMana(),)})
PREDICATE.words({"(loses|lose) all land types and abilities": (ch.LoseLandTypes(), ch.LoseAbilities())})
PREDICATE.add("(isn't|aren't|'s not) (a|an) <subtype>", lambda word: (ch.LoseTypes(word),))
PREDICATE.add("[also] (has|have) base power and toughness <size>", lambda size: (ch.SetSize(*size),))
_OTHER_COLORS = "[<:in addition to> (its|their) other colors]"
PREDICATE.add(f"{IS} <colors> {_OTHER_COLORS}", lambda colors, too: (ch.SetColors(colors, bool(too)),))
PREDICATE.add(f"{IS} the chosen color {_OTHER_COLORS}", lambda too: (ch.SetColors(None, bool(too)),))

PREDICATE.words({"can't attack": (CantAttack(),), "can't block": (CantBlock(),)})
PREDICATE.words({"can't attack or block": (CantAttack(), CantBlock()), "can't be blocked": (CantBeBlocked(),)})
PREDICATE.add("can't attack unless defending player <player predicate>", lambda so: (CantAttack(None, so),))
PREDICATE.add("can't block <some>", lambda what: (CantBlock(what),))
PREDICATE.add("can block only <description>", lambda what: (CantBlock(all_but(what)),))
PREDICATE.add("can't be blocked by <description>", lambda by: (CantBeBlocked(by),))
PREDICATE.add("can't be blocked except by <description>", lambda by: (CantBeBlocked(all_but(by)),))
PREDICATE.add("can't be blocked except by <integer> or more creatures", lambda n: (BlockedOnlyBy(least=n),))
PREDICATE.words({"can't be blocked by more than one creature": (BlockedOnlyBy(most=1),)})
PREDICATE.words({"(attacks|attack) each (combat|turn) if able": (MustAttack(),)})
PREDICATE.words({"(blocks|block) each (combat|turn) if able": (MustBlock(),)})
PREDICATE.words({"can attack as though (it|they) didn't have defender": (IgnoresDefender(),)})
PREDICATE.words({"can't be countered": (CantBeCountered(),), "can't be regenerated": (r.CantBeRegenerated(),)})
PREDICATE.add(
    "(its|their) activated abilities can't be activated [<:unless they 're mana abilities>]",
    lambda but_mana: (CantActivate(bool(but_mana)),),
)
PREDICATE.add(
    "can't be the (target|targets) of spells or abilities [<:your opponents control>]",
    lambda theirs: (r.CantBeTargeted(False, controlled_by=OPPONENTS if theirs else None),),
)
PREDICATE.words(
    {
        "(doesn't|don't) untap during (your|its controller 's|their controllers ') untap (step|steps)": (
            r.DoesntUntap(),
        ),
        "(assigns|assign) combat damage equal to (its|their) toughness rather than (its|their) power": (
            AssignsDamageByToughness(),
        ),
    }
)


def all_but(what: Objects) -> Selector:
    return Objects((Not(AllOf(what.filters)),))


class Form(NamedTuple):
    """ "A 3/3 green Elemental creature with haste"."""

    size: Size | None
    supertypes: tuple[str, ...]
    colors: str | None
    subtypes: tuple[str, ...]
    types: tuple[CardType, ...]


series("subtypes", "subtype", " ")
series("card types", "card type", " ")
FORM = Category[Form]("form")


@FORM("[<:legendary>] [<size>] [<colors>] [<:snow>] [<subtypes>] [<card types>]")
def _form(
    legendary: str | None,
    size: Size | None,
    colors: str | None,
    snow: str | None,
    subtypes: tuple[str, ...] | None,
    types: tuple[CardType, ...] | None,
) -> Form:
    require(subtypes or types)
    return Form(
        size, tuple(word.capitalize() for word in (legendary, snow) if word), colors, subtypes or (), types or ()
    )


def becomes(form: Form, features: Qualities | None, in_addition: str | None) -> Qualities:
    """CR 205.1a-b: what becomes an artifact creature keeps its other types."""
    keeps = bool(in_addition) or {CardType.ARTIFACT, CardType.CREATURE} <= set(form.types)
    qualities: list[Quality] = [ch.SetTypes(form.types, form.subtypes, form.supertypes, keeps, bool(in_addition))]
    if form.colors is not None:
        qualities.append(ch.SetColors(form.colors, in_addition == "colors and types"))
    if form.size:
        qualities.append(ch.SetSize(*form.size))
    return (*qualities, *(features or ()))


PREDICATE.add(
    f"{IS} [a|an] <form> [with <features>]"
    " [(in addition to (its|their|his|her) other <:types|colors and types|creature types|land types>"
    "|that <:'s still a land|are still lands|'s still a planeswalker|is still a land>)]",
    becomes,
)
PREDICATE.add(
    "(has|have) base power and [base] toughness each equal to <amount>", lambda amount: (ch.SetSize(amount, amount),)
)
PREDICATE.add(
    "(has|have) base <:power|toughness> <number>",
    lambda which, n: (ch.SetSize(*((n, None) if which == "power" else (None, n))),),
)
PREDICATE.add(f"{IS} <:legendary|snow>", lambda word: (ch.SetTypes(supertypes=(word.capitalize(),)),))
PREDICATE.add(
    f"{IS} (the chosen [creature]|that) type [<:in addition to> (its|their) other [creature] types]",
    lambda too: (ch.SetTypes((), ("chosen",), (), True, bool(too)),),
)
PREDICATE.add(
    "can't be the (target|targets) of <description>",
    lambda by: require(by.zones == STACK and SPELL in by.filters) or (r.CantBeTargeted(False, by),),
)
PREDICATE.add("can't block or be blocked by <description>", lambda others: (CantBlock(others), CantBeBlocked(others)))
PREDICATE.add(
    "[it] (loses|lose) all other <:abilities , card types , and creature types|card types and"
    " abilities|abilities|card types>",
    lambda what: (ch.LoseOthers(None if "abilities" in what else (), "card types" in what),),
)
PREDICATE.words({"(is|are) no longer snow": (ch.LoseTypes("Snow"),)})
PREDICATE.words({"can attack as though (it|they) had haste": (AttacksAsThoughHasty(),)})


@PREDICATE(
    "can't be the (target|targets) of <adjective> spells [<qualifier>] or abilities from <adjective> sources"
    " [<qualifier>]"
)
def _not_by_such_sources(*tests: Filter | None) -> Qualities:
    require(tests[:2] == tests[2:])
    return (r.CantBeTargeted(False, Objects(tuple(filter(None, tests[:2])), ANYWHERE)),)


PREDICATE.words({"(attacks|attack) a player other than you if able": (MustAttack(ALL_BUT_YOU),)})
PREDICATE.add(
    f"{IS} [a|an] <form> [with <features>] named <card name>",
    lambda form, features, name: (*becomes(form, features, None), ch.SetName(name)),
)
FEATURE = Category[Qualities]("new feature")
FEATURE.add("<abilities>", gains)
FEATURE.add(
    "base power and toughness <size> [named <card name>]",
    lambda size, name: (ch.SetSize(*size), *([ch.SetName(name)] if name else [])),
)
FEATURE.add("[base] power and [base] toughness each equal to <amount>", lambda amount: (ch.SetSize(amount, amount),))
FEATURE.words({"all creature types": (ch.EveryCreatureType(),)})
Category[Qualities]("features").add(
    "<new feature> [(, and|and|,|with) <features>]", lambda first, rest: first + (rest or ())
)

PREDICATES = Category[Qualities]("predicates")


@PREDICATES("<predicate> [(, and|and|,) <predicates>]")
def _several(first: Qualities, rest: Qualities | None) -> Qualities:
    if not rest or not isinstance(others := rest[0], ch.LoseOthers):
        return first + (rest or ())
    types = [quality for quality in first if isinstance(quality, ch.SetTypes)]
    require(not any(set(each.subtypes) & BASIC_LAND_TYPES.keys() for each in types))  # It would lose their mana too.
    changed = (replace(q, keeps_types=False) if isinstance(q, ch.SetTypes) and others.card_types else q for q in first)
    return (others, *changed, *rest[1:])


# What can be said of a player.
RULE = Category[Qualities]("player rule")
series("player rules", "player rule", ", and|and|,")
RULE.words({"can't attack with creatures": (CantAttack(),), "can't gain life": (r.CantGainLife(),)})
RULE.words({"can't lose the game": (r.CantLose(),), "can't win the game": (r.CantWin(),)})
RULE.add("can't cast <description>", lambda what: require(what.zones == STACK) or (CantCast(what),))
RULE.words({"(have|has) no maximum hand size": (r.NoMaximumHandSize(),)})
RULE.add(
    f"{HAS} protection from <protected qualities>", lambda kinds: (r.Protection(Objects((AnyOf(kinds),), ANYWHERE)),)
)
RULE.add(
    f"{HAS} hexproof from <protected qualities>",
    lambda kinds: (r.CantBeTargeted(True, Objects((AnyOf(kinds),), ANYWHERE)),),
)
RULE.add(f"{HAS} <:hexproof|shroud>", lambda keyword: (r.CantBeTargeted(keyword == "hexproof"),))
RULE.add(
    "may play <number> additional (land|lands) [on each of (your|their) turns]",
    lambda more: require(isinstance(more, Number)) or (ExtraLands(more),),
)
RULE.add(
    "(don't|doesn't) lose unspent [<color>] mana as steps and phases end",
    lambda color: (r.KeepsMana(color or "WUBRGC"),),
)
