"""Sagas, Classes, levels and Rooms: text that applies at some stage. `domain.oracle.frames` writes the `|` lines."""

from domain.abilities import changes as ch
from domain.abilities.conditions import Fits, IsIn
from domain.abilities.filters import Is, Not
from domain.abilities.kinds import Activated, Cost, Standing, Static, Triggered
from domain.abilities.node import Condition, Effect
from domain.abilities.scripts import Script
from domain.abilities.selectors import Source
from domain.events.facts import Designation
from domain.events.terms import Zone
from domain.mechanics import progress as p
from domain.mechanics.designations import BecomesMarked, Mark, Marked, PerformedWith
from domain.mechanics.doors import TurnKey, UnlockedDoors
from domain.oracle.grammar.conditions import CONDITION
from domain.oracle.grammar.forms import verb
from domain.oracle.grammar.happenings import ACTS, DOES, HOLE
from domain.oracle.grammar.keywords import Meaning
from domain.oracle.grammar.lines import LINE
from domain.oracle.grammar.numbers import COUNTED
from domain.oracle.grammar.qualifiers import ATTRIBUTE
from domain.oracle.grammar.statics import provided
from domain.oracle.grammar.triggers import HAPPENING, TRIGGER, Trigger
from domain.oracle.pronouns import Pronoun, Refers
from domain.oracle.syntax import Category, require, series
from domain.rules.zones.entering import UNLOCKS

LEVEL = Designation.LEVEL
Category[int]("chapter").token({"I": 1, "II": 2, "III": 3, "IV": 4, "V": 5, "VI": 6}.get)
series("chapters", "chapter", ",")


@LINE("<chapters> — <instructions>")
def _chapter(numbers: tuple[int, ...], effect: Effect) -> Meaning:
    return (Triggered(tuple(map(p.Chapter, numbers)), script=Script(effect)),)


@LINE('as long as <condition> <bar> <"line>')
def _gated(condition: Condition, _: bool, meaning: Meaning, line: str) -> Meaning:
    """It is granted on the battlefield, so it must be an ability that functions there.

    What applies in a layer before abilities are granted is made to depend on the condition itself (CR 702.169b).
    """
    zones = [zones for ability in meaning if not isinstance(ability, str) for zones, _ in ability.watches()]
    require(all(Zone.BATTLEFIELD in each for each in zones))
    statics = [ability for ability in meaning if isinstance(ability, Static)]
    changes = [part for ability in statics for part in ability.walk() if isinstance(part, ch.Change)]
    if any(change.layer < ch.Layer.ABILITIES for change in changes):
        require(len(statics) == len(meaning) and not any(change.defining for change in changes))  # CR 604.3a
        return tuple(Static(provided(ability.effects, condition)) for ability in statics)
    return (Static((Standing(Source(), (ch.GainAbilities((line,)),), condition),)),)


@LINE("<cost> : level <integer>")
def _gain_level(cost: Cost, level: int) -> Meaning:
    """CR 716.2a."""
    below = Fits(Source(), (*([Marked(LEVEL, level - 1)] if level > 2 else []), Not(Marked(LEVEL, level))))
    return (Activated(cost, as_sorcery=True, only_if=below, script=Script(Mark(Source(), LEVEL, level))),)


ATTRIBUTE.add("level <integer> or greater", lambda level: Marked(LEVEL, level))
DOES.add("becomes level <integer>", lambda level: BecomesMarked(HOLE, LEVEL, level))

# CR 719.3.
LINE.add(
    'to solve — <"condition> .',
    lambda _, condition: (f"At the beginning of your end step, if {condition} and ~ isn't solved, ~ becomes solved.",),
)
LINE.add('solved — <"line>', lambda _, line: (f"As long as ~ is solved | {line}",))

for action in UNLOCKS:
    HAPPENING.words({f"you {action}": Trigger((PerformedWith(Source(), action),))})
ACTS.add("fully unlock <some>", lambda what: PerformedWith(what, "fully unlock", HOLE))


@TRIGGER("when the last <counters> is removed from ~ [<:while it 's exiled>]")
def _last_counter(kind: str, exiled: str | None) -> Trigger:
    return Trigger((p.LastCounterRemoved(kind, Source(), Zone.EXILE if exiled else Zone.BATTLEFIELD),))


CONDITION.add("<particular> (is|'s) in exile", lambda what: IsIn(what, Zone.EXILE))

# `domain.oracle.frames` spells out backup with this (CR 702.165a).
CONDITION.words({"that 's another creature": Fits(Pronoun(Refers.THAT, "creature"), (Not(Is(Source())),))})

verb("lock or unlock a door of <objects>", lambda what: TurnKey(what, may_lock=True))
verb("unlock a locked door of <objects>", lambda what: TurnKey(what, may_lock=False))
COUNTED.add("unlocked (door|doors) among <description>", UnlockedDoors)
