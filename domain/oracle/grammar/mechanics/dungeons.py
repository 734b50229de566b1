"""Venturing (CR 701.49) and the initiative (CR 726)."""

from domain.abilities.amounts import Period
from domain.abilities.conditions import Compares, Negated
from domain.abilities.patterns import Performs
from domain.abilities.selectors import Actor, Source
from domain.mechanics.days_and_turns import TakeTitle, Venture
from domain.mechanics.designations import PerformedWith, Title
from domain.mechanics.dungeons import (
    COMPLETES,
    DUNGEONS,
    ENTERING_ROOM,
    VENTURES,
    DungeonsCompleted,
    HasCompleted,
    VenturesOnce,
)
from domain.mechanics.game_designations import INITIATIVE, TAKES_INITIATIVE
from domain.oracle.grammar.conditions import IS, SOME, happened
from domain.oracle.grammar.forms import verb
from domain.oracle.grammar.happenings import ACTS, HOLE
from domain.oracle.grammar.numbers import COUNTED
from domain.oracle.grammar.predicates import RULE
from domain.oracle.grammar.triggers import TRIGGER, Trigger
from domain.oracle.syntax import require

verb("venture into the dungeon", Venture)
verb("venture into Undercity", lambda: Venture(undercity=True))
verb("take the initiative", lambda: TakeTitle(INITIATIVE))
TRIGGER.words({ENTERING_ROOM: Trigger((PerformedWith(Source(), VENTURES),))})
ACTS.words({"(take|takes) the initiative": Performs(HOLE, TAKES_INITIATIVE)})
ACTS.words({"(complete|completes) a dungeon": Performs(HOLE, COMPLETES)})
IS.words({"(have|has) the initiative": Compares(Title(INITIATIVE, Actor()), *SOME)})
IS.words({"('ve|have|has) completed a dungeon": happened(Performs(Actor(), COMPLETES), Period.THIS_GAME)})

IS.add("(haven't|hasn't) completed <card name>", lambda name: require(name in DUNGEONS) or Negated(HasCompleted(name)))

RULE.words({"can't venture into the dungeon more than once each turn": (VenturesOnce(),)})
COUNTED.words({"differently named (dungeon|dungeons) you 've completed": DungeonsCompleted()})
