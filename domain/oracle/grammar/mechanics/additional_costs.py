"""Keywords that add to what a spell costs (CR 118.8)."""

from domain.abilities.amounts import AsCast, Count, TimesPaid
from domain.abilities.casting_abilities import ADDITIONAL, SPLICED, AdditionalCost, PerExtraMode, Splice, SpliceOntoAny
from domain.abilities.conditions import Compares, CostPaid, Either, Negated
from domain.abilities.described_objects import Objects
from domain.abilities.effects.flow import Modal, Sequence
from domain.abilities.filters import ControlledBy, OfSubtype
from domain.abilities.kinds import Cost, Spell
from domain.abilities.node import Condition, Effect
from domain.abilities.scripts import Script
from domain.abilities.selectors import You
from domain.mechanics.gift import Promised, PromiseGift
from domain.oracle.grammar.conditions import CONDITION, SOME
from domain.oracle.grammar.costs import COST
from domain.oracle.grammar.descriptions import narrowed
from domain.oracle.grammar.instructions import INSTRUCTIONS
from domain.oracle.grammar.keywords import KEYWORD, Meaning, line_of
from domain.oracle.grammar.lines import LINE
from domain.oracle.grammar.mechanics.defining import as_it_resolves
from domain.oracle.grammar.numbers import COUNTED
from domain.oracle.grammar.players import PLAYERS
from domain.oracle.syntax import Category, said


@KEYWORD('<:kicker|multikicker> <"price>')
def _kicker(keyword: str, cost: Cost, words: str) -> Meaning:
    return (
        AdditionalCost((cost,), (f"Pay the kicker cost, {words.strip('—. ')}",), "kicker", keyword == "multikicker"),
    )


KEYWORD.words(
    {
        "kicker {X} . X can't be 0 .": (
            AdditionalCost((Cost("{X}"),), ("Pay the kicker cost, {X}",), "kicker", least_x=1),
        )
    }
)


@KEYWORD("kicker <mana> and/or <mana>")
def _two_kickers(*costs: str) -> Meaning:
    """CR 702.33b."""
    return tuple(
        AdditionalCost((Cost(mana),), (f"Pay the kicker cost, {mana}",), "kicker", alias=f"kicker {mana}")
        for mana in costs
    )


KEYWORD.add(
    "splice onto <nouns> <price>",
    lambda onto, cost: ((Splice if onto.filter == OfSubtype("Arcane") else SpliceOntoAny)(onto.filter, cost),),
)
KEYWORD.add("escalate <price>", lambda cost: (PerExtraMode(cost),))


CONDITION.add("(it|~) was kicked with its <mana> kicker", lambda mana: CostPaid(f"kicker {mana}"))
CONDITION.add("(its|~ 's) <:casualty|conspire|offspring|replicate|squad> cost was paid", CostPaid)


def additional(keyword: str, *more: Meaning, repeatable: bool = False) -> None:
    """A keyword that is an optional additional cost, and the abilities that ask whether it was paid."""
    KEYWORD.add(
        f'{keyword} <"price>',
        lambda cost, words: (
            AdditionalCost((cost,), (f"Pay the {keyword} cost, {words.strip('—. ')}",), keyword, repeatable),
            *(part for meaning in more for part in meaning),
        ),
    )


additional("buyback", (as_it_resolves("Return ~ to its owner's hand.", CostPaid("buyback")),))
additional("entwine")
additional(
    "replicate",
    (
        "When you cast ~, if its replicate cost was paid, copy it for each time its replicate cost was paid."
        " You may choose new targets for the copies."
        # Stored games name the ability by these words. Each instance has a count of its own (CR 702.56b).
        " This ability triggers only once.",
    ),
    repeatable=True,
)
additional(
    "squad",
    (
        "When ~ enters, if its squad cost was paid,"
        " create a token that's a copy of it for each time its squad cost was paid.",
    ),
    repeatable=True,
)
additional(
    "offspring",
    ("When ~ enters, if its offspring cost was paid, create a token that's a copy of it, except it's 1/1.",),
)
COUNTED.add("time its <:replicate|squad> cost was paid", TimesPaid)


def _optional(keyword: str, *costs: str) -> AdditionalCost:
    return AdditionalCost(
        tuple(said(COST, cost) for cost in costs), tuple(f"{keyword.capitalize()}: {cost}" for cost in costs), keyword
    )


