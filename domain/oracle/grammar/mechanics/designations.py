"""Monstrous, renowned, saddled, solved and suspected permanents."""

from domain.abilities import changes as ch
from domain.abilities.combat_patterns import Attacks
from domain.abilities.conditions import Fits
from domain.abilities.effects.flow import Select
from domain.abilities.effects.lasting import Lasting
from domain.abilities.groups import Among
from domain.abilities.keywords import Keyword
from domain.abilities.kinds import Standing
from domain.abilities.node import Effect, Selector
from domain.abilities.patterns import While
from domain.abilities.selectors import Affected, Source
from domain.events.facts import Designation
from domain.mechanics.designations import BecomesMarked, CantBeSuspected, Mark, Marked, Suspectable
from domain.oracle.grammar.descriptions import ADJECTIVE
from domain.oracle.grammar.forms import ACTION, DEED, verbs
from domain.oracle.grammar.happenings import DOES, HOLE
from domain.oracle.grammar.lines import LINE
from domain.oracle.grammar.mechanics.defining import about
from domain.oracle.grammar.predicates import PREDICATE
from domain.oracle.grammar.qualifiers import ATTRIBUTE
from domain.oracle.grammar.triggers import TRIGGER, Trigger
from domain.oracle.pronouns import SUBJECT

for mark in (Designation.MONSTROUS, Designation.RENOWNED, Designation.SOLVED):
    DEED.words({f"becomes {mark}": Mark(SUBJECT, mark)})
    DOES.words({f"becomes {mark}": BecomesMarked(HOLE, mark)})
ADJECTIVE.add("<:monstrous|renowned|saddled|suspected>", lambda word: Marked(Designation(word)))
ATTRIBUTE.words({"solved": Marked(Designation.SOLVED)})
ATTRIBUTE.words({"harnessed": Marked(Designation.HARNESSED)})

DEED.words({"becomes saddled until end of turn": Mark(SUBJECT, Designation.SADDLED)})
_SADDLED = Fits(Source(), (Marked(Designation.SADDLED),))
TRIGGER.words({"whenever ~ attacks while saddled": Trigger((While(Attacks(Source()), _SADDLED),))})


@verbs("suspect <objects>")
def _suspect(what: Selector) -> Effect:
    """CR 701.60c-d."""
    fresh, abilities = Among(SUBJECT, (Suspectable(),)), ch.GainAbilities((Keyword.MENACE.value, "~ can't block."))
    gains = Lasting(Standing(fresh, (abilities,), Fits(Affected(), (Marked(Designation.SUSPECTED),))))
    return about(what, gains, Mark(fresh, Designation.SUSPECTED), Select(SUBJECT))


DEED.words({"(is|are|'s|'re) no longer suspected": Mark(SUBJECT, Designation.SUSPECTED, 0)})
PREDICATE.words({"can't become suspected": (CantBeSuspected(),)})
ACTION.words({"harness ~": Mark(Source(), Designation.HARNESSED)})
LINE.add('∞ — <"line>', lambda _, line: (f"As long as ~ is harnessed | {line}",))  # CR 702.186b
