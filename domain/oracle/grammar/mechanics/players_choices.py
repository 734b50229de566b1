"""Choices that several players make, that sort players, or that stay secret for a time."""

from functools import reduce
from typing import Any, cast

from msgspec.structs import replace

from domain.abilities.amounts import ONE, ZERO, Count, Number, OneIf, Statistic, Sum, Total
from domain.abilities.changes import GainAbilities
from domain.abilities.conditions import Compares
from domain.abilities.described_objects import Objects
from domain.abilities.effects.flow import AsOneEvent, By, Choose, May, Select
from domain.abilities.effects.in_turn import InTurn
from domain.abilities.effects.permanents import CreateToken
from domain.abilities.effects.words import ChooseColors, ChooseWord, ChosenNumber, WordIs
from domain.abilities.filters import (
    AllOf,
    Comparison,
    ControlledBy,
    Is,
    Measures,
    Not,
    OfChosen,
    OfColor,
    OfSubtype,
    OfType,
    Such,
)
from domain.abilities.kinds import Cost, Standing, Static
from domain.abilities.named_groups import Grouped, NoteGroup
from domain.abilities.node import Amount, Condition, Effect, Node, Selector
from domain.abilities.picks import Chosen, Manner
from domain.abilities.relations import DifferentNames, ModesChosen, OneForEach
from domain.abilities.selectors import Affected, Except, Players, Source
from domain.abilities.whereabouts import ExiledFor
from domain.events.facts import Later, WordKind
from domain.events.terms import COLORS, CardType, Zone
from domain.events.values import Characteristics
from domain.mechanics import players_choices as c
from domain.mechanics.commander_colors import HasCommanderColor
from domain.mechanics.secret_choices import ChooseAnyNumber
from domain.oracle.grammar.choices import CHOICE
from domain.oracle.grammar.conditions import CONDITION
from domain.oracle.grammar.costs import PART
from domain.oracle.grammar.descriptions import ADJECTIVE, narrowed
from domain.oracle.grammar.forms import ACTS, CLAUSE, verb
from domain.oracle.grammar.lines import LINE
from domain.oracle.grammar.mechanics.static import QUALITY
from domain.oracle.grammar.nouns import EVERYONE, OPPONENTS
from domain.oracle.grammar.numbers import COUNTED, TERM
from domain.oracle.grammar.players import PLAYERS, SOMEONE
from domain.oracle.grammar.predicates import PREDICATE, Form
from domain.oracle.grammar.qualifiers import ATTRIBUTE, FEATURE, QUALIFIER
from domain.oracle.grammar.replacements import ENTERING, STANDING
from domain.oracle.grammar.sentences import SENTENCE
from domain.oracle.grammar.verbs.lasting import WITH_CHOICE
from domain.oracle.grammar.verbs.tokens import TOKEN
from domain.oracle.pronouns import THAT_PLAYER
from domain.oracle.syntax import Category, NotUnderstood, require, series
from domain.rules.damage import KeepsLastLoyalty, TotalToxic


def _openly(node: Node) -> Node:
    return c.ChooseOpenly(node.what) if type(node) is Choose else node.mapped(_openly)


@SENTENCE('starting with <:you|the next opponent in turn order> , each <player noun> (<"acts>|<:may> <"actions>)')
def _one_by_one(first: str, who: Selector, *parts: Any) -> Effect:
    *may, effect, words = parts
    effect = By(THAT_PLAYER, May(effect, words) if may else effect).mapped(_openly)
    require(effect.contains(c.ChooseOpenly))
    return InTurn(who, effect, first == "you", starting_after_you=first != "you")


SENTENCE.add(
    "starting with you and proceeding to the right , each player <acts>",
    lambda effect: replace(_one_by_one("you", EVERYONE, effect, ""), to_the_right=True),
)
CHOICE.words({"a number greater than 0": ChooseAnyNumber("number", least=1)})
ACTS.add("openly chooses <things>", c.ChooseOpenly)
PART.add("choose <indefinite>", lambda what: Cost(actions=(c.ChooseOpenly(Chosen(what)),)), fallback=True)
PART.add("choose <word choice>", lambda choice: Cost(actions=(choice,)))

CLAUSE.add("for each <player noun> , choose friend or foe", lambda whom: c.ChooseForEach(whom, ("Friend", "Foe")))
PLAYERS.add("each <:friend|foe>", lambda side: Players(who=WordIs(side.title())))
CLAUSE.add(
    "<players> secretly (choose|chooses) <things> . then those choices are revealed",
    lambda who, what: By(who, c.ChooseOpenly(what, True)),
)
QUALIFIER.add("controlled by <player noun> who <player predicate>", lambda who, so: ControlledBy(replace(who, who=so)))

SECRET = Category[c.ChooseInSecret]("secret choice")
SECRET.words({"secretly choose an opponent": c.ChooseInSecret(OPPONENTS)})
SECRET.add("secretly choose <listed types>", lambda types: c.ChooseInSecret(types=types))
CLAUSE.add("<secret choice>", lambda choice: choice)
STANDING.add("as ~ enters , <secret choice>", lambda choice: Standing(Source(), (c.EntersWithSecret(choice),)))
PART.words({"reveal the (player|creature type) you chose": Cost(actions=(c.RevealSecret(),))})