_COPIED = "When you cast ~, if its %s cost was paid, copy it. You may choose new targets for the copy."
KEYWORD.add("bargain", lambda: (_optional("bargain", "Sacrifice an artifact, enchantment, or token"),))
KEYWORD.add(
    "casualty <integer>",
    lambda power: (_optional("casualty", f"Sacrifice a creature with power {power} or greater"), _COPIED % "casualty"),
)
KEYWORD.add(
    "conspire",
    lambda: (
        _optional("conspire", "Tap two untapped creatures you control that share a color with ~"),
        _COPIED % "conspire",
    ),
)

_PRICED = Category[tuple[tuple[str, Effect, str], ...]]("priced modes")
_PRICED.add('+ <mana> — <"instructions> [<priced modes>]', lambda *mode: (mode[:3], *(mode[3] or ())))


def _priced(modes: tuple[tuple[str, Effect, str], ...], most: int) -> Effect:
    """CR 702.172a, 702.183a."""
    prices, effects, _ = zip(*modes, strict=True)
    return Modal(effects, tuple(f"{price} — {text.strip()}" for price, _, text in modes), 1, most, prices)


INSTRUCTIONS.add("spree \n <priced modes>", lambda modes: _priced(modes, len(modes)))
INSTRUCTIONS.add("tiered \n <tiers>", lambda modes: _priced(modes, 1))
_TIERS = Category[tuple[tuple[str, Effect, str], ...]]("tiers")
_TIERS.add('• <mana> — <"instructions> [<tiers>]', lambda *mode: (mode[:3], *(mode[3] or ())))


LINE.add(
    'as an additional cost to cast ~ , <"cost> . you may <"cost> instead .',
    lambda usual, words, other, others: (
        AdditionalCost((usual, other), (line_of(words), line_of(others)), alias=ADDITIONAL),
    ),
)
CONDITION.words({"that other cost was paid": CostPaid(ADDITIONAL)})


@LINE('as an additional cost to cast ~ , you may <"cost> .')
def _optional_action(cost: Cost, words: str) -> Meaning:
    return (AdditionalCost((cost,), (line_of(words),), ADDITIONAL),)


_PAID = CostPaid(ADDITIONAL)
CONDITION.words({"(evidence was collected|~ 's additional cost was paid)": _PAID})
CONDITION.add("(a|an) <subtype> was beheld", lambda _: _PAID)


@CONDITION("you revealed (a|an) <subtype> card or controlled (a|an) <subtype> as you cast ~")
def _revealed_or_controlled(_: str, kind: str) -> Condition:
    return Either(_PAID, Compares(AsCast(Count(Objects((OfSubtype(kind), ControlledBy(You()))))), *SOME))


CONDITION.add(
    "you controlled <existing> as you cast ~",
    lambda e: Compares(AsCast(Count(narrowed(e[1], ControlledBy(You())))), *e[0]),
)
CONDITION.add("the <mana> cost was paid", lambda _: CostPaid("alternative"))
CONDITION.words({"the gift was promised": CostPaid("gift"), "the gift wasn't promised": Negated(CostPaid("gift"))})
CONDITION.words({"(~|it) was cast using teamwork": CostPaid("teamwork")})

# `domain.oracle.frames` adds the line that gives the gift (CR 702.174).
KEYWORD.add(
    "gift <:a card|a Food|a Treasure|a tapped Fish|an extra turn|an Octopus>",
    lambda gift: (AdditionalCost((Cost(actions=(PromiseGift(),)),), (f"Promise an opponent {gift}",), "gift"),),
)
KEYWORD.add(
    "teamwork <integer>",
    lambda power: (
        _optional(
            "teamwork", f"Tap any number of other untapped creatures you control with total power {power} or greater"
        ),
    ),
)

PLAYERS.words({"the promised opponent": Promised()})


LINE.add("<instructions> <spliced texts>", lambda own, more: (Spell(script=Script(Sequence((own, *more)))),))
Category[tuple[Effect, ...]]("spliced texts").add(
    f"{SPLICED.strip().replace(':', ' :')} \n <instructions> [<spliced texts>]", lambda one, rest: (one, *(rest or ()))
)
