"""A whole line of rules text: keywords, or one ability (CR 113.2c)."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from domain.abilities.amounts import Number
from domain.abilities.casting_abilities import AdditionalCost, AlternativeCost, DiscardsAtWill, OpeningHandAction
from domain.abilities.conditions import Both, IsIn, Negated, SorceryTiming
from domain.abilities.effects.flow import Did, If, May, NotYetThisTurn, OncePerTurn, Sequence
from domain.abilities.effects.game import MayCast
from domain.abilities.effects.zones import Discard
from domain.abilities.kinds import BATTLEFIELD, Activated, Cost, Named, Spell, Standing, Triggered
from domain.abilities.node import Condition, Effect, Node, Selector
from domain.abilities.picks import Target
from domain.abilities.scripts import Script
from domain.abilities.selectors import Attached, Players, Source, SourceIn, You
from domain.events.terms import Zone
from domain.oracle.grammar.keywords import Meaning, line_of
from domain.oracle.grammar.statics import static, zones_asked
from domain.oracle.grammar.triggers import Trigger
from domain.oracle.pronouns import IT, THAT_PLAYER
from domain.oracle.syntax import Category, require, series

KEYWORDS = Category[tuple[str, ...]]("keywords")
"""A line such as "Flying, vigilance" is several abilities, which an object can lose one by one."""
KEYWORDS.add('<"keyword> [(,|;) <keywords>]', lambda _, text, rest: (line_of(text), *(rest or ())))

LINE = Category[Meaning]("line")
LINE.add("<keyword> [.]", lambda meaning: meaning)


def _zone_named(*nodes: Node | None) -> tuple[Zone, ...]:
    """CR 113.6m: an ability that moves its source out of a zone, or asks that it be there, functions there."""
    for node in filter(None, nodes):
        if isinstance(node, Condition) and (zones := zones_asked(node)):
            return zones
        for part in node.walk():
            if isinstance(part, SourceIn):
                return (part.zone,)
            if isinstance(part, Discard) and part.what == Source():
                return (Zone.HAND,)
    return ()


Limit = Callable[[Activated], Activated]
LIMIT = Category[Limit]("activation limit")
LIMIT.words({"as a sorcery": lambda ability: replace(ability, as_sorcery=True)})
LIMIT.words({"once each turn": lambda ability: replace(ability, per_turn=1)})
LIMIT.add(
    "[no more than] <times> each turn",
    lambda most: require(isinstance(most, Number)) or partial(replace, per_turn=most.number),
)
LIMIT.words({"once": lambda ability: replace(ability, once=True)})
LIMIT.add("<timing>", lambda so: lambda old: replace(old, only_if=Both(old.only_if, so) if old.only_if else so))
LIMIT.words({"as an instant": partial(replace, as_instant=True)})
series("activation limits", "activation limit", ", and only|and only|, only")
_USERS = Category[Selector]("who may activate")
_USERS.words({"any player may": Players(), "only your opponents may": Players(opponents=True)})
_USERS.add("only !(your opponents) <players> may", lambda who: who.substituted(IT, Source()))


@LINE("<cost> : <instructions> <who may activate> activate this ability [(but|and) only <activation limits>] .")
def _for_anyone(cost: Cost, effect: Effect, who: Selector, limits: tuple[Limit, ...] | None) -> Meaning:
    (ability,) = _activated(cost, effect, limits)
    assert isinstance(ability, Activated)
    when = ability.only_if and ability.only_if.substituted(THAT_PLAYER, You())  # "You" is whoever activates it.
    return (replace(ability, only_if=when, open_to=who),)


def activated(cost: Cost, effect: Effect) -> Activated:
    moves_itself = any(Source() in action.children() and not isinstance(action, Discard) for action in cost.actions)
    zones = () if moves_itself else _zone_named(cost, effect)
    return Activated(cost, zones or BATTLEFIELD, script=Script(effect))


@LINE("<cost> : <instructions> [activate [this ability] [only] <activation limits> .]")
def _activated(cost: Cost, effect: Effect, limits: tuple[Limit, ...] | None) -> Meaning:
    ability = activated(cost, effect)
    for limit in limits or ():
        ability = limit(ability)
    asked = ability.only_if and any(isinstance(it, IsIn) and it.what == Source() for it in ability.only_if.walk())
    if asked and ability.only_if and ability.zones == BATTLEFIELD:  # CR 113.6b
        ability = replace(ability, zones=zones_asked(ability.only_if))
    return (ability,)


@LINE("<loyalty cost> : <instructions>")
def _loyalty(cost: Cost, effect: Effect) -> Meaning:
    return (Activated(cost, as_sorcery=True, loyalty=True, script=Script(effect)),)


@LINE(
    "<trigger> , [if <condition> ,] <instructions>"
    " [this ability triggers only <:once each turn|twice each turn|once> .]"
)
def _triggered(trigger: Trigger, condition: Condition | None, effect: Effect, once: str | None) -> Meaning:
    about_itself = any(pattern.contains((Source, Attached)) for pattern in trigger.patterns)
    zones = () if about_itself else _zone_named(condition, effect)
    patterns, per_batch = trigger
    limit, script = 1 + once.startswith("twice") if once else None, Script(effect)
    return (Triggered(patterns, condition, per_batch, limit, zones=zones, ever=once == "once", script=script),)


@LINE("<trigger> , [if <condition> ,] <instructions> do this only once each turn .")
def _once_each_turn(trigger: Trigger, condition: Condition | None, effect: Effect) -> Meaning:
    offers = [node for node in effect.walk() if isinstance(node, May | MayCast)]
    offers = [node for node in offers if isinstance(node, May)] or offers
    require(len(offers) == 1)
    if isinstance(offer := offers[0], May):
        noted: Effect = replace(offer, effect=OncePerTurn(offer.effect))
    else:
        noted = Sequence((offer, If(Did(), OncePerTurn(Sequence(())))))
    once = Script(effect).substituted(offer, noted).effect
    only_if = Both(condition, NotYetThisTurn()) if condition else NotYetThisTurn()
    return _triggered(trigger, only_if, once, None)


LINE.words({"you may discard ~ any time you could cast an instant .": (DiscardsAtWill(),)})
LINE.words({"~ can be your commander .": (Named("Can be your commander"),)})
LINE.add("a deck can have (any number of|up to <integer>) cards named ~ .", lambda *_: (Named("Deck limit"),))


@LINE("<static sentences> .")
def _static(sentences: tuple[tuple[Standing, ...], ...]) -> Meaning:
    """What is said of a target is an instruction."""
    ability = static(*(effect for effects in sentences for effect in effects))
    return require(not any(isinstance(effect.subject, Target) for effect in ability.effects)) or (ability,)


@LINE(
    "if ~ is in your opening hand [<:and you 're not the starting player>] , you may begin the game with (it|~) on the"
    ' battlefield [with a <"counters> on it] . [if you do , <"instructions>]'
)
def _begins_there(not_first: str | None, _: str | None, counter: str | None, __: object, then: str | None) -> Meaning:
    text = f"Put ~ onto the battlefield{f' with a {counter} on it' if counter else ''}. {line_of(then) if then else ''}"
    return (OpeningHandAction(text.strip(), unless_first=bool(not_first)),)


LINE.add(
    'you may reveal ~ from your opening hand . if you do , <"instructions>',
    lambda _, text: (OpeningHandAction(f"Reveal ~. {line_of(text)}", "reveal ~"),),
)

Options = tuple[tuple[Cost, str], ...]
Category[Options]("cost options").add(
    '<"cost> [or <cost options>]', lambda cost, words, rest: ((cost, line_of(words)), *(rest or ()))
)


@LINE("as an additional cost to cast ~ , <cost options> .")
def _additional(options: Options) -> Meaning:
    costs, labels = zip(*options, strict=True)
    return (AdditionalCost(costs, labels),)


@LINE("""[if <condition> ,] you may <"cost> rather than pay ~ 's mana cost .""")
def _alternative(condition: Condition | None, cost: Cost, words: str) -> Meaning:
    return (AlternativeCost("alternative", cost, line_of(words), only_if=condition),)


