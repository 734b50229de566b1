"""Chosen words and numbers, and demands on a chosen group as a whole."""

from itertools import combinations

from msgspec.structs import replace

from domain.abilities.amounts import Number
from domain.abilities.described_objects import Objects
from domain.abilities.effects.flow import By, Choose, ForEach, Select, Sequence
from domain.abilities.effects.words import ChooseName, ChooseWord, ChosenNumber, WordIs
from domain.abilities.effects.zones import Sacrifice
from domain.abilities.filters import (
    AllOf,
    ColorCount,
    Comparison,
    ControlledBy,
    Is,
    Not,
    OfChosen,
    OfColor,
    OfSupertype,
    OfType,
    OwnedBy,
)
from domain.abilities.groups import Among
from domain.abilities.node import Effect, Filter, Selector
from domain.abilities.picks import Chosen, Manner
from domain.abilities.relations import AllDiffer, AllShare, Aspect, OneForEach, TotalAtMost
from domain.abilities.selectors import Actor, Players, Recalled, Union, You
from domain.abilities.subtypes import CREATURE_TYPES
from domain.events.facts import WordKind
from domain.events.slots import Slot
from domain.events.terms import COLORS, CardType, Zone
from domain.mechanics.actions import Separately
from domain.oracle.grammar.conditions import CONDITION
from domain.oracle.grammar.descriptions import DESCRIPTION, PERMANENT, UNPLACED, narrowed, placed
from domain.oracle.grammar.forms import ACTS, CLAUSE
from domain.oracle.grammar.nouns import THING
from domain.oracle.grammar.numbers import TERM
from domain.oracle.grammar.qualifiers import FEATURE, QUALIFIER
from domain.oracle.pronouns import THAT_PLAYER, OfYourChoice, ThatName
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


@CHOICE('(a|an|any) <"bare description> name')
def _name(cards: Objects, words: str) -> ChooseWord:
    require(cards.places == UNPLACED)
    return ChooseName(
        "card name", restriction=cards.filters, words=f"{'an' if words[0] in 'aeiou' else 'a'} {words} name"
    )


for kind, word in (("color", "color"), ("card type", "card type"), ("type", "subtype"), ("word", "anchor word")):
    series(f"listed {kind}s", word, ", or|or|,")
    CHOICE.add(
        f"<listed {kind}s>",
        lambda words, kind=kind: require(len(words) > 1) or ChooseWord(kind, tuple(map(str, words))),
        fallback=kind == "word",
    )
Category[str]("anchor word").token(
    lambda token: token if token[0].isupper() else token[1:-1] if token[0] == '"' else None
)
CONDITION.add("the word <anchor word> was chosen", WordIs)  # `domain.oracle.frames` writes this.


_BASIC_LAND = AllOf((OfSupertype("Basic"), OfType(CardType.LAND)))
_NOT_BASIC = "a card name other than a basic land card name"
CHOICE.words({_NOT_BASIC: ChooseName("card name", restriction=(Not(_BASIC_LAND),), words=_NOT_BASIC)})
CHOICE.add(
    "a card type other than <listed card types>",
    lambda but: ChooseWord("card type", tuple(str(type) for type in CardType if type not in but)),
)
CHOICE.words({"land or nonland": ChooseWord("kind", ("land", "nonland"))})

FEATURE.words(
    {
        "the chosen name": OfChosen(WordKind.NAME),
        "that name": ThatName(),
        "mana value of the chosen quality": OfChosen(WordKind.ODD_OR_EVEN),
    }
)
TERM.words({"the chosen number": ChosenNumber()})

QUALIFIER.add("that share a <aspect>", AllShare)
_NAMED = {"names": Aspect.NAME, "mana values": Aspect.MANA_VALUE, "powers": Aspect.POWER}
QUALIFIER.add("(with|that each have) different <:names|mana values|powers>", lambda what: AllDiffer(_NAMED[what]))
QUALIFIER.words({"(controlled by different players|with different controllers)": AllDiffer(Aspect.CONTROLLER)})
QUALIFIER.words({"controlled by the same player": AllShare(Aspect.CONTROLLER)})
QUALIFIER.add("with total <statistic> <number> or less", TotalAtMost)
QUALIFIER.add("of the <:color|creature type|basic land type|card type> of your choice", OfYourChoice)
QUALIFIER.words({"of the chosen kind": OfChosen(WordKind.LAND_OR_NONLAND)})
QUALIFIER.words({"that share no creature types": AllDiffer(Aspect.CREATURE_TYPE)})


@DESCRIPTION("<bare description> from a single graveyard")
def _one_graveyard(cards: Objects) -> Objects:
    return narrowed(placed(cards, (Zone.GRAVEYARD, None)), AllShare(Aspect.CONTROLLER))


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

# Keeping one permanent of each of several kinds, which may be the same one for more than one kind.
series("kinds kept", "bare article", ", and|and|,")
Category[tuple[Objects, tuple[Filter, ...]]]("kept").add(
    "<kinds kept> from among the <bare description> (they control|that player controls)",
    lambda kinds, among: (among, tuple(AllOf(kind.filters) for kind in kinds)),
)
_UNPICKED = Not(Is(Recalled(Slot.PICKED)))


def _picks(kept: tuple[Objects, tuple[Filter, ...]], whose: Selector, *, harmful: bool | None) -> Effect:
    among, kinds = kept
    return Choose(Union(tuple(Chosen(narrowed(among, kind, ControlledBy(whose)), harmful=harmful) for kind in kinds)))


ACTS.add(
    "chooses <kept> (, then|and) sacrifices the rest",
    lambda kept: Sequence(
        (
            Separately(_picks(kept, Actor(), harmful=False)),
            Sacrifice(narrowed(replace(kept[0], plural=True), ControlledBy(Actor()), _UNPICKED)),
        )
    ),
)
CLAUSE.add(
    "for each player , you choose <kept> . then each player sacrifices all other <bare description> they control",
    lambda kept, rest: Sequence(
        (
            ForEach(Players(), _picks(kept, THAT_PLAYER, harmful=None)),
            By(Players(), Sacrifice(narrowed(rest, ControlledBy(Actor()), _UNPICKED))),
        )
    ),
)
_PERMANENTS = OneForEach(PERMANENT.filters)
CLAUSE.add(
    "for each permanent type , return up to one card of that type from your graveyard <destination>",
    lambda to: to(Chosen(Objects((OwnedBy(You()), _PERMANENTS), (Zone.GRAVEYARD,)), Number(6), Manner.UP_TO)),
)
Category[tuple[Objects, ...]]("one of each").add(
    "<bare article> [, <bare article>] [, <bare article>] [,] and/or <bare article>",
    lambda *kinds: tuple(filter(None, kinds)),
)
THING.add(
    "<one of each> from among <group>",
    lambda kinds, group: Chosen(
        Among(group, (OneForEach(tuple(AllOf(kind.filters) for kind in kinds)),)), Number(len(kinds)), Manner.UP_TO
    ),
)

THING.add(
    "one each of <kinds kept> [<:from your hand>]",
    lambda kinds, in_hand: Chosen(
        Objects(
            (OneForEach(tuple(AllOf(kind.filters) for kind in kinds)), *[OwnedBy(You())] * bool(in_hand)),
            (Zone.HAND if in_hand else Zone.BATTLEFIELD,),
        ),
        Number(len(kinds)),
    ),
)
