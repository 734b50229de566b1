"""Keywords that change how, when or from where a spell is cast."""

from domain.abilities import restrictions as r
from domain.abilities.amounts import Number, TimesPaid
from domain.abilities.conditions import Compares, CostPaid, During, Negated, WasCast
from domain.abilities.effects.flow import Modal
from domain.abilities.filters import Comparison, Is, Not
from domain.abilities.kinds import (
    AdditionalCost,
    Afterwards,
    AlternativeCost,
    Cost,
    PerExtraMode,
    Special,
    Standing,
    Static,
)
from domain.abilities.mechanics import faces, later
from domain.abilities.mechanics.actions import ManaSpentOnIt
from domain.abilities.node import Effect
from domain.abilities.selectors import Objects, Players, Source, You
from domain.events.terms import Step, Zone
from domain.oracle.grammar.conditions import CONDITION, CONDITIONS
from domain.oracle.grammar.costs import COST
from domain.oracle.grammar.descriptions import SPELL, narrowed
from domain.oracle.grammar.instructions import INSTRUCTIONS
from domain.oracle.grammar.keywords import KEYWORD, Meaning, alternative, stands_for
from domain.oracle.grammar.lines import LINE
from domain.oracle.grammar.mechanics.defining import said
from domain.oracle.grammar.nouns import whole
from domain.oracle.grammar.numbers import COUNTED, TERM
from domain.oracle.grammar.players import PLAYERS
from domain.oracle.grammar.verbs.forms import ACTION, CLAUSE, verb
from domain.oracle.syntax import Category, require

GRAVEYARD, END_STEP = Zone.GRAVEYARD, "at the beginning of the next end step."

alternative("flashback", zone=GRAVEYARD)
alternative("evoke", "When ~ enters, if its evoke cost was paid, its controller sacrifices it.")
alternative("overload", overloads=True)
KEYWORD.words({"flashback": (AlternativeCost("flashback", None, "Flashback", GRAVEYARD),)})


@KEYWORD("awaken <integer> — <mana>")
def _awaken(count: int, mana: str) -> Meaning:
    text = (
        f"Put {count} +1/+1 counters on target land you control."
        " That land becomes a 0/0 Elemental creature with haste. It's still a land."
    )
    return (AlternativeCost("awaken", Cost(mana), f"Awaken {count}—{mana}", adds_text=text),)


@KEYWORD('<:kicker|multikicker> <"price>')
def _kicker(keyword: str, cost: Cost, words: str) -> Meaning:
    return (
        AdditionalCost((cost,), (f"Pay the kicker cost, {words.strip('—. ')}",), "kicker", keyword == "multikicker"),
    )


alternative(
    "dash", "~ has haste as long as its dash cost was paid.", on_entering=f"Return ~ to its owner's hand {END_STEP}"
)
alternative(
    "blitz",
    '~ has haste and "When ~ is put into a graveyard from the battlefield, draw a card"'
    " as long as its blitz cost was paid.",
    on_entering=f"Sacrifice ~ {END_STEP}",
)
alternative("warp", on_entering=f"Exile ~ with warp {END_STEP}", zone=Zone.HAND)
alternative("escape", zone=GRAVEYARD)
alternative("disturb", zone=GRAVEYARD, face=1)
alternative("bestow", kind=faces.Bestow)
CONDITION.add("~ escaped", lambda: CostPaid("escape"))
CONDITION.add("(its|~ 's) <:madness|suspend|warp|offspring|squad> cost was paid", CostPaid)
CONDITION.words({"~ was foretold": CostPaid("foretell")})
ACTION.add("exile <objects> with <:warp|adventure>", later.ExileForLater)
verb("airbend <objects>", lambda what: later.ExileForLater(what, "airbend"))
LINE.add(
    '~ escapes with <"number> <"counters> on it .',
    lambda _, count, __, counters: (f"If ~ escaped, it enters with {count} {counters} on it.",),
)


