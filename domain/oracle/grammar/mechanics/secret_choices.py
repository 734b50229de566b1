"""Choices that several players each make, guesses, and hands that are played in the open."""

from domain.abilities.conditions import Negated
from domain.abilities.described_objects import Objects
from domain.abilities.effects.flow import By, Sequence
from domain.abilities.effects.library import Reveal
from domain.abilities.effects.words import ChooseWord, ChosenNumber, WordIs
from domain.abilities.filters import OfChosen
from domain.abilities.groups import Among
from domain.abilities.kinds import Standing
from domain.abilities.node import Selector
from domain.abilities.permissions import ShowsHand
from domain.abilities.selectors import Actor, Recalled, Source, You
from domain.events.facts import WordKind
from domain.events.slots import Slot
from domain.events.terms import Zone
from domain.mechanics.entering import AsItEnters
from domain.mechanics.secret_choices import (
    ChooseAnyNumber,
    ChooseNameAmong,
    EachChooses,
    Guess,
    GuessedRight,
    OfOwnChoice,
)
from domain.oracle.grammar.conditions import CONDITION, IS
from domain.oracle.grammar.forms import CLAUSE, verb
from domain.oracle.grammar.nouns import whole
from domain.oracle.grammar.numbers import TERM
from domain.oracle.grammar.predicates import RULE
from domain.oracle.grammar.qualifiers import QUALIFIER
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.syntax import Category

_EACH_ONES = Category[ChooseWord]("choice of each")
_EACH_ONES.add("<word choice>", lambda choice: choice)
_EACH_ONES.add("a number [<integer> or greater]", lambda least: ChooseAnyNumber("number", least=least or 0))
CLAUSE.add("<players> openly (chooses|choose) <choice of each>", EachChooses)
CLAUSE.add(
    "<players> secretly (chooses|choose) <choice of each> (, then|. then) (the|those) (choices|numbers) are revealed",
    lambda who, choice: EachChooses(who, choice, secret=True),
)
TERM.words({"the number they chose": ChosenNumber()})
IS.add("chose <anchor word>", WordIs)
QUALIFIER.add(
    "(of|with) the <:color|type|name> its (controller|owner) chose", lambda kind: OfOwnChoice(OfChosen(WordKind(kind)))
)


@STANDING("as ~ enters , <players> reveals their hand . you choose the name of (a|an) <description> revealed this way")
def _name_from_a_hand(who: Selector, cards: Objects) -> Standing:
    choice = ChooseNameAmong("card name", among=Among(Recalled(Slot.REVEALED), cards.filters))
    return Standing(Source(), (AsItEnters(Sequence((By(who, Reveal(whole(Zone.HAND, Actor()))), choice))),))


verb('guess whether <"condition>', Guess)
CONDITION.add(
    "(they|that player|your opponent) guessed <:right|wrong>",
    lambda how: GuessedRight() if how == "right" else Negated(GuessedRight()),
)

RULE.words({"(play|plays) with their (hand|hands) revealed": (ShowsHand(),)})
STANDING.words({"play with your hand revealed": Standing(You(), (ShowsHand(),))})
