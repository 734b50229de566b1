"""Prepared permanents (CR 722)."""

from domain.mechanics.designations import Prepare
from domain.mechanics.entering import EntersPrepared
from domain.oracle.grammar.forms import DEED
from domain.oracle.grammar.replacements import ENTERING
from domain.oracle.pronouns import SUBJECT

ENTERING.words({"prepared": (EntersPrepared(),)})
DEED.add("(becomes|become) <:prepared|unprepared>", lambda word: Prepare(SUBJECT, word == "prepared"))
