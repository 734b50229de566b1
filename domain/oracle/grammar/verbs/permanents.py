"""Tap, untap, attach, counters, tokens."""

from msgspec.structs import replace

from domain.abilities.amounts import ONE, Number
from domain.abilities.effects import permanents as p
from domain.abilities.effects.flow import OneOf, Select, Sequence
from domain.abilities.filters import HasCounter
from domain.abilities.node import Amount, Effect, Selector
from domain.abilities.selectors import Actor, Chosen, Objects
from domain.abilities.subtypes import land_abilities
from domain.events.terms import CardType
from domain.events.values import Characteristics
from domain.oracle.grammar.descriptions import narrowed
from domain.oracle.grammar.predicates import Form
from domain.oracle.grammar.verbs.forms import verb, verbs
from domain.oracle.pronouns import SUBJECT, Topic
from domain.oracle.syntax import Category, require, series

verb("tap <objects>", p.Tap)
verb("untap <objects>", p.Untap)
verb(
    "tap or untap <objects>",
    lambda what: Sequence((Select(Topic(what)), OneOf((p.Tap(SUBJECT), p.Untap(SUBJECT)), ("Tap", "Untap")))),
)
verb("attach <objects> to <other things>", p.Attach)
verb("choose <word choice>", lambda choice: choice)

verb("put <number> <counters> on <objects>", lambda count, kind, on: p.AddCounters(kind, on, count))
verb("put a number of <counters> on <objects> equal to <amount>", p.AddCounters)
verb(
    "put <number> <counters> and <number> <counters> on <objects>",
    lambda n, kind, m, other, on: Sequence((p.AddCounters(kind, Topic(on), n), p.AddCounters(other, SUBJECT, m))),
)
verb(
    "distribute <number> <counters> among <divided among>",
    lambda total, kind, among: p.DistributeCounters(kind, replace(among, divides=total)),
)
verb("get <number> <counters>", lambda count, kind: p.AddCounters(kind, Actor(), count))
verb("remove all <counters> from <objects>", lambda kind, of: p.RemoveCounters(kind, of, None))
Category[int]("energy").add("{E} [<energy>]", lambda more: 1 + (more or 0))
verb("get <energy>", lambda count: p.AddCounters("energy", Actor(), Number(count)))
verb("pay <energy>", lambda count: p.PayEnergy("energy", Actor(), Number(count)))


@verbs("remove <number> <counters> from <objects>")
def _remove(count: Amount, kind: str, of: Selector) -> Effect:
    if isinstance(of, Chosen) and isinstance(of.among, Objects):
        require(count == ONE)
        of = replace(of, among=narrowed(of.among, HasCounter(kind)))
    return p.RemoveCounters(kind, of, count)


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
    "Lander": "{2}, {T}, Sacrifice ~: Search your library for a basic land card,"
    " put it onto the battlefield tapped, then shuffle.",
}
TOKEN = Category[p.CreateToken]("token")
TOKEN.words({f"{subtype} (token|tokens)": _artifact(subtype, ability) for subtype, ability in PREDEFINED.items()})


@TOKEN("<form> (token|tokens) [with <abilities>]")
def _token(form: Form, lines: tuple[str, ...] | None) -> p.CreateToken:
    require(form.types and form.subtypes and form.colors is not None)
    require((CardType.CREATURE in form.types) == (form.size is not None))
    abilities = (*(lines or ()), *land_abilities(form.subtypes))
    name = " ".join((*form.subtypes, "Token"))  # CR 111.4
    token = Characteristics(
        name, "", form.colors or "", form.supertypes, form.types, form.subtypes, abilities=abilities
    )
    match form.size:
        case Number(power), Number(toughness):
            return p.CreateToken(ONE, replace(token, power=power, toughness=toughness))
        case power_, toughness_:
            return p.CreateToken(ONE, token, power_, toughness_)
    return p.CreateToken(ONE, token)


TOKENS = Category[p.CreateToken]("tokens")


@TOKENS(
    "<number> [<:tapped and attacking|tapped>] <token> [<:that 's tapped and attacking|that are tapped and attacking>]"
)
def _tokens(count: Amount, before: str | None, token: p.CreateToken, after: str | None) -> p.CreateToken:
    how = before or after or ""
    return replace(token, amount=count, tapped=bool(how), attacking="attacking" in how)


series("token list", "tokens", ", and|and|,")
verb("create <token list>", lambda kinds: kinds[0] if len(kinds) == 1 else p.CreateSeveral(kinds))
verb("create a number of <token> equal to <amount>", lambda token, amount: replace(token, amount=amount))
verb("investigate", lambda: _artifact("Clue", PREDEFINED["Clue"]))
verb("get an emblem with <abilities>", p.GetEmblem)
