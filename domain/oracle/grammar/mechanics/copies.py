"""Copying (CR 707)."""

from msgspec.structs import replace

from domain.abilities import changes as ch
from domain.abilities.conditions import Fits
from domain.abilities.described_objects import Objects
from domain.abilities.effects.flow import May, Select, Sequence
from domain.abilities.filters import ControlledBy, Not
from domain.abilities.groups import Among
from domain.abilities.kinds import Standing, Static
from domain.abilities.node import Amount, Effect, Filter, Selector
from domain.abilities.patterns import Copies
from domain.abilities.picks import Chosen
from domain.abilities.replacements import EntersWithAbility
from domain.abilities.selectors import Attached, Recalled, Source, Union, You
from domain.abilities.stack_details import ReselectEachTarget
from domain.abilities.subtypes import is_creature_type
from domain.events.slots import Slot
from domain.events.terms import Zone
from domain.mechanics import copies as c
from domain.mechanics import copy_exceptions as x
from domain.mechanics.designations import PerformedWith
from domain.mechanics.fixed_on_entering import EntersChoosingOriginal, EntersWithSize, IsCopyOfChosen
from domain.oracle.grammar.descriptions import STACK, narrowed
from domain.oracle.grammar.forms import CLAUSE, DEED, verb, verbs
from domain.oracle.grammar.happenings import ACTS, ANY_SPELL, HOLE
from domain.oracle.grammar.lines import LINE
from domain.oracle.grammar.nouns import PARTICULAR, THING
from domain.oracle.grammar.numbers import COUNTED
from domain.oracle.grammar.predicates import PREDICATE, Qualities
from domain.oracle.grammar.qualifiers import QUALIFIER
from domain.oracle.grammar.replacements import ENTERING, STANDING
from domain.oracle.grammar.riders import RIDER, Rider, amend_last
from domain.oracle.grammar.statics import static
from domain.oracle.grammar.triggers import TRIGGER, Trigger
from domain.oracle.grammar.verbs.lasting import THIS_TURN, Duration, has
from domain.oracle.pronouns import SUBJECT, THAT_PLAYER, Other, Pronoun, Refers
from domain.oracle.syntax import Category, require
from domain.rules.copying import CantBeCopied

Changes = tuple[ch.Change, ...]
EXCEPTION = Category[Changes]("exception")
IT = "(it|the token|they|the tokens|he|she|the copy)"


@EXCEPTION(f"{IT} <predicates>")
def _changes(qualities: Qualities) -> Changes:
    """CR 707.9b."""
    changes = tuple(quality for quality in qualities if isinstance(quality, ch.Change))
    require(changes == qualities and not any(Pronoun(Refers.IT) in change.walk() for change in changes))
    return changes + tuple(x.Undefined(layer) for change in changes if (layer := _redefined(change)))


PREDICATE.add("(isn't|'s not|is not|aren't|'re not) <:legendary|snow>", lambda word: (ch.LoseTypes(word.title()),))
EXCEPTION.words(
    {f"{IT} ('s|is) legendary": (ch.SetTypes(supertypes=("Legendary",)),), f"{IT} has no mana cost": (x.NoManaCost(),)}
)
EXCEPTION.add(
    f"{IT} ('s|is|'re) [a] <size> [and <predicates>]", lambda size, more: _changes((ch.SetSize(*size), *(more or ())))
)
EXCEPTION.add(
    "(its|their) power is equal to <amount> and (its|their) toughness is equal to <amount>",
    lambda *size: _changes((ch.SetSize(*size),)),
)
EXCEPTION.add("its starting loyalty is <number>", lambda loyalty: (x.StartingLoyalty(loyalty),))
EXCEPTION.add("its name is <card name>", lambda name: (ch.SetName(name),))
EXCEPTION.words({f"{IT} has ~ 's other abilities": (x.KeepsOtherAbilities(),)})
EXCEPTION.words({"it doesn't copy that creature 's color": (x.KeepsColors(), x.Undefined(ch.Layer.COLOR))})
EXCEPTION.add(
    "it has <abilities> if it ('s <attribute>|<lacking>)",
    lambda lines, test: (x.IfSuch((ch.GainAbilities(lines),), test),),
)
Category[Filter]("lacking").add("doesn't have <feature>", Not)
EXCEPTION.add("if ~ was embalmed , <exceptions>", lambda changes: (x.IfEmbalmed(changes),))
EXCEPTION.words({f"{IT} has this ability": (x.KeepsThisAbility(),), "(its|his|her) name is ~": (x.KeepsName(),)})
EXCEPTION.add(f"{IT} has <abilities> and this ability", lambda lines: (ch.GainAbilities(lines), x.KeepsThisAbility()))
EXCEPTION.words({f"{IT} ('s|is) legendary in addition to its other types": (ch.SetTypes(supertypes=("Legendary",)),)})
EXCEPTION.words({"it isn't legendary if the spell is legendary": (ch.LoseTypes("Legendary"),)})


