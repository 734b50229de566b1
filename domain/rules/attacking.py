"""Declaring attackers (CR 508)."""

from domain.abilities.keywords import Keyword
from domain.abilities.restrictions import CantAttack, IgnoresDefender, MustAttack
from domain.events.combat import Attacked
from domain.events.terms import CardType, Entity, Purpose, Seat, Step
from domain.events.turn import StepsChanged
from domain.rules.choices import ask
from domain.rules.defenders import defenders, defending_player
from domain.rules.game import Game
from domain.rules.permanents import is_summoning_sick, tap
from domain.rules.prompts import Combatant, Declare, Procedure
from domain.state.objects import GameObject


def declare_attackers(game: Game) -> Procedure[None]:
    """CR 508.1."""
    state, seat = game.state, game.state.active
    prompt, picks = yield from ask(game, lambda: _prompt(game, seat), worthwhile=lambda prompt: prompt.combatants)
    attacks = prompt.pairs(picks)
    with game:
        tap(game, [id for id, _ in attacks if Keyword.VIGILANCE not in state.objects[id].now.abilities])
        for creature, defender in attacks:
            game.emit(Attacked(creature, seat, defender, defending_player(state, defender)))
    if not attacks:
        game.emit(StepsChanged((Step.END_COMBAT,), rule="508.8"))


def _prompt(game: Game, seat: Seat) -> Declare:
    state = game.state
    mine = (obj for obj in map(state.objects.__getitem__, state.battlefield) if obj.controller == seat)
    able = [obj for obj in mine if obj.is_creature and _is_ready(game, obj)]
    targets = tuple(defenders(state, seat)) if able else ()
    combatants = [Combatant(obj.id, open_) for obj in able if (open_ := _may_attack(game, obj, targets))]
    required = [row for row, combatant in enumerate(combatants) if game.ruled(MustAttack, combatant.creature)]
    return Declare(
        tuple(combatants),
        required=tuple(combatants[row].creature for row in required),
        seat=seat,
        purpose=Purpose.ATTACKERS,
        text="Declare attackers.",
        default=tuple(pick for row in required for pick in (row, 0)),
    )


def _is_ready(game: Game, creature: GameObject) -> bool:
    """CR 508.1a."""
    if creature.tapped or is_summoning_sick(creature) or CardType.BATTLE in creature.now.types:
        return False
    return Keyword.DEFENDER not in creature.now.abilities or game.ruled(IgnoresDefender, creature.id)


def _may_attack(game: Game, creature: GameObject, targets: tuple[Entity, ...]) -> tuple[Entity, ...]:
    """CR 508.1c."""
    if CantAttack not in game.index.keys:
        return targets
    bans = [*game.rules(CantAttack, creature.id), *game.rules(CantAttack, creature.controller)]
    return tuple(target for target in targets if not any(ban.forbids(target, ctx) for ban, ctx in bans))
