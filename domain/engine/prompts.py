"""The questions that the rules ask. Every answer is a tuple of numbers, `picks`, read as the kind of prompt says.

A prompt gives candidates, constraints and one legal default, so that a client holds no rules. Options from a hidden
zone are ordered by name, never by position.
"""

import sys
from collections import Counter
from collections.abc import Generator, Sequence
from enum import StrEnum
from typing import TypeAlias, TypeVar

from msgspec import Struct

from domain.events.terms import Entity, ObjectId, Purpose, Seat

Picks: TypeAlias = tuple[int, ...]
LONGEST_NAME = 150


class Prompt(Struct, frozen=True, kw_only=True, gc=False):
    seat: Seat
    purpose: Purpose
    text: str = ""
    source: ObjectId | None = None
    """The spell, ability or permanent that asks."""
    default: Picks = ()
    cancellable: bool = False
    acting_for: Seat | None = None
    """The player whose decision it is, if `seat` controls them (CR 723.5). Only the engine sets it."""

    @property
    def player(self) -> Seat:
        """Whose decision it is."""
        return self.seat if self.acting_for is None else self.acting_for

    def fault(self, picks: Picks) -> str | None:
        """Why this is not a legal answer, if it is not."""
        raise NotImplementedError


def _out_of_range(picks: Picks, count: int) -> str | None:
    for pick in picks:
        if not 0 <= pick < count:
            return f"there is no option {pick}"
    return None


class ActionKind(StrEnum):
    PLAY_LAND = "play_land"
    CAST = "cast"
    ACTIVATE = "activate"
    """An activated ability, or a special action (CR 116) other than playing a land."""
    MANA = "mana"


class Action(Struct, frozen=True, gc=False):
    kind: ActionKind
    object: ObjectId
    text: str = ""
    """The ability's text; for a spell, the name of the way to cast it unless that is the usual way."""
    keyword: str = ""
    """For a spell, the keyword of that way, such as `flashback`; for an ability, the keyword line that gives it."""
    face: int | None = None


class ChooseAction(Prompt, frozen=True):
    """Pick one action. Picking none passes priority or, in a payment, lets `planned` pay the rest."""

    actions: tuple[Action, ...]
    cost: str = ""
    """In a payment, the mana to pay."""
    planned: tuple[ObjectId, ...] = ()

    def fault(self, picks: Picks) -> str | None:
        return "take one action at a time" if len(picks) > 1 else _out_of_range(picks, len(self.actions))


class Option(Struct, frozen=True, gc=False):
    label: str
    entity: Entity | None = None
    readable: bool = False
    """It is a hidden card that this player may read. `secrecy.as_seen_by` decides that."""


class Choose(Prompt, frozen=True):
    """Pick different options. For yes or no, option 0 is yes; for a mulligan, it keeps the hand."""

    options: tuple[Option, ...]
    least: int = 1
    most: int = 1
    ordered: bool = False
    """The order of the picks matters. Triggers go on the stack in that order; cards are placed from the top down."""
    harmful: bool | None = None
    """Whether being picked is bad for what is picked, where the rules can tell: a hint for bots."""
    write_in: bool = False
    """Any other card's name may be given instead: the picks are len(options), then its code points."""
    formality: bool = False
    """Yes only leads to a choice in which picking nothing is as good as no."""

    def in_neutral_order(self, picks: Picks) -> Picks:
        """For whoever chooses cards and does not mind their order: as they were drawn, which is random. In the order of
        the options, which is that of their names, to see one card would tell of the others."""
        if not (self.ordered and self.purpose is Purpose.OBJECTS):
            return picks
        return tuple(sorted(picks, key=lambda pick: self.options[pick].entity or 0))

    def written(self, picks: Picks) -> str | None:
        if not (self.write_in and len(picks) > 1 and picks[0] == len(self.options)):
            return None
        return "".join(chr(point if 0 <= point <= sys.maxunicode else 0) for point in picks[1:])

    def fault(self, picks: Picks) -> str | None:
        if (name := self.written(picks)) is not None:
            legal = len(name) <= LONGEST_NAME and name.isprintable()
            return None if legal else f"a name is 1 to {LONGEST_NAME} printable characters"
        if not self.least <= len(picks) <= self.most:
            wanted = self.least if self.least == self.most else f"from {self.least} to {self.most}"
            return f"pick {wanted}, not {len(picks)}"
        return "an option was picked twice" if len(set(picks)) < len(picks) else _out_of_range(picks, len(self.options))


class ChooseNumber(Prompt, frozen=True):
    """The one pick is the number."""

    least: int
    most: int

    def fault(self, picks: Picks) -> str | None:
        legal = len(picks) == 1 and self.least <= picks[0] <= self.most
        return None if legal else f"give one number from {self.least} to {self.most}"