def _provided(keyword: str, condition: str, zone: Zone | None = None) -> None:
    KEYWORD.add(
        f"{keyword} <mana>",
        lambda mana: (
            AlternativeCost(keyword, Cost(mana), f"{keyword.capitalize()} {mana}", zone, said(CONDITIONS, condition)),
        ),
    )


_provided("spectacle", "an opponent lost life this turn")
_provided("surge", "you've cast a spell this turn")
_provided("mayhem", "you discarded ~ this turn", GRAVEYARD)


def _from_graveyard(keyword: str, extra: str = "") -> None:
    def meaning() -> Meaning:
        actions = said(COST, extra).actions if extra else ()
        return (AlternativeCost(keyword, None, keyword.capitalize(), GRAVEYARD, extra=actions),)

    KEYWORD.add(keyword, meaning)


_from_graveyard("jump-start", "Discard a card")
_from_graveyard("retrace", "Discard a land card")
_from_graveyard("aftermath")
KEYWORD.add(
    "web-slinging <mana>",
    lambda mana: (
        AlternativeCost(
            "web-slinging",
            said(COST, f"{mana}, Return a tapped creature you control to its owner's hand"),
            f"Web-slinging {mana}",
        ),
    ),
)


@KEYWORD("prototype <mana> — <size>")
def _prototype(mana: str, size: tuple[Number, Number]) -> Meaning:
    power, toughness = (number.number for number in size)
    return (faces.Prototype("prototype", None, f"Prototype {mana}", mana=mana, power=power, toughness=toughness),)


@KEYWORD("<:morph|megamorph|disguise> <price>")
def _morph(keyword: str, cost: Cost) -> Meaning:
    """CR 702.37, 702.168. The X of such a cost would have to reach the card's other abilities."""
    require("{X}" not in cost.mana)
    way, lines = ("disguise", ("Ward {2}",)) if keyword == "disguise" else ("morph", ())
    return faces.CastFaceDown(way, Cost("{3}"), "Face down", lines=lines), Special(
        keyword, cost, int(keyword == "megamorph")
    )


alternative("foretell", Special("foretell", Cost("{2}")), offered=False)
KEYWORD.add("plot <mana>", lambda mana: (Special("plot", Cost(mana)),))
alternative(
    "madness",
    Static((Standing(Source(), (later.Madness(),)),), (Zone.HAND,)),
    "When you discard ~, if it's in exile, you may cast it with madness. If you don't, put it into your graveyard.",
    offered=False,
)
CLAUSE.add("you may cast it with <:madness|suspend>", later.CastWithKeyword)
CLAUSE.words({"you may cast it transformed without paying its mana cost": later.CastWithKeyword("transformed")})


@KEYWORD("suspend <integer> — <mana>")
def _suspend(count: int, mana: str) -> Meaning:
    return (
        Special("suspend", Cost(mana), count),
        AlternativeCost("suspend", Cost(), "Without paying its mana cost", offered=False, on_entering=_HASTY),
        "At the beginning of your upkeep, if ~ is in exile and ~ has a time counter on it,"
        " remove a time counter from it.",
        "When the last time counter is removed from ~ while it's exiled, you may cast it with suspend.",
    )


_HASTY = "~ gains haste for as long as you control ~."


def additional(keyword: str, *more: Meaning, repeatable: bool = False) -> None:
    """A keyword that is an optional additional cost, and the abilities that ask whether it was paid."""
    KEYWORD.add(
        f'{keyword} <"price>',
        lambda cost, words: (
            AdditionalCost((cost,), (f"Pay the {keyword} cost, {words.strip('—. ')}",), keyword, repeatable),
            *(part for meaning in more for part in meaning),
        ),
    )


