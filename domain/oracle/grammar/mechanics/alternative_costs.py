"""Keywords that are another way to cast a spell (CR 118.9)."""

from typing import Any

from domain.abilities.amounts import Number, Period, X
from domain.abilities.casting_abilities import AlternativeCost, Special
from domain.abilities.combat_patterns import DealsDamage
from domain.abilities.conditions import Compares, CostPaid, During, Fits
from domain.abilities.described_objects import Objects
from domain.abilities.filters import AnyOf, ControlledBy, IsCommander, OfSubtype, PaidFor
from domain.abilities.kinds import Ability, Cost
from domain.abilities.node import Filter
from domain.abilities.relations import Aspect, Shares
from domain.abilities.selectors import Players, Source, You
from domain.events.terms import Step, Zone
from domain.mechanics import faces
from domain.oracle.grammar.conditions import CONDITION, CONDITIONS, SOME, happened
from domain.oracle.grammar.costs import COST
from domain.oracle.grammar.keywords import KEYWORD, Meaning
from domain.oracle.grammar.lines import LINE
from domain.oracle.syntax import said

GRAVEYARD, END_STEP = Zone.GRAVEYARD, "at the beginning of the next end step."


def alternative(keyword: str, *more: Ability | str, kind: type[AlternativeCost] = AlternativeCost, **how: Any) -> None:
    """With perhaps some abilities besides."""
    KEYWORD.add(
        f'{keyword} <"price>',
        lambda cost, words: (kind(keyword, cost, f"{keyword.capitalize()} {words.strip('—. ')}", **how), *more),
    )


alternative("flashback", zone=GRAVEYARD)
KEYWORD.add(
    "flashback — <\"cost> . if you cast ~ this way , X can't be 0 .",
    lambda cost, words: (
        AlternativeCost("flashback", cost, f"Flashback {words}", GRAVEYARD, as_announced=Compares(X(), *SOME)),
    ),
)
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


alternative(
    "dash", "~ has haste as long as its dash cost was paid.", on_entering=f"Return ~ to its owner's hand {END_STEP}"
)
alternative(
    "blitz",
    '~ has haste and "When ~ is put into a graveyard from the battlefield, draw a card"'
    " as long as its blitz cost was paid.",
    on_entering=f"Sacrifice ~ {END_STEP}",
)
alternative("escape", zone=GRAVEYARD)
alternative("disturb", zone=GRAVEYARD, face=1)
alternative("bestow", kind=faces.Bestow)
CONDITION.add(
    "(its|his|her|~ 's) <:emerge|freerunning|impending|madness|mayhem|prowl|sneak|warp|web-slinging> cost was paid",
    CostPaid,
)
CONDITION.add(
    "<particular> was cast for its <:warp|blitz|dash|evoke|madness> cost", lambda what, way: Fits(what, (PaidFor(way),))
)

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
_provided("surge", "your team has cast a spell this turn")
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
    """CR 702.37, 702.168."""
    way, lines = ("disguise", ("Ward {2}",)) if keyword == "disguise" else ("morph", ())
    return faces.CastFaceDown(way, Cost("{3}"), "Face down", lines=lines), Special(
        keyword, cost, int(keyword == "megamorph")
    )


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


@KEYWORD("impending <integer> — <mana>")
def _impending(count: int, mana: str) -> Meaning:
    """CR 702.176a."""
    waiting = "~'s impending cost was paid and ~ has a time counter on it"
    return (
        AlternativeCost("impending", Cost(mana), f"Impending {count}—{mana}"),
        f"If ~'s impending cost was paid, ~ enters with {count} time counters on it.",
        f"As long as {waiting}, ~ isn't a creature.",
        f"At the beginning of your end step, if {waiting}, remove a time counter from ~.",
    )


KEYWORD.add(
    "escape — its mana cost , <cost> .",
    lambda cost: (AlternativeCost("escape", None, "Escape", GRAVEYARD, extra=cost.actions),),
)

# `domain.oracle.frames` adds the text that is left without the brackets (CR 702.148a).
LINE.add(
    'cleave <mana> — <"instructions>',
    lambda mana, _, text: (AlternativeCost("cleave", Cost(mana), f"Cleave {mana}", new_text=text),),
)


def _after_a_hit(keyword: str, by: Filter) -> None:
    """CR 702.76, 702.173."""
    hit = happened(DealsDamage(Objects((ControlledBy(You()), by)), Players(), True), Period.THIS_TURN)
    alternative(keyword, only_if=hit)


_after_a_hit("prowl", Shares(Aspect.CREATURE_TYPE, Source()))
_after_a_hit("freerunning", AnyOf((OfSubtype("Assassin"), IsCommander())))
