"""Keyword actions (CR 701)."""

from typing import Any

from domain.abilities import changes as ch
from domain.abilities import restrictions as r
from domain.abilities.amounts import ONE, ZERO, Statistic, Total
from domain.abilities.conditions import During, Fits
from domain.abilities.effects.flow import May, Select, Sequence
from domain.abilities.effects.lasting import Delayed, Lasting
from domain.abilities.effects.permanents import AddCounters
from domain.abilities.filters import ControlledBy
from domain.abilities.kinds import Cost, Script, Standing, Triggered
from domain.abilities.mechanics import actions as a
from domain.abilities.mechanics.progress import Announce, BecomesMarked, Mark, Marked, PerformedWith
from domain.abilities.node import Effect, Quality, Selector
from domain.abilities.patterns import Leaves, Performs
from domain.abilities.selectors import Affected, Chosen, Objects, Source, You
from domain.events.terms import Zone
from domain.events.values import Expiry
from domain.oracle.grammar.conditions import CONDITION
from domain.oracle.grammar.costs import PART
from domain.oracle.grammar.descriptions import ADJECTIVE, CREATURE
from domain.oracle.grammar.happenings import ACTS, DOES, HOLE
from domain.oracle.grammar.instructions import INSTRUCTIONS
from domain.oracle.grammar.keywords import of_itself
from domain.oracle.grammar.lines import LINE
from domain.oracle.grammar.mechanics.defining import said
from domain.oracle.grammar.nouns import whole
from domain.oracle.grammar.qualifiers import QUALIFIER
from domain.oracle.grammar.verbs.forms import ACTION, DEED, verb
from domain.oracle.pronouns import SUBJECT, Topic


def defined(phrase: str, text: str) -> None:
    """The text of the phrase's slots goes in at `$1`, `$2` and so on."""

    def meaning(*values: object) -> Effect:
        filled = text
        for number, words in enumerate(values[1::2], 1):
            filled = filled.replace(f"${number}", str(words))
        return said(INSTRUCTIONS, filled)

    verb(phrase.replace("<", '<"'), meaning)


def about(what: Selector, *effects: Effect) -> Effect:
    """Several instructions whose SUBJECT is named once."""
    return Sequence((Select(Topic(what)), *effects))


def has(expiry: Expiry, *qualities: Quality) -> Effect:
    return Lasting(Standing(SUBJECT, qualities), expiry)


verb("proliferate", a.Proliferate)
DEED.words({"(explores|explore)": a.Explore(SUBJECT)})
DEED.add("(connives|connive) [<number>]", lambda count: a.Connive(SUBJECT, count or ONE))
DOES.add("<:explores|connives>", lambda action: PerformedWith(HOLE, action[:-1]))
ACTS.words({"proliferate": Performs(HOLE, "proliferate")})
verb("move a <counters> from <objects> onto <other things>", a.MoveCounter)
QUALIFIER.add("that (shares|share) a color with <particular>", a.SharesColor)

defined("monstrosity <number>", "If ~ isn't monstrous, put $1 +1/+1 counters on ~ and it becomes monstrous.")
defined("adapt <number>", "If ~ has no +1/+1 counters on it, put $1 +1/+1 counters on ~.")
defined("support <integer>", "Put a +1/+1 counter on each of up to $1 other target creatures.")
defined("populate", "Create a token that's a copy of a creature token you control.")
defined("blight <number>", "Put $1 -1/-1 counters on a creature you control.")
defined(
    "amass <subtype> <number>",
    "If you don't control an Army creature, create a 0/0 black $1 Army creature token."
    " Put $2 +1/+1 counters on an Army creature you control."
    " That creature becomes a $1 in addition to its other types.",
)
defined(
    "earthbend <number>",
    "Target land you control becomes a 0/0 creature with haste in addition to its other types."
    " Put $1 +1/+1 counters on it. Bring it back when it dies or is exiled.",
)
ACTION.add(
    "exploit a creature", lambda: Sequence((Announce("exploit", Source()), said(ACTION, "sacrifice a creature")))
)
DOES.words({"exploits a creature": PerformedWith(HOLE, "exploit")})
DEED.add(
    'endures <"number>',
    lambda count, words: Sequence(
        (
            May(AddCounters("+1/+1", SUBJECT, count), f"put {words} +1/+1 counters on it"),
            said(INSTRUCTIONS, f"If you don't, create a {words}/{words} white Spirit creature token."),
        )
    ),
)


