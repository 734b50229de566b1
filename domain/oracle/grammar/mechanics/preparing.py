"""Prepared permanents (CR 722)."""

from domain.events.facts import Designation
from domain.mechanics.designations import Marked, Prepare
from domain.mechanics.entering import EntersPrepared
from domain.oracle.grammar.descriptions import ADJECTIVE
from domain.oracle.grammar.forms import DEED
from domain.oracle.grammar.replacements import ENTERING
from domain.oracle.pronouns import SUBJECT

ENTERING.words({"prepared": (EntersPrepared(),)})
DEED.add("(becomes|become) <:prepared|unprepared>", lambda word: Prepare(SUBJECT, word == "prepared"))
ADJECTIVE.words({"prepared": Marked(Designation.PREPARED)})
