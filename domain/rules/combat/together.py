"""A team's one attack or block (CR 805.10b, 805.10d).

Each player declares their own creatures, and the primary player goes last. Only the whole has to be legal. If what the
others chose is not legal by itself, the primary player has to complete it or take the offending part back (CR 805.2).
"""

from collections import Counter
from collections.abc import Callable, Mapping
from itertools import chain
from typing import TypeAlias

from msgspec.structs import replace

from domain.engine.choices import ask
from domain.engine.game import Game
from domain.engine.prompts import Combatant, Declare, Picks, Procedure
from domain.events.terms import Entity, Seat

Declared: TypeAlias = Mapping[int, Entity]
"""By row of the whole team's prompt, what that creature attacks or blocks."""


def declare_together(game: Game, build: Callable[[], Declare]) -> Procedure[tuple[Declare, Picks]]:
    """`build` gives the prompt for all the team's creatures. Returns the last prompt, whose answer is the whole."""
    if not game.state.has_teams:
        return (yield from ask(game, build, lambda prompt: prompt.combatants))
    whole = build()
    rows: dict[Seat, list[int]] = {}
    for row, combatant in enumerate(whole.combatants):
        rows.setdefault(game.state.objects[combatant.creature].controller, []).append(row)
    if not rows:
        return whole, whole.default
    *others, last = sorted(rows, reverse=True)
    wanted: dict[int, Entity] = {}
    for seat in others:
        part = _part(whole, rows[seat], seat)
        _, picks = yield from ask(game, lambda: part)  # noqa: B023 (it is used up within this round)
        wanted |= {rows[seat][row]: foe for row, foe in _declared(part, picks).items()}
    rest = _rest(whole, rows[last], last, wanted)
    return (yield from ask(game, lambda: rest))


def _declared(prompt: Declare, picks: Picks) -> dict[int, Entity]:
    return {row: prompt.combatants[row].candidates[pick] for row, pick in zip(picks[::2], picks[1::2], strict=True)}


def _picks(combatants: Mapping[int, Combatant], declared: Declared) -> Picks:
    """For a prompt with just these rows."""
    rows = ((place, combatants[row], declared[row]) for place, row in enumerate(combatants) if row in declared)
    return tuple(chain(*((place, combatant.candidates.index(foe)) for place, combatant, foe in rows)))


def _part(whole: Declare, rows: list[int], seat: Seat) -> Declare:
    """One player's creatures, without the demands that a teammate's could still meet."""
    own = {row: whole.combatants[row] for row in rows}
    creatures = {each.creature for each in own.values()}
    theirs = (each for each in dict.fromkeys(whole.combatants) if each.creature not in creatures)
    helpers = Counter(foe for each in theirs for foe in each.candidates)
    return Declare(
        tuple(own.values()),
        tuple(replace(crowd, least=max(1, crowd.least - helpers[crowd.attacker])) for crowd in whole.crowds),
        tuple(id for id in whole.required if id in creatures),
        restrictions=tuple(replace(quota, least=0) for quota in whole.restrictions if quota.most is not None),
        seat=seat,
        purpose=whole.purpose,
        text=f"{whole.text} Your teammate adds theirs after you.",
        default=_picks(own, _declared(whole, whole.default)),
    )


def _rest(whole: Declare, rows: list[int], seat: Seat, wanted: Declared) -> Declare:
    """The last player's creatures, with their teammates' as those have declared them."""
    default = _most_of(whole, rows, wanted)
    combatants: dict[int, Combatant] = {}
    for row, each in enumerate(whole.combatants):
        foes = (
            each.candidates if row in rows else tuple(dict.fromkeys(it[row] for it in (wanted, default) if row in it))
        )
        if foes:
            combatants[row] = Combatant(each.creature, foes)
    settled = [row for row, foe in wanted.items() if default.get(row) == foe]
    text = whole.text + " Your teammate has declared theirs." * bool(wanted)
    if len(settled) < len(wanted) or any(row not in rows and row not in wanted for row in default):
        text = f"{whole.text} Your teammate's choice is not legal by itself, so you have the last word."
    return replace(
        whole,
        combatants=tuple(combatants.values()),
        required=tuple(dict.fromkeys((*whole.required, *(whole.combatants[row].creature for row in settled)))),
        seat=seat,
        text=text,
        default=_picks(combatants, default),
        proposed=_picks(combatants, wanted),
    )


def _most_of(whole: Declare, rows: list[int], wanted: Declared) -> Declared:
    """A legal declaration that keeps all that is wanted if it can, and else what is wanted against some foes."""
    combatants, legal = dict(enumerate(whole.combatants)), _declared(whole, whole.default)
    as_wanted = {row: foe for row, foe in legal.items() if row in rows} | dict(wanted)
    if not whole.fault(_picks(combatants, as_wanted)):
        return as_wanted
    for foe in dict.fromkeys(wanted.values()):
        more = legal | {row: foe for row in wanted if wanted[row] == foe}
        legal = legal if whole.fault(_picks(combatants, more)) else more
    return legal