@ACTION("bring <particular> back when it dies or is exiled")
def _bring_back(what: Selector) -> Effect:
    """CR 701.66a."""
    patterns = tuple(Leaves(what, to=zone) for zone in (Zone.GRAVEYARD, Zone.EXILE))
    back = said(INSTRUCTIONS, "Return it to the battlefield tapped under your control.")
    return Delayed(Triggered(patterns, once=True, script=Script(back)))


_MINE = Objects((CREATURE, ControlledBy(You())))
_WEAKEST = Chosen(Objects((*_MINE.filters, a.Least(Statistic.TOUGHNESS, _MINE))))
verb("bolster <number>", lambda count: AddCounters("+1/+1", _WEAKEST, count))
PART.add(
    "collect evidence <integer>",
    lambda total: Cost(actions=(a.PayInTotal(whole(Zone.GRAVEYARD, You()), Statistic.MANA_VALUE, total),)),
)
PART.add('blight <"integer>', lambda _, count: Cost(actions=(said(INSTRUCTIONS, f"Blight {count}."),)))

MARKS = ("monstrous", "renowned", "saddled", "suspected")
ADJECTIVE.add(f"<:{'|'.join(MARKS)}>", Marked)
ADJECTIVE.words({"counterless": Marked("without counters")})
CONDITION.words({"tribute wasn't paid": Fits(Source(), (Marked("without counters"),))})
DEED.add("becomes <:monstrous|renowned>", lambda name: Mark(SUBJECT, name))
DEED.words({"becomes saddled until end of turn": Mark(SUBJECT, "saddled")})
DOES.add("becomes <:monstrous|renowned>", lambda name: BecomesMarked(HOLE, name))

verb("goad <objects>", lambda what: about(what, has(Expiry.YOUR_NEXT_TURN, r.Goaded())))
verb(
    "detain <objects>",
    lambda what: about(what, has(Expiry.YOUR_NEXT_TURN, r.CantAttack(), r.CantBlock(), r.CantActivate())),
)
verb(
    "suspect <objects>",
    lambda what: about(
        what, Mark(SUBJECT, "suspected"), has(Expiry.NEVER, ch.GainAbilities(("Menace",)), r.CantBlock())
    ),
)
_EXERT = about(
    Source(),
    Lasting(Standing(SUBJECT, (r.DoesntUntap(),), During(You())), Expiry.YOUR_NEXT_UNTAP),
    Announce("exert", SUBJECT),
)
ACTION.words({"exert ~": _EXERT})
ACTS.add("exert <some>", lambda what: PerformedWith(what, "exert", HOLE))
LINE.add(
    'you may exert ~ as (it|he|she) attacks . [when you do , <"instructions>]',
    lambda _, text: (*of_itself(r.MayExert()), *([f"When you exert ~, {text}"] if text else [])),
)


@ACTION("double <object's> <:power and toughness|power> until end of turn")
@ACTION("double the <:power and toughness|power> of <objects> until end of turn")
def _double(*words: Any) -> Effect:
    """CR 701.10b."""
    what, which = sorted(words, key=lambda word: isinstance(word, str))
    power, toughness = (Total(statistic, Affected()) for statistic in (Statistic.POWER, Statistic.TOUGHNESS))
    return Lasting(
        Standing(what, (ch.ModifySize(power, toughness if "toughness" in which else ZERO),)), Expiry.END_OF_TURN
    )


verb("double the number of <counters> on <objects>", a.DoubleCounters)