LINE.add(
    "if <condition> , you may cast (~|it) without paying its mana cost .",
    lambda so: (AlternativeCost("alternative", Cost(), "Without paying its mana cost", only_if=so),),
)
LINE.add("""[if <condition> ,] rather than pay ~ 's mana cost , you may <"cost> .""", _alternative)
LINE.add(
    "you may cast ~ as though it had flash if you pay <mana> more to cast it .",
    lambda mana: (
        AlternativeCost("flash", None, f"As though it had flash, for {mana} more", any_time=True, surcharge=mana),
    ),
)


@LINE('you may cast ~ as though it had flash if you <"cost> as an additional cost to cast it .')
def _flash_for_a_deed(cost: Cost, words: str) -> Meaning:
    require(not cost.mana)
    return (AlternativeCost("flash", None, f"As though it had flash: {words}", any_time=True, extra=cost.actions),)


_HASTY = AlternativeCost(
    "flash",
    None,
    "As though it had flash",
    only_if=Negated(SorceryTiming()),
    on_entering="At the beginning of the next cleanup step, ~'s controller sacrifices it.",
    any_time=True,
)
LINE.words(
    {
        "you may cast ~ as though it had flash . if you cast it any time a sorcery couldn't have been cast , the"
        " controller of the permanent it becomes sacrifices it at the beginning of the next cleanup step .": (_HASTY,)
    }
)
LINE.add("<instructions>", lambda effect: (Spell(script=Script(effect)),), fallback=True)


LINE.add(
    '<"cost> or <"cost> : <"instructions> [<:any player may activate this ability> .]',
    lambda *parts: tuple(
        f"{line_of(cost)}: {parts[5]}" + " Any player may activate this ability." * bool(parts[6])
        for cost in (parts[1], parts[3])
    ),
    fallback=True,
)
LINE.words({"this ability works only in Planechase games .": (Named("Planechase"),)})  # CR 901
