"""Attacks and blocks, judged on power, toughness and keywords."""

from bisect import bisect_left
from collections import Counter, deque
from collections.abc import Iterable
from itertools import chain, islice, repeat

from msgspec import Struct

from domain.abilities.keywords import Keyword
from domain.engine.prompts import Declare, Picks
from domain.events.terms import Entity, ObjectId, is_player
from domain.rules.combat.attacking import why_not_attacker
from domain.state.objects import GameObject
from server.bots.playout.board import Board
from server.bots.valuing.traits import traits
from server.bots.worth import worth

_LOW_LIFE = 6
_BEARABLE_LOSS, _BEARABLE_LOSS_AT_LOW_LIFE = 0.5, 2
"""The worth that an attacker may lose in a trade, and that a blocker may when the player's life is low."""
_SWARM, _ATTACKS_TO_WIN = 2, 3
"""With over so many attackers to a blocker, and a win in so many attacks, some may be lost to get the rest through."""


class Fighter(Struct, frozen=True, cache_hash=True):
    """Creatures that fight alike are equal, so an army is judged once."""

    power: int
    toughness: int
    """Less the damage that it has taken."""
    abilities: tuple[str, ...]
    worth: float

    @classmethod
    def of(cls, obj: GameObject) -> "Fighter":
        face = obj.now
        return cls(max(face.power or 0, 0), (face.toughness or 0) - obj.damage, face.abilities, worth(face))

    @property
    def damage(self) -> int:
        return self.power * (2 if Keyword.DOUBLE_STRIKE in self.abilities else 1)

    @property
    def is_fast(self) -> bool:
        return Keyword.FIRST_STRIKE in self.abilities or Keyword.DOUBLE_STRIKE in self.abilities

    def can_block(self, attacker: "Fighter") -> bool:
        if "~ can't block." in self.abilities or "~ can't be blocked." in attacker.abilities:
            return False
        return Keyword.FLYING not in attacker.abilities or not {Keyword.FLYING, Keyword.REACH}.isdisjoint(
            self.abilities
        )

    def kills(self, other: "Fighter") -> bool:
        if other.is_fast and not self.is_fast and other._is_lethal(other.power, self):
            return False
        return self._is_lethal(self.damage, other)

    def _is_lethal(self, damage: int, other: "Fighter") -> bool:
        enough = 1 if Keyword.DEATHTOUCH in self.abilities else other.toughness
        return damage >= enough and Keyword.INDESTRUCTIBLE not in other.abilities

    def gain_against(self, other: "Fighter") -> float:
        return self.kills(other) * other.worth - other.kills(self) * self.worth

    def trades_with(self, other: "Fighter", bearable_loss: float) -> bool:
        return self.kills(other) and self.gain_against(other) >= -bearable_loss

    def is_outfought_by(self, one: "Fighter", other: "Fighter") -> bool:
        if self.is_fast or Keyword.INDESTRUCTIBLE in self.abilities or one.damage + other.damage < self.toughness:
            return False
        lost = [blocker.worth for blocker in (one, other) if self.kills(blocker)]
        kills_both = Keyword.DEATHTOUCH in self.abilities or self.damage >= one.toughness + other.toughness
        return (sum(lost) if kills_both else max(lost, default=0)) <= self.worth

    def stopped_by(self, blocker: "Fighter") -> int:
        """The damage that the block keeps from the defender."""
        return min(self.damage, blocker.toughness) if Keyword.TRAMPLE in self.abilities else self.damage


def least_damage(attackers: Iterable[Fighter], blockers: Iterable[Fighter]) -> int:
    """What gets through if the defender thinks only of their life."""
    free, total = Counter(blockers), 0
    for attacker in sorted(attackers, key=lambda attacker: -attacker.damage):
        needed = 2 if Keyword.MENACE in attacker.abilities else 1
        able = (repeat(blocker, count) for blocker, count in free.items() if count and blocker.can_block(attacker))
        total += attacker.damage
        if len(group := list(islice(chain.from_iterable(able), needed))) == needed:
            total -= attacker.stopped_by(group[0])
            free.subtract(group)
    return total


def attack(prompt: Declare, board: Board, victim: Entity | None = None, *, everything: bool = False) -> Picks:
    """At the victim, or else at the weakest opponent."""
    objects = board.state.objects
    victim = board.opponents[0].seat if victim is None else victim
    defender = victim if is_player(victim) else objects[victim].controller
    ready = {row.creature: Fighter.of(objects[row.creature]) for row in prompt.combatants}
    if board.seat != board.team[0]:  # The primary player declares later, and comes to the same plan.
        theirs = (obj for obj in board.creatures(mine=True) if obj.controller == board.team[0])
        ready |= {obj.id: Fighter.of(obj) for obj in theirs if not why_not_attacker(board.game, obj)}
    enemies, defending = board.creatures(mine=False), board.state.team(defender)
    blockers = [Fighter.of(obj) for obj in enemies if obj.controller in defending and not obj.tapped]
    going = {id: fighter for id, fighter in ready.items() if fighter.power}
    life = board.state.players[defender].life
    if attacking := {
        id: it for id, it in going.items() if it.power > 1 or not traits(objects[id].now).taps_for_a_trick
    }:
        going = attacking if least_damage(going.values(), blockers) < life else going
    if not everything and (damage := least_damage(going.values(), blockers)) < life:
        swarm = len(going) > _SWARM * len(blockers) and _ATTACKS_TO_WIN * damage >= life
        kinds = set(blockers)
        safe = {fighter for fighter in set(going.values()) if swarm or _is_safe(fighter, kinds)}
        going = {id: fighter for id, fighter in going.items() if fighter in safe}
        going = _leaving_a_guard(going, [Fighter.of(obj) for obj in enemies], board)
    declared = {*going, *prompt.required}
    picks: list[int] = []
    for row, combatant in enumerate(prompt.combatants):
        if combatant.creature in declared:
            target = min(combatant.candidates, key=lambda id: (id != victim, not is_player(id)))
            picks += row, combatant.candidates.index(target)
    return tuple(picks)


