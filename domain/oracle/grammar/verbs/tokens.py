"""Tokens and emblems."""

import re

from msgspec.structs import replace

from domain.abilities.amounts import ONE, ZERO, Number, ThatMuch
from domain.abilities.described_objects import Objects
from domain.abilities.effects import permanents as p
from domain.abilities.effects.flow import OneOf
from domain.abilities.filters import ControlledBy, OfType
from domain.abilities.kinds import Standing
from domain.abilities.node import Amount, Filter, Selector
from domain.abilities.picks import Chosen
from domain.abilities.replacements import ChangesTokens, OtherTokens, Rescaling
from domain.abilities.selectors import Players, Union, You
from domain.abilities.subtypes import land_abilities
from domain.events.terms import CardType
from domain.events.values import Characteristics
from domain.mechanics.tokens import Investigate
from domain.oracle.grammar.forms import verb
from domain.oracle.grammar.keywords import line_of
from domain.oracle.grammar.predicates import Form
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.pronouns import THAT_PLAYER
from domain.oracle.syntax import Category, require, said, series


def _artifact(subtype: str, ability: str) -> p.CreateToken:
    token = Characteristics(f"{subtype} Token", types=(CardType.ARTIFACT,), subtypes=(subtype,), abilities=(ability,))
    return p.CreateToken(ONE, token)


# CR 111.10.
PREDEFINED = {
    "Treasure": "{T}, Sacrifice ~: Add one mana of any color.",
    "Food": "{2}, {T}, Sacrifice ~: You gain 3 life.",
    "Gold": "Sacrifice ~: Add one mana of any color.",
    "Clue": "{2}, Sacrifice ~: Draw a card.",
    "Blood": "{1}, {T}, Discard a card, Sacrifice ~: Draw a card.",
    "Mutagen": "{1}, {T}, Sacrifice ~: Put a +1/+1 counter on target creature. Activate only as a sorcery.",
    "Map": "{1}, {T}, Sacrifice ~: Target creature you control explores. Activate only as a sorcery.",
    "Junk": "{T}, Sacrifice ~: Exile the top card of your library. You may play that card this turn."
    " Activate only as a sorcery.",
    "Powerstone": "{T}: Add {C}. This mana can't be spent to cast a nonartifact spell.",
    "Lander": "{2}, {T}, Sacrifice ~: Search your library for a basic land card,"
    " put it onto the battlefield tapped, then shuffle.",
}
TOKEN = Category[p.CreateToken]("token")
TOKEN.words({f"{subtype} (token|tokens)": _artifact(subtype, ability) for subtype, ability in PREDEFINED.items()})
_DESCRIBED = {
    "Walker": "2/2 black Zombie creature token named Walker",
    "Shard": 'colorless Shard enchantment token with "{2}, Sacrifice ~: Scry 1, then draw a card"',
}
TOKEN.add(f"<:{'|'.join(_DESCRIBED)}> (token|tokens)", lambda word: said(TOKEN, _DESCRIBED[word]))


@TOKEN("<form> (token|tokens) [named <card name>] [with <abilities>] [named <card name>]")
def _token(form: Form, named: str | None, lines: tuple[str, ...] | None, named_last: str | None) -> p.CreateToken:
    require(form.types and (form.subtypes or named or named_last) and form.colors is not None)
    defined = any(
        re.match(r"[^:]+'s power (and toughness are|is .* and its toughness is)", line) for line in lines or ()
    )
    require(form.size is not None or CardType.CREATURE not in form.types or defined)
    abilities = (*(lines or ()), *land_abilities(form.subtypes))
    name = named or named_last or " ".join((*form.subtypes, "Token"))  # CR 111.4
    token = Characteristics(
        name, "", form.colors or "", form.supertypes, form.types, form.subtypes, abilities=abilities
    )
    match form.size or (defined and (ZERO, ZERO)):
        case Number(power), Number(toughness):
            return p.CreateToken(ONE, replace(token, power=power, toughness=toughness))
        case power_, toughness_:
            return p.CreateToken(ONE, token, power_, toughness_)
    return p.CreateToken(ONE, token)


@TOKEN("<form> token . it has <abilities>")
def _sized_later(form: Form, lines: tuple[str, ...]) -> p.CreateToken:
    require(form.size is None and CardType.CREATURE in form.types)
    return _token(form, None, lines, None)