class Divide(Prompt, frozen=True):
    """One pick for each option: its share of the total."""

    options: tuple[Option, ...]
    total: int
    least: int = 0
    lethal: tuple[int, ...] = ()
    """In combat, lethal damage for each of the first options. An option after those gets a share only if each of them
    has at least this much (CR 702.19b)."""

    def fault(self, picks: Picks) -> str | None:
        if len(picks) != len(self.options) or sum(picks) != self.total or min(picks) < self.least:
            return f"give {len(self.options)} shares of at least {self.least} that add up to {self.total}"
        tramples = self.lethal and any(picks[len(self.lethal) :])
        if tramples and any(share < lethal for share, lethal in zip(picks, self.lethal, strict=False)):
            return "each blocker must be assigned lethal damage before any tramples over"
        return None


class Combatant(Struct, frozen=True, gc=False):
    creature: ObjectId
    candidates: tuple[Entity, ...]
    """What it may attack or block. A creature that can block several attackers is listed once for each."""


class Crowd(Struct, frozen=True, gc=False):
    """An attacker that is blocked by nothing or by this many creatures."""

    attacker: ObjectId
    least: int
    most: int | None = None


class Quota(Struct, frozen=True, gc=False):
    """From `least` to `most` of these creatures are declared against these foes."""

    creatures: tuple[ObjectId, ...]
    foes: tuple[Entity, ...]
    least: int = 0
    most: int | None = None
    given: tuple[ObjectId, ...] = ()
    """If there are any, it is met whenever none of them is declared."""
    text: str = ""

    def is_met(self, pairs: Sequence[tuple[ObjectId, Entity]]) -> bool:
        if self.given and not any(creature in self.given for creature, _ in pairs):
            return True
        count = len({creature for creature, foe in pairs if creature in self.creatures and foe in self.foes})
        return self.least <= count and (self.most is None or count <= self.most)


class Declare(Prompt, frozen=True):
    """Attackers or blockers. Picks come in pairs: the index of a combatant, then the index of one of its candidates."""

    combatants: tuple[Combatant, ...]
    crowds: tuple[Crowd, ...] = ()
    required: tuple[ObjectId, ...] = ()
    """Creatures that must be declared."""
    not_alone: tuple[ObjectId, ...] = ()
    """Creatures that cannot be the only one declared."""
    restrictions: tuple[Quota, ...] = ()
    """Each must be met."""
    requirements: tuple[Quota, ...] = ()
    obeyed: int = 0
    """So many of the requirements must be met (CR 508.1d, 509.1c)."""
    proposed: Picks = ()
    """What teammates have declared. It is `required` too, unless it is not legal by itself (CR 805.2)."""

    def pairs(self, picks: Picks) -> list[tuple[ObjectId, Entity]]:
        rows = zip(picks[::2], picks[1::2], strict=True)
        pairs = [(self.combatants[row].creature, self.combatants[row].candidates[pick]) for row, pick in rows]
        return list(dict.fromkeys(pairs))

    def fault(self, picks: Picks) -> str | None:
        rows = picks[::2]
        if len(picks) % 2 or len(set(rows)) < len(rows):
            return "give each declared creature once, followed by what it attacks or blocks"
        if fault := _out_of_range(rows, len(self.combatants)):
            return fault
        for row, pick in zip(rows, picks[1::2], strict=True):
            if fault := _out_of_range((pick,), len(self.combatants[row].candidates)):
                return fault
        declared = dict(pairs := self.pairs(picks))
        if any(creature not in declared for creature in self.required):
            return "a creature that must attack or block if able was left out"
        if len(declared) == 1 and next(iter(declared)) in self.not_alone:
            return "that creature can't attack or block alone"
        sizes = Counter(foe for _, foe in pairs) if self.crowds else {}
        for crowd in self.crowds:
            if (size := sizes.get(crowd.attacker, 0)) and size < crowd.least:
                return f"that attacker can't be blocked except by {crowd.least} or more creatures"
            if crowd.most is not None and size > crowd.most:
                return f"that attacker can't be blocked by more than {crowd.most}"
        return self._unmet_quota(pairs) if self.restrictions or self.obeyed else None

    def _unmet_quota(self, pairs: Sequence[tuple[ObjectId, Entity]]) -> str | None:
        if broken := next((quota for quota in self.restrictions if not quota.is_met(pairs)), None):
            return f"that breaks a restriction ({broken.text})"
        unmet = [quota for quota in self.requirements if not quota.is_met(pairs)]
        too_few = len(self.requirements) - len(unmet) < self.obeyed
        return f"more requirements can be obeyed ({unmet[0].text})" if too_few else None


T = TypeVar("T")
Procedure: TypeAlias = Generator[Prompt, Picks | None, T]
"""A rules procedure. It yields a prompt when a player must decide, and gets their picks, or None if the game changed
while it waited and it must look again."""
