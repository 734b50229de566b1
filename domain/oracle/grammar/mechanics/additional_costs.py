"""Keywords that add to what a spell costs (CR 118.8)."""

from domain.abilities.amounts import TimesPaid
from domain.abilities.conditions import CostPaid, Negated
from domain.abilities.effects.flow import Modal
from domain.abilities.kinds import AdditionalCost, Afterwards, Cost, PerExtraMode
from domain.abilities.mechanics.gift import Promised, PromiseGift
from domain.abilities.node import Effect
from domain.oracle.grammar.conditions import CONDITION
from domain.oracle.grammar.costs import COST
from domain.oracle.grammar.instructions import INSTRUCTIONS
from domain.oracle.grammar.keywords import KEYWORD, Meaning, line_of
from domain.oracle.grammar.lines import LINE
from domain.oracle.grammar.mechanics.defining import said
from domain.oracle.grammar.numbers import COUNTED
from domain.oracle.grammar.players import PLAYERS
from domain.oracle.syntax import Category, require


@KEYWORD('<:kicker|multikicker> <"price>')
def _kicker(keyword: str, cost: Cost, words: str) -> Meaning:
    return (
        AdditionalCost((cost,), (f"Pay the kicker cost, {words.strip('—. ')}",), "kicker", keyword == "multikicker"),
    )


def additional(keyword: str, *more: Meaning, repeatable: bool = False) -> None:
    """A keyword that is an optional additional cost, and the abilities that ask whether it was paid."""
    KEYWORD.add(
        f'{keyword} <"price>',
        lambda cost, words: (
            AdditionalCost((cost,), (f"Pay the {keyword} cost, {words.strip('—. ')}",), keyword, repeatable),
            *(part for meaning in more for part in meaning),
        ),
    )


additional("buyback", (Afterwards("Return ~ to its owner's hand.", CostPaid("buyback")),))
additional("entwine")
additional(
    "replicate",
    (
        "When you cast ~, if its replicate cost was paid, copy it for each time its replicate cost was paid."
        " You may choose new targets for the copies.",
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
KEYWORD.add("escalate <price>", lambda cost: (PerExtraMode(cost),))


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
CONDITION.add("(its|~ 's) <:casualty|conspire|offspring|replicate|squad> cost was paid", CostPaid)

_PRICED = Category[tuple[tuple[str, Effect, str], ...]]("priced modes")
_PRICED.add('+ <mana> — <"instructions> [<priced modes>]', lambda *mode: (mode[:3], *(mode[3] or ())))


def _priced(modes: tuple[tuple[str, Effect, str], ...], most: int) -> Effect:
    """CR 702.172a, 702.183a."""
    prices, effects, _ = zip(*modes, strict=True)
    return Modal(effects, tuple(f"{price} — {text.strip()}" for price, _, text in modes), 1, most, prices)


INSTRUCTIONS.add("spree \n <priced modes>", lambda modes: _priced(modes, len(modes)))
_TIERS = Category[tuple[tuple[str, Effect, str], ...]]("tiers")
_TIERS.add('• <mana> — <"instructions> [<tiers>]', lambda *mode: (mode[:3], *(mode[3] or ())))
INSTRUCTIONS.add("tiered \n <tiers>", lambda modes: _priced(modes, 1))


@LINE('as an additional cost to cast ~ , you may <"cost> .')
def _optional_action(cost: Cost, words: str) -> Meaning:
    """The rest of the card asks about it by the action's name (CR 701.4b, 701.59c)."""
    action = words.split()[0]
    require(action in ("behold", "blight", "collect"))
    return (AdditionalCost((cost,), (line_of(words),), action),)


CONDITION.words({"evidence was collected": CostPaid("collect"), "~ 's additional cost was paid": CostPaid("blight")})
CONDITION.add("(a|an) <subtype> was beheld", lambda _: CostPaid("behold"))

# `domain.oracle.frames` adds the line that gives the gift (CR 702.174).
KEYWORD.add(
    "gift <:a card|a Food|a Treasure|a tapped Fish|an extra turn|an Octopus>",
    lambda gift: (AdditionalCost((Cost(actions=(PromiseGift(),)),), (f"Promise an opponent {gift}",), "gift"),),
)
CONDITION.words({"the gift was promised": CostPaid("gift"), "the gift wasn't promised": Negated(CostPaid("gift"))})
PLAYERS.words({"the promised opponent": Promised()})