def _redefined(change: ch.Change) -> ch.Layer | None:
    """The layer of the characteristic-defining abilities that an exception does away with (CR 707.9d)."""
    match change:
        case ch.SetSize():
            return ch.Layer.DEFINE_SIZE
        case ch.SetColors(in_addition=False):
            return ch.Layer.COLOR
        case ch.SetTypes(keeps_subtypes=False) if any(map(is_creature_type, change.subtypes)):
            return ch.Layer.TYPE
    return None


Category[Changes]("exceptions").add(
    "<exception> [(, and|and|,) <exceptions>]", lambda first, rest: first + (rest or ())
)
EXCEPT = "[[,] except [that] <exceptions>]"


@verbs(f"copy <objects> {EXCEPT}")
def _copy(what: Selector, exceptions: Changes | None) -> Effect:
    """The linker tells a spell from a card, of which a copy is made to be cast (CR 707.12)."""
    return c.CopySpell(what, exceptions=exceptions or ())


verb("copy <objects> <times>", c.CopySpell)
verb("copy <particular> . the copy targets <things>", lambda what, new: c.CopyForEachTarget(what, Chosen(Among(new))))
ACTS.add("(copy|copies) <some>", lambda what: require(what.zones == STACK) or Copies(HOLE, what))
LINE.words({"~ can't be copied .": (CantBeCopied(),)})
QUALIFIER.add("targeted by <particular>", c.TargetedBy)
THING.add("<object's> original target", c.OriginalTarget)
verb(
    "copy <objects> [,] and [you] [may] choose (new targets|a new target) for (the|that) copy",
    lambda what: c.CopySpell(what, retarget=True),
)
PARTICULAR.words({"the copy": Recalled(Slot.COPIES)})
THING.words({"the copies": Among(Recalled(Slot.COPIES))})


NEW_TARGETS = "[you|they|that player] may choose (new targets|a new target) for (the copy|the copies|that copy)"
RIDER.words({NEW_TARGETS: amend_last(c.CopySpell, lambda old: replace(old, retarget=True))})


@RIDER(f"each other <bare description> becomes a copy of <other things> [<duration>] {EXCEPT}")
def _others_become(what: Objects, of: Selector, duration: Duration | None, exceptions: Changes | None) -> Rider:
    """They are other than what they copy, which a clause would name too late: a rider is tried before any clause."""
    copying = c.NoteCopiable(of, exceptions or ()), has((ch.IsCopy(),), duration, narrowed(what, Other()))
    return lambda effects: (*effects, Sequence(copying))


COUNTED.words({"other spell that was cast before it this turn": c.CastBefore(ANY_SPELL, Source())})
COUNTED.add(
    "other <bare description> you 've cast before it this turn",
    lambda like: c.CastBefore(narrowed(like, ControlledBy(You())), Pronoun(Refers.IT)),
)


@verbs(
    "create <number> [<:tapped and attacking|tapped>] (token|tokens) that ('s|are) (a copy|copies) of <objects>"
    f" {EXCEPT}"
)
def _token_copy(count: Amount, how: str | None, of: Selector, exceptions: Changes | None) -> Effect:
    return c.CreateCopy(count, of, exceptions or (), bool(how), how == "tapped and attacking")


@STANDING(f"you may have ~ enter [<:tapped>] as a copy of (any|a|an) <description> {EXCEPT}")
def _clone(tapped: str | None, of: Selector, exceptions: Changes | None) -> Standing:
    return Standing(Source(), (c.EntersAsCopy(of, exceptions or (), bool(tapped)),))


@STANDING(f'as ~ enters , you may have it become a copy of any <description> <"duration> {EXCEPT}')
def _clone_for_a_time(of: Selector, time: Duration, words: str, exceptions: Changes | None) -> Standing:
    require(time == THIS_TURN or time.ends_unless)
    return Standing(Source(), (c.EntersAsCopy(of, exceptions or (), lasts=words),))