@TOKEN("<form> (token|tokens) [named <card name>] [with <abilities>] that ('s|are) <colors>")
def _colored_last(form: Form, name: str | None, lines: tuple[str, ...] | None, colors: str) -> p.CreateToken:
    require(form.colors is None)
    return _token(form._replace(colors=colors), name, lines, None)


@TOKEN("<form> token (with|. its) power [is] equal to <amount> and [its] toughness [is] equal to <amount>")
def _measured(form: Form, power: Amount, toughness: Amount) -> p.CreateToken:
    require(form.size is None)
    return _token(form._replace(size=(power, toughness)), None, None, None)


@TOKEN("<form> token named <card name> with mana cost <mana> and <abilities>")
def _like_a_card(form: Form, name: str, mana: str, lines: tuple[str, ...]) -> p.CreateToken:
    """CR 111.11."""
    made = _token(form, name, lines, None)
    return replace(made, token=replace(made.token, mana_cost=mana))


TOKENS = Category[p.CreateToken]("tokens")


@TOKENS(
    "<number> [<:tapped and attacking|tapped>] <token>"
    " [<:that 's tapped and attacking|that are tapped and attacking|that 's attacking|that are attacking>]"
)
def _tokens(count: Amount, before: str | None, token: p.CreateToken, after: str | None) -> p.CreateToken:
    how = before or after or ""
    return replace(token, amount=count, tapped="tapped" in how, attacking="attacking" in how)


TOKENS.add(
    "<number> [<:tapped>] <token> that ('s|are) [<:tapped and>] attacking <attacked>",
    lambda count, tapped, token, too, whom: replace(token, amount=count, tapped=bool(tapped or too), against=whom),
)


@TOKENS("<card name> , (a|an) <token>")
def _named_token(name: str, token: p.CreateToken) -> p.CreateToken:
    """Its name in its own abilities means itself (CR 201.5)."""
    lines = tuple(re.sub(rf"(?<!named ){re.escape(name)}", "~", line) for line in token.token.abilities)
    return replace(token, token=replace(token.token, name=name, abilities=lines))


ATTACKED = Category[Selector]("attacked")
ATTACKED.words({"(that player|that opponent)": THAT_PLAYER})
_WALKERS = Objects((OfType(CardType.PLANESWALKER), ControlledBy(THAT_PLAYER)))
ATTACKED.words({"that player or a planeswalker they control": Chosen(Union((THAT_PLAYER, _WALKERS)))})


series("token list", "tokens", ", and|and|,")
verb("create <token list>", lambda kinds: kinds[0] if len(kinds) == 1 else p.CreateSeveral(kinds))
verb(
    "create a number of [<:tapped>] <token> equal to <amount>",
    lambda tapped, token, amount: replace(token, amount=amount, tapped=bool(tapped)),
)
verb("investigate [an additional time|once]", lambda: Investigate(ONE, _artifact("Clue", PREDEFINED["Clue"]).token))
verb("get an emblem with <abilities>", p.GetEmblem)

COMING = Category[tuple[Filter, ...]]("coming tokens")
COMING.add("an effect would create one or more <bare description> under your control", lambda what: what.filters)
COMING.add("one or more <bare description> would be created under your control", lambda what: what.filters)
COMING.add("you would create (one or more|a|an) <bare description>", lambda what: what.filters)
STANDING.add(
    "if <coming tokens> , [it creates] <rescaling> of those tokens [are created] instead",
    lambda like, amount: Standing(You(), (ChangesTokens(Rescaling(amount), like),)),
)
STANDING.add(
    "if <coming tokens> , [instead create] those tokens plus (an additional <token>) [are created instead]",
    lambda like, more: Standing(You(), (OtherTokens(like, (more,)),)),
)
STANDING.add(
    "if <coming tokens> , [instead create] those tokens plus <tokens> [are created instead]",
    lambda like, more: Standing(You(), (OtherTokens(like, (more,)),)),
)


@STANDING("if <coming tokens> , <token list> are created instead")
def _other_tokens(like: tuple[Filter, ...], others: tuple[p.CreateToken, ...]) -> Standing:
    require(all(other.amount == ThatMuch() for other in others))
    return Standing(You(), (OtherTokens(like, others, instead=True),))


STANDING.add(
    "if one or more tokens would be created , <rescaling> of those tokens are created instead",
    lambda amount: Standing(Players(), (ChangesTokens(Rescaling(amount)),)),
)

verb(
    'create [your choice of] <"tokens> [, <"tokens> ,] or <"tokens>',
    lambda *parts: OneOf(tuple(filter(None, parts[::2])), tuple(line_of(words) for words in parts[1::2] if words)),
)
