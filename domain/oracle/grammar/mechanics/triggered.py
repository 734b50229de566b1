"""Keywords that are triggered abilities, other than those of combat."""

from domain.abilities.amounts import ONE, Statistic, Total
from domain.abilities.conditions import Both, Compares, Either, Fits
from domain.abilities.described_objects import Objects
from domain.abilities.effects.flow import By, May, Select, Sequence
from domain.abilities.effects.permanents import AddCounters
from domain.abilities.filters import Comparison
from domain.abilities.node import Effect
from domain.abilities.picks import Chosen
from domain.abilities.selectors import Players, Recalled, Source
from domain.events.players import DECLINES_UPKEEP, PAYS_ECHO, PAYS_UPKEEP
from domain.events.slots import Slot
from domain.mechanics.actions import Exploit
from domain.mechanics.backup import IsBackup
from domain.mechanics.copies import CopySpell
from domain.mechanics.designations import PerformedWith
from domain.mechanics.mana_spent import ManaSpentOn
from domain.mechanics.progress import ArrivedSinceLastUpkeep
from domain.oracle.grammar.conditions import CONDITION
from domain.oracle.grammar.descriptions import ABILITY, CREATURE, HEAD, STACK
from domain.oracle.grammar.forms import ACTION
from domain.oracle.grammar.happenings import ACTS, DOES, HOLE
from domain.oracle.grammar.keywords import KEYWORD, Meaning
from domain.oracle.grammar.mechanics.defining import stands_for, triggered
from domain.oracle.pronouns import THAT_PLAYER
from domain.oracle.syntax import said

UPKEEP, FALLS = "At the beginning of your upkeep", "When ~ is put into a graveyard from the battlefield"


def _uncapitalized(words: str) -> str:
    return words[0].lower() + words[1:]


WARD = "Whenever ~ becomes the target of a spell or ability an opponent controls,"
WARD += " counter that spell or ability unless that player"
stands_for("ward <mana>", f"{WARD} pays $1.")
stands_for("ward {X} , where X is <amount>", f"{WARD} pays mana equal to $1.")
KEYWORD.add('ward — <"one action> .', lambda _, words: (f"{WARD} {_uncapitalized(words).replace(' ', 's ', 1)}.",))
stands_for("ward — discard a card or pay <mana> .", f"{WARD} discards a card or pays $1.")
stands_for("ward — collect evidence <integer> .", f"{WARD} collects evidence $1.")

ECHO = f"{UPKEEP}, if ~ came under your control since the beginning of your last upkeep, sacrifice ~ unless you"
CONDITION.words({"~ came under your control since the beginning of your last upkeep": ArrivedSinceLastUpkeep()})
stands_for("echo <mana>", f"{ECHO} pay $1.")
KEYWORD.add('echo — <"one action> .', lambda _, words: (f"{ECHO} {_uncapitalized(words)}.",))
AGE = f"{UPKEEP}, if ~ is on the battlefield, put an age counter on ~. Then sacrifice it unless you pay"
stands_for("cumulative upkeep <mana>", f"{AGE} $1 for each age counter on ~.")
KEYWORD.add(
    "cumulative upkeep <one mana> or <one mana>",
    lambda *ways: (f"{AGE} {{{'/'.join(ways)}}} for each age counter on ~.",),
)


@KEYWORD('cumulative upkeep — !(pay <integer> life) <"one action> .')
@KEYWORD('cumulative upkeep — <"causing> .')
def _cumulative_upkeep(cost: Effect, words: str) -> Meaning:
    """CR 702.24a. What gets a counter is chosen for each age counter anew."""
    aged, anew = AGE.partition(" Then ")[0], isinstance(cost, AddCounters) and cost.contains(Chosen)
    times = "X times, where X is the number of age counters on ~" if anew else "for each age counter on ~"
    return (f"{aged} Then you may {_uncapitalized(words)} {times}. If you don't, sacrifice ~.",)


ACTS.words({"(pay|pays) ~ 's echo cost": PerformedWith(Source(), PAYS_ECHO, HOLE)})
ACTS.words({"pay ~ 's cumulative upkeep": PerformedWith(Source(), PAYS_UPKEEP, HOLE)})
ACTS.words({"doesn't pay ~ 's cumulative upkeep": PerformedWith(Source(), DECLINES_UPKEEP, HOLE)})

