"""The smart bot's attacks and blocks, judged on power, toughness and keywords."""

from msgspec import Struct

from domain.abilities.keywords import Keyword
from domain.events.terms import is_player
from domain.rules.prompts import Picks
from projections.view import ObjectView, ViewId
from server.bots.board import Board
from server.prompts import Declare

_LOW_LIFE = 6


class Fighter(Struct, frozen=True):
    id: ViewId
    power: int
    toughness: int
    """Less the damage that it has taken."""
    abilities: tuple[str, ...]
    worth: float

    @classmethod
    def of(cls, obj: ObjectView, board: Board) -> "Fighter":
        face = board.face(obj.id)
        return cls(
            obj.id, max(face.power or 0, 0), (face.toughness or 0) - obj.damage, face.abilities, board.worth(obj)
        )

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

    def stopped_by(self, blocker: "Fighter") -> int:
        """The damage that the block keeps from the defender."""
        return min(self.damage, blocker.toughness) if Keyword.TRAMPLE in self.abilities else self.damage


def least_damage(attackers: list[Fighter], blockers: list[Fighter]) -> int:
    """What gets through if the defender thinks only of their life."""
    free, total = list(blockers), 0
    for attacker in sorted(attackers, key=lambda attacker: -attacker.damage):
        able = [blocker for blocker in free if blocker.can_block(attacker)]
        needed = 2 if Keyword.MENACE in attacker.abilities else 1
        total += attacker.damage
        if len(able) >= needed:
            total -= attacker.stopped_by(able[0])
            free = [blocker for blocker in free if blocker not in able[:needed]]
    return total


def attack(prompt: Declare, board: Board) -> Picks:
    objects, victim = board.view.objects, board.opponents[0]
    ready = [Fighter.of(objects[combatant.creature], board) for combatant in prompt.combatants]
    theirs = board.creatures(mine=False)
    blockers = [Fighter.of(obj, board) for obj in theirs if obj.controller == victim.seat and not obj.tapped]
    going = [fighter for fighter in ready if fighter.power]
    if least_damage(going, blockers) < victim.life:
        # With many more creatures than they have, some may be lost to get the others through.
        swarm = len(going) > 2 * len(blockers) and 3 * least_damage(going, blockers) >= victim.life
        going = [fighter for fighter in going if swarm or _is_safe(fighter, blockers)]
        going = _leaving_a_guard(going, [Fighter.of(obj, board) for obj in theirs], board)
    declared = {fighter.id for fighter in going} | set(prompt.required)
    picks: list[int] = []
    for row, combatant in enumerate(prompt.combatants):
        if combatant.creature in declared:
            target = min(combatant.candidates, key=lambda id: (id != victim.seat, not is_player(id)))
            picks += row, combatant.candidates.index(target)
    return tuple(picks)


def _is_safe(attacker: Fighter, blockers: list[Fighter]) -> bool:
    return all(attacker.gain_against(blocker) >= -0.5 for blocker in blockers if blocker.can_block(attacker))


def _leaving_a_guard(going: list[Fighter], threats: list[Fighter], board: Board) -> list[Fighter]:
    """Keeps home as few as it takes to survive the attack back."""
    threats = [threat for threat in threats if Keyword.DEFENDER not in threat.abilities]
    untapped = [Fighter.of(obj, board) for obj in board.creatures(mine=True) if not obj.tapped]
    going = sorted(going, key=lambda fighter: fighter.toughness - fighter.power)
    for count in range(len(going), -1, -1):
        away = {fighter.id for fighter in going[:count] if Keyword.VIGILANCE not in fighter.abilities}
        if least_damage(threats, [fighter for fighter in untapped if fighter.id not in away]) < board.life:
            return going[:count]
    return going


def block(prompt: Declare, board: Board) -> Picks:
    objects = board.view.objects
    rows = {combatant.creature: row for row, combatant in enumerate(prompt.combatants)}
    pairs = dict(zip(prompt.default[::2], prompt.default[1::2], strict=True))
    taken = {prompt.combatants[row].candidates[pick] for row, pick in pairs.items()}
    free = [Fighter.of(objects[id], board) for id, row in rows.items() if row not in pairs]
    needed = {crowd.attacker: crowd.least for crowd in prompt.crowds}
    coming = [obj for obj in board.creatures(mine=False) if obj.attacking == board.seat and obj.id not in taken]
    attackers = sorted((Fighter.of(obj, board) for obj in coming), key=lambda attacker: -attacker.damage)
    incoming = sum(attacker.damage for attacker in attackers)
    # First the blocks that cost nothing, then fair trades, then whatever keeps the player alive.
    for last_resort, may_die in ((False, False), (False, True), (True, True)):
        for attacker in attackers[:]:
            able = [fighter for fighter in free if attacker.id in prompt.combatants[rows[fighter.id]].candidates]
            able.sort(key=lambda fighter: (-fighter.gain_against(attacker), fighter.worth))
            group = able[: (size := needed.get(attacker.id, 1))]
            if last_resort:
                wanted = incoming >= board.life
            else:
                margin = -2 if board.life - incoming <= _LOW_LIFE else 0
                wanted = all(
                    not attacker.kills(fighter)
                    or (may_die and fighter.kills(attacker) and fighter.gain_against(attacker) >= margin)
                    for fighter in group
                )
            if wanted and len(group) == size:
                attackers.remove(attacker)
                incoming -= attacker.stopped_by(group[0])
                for fighter in group:
                    free.remove(fighter)
                    pairs[rows[fighter.id]] = prompt.combatants[rows[fighter.id]].candidates.index(attacker.id)
    return tuple(number for pair in pairs.items() for number in pair)
