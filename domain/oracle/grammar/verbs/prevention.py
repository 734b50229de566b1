"""Prevention effects that last for the turn (CR 615)."""

from msgspec.structs import replace

from domain.abilities import replacements as rp
from domain.abilities.conditions import Fits
from domain.abilities.effects.flow import If, Select, Sequence
from domain.abilities.effects.lasting import Lasting
from domain.abilities.filters import Is
from domain.abilities.kinds import Standing
from domain.abilities.node import Effect, Filter, Selector
from domain.abilities.selectors import Chosen, Objects, Recalled
from domain.abilities.sources import AndAsPermanent, ChosenSource
from domain.events.slots import Slot
from domain.events.values import Expiry
from domain.mechanics.replacing import Redirects
from domain.oracle.grammar.descriptions import ANYWHERE, narrowed
from domain.oracle.grammar.forms import ACTION, CLAUSE
from domain.oracle.grammar.replacements import EVERYTHING, prevents
from domain.oracle.grammar.riders import RIDER, Rider, amend_last
from domain.oracle.grammar.verbs.lasting import THIS_TURN, lasting
from domain.oracle.pronouns import SUBJECT, Pronoun, Refers, Topic
from domain.oracle.syntax import Category, require

ACTION.add(
    "prevent all <damage> that would be dealt [to <things>] this turn by <things>",
    lambda *damage: lasting(prevents(*damage), THIS_TURN),
)
ACTION.add(
    "prevent the next <number> damage that would be dealt to <things> this turn",
    lambda n, to: Lasting(Standing(to, (rp.Prevents(n, shield=True),)), Expiry.END_OF_TURN),
)
ACTION.add(
    "prevent all <damage> that would be dealt this turn to <things> [by <things>]",
    lambda *damage: lasting(prevents(*damage), THIS_TURN),
)


@ACTION("prevent all <damage> that would be dealt to and dealt by <things> this turn")
def _both_ways(combat: bool | None, what: Selector) -> Effect:
    return Sequence(
        (lasting(prevents(combat, Topic(what), None), THIS_TURN), lasting(prevents(combat, None, SUBJECT), THIS_TURN))
    )


CHOSEN_SOURCE = Category[Selector]("chosen source")
_THAT_SOURCE = AndAsPermanent(SUBJECT)


@CHOSEN_SOURCE("(a|an) <description> of your choice [<qualifier>]")
def _source(what: Objects, more: Filter | None) -> Selector:
    """CR 609.7a."""
    return ChosenSource(narrowed(what, *filter(None, [more])))


def _from_source(source: Chosen, to: Selector | None, quality: rp.OfDamage) -> Effect:
    """It must still be as described when the damage would be dealt (CR 609.7b)."""
    described = next(node for node in source.walk() if isinstance(node, Objects))
    by = Objects((Is(_THAT_SOURCE), *described.filters), ANYWHERE)
    return Sequence((Select(Topic(source)), lasting(Standing(to or EVERYTHING, (replace(quality, by=by),)), THIS_TURN)))


OUTCOME = Category[rp.OfDamage]("outcome")
OUTCOME.words({"prevent that damage": rp.Prevents(once=True)})
OUTCOME.add("prevent half that damage <rounded>", lambda up: rp.Prevents(half=up, once=True))
OUTCOME.add(
    "(that damage is dealt|that source deals that damage|it deals that damage) to <other things> instead",
    lambda other: require(other.specific) or Redirects(other, once=True),
)
CLAUSE.add(
    "the next time <chosen source> would deal <damage> [to <things>] this turn , <outcome>",
    lambda source, combat, to, outcome: _from_source(source, to, replace(outcome, combat=combat)),
)
CLAUSE.add(
    "the next time <thing> would deal <damage> [to <things>] this turn , <outcome>",
    lambda by, combat, to, outcome: lasting(
        Standing(to or EVERYTHING, (replace(outcome, combat=combat, by=by),)), THIS_TURN
    ),
)
CLAUSE.add(
    "the next time damage would be dealt to <things> this turn , <outcome>",
    lambda to, outcome: lasting(Standing(to, (outcome,)), THIS_TURN),
)
CLAUSE.add(
    "all damage that would be dealt (this turn to <things>|to <things> this turn) by <chosen source> is dealt to"
    " <other things> instead",
    lambda to, source, other: require(other.specific) or _from_source(source, to, Redirects(other)),
)
ACTION.add(
    "prevent all <damage> [that] <chosen source> would deal [to <things>] this turn",
    lambda combat, source, to: _from_source(source, to, rp.Prevents(combat=combat)),
)
ACTION.add(
    "prevent all <damage> that would be dealt [to <things>] this turn by <chosen source>",
    lambda combat, to, source: _from_source(source, to, rp.Prevents(combat=combat)),
)


@RIDER('[<:if damage is prevented this way ,>] <"sentence>')
def _with_what_was_prevented(asked: str | None, effect: Effect, words: str) -> Rider:
    """CR 615.5."""
    require((asked or "damage prevented this way" in words) and not effect.contains(Lasting))
    return amend_last(rp.Prevents, lambda old: replace(old, then=effect))


@RIDER("if damage from (a|an) <bare description> is prevented this way , <sentence>")
def _by_its_source(kind: Objects, effect: Effect) -> Rider:
    source = Recalled(Slot.SOURCE)
    for noun in ("creature", "source"):
        effect = effect.substituted(Pronoun(Refers.THAT, noun), source)
    sequel = If(Fits(source, kind.filters), effect)
    require(not effect.contains((Lasting, Pronoun)))
    return amend_last(rp.Prevents, lambda old: replace(old, then=Sequence((old.then, sequel)) if old.then else sequel))
