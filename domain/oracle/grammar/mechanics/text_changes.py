"""Changing text (CR 612)."""

from typing import Any

from domain.abilities.amounts import Number
from domain.abilities.conditions import Fits
from domain.abilities.described_objects import Objects
from domain.abilities.effects.flow import Select, Sequence
from domain.abilities.effects.words import ChooseWord
from domain.abilities.filters import Not
from domain.abilities.kinds import Standing
from domain.abilities.node import Effect, Filter, Selector
from domain.abilities.picks import Target
from domain.abilities.selectors import Source
from domain.abilities.text_changes import (
    WORDS,
    ChooseWordsToChange,
    HasFullText,
    HasTextBox,
    ReplaceColorWords,
    ReplaceWord,
)
from domain.mechanics.text_boxes import EntersExchangingText, ExchangeTextBoxes
from domain.oracle.grammar.choices import CHOICE
from domain.oracle.grammar.descriptions import ABILITY, BATTLEFIELD, STACK
from domain.oracle.grammar.forms import CLAUSE
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.grammar.statics import SENTENCE
from domain.oracle.grammar.verbs.lasting import FOREVER, Duration, has
from domain.oracle.pronouns import Topic, is_plural
from domain.oracle.syntax import require

_KIND = f"<:{'|'.join(WORDS)}>"


@CLAUSE(
    f"change the text of <objects> by replacing all instances of one {_KIND} with (another|<subtype>)"
    f" [or one {_KIND} with another] [<duration>] [. the new creature type can't be <subtype>]"
)
def _change(what: Selector, kind: str, *rest: Any) -> Effect:
    *new, other, time, barred = rest
    choice = ChooseWordsToChange((kind, other) if other else (kind,), "".join(filter(None, new)), barred or "")
    return Sequence((Select(Topic(what)), choice, has((ReplaceWord(),), time)))


CHOICE.words({"a color word": ChooseWord("color")})
SENTENCE.add(
    "all instances of color words in the text of spells and permanents are changed to the chosen color word",
    lambda: (Standing(Objects((Not(ABILITY),), STACK + BATTLEFIELD, plural=True), (ReplaceColorWords(),)),),
)


@SENTENCE("as long as <thing> is <attribute> , ~ has the full text of that card and has the text <granted ability>")
def _full_text(of: Selector, test: Filter, line: str) -> tuple[Standing]:
    require(of.specific and not is_plural(of))
    return (Standing(Source(), (HasFullText(of, (line,)),), Fits(of, (test,))),)


@CLAUSE("exchange the text boxes of <objects> [<duration>]")
def _exchange(pair: Selector, time: Duration | None) -> Effect:
    require(isinstance(pair, Target) and pair.most == Number(2))
    expiry, condition = time or FOREVER
    return ExchangeTextBoxes(Standing(pair, (HasTextBox(),)), expiry, ends_unless=condition)


STANDING.add(
    "as ~ enters , you may exchange (its|his|her) text box and another <bare description> 's",
    lambda others: Standing(Source(), (EntersExchangingText(others),)),
)
