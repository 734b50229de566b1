"""Chosen words and numbers, and demands on a chosen group as a whole."""

from itertools import combinations

from domain.abilities.amounts import Number, Statistic
from domain.abilities.effects.flow import Select
from domain.abilities.effects.words import ChooseName, ChooseWord, ChosenNumber, WordIs
from domain.abilities.filters import AllOf, ColorCount, Comparison, Not, OfChosen, OfColor, OfSupertype, OfType
from domain.abilities.groups import Among
from domain.abilities.relations import AllDiffer, AllShare, Aspect, OneForEach, TotalAtMost
from domain.abilities.selectors import Chosen, Manner, Objects
from domain.abilities.subtypes import CREATURE_TYPES
from domain.events.terms import COLORS, CardType, Zone
from domain.oracle.grammar.conditions import CONDITION
from domain.oracle.grammar.descriptions import DESCRIPTION, UNPLACED, narrowed, placed
from domain.oracle.grammar.forms import CLAUSE
from domain.oracle.grammar.numbers import TERM, Bound
from domain.oracle.grammar.qualifiers import ATTRIBUTE, FEATURE, QUALIFIER, measures
from domain.oracle.pronouns import OfYourChoice, ThatName
from domain.oracle.syntax import Category, require, series

CHOICE = Category[ChooseWord]("word choice")
CHOICE.add("a <:color|creature type|basic land type|land type|card type>", ChooseWord)
CHOICE.add("a color other than <color>", lambda color: ChooseWord("color", tuple(COLORS.replace(color, ""))))
CHOICE.add(
    "a creature type other than <subtype>",
    lambda but: ChooseWord("creature type", tuple(word for word in CREATURE_TYPES if word != but)),
)
CHOICE.words({"odd or even": ChooseWord("quality", ("odd", "even"))})
CHOICE.add(
    "a number between <integer> and <integer>",
    lambda low, high: ChooseWord("number", tuple(map(str, range(low, high + 1)))),
)
for kind, word in (("color", "color"), ("card type", "card type"), ("type", "subtype"), ("word", "anchor word")):
    series(f"listed {kind}s", word, ", or|or|,")
    CHOICE.add(
        f"<listed {kind}s>",
        lambda words, kind=kind: require(len(words) > 1) or ChooseWord(kind, tuple(map(str, words))),
    )
Category[str]("anchor word").token(lambda token: token if token.istitle() else None)
CONDITION.add("the word <anchor word> was chosen", WordIs)  # `domain.oracle.frames` writes this.


@CHOICE('(a|an|any) <"bare description> name')
def _name(cards: Objects, words: str) -> ChooseWord:
    require(cards.places == UNPLACED)
    return ChooseName(
        "card name", restriction=cards.filters, words=f"{'an' if words[0] in 'aeiou' else 'a'} {words} name"
    )


_BASIC_LAND = AllOf((OfSupertype("Basic"), OfType(CardType.LAND)))
_NOT_BASIC = "a card name other than a basic land card name"
CHOICE.words({_NOT_BASIC: ChooseName("card name", restriction=(Not(_BASIC_LAND),), words=_NOT_BASIC)})
FEATURE.words(
    {
        "the chosen name": OfChosen("name"),
        "that name": ThatName(),
        "mana value of the chosen quality": OfChosen("quality"),
    }
)
ATTRIBUTE.add("the chosen <:color|type>", OfChosen)
TERM.words({"the chosen number": ChosenNumber()})

QUALIFIER.add("that share a <aspect>", AllShare)
_NAMED = {"names": Aspect.NAME, "mana values": Aspect.MANA_VALUE, "powers": Aspect.POWER}
QUALIFIER.add("(with|that each have) different <:names|mana values|powers>", lambda what: AllDiffer(_NAMED[what]))
QUALIFIER.words({"controlled by different players": AllDiffer(Aspect.CONTROLLER)})
QUALIFIER.words({"controlled by the same player": AllShare(Aspect.CONTROLLER)})
QUALIFIER.add("with total <statistic> <number> or less", TotalAtMost)


@DESCRIPTION("<bare description> from a single graveyard")
def _one_graveyard(cards: Objects) -> Objects:
    return narrowed(placed(cards, (Zone.GRAVEYARD, None)), AllShare(Aspect.CONTROLLER))


@DESCRIPTION("<bare description> that each have a different mana value <bound>")
def _all_values(cards: Objects, bound: Bound) -> Objects:
    return narrowed(cards, measures(Statistic.MANA_VALUE, bound), AllDiffer(Aspect.MANA_VALUE))


QUALIFIER.add("of the <:color|creature type|basic land type|card type> of your choice", OfYourChoice)
_CARD_TYPES = tuple(OfType(type) for type in CardType)
_PAIRS = tuple(AllOf((*map(OfColor, pair), ColorCount(Comparison.EXACTLY, 2))) for pair in combinations(COLORS, 2))
CLAUSE.add(
    "for each card type , you may put a card of that type from among <group> <destination>",
    lambda group, to: to(Chosen(Among(group, (OneForEach(_CARD_TYPES),)), Number(len(_CARD_TYPES)), Manner.UP_TO)),
)
CLAUSE.add(
    "for each color pair , choose a card that 's exactly those colors from among <group>",
    lambda group: Select(Chosen(Among(group, (OneForEach(_PAIRS),)), Number(len(_PAIRS)))),
)