STANDING.words({"as ~ enters , choose two players": Standing(Source(), (c.EntersChoosingTwoPlayers(),))})
PLAYERS.add("the <ordinal> chosen player", c.ChosenPlayers)
SOMEONE.words({"one of the chosen players": c.ChosenPlayers()})
PLAYERS.words({"the other chosen player": Except(c.ChosenPlayers(), Not(Is(THAT_PLAYER)))})

CHOICE.words({"a number": ChooseAnyNumber("number"), "a planeswalker type": ChooseWord("planeswalker type")})
CHOICE.words(
    {"two colors": ChooseColors("color", least=2, most=2), "left or right": ChooseWord("word", ("left", "right"))}
)
CHOICE.add(
    "<integer> , <integer> , or <integer> at random",
    lambda *numbers: c.ChooseAtRandom("number", tuple(map(str, numbers))),
)
COUNTED.add("of the chosen colors <particular> is", c.ChosenColorsOf)
CONDITION.add("the chosen type is <card type>", lambda type: c.ChosenWordIs(WordKind.TYPE, str(type)))
QUALITY.words(
    {
        "each mana value other than the chosen number": AllOf(
            (
                Such(c.ChosenWordIs(WordKind.NUMBER)),
                Measures(Total(Statistic.MANA_VALUE, Affected()), Comparison.DIFFERENT, ChosenNumber()),
            )
        )
    }
)


QUALITY.words({"the chosen card type": OfChosen(WordKind.TYPE)})
# `Context.spelled_out` writes these two.
QUALITY.add("the type <card type>", OfType)
QUALITY.add("player <integer>", lambda number: ControlledBy(c.InSeat(number - 1)))
WITH_CHOICE.words(
    {
        "gains protection from the card type of your choice": (
            "card type",
            (GainAbilities(("Protection from the chosen card type",)),),
        )
    }
)

verb("keep <objects> as the chosen (card|permanent)", c.KeepChoice)
verb("keep (a|an) <player noun> as the chosen player", lambda who: c.KeepChoice(Chosen(who)))
verb("note (a|an) <player noun> as <named group>", lambda who, name: NoteGroup(Chosen(who), name))
verb(
    "choose (a|an) <player noun> at random who <player predicate>",
    lambda who, so: Select(Chosen(replace(who, who=so), None, Manner.AT_RANDOM)),
)
ATTRIBUTE.add("in <named group>", lambda name: Is(Grouped(name)))
FEATURE.words({"a name chosen for ~": c.HasAnyChosenName()})
ADJECTIVE.words({"warped": ExiledFor(Later.WARP)})
COUNTED.add("modes chosen for <particular>", ModesChosen)
CLAUSE.add("simultaneously , <plain clause>", AsOneEvent)
_ROLES = OneForEach(tuple(map(OfSubtype, ("Cleric", "Rogue", "Warrior", "Wizard"))))
QUALIFIER.words({"that each stand for a different member of a party": _ROLES})  # CR 700.8


@TOKEN("<size> creature token of the chosen color and type")
def _as_chosen(size: tuple[Amount, Amount]) -> CreateToken:
    return c.CreateAsChosen(ONE, Characteristics(types=(CardType.CREATURE,)), *size)


@Category[c.Shape]("shape")('a <"shape parts>')
def _shape(parts: tuple[Form, tuple[str, ...] | None], words: str) -> c.Shape:
    match parts:
        case Form((Number(power), Number(toughness)), (), None, subtypes), lines:
            return c.Shape(power, toughness, subtypes, lines or (), words)
    raise NotUnderstood


Category[tuple[Form, tuple[str, ...] | None]]("shape parts").add("<form> [with <abilities>]", lambda *parts: parts)
series("shapes", "shape", ", or|or|,")
STANDING.add(
    "as ~ enters , it becomes your choice of <shapes> [in addition to its other types]",
    lambda shapes: Standing(Source(), (c.EntersInShape(shapes),)),
)
PREDICATE.words({"keeps its last loyalty counter when it is dealt damage": (KeepsLastLoyalty(),)})

LINE.words(
    {
        "if ~ is your commander , choose a color before the game begins . ~ is the chosen color .": (
            Static((Standing(Source(), (HasCommanderColor(None),)),), tuple(Zone)),
        )
    }
)
TERM.add("<object's> total toxic value", TotalToxic)
COUNTED.add("different names among <description>", DifferentNames)

CLAUSE.words({"the players pay life in rounds , starting with you , until no one pays": c.PayLifeInRounds()})


@CONDITION("the chosen color is more common than each other color among <description>")
def _commonest(among: Objects) -> Condition:
    chosen = Count(narrowed(among, OfChosen(WordKind.COLOR)))
    rivals = (OneIf(Compares(Count(narrowed(among, OfColor(color))), Comparison.AT_LEAST, chosen)) for color in COLORS)
    return Compares(reduce(Sum, rivals, cast(Amount, ZERO)), Comparison.EXACTLY, ONE)


ENTERING.add(
    "as <shape> if <condition> and <shape> otherwise", lambda one, so, other: (c.EntersInShape((one, other), so),)
)