@STANDING("as ~ enters , <clause> . if you do , it enters as a copy of one <among> [<entering>]")
def _clone_at_a_price(price: Effect, of: Selector, how: Qualities | None) -> Standing:
    require(isinstance(price, May))
    entering = (Standing(Source(), how),) if how else ()
    return Standing(Source(), (c.EntersAsCopy(of, entering=entering, optional=False, price=price),))


ENTERING.add("as (a copy|copies) of <particular>", lambda of: (c.EntersAsCopy(of, optional=False),))
CLAUSE.add(
    "the next time one or more <description> enter this turn , they enter as copies of <particular>",
    lambda what, of: has((c.EntersAsCopy(of, optional=False, once=True),), THIS_TURN, what),
)


@STANDING(
    'you may have ~ enter as a copy of (any|a|an) <description> . if you do , it gains <"keyword> until end of turn'
)
def _clone_that_gains(of: Selector, _: object, keyword: str) -> Standing:
    gain = Standing(Source(), (EntersWithAbility(f"~ gains {keyword} until end of turn."),))
    return Standing(Source(), (c.EntersAsCopy(of, entering=(gain,)),))


@STANDING("you may have ~ enter as a copy of (any|a|an) <description> , except <copy enters> [[,] and <exceptions>]")
def _bigger_clone(of: Selector, entering: tuple[Standing, ...], exceptions: Changes | None) -> Standing:
    return Standing(Source(), (c.EntersAsCopy(of, exceptions or (), entering=entering),))


ENTERS = Category[tuple[Standing, ...]]("copy enters")
ENTERS.add(
    "it enters <entering> [if it 's <attribute>] [(, and|and|,) <copy enters>]",
    lambda how, test, more: (Standing(Source(), how, test and Fits(Source(), (test,))), *(more or ())),
)
ENTERS.add("it enters <entering> if !(it 's) <one condition>", lambda how, so: (Standing(Source(), how, so),))


@DEED(f"(becomes|become) (a copy|copies) of <other things> [<duration>] {EXCEPT}")
def _become(of: Selector, duration: Duration | None, exceptions: Changes | None) -> Effect:
    """The subject is named first for the order of targets, unless "that creature" would then be taken for it."""
    copying = c.NoteCopiable(of, exceptions or ()), has((ch.IsCopy(),), duration)
    return Sequence(copying if isinstance(of, Pronoun) else (Select(SUBJECT), *copying))


_COPIED: dict[tuple[Zone, ...], str] = {
    (zone,): f"When you have ~ enter as a copy of a {noun}"
    for zone, noun in ((Zone.GRAVEYARD, "card"), (Zone.BATTLEFIELD, "permanent"))
}
TRIGGER.words({words: Trigger((PerformedWith(Objects((), zones), "copy"),)) for zones, words in _COPIED.items()})
QUALIFIER.add("[that] <particular> could target !(. each copy)", c.CouldBeTargetOf)


@LINE(f'you may have ~ enter as a copy of (any|a|an) <description> {EXCEPT} . when you do , <"instructions>')
def _clone_and_then(of: Objects, exceptions: Changes | None, effect: Effect, text: str) -> tuple[Static]:
    require(of.places in _COPIED and not text.startswith("if "))
    return (
        static(Standing(Source(), (c.EntersAsCopy(of, exceptions or (), reflexive=f"{_COPIED[of.places]}, {text}"),))),
    )


@verbs(
    "copy <particular> for each other <targetable> [that] (the|that) (spell|ability|spell or ability) could target ."
    " each copy targets a different one of those (permanents and players|<bare description>)"
)
def _copy_for_each(spell: Selector, among: Selector, *_: object) -> Effect:
    return c.CopyForEachTarget(spell, among)


STANDING.add(
    "as ~ enters , choose <one indefinite> to be copied",
    lambda among: Standing(Source(), (EntersChoosingOriginal(among),)),
)
STANDING.words({"enchanted creature is a copy of the chosen creature": Standing(Attached(), (IsCopyOfChosen(),))})
ENTERING.add(
    "with base power equal to <amount> and base toughness equal to <amount>", lambda *size: (EntersWithSize(*size),)
)
verb("copy <particular> for each of <group> , with that as the copy 's target", c.CopyForEachTarget)
THING.add(
    "that player or a permanent they control",
    lambda: Chosen(Union((THAT_PLAYER, Objects((ControlledBy(THAT_PLAYER),))))),
)
verb("reselect each target of <objects> at random , but not as <some>", ReselectEachTarget)
