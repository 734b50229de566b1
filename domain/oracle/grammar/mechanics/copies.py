"""Copying (CR 707)."""

from msgspec.structs import replace

from domain.abilities import changes as ch
from domain.abilities.amounts import ONE, Number
from domain.abilities.effects.flow import Select, Sequence
from domain.abilities.kinds import Standing
from domain.abilities.mechanics import copies as c
from domain.abilities.node import Amount, Effect, Selector
from domain.abilities.selectors import Objects, Source, Target
from domain.abilities.subtypes import is_creature_type
from domain.events.terms import Zone
from domain.oracle.grammar.descriptions import narrowed
from domain.oracle.grammar.numbers import COUNTED
from domain.oracle.grammar.predicates import Qualities
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.grammar.riders import RIDER, Rider, amend_last
from domain.oracle.grammar.verbs.forms import DEED, verbs
from domain.oracle.grammar.verbs.lasting import Duration, has
from domain.oracle.pronouns import SUBJECT, Other, Pronoun
from domain.oracle.syntax import Category, require

Changes = tuple[ch.Change, ...]
EXCEPTION = Category[Changes]("exception")
IT = "(it|the token|they|the tokens|he|she)"


@EXCEPTION(f"{IT} <predicates>")
def _changes(qualities: Qualities) -> Changes:
    """CR 707.9b."""
    changes = tuple(quality for quality in qualities if isinstance(quality, ch.Change))
    require(
        changes == qualities and all(isinstance(n, Number) for q in changes for n in q.walk() if isinstance(n, Amount))
    )
    return changes + tuple(c.Undefined(layer) for change in changes if (layer := _redefined(change)))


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


EXCEPTION.words({f"{IT} (isn't|'s not|is not|aren't|'re not) legendary": (ch.LoseTypes("Legendary"),)})
EXCEPTION.words(
    {f"{IT} ('s|is) legendary": (ch.SetTypes(supertypes=("Legendary",)),), f"{IT} has no mana cost": (c.NoManaCost(),)}
)
EXCEPTION.add(f"{IT} ('s|is|'re) [a] <size>", lambda size: _changes((ch.SetSize(*size),)))
Category[Changes]("exceptions").add(
    "<exception> [(, and|and|,) <exceptions>]", lambda first, rest: first + (rest or ())
)
EXCEPT = "[, except <exceptions>]"


@verbs("copy <objects> [<:twice>]")
def _copy(what: Selector, twice: str | None) -> Effect:
    """Copying a card, to cast the copy, is another matter (CR 707.12)."""
    if isinstance(what, Pronoun):
        require(what.noun != "card" and what.noun != "exiled")
    else:
        require(what == Source() or (isinstance(what, Target) and what.among.zones == (Zone.STACK,)))
    return c.CopySpell(what, Number(2) if twice else ONE)


NEW_TARGETS = "(you may|may) choose (new targets|a new target) for (the copy|the copies|that copy)"
RIDER.words({NEW_TARGETS: amend_last(c.CopySpell, lambda old: replace(old, retarget=True))})
COUNTED.words({"other spell that was cast before it this turn": c.StormCount()})


@verbs(
    "create <number> [<:tapped and attacking|tapped>] (token|tokens) that ('s|are) (a copy|copies) of <objects>"
    f" {EXCEPT}"
)
def _token_copy(count: Amount, how: str | None, of: Selector, exceptions: Changes | None) -> Effect:
    return c.CreateCopy(count, of, exceptions or (), bool(how), how == "tapped and attacking")


@STANDING(f"you may have ~ enter [<:tapped>] as a copy of (any|a|an) <description> {EXCEPT}")
def _clone(tapped: str | None, of: Selector, exceptions: Changes | None) -> Standing:
    return Standing(Source(), (c.EntersAsCopy(of, exceptions or (), bool(tapped)),))


@DEED(f"(becomes|become) a copy of <other things> [<duration>] {EXCEPT}")
def _become(of: Selector, duration: Duration | None, exceptions: Changes | None) -> Effect:
    return Sequence((Select(SUBJECT), c.NoteCopiable(of, exceptions or ()), has((ch.IsCopy(),), duration)))


@RIDER(f"each other <bare description> becomes a copy of <other things> [<duration>] {EXCEPT}")
def _others_become(what: Objects, of: Selector, duration: Duration | None, exceptions: Changes | None) -> Rider:
    """They are other than what they copy, which a clause would name too late: a rider is tried before any clause."""
    copying = c.NoteCopiable(of, exceptions or ()), has((ch.IsCopy(),), duration, narrowed(what, Other()))
    return lambda effects: (*effects, Sequence(copying))
