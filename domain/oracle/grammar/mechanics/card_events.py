"""Triggers and questions about what has been done with cards, and how a permanent enters after something is done."""

from domain.abilities import card_patterns as c
from domain.abilities.amounts import Statistic, Total
from domain.abilities.changes import SetSize
from domain.abilities.conditions import During, Negated
from domain.abilities.counter_patterns import GetsCounters
from domain.abilities.derived_abilities import FromCardTypes, TakesCreatureTypes
from domain.abilities.described_objects import Objects
from domain.abilities.effects.flow import Select
from domain.abilities.effects.lasting import Delayed, Lasting
from domain.abilities.effects.words import ChooseWord
from domain.abilities.effects.zones import Exile
from domain.abilities.filters import AnyOf, HasKeyword, OfSubtype
from domain.abilities.kinds import Standing, Static, Triggered
from domain.abilities.node import Condition, Effect
from domain.abilities.origins import BroughtAbout, OfKeyword
from domain.abilities.patterns import While
from domain.abilities.picks import Target
from domain.abilities.restrictions import ReturnsAsYouUntap
from domain.abilities.scripts import Script
from domain.abilities.selectors import Source, You
from domain.abilities.subtypes import BASIC_LAND_TYPES, SUBTYPES
from domain.events.terms import CardType, Zone
from domain.events.values import Expiry
from domain.mechanics.casting_later import AsYouCascade
from domain.mechanics.entering import AsItEnters, EntersProvided
from domain.oracle.grammar.derived_abilities import DERIVED
from domain.oracle.grammar.descriptions import ABILITY, HEAD, STACK, UNPLACED
from domain.oracle.grammar.forms import CLAUSE
from domain.oracle.grammar.happenings import ACTS, DOES, HOLE, mills
from domain.oracle.grammar.keywords import Meaning
from domain.oracle.grammar.lines import LINE
from domain.oracle.grammar.nouns import EVERYONE
from domain.oracle.grammar.numbers import COUNTED, TERM
from domain.oracle.grammar.predicates import PREDICATE
from domain.oracle.grammar.qualifiers import FEATURE
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.grammar.statics import zones_asked
from domain.oracle.grammar.triggers import HAPPENING, Trigger
from domain.oracle.pronouns import Pronoun
from domain.oracle.syntax import Category, require, series
from domain.rules.zones.keeping_counters import CountersRemain

ACTS.add("(mill|mills) one or more <description>", lambda what: c.OnceForEachPlayer(mills(what)), fallback=True)
ACTS.words({"manifest dread": c.ManifestsDread(HOLE)})
ACTS.words({"choose to put one or more cards on the bottom of your library while scrying": c.ScriesToBottom(HOLE)})
DOES.add(
    "explores <one indefinite>", lambda card: require(card.places == UNPLACED) or c.ExploresCard(HOLE, card.filters)
)
HEAD.words({"craft ability": Objects((ABILITY, OfKeyword("Craft")), STACK)})
_TRAINING = Objects((ABILITY, OfKeyword("Training")), STACK)
HAPPENING.words(
    {
        "~ trains": Trigger((BroughtAbout(GetsCounters("+1/+1", Source()), _TRAINING),)),  # CR 702.149c
        "a spell or ability causes its controller to shuffle their library": Trigger(
            (c.ShufflesByOwnEffect(EVERYONE),)
        ),
    }
)
COUNTED.words({"(card|cards) left on top of your library this way": c.LeftOnTop()})
COUNTED.add("(card|cards) <players> had in hand at the beginning of this turn", c.HeldAsTurnBegan)


@LINE("<trigger> , <instructions> this ability triggers only if <condition> .")
def _only_if(trigger: Trigger, effect: Effect, condition: Condition) -> Meaning:
    """Unlike an intervening "if", it is not asked again as the ability resolves."""
    patterns = tuple(While(pattern, condition) for pattern in trigger.patterns)
    return (Triggered(patterns, None, trigger.once_per_batch, zones=zones_asked(condition), script=Script(effect)),)


_IF = Category[EntersProvided]("entering if")
_IF.add("if <condition> , (~|it) enters <entering>", EntersProvided)
_IF.add("(~|it) enters <entering> unless <condition>", lambda how, so: EntersProvided(Negated(so), how))
series("entering ifs", "entering if", ".")


@STANDING("as ~ enters , <clauses> . <entering ifs>", fallback=True)
def _then_entering(effect: Effect, then: tuple[EntersProvided, ...]) -> Standing:
    require(not effect.contains((Source, Pronoun, Lasting, Delayed, Select, Target, ChooseWord, Exile)))
    return Standing(Source(), (AsItEnters(effect, then=then),))


@STANDING("as ~ enters , if <condition> , <clauses>")
def _only_sometimes(condition: Condition, effect: Effect) -> Standing:
    require(not effect.contains((Source, Pronoun, Lasting, Delayed, Select, Target, ChooseWord, Exile)))
    return Standing(Source(), (AsItEnters(effect),), condition)


PREDICATE.add(
    "has the power , toughness , and creature types of <things>",
    lambda of: (TakesCreatureTypes(of), SetSize(Total(Statistic.POWER, of), Total(Statistic.TOUGHNESS, of))),
)
DERIVED.add("protection from each of <object's> card types", FromCardTypes)
_NONBASIC = [word for word, type in SUBTYPES.items() if type is CardType.LAND and word not in BASIC_LAND_TYPES]
FEATURE.words({"a nonbasic land type": AnyOf(tuple(OfSubtype(word) for word in _NONBASIC))})
FEATURE.add(
    "<:cascade|convoke|doctor 's companion>",
    lambda word: HasKeyword(word.replace(" '", "'").capitalize()),
    fallback=True,
)

STANDING.add("as you cascade , <clauses>", lambda effect: Standing(You(), (AsYouCascade(effect),)))
STANDING.words(
    {"note the mana value of each card as it 's put into exile": Standing(Source(), (c.NotesExiledCards(),))}
)
TERM.words({"the greatest number noted for it this turn": c.GreatestNoted()})
LINE.words(
    {
        "counters remain on ~ as it moves to any zone other than a player 's hand or library .": (
            Static((Standing(Source(), (CountersRemain(),)),), tuple(Zone)),
        )
    }
)
CLAUSE.words(
    {
        "during your next untap step , as you untap your permanents , return ~ to its owner 's hand": Lasting(
            Standing(Source(), (ReturnsAsYouUntap(),), During(You())), Expiry.YOUR_NEXT_UNTAP
        )
    }
)