def _is_safe(attacker: Fighter, blockers: Iterable[Fighter]) -> bool:
    return all(attacker.gain_against(blocker) >= -_BEARABLE_LOSS for blocker in blockers if blocker.can_block(attacker))


def _leaving_a_guard(going: dict[ObjectId, Fighter], threats: list[Fighter], board: Board) -> dict[ObjectId, Fighter]:
    """Keeps home as few as it takes to survive the attack back, or none if no number would do."""
    threats = [threat for threat in threats if Keyword.DEFENDER not in threat.abilities]
    untapped = {obj.id: Fighter.of(obj) for obj in board.creatures(mine=True) if not obj.tapped}
    order = sorted(going, key=lambda id: going[id].toughness - going[id].power)

    def is_fatal(count: int) -> bool:
        away = {id for id in order[:count] if Keyword.VIGILANCE not in going[id].abilities}
        return (
            least_damage(threats, (fighter for id, fighter in untapped.items() if id not in away)) >= board.player.life
        )

    too_many = bisect_left(range(len(order) + 1), True, key=is_fatal)
    return {id: going[id] for id in order[: too_many - 1]} if too_many else going


class _Squad(Struct):
    """Blockers that fight alike and have the same candidates."""

    fighter: Fighter
    picks: dict[ObjectId, int]
    """The index of each candidate."""
    rows: deque[int]


def _squads(prompt: Declare, board: Board, busy: Iterable[int]) -> list[_Squad]:
    """Equal candidates are one tuple, as they are one list on the wire."""
    rows = {combatant.creature: row for row, combatant in enumerate(prompt.combatants)}
    squads: dict[tuple[Fighter, int], _Squad] = {}
    for row in sorted(set(rows.values()).difference(busy)):
        combatant = prompt.combatants[row]
        fighter = Fighter.of(board.state.objects[combatant.creature])
        if (key := (fighter, id(combatant.candidates))) not in squads:
            squads[key] = _Squad(fighter, {foe: pick for pick, foe in enumerate(combatant.candidates)}, deque())
        squads[key].rows.append(row)
    return list(squads.values())


def _block_in_pairs(attackers: dict[ObjectId, Fighter], squads: list[_Squad], pairs: dict[int, int]) -> None:
    """Where two can kill an attacker, and lose no more than it is worth."""
    for foe, attacker in attackers.items():
        able = [squad for squad in squads if foe in squad.picks for _ in islice(squad.rows, 2)]
        two = sorted(able, key=lambda squad: -squad.fighter.damage)[:2]
        if two[1:] and attacker.is_outfought_by(two[0].fighter, two[1].fighter):
            pairs.update((squad.rows.popleft(), squad.picks[foe]) for squad in two)


def block(prompt: Declare, board: Board) -> Picks:
    pairs = dict(zip(prompt.default[::2], prompt.default[1::2], strict=True))
    taken = {prompt.combatants[row].candidates[pick] for row, pick in pairs.items()}
    squads, needed = _squads(prompt, board, pairs), {crowd.attacker: crowd.least for crowd in prompt.crowds}
    attacking = map(board.state.objects.__getitem__, board.state.attackers)
    coming = [obj for obj in attacking if obj.defending_player in board.team and obj.id not in taken]
    attackers = dict(sorted(((obj.id, Fighter.of(obj)) for obj in coming), key=lambda each: -each[1].damage))
    incoming = sum(attacker.damage for attacker in attackers.values())
    # First the blocks that cost nothing, then fair trades, then whatever keeps the player alive.
    for last_resort, may_die in ((False, False), (False, True), (True, True)):
        if last_resort and incoming < board.player.life:
            _block_in_pairs(attackers, squads, pairs)
        for foe, attacker in list(attackers.items()):
            able = [squad for squad in squads if squad.rows and foe in squad.picks]
            able.sort(key=lambda squad: (-squad.fighter.gain_against(attacker), squad.fighter.worth))
            group = list(islice((squad for squad in able for _ in squad.rows), size := needed.get(foe, 1)))
            if last_resort:
                wanted = incoming >= board.player.life
            else:
                loss = _BEARABLE_LOSS_AT_LOW_LIFE if board.player.life - incoming <= _LOW_LIFE else 0
                doomed = (squad.fighter for squad in group if attacker.kills(squad.fighter))
                wanted = all(may_die and fighter.trades_with(attacker, loss) for fighter in doomed)
            if wanted and len(group) == size:
                del attackers[foe]
                incoming -= attacker.stopped_by(group[0].fighter)
                pairs.update((squad.rows.popleft(), squad.picks[foe]) for squad in group)
    return tuple(number for pair in pairs.items() for number in pair)