stands_for("cumulative upkeep — pay <integer> life .", f"{AGE} $1 life for each age counter on ~.")

stands_for("afterlife <integer>", f"{FALLS}, create $1 1/1 white and black Spirit creature token$s with flying.")
for keyword, kind in (("undying", "+1/+1"), ("persist", "-1/-1")):
    stands_for(
        keyword,
        f"{FALLS}, if it had no {kind} counters on it,"
        f" return it to the battlefield under its owner's control with a {kind} counter on it.",
    )
stands_for(
    "soulshift <integer>",
    f"{FALLS}, you may return target Spirit card with mana value $1 or less from your graveyard to your hand.",
)
stands_for(
    "champion (a|an) <bare description>",
    "When ~ enters, sacrifice it unless you exile another $1 you control.",
    "When ~ leaves the battlefield, return the exiled card to the battlefield under its owner's control.",
)
_RECOVER = (
    "When a creature is put into your graveyard from the battlefield, you may {}."
    " If you do, return ~ from your graveyard to your hand. If you don't, exile ~ from your graveyard."
)
stands_for("recover <mana>", _RECOVER.format("pay $1"))
KEYWORD.add('recover — <"action> .', lambda _, words: (_RECOVER.format(_uncapitalized(words)),))

stands_for("living weapon", "When ~ enters, create a 0/0 black Phyrexian Germ creature token, then attach ~ to it.")
stands_for("for mirrodin <bang>", "When ~ enters, create a 2/2 red Rebel creature token, then attach ~ to it.")
stands_for("job select", "When ~ enters, create a 1/1 colorless Hero creature token, then attach ~ to it.")
stands_for(
    "fabricate <integer>",
    "When ~ enters, you may put $1 +1/+1 counter$s on it."
    " If you don't, create $1 1/1 colorless Servo artifact creature token$s.",
)


@KEYWORD("exploit")
def _exploit() -> Meaning:
    words = "sacrifice a creature"
    return (triggered("When ~ enters", May(Exploit(said(ACTION, words)), words)),)


DOES.words({"exploits a creature": PerformedWith(HOLE, "exploit")})

_CREATURE, _GROWS = Fits(Source(), (CREATURE,)), AddCounters("+1/+1", Source(), ONE)
_SIZE = (Statistic.POWER, Statistic.TOUGHNESS)


@KEYWORD("evolve")
def _evolve() -> Meaning:
    """CR 702.100. What is not a creature is neither greater nor less (CR 702.100c)."""
    power, toughness = (Compares(Total(of, Recalled(Slot.IT)), Comparison.MORE, Total(of, Source())) for of in _SIZE)
    creatures = Both(_CREATURE, Fits(Recalled(Slot.IT), (CREATURE,)))
    return (triggered("Whenever a creature you control enters", _GROWS, Both(creatures, Either(power, toughness))),)


@KEYWORD("increment")
def _increment() -> Meaning:
    """CR 702.191a."""
    spent = ManaSpentOn(Recalled(Slot.IT))
    power, toughness = (Compares(spent, Comparison.MORE, Total(of, Source())) for of in _SIZE)
    return (triggered("Whenever you cast a spell", _GROWS, Both(_CREATURE, Either(power, toughness))),)


@KEYWORD("demonstrate")
def _demonstrate() -> Meaning:
    """CR 702.144a."""
    copy = CopySpell(Source(), retarget=True)
    both = Sequence((copy, Select(Chosen(Players(opponents=True))), By(THAT_PLAYER, copy)))
    return (triggered("When you cast ~", May(both, "copy it, and have an opponent copy it")),)


stands_for("prowess", "Whenever you cast a noncreature spell, ~ gets +1/+1 until end of turn.")
stands_for(
    "extort",
    "Whenever you cast a spell, you may pay {W/B}. If you do, each opponent loses 1 life"
    " and you gain life equal to the life lost this way.",
)
stands_for(
    "storm",
    "When you cast ~, copy it for each other spell that was cast before it this turn."
    " You may choose new targets for the copies.",
)


stands_for(
    "gravestorm",
    "When you cast ~, copy it for each permanent put into a graveyard from the battlefield this turn."
    " You may choose new targets for the copies.",
)
stands_for("ward — <mana> , pay <integer> life .", f"{WARD} pays $1 and $2 life.")

HEAD.words({"backup ability": Objects((ABILITY, IsBackup()), STACK)})
