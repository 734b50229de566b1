"""Declaring blockers (CR 509)."""

from functools import partial

from domain.abilities.keywords import Keyword
from domain.abilities.restrictions import BlockedOnlyBy, CantBeBlocked, CantBlock, MustBlock
from domain.events.combat import BecameBlocked, Blocked, WentUnblocked
from domain.events.terms import CardType, ObjectId, Purpose, Seat
from domain.rules.choices import ask
from domain.rules.game import Game
from domain.rules.permanents import is_protected
from domain.rules.prompts import Combatant, Crowd, Declare, Procedure
from domain.state.objects import GameObject


def declare_blockers(game: Game) -> Procedure[None]:
    """CR 509.1, by each defending player in turn (CR 802.4)."""
    state = game.state
    blocks: list[tuple[ObjectId, ObjectId]] = []
    for seat in state.opponents(state.active):
        prompt, picks = yield from ask(game, partial(_prompt, game, seat), worthwhile=lambda prompt: prompt.combatants)
        blocks += prompt.pairs(picks)
    blocks = [pair for pair in blocks if all(map(state.exists, pair))]
    blocked = {attacker for _, attacker in blocks}
    with game:
        for blocker, attacker in blocks:
            game.emit(Blocked(blocker, attacker))
        for attacker in state.attackers:
            game.emit(BecameBlocked(attacker) if attacker in blocked else WentUnblocked(attacker))


def _prompt(game: Game, seat: Seat) -> Declare:
    state = game.state
    attackers = [obj for obj in map(state.objects.__getitem__, state.attackers) if obj.defending_player == seat]
    mine = (obj for obj in map(state.objects.__getitem__, state.battlefield) if obj.controller == seat)
    able = [obj for obj in mine if obj.is_creature and not obj.tapped and CardType.BATTLE not in obj.now.types]
    rows = [(obj.id, [a.id for a in attackers if _may_block(game, obj, a)]) for obj in able]
    crowds = [crowd for attacker in attackers if (crowd := _crowd(game, attacker))]
    hopeless = {crowd.attacker for crowd in crowds if sum(crowd.attacker in open_ for _, open_ in rows) < crowd.least}
    combatants = [Combatant(id, left) for id, open_ in rows if (left := tuple(a for a in open_ if a not in hopeless))]
    required, default = _requirements(game, combatants, crowds)
    text = "Declare blockers."
    return Declare(
        tuple(combatants), tuple(crowds), required, seat=seat, purpose=Purpose.BLOCKERS, text=text, default=default
    )


def _requirements(
    game: Game, combatants: list[Combatant], crowds: list[Crowd]
) -> tuple[tuple[ObjectId, ...], tuple[int, ...]]:
    """CR 509.1c: the creatures that must block, and one legal declaration in which they do."""
    limits = {crowd.attacker: crowd for crowd in crowds}
    must = [row for row, combatant in enumerate(combatants) if game.ruled(MustBlock, combatant.creature)]
    chosen: dict[int, ObjectId] = {}
    for row in must:
        for attacker in sorted(combatants[row].candidates, key=limits.__contains__) if row not in chosen else ():
            crowd = limits.get(attacker, Crowd(attacker, 1))
            already = [*chosen.values()].count(attacker)
            free = [other for other, c in enumerate(combatants) if other not in chosen and attacker in c.candidates]
            group = sorted(free, key=lambda other: (other != row, other not in must))[: max(1, crowd.least - already)]
            if crowd.least <= already + len(group) <= (crowd.most or len(combatants)):
                chosen |= dict.fromkeys(group, attacker)
                break
    default = tuple(
        pick for row, attacker in chosen.items() for pick in (row, combatants[row].candidates.index(attacker))
    )
    return tuple(combatants[row].creature for row in must if row in chosen), default


def _may_block(game: Game, blocker: GameObject, attacker: GameObject) -> bool:
    """CR 509.1b."""
    mine, theirs = blocker.now.abilities, attacker.now.abilities
    if theirs or mine:
        if Keyword.FLYING in theirs and Keyword.FLYING not in mine and Keyword.REACH not in mine:
            return False
        if (Keyword.SHADOW in theirs) != (Keyword.SHADOW in mine):
            return False
        if Keyword.HORSEMANSHIP in theirs and Keyword.HORSEMANSHIP not in mine:
            return False
    keys = game.index.keys
    if CantBlock in keys:
        bans = game.rules(CantBlock, blocker.id)
        if any(ban.what is None or ban.what.includes(attacker.id, ctx) for ban, ctx in bans):
            return False
    if CantBeBlocked in keys:
        evasions = game.rules(CantBeBlocked, attacker.id)
        if any(evasion.by is None or evasion.by.includes(blocker.id, ctx) for evasion, ctx in evasions):
            return False
    return not is_protected(game, attacker.id, blocker.id)


def _crowd(game: Game, attacker: GameObject) -> Crowd | None:
    limits = [limit for limit, _ in game.rules(BlockedOnlyBy, attacker.id)]
    if Keyword.MENACE in attacker.now.abilities:
        limits.append(BlockedOnlyBy(least=2))
    if not limits:
        return None
    most = min((limit.most for limit in limits if limit.most is not None), default=None)
    return Crowd(attacker.id, max(limit.least for limit in limits), most)