NEW_TARGETS = "You may choose new targets for the copies."
additional("buyback", (Afterwards("Return ~ to its owner's hand.", CostPaid("buyback")),))
additional("entwine")
additional(
    "replicate",
    (f"When you cast ~, copy it for each time its replicate cost was paid. {NEW_TARGETS}",),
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


_COPIED = "When you cast ~, if its %s cost was paid, copy it. " + NEW_TARGETS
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
CONDITION.add("its <:casualty|conspire> cost was paid", CostPaid)

stands_for("storm", f"When you cast ~, copy it for each other spell that was cast before it this turn. {NEW_TARGETS}")
stands_for("cascade", "When you cast ~, cascade.")
verb("cascade", later.Discover)
verb("discover <number>", later.Discover)
REBOUND = "Exile ~. At the beginning of your next upkeep, you may cast it without paying its mana cost."
KEYWORD.words({"rebound": (Afterwards(REBOUND, WasCast(Source(), Zone.HAND)),)})

_EVERYTHING = Objects((), tuple(Zone))
_FROZEN = (
    Standing(Players(), (r.CantCast(Objects((Not(Is(Source())),), (Zone.STACK,))),)),
    Standing(_EVERYTHING, (r.CantActivate(True),)),
)
KEYWORD.words({"split second": (Static(_FROZEN, (Zone.STACK,)),)})

_PRICED = Category[tuple[tuple[str, Effect, str], ...]]("priced modes")
_PRICED.add('+ <mana> — <"instructions> [<priced modes>]', lambda *mode: (mode[:3], *(mode[3] or ())))


@INSTRUCTIONS("spree \n <priced modes>")
def _spree(modes: tuple[tuple[str, Effect, str], ...]) -> Effect:
    prices, effects, texts = zip(*modes, strict=True)
    return Modal(effects, tuple(f"{price} — {text.strip()}" for price, _, text in modes), 1, len(texts), prices)


_SPENT = "spent to cast (it|~)"
COUNTED.words({f"(color|colors) of mana {_SPENT}": ManaSpentOnIt(Source(), "colors")})
TERM.add("the amount of mana spent to cast <particular>", ManaSpentOnIt)
CONDITION.add(
    f"[at least <integer>] <one mana> was {_SPENT}",
    lambda count, type: Compares(ManaSpentOnIt(Source(), type), Comparison.AT_LEAST, Number(count or 1)),
)
CONDITION.add(
    f"at least <integer> <color> mana was {_SPENT}",
    lambda count, color: Compares(ManaSpentOnIt(Source(), color), Comparison.AT_LEAST, Number(count)),
)

# An Adventure's or Omen's frame says this, in the words of `domain.oracle.frames`.
LINE.add('resolving : <"instructions>', lambda _, text: (Afterwards(text, WasCast(Source())),))

KEYWORD.add(
    "sneak <mana>",
    lambda mana: (
        AlternativeCost(
            "sneak",
            said(COST, f"{mana}, Return an unblocked creature you control to its owner's hand"),
            f"Sneak {mana}",
            only_if=During(You(), (Step.DECLARE_BLOCKERS,)),
            any_time=True,
        ),
    ),
)

# `domain.oracle.frames` adds the line that gives the gift (CR 702.174).
KEYWORD.add(
    "gift <:a card|a Food|a Treasure|a tapped Fish|an extra turn|an Octopus>",
    lambda gift: (AdditionalCost((Cost(actions=(later.PromiseGift(),)),), (f"Promise an opponent {gift}",), "gift"),),
)
CONDITION.words({"the gift was promised": CostPaid("gift"), "the gift wasn't promised": Negated(CostPaid("gift"))})
PLAYERS.words({"the promised opponent": later.Promised()})

LINE.add(
    'cleave <mana> <bar> <"instructions>',
    lambda mana, _, __, text: (AlternativeCost("cleave", Cost(mana), f"Cleave {mana}", new_text=text),),
)


@LINE("once during each of your turns , you may cast (a|an) <description> from your graveyard .")
def _once_a_turn(spell: Objects) -> Meaning:
    require(spell.zones == (Zone.STACK,))
    cards = narrowed(whole(GRAVEYARD, You()), *(test for test in spell.filters if test != SPELL))
    return (Static((Standing(cards, (r.MayPlay(once_a_turn=True),), During(You())),)),)
